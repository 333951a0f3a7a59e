"""The vector environment of "libflex/Planes-v1", on one batch. Needs Gymnasium 1.1."""

from collections.abc import Callable
from typing import Any, Literal

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from libflex import _episode, errors
from libflex._batch import Batch
from libflex._game import Game
from libflex._handle import limit
from libflex._tournaments import Contestant, Engine

Flags = NDArray[np.bool_]
Observations = NDArray[np.uint8]
Info = dict[str, Any]


class GameVectorEnv(gymnasium.vector.VectorEnv[Observations, Any, Any]):
    """Behaves as a SyncVectorEnv of GameEnv does, and takes the same settings.

    The other seats are played in all the games at once if `opponent` is "random", or by
    `opponent_policy(observations, masks)`, which returns an action for each row.
    """

    metadata = {  # noqa: RUF012
        "render_modes": _episode.RENDER_MODES,
        "render_fps": 2,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        num_envs: int,
        game: Game | str,
        *,
        seat: int = 0,
        opponent: Contestant | Literal["random"] | None = None,
        opponent_policy: Callable[[Observations, Flags], ArrayLike] | None = None,
        illegal: str = "ignore",
        max_steps: int = 10_000,
        layout: int = 2,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        self._start = game.copy() if isinstance(game, Game) else Game(game)
        _episode.check_seat(self._start, seat)
        _episode.check_modes(illegal, render_mode)
        if opponent and opponent_policy:
            raise errors.ArgumentError("give an opponent or an opponent_policy, not both")
        self.num_envs, self.seat, self.illegal = num_envs, seat, illegal
        self.render_mode, self.max_steps = render_mode, limit(max_steps, "max_steps")
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        self._policy = opponent_policy
        one_by_one = opponent != "random" and not opponent_policy
        self._contestant = _episode.contestant(opponent) if one_by_one else None
        self.batch = Batch(
            self._start, num_envs, max_plies=2**32 - 1, layout=layout, keep_moves=one_by_one
        )
        self._now = self.batch.reset()
        shape = self._now.observations.shape[1:]
        self.single_observation_space = gymnasium.spaces.Box(0, 255, shape, np.uint8)
        self.single_action_space = gymnasium.spaces.Discrete(self.batch.spaces.actions)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._steps = np.zeros(num_envs, np.int64)
        self._rewards = np.zeros(num_envs)
        # The batch restarts a game at once, but its episode shows the ending until it is reset.
        self._over = np.zeros(num_envs, np.bool_)
        self._ended = np.zeros(num_envs, np.bool_)
        self._is_ready = False

    def _play(self, actions: ArrayLike, where: Flags) -> None:
        now = self.batch.step(actions, where=where)
        self._over |= now.terminated
        self._rewards += now.rewards[:, self.seat]

    def _ask(self, contestant: Contestant | Engine, turns: Flags) -> None:
        """Makes one whole move in each of these games."""
        moves = np.full((64, self.num_envs), -1)
        for index in np.flatnonzero(turns).tolist():
            game = self.batch.game(index)
            sites = game.action_sites(self.batch.spaces.layout)
            clicks = game.clicks_of(contestant(game.copy(), int(self.np_random.integers(2**63))))
            moves[: len(clicks), index] = [sites.index(click) for click in clicks]
        for actions in moves[(moves >= 0).any(axis=1)]:
            self._play(actions, actions >= 0)

    def _let_others_move(self) -> None:
        """If an opponent raises, some games are not at the seat's turn, and must be reset."""
        self._is_ready = False
        while (turns := (self._now.movers != self.seat) & ~self._over).any():
            if self._contestant:
                self._ask(self._contestant, turns)
                continue
            actions = self.batch.random_actions()
            if self._policy:
                actions[turns] = self._policy(self._now.observations[turns], self._now.masks[turns])
            self._play(actions, turns)
        self._is_ready = True

    def _restart(self, rows: Flags, games: dict[int, Game] | None = None) -> None:
        self.batch.reset(where=rows)
        if games:
            for index, game in games.items():
                self.batch.set_game(index, game)
            self.batch.observe()
        for array in (self._over, self._ended, self._steps, self._rewards):
            array[rows] = 0
        self._let_others_move()

    def action_masks(self) -> NDArray[np.int8]:
        masks = self._now.masks.astype(np.int8)
        masks[self._over] = 0
        return masks

    def _show(self, rows: Flags) -> tuple[Observations, Info]:
        observations = self._now.observations.copy()
        observations[self._over] = self._now.final_observations[self._over]
        return observations, {"action_mask": self.action_masks(), "_action_mask": rows.copy()}

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observations, Info]:
        """`options` may have a "reset_mask", and a "position": one for all, or a list of them."""
        options = options or {}
        rows = np.asarray(options.get("reset_mask", np.ones(self.num_envs, np.bool_)))
        if rows.dtype != np.bool_ or rows.shape != (self.num_envs,):
            raise errors.ArgumentError(f"reset_mask must be {self.num_envs} booleans")
        given = options.get("position")
        positions = given if isinstance(given, list | tuple) else [given] * self.num_envs
        if len(positions) != self.num_envs:
            raise errors.ArgumentError(f"expected {self.num_envs} positions, not {len(positions)}")
        games = {
            index: _episode.game_at(self._start, position)
            for index, position in enumerate(positions)
            if position is not None and rows[index]
        }
        if any(game.is_over for game in games.values()):
            raise errors.IllegalMoveError("an episode cannot start from a game that is over")
        super().reset(seed=seed)
        self.batch._random.value = int(self.np_random.integers(2**63))
        self._restart(rows, games)
        return self._show(rows)

    def _check(self, actions: ArrayLike) -> NDArray[Any]:
        if not self._is_ready:
            raise gymnasium.error.ResetNeeded("call reset before step, and after an opponent fails")
        if self.autoreset_mode == AutoresetMode.DISABLED and self._ended.any():
            raise gymnasium.error.ResetNeeded('reset ended episodes with the option "reset_mask"')
        given = np.asarray(actions)
        if given.dtype.kind not in "iu" or given.shape != (self.num_envs,):
            raise errors.ArgumentError(f"expected {self.num_envs} integers as the actions")
        given = np.where(self._ended, 0, given)
        if (outside := (given < 0) | (given >= self.batch.spaces.actions)).any():
            raise errors.ArgumentError(f"there is no action {given[outside][0]}")
        return given

    def step(self, actions: Any) -> tuple[Observations, NDArray[np.float64], Flags, Flags, Info]:
        given = self._check(actions)
        stepped = ~self._ended
        # An opponent may have ended a game before this seat's first turn.
        playing = stepped & ~self._over
        illegal = playing & ~self._now.masks[np.arange(self.num_envs), given]
        self._play(given, playing if self.illegal == "raise" else playing & ~illegal)
        self._steps += 1
        if stepped.all():
            self._let_others_move()
        else:
            self._restart(~stepped)
        forfeited = illegal & (self.illegal == "lose")
        terminated = stepped & (self._over | forfeited)
        truncated = stepped & ~terminated & (self._steps == self.max_steps)
        rewards = np.where(terminated, self._rewards - forfeited, 0.0)
        self._ended = ended = terminated | truncated
        everyone = np.ones(self.num_envs, np.bool_)
        observations, info = self._show(everyone)
        if self.autoreset_mode == AutoresetMode.SAME_STEP and ended.any():
            ended, finals = ended.copy(), np.full(self.num_envs, None)
            for index in np.flatnonzero(ended):
                finals[index] = observations[index]
            last = info | {"_action_mask": ended, "illegal": illegal & ended, "_illegal": ended}
            self._restart(ended)
            observations, info = self._show(everyone)
            info |= {"final_obs": finals, "_final_obs": ended}
            info |= {"final_info": last, "_final_info": ended}
            stepped, illegal = ~ended, illegal & ~ended
        info |= {"illegal": illegal, "_illegal": stepped}
        return observations, rewards, terminated, truncated, info

    def render(self) -> Any:
        """Shows each game of the batch, where one that has just ended has started again."""
        if self.render_mode is None:
            return None
        games = map(self.batch.game, range(self.num_envs))
        return tuple(_episode.render(game, self.render_mode) for game in games)

    def close_extras(self, **settings: Any) -> None:
        if hasattr(self, "batch"):
            self.batch.close()
