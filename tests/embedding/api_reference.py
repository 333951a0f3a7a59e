"""Writes docs/api.md from the comments of the public headers."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGE = ROOT / "docs" / "api.md"
FIRST = [
    "flex",
    "base",
    "context",
    "game",
    "geometry",
    "message",
    "count",
    "value",
    "search",
    "solve",
    "record",
]
LAST = ["rules", "setup", "hooks", "phrase", "board", "wide"]
NAMED = re.compile(
    r"\(\*(flex_\w+)\)|FLEX_WIDE_FN\((\w+)\)\(|(flex_\w+)\(|struct (flex_\w+)|#define (\w+)"
)


def prose(comment: str) -> str:
    text = re.sub(r"^ \* ?|^/\*\*? |\s*\*/$", "", comment.strip(), flags=re.MULTILINE)
    return re.sub(r"@since (\S+)", r"*Since \1.*", text).strip()


def entry(paragraph: str) -> str:
    """One declaration with its comment, as Markdown; empty for the header's plumbing."""
    comment = re.match(r"/\*.*?\*/\n?", paragraph, re.DOTALL)
    code = paragraph[comment.end() :] if comment else paragraph
    if code.startswith(("#if", "#include", "#endif", "#undef", "FLEX_BEGIN", "FLEX_END")):
        return ""
    if code.startswith(("FLEX_INLINE", "static inline", "FLEX_PRINTF")):
        code = re.sub(r" \{( .*\}$|\n(?s:.*?)^\}$)", ";", code, flags=re.MULTILINE)
    is_function = "FLEX_API" in code or "FLEX_PLUGIN_API" in code
    if is_function and not (comment and "@since" in comment.group()) and "plugin_entry" not in code:
        sys.exit(f"This lacks a comment with @since:\n{code}")
    named = NAMED.search(code) if not code.startswith("enum") else None
    heading = f"### {next(filter(None, named.groups()))}\n\n" if named and is_function else ""
    block = f"```cpp\n{code.replace('FLEX_API ', '').strip()}\n```\n\n" if code.strip() else ""
    words = f"{prose(comment.group())}\n\n" if comment else ""
    return heading + block + words if is_function else words + block


def section(name: str) -> str:
    text = (ROOT / "include" / "flex" / f"{name}.h").read_text()
    opening, _, body = text.partition("*/\n")
    # A blank line parts declarations, unless it is inside braces.
    paragraphs = re.split(r"\n\n(?=\S)", body)
    return f"## flex/{name}.h\n\n{prose(opening + '*/')}\n\n" + "".join(map(entry, paragraphs))


def render() -> str:
    headers = sorted(path.stem for path in (ROOT / "include" / "flex").glob("*.h"))
    names = FIRST + [name for name in headers if name not in FIRST + LAST] + LAST
    contents = " · ".join(f"[{name}.h](#flex{name}h)" for name in names)
    return (
        "# API reference\n\n"
        "Made from the headers' comments by `tests/embedding/api_reference.py`. Applications\n"
        "include `flex/flex.h`; games include `flex/rules.h` and `flex/board.h`.\n\n"
        f"{contents}\n\n" + "".join(map(section, names))
    ).rstrip() + "\n"


if __name__ == "__main__":
    PAGE.write_text(render())
