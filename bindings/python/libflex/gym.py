"""A Gymnasium environment: a puzzle, or one seat against the computer.

Importing this module registers it as "libflex/Game-v1", with observations of layout 1, and as
"libflex/Planes-v1", with those of layout 2 and a vector environment that runs on a batch.
"""

from typing import Any, Literal

try:
    import gymnasium
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(
        "libflex.gym needs Gymnasium: pip install gymnasium", name="gymnasium"
    ) from missing
import numpy as np
from numpy.typing import NDArray

from libflex import _episode, errors
from libflex._game import Game
from libflex._handle import limit
from libflex._tournaments import Contestant

Observation = NDArray[np.uint8]


class GameEnv(gymnasium.Env[Observation, np.int64]):
    """Actions and observations are those of a batch, and the reward comes at the end.

    `opponent` plays every other seat. By default an illegal action is "ignored": the game stays as
    it was, but the step counts towards `max_steps`. It can also "lose" the game, or "raise".
    `reset(options={"position": ...})` starts one episode from a position's text or from a Game.
    """

    metadata = {"render_modes": _episode.RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        game: Game | str,
        *,
        seat: int = 0,
        opponent: Contestant | Literal["random"] | None = None,
        illegal: str = "ignore",
        max_steps: int = 10_000,
        layout: int = 1,
        render_mode: str | None = None,
    ) -> None:
        self._start = game.copy() if isinstance(game, Game) else Game(game)
        _episode.check_seat(self._start, seat)
        _episode.check_modes(illegal, render_mode)
        self.seat, self.illegal, self.render_mode = seat, illegal, render_mode
        self.opponent = _episode.contestant(opponent)
        self.max_steps = limit(max_steps, "max_steps")
        self.spaces = self._start.spaces(layout)
        self.action_space = gymnasium.spaces.Discrete(self.spaces.actions)
        self.observation_space = gymnasium.spaces.Box(
            0, 255, self._start.observation_shape(layout), np.uint8
        )
        self._episode = _episode.Episode(self._start.copy(), layout)
        self._steps = 0
        self._ended = True

    @property
    def game(self) -> Game:
        return self._episode.game

    @game.setter
    def game(self, game: Game) -> None:
        self._episode = _episode.Episode(game, self.spaces.layout)

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each legal action, as `action_space.sample` takes it."""
        return self._episode.mask()

    def _show(self) -> tuple[Observation, dict[str, Any]]:
        return self._episode.observation(), {"action_mask": self.action_masks()}

    def _let_others_move(self) -> None:
        while not self.game.is_over and self.game.mover != self.seat:
            seed = int(self.np_random.integers(2**63))
            self.game.push(self.opponent(self.game.copy(), seed))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self.game = _episode.game_at(self._start, (options or {}).get("position"))
        self._steps, self._ended = 0, False
        self._let_others_move()
        return self._show()

    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if self._ended:
            raise gymnasium.error.ResetNeeded("call reset before step, and after each episode")
        if not self.action_space.contains(action):
            raise errors.ArgumentError(f"there is no action {action!r}")
        # The opponent may have ended the game before this seat's first turn.
        legal = self.game.is_over or bool(self.action_masks()[action])
        if not self.game.is_over and (legal or self.illegal == "raise"):
            self._episode.act(int(action))
            self._let_others_move()
        self._steps += 1
        forfeited = not legal and self.illegal == "lose"
        reward = -1.0 if forfeited else self._episode.reward(self.seat)
        terminated = forfeited or self.game.is_over
        truncated = not terminated and self._steps == self.max_steps
        self._ended = terminated or truncated
        observation, info = self._show()
        return observation, reward, terminated, truncated, info | {"illegal": not legal}

    def render(self) -> Any:
        return _episode.render(self.game, self.render_mode)


gymnasium.register("libflex/Game-v1", entry_point="libflex.gym:GameEnv")
gymnasium.register(
    "libflex/Planes-v1",
    entry_point="libflex.gym:GameEnv",
    vector_entry_point="libflex._vector_env:GameVectorEnv",
    kwargs={"layout": 2},
)
