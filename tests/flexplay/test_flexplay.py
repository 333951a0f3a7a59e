"""flexplay as a user runs it. FLEXPLAY and EXAMPLE_PLUGIN name the built files."""

import json
import os
import pty
import re
import shlex
import subprocess

import pytest

FLEXPLAY = os.environ["FLEXPLAY"]
PLUGIN = os.environ["EXAMPLE_PLUGIN"]


def run(*arguments, typed="", status=0):
    done = subprocess.run(
        [FLEXPLAY, *map(str, arguments)], input=typed, capture_output=True, text=True, check=False
    )
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr


def answer(*arguments):
    return json.loads(run(*arguments, "--json"))


GAMES = [entry["id"] for entry in answer("list")]


def test_list_and_rules():
    assert len(set(GAMES)) == len(GAMES)
    assert set(GAMES) <= set(run("list").split())
    assert "tic-tac-toe" in run("list")
    rules = run("rules", "10:width=7")
    assert "width: 4 to 8 (now 7)" in rules
    assert answer("rules", 36)["id"] == "reversi"


def test_options_as_json():
    def option(game, name):
        return next(each for each in answer("rules", game)["options"] if each["name"] == name)

    assert option("star-halma", "jumps")["choices"] == ["short", "mirror"]
    assert option("first-pentomino", "shapes")["choices"] == list("FILNPTUVWXYZ")
    assert option("kono", "repetition")["zero_is_off"]


def test_moves():
    assert answer("moves", "othello", "--moves", "f5") == {
        "position": "-" * 27 + "OX" + "-" * 6 + "XXX" + "-" * 26 + " O",
        "mover": 1,
        "moves": ["d6", "f4", "f6"],
        "result": None,
        "scores": [4, 1],
    }
    assert answer("moves", "english-draughts", "--position=B:W22:B")["result"] == 1
    assert "scores" not in answer("moves", "kono")


def test_counting():
    assert answer("perft", "othello", 6, "--threads", 2, "--hash", 1)["nodes"] == 8200
    totals = answer("playouts", "peg-solitaire", "--games", 5, "--portable")
    assert totals["games"] == totals["solved"] + totals["failed"] == 5


def test_best_and_solve():
    found = answer("best", "tic-tac-toe", "--moves", "a1 b1 a2 b2", "--depth", 3)
    assert (found["best"], found["plies"], "optimal" in found) == ("a3", 1, True)
    solved = answer("solve", "hexapawn")
    assert (solved["result"], solved["plies"], len(solved["line"])) == (1, 6, 6)
    assert answer("solve", "gobang", "--nodes", 1000)["result"] == "unknown"


def test_a_made_puzzle_is_solvable():
    name = answer("puzzle", "peg-solitaire", 7, "--seed", 3)["game"]
    assert len(answer("solve", name)["line"]) == 7


def test_plugin():
    assert "domineering conforms" in run("check", "--plugin", PLUGIN)
    assert answer("perft", "domineering", 1, "--plugin", PLUGIN)["nodes"] == 30


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["moves", "otello"], 1, "did you mean othello?"),
        (["moves", "othello", "--moves", "f5 f5"], 1, "move 2 of --moves"),
        (["moves", "othello", "--position", "blah"], 1, "no position of othello"),
        (["list", "--plugin", __file__], 1, "cannot load"),
        (["replay", "no-such-file"], 1, "cannot read no-such-file"),
        (["puzzle", "othello", "3"], 1, "makes no puzzles"),
        ([], 2, "usage"),
        (["dance"], 2, "no command"),
        (["perft", "othello"], 2, "usage: flexplay perft GAME DEPTH"),
        (["perft", "othello", "-1"], 2, "DEPTH must be"),
        (["best", "othello", "--time", "soon"], 2, "--time must be"),
        (["moves", "othello", "--colour"], 2, "no flag --colour"),
        (["moves", "othello", "--moves"], 2, "needs a value"),
        (["play", "othello", "--seats", "human"], 2, "all 2 players"),
        (["play", "othello", "--seats", "h,h,h"], 2, "all 2 players"),
        (["play", "othello", "--seats", "h,11"], 2, "from 1 to 10"),
        (["convert", "-", "--to", "sgf"], 2, "no format"),
    ],
)
def test_refusals(arguments, status, words):
    assert words in run(*arguments, status=status)


