"""One game played action by action, for the Gymnasium and PettingZoo environments."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from libflex import errors
from libflex._game import Game
from libflex._handle import choice
from libflex._tournaments import Contestant, Engine

RENDER_MODES = ["ansi", "svg"]


def check_modes(illegal: str, render_mode: str | None) -> None:
    choice(illegal, ("ignore", "lose", "raise"), "illegal")
    choice(render_mode or "ansi", RENDER_MODES, "render_mode")


def check_seat(game: Game, seat: int) -> None:
    if seat not in range(game.players):
        raise errors.ArgumentError(f"{game.name} has no seat {seat}")


def contestant(opponent: Contestant | str | None) -> Contestant | Engine:
    if isinstance(opponent, str):
        choice(opponent, ("random",), "an opponent's name")
        return Engine(method="random")
    return opponent or Engine(level=3, nodes=2000)


def game_at(start: Game, position: Any) -> Game:
    """A new Game for the "position" of a reset's options: a text, a Game, or None for the start."""
    if isinstance(position, Game):
        if position.full_name != start.full_name:
            raise errors.ArgumentError(f"the environment plays {start.name}, not {position.name}")
        return position.copy()
    game = start.copy()
    if position is not None:
        game.position = position
    return game


def render(game: Game, mode: str | None) -> str | None:
    if mode is None:
        return None
    return game.svg() if mode == "svg" else str(game)


class Episode:
    def __init__(self, game: Game, layout: int) -> None:
        self.game, self.layout = game, layout
        self.clicks: list[int] = []

    def observation(self) -> NDArray[np.uint8]:
        seen = np.frombuffer(self.game.observe(self.clicks, self.layout), np.uint8)
        return seen.reshape(self.game.observation_shape(self.layout)).copy()

    def mask(self) -> NDArray[np.int8]:
        legal = set(self.game.click(self.clicks).next)
        return np.array([site in legal for site in self.game.action_sites(self.layout)], np.int8)

    def act(self, action: int) -> None:
        """Raises IllegalMoveError, and changes nothing, unless the action is legal."""
        clicks = [*self.clicks, self.game.action_sites(self.layout)[action]]
        move = self.game.click(clicks).move
        if move:
            self.game.push(move)
        self.clicks = [] if move else clicks

    def reward(self, player: int) -> float:
        outcome = self.game.outcome
        if not outcome or outcome.result == "draw":
            return 0.0
        return 1.0 if outcome.result in (player, "solved") else -1.0
