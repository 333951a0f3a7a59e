"""Draughts: perft beside the faster of dctl and Scan, and random games beside hand-written C++.

FLEX_PEER_DCTL is a program that takes a form (`english`, `pool`), a depth and perhaps a FEN, and
prints dctl's count of leaves and its seconds. FLEX_PEER_SCAN does the same for Scan, which plays
only `international`. FLEX_PEER_RBG_DRAUGHTS is the `english_draughts` benchmark of
rbgGameSpecificReasoners.
"""

import re
from functools import cache

from common import flexplay, peer, row, run

ROUNDS = 3
SECONDS = 3

find_peer = cache(peer)


def kings(first: int, last: int) -> str:
    return ",".join(f"K{square}" for square in range(first, last + 1))


# From dctl's tests.
HARD_POSITIONS = {
    "long captures": (8, "B:BK17,K24:W6,9,10,11,20,21,22,23,30,K31,33,37,41,42,43,44,46"),
    "Woldouby": (14, "W:B12,13,14,16,18,19,21,23,24,26:W25,27,28,30,32,33,34,35,37,38"),
    "all kings": (9, f"W:W{kings(31, 50)}:B{kings(1, 20)}"),
    "about to crown": (8, "W:W6,7,8,9,10:B41,42,43,44,45"),
    "front rows": (13, "W:B16,17,18,19,20:W31,32,33,34,35"),
}


def compare(work: str, unit: str, ours: float, theirs: float | None) -> None:
    """Prints our rate, and the peer's with the ratio where there is one."""
    beside = [f"{theirs:,.0f} {unit}", f"{ours / theirs:.1f}x"] if theirs else ["-", "-"]
    row(work, f"{ours:,.0f} {unit}", *beside)


def peer_rate(program: str, nodes: int, *arguments: str | int) -> float:
    leaves, seconds = run(program, *arguments).split()
    if int(leaves) != nodes:
        print(f"({program} counts {leaves} leaves, and libflex {nodes}.)")
    return int(leaves) / float(seconds) / 1e6


def compare_perft(game: str, depth: int, name: str = "", fen: str = "") -> None:
    """Runs each side in turn and keeps its best rate, since other work only ever slows one."""
    form = game.partition("-")[0]
    peers = [find_peer("dctl"), find_peer("scan") if form == "international" else None]
    ours = theirs = 0.0
    for _ in range(ROUNDS):
        count = flexplay("perft", game, depth, *(["--position", fen] if fen else []))
        ours = max(ours, count["nodes"] / count["seconds"] / 1e6)
        for program in filter(None, peers):
            rate = peer_rate(program, count["nodes"], form, depth, *([fen] if fen else []))
            theirs = max(theirs, rate)
    compare(f"`{game}` perft {depth}{name and ', '}{name}", "M/s", ours, theirs)


def reasoner_rate(program: str) -> float:
    report = run(program, 1000 * SECONDS)
    return float(re.findall(r"([\d.]+) plays/sec", report)[0]) / 1e3


def main() -> None:
    for game in ("english", "russian", "italian", "spanish", "brazilian"):
        compare_perft(f"{game}-draughts", 11)
    compare_perft("pool-checkers", 11)
    compare_perft("international-draughts", 10)
    for name, (depth, fen) in HARD_POSITIONS.items():
        compare_perft("international-draughts", depth, name, fen)
    reasoner = peer("rbg_draughts")
    totals = flexplay("playouts", "english-draughts", "--time", SECONDS)
    compare(
        "English draughts random games, against hand-written C++",
        "k/s",
        totals["games"] / totals["seconds"] / 1e3,
        reasoner_rate(reasoner) if reasoner else None,
    )


if __name__ == "__main__":
    main()
