"""The command `train`, and --network in the others."""

import json
import re
import signal
import subprocess
import time
from pathlib import Path

import pytest
from test_engine import talk
from test_flexplay import FLEXPLAY, PLUGIN, answer, run

QUICK = ["--nodes", 20, "--hidden", 16, "--max-size", 30, "--threads", 1]
GAME, MOVES = "english-draughts", "11-15 23-19 9-13"


@pytest.fixture(scope="module")
def network(tmp_path_factory):
    path = tmp_path_factory.mktemp("train") / "english.net"
    assert answer("train", GAME, "--games", 20, "--output", path, *QUICK)["games"] == 20
    return path


@pytest.mark.parametrize(
    ("game", "counts", "least"), [("breakthrough", 11132, 0.7), ("hex", 49 * 48 * 47, 0.58)]
)
def test_from_a_plug_in_to_an_opponent(game, counts, least, tmp_path):
    plugin, path = ["--plugin", Path(PLUGIN).with_stem(game)], tmp_path / "a.net"
    assert f"{game} conforms" in run("check", *plugin, "--plies", 300)
    assert answer("perft", game, 3, *plugin)["nodes"] == counts
    assert "--network" in run("train", game, "--games", 1000, "--output", path, *QUICK, *plugin)
    sides = f"alpha-beta,depth=2,network={path}", "alpha-beta,depth=2"
    assert answer("match", game, *sides, "--games", 200, *plugin)["score"] > least


def test_ctrl_c_leaves_a_file_that_is_trained_further(tmp_path):
    path = tmp_path / "a.net"
    words = [FLEXPLAY, "train", "kono", "--time", 1000, "--output", path, "--json", *QUICK]
    with subprocess.Popen(list(map(str, words)), stdout=subprocess.PIPE) as process:
        while not path.exists() and process.poll() is None:
            time.sleep(0.01)
        time.sleep(0.2)
        process.send_signal(signal.SIGINT)
        stopped = json.loads(process.communicate()[0])
    assert stopped["ending"] == "stopped"
    resumed = answer("train", "kono", "--games", 10, "--output", path, *QUICK)
    assert (resumed["ending"], resumed["games"]) == ("finished", stopped["games"] + 10)

    before = path.read_bytes()
    assert "is for kono, not for othello" in run("train", "othello", "--output", path, status=1)
    assert path.read_bytes() == before


def test_every_searching_command_takes_a_network(network, tmp_path):
    record = tmp_path / "game.pdn"
    record.write_text(f'[GameType "21"]\n1. {MOVES} *\n')

    def engine(*flags, hash_size=()):
        lines = *hash_size, f"position startpos moves {MOVES}", "go depth 1"
        said = " ".join(talk(GAME, "ugi", *lines, flags=flags))
        return re.findall(r"score \w+ (-?\d+)", said)[-1]

    seen = set()
    for flags in ([], ["--network", "none"], ["--network", network]):
        best = answer("best", GAME, "--moves", MOVES, "--depth", 1, *flags)
        moves = answer("analyse", record, "--nodes", 20, *flags)["moves"]
        assert engine(*flags) == engine(*flags, hash_size=["setoption name Hash value 8"])
        seen.add((best["evaluation"], str([move["evaluation"] for move in moves]), engine(*flags)))
    assert all(len(set(answers)) == 3 for answers in zip(*seen, strict=True))


def test_another_games_network_is_refused(network, tmp_path):
    record = tmp_path / "game.txt"
    record.write_text("f5d6\n")
    for words in (["best", "kono"], ["play", "kono"], ["engine", "kono"], ["analyse", record]):
        assert f"english.net: the network is for {GAME}, not for" in run(
            *words, "--network", network, status=1
        )
    assert "not for kono" in run("match", "kono", f"network={network}", "random", status=1)
