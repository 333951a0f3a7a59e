import pytest

checks = pytest.importorskip("pettingzoo.test")
make = pytest.importorskip("libflex.pettingzoo").env


# Its checker warns of any observation that is a dict, unless the game is one of its own.
@pytest.mark.filterwarnings("ignore:Observation (space for each agent probably|is not a NumPy)")
@pytest.mark.parametrize(
    "game", ["connect-four", "english-draughts", "peg-solitaire", "square-halma:players=4"]
)
def test_pettingzoos_own_checks(game):
    checks.api_test(make(game), num_cycles=200)
    checks.seed_test(lambda: make(game), num_cycles=20)


def endings(env, actions):
    for action in actions:
        env.step(action)
    found = {}
    for agent in env.agent_iter():
        found[agent] = env.last()[1:4]
        env.step(None)
    return found["player_0"], found["player_1"]


def test_rewards_endings_and_positions():
    env = make("connect-four", max_steps=8)
    env.reset()
    assert not env.observe("player_1")["action_mask"].any()
    assert endings(env, [0, 1] * 3 + [0]) == ((1, True, False), (-1, True, False))
    env.game.pop()
    env.reset(options={"position": env.game.position})
    assert endings(env, [6, 1]) == ((-1, True, False), (1, True, False))
    env.reset()
    assert endings(env, [0] * 7) == ((-1, True, False), (0, True, False))
    env.reset()
    assert endings(env, [0, 1, 1, 0] * 2) == ((0, False, True), (0, False, True))
