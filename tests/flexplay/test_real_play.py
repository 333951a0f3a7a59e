"""Clocks, draws, resigning and pondering in `play`, and the command `analyse`."""

import json

import pytest
from test_flexplay import answer, run


def ending(path):
    game = json.loads(run("replay", path, "--json"))
    return game["result"], game.get("termination")


@pytest.mark.parametrize(
    ("flags", "typed", "words", "end"),
    [
        ((), "resign", "Black resigned", (1, "resignation")),
        ((), "resign\nundo\n11-15", "The game goes on", (None, None)),
        ((), "draw", "White declines", (None, None)),
        (("--position", "B:W27-32:B1-12"), "draw", "agreed", ("draw", "agreement")),
        (("--seats", "human,human"), "draw\n11-15\ndraw", "agreed", ("draw", "agreement")),
        (("--seats", "human,human"), "draw\n11-15\n24-20\n8-11\ndraw", "offered", (None, None)),
        (("--clock", "0.000001"), "11-15\n11-15", "Black ran out of time", (1, "time")),
    ],
)
def test_how_a_game_ended_is_saved(tmp_path, flags, typed, words, end):
    path = tmp_path / "game.pdn"
    assert words in run(
        "play", "checkers", "--level", 6, "--save", path, *flags, typed=typed + "\n"
    )
    assert ending(path) == end


def test_the_computer_resigns_only_if_allowed(tmp_path):
    start = (
        "--position",
        "B:WK32,K14,K15,K16,K17,K18,K19,K21:BK1",
        "--moves",
        "1-5 32-28 5-1 28-32 " * 5,
    )
    flags = ("--seats", "8,human", "--time", 600, "--save", tmp_path / "game.flex")
    assert "Black resigned" in run("play", "checkers:repetition=0", *start, *flags, "--resign")
    assert ending(tmp_path / "game.flex") == (1, "resignation")
    assert "Black plays" in run("play", "checkers:repetition=0", *start, *flags)


def test_clocks_are_shown_saved_and_resumed(tmp_path):
    path = tmp_path / "game.flex"
    flags = ("--seats", "human,human", "--clock", "10/3000+1000", "--save", path)
    assert "Black has 50:00.0" in run("play", "othello", *flags, typed="f5\n")
    resumed = run("play", "--resume", path)
    assert "Black has 66:" in resumed
    assert "until move 9 " in resumed
    assert "no time control" in run("play", "othello", "--clock", "5:00", status=2)


def test_pondering_gives_way_to_every_command():
    typed = "moves\n11-15\nhint\nundo\ndraw\ngo\nnew\n"
    output = run("play", "checkers", "--ponder", "--time", 0.01, typed=typed)
    assert output.count("White plays") == 2


def test_a_match_counts_losses_on_time():
    sides = ("clock=0.0000001", "level=1,clock=600")
    totals = answer("match", "kono", *sides, "--games", 2)
    assert [side["losses_on_time"] for side in totals["sides"]] == [2, 0]
    assert totals["losses"] == 2


def test_best_among_some_moves():
    flags = ("--moves", "a1 b1 a2 b2", "--only")
    assert answer("best", "tic-tac-toe", *flags, "c1 b3")["best"] == "b3"
    assert "a1" in run("best", "tic-tac-toe", *flags, "a1", status=1)


def test_analysis_has_every_ply_and_a_chart(tmp_path):
    path = tmp_path / "game.flex"
    run(
        "play", "tic-tac-toe", "--moves", "b2 b1 a1 c3 c2", "--seats", "human,human", "--save", path
    )
    moves = answer("analyse", path, "--time", 60)["moves"]
    assert [move["loss"] for move in moves] == [0, 0.5, 0, 0, 0.5]
    assert [move["score"] for move in moves] == [0.5, 0, 1, 0, 0.5]
    assert all(move["line"][0] == move["best"] for move in moves)
    chart = run("analyse", path, "--time", 60).split("a column:\n")[1].splitlines()
    assert chart[::3] == ["  100% | ###", "   50% |-----", "    0% |"]
    assert chart[-1] == "       | ?  ?"
