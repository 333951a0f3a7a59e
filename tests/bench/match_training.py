"""Plug-ins without `evaluate`, each trained from nothing and played against itself untrained."""

import argparse
import tempfile
from pathlib import Path

from common import BUILD, flexplay, row, score

GAMES = ["breakthrough", "hex", "domineering:width=8,height=8"]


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
        game = [name, "--plugin", BUILD / "examples" / f"{name.partition(':')[0]}.so"]
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "trained.net"
            report = flexplay("train", *game, "--time", arguments.train, "--output", path, *threads)
            sides = f"time={arguments.time},network={path}", f"time={arguments.time}"
            match = flexplay("match", *game, *sides, "--games", arguments.games)
        row(f"{name}, after {report['games']} games of self-play", score(match))


if __name__ == "__main__":
    main()
