"""Checks every result of games.tsv by running its command.

usage: atlas.py [--quick | --long] [--write] [ID...]

Those that take many minutes and gigabytes run only with --long, or by their IDs. --quick also
leaves out those that take over a second, and IDs leave out all others. --write remakes
docs/atlas.md, where a game that was left out keeps its row.
"""

import csv
import os
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "bench"))
from common import ROOT, flexplay

PAGE = ROOT / "docs" / "atlas.md"
TABLES_BEGIN = "<!-- The tables are made by ./run atlas --write. -->\n"
# The games whose time and memory are given in docs/performance.md instead.
BENCHMARKS = {"kono", "flank", "swap-square"}
LONG = {"crossing", "logicon", "forward-halma"}
SLOW = BENCHMARKS | {
    "impasse",
    "pyramid",
    "halma-six",
    "connect-four",
    "othello",
    "star-halma:players=1",
}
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
    seconds: float = 0

    @property
    def id(self) -> str:
        return self.facts["id"]

    @property
    def command(self) -> list[str]:
        flags = self.facts["arguments"]
        return ["solve", self.facts["solved_as"], *([] if flags == "-" else flags.split())]

    @property
    def at_printed_size(self) -> bool:
        return self.facts["solved_as"] == self.id

    def check(self) -> None:
        if self.facts["solved_as"] == "-":
            return
        before = os.times()
        self.solved = flexplay(*self.command)
        after = os.times()
        self.seconds = after.children_user - before.children_user
        self.seconds += after.children_system - before.children_system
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
        if self.solved and "--margin" in self.command:
            result += f" by {abs(self.solved['margin'])}"
        if not self.at_printed_size:
            smaller = (
                f"; at `{self.facts['solved_as'].partition(':')[2]}`: {result}"
                if self.solved
                else ""
            )
            result = (f"{published} (published)" if published != "-" else "Open") + smaller
        if not self.solved:
            return [result, "", "", "", "", ""]
        megabytes = self.solved["memory_bytes"] / 2**20
        cost = [
            f"{self.seconds:.1f} s" if self.seconds >= 0.05 else "<0.1 s",
            f"{megabytes:.0f} MB" if megabytes >= 1 else "<1 MB",
        ]
        return [
            f"**{result}**" if self.at_printed_size else result,
            f"`{self.solved['best']}`" if "best" in self.solved else "",
            self.facts["known_by"],
            *(["see [performance](performance.md)", ""] if self.id in BENCHMARKS else cost),
            f"`flexplay {' '.join(self.command)}`",
        ]

    def line(self, page: str) -> str:
        start = f"| {self.entry['number']} | `{self.id}` | "
        if self.solved or self.facts["solved_as"] == "-":
            return f"{start}{' | '.join(self.cells())} |"
        return start + page.partition(start)[2].partition("\n")[0]


def tables(rows: list[Row], page: str) -> str:
    booklet = [row for row in rows if row.entry["number"].isdigit()]
    lines = [
        f"libflex solves **{sum(row.at_printed_size for row in booklet)} of the "
        f"booklet's {len(booklet)}** "
        "at printed size. Those results are in bold.",
        "",
        "| No. | Game | Result | A best first move | Known by | Time | Memory | Command |",
        "|---|---|---|---|---|---|---|---|",
    ]
    lines += [row.line(page) for row in rows]
    lines += ["", "## Methods", "", "| Game | Notes |", "|---|---|"]
    lines += [f"| `{row.id}` | {row.facts['note']} |" for row in rows if row.facts["note"] != "-"]
    return "\n".join(lines) + "\n"


def main() -> None:
    with Path(__file__).with_name("games.tsv").open(encoding="utf-8") as file:
        facts = {
            row["id"]: row for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        }
    entries = flexplay("list")
    if missing := [entry["id"] for entry in entries if entry["id"] not in facts]:
        sys.exit(f"games.tsv has no row for {', '.join(missing)}")
    # A game's further rows, for challenges that its source poses, have options in their ids.
    rows = [
        Row(entry, row)
        for entry in entries
        for name, row in facts.items()
        if name.partition(":")[0] == entry["id"]
    ]
    named = {word for word in sys.argv[1:] if not word.startswith("--")}
    if unknown := named - facts.keys():
        sys.exit(f"games.tsv has no row for {', '.join(sorted(unknown))}")
    for row in rows:
        if row.id in LONG and row.id not in named and "--long" not in sys.argv:
            print(f"{row.facts['solved_as']}: skipped without --long")
        elif "--quick" in sys.argv and row.id in SLOW:
            print(f"{row.facts['solved_as']}: skipped as slow")
        elif row.id in named or not named:
            row.check()
    if "--write" in sys.argv:
        introduction, _, old = PAGE.read_text("utf-8").partition(TABLES_BEGIN)
        PAGE.write_text(f"{introduction}{TABLES_BEGIN}\n{tables(rows, old)}", "utf-8")


if __name__ == "__main__":
    main()
