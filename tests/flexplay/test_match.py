"""The command `match`."""

import json
import math
import shlex
import sys

import pytest
from test_flexplay import answer, run

# Takes the first free cell in tic-tac-toe, but misbehaves as its argument says.
STAND_IN = """
import sys
fault = sys.argv[1]
for line in sys.stdin:
    command, *words = line.split()
    print(line, end="", file=open(sys.argv[2], "a"))
    if command == "position":
        free = [f + r for f in "abc" for r in "123" if f + r not in words]
    if command == "go" and fault == "exit":
        break
    if command == "go" and fault != "hang":
        print("info depth 1\\nbestmove", free[0] if fault == "none" else fault, flush=True)
    print({"ugi": "id name x\\nugiok", "isready": "readyok\\r"}.get(command, ""), flush=True)
"""


@pytest.fixture
def stand_in(tmp_path):
    (tmp_path / "engine.py").write_text(STAND_IN)

    def side(fault):
        words = [sys.executable, tmp_path / "engine.py", fault, tmp_path / "heard"]
        return "ugi=" + shlex.join(map(str, words))

    return side


def test_a_match_counts_games_that_are_cut_off():
    totals = answer("match", "othello", "random", "random", "--games", 2, "--max-plies", 3)
    assert (totals["games"], totals["truncated"], totals["draws"]) == (2, 2, 2)
    assert (totals["elo"], totals["mean_plies"], totals["pairs"]) == (0, 3, [0, 0, 1, 0, 0])


def test_the_report_agrees_with_the_saved_games(tmp_path):
    path = tmp_path / "games.pgn"
    totals = answer("match", "othello", "depth=1", "random", "--games", 30, "--save", path)
    games = [json.loads(line) for line in run("replay", path, "--json").splitlines()]
    first = [{0: 1, "draw": 0.5, 1: 0}[game["result"]] for game in games]
    ours = [1 - points if i % 2 else points for i, points in enumerate(first)]
    pairs = [2 * (a + b) for a, b in zip(ours[::2], ours[1::2], strict=True)]
    assert totals["pairs"] == [pairs.count(i) for i in range(5)]
    assert totals["score"] == pytest.approx(sum(ours) / 30)
    assert totals["first_player_score"] == pytest.approx(sum(first) / 30)
    assert totals["mean_plies"] == pytest.approx(sum(game["plies"] for game in games) / 30)
    assert '[Black "random"]' in path.read_text()
    assert "exists already" in run("match", "othello", "random", "random", "--save", path, status=1)


def test_elo_and_its_interval():
    totals = answer("match", "othello", "random", "random", "--games", 400)
    score, (low, high) = totals["score"], totals["elo_interval"]
    assert totals["elo"] == pytest.approx(400 * math.log10(score / (1 - score)))
    variance = sum(n * (i / 4 - score) ** 2 for i, n in enumerate(totals["pairs"])) / 200
    slope = 400 / math.log(10) / (score * (1 - score))
    assert high - low == pytest.approx(2 * 1.96 * math.sqrt(variance / 200) * slope, rel=0.03)
    sweep = answer("match", "connect-four", "depth=4", "random", "--games", 10)
    assert (sweep["elo"], sweep["elo_interval"][1]) == (None, None)
    assert sweep["elo_interval"][0] > 0


@pytest.mark.parametrize(("first", "accepted"), [("depth=2", "H1"), ("random", "H0")])
def test_a_sequential_test_stops_at_a_bound(first, accepted):
    totals = answer("match", "connect-four", first, "random", "--sprt", "0,60")
    test = totals["sprt"]
    assert test["accepted"] == accepted
    assert test["bounds"] == pytest.approx([-math.log(19), math.log(19)])
    assert math.log(19) <= abs(test["llr"]) < 5
    assert totals["games"] == 2 * sum(totals["pairs"])


@pytest.mark.parametrize("text", ["5", "5,0", "0,5,0.1", "0,5,0,0", "0,5x", "0,nan", "", "0,5,"])
def test_a_bad_sequential_test(text):
    assert "--sprt needs" in run("match", "kono", "random", "random", "--sprt", text, status=2)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_openings_from_lines_and_from_records(tmp_path, encoding):
    lines = "# a remark\r\n11-15 21-17\r\n\r\nB:W21-32:B1-11\r\nB:W21-32:B1-11 moves 9-13"
    (tmp_path / "openings.txt").write_text(lines, encoding)

    def starts(source, saved):
        flags = ("--openings", tmp_path / source, "--save", tmp_path / saved, "--max-plies", 1)
        run("match", "checkers", "depth=1", "depth=1", "--games", 6, *flags)
        games = run("replay", tmp_path / saved, "--json").splitlines()
        return [json.loads(game)["plies"] - 1 for game in games]

    assert starts("openings.txt", "first.pdn") == [2, 2, 0, 0, 1, 1]
    assert (tmp_path / "first.pdn").read_text().count("[FEN") == 4
    assert starts("first.pdn", "second.pdn") == [3, 3, 3, 3, 1, 1]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("a1\na1 a1\n", "line 2: "),
        ("a1 b1 a2 b2 a3\n", "line 1: the game is over"),
        ("a1\rb1\r", "must end in LF"),
        ("\n", "no opening"),
    ],
)
def test_bad_openings(tmp_path, lines, message):
    path = tmp_path / "openings.txt"
    path.write_text(lines)
    assert message in run("match", "tic-tac-toe", "random", "random", "--openings", path, status=1)


def test_another_program_as_a_side(stand_in, tmp_path):
    side = "depth=3,option.Hash=8," + stand_in("none")
    totals = answer("match", "tic-tac-toe", "auto", side, "--games", 2, "--opening", 0)
    assert (totals["wins"], totals["sides"][1]["forfeits"]) == (2, 0)
    heard = (tmp_path / "heard").read_text().splitlines()
    assert heard[:4] == ["ugi", "setoption name Hash value 8", "isready", "uginewgame"]
    assert {"position startpos", "go depth 3", "quit"} <= set(heard)


@pytest.mark.parametrize(
    ("fault", "message"),
    [("exit", "has exited"), ("z9", 'played "z9"'), ("hang", "did not answer")],
)
def test_a_program_that_fails_forfeits_and_is_started_again(stand_in, fault, message):
    side = ("timeout=2," if fault == "hang" else "") + stand_in(fault)
    output = run("match", "tic-tac-toe", "random", side, "--games", 2)
    assert output.count(message) == 2
    assert "+2 =0 -0" in output
    assert "2 forfeited" in output


@pytest.mark.parametrize(
    ("game", "side", "status", "message"),
    [
        ("kono", "ugi=true", 1, "has exited"),
        ("kono", "gtp=true", 1, "only for othello"),
        ("kono", "hub=true", 1, "only for draughts"),
        ("othello", "level=3,ugi=true", 2, "level is only for libflex"),
        ("othello", "depth=3,gtp=true", 2, "no limit of depth"),
        ("othello", "option.Hash=1", 2, "needs a program"),
        ("othello", "colour=red", 2, 'no setting "colour"'),
    ],
)
def test_bad_sides(game, side, status, message):
    assert message in run("match", game, "random", side, status=status)
