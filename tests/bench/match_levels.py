"""The ladder of levels: each against the one two below it, and the lowest against random play."""

import argparse

from common import flexplay, row, score

LARGE_GAMES = ["othello", "english-draughts", "logicon", "gobang"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ids", nargs="*", default=LARGE_GAMES, help="the games to play")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--top", type=int, default=10, help="the highest level to play")
    parser.add_argument("--time", type=float, default=0.1, help="for a move at level 10")
    arguments = parser.parse_args()
    pairs = [("level=1", "random")]
    for level in range(3, arguments.top + 1):
        time = f",time={arguments.time}" if level == 10 else ""
        pairs.append((f"level={level}{time}", f"level={level - 2}"))
    for game in arguments.ids:
        for higher, lower in pairs:
            match = flexplay("match", game, higher, lower, "--games", arguments.games)
            row(f"{game}, {higher} against {lower}", score(match))


if __name__ == "__main__":
    main()
