"""Search, solvers and counting, and how they stop."""

import signal
import threading

import pytest

import libflex
from libflex import Game


def test_search_finds_the_win_and_repeats_itself():
    game = Game("connect-four")
    game.push_all("a b a b a b")
    found = game.search(depth=4, lines=3, method="alpha-beta")
    assert (found.best, found.value.result, len(found.lines)) == ("a", 0, 3)
    assert game.plies == 6
    with libflex.Searcher(1 << 20) as searcher:
        runs = [Game("othello").search(nodes=5000, seed=3, using=searcher) for _ in range(2)]
    assert runs[0].line == runs[1].line
    game.push(found.best)
    with pytest.raises(libflex.IllegalMoveError):
        game.search()


def test_search_reports_and_stops_by_its_callback():
    seen = []

    def watch(so_far):
        seen.append(so_far)
        return so_far.depth >= 3

    game = Game("othello")
    found = game.search(seconds=float("inf"), progress=watch)
    assert found.ending == "stopped"
    assert all(game.is_legal(so_far.best) for so_far in seen)
    assert seen[-1].ending == "running"


def test_solving():
    solution = Game("hexapawn").solve(distance=True, line=True, all_moves=True)
    assert (solution.result, solution.plies, len(solution.line)) == (1, 6, 6)
    assert solution.value.optimal and solution.memory_bytes > 0
    assert [value.result for value in solution.moves.values()] == [1, 1, 1]
    assert Game("tic-tac-toe").solve().result == "draw"
    assert Game("swap-row").solve(count=True).solutions == 2
    unknown = Game("othello").solve(nodes=1000)
    assert (unknown.result, unknown.ending) == (None, "nodes")


def test_a_table_is_saved_and_loaded(tmp_path):
    game, path = Game("mini-mill-1"), tmp_path / "table"
    first, second = libflex.Solver(), libflex.Solver()
    made = game.solve(method="retrograde", using=first)
    first.save(path)
    second.load(game, path)
    loaded = game.solve(method="retrograde", using=second)
    assert loaded.result == made.result
    assert loaded.nodes < made.nodes
    with pytest.raises(libflex.FormatError):
        second.load(Game("hexapawn"), path)
    first.clear()
    with pytest.raises(libflex.UnsupportedError):
        first.save(path)


def test_a_puzzle_is_made_and_solved():
    puzzle = Game("peg-solitaire").make_puzzle(6, seed=2)
    assert puzzle == Game("peg-solitaire").make_puzzle(6, seed=2)
    puzzle.push_all(puzzle.solve(line=True).line)
    assert puzzle.outcome.result == "solved"
    with pytest.raises(libflex.UnsupportedError):
        Game("othello").make_puzzle(3)


def test_counting():
    game = Game("othello")
    assert game.perft(7) == game.perft(7, threads=2, table_bytes=1 << 16) == 55092
    totals = game.playouts(100, seed=1)
    assert sum(totals.wins) + totals.draws == totals.games == 100
    assert game.playouts(10, max_plies=3).truncated == 10
    with pytest.raises(libflex.StoppedError):
        game.perft(30, progress=lambda progress: progress.seconds > 0)


ENDLESS_CALLS = {
    "perft": lambda **more: Game("othello").perft(30, **more),
    "playouts": lambda **more: Game("othello").playouts(2**60, **more),
    "search": lambda **more: Game("othello").search(seconds=float("inf"), **more),
    "solve": lambda **more: Game("othello").solve(**more),
    "verify": lambda **more: libflex.verify("othello", plies=2**60, **more),
}


@pytest.mark.parametrize("name", ENDLESS_CALLS)
def test_ctrl_c_ends_a_long_call(name):
    """The timer's thread can only run if the call has released the GIL."""
    handler = signal.getsignal(signal.SIGINT)
    timer = threading.Timer(0.1, signal.pthread_kill, [threading.get_ident(), signal.SIGINT])
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        ENDLESS_CALLS[name]()
    assert signal.getsignal(signal.SIGINT) is handler


@pytest.mark.parametrize("name", ENDLESS_CALLS)
def test_an_exception_in_a_callback_comes_back(name):
    with pytest.raises(ZeroDivisionError):
        ENDLESS_CALLS[name](progress=lambda _: 1 / 0)


@pytest.mark.parametrize(
    ("name", "tables"), [("search", libflex.Searcher), ("solve", libflex.Solver)]
)
def test_another_thread_stops_a_run(name, tables):
    using = tables()

    def stop_from_elsewhere(_):
        thread = threading.Thread(target=using.stop)
        thread.start()
        thread.join()

    assert ENDLESS_CALLS[name](using=using, progress=stop_from_elsewhere).ending == "stopped"


def test_a_bitwise_analysis_goes_on_from_its_checkpoint(tmp_path):
    game, path = Game("forward-halma", size=6), tmp_path / "work"
    first = game.solve(method="bitwise", nodes=100_000, checkpoint=path)
    rest = game.solve(checkpoint=path)
    assert (first.result, first.ending, rest.result) == (None, "nodes", 1)
    assert first.nodes + rest.nodes == rest.positions
