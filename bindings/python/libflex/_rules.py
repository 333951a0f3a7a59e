"""The base class for a game written in Python."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from libflex._values import Result


class Setting(NamedTuple):
    """An option: an int within a range, a str among choices, or a bool."""

    default: int | str
    values: range | Sequence[str] = ()
    help: str = ""


class Place(NamedTuple):
    """A site of a Board. Neighbouring cells are 1 apart; x grows to the right and y downward."""

    name: str
    x: float
    y: float
    kind: str = "hole"
    """A "cell", "corner", "hole" or "side" is on the board, and a "gate" or "hand" beside it."""
    dx: float = 0
    dy: float = 0
    """A side runs from (x - dx, y - dy) to (x + dx, y + dy)."""
    dark: bool = False
    holds: str = ""
    """For a hand: the symbol of its pieces. The counter with the hand's name says how many."""


class Board(NamedTuple):
    """A board of any shape."""

    places: Sequence[Place]
    lines: Sequence[tuple[str, str]] = ()
    """The names of the two places at the ends of each line that is drawn."""
    camps: Sequence[Iterable[str]] = ()
    goals: Sequence[Iterable[str]] = ()
    """For each player in turn, the places to tint as his camp and as his goal."""


class Rules(ABC):
    """Subclass this with `start`, `mover`, `moves` and `play`, and hand the class to Game.

    A state is a plain value: numbers, strings, bytes, None, and tuples, lists, sets and dicts of
    them. Each method gets its own copy. A move is any value whose `str` names its clicks, which
    are sites of `grid` or `buttons`: "b2", "a1-a2", "a1+b1" (in any order), "c3xe5", or 3.

    The class's docstring is its rules text. An instance is made for each set of options, with
    them as its keywords and attributes; `__init__` may refuse them with a ValueError, and may set
    `players`, `grid`, `buttons`, `pieces` and `counters` to suit them.
    """

    id: ClassVar[str]
    """By default the class's name, as in "tic-tac-toe" for TicTacToe."""
    title: ClassVar[str]
    options: ClassVar[Mapping[str, Setting]] = {}
    """An option named "players" also sets the range of players."""
    quiet_limit: ClassVar[int] = 0
    """For a game that can go on for ever: the plies without progress that draw it."""
    state_bytes: ClassVar[int] = 512
    """The most that `marshal` needs for a state. Less lets a solver hold more of them."""

    players: int = 2
    grid: tuple[int, int] | Board | None = None
    """The width and height of a board whose cells are a1, b1..., or any other Board."""
    buttons: Iterable[object] = ()
    pieces: str = "XO"
    """A symbol for each kind of piece. The first ones belong to the players in turn."""
    counters: Sequence[str] | Mapping[str, int] = ()
    """The names of the numbers in `view`. For a network to see them, map each to its highest."""

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        words = re.findall(r"[A-Z]+(?![a-z])|[A-Za-z][a-z0-9]*|[0-9]+", cls.__name__)
        cls.id = vars(cls).get("id", "-".join(words).lower())
        cls.title = vars(cls).get("title", " ".join(words))

    def __init__(self, **options: Any) -> None:
        vars(self).update(options)

    @abstractmethod
    def start(self) -> Any:
        """The state at the start."""

    @abstractmethod
    def mover(self, state: Any) -> int:
        """The player to move, from 0."""

    @abstractmethod
    def moves(self, state: Any) -> Iterable[Any]:
        """The legal moves, always in the same order; none exactly when the game is over."""

    @abstractmethod
    def play(self, state: Any, move: Any) -> Any:
        """The state after a legal move."""

    def result(self, state: Any) -> Result:
        """Of a finished game. By default whoever cannot move has lost; a puzzle needs its own."""
        return (self.mover(state) - 1) % self.players

    def view(self, state: Any) -> Mapping[str, str | int]:
        """For pictures and observations: a symbol by cell, and a number by counter."""
        return {}

    def scores(self, state: Any) -> Sequence[int]:
        """Optional: each player's score as it stands."""
        raise NotImplementedError

    def evaluate(self, state: Any) -> float:
        """Optional: how good the state is for the player to move; about 100 is one piece."""
        raise NotImplementedError

    def is_progress(self, state: Any, move: Any) -> bool:
        """Whether the move restarts the count for `quiet_limit`."""
        return False

    def __getattr__(self, name: str) -> Any:
        # Tells type checkers that options become attributes.
        raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
