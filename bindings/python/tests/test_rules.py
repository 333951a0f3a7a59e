"""Games written in Python, and plug-ins."""

import contextlib
import pickle
import signal
import threading

import pytest

import libflex
from libflex import Game, Rules, Setting
from python_games import Noughts, TakeAway


def test_a_class_is_solved_and_searched():
    for stones in range(1, 10):
        assert Game(TakeAway, stones=stones).solve().result == (stones % 4 == 0)
        assert Game("take-away", stones=stones, last_loses=True).solve().result == (stones % 4 == 1)
    assert Game(TakeAway).search(nodes=2000, threads=2).best == "2"
    assert libflex.entry("take-away").rules.startswith("Take one")


def test_a_class_matches_the_built_in_game():
    ours, theirs = Game(Noughts), Game("tic-tac-toe")
    for game in (ours, theirs):
        game.push_all("b2 a1 C3")
    assert [ours.perft(depth) for depth in range(7)] == [theirs.perft(depth) for depth in range(7)]
    assert ours.solve().result == theirs.solve().result
    assert ours.observe() == theirs.observe()
    assert str(ours).splitlines()[0] == "3 . . X"
    with pytest.raises(libflex.IllegalMoveError, match="occupied"):
        ours.push("a1")
    assert libflex.verify(Noughts, plies=40) == 1
    assert libflex.verify(TakeAway, plies=20, option_ends=True) > 1


def test_positions_pickles_and_records():
    game = Game(TakeAway, position="(7, 1)", last_loses=True)
    game.push("3")
    assert game.position == "(4, 0)"
    assert pickle.loads(pickle.dumps(game)) == game
    assert libflex.read_record(libflex.Record(game).to_bytes()).game == game
    for text in ("(", "'ab'", "(3, 9)", "print(1)"):
        with pytest.raises(libflex.PositionError):
            game.position = text


def test_steps_scores_evaluation_and_endless_play():
    class Shuttle(Rules):
        options = {"players": Setting(2, range(2, 4)), "home": Setting("a1", ["a1", "b1", "c1"])}
        grid, quiet_limit, judged = (2, 1), 50, []

        def __init__(self, players, home):
            if home == "c1":
                raise ValueError("c1 is off the board")

        def start(self):
            return {"at": self.home, "mover": 0}

        def mover(self, state):
            return state["mover"]

        def moves(self, state):
            return ["a1-b1", "a1+b1"][:1] if state["at"] == "a1" else ["b1xa1"]

        def play(self, state, move):
            state.update(at=move[3:], mover=(state["mover"] + 1) % self.players)
            return state

        def scores(self, state):
            return range(self.players)

        def evaluate(self, state):
            self.judged.append(state)
            return 1e9

    assert Game(Shuttle, players=3).scores == (0, 1, 2)
    game = Game(Shuttle, home="b1")
    assert game.click([1, 0]).move == "b1xa1"
    game.search(depth=2, lines=2, method="alpha-beta")
    assert Shuttle.judged
    game.push_all("b1xa1 a1-b1 b1xa1 a1-b1")
    assert game.outcome.ending == "repetition"
    with pytest.raises(libflex.OptionError, match="off the board"):
        Game(Shuttle, home="c1")


class OwnError(Exception):
    pass


USES = {
    "search": lambda game: game.search(nodes=10**6, method="alpha-beta"),
    "mcts": lambda game: game.search(nodes=10**6, method="mcts"),
    "solve": lambda game: game.solve(),
    "perft": lambda game: game.perft(9),
    "playouts": lambda game: game.playouts(100),
    "push": lambda game: [game.push(game.legal_moves[0]) or game.outcome for _ in range(10)],
}


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize("method", ["moves", "play"])
@pytest.mark.parametrize("kind", [OwnError, KeyboardInterrupt])
def test_an_exception_comes_back_as_itself(use, method, kind):
    raised = [kind("deep inside")]

    def faulty(self, state, *more):
        if state[0] < 5 and raised:
            raise raised[0]
        return getattr(TakeAway, method)(self, state, *more)

    game = Game(type("Faulty", (TakeAway,), {method: faulty}))
    with pytest.raises(kind) as caught:
        USES[use](game)
    assert caught.value is raised.pop()
    game.reset()
    assert game.solve().result == 0


