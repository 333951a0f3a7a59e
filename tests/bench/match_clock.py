"""Self-play on a short clock: how many games are lost on time, and how near the rest came."""

import argparse

from common import flexplay, row

# The game, its random plies and its share of --games. Endings are cheap and try the solver's use
# of time; whole games run the clock down.
MATCHES = [("othello", 39, 1), ("english-draughts", 4, 0.1)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--clock", default="1+0.01")
    arguments = parser.parse_args()
    for game, plies, share in MATCHES:
        games = max(2, round(share * arguments.games))
        flags = ("--clock", arguments.clock, "--opening", plies, "--games", games)
        sides = flexplay("match", game, "auto", "auto", *flags)["sides"]
        row(
            f"{games} games of {game} after {plies} random plies",
            f"{sum(side['losses_on_time'] for side in sides)} lost on time",
            f"{min(side['least_seconds_left'] for side in sides):.3f} s left at least",
        )


if __name__ == "__main__":
    main()
