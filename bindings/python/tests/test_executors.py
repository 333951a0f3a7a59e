import multiprocessing
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import libflex
from libflex import Engine, Game
from python_games import TakeAway

CONTESTANTS = {"random": Engine(method="random"), "strong": Engine(nodes=3000)}


@pytest.fixture(params=["threads", "processes", "dask"])
def executor(request):
    if request.param == "threads":
        with ThreadPoolExecutor(2) as pool:
            yield pool
    elif request.param == "processes":
        with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
            yield pool
    else:
        distributed = pytest.importorskip("distributed")
        cluster = distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        )
        with cluster, distributed.Client(cluster) as client:
            yield client.get_executor()


def test_any_executor_gives_the_same_answers(executor):
    settings = {"rounds": 3, "opening_plies": 2, "seed": 5}
    here = libflex.tournament("connect-four", CONTESTANTS, **settings)
    assert libflex.tournament("connect-four", CONTESTANTS, executor=executor, **settings) == here
    assert here.standings == (("strong", 6, 0, 0, 0), ("random", 0, 0, 6, 0))

    games = [Game(TakeAway, stones=stones) for stones in range(1, 6)] + [Game("hexapawn")]
    solutions = libflex.solve_all(games, executor=executor, chunk_size=2, distance=True)
    assert [solution.result for solution in solutions] == [0, 0, 0, 1, 0, 1]
    assert games[4].is_legal(solutions[4].best)
    with pytest.raises(libflex.UnsupportedError):
        libflex.solve_all([Game("hexapawn")], executor=executor, method="grundy")

    for game in ("kono", TakeAway):
        settings = {"games": 40, "nodes": 20, "tasks": 3, "hidden": 16, "max_bytes": 20_000}
        network = libflex.train(game, executor=executor, **settings)
        with ThreadPoolExecutor(1) as alone:
            assert libflex.train(game, executor=alone, **settings) == network
        sides = {
            "trained": Engine(depth=2, network=network),
            "not": Engine(depth=2, network="none"),
        }
        here = libflex.tournament(game, sides)
        assert libflex.tournament(game, sides, executor=executor) == here


def first_move(game, seed):
    return min(game.legal_moves)


def test_seats_rotate_and_long_games_are_cut_off():
    names = dict.fromkeys("abc", first_move)
    result = libflex.tournament(Game("star-halma", players=3), names, max_plies=6)
    assert ["".join(played.seats) for played in result.games] == ["abc", "bca", "cab"]
    assert str(result).splitlines()[0] == "a   50.0%  +0 =0 -0, 3 cut off"
    with pytest.raises(libflex.ArgumentError, match="2 contestants"):
        libflex.tournament("othello", {"alone": first_move})
