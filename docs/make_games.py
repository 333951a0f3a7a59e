"""Writes docs/games.md and its pictures from the library's own descriptions of its games."""

import argparse
import re
import sys
import textwrap
from pathlib import Path

import libflex

DOCS = Path(__file__).resolve().parent
INTRODUCTION = """\
<!-- Made by docs/make_games.py: change a game's descriptor, and run that. -->
# The games

Name a game by its id or its number, with any options after a colon: `logicon:width=7,height=6`.
A flag is `on` or `off`, and cells are joined by `+`. Where a source is silent or unclear, the
choice that libflex makes is marked "Ruling". Each picture shows the start with default options.

The sources' figures are lost, so every start position here is a reconstruction. Every game
therefore has one more option than its table shows: `start`, the text of a
[position](formats.md#positions) with `_` for each space and `+` for each comma. The races also take
their camps or goals.

```sh
flexplay play hexapawn:width=4,start=X.XX/..../OO.O_0
flexplay play 'english-draughts:start=B:W21+22+23:B10+11+12'
flexplay play pyramid:camp=a1+c1+e1+b2+d2+c3
```

These options are part of the game's name, so resets, records, links, batches and solver tables keep
them. A start may be any position that the game accepts, which in most games means no more pieces
than usual; `phalanx`, `apit-sodo`, `hopp-kopp` and `ricochet` take larger armies too. In a
plug-in's start, write a literal `_`, `+` or `%` as `%5f`, `%2b` or `%25`.
"""


def by_number(entry: libflex.Entry) -> tuple[str, int]:
    series = entry.number.rstrip("0123456789")
    return series, int(entry.number.removeprefix(series))


def players(entry: libflex.Entry) -> str:
    low, high = entry.min_players, entry.max_players
    return str(low) if low == high else f"{low} to {high}"


def values(option: libflex.Option) -> str:
    if option.type == "integer":
        return f"{'0, or ' if option.zero_is_off else ''}{option.min} to {option.max}"
    listed = ", ".join(f"`{choice}`" for choice in option.choices)
    words = {
        "flag": "`on`, `off`",
        "cell": "a cell",
        "cells": "cells",
        "letters": f"any of {listed}",
    }
    return words.get(option.type, listed)


def prose(text: str) -> str:
    """Escapes what Markdown would take for markup, outside code spans."""
    parts = text.split("`")
    parts[::2] = [re.sub(r"([*_<|\[])", r"\\\1", part) for part in parts[::2]]
    return "`".join(parts)


def wrap(paragraph: str) -> str:
    lines = textwrap.wrap(prose(paragraph), 100, break_on_hyphens=False, break_long_words=False)
    wrapped = "\n".join(lines)
    return re.sub(r"\n(?=[-+#>=]|\d+[.)] )", " ", wrapped)


def section(entry: libflex.Entry) -> list[str]:
    facts = [f"`{entry.id}`" + (f" or `{entry.alias}`" if entry.alias else "")]
    facts.append(f"players: {players(entry)}")
    if entry.original_name not in ("", entry.title):
        facts.append(f"originally *{entry.original_name}*")
    facts.append(f"number {entry.number}")
    blocks = [
        f'<a id="{entry.id}"></a>',
        f"### {entry.title}",
        wrap("; ".join(facts)).replace("\\*", "*") + ".",
        f"![The start of {entry.title}](games/{entry.id}.svg)",
        *map(wrap, entry.rules.split("\n\n")),
    ]
    options = [option for option in entry.options if option.type != "position"]
    if options:
        rows = ["| Option | Values | Default | Meaning |", "|---|---|---|---|"]
        for option in options:
            default = f"`{option.default}`" if option.default else "unset"
            rows.append(
                f"| `{option.name}` | {values(option)} | {default} | {prose(option.help)} |"
            )
        blocks.append("\n".join(rows))
    return blocks


def page(entries: list[libflex.Entry]) -> str:
    index = ["| Number | Game | Id | Family | Players |", "|---|---|---|---|---|"]
    sources: dict[str, list[str]] = {}
    families: dict[str, list[str]] = {}
    for entry in entries:
        link = f"[{entry.title}](#{entry.id})"
        index.append(
            f"| {entry.number} | {link} | `{entry.id}` | {entry.family} | {players(entry)} |"
        )
        sources.setdefault(entry.source, []).append(entry.number)
        families.setdefault(entry.family, [f"## {entry.family.capitalize()}"]).extend(
            section(entry)
        )
    cited = ["| Source | Numbers |", "|---|---|"]
    for source, numbers in sources.items():
        span = f"{numbers[0]} to {numbers[-1]}" if len(numbers) > 2 else ", ".join(numbers)
        cited.append(f"| {prose(source)} | {span} |")
    blocks = [INTRODUCTION.rstrip(), "\n".join(cited), "\n".join(index)]
    return "\n\n".join(blocks + [block for family in families.values() for block in family]) + "\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only fail if a file is out of date")
    check = parser.parse_args().check
    entries = sorted(libflex.games(), key=by_number)
    wanted: dict[Path, str | None] = dict.fromkeys((DOCS / "games").glob("*.svg"))
    wanted[DOCS / "games.md"] = page(entries)
    for entry in entries:
        wanted[DOCS / "games" / f"{entry.id}.svg"] = libflex.Game(entry.id).svg(cell_size=28)
    stale = {
        path: text
        for path, text in wanted.items()
        if not path.exists() or path.read_text("utf-8") != text
    }
    for path, text in stale.items():
        if check:
            print(f"docs/{path.relative_to(DOCS)} is stale: ./run python docs/make_games.py")
        elif text is None:
            path.unlink()
        else:
            path.parent.mkdir(exist_ok=True)
            path.write_text(text, "utf-8")
    return int(check and bool(stale))


if __name__ == "__main__":
    sys.exit(main())
