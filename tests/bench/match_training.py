"""Plug-ins without `evaluate`, each trained from nothing and played against itself untrained."""

import argparse
import random
import tempfile
from pathlib import Path

import libflex
from common import BUILD, flexplay, row, score

GAMES = ["breakthrough", "hex", "ataxx", "domineering:width=8,height=8"]


def balanced_openings(name: str, count: int) -> list[str]:
    """Random openings that the untrained game thinks about even. Others are won by anyone."""
    plies = 3 if name == "hex" else 4  # after four, Hex nearly always favours First
    rng = random.Random(1)
    found: set[str] = set()
    for _ in range(20 * count):
        game = libflex.Game(name)
        for _ in range(plies):
            game.push(rng.choice(sorted(game.legal_moves)))
        if abs(game.search(nodes=200_000).value.expected[0]) < 0.1:
            found.add(" ".join(game.history))
        if len(found) == count:
            return sorted(found)
    raise SystemExit(f"{name} has too few even openings")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=GAMES, help="games of examples/plugin")
    parser.add_argument("--train", type=float, default=120, help="seconds of training")
    parser.add_argument("--threads", type=int, help="for training; all cores unless told")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--time", type=float, default=0.02, help="for a move of the match")
    arguments = parser.parse_args()
    threads = ["--threads", arguments.threads] if arguments.threads else []
    for name in arguments.names:
        plugin = BUILD / "examples" / f"{name.partition(':')[0]}.so"
        libflex.load_plugin(plugin)
        game = [name, "--plugin", plugin]
        with tempfile.TemporaryDirectory() as folder:
            path, openings = Path(folder) / "trained.net", Path(folder) / "openings.txt"
            openings.write_text("\n".join(balanced_openings(name, arguments.games // 2)))
            report = flexplay("train", *game, "--time", arguments.train, "--output", path, *threads)
            sides = f"time={arguments.time},network={path}", f"time={arguments.time}"
            flags = "--games", arguments.games, "--openings", openings
            match = flexplay("match", *game, *sides, *flags)
        row(f"{name}, after {report['games']} games of self-play", score(match))


if __name__ == "__main__":
    main()
