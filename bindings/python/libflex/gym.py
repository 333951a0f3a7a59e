"""A Gymnasium environment: a puzzle, or one seat against the computer.

Importing this module registers it as "libflex/Game-v1".
"""

from typing import Any

try:
    import gymnasium
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(
        "libflex.gym needs Gymnasium: pip install gymnasium", name="gymnasium"
    ) from missing
import numpy as np
from numpy.typing import NDArray

from libflex import errors
from libflex._game import Game
from libflex._handle import choice, limit
from libflex._tournaments import Contestant, Engine

Observation = NDArray[np.uint8]


class GameEnv(gymnasium.Env[Observation, np.int64]):
    """Actions and observations are those of a batch, and the reward comes at the end.

    `opponent` plays every other seat. By default an illegal action is "ignored": the game stays as
    it was, but the step counts towards `max_steps`. It can also "lose" the game, or "raise".
    """

    metadata = {"render_modes": ["ansi", "svg"], "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        game: Game | str,
        *,
        seat: int = 0,
        opponent: Contestant | None = None,
        illegal: str = "ignore",
        max_steps: int = 10_000,
        layout: int = 1,
        render_mode: str | None = None,
    ) -> None:
        self._start = game.copy() if isinstance(game, Game) else Game(game)
        if seat not in range(self._start.players):
            raise errors.ArgumentError(f"{self._start.name} has no seat {seat}")
        choice(illegal, ("ignore", "lose", "raise"), "illegal")
        choice(render_mode or "ansi", self.metadata["render_modes"], "render_mode")
        self.seat, self.illegal, self.render_mode = seat, illegal, render_mode
        self.opponent = opponent or Engine(level=3, nodes=2000)
        self.max_steps = limit(max_steps, "max_steps")
        self.spaces = self._start.spaces(layout)
        self.action_space = gymnasium.spaces.Discrete(self.spaces.actions)
        self.observation_space = gymnasium.spaces.Box(
            0, 255, (self.spaces.observation_bytes,), np.uint8
        )
        self.game = self._start.copy()
        self._clicks: list[int] = []
        self._steps = 0
        self._ended = True

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each legal action, as `action_space.sample` takes it."""
        mask = np.zeros(self.spaces.actions, np.int8)
        mask[list(self.game.click(self._clicks).next)] = 1
        return mask

    def _show(self) -> tuple[Observation, dict[str, Any]]:
        seen = self.game.observe(self._clicks, self.spaces.layout)
        return np.frombuffer(seen, np.uint8).copy(), {"action_mask": self.action_masks()}

    def _let_others_move(self) -> None:
        while not self.game.is_over and self.game.mover != self.seat:
            seed = int(self.np_random.integers(2**63))
            self.game.push(self.opponent(self.game.copy(), seed))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self.game, self._clicks, self._steps, self._ended = self._start.copy(), [], 0, False
        self._let_others_move()
        return self._show()

    def _click(self, action: int) -> None:
        move = self.game.click([*self._clicks, action]).move
        self._clicks.append(action)
        if move:
            self.game.push(move)
            self._clicks = []
            self._let_others_move()

    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if self._ended:
            raise gymnasium.error.ResetNeeded("call reset before step, and after each episode")
        if not self.action_space.contains(action):
            raise errors.ArgumentError(f"there is no action {action!r}")
        # The opponent may have ended the game before this seat's first turn.
        legal = self.game.is_over or action in self.game.click(self._clicks).next
        if not self.game.is_over and (legal or self.illegal == "raise"):
            self._click(int(action))
        self._steps += 1
        outcome = self.game.outcome
        forfeited = not legal and self.illegal == "lose"
        reward = -1.0 if forfeited else 0.0
        if outcome and outcome.result != "draw":
            reward = 1.0 if outcome.result in (self.seat, "solved") else -1.0
        terminated = forfeited or outcome is not None
        truncated = not terminated and self._steps == self.max_steps
        self._ended = terminated or truncated
        observation, info = self._show()
        return observation, reward, terminated, truncated, info | {"illegal": not legal}

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        return self.game.svg() if self.render_mode == "svg" else str(self.game)


gymnasium.register("libflex/Game-v1", entry_point="libflex.gym:GameEnv")
