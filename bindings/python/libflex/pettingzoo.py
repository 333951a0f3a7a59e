"""A PettingZoo AEC environment, in which each player of a game is an agent."""

from typing import Any

try:
    import gymnasium
    import pettingzoo
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(
        "libflex.pettingzoo needs PettingZoo: pip install pettingzoo", name="pettingzoo"
    ) from missing
import numpy as np
from numpy.typing import NDArray

from libflex import _episode, errors
from libflex._game import Game
from libflex._handle import limit


class GameEnv(pettingzoo.AECEnv):  # type: ignore[misc]
    """The agents are "player_0", "player_1"... One acts again until its move is complete.

    An observation is a dict of "observation", as a batch shows the game, and "action_mask", which
    is all 0 for an agent that is not to move. An illegal action may "lose" the game, as in
    PettingZoo's own board games, or be ignored, or "raise". `reset(options={"position": ...})`
    starts one episode from a position's text or from a Game.
    """

    metadata = {  # noqa: RUF012
        "name": "libflex_v1",
        "render_modes": _episode.RENDER_MODES,
        "render_fps": 2,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        game: Game | str,
        *,
        illegal: str = "lose",
        max_steps: int = 10_000,
        layout: int = 2,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        self._start = game.copy() if isinstance(game, Game) else Game(game)
        _episode.check_modes(illegal, render_mode)
        self.illegal, self.render_mode = illegal, render_mode
        self.max_steps = limit(max_steps, "max_steps")
        self.possible_agents = [f"player_{player}" for player in range(self._start.players)]
        actions, shape = self._start.spaces(layout).actions, self._start.observation_shape(layout)
        spaces = gymnasium.spaces
        self.action_spaces: dict[str, gymnasium.spaces.Space[Any]] = {
            agent: spaces.Discrete(actions) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 255, shape, np.uint8),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self._episode = _episode.Episode(self._start.copy(), layout)
        self.agents: list[str] = []

    @property
    def game(self) -> Game:
        return self._episode.game

    def observation_space(self, agent: str) -> gymnasium.spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> gymnasium.spaces.Space[Any]:
        return self.action_spaces[agent]

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        mask = self._episode.mask() * (self.possible_agents.index(agent) == self.game.mover)
        return {"observation": self._episode.observation(), "action_mask": mask}

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """The games have no chance in them, so `seed` changes nothing."""
        game = _episode.game_at(self._start, (options or {}).get("position"))
        self._episode = _episode.Episode(game, self._episode.layout)
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._steps = 0
        self._skip_agent_selection = None
        self._settle(forfeited=False)

    def _settle(self, *, forfeited: bool) -> None:
        self.agent_selection = self.agents[self.game.mover]
        self.rewards = {agent: self._episode.reward(i) for i, agent in enumerate(self.agents)}
        self.rewards[self.agent_selection] -= forfeited
        over = forfeited or self.game.is_over
        self.terminations = dict.fromkeys(self.agents, over)
        cut_off = not over and 0 < self.max_steps == self._steps
        self.truncations = dict.fromkeys(self.agents, cut_off)
        self._accumulate_rewards()

    def step(self, action: np.int64 | int | None) -> None:
        if not self.agents:
            raise gymnasium.error.ResetNeeded("call reset before step, and after each episode")
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None or not self.action_spaces[agent].contains(action):
            raise errors.ArgumentError(f"there is no action {action!r}")
        legal = bool(self._episode.mask()[action])
        if legal or self.illegal == "raise":
            self._episode.act(int(action))
        self._steps += 1
        self._settle(forfeited=not legal and self.illegal == "lose")

    def render(self) -> str | None:
        return _episode.render(self.game, self.render_mode)

    def close(self) -> None:
        """Holds nothing that needs closing."""


env = GameEnv
