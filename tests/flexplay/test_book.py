"""The command `book`, and --book in the others."""

import json
import signal
import subprocess
import time

from test_engine import talk
from test_flexplay import FLEXPLAY, answer, run

QUICK = ["--nodes", 100]


def test_a_book_is_made_extended_and_played_from(tmp_path):
    path = tmp_path / "a.book"
    assert "--book" in run("book", "kono", "--positions", 3, "--output", path, *QUICK)
    more = answer("book", "kono", "--positions", 2, "--output", path, *QUICK)
    assert (more["positions"], more["added"], more["bytes"]) == (5, 2, path.stat().st_size)
    assert more["ending"] == "positions"
    assert answer("best", "kono", "--book", path)["method"] == "book"
    sides = f"nodes=20,book={path}", "nodes=20,book=none"
    assert answer("match", "kono", *sides, "--games", 2)["games"] == 2
    for hash_size in [], ["setoption name Hash value 8"]:
        said = talk("kono", "ugi", *hash_size, "go depth 3", flags=["--book", path])
        assert "depth 3" not in " ".join(said)
    assert "depth 3" in " ".join(talk("kono", "ugi", "go depth 3"))

    before, refusal = path.read_bytes(), "a.book: the book is for kono, not for othello"
    assert refusal in run("book", "othello", "--output", path, status=1)
    for command in "best", "play", "engine":
        assert refusal in run(command, "othello", "--book", path, status=1)
    assert refusal in run("match", "othello", f"book={path}", "random", status=1)
    assert path.read_bytes() == before
    assert "--output" in run("book", "kono", status=2)
    assert "--network" in run("book", "kono", "--output", path, "--network", "none", status=2)


def test_a_book_and_a_network_serve_a_game_without_its_drawn_endings(tmp_path):
    path, plain = tmp_path / "a.book", "pool-checkers:drawn-endings=off"
    run("book", "pool-checkers", "--positions", 2, "--output", path, *QUICK)
    assert answer("best", plain, "--book", path)["method"] == "book"
    searches = [answer("best", game, "--depth", 3) for game in ("pool-checkers", plain)]
    assert searches[0]["evaluation"] == searches[1]["evaluation"]


def test_the_built_in_book_can_be_turned_off():
    opening = answer("best", "connect-four")
    assert (opening["method"], opening["best"], opening["result"]) == ("book", "d", 0)
    assert answer("best", "connect-four", "--time", 0.01, "--book", "none")["method"] != "book"


def test_ctrl_c_leaves_a_file_that_is_extended(tmp_path):
    path = tmp_path / "a.book"
    words = [FLEXPLAY, "book", "othello", "--time", 1000, "--output", path, "--json", *QUICK]
    with subprocess.Popen(list(map(str, words)), stdout=subprocess.PIPE) as process:
        while not path.exists() and process.poll() is None:
            time.sleep(0.01)
        time.sleep(0.1)
        process.send_signal(signal.SIGINT)
        stopped = json.loads(process.communicate()[0])
    assert stopped["ending"] == "stopped"
    resumed = answer("book", "othello", "--positions", 1, "--output", path, *QUICK)
    assert resumed["positions"] == stopped["positions"] + 1
