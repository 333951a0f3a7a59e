"""Checks every result of games.tsv by running its command.

--quick leaves out those that take over a second, and --write remakes docs/atlas.md.
"""

import csv
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "bench"))
from common import ROOT, flexplay

PAGE = ROOT / "docs" / "atlas.md"
TABLES_BEGIN = "<!-- The tables are made by ./run atlas --write. -->\n"
SLOW = {"crossing", "logicon", "impasse", "kono", "flank", "swap-square", "connect-four"}
RESULTS = {
    "0": "First wins",
    "1": "Second wins",
    "draw": "Draw",
    "solved": "Solved",
    "failed": "Impossible",
}


@dataclass
class Row:
    entry: dict[str, Any]
    facts: dict[str, str]
    solved: dict[str, Any] | None = None

    @property
    def command(self) -> list[str]:
        flags = self.facts["arguments"]
        return ["solve", self.facts["solved_as"], *([] if flags == "-" else flags.split())]

    @property
    def at_printed_size(self) -> bool:
        return self.facts["solved_as"] == self.entry["id"]

    def check(self) -> None:
        if self.facts["solved_as"] == "-":
            return
        self.solved = flexplay(*self.command)
        if str(self.solved["result"]) != self.facts["result"]:
            sys.exit(f"flexplay {' '.join(self.command)} gives {self.solved['result']}")
        print(f"{self.facts['solved_as']}: {self.solved['result']}", flush=True)

    def cells(self) -> list[str]:
        published = self.facts["published"]
        result = RESULTS.get(self.facts["result"], "")
        if self.solved and self.solved.get("plies"):
            result += f" in {self.solved['plies']}" + (
                "" if self.solved.get("optimal", True) else " or fewer"
            )
        if not self.at_printed_size:
            smaller = (
                f"; at `{self.facts['solved_as'].partition(':')[2]}`: {result}"
                if self.solved
                else ""
            )
            result = (f"{published} (published)" if published != "-" else "Open") + smaller
        if not self.solved:
            return [result, "", "", "", "", ""]
        seconds, megabytes = self.solved["seconds"], self.solved["memory_bytes"] / 2**20
        return [
            f"**{result}**" if self.at_printed_size else result,
            f"`{self.solved['best']}`" if "best" in self.solved else "",
            self.facts["known_by"],
            f"{seconds:.1f} s" if seconds >= 0.05 else "<0.1 s",
            f"{megabytes:.0f} MB" if megabytes >= 1 else "<1 MB",
            f"`flexplay {' '.join(self.command)}`",
        ]


def tables(rows: list[Row]) -> str:
    booklet = [row for row in rows if row.entry["number"].isdigit()]
    lines = [
        f"libflex solves **{sum(row.at_printed_size for row in booklet)} of the "
        f"booklet's {len(booklet)}** "
        "at printed size. Those results are in bold.",
        "",
        "| No. | Game | Result | A best first move | Known by | Time | Memory | Command |",
        "|---|---|---|---|---|---|---|---|",
    ]
    lines += [
        f"| {row.entry['number']} | `{row.entry['id']}` | {' | '.join(row.cells())} |"
        for row in rows
    ]
    lines += ["", "## Methods, and how far the open games got", "", "| Game | |", "|---|---|"]
    lines += [f"| `{row.entry['id']}` | {row.facts['note']} |" for row in rows]
    return "\n".join(lines) + "\n"


def main() -> None:
    with Path(__file__).with_name("games.tsv").open(encoding="utf-8") as file:
        facts = {
            row["id"]: row for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        }
    entries = flexplay("list")
    if missing := [entry["id"] for entry in entries if entry["id"] not in facts]:
        sys.exit(f"games.tsv has no row for {', '.join(missing)}")
    rows = [Row(entry, facts[entry["id"]]) for entry in entries]
    quick = "--quick" in sys.argv and "--write" not in sys.argv
    for row in rows:
        if quick and row.entry["id"] in SLOW:
            print(f"{row.facts['solved_as']}: skipped as slow")
        else:
            row.check()
    if "--write" in sys.argv:
        PAGE.write_text(
            PAGE.read_text().partition(TABLES_BEGIN)[0] + TABLES_BEGIN + "\n" + tables(rows)
        )


if __name__ == "__main__":
    main()