def test_a_signal_at_any_moment_comes_back():
    game = Game(Noughts)
    for step in range(30):
        target = [threading.get_ident(), signal.SIGINT]
        timer = threading.Timer(0.002 + step / 10_000, signal.pthread_kill, target)
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            game.playouts(10**9, seconds=30)
    assert game.perft(2) == 72


def test_a_signal_that_a_hook_swallows_still_comes_back():
    def swallowing(self, state):
        if state[0] < 5:
            with contextlib.suppress(KeyboardInterrupt):
                signal.raise_signal(signal.SIGINT)
        return TakeAway.moves(self, state)

    game = Game(type("Swallowing", (TakeAway,), {"moves": swallowing}))
    with pytest.raises(KeyboardInterrupt):
        game.playouts(10)


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"start": lambda self: (object(), 0)}, "plain values"),
        ({"start": lambda self: (3, 0, *range(200))}, "state_bytes"),
        ({"mover": lambda self, state: 7}, "no player"),
        ({"moves": lambda self, state: ["jump"]}, "buttons"),
        ({"moves": lambda self, state: range(5000)}, "more than 4096"),
        ({"result": lambda self, state: "won"}, "result"),
        ({"view": lambda self, state: {"z9": "X"}}, "no cell"),
    ],
)
def test_a_broken_contract_is_named(changes, complaint):
    with pytest.raises(libflex.RulesError, match=complaint):
        game = Game(type("Broken", (TakeAway,), changes), stones=1)
        assert game.legal_moves and game.mover == 0 and not game.board
        game.solve()


def test_a_class_that_cannot_be_a_game():
    with pytest.raises(TypeError, match="abstract"):
        Game(type("Empty", (Rules,), {}))
    with pytest.raises(libflex.PluginError, match="already"):
        Game(type("Othello", (TakeAway,), {}))
    with pytest.raises(libflex.PluginError, match="state_size"):
        Game(type("Huge", (TakeAway,), {"state_bytes": 1000}))
    with pytest.raises(libflex.PluginError, match="needs the hook `result`"):
        Game(type("Alone", (TakeAway,), {"players": 1, "result": Rules.result}))
    assert Game("othello").perft(1) == 4


def test_a_method_cannot_change_the_game_that_calls_it():
    class Meddler(TakeAway):
        def play(self, state, move):
            game.reset()

    game = Game(Meddler)
    with pytest.raises(libflex.BusyError):
        game.push("1")


def test_a_class_can_be_defined_again():
    old = Game(type("Again", (TakeAway,), {}))
    new = Game(type("Again", (TakeAway,), {"moves": lambda self, state: [1][: state[0]]}))
    solver = libflex.Solver()
    assert [game.solve(using=solver).result for game in (old, new, old)] == [0, 1, 0]
    assert Game("again").legal_moves == ("1",)


def test_a_plug_in_loads_and_travels_in_a_pickle(root, compile_c, python, tmp_path):
    path = compile_c(root / "examples/plugin/domineering.c", "-shared", "-fPIC")
    for _ in range(2):
        assert [entry.id for entry in libflex.load_plugin(path)] == ["domineering"]
    game = Game("domineering", width=3, height=3)
    assert game.solve().result == 0
    game.push("b1+b2")
    script = f"import pickle; print(*pickle.loads({pickle.dumps(game)!r}).history)"
    assert python("-c", script) == "b1+b2\n"
    with pytest.raises(libflex.FlexError, match="absent"):
        libflex.load_plugin(tmp_path / "absent.so")
