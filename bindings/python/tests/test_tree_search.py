import copy

import pytest

import libflex
from python_games import Hex, Noughts, TakeAway

np = pytest.importorskip("numpy")


def blank(observations, masks):
    return masks, np.zeros(len(masks))


def test_values_follow_the_mover_through_clicks_and_turns():
    """The network says that player 0 is ahead, whoever is to move."""
    for name, players in (("english-draughts", 2), ("hopp-kopp", 2), ("star-halma:players=3", 3)):
        search = libflex.TreeSearch(name, 4)
        spaces = search.spaces
        first = spaces.planes - spaces.counters - players + 1

        def evaluate(observations, masks, first=first, players=players):
            movers = observations[:, first : first + players - 1, 0, 0] @ np.arange(1, players)
            return masks, np.where((movers[:, None] + range(players)) % players, -0.5, 0.5)

        for _ in range(12):
            found = search.run(evaluate, 30, temperature=1)
            assert np.allclose(found.values, np.where(search.observe().movers, -0.5, 0.5))
            search.step(found.actions)


@pytest.mark.parametrize(("rules", "value"), [(TakeAway, 1), (Hex, 1)])
def test_games_in_python_are_proved(rules, value):
    found = libflex.TreeSearch(libflex.Game(rules), 1).run(blank, 20_000)
    assert found.proved[0] and found.values[0] == value


def test_noise_and_temperature_are_seeded_and_unbiased():
    def run(seed, **settings):
        search = libflex.TreeSearch("connect-four", 2000, seed=seed, memory_bytes=8 << 20)
        return search.run(lambda o, m: (m * np.arange(7), np.zeros(len(m))), **settings)

    wanted = np.arange(7) / 21
    for settings in ({"simulations": 21, "temperature": 1}, {"simulations": 4, "gumbel": 4}):
        found = run(1, **settings)
        assert np.allclose(found.policies, wanted, atol=0.05)
        assert np.allclose(np.bincount(found.actions) / 2000, found.policies[0], atol=0.035)
        assert (run(1, **settings).actions == found.actions).all()
        assert (run(2, **settings).actions != found.actions).any()
    assert set(run(1, simulations=42).actions) == {6}
    # A share of Dirichlet(alpha) among 7 has the variance (1/7)(6/7) / (7 alpha + 1).
    noisy = run(1, simulations=100, noise=1, noise_alpha=0.3).policies
    assert np.allclose(noisy.mean(0), 1 / 7, atol=0.02)
    assert noisy.var() == pytest.approx(6 / 49 / 3.1, rel=0.15)


def test_the_temperature_ends():
    search = libflex.TreeSearch("connect-four", 50)
    spreads = []
    for _ in range(3):
        found = search.run(blank, 20, temperature=1, temperature_plies=2)
        spreads.append(len(set(found.actions)) > 1)
        search.step(np.full(50, 3))
    assert spreads == [True, True, False]


@pytest.mark.parametrize(
    ("spoil", "kind", "words"),
    [
        (lambda p, v: (p[:, 1:], v), libflex.ArgumentError, r"shape \(3, 7\), not \(3, 6\)"),
        (lambda p, v: (p, v[1:]), libflex.ArgumentError, "values must have the shape"),
        (lambda p, v: (p * np.nan, v), libflex.ArgumentError, "prior of action 0 in row 0 is"),
        (lambda p, v: (p - 2.0, v), libflex.ArgumentError, "not negative"),
        (lambda p, v: (p, v + np.inf), libflex.ArgumentError, "from -1 to 1"),
        (lambda p, v: (p, None), TypeError, "real numbers"),
        (lambda p, v: p, TypeError, "a pair"),
        (lambda p, v: 1 / 0, ZeroDivisionError, "division"),
    ],
)
def test_a_bad_network_leaves_the_trees_usable(spoil, kind, words):
    search, calls = libflex.TreeSearch("connect-four", 3), iter(range(100))
    with pytest.raises(kind, match=words):
        search.run(lambda o, m: spoil(*blank(o, m)) if next(calls) == 6 else blank(o, m), 20)
    whole = libflex.TreeSearch("connect-four", 3).run(blank, 25)
    assert (search.run(blank, 20).visits == whole.visits).all()


def test_a_network_that_moves_the_games_is_refused():
    search = libflex.TreeSearch("connect-four", 2)
    with pytest.raises(libflex.ArgumentError, match="last changed"):
        search.run(lambda o, m: search.step([0, 0]) and blank(o, m))
    with pytest.raises(libflex.ClosedError):
        search.run(lambda o, m: search.close() or blank(o, m))


def test_rules_that_raise_leave_the_trees_usable():
    class Moody(Noughts):
        fuse = iter(range(10**6))

        def play(self, state, move):
            if Moody.fuse and next(Moody.fuse) == 30:
                raise KeyError("once")
            return super().play(state, move)

    game = libflex.Game(Moody, position="'X...O....'")
    search = libflex.TreeSearch(game, 2, layout=1)
    with pytest.raises(KeyError, match="once"):
        search.run(blank, 100)
    found = search.run(blank, 20_000)
    assert found.proved.all() and not found.values.any()


def test_games_are_set_copied_and_read_back():
    game = libflex.Game("connect-four")
    game.push_all("a b a b a b")
    search = libflex.TreeSearch("connect-four", 2, keep_moves=True)
    now = search.set_games([game, game.position])
    assert now.observations.shape == (2, 4, 6, 7) and now.observations[:, 0, :3, 0].all()
    twin = copy.deepcopy(search)
    assert search.step(search.run(blank, 50).actions).terminated.all()
    assert [search.final_game(i).history for i in range(2)] == [(*game.history, "a"), ("a",)]
    assert twin.game(0) == game and search.game(0).plies == 0
    with pytest.raises(libflex.ArgumentError, match="expected 2 games"):
        twin.set_games([game])
    with pytest.raises(libflex.PositionError):
        twin.set_game(0, "nonsense")


def test_a_symmetry_indexes_observations_and_masks():
    for cells, actions in libflex.Game("tic-tac-toe").symmetries(layout=2):
        batch = libflex.Batch("tic-tac-toe", 2, layout=2)
        for action in (0, 1, 5):
            now = batch.step([action, actions.index(action)])
        planes = now.observations.reshape(2, -1, 9)
        assert (planes[0][:, cells] == planes[1]).all()
        assert (now.masks[0][actions] == now.masks[1]).all()
