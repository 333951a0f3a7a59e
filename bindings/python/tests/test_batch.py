import pytest

import libflex
from libflex import Game
from python_games import Noughts, TakeAway

np = pytest.importorskip("numpy")


@pytest.mark.parametrize(
    "name", ["connect-four", "english-draughts", "swap-row", Noughts, TakeAway]
)
def test_a_batch_plays_as_a_game_does(name):
    game, clicks, endings = Game(name), [], 0
    batch = libflex.Batch(game, 3, max_plies=30, seed=1)
    now = batch.reset()
    for _ in range(100):
        assert now.observations[1].tobytes() == game.observe(clicks)
        assert tuple(np.flatnonzero(now.masks[1])) == game.click(clicks).next
        assert (now.movers[1], batch.game(1).position) == (game.mover, game.position)
        actions = batch.random_actions()
        now = batch.step(actions)
        clicks.append(actions[1])
        if move := game.click(clicks).move:
            game.push(move)
            clicks = []
        assert now.terminated[1] == game.is_over
        assert now.truncated[1] == (game.plies == 30 and not game.is_over)
        if game.is_over and game.outcome.winner is not None:
            assert now.rewards[1, game.outcome.winner] == 1 == -now.rewards[1].min()
        if now.terminated[1] or now.truncated[1]:
            assert now.final_observations[1].tobytes() == game.observe()
            game.reset()
            endings += 1
    assert endings


def test_the_callers_arrays_are_filled_and_checked():
    batch = libflex.Batch("othello", 4)
    rollout = np.zeros((2, 4, batch.spaces.observation_bytes), np.uint8)
    out = batch.new_arrays()._replace(observations=rollout[1])
    assert batch.step([19] * 4, out) is out
    assert (rollout[0].sum(), rollout[1, :, :128].sum()) == (0, 4 * 5)
    frozen = rollout[0].copy()
    frozen.flags.writeable = False
    for bad in (rollout[0, :3], np.asfortranarray(rollout[0]), frozen, rollout[0] / 2, None):
        with pytest.raises((TypeError, ValueError), match="observations"):
            batch.reset(out._replace(observations=bad))


def test_bad_actions_move_no_game():
    batch = libflex.Batch("othello", 2)
    for actions in ([19, 0], [19, -1], [19, 2**32 + 19]):
        with pytest.raises(libflex.IllegalMoveError):
            batch.step(actions)
    for actions in ([19], [19.0, 19.0], None, [[19, 19]]):
        with pytest.raises((TypeError, ValueError), match="actions"):
            batch.step(actions)
    assert batch.game(0) == Game("othello")
    with pytest.raises(libflex.VersionError):
        libflex.Batch("othello", 2, layout=3)
    batch.close()
    with pytest.raises(libflex.ClosedError):
        batch.reset()


def test_an_exception_in_the_rules_comes_back_and_a_reset_mends_it():
    class Fragile(TakeAway):
        def play(self, state, move):
            return super().play(state, move) if move < 3 else 1 / 0

    batch = libflex.Batch(Game(Fragile), 2)
    with pytest.raises(ZeroDivisionError):
        batch.step([0, 2])
    with pytest.raises(libflex.RulesError, match="reset"):
        batch.step([0, 0])
    batch.reset()
    assert batch.step([0, 1]).observations[:, -3].tolist() == [9, 8]