@pytest.mark.parametrize("game", GAMES)
def test_every_game_can_be_played(game):
    move = answer("moves", game)["moves"][0]
    screen = run("play", game, "--time", 0.005, typed=f"{move}\nundo\nquit\n")
    assert f"Took back {move}." in screen


def test_play_explains_and_finishes():
    typed = "b2\nb2\nzz\nhelp\nhistory\ngo\ngo\ngo\ngo\n"
    screen = run("play", "tic-tac-toe", typed=typed)
    assert "b2 is occupied" in screen
    assert "Type `help`" in screen
    assert "Draw" in screen
    assert "Win for " in run("play", "hexapawn", "--seats", "computer,3")


def test_the_computer_gives_up_a_puzzle_that_it_proves_hopeless():
    screen = run("play", "peg-solitaire:pegs=c4+d4+d7", "--seats", "computer")
    assert "no solution" in screen
    assert " plays " not in screen


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal(no_color, coloured):
    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": no_color}
    subprocess.run([FLEXPLAY, "moves", "hexapawn"], stdout=theirs, env=environment, check=True)
    assert (b"\x1b[" in os.read(ours, 4096)) == coloured


def test_tab_completes_a_move():
    ours, theirs = pty.openpty()
    command = [FLEXPLAY, "play", "othello", "--seats", "human,human"]
    environment = {**os.environ, "TERM": "xterm"}
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, env=environment) as game:
        os.close(theirs)
        screen = b""
        while b"Black> " not in screen:
            screen += os.read(ours, 4096)
        os.write(ours, b"f\t\n")
        while b"White> " not in screen and b"no move" not in screen:
            screen += os.read(ours, 4096)
        os.write(ours, b"quit\n")
        assert game.wait() == 0
    assert b"d6 f4 f6" in screen


def test_save_and_resume(tmp_path):
    saved = tmp_path / "game.flex"
    run("play", "kono:repetition=2", "--seats", "human,human", "--save", saved, typed="a1-a3\n")
    assert "game kono:repetition=2,quiet-limit=100\n" in saved.read_text()
    assert 'tag Seats "human,human"\nmoves a1-a3\n' in saved.read_text()
    screen = run("play", "--resume", saved, typed="b4-b2\nsave\n")
    assert "Saved" in screen
    assert answer("replay", saved)["plies"] == 2
    assert [path.name for path in tmp_path.iterdir()] == ["game.flex"]


@pytest.mark.parametrize("rules", ["", '[DrawRules "repetition=3,quiet-limit=80"]'])
def test_a_game_resumed_from_pdn_has_the_draw_rules(tmp_path, rules):
    saved = tmp_path / "game.pdn"
    saved.write_text(f'[GameType "21"]{rules}[FEN "B:WK29:BK4"] 4-8 29-25 8-4 25-29 4-8 29-25 *')
    run("play", "--resume", saved, "--seats", "h,h", "--save", saved, typed="8-4\n25-29\n")
    assert answer("replay", saved)["result"] == "draw"


def test_a_game_resumed_from_pdn_has_the_drawn_endings(tmp_path):
    game, saved = tmp_path / "game.pdn", tmp_path / "game.flex"
    game.write_text('[GameType "20"] 32-28 *')
    run("play", "--resume", game, "--seats", "h,h", "--save", saved)
    assert "drawn-endings=on" in saved.read_text()


def seats_on(screen):
    return re.findall(r"^  .*: (?:the computer, level )?(you|\d+)$", screen, re.M)


@pytest.mark.parametrize(
    ("flags", "seats"),
    [
        ([], ["2", "you"]),
        (["--level", 1], ["1", "you"]),
        (["--seats", "human,computer"], ["you", "2"]),
        (["--seats", "human,computer", "--level", 1], ["you", "1"]),
        (["--seats", "3,human", "--level", 1], ["3", "you"]),
    ],
)
def test_a_saved_game_keeps_its_seats_unless_flags_say_otherwise(tmp_path, flags, seats):
    saved = tmp_path / "game.flex"
    run("play", "kono", "--seats", "computer,human", "--level", 2, "--save", saved)
    assert seats_on(run("play", "--resume", saved, "--save", saved, *flags)) == seats
    assert seats_on(run("play", "--resume", saved)) == seats


