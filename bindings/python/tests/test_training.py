import os
import pickle
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

import libflex
from libflex import Engine, Game, Network, Searcher
from python_games import Hex, TakeAway

NAME = "connect-four:width=5,height=5"
QUICK = {"games": 40, "nodes": 20, "threads": 1, "hidden": 16, "max_bytes": 20_000}


@pytest.fixture(scope="module")
def network():
    return libflex.train(NAME, **QUICK)


def evaluations(**settings):
    game, found = Game(NAME), []
    for move in "abcde":
        game.push(move)
        found.append(game.search(depth=1, method="alpha-beta", **settings).value.evaluation)
    return found


def test_a_network_survives_bytes_files_and_pickling(network, tmp_path):
    network.save(tmp_path / "a.net")
    assert os.listdir(tmp_path) == ["a.net"]
    copies = [
        Network(Game(NAME), bytes(network)),
        Network.load(NAME, tmp_path / "a.net"),
        pickle.loads(pickle.dumps(network)),
    ]
    assert {network, *copies} == {network}
    assert all(evaluations(network=copy) == evaluations(network=network) for copy in copies)
    assert libflex.train(NAME, **QUICK) == network != libflex.train(NAME, **QUICK, seed=1)


def test_searches_play_by_the_network_that_they_are_given(network):
    wanted = evaluations(network=network)
    assert wanted != evaluations(network="none") == evaluations()
    searcher = Searcher(network=network)
    searcher.clear()
    assert evaluations(using=searcher)[0] == wanted[0]
    assert evaluations(using=pickle.loads(pickle.dumps(searcher)))[0] == wanted[0]
    libflex.register(type("AnotherContext", (TakeAway,), {}))
    assert evaluations(using=searcher)[0] == wanted[0]

    game = Game("english-draughts")
    game.push_all("11-15 23-19")
    assert game.analyse(nodes=20, network="none") != game.analyse(nodes=20)
    with pytest.raises(ValueError, match="not for othello"):
        Engine(depth=1, network=network)(Game("othello"), 0)
    with pytest.raises(libflex.ArgumentError, match="give the network to that Searcher"):
        game.search(using=searcher, network=network)
    with pytest.raises(TypeError, match="must be a Network"):
        game.search(network="a.net")


def test_bad_files_and_settings_are_refused(network, tmp_path):
    data = bytes(network)
    with pytest.raises(libflex.FormatError, match="damaged"):
        Network(NAME, data[:-1])
    with pytest.raises(libflex.VersionError):
        Network(NAME, data[:8] + b"\2" + data[9:])
    with pytest.raises(libflex.FormatError, match=f"is for {NAME}, not for othello"):
        Network("othello", data)
    with pytest.raises(FileNotFoundError):
        Network.load(NAME, tmp_path / "absent")
    with pytest.raises(libflex.UnsupportedError, match="two players"):
        libflex.train("peg-solitaire")
    for name, value in [("hidden", 17), ("tasks", 0), ("games", -1), ("tuples", "a1 z9")]:
        with pytest.raises(libflex.ArgumentError):
            libflex.train(NAME, **{name: value})
    (tmp_path / "notes").write_text("no network")
    with pytest.raises(libflex.FormatError, match="notes"):
        libflex.train(NAME, checkpoint=tmp_path / "notes")
    assert (tmp_path / "notes").read_text() == "no network"


@pytest.mark.parametrize("game", [NAME, Hex])
@pytest.mark.parametrize("spread", [False, True])
def test_ctrl_c_leaves_a_checkpoint_that_goes_on(game, spread, tmp_path):
    def interrupt(now):
        reports.append(now)
        if now.games:
            signal.raise_signal(signal.SIGINT)

    reports = []
    with ThreadPoolExecutor(1) as pool:
        settings = QUICK | {"checkpoint": tmp_path / "a.net", "executor": pool if spread else None}
        with pytest.raises(KeyboardInterrupt):
            libflex.train(game, **settings | {"games": 10**9}, progress=interrupt)
        before = reports[-1].games
        trained = libflex.train(game, **settings, progress=reports.append)
    assert before > 0
    assert (reports[-1].ending, reports[-1].fraction) == ("finished", 1)
    assert reports[-1].games >= before + QUICK["games"]
    assert 0 <= reports[-1].score <= 1
    assert Network.load(game, tmp_path / "a.net") == trained


def test_progress_stops_training():
    reports = []
    libflex.train(NAME, seconds=1000, progress=lambda now: reports.append(now) or True)
    assert [report.ending for report in reports] == ["running", "stopped"]


def test_a_game_in_python_learns():
    """It shows no pieces, so all that the network has is the counter."""
    game = Game(type("Counted", (TakeAway,), {"counters": {"stones": 7}}), stones=7)
    network = libflex.train(game, games=600, nodes=4, hidden=16)
    for take in "321":
        assert game.search(depth=1, method="alpha-beta", network=network).best == take
        game.push("1")


def test_an_exception_in_the_rules_comes_through():
    class Brittle(TakeAway):
        def play(self, state, move):
            if started:
                raise ZeroDivisionError
            return super().play(state, move)

    started = []
    with pytest.raises(ZeroDivisionError):
        libflex.train(Brittle, progress=started.append)
