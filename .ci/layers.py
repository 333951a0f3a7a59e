"""Holds lib/ to its order, by includes and by linked symbols: layers.py STATIC_LIBRARY.

A folder may use only those before it, and no files may use each other in a circle. Among
includes, a source file and its header count as one.
"""

import graphlib
import itertools
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

LIB = Path(__file__).resolve().parents[1] / "lib"
ORDER = [
    "core",
    "tree",
    "knowledge",
    "kernels",
    "games",
    "solve",
    "search",
    "learn",
    "formats",
    "verify",
]
# The context reads the list of built-in games.
EXCEPTION = ("core/context", "games/tables")

Uses = dict[tuple[str, str], str]


def module_of(path: Path) -> str:
    """A file's path below lib/, without its ending."""
    return path.relative_to(LIB).with_suffix("").as_posix()


def includes() -> Uses:
    """Each use of one module by another, with the line that shows it."""
    return {
        (module_of(path), module_of(LIB / name)): f"includes {name}"
        for path in LIB.rglob("*.[ch]")
        for name in re.findall(r'^#\s*include "(.+/.+)"', path.read_text(), re.MULTILINE)
    }


def symbols(archive: str) -> Uses:
    """The same by what the objects of a static library define and need."""
    # meson names an object after its source's path.
    sources = {module_of(path).replace("/", "_"): module_of(path) for path in LIB.rglob("*.c")}
    listing = subprocess.run(
        ["nm", "-g", "-A", archive], capture_output=True, text=True, check=True
    )
    owners: dict[str, str] = {}
    needs: list[tuple[str, str]] = []
    for name, kind, symbol in re.findall(r"(\w+)\.c\.o:\w* +(\w) (\w+)", listing.stdout):
        if name in sources and kind == "U":
            needs.append((sources[name], symbol))
        elif name in sources:
            owners[symbol] = sources[name]
    if not needs:
        sys.exit(f"{archive} has no object of lib/")
    return {(user, owners[symbol]): f"links {symbol}" for user, symbol in needs if symbol in owners}


def faults(uses: Uses) -> list[str]:
    """The uses that go against the order, and the circles."""
    found = []
    graph: dict[str, set[str]] = defaultdict(set)
    for (user, used), why in sorted(uses.items()):
        if user == used or (user, used) == EXCEPTION:
            continue
        graph[user].add(used)
        if ORDER.index(user.split("/")[0]) < ORDER.index(used.split("/")[0]):
            found.append(f"{user} {why}, from a later folder")
    while True:
        try:
            graphlib.TopologicalSorter(graph).prepare()
        except graphlib.CycleError as error:
            circle = error.args[1][::-1]
            steps = itertools.pairwise(circle)
            found.append("a circle: " + "; ".join(f"{a} {uses[a, b]}" for a, b in steps))
            graph[circle[0]].remove(circle[1])
        else:
            return found


def main(archive: str) -> None:
    """Shows that the check bites, and then makes it."""
    planted = {("tree/a", "tree/b"): "", ("tree/b", "tree/a"): "", ("core/a", "search/a"): ""}
    if len(faults(planted)) != 2:
        sys.exit("the check misses a planted fault")
    sys.exit("\n".join(faults(includes()) + faults(symbols(archive))) or None)


if __name__ == "__main__":
    main(*sys.argv[1:])
