"""The plain values that several parts of the package hand out."""

import ctypes
from collections.abc import Callable
from typing import Literal, NamedTuple, Self, TypeAlias

from libflex import _shield, _structs
from libflex._handle import decode, split_arguments, word_for

Result: TypeAlias = int | Literal["draw", "solved", "failed"]
"""The winner's index, or one of three words."""

RESULT_WORDS: dict[int, Result | None] = {-1: None, -2: "draw", -3: "solved", -4: "failed"}


def result_of(code: int) -> Result | None:
    return RESULT_WORDS.get(code, code)


def result_code(result: Result | None) -> int:
    if isinstance(result, int) and 0 <= result < _structs.MAX_PLAYERS:
        return int(result)
    for code, word in RESULT_WORDS.items():
        if word == result:
            return code
    raise ValueError(f"a result is a player's index, 'draw', 'solved' or 'failed', not {result!r}")


class Move(str):
    """A move, which is also its text. Only the game that gave it will play it."""

    __slots__ = ("_bytes", "game_id")
    _bytes: bytes
    game_id: str

    def __new__(cls, text: str, game_id: str) -> Self:
        if "\0" in text or text.split() != [text]:
            raise ValueError(f"a move's text is one word, not {text!r}")
        move = super().__new__(cls, text)
        move._bytes = text.encode()
        move.game_id = game_id
        return move

    def __reduce__(self) -> tuple[type[Self], tuple[str, str]]:
        return type(self), (str(self), self.game_id)


class MoveTable(dict[bytes, Move]):
    """One game's moves by their text, so that each is made once."""

    MOST_KEPT = 1 << 14

    def __init__(self, game_id: str) -> None:
        self.game_id = game_id

    def __missing__(self, text: bytes) -> Move:
        if len(self) >= self.MOST_KEPT:
            self.clear()
        move = self[text] = Move(text.decode(), self.game_id)
        return move

    def split(self, texts: bytes) -> tuple[Move, ...]:
        return tuple(map(self.__getitem__, texts.split()))


class Message(str):
    """A text for a player, in English. Its wording may change between releases; its `key` and the
    meaning of its `arguments` do not."""

    key: str
    arguments: tuple[str, ...]

    def __new__(cls, text: str, key: str = "", arguments: tuple[str, ...] = ()) -> Self:
        message = super().__new__(cls, text)
        message.key, message.arguments = key, arguments
        return message


def message_of(said: _structs.Message) -> Message:
    return Message(decode(said.text), decode(said.key), split_arguments(said.arguments))


class Outcome(NamedTuple):
    """How a game ended."""

    result: Result
    reason: Message
    ending: str
    """What ended it: "rules", "repetition" or "quiet-limit"."""
    scores: tuple[int, ...]
    """Empty for a game without scores."""

    @property
    def winner(self) -> int | None:
        return self.result if isinstance(self.result, int) else None


class Value(NamedTuple):
    """What a position is worth. A loss is -1, a draw 0 and a win 1."""

    kind: str
    """One of "unknown", "guess", "bound" and "exact"."""
    result: Result | None
    """None unless it is proved."""
    plies: int | None
    """The length of a line that forces the result."""
    optimal: bool
    """Whether it is proved that in `plies` the winner hurries and the loser delays."""
    margin: int | None
    """The proved final lead of the player to move."""
    evaluation: int
    """For the player to move, where about 100 is one piece."""
    at_least: tuple[int, ...]
    at_most: tuple[int, ...]
    expected: tuple[float, ...]


def value_of(value: _structs.Value, players: int) -> Value:
    has_plies, optimal, has_margin = (bool(value.flags & bit) for bit in (1, 2, 4))
    return Value(
        kind=word_for(value.kind, ("unknown", "guess", "bound", "exact")),
        result=result_of(value.result),
        plies=value.plies if has_plies else None,
        optimal=optimal,
        margin=value.margin if has_margin else None,
        evaluation=value.evaluation,
        at_least=tuple(value.at_least[:players]),
        at_most=tuple(value.at_most[:players]),
        expected=tuple(value.expected[:players]),
    )


class Progress(NamedTuple):
    """How far a long call has come."""

    depth: int
    nodes: int
    seconds: float
    fraction: float | None
    """From 0 to 1, where the end can be foreseen."""


ProgressCallback: TypeAlias = Callable[[Progress], object]
"""Called about every 20 ms. A true result stops the call."""


def progress_pointer(callback: ProgressCallback | None) -> ctypes.c_void_p:
    """There is one even without a callback, since that is when Python hears Ctrl-C."""
    if callback is not None and not callable(callback):
        raise TypeError(f"progress must be callable, not {type(callback).__name__}")

    def report(_user: None, address: int) -> bool:
        now = _structs.Progress.from_address(address)
        fraction = now.fraction if now.fraction >= 0 else None
        return bool(callback and callback(Progress(now.depth, now.nodes, now.seconds, fraction)))

    return _shield.callback(_structs.PROGRESS_FN, report, 1)
