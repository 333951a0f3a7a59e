import pytest

import libflex

gymnasium = pytest.importorskip("gymnasium")
np = pytest.importorskip("numpy")
checker = pytest.importorskip("gymnasium.utils.env_checker")


def make(game, **settings):
    return gymnasium.make("libflex.gym:libflex/Game-v1", game=game, **settings).unwrapped


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("game", "seat"), [("peg-solitaire", 0), ("othello", 1), ("english-draughts", 0)]
)
def test_gymnasiums_own_checker(game, seat):
    checker.check_env(make(game, seat=seat), skip_render_check=True)


def test_rendering_passes_the_checker():
    checker.check_env(make("tic-tac-toe", render_mode="ansi"))


def play(env, moves):
    for move in moves:
        for click in env.game.clicks_of(move):
            step = env.step(click)
    return step[1:4]


def test_rewards_are_the_seats():
    env = make("hexapawn", opponent=libflex.Engine(nodes=10_000))
    _, info = env.reset(seed=1)
    terminated = False
    while not terminated:
        _, reward, terminated, _, info = env.step(env.action_space.sample(info["action_mask"]))
    assert reward == -1
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    env = make("swap-row")
    env.reset()
    assert play(env, env.game.solve(line=True).line) == (1, True, False)


def test_illegal_actions():
    env = make("othello", max_steps=2)
    before, _ = env.reset()
    after, *flags, info = env.step(0)
    assert (after == before).all() and flags == [0, False, False] and info["illegal"]
    assert env.step(0)[1:4] == (0, False, True)
    env = make("othello", illegal="lose")
    env.reset()
    assert env.step(0)[1:4] == (-1, True, False)
    env = make("othello", illegal="raise")
    env.reset()
    with pytest.raises(libflex.IllegalMoveError):
        env.step(0)
    assert play(env, ["f5"]) == (0, False, False)


def test_layout_2_passes_the_checker():
    env = gymnasium.make("libflex.gym:libflex/Planes-v1", game="english-draughts", seat=1).unwrapped
    checker.check_env(env, skip_render_check=True)
    assert env.observation_space.shape == (9, 8, 8) and env.action_space.n == 32


def test_a_reset_takes_a_position():
    env = make("english-draughts")
    env.reset(options={"position": "B:W18:B14"})
    assert play(env, ["14x23"]) == (1, True, False)
    with pytest.raises(libflex.PositionError):
        env.reset(options={"position": "nonsense"})
    with pytest.raises(libflex.ArgumentError, match="not othello"):
        env.reset(options={"position": libflex.Game("othello")})
    env.reset()
    assert env.game == libflex.Game("english-draughts")


def make_vec(count, game, **settings):
    return gymnasium.make_vec("libflex.gym:libflex/Planes-v1", count, game=game, **settings)


def first_move(game, seed):
    return min(game.legal_moves)


def assert_same(ours, theirs):
    """An entry of an info counts only where its mask is set."""
    assert ours.keys() >= theirs.keys()
    for key in (key for key in theirs if not key.startswith("_")):
        rows = theirs["_" + key]
        assert (ours["_" + key] == rows).all()
        if key == "final_info":
            assert_same(ours[key], theirs[key])
        else:
            assert (np.stack(ours[key][rows]) == np.stack(theirs[key][rows])).all()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("mode", ["NextStep", "SameStep", "Disabled"])
@pytest.mark.parametrize(
    ("game", "settings"),
    [
        ("tic-tac-toe", {"illegal": "lose"}),
        ("hexapawn", {"seat": 1, "max_steps": 5}),
        ("swap-row:men=2", {}),
        (libflex.Game("english-draughts", position="B:W18:B14"), {"seat": 1}),
    ],
)
def test_the_vector_environment_does_as_gymnasiums_own(mode, game, settings):
    settings = settings | {"opponent": first_move}
    ours = make_vec(5, game, autoreset_mode=mode, **settings)
    sync = {"vectorization_mode": "sync", "vector_kwargs": {"autoreset_mode": mode}}
    theirs = make_vec(5, game, **sync, **settings)
    assert type(ours) is not type(theirs) and ours.observation_space == theirs.observation_space
    random, episodes = np.random.default_rng(1), 0
    steps = ours.reset(seed=1), theirs.reset(seed=1)
    for _ in range(60):
        assert all((a == b).all() for a, b in zip(steps[0][:-1], steps[1][:-1], strict=True))
        assert_same(steps[0][-1], steps[1][-1])
        ended = steps[0][2] | steps[0][3] if len(steps[0]) == 5 else np.zeros(5, bool)
        episodes += ended.sum()
        if mode == "Disabled" and ended.any():
            steps = [env.reset(options={"reset_mask": ended}) for env in (ours, theirs)]
        else:
            masks = ours.action_masks()
            actions = (random.random(masks.shape) + 0.7 * masks).argmax(1)
            steps = ours.step(actions), theirs.step(actions)
    assert episodes > 5


def test_vector_opponents_positions_and_seeds():
    env = make_vec(2, "english-draughts", opponent_policy=lambda seen, masks: masks.argmax(1))
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step([0, 0])
    _, info = env.reset(options={"position": ["B:W18:B14", None]})
    for _ in range(2):
        _, rewards, terminated, _, info = env.step(info["action_mask"].argmax(1))
    assert list(rewards) == [1, 0] and list(terminated) == [True, False]
    with pytest.raises(libflex.ArgumentError, match="no action 32"):
        env.step([0, 32])
    env = make_vec(20, "othello", opponent="random", seat=1)
    first, again, other = (env.reset(seed=seed)[0] for seed in (1, 1, 2))
    assert (first == again).all() and (first != other).any()


def test_a_failed_vector_opponent_asks_for_a_reset():
    env = make_vec(2, "tic-tac-toe", opponent_policy=lambda seen, masks: [4, 4])
    env.reset()
    with pytest.raises(libflex.IllegalMoveError):
        env.step([0, 4])
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step([1, 1])
    env.reset()
    assert not env.step([0, 0])[4]["action_mask"][:, [0, 4]].any()
