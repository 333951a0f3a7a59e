"""What the benchmarks and matches share: running flexplay, finding peers, printing rows."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("FLEX_BUILD", ROOT / "build"))
FLEXPLAY = BUILD / "examples" / "flexplay" / "flexplay"
PUBLIC = ROOT.parent / "shared" / "public"


def run(*command: object, text: str | None = None) -> str:
    """Runs a program, with `text` as its input, and returns what it prints."""
    words = [str(word) for word in command]
    return subprocess.run(words, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def flexplay(*arguments: object) -> Any:
    """Runs flexplay and returns its JSON."""
    return json.loads(run(FLEXPLAY, *arguments, "--json"))


def peer(name: str) -> str | None:
    """The path of a peer's finished program, from FLEX_PEER_<NAME>."""
    variable = f"FLEX_PEER_{name.upper()}"
    path = os.environ.get(variable)
    if not path:
        print(f"({variable} is not set, so {name} is left out.)")
    return path or None


def row(*cells: object) -> None:
    """Prints one row of a Markdown table."""
    print("| " + " | ".join(str(cell) for cell in cells) + " |", flush=True)


def score(match: dict[str, Any]) -> str:
    """The score of a `flexplay match`, with its 95% interval."""
    low, high = match["interval"]
    counts = f"+{match['wins']} ={match['draws']} -{match['losses']}"
    return f"{match['score']:.1%} ({low:.0%}-{high:.0%}), {counts}"
