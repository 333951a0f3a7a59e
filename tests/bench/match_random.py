"""Every two-player game against random play."""

import argparse

from common import flexplay, row, score

# Where perfect play may score under 95%, what counts is never to lose from a sound side.
SMALL_NUMBERS = {"3", "18", *(str(number) for number in range(38, 51))}


def sound_seats(game: str) -> list[int]:
    """The players who are not proved to lose."""
    winner = flexplay("solve", game, "--quick", "--time", 10)["result"]
    return [winner] if isinstance(winner, int) else [0, 1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ids", nargs="*", help="the games to play (all)")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--time", type=float, default=0.01)
    arguments = parser.parse_args()
    for entry in flexplay("list"):
        game = entry["id"]
        if entry["max_players"] < 2 or game not in (arguments.ids or [game]):
            continue
        flags = ("--games", arguments.games, "--time", arguments.time)
        match = flexplay("match", game, "auto", "random", *flags)
        if entry["number"] in SMALL_NUMBERS:
            losses = sum(match["seats"][seat]["losses"] for seat in sound_seats(game))
            target, met = f"{losses} lost from a sound side", losses == 0
        else:
            target, met = "95% wanted", match["score"] >= 0.95
        row(f"{game} against random play", score(match), target, "met" if met else "MISSED")


if __name__ == "__main__":
    main()