@pytest.mark.parametrize(
    ("game", "ending"), [("english-draughts", "pdn"), ("othello", "pgn"), ("othello", "ggf")]
)
def test_other_formats_keep_the_seats(tmp_path, game, ending):
    saved = tmp_path / f"game.{ending}"
    run("play", game, "--seats", "2,human", "--save", saved)
    assert seats_on(run("play", "--resume", saved)) == ["2", "you"]


@pytest.mark.parametrize(
    ("tag", "seats"),
    [('tag Seats "human,1"', ["you", "1"]), ("", ["10", "you"]), ('tag Seats "1"', ["10", "you"])],
)
def test_only_without_good_seats_the_person_takes_the_side_to_move(tmp_path, tag, seats):
    saved = tmp_path / "game.flex"
    saved.write_text(f"libflex record 1\ngame kono\n{tag}\nmoves a1-a3\nresult unfinished\n")
    assert seats_on(run("play", "--resume", saved)) == seats


def test_a_new_game_spares_an_unfinished_one(tmp_path):
    saved = tmp_path / "game.flex"
    command = ("play", "kono", "--seats", "h,h", "--save", saved)
    assert "Saved" in run(*command, typed="a1-a3\nsave\n")
    assert "--resume" in run(*command, status=1)
    other = tmp_path / "other.flex"
    run("play", "hexapawn", "--save", other)
    assert "unfinished" in run("play", "--resume", other, "--save", saved, status=1)
    assert answer("replay", saved)["plies"] == 1


def test_leaving_tells_how_to_go_on():
    screen = run("play", "kono", "--seats", "h,h", typed="a1-a3\nb4-b2\n")
    command = shlex.split(screen.split("To go on: flexplay ")[1])
    assert "a1-a3 b4-b2\n" in run(*command, typed="history\n")


def test_saving_spares_other_files(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("Buy milk\n")
    assert "left alone" in run("play", "kono", typed=f"save {notes}\n")
    assert notes.read_text() == "Buy milk\n"


def test_replay_and_convert(tmp_path):
    games = tmp_path / "games.pdn"
    text = b'[White "Ren\xe9\x1b"]\n21-17 9-13 1-0\n[White "B"]\n21-17 9-12 *\n'
    games.write_bytes(text)
    first, second = map(json.loads, run("replay", games, "--json", status=1).splitlines())
    assert (first["ok"], first["game"], first["tags"]) == (
        True,
        "italian-draughts",
        {"White": "René "},
    )
    assert (second["ok"], second["plies"], second["line"]) == (False, 1, 4)
    assert "1 written, 1 left out" in run("convert", games, tmp_path / "good.flex", status=1)
    assert answer("replay", tmp_path / "good.flex")["result"] == 0
    assert "left as it was" in run("convert", games, games, status=1)
    assert games.read_bytes() == text
    assert run("convert", "-", "--to", "transcript", typed="1. F5 D6 2. C3") == "f5d6c3\n"


def test_replay_lists_the_other_games_that_fit():
    game = json.loads(run("replay", "-", "--json", typed="1. c3-d4 f6-g5 *\n"))
    assert game["also_fits"] and set(game["also_fits"]) < set(GAMES)


def test_analyse_marks_a_proved_mistake(tmp_path):
    game = tmp_path / "game.flex"
    game.write_text("libflex record 1\ngame tic-tac-toe\nmoves a1 a2 b2 c3 b1 c1 b3\nresult 0\n")
    found = answer("analyse", game, "--time", 60, "--output", tmp_path / "marked.flex")
    assert found["exact_plies"] == 7
    assert [(each["ply"], each["better"], each["exact"]) for each in found["mistakes"]] == [
        (2, "b2", True)
    ]
    assert 'moves a1 a2\nglyph "??"\n' in (tmp_path / "marked.flex").read_text()


def test_a_checkpoint_chooses_the_bitwise_method_and_keeps_its_work(tmp_path):
    command = "solve", "crossing:size=5", "--checkpoint", tmp_path / "work"
    first, again = answer(*command), answer(*command)
    assert (first["method"], first["result"], first["nodes"]) == ("bitwise", "draw", 40000)
    assert (again["result"], again["nodes"]) == ("draw", 0)
