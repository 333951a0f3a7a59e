"""The half of Game that makes moves: a position, its history and its outcome."""

import ctypes
from collections.abc import Iterable
from typing import TYPE_CHECKING, Self, TypeAlias

from libflex import _catalogue, _context, _structs, errors
from libflex._handle import Closable, Handle, adopt, decode, encode, unsigned, word_for
from libflex._library import SHORT
from libflex._values import Message, Move, Outcome, result_of

if TYPE_CHECKING:
    from random import Random

    from libflex._rules import Rules

OptionValue: TypeAlias = int | str | Iterable[str] | None

_SHORT_NAME, _FULL_NAME = 0, 1
_TRAITS = ("endless", "scored", "impartial", "misere", "one-thread", "has-scores", "makes-puzzles")
_ENDINGS = ("none", "rules", "repetition", "quiet-limit")

# The hot calls have no prototype, as converting by one costs more than the call itself. Their
# arguments are pointers and a small int, which ctypes passes rightly unasked.
_moves_text = SHORT.library["flex_game_moves_text"]
_play_text = SHORT.library["flex_game_play_text"]
_MOVES_BYTES = 1000
_MovesBuffer = ctypes.c_char * _MOVES_BYTES


def _option_text(name: str, value: OptionValue) -> str:
    if isinstance(value, bool):
        text = "on" if value else "off"
    elif isinstance(value, str) or hasattr(value, "__index__"):
        text = str(value)
    elif isinstance(value, Iterable):
        text = "+".join(value)
    else:
        raise TypeError(f"the option {name} cannot be of type {type(value).__name__}")
    if name == "start":
        text = text.replace(",", "+")
    if "," in name + text:
        raise errors.OptionError(f"the option {name} cannot hold a comma")
    return f"{name.replace('_', '-')}={text}"


def _name_with(name: str, options: dict[str, OptionValue]) -> bytes:
    given = [_option_text(key, value) for key, value in options.items() if value is not None]
    if given:
        name += ("," if ":" in name else ":") + ",".join(given)
    return encode(name, "a game's name", errors.UnknownGameError)


class Playing(Closable):
    def __init__(
        self, name: "str | type[Rules]", /, *, position: str | None = None, **options: OptionValue
    ) -> None:
        if not isinstance(name, str):
            name = _catalogue.register(name).id
        context = _context.current()
        self._take(context.call("game_new", _name_with(name, options)), context)
        if position is not None:
            self.position = position

    def _take(self, address: int, context: _context.Context) -> None:
        handle = adopt("game", address, context.handle, locked=False)
        info = handle.fill("game_describe", _structs.GameInfo)
        self._id = decode(info.id)
        if isinstance(context.origin_of.get(self._id), type):
            handle.run_python()
        self._info = info
        self._context = context
        self._moves = context.moves_of(self._id)
        self._handle = handle

    @classmethod
    def _from_address(cls, address: int, context: _context.Context) -> Self:
        game = cls.__new__(cls)
        game._take(address, context)
        return game

    def _private_handle(self) -> Handle:
        """A copy for a long call, so that other threads and callbacks may go on with this game."""
        handle = self._handle
        return adopt("game", handle.call("game_clone"), handle, locked=False)

    def copy(self) -> Self:
        """An independent game with the same history."""
        twin = type(self).__new__(type(self))
        twin.__dict__.update(self.__dict__, _handle=self._private_handle())
        return twin

    @property
    def id(self) -> str:
        return self._id

    @property
    def name(self) -> str:
        """The id, with the options that differ from their defaults."""
        return self._handle.text("game_name", _SHORT_NAME)

    @property
    def full_name(self) -> str:
        """The id with every option: the form to store."""
        return self._handle.text("game_name", _FULL_NAME)

    @property
    def entry(self) -> _catalogue.Entry:
        return _catalogue.entry_at(self._context.handle, self._info.index)

    @property
    def options(self) -> dict[str, str]:
        """The options that apply and are set, as text."""
        names = (option.name for option in self.entry.options)
        texts = {name: self._handle.text("game_option", name.encode()) for name in names}
        return {name: text for name, text in texts.items() if text}

    @property
    def players(self) -> int:
        """How many there are: 1 in a puzzle."""
        return int(self._info.players)

    @property
    def traits(self) -> frozenset[str]:
        return frozenset(word for bit, word in enumerate(_TRAITS) if self._info.traits >> bit & 1)

    def _number(self, name: str) -> int:
        handle = self._handle
        if not handle:
            raise errors.ClosedError("the game is closed")
        number: int = handle.guard(SHORT[name], handle)
        if number < 0:
            raise errors.RulesError(f"{self._id}: `mover` gave no player of the game")
        return number

    @property
    def mover(self) -> int:
        """The player to move, from 0."""
        return self._number("game_mover")

    @property
    def plies(self) -> int:
        """How many moves the history holds."""
        return self._number("game_plies")

    @property
    def position_hash(self) -> int:
        """Equal for positions that count as a repetition. It may change between releases."""
        return self._number("game_hash")

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """A snapshot, in no stable order. It is empty exactly when the game is over."""
        handle = self._handle
        if not handle.calls_back:
            buffer = _MovesBuffer()
            if 0 <= _moves_text(handle, buffer, _MOVES_BYTES, None) < _MOVES_BYTES:
                return tuple(map(self._moves.__getitem__, buffer.value.split()))
        return self._moves.split(handle.bytes("game_moves_text"))

    def _text_of(self, move: str) -> bytes:
        if isinstance(move, Move) and move.game_id != self._id:
            raise errors.IllegalMoveError(f"{move} is a move of {move.game_id}, not of {self._id}")
        return encode(move, "a move", errors.MalformedMoveError)

    def _code_of(self, move: str) -> int:
        code = ctypes.c_uint64()
        self._handle.call("game_parse_move", self._text_of(move), ctypes.byref(code))
        return code.value

    def _move_of(self, code: int) -> Move:
        return self._moves[self._handle.bytes("game_move_text", code)]

    def _line_of(self, codes: "ctypes.Array[ctypes.c_uint64]", count: int) -> tuple[Move, ...]:
        return self._moves.split(self._handle.bytes("game_line_text", codes, count))

    def parse_move(self, text: str) -> Move:
        """The legal move that `text` names in any accepted spelling, or a MoveError."""
        return self._move_of(self._code_of(text))

    def is_legal(self, move: str) -> bool:
        try:
            self._code_of(move)
        except errors.MoveError:
            return False
        return True

    def random_move(self, generator: "Random | None" = None) -> Move:
        import random  # slow to load, and seldom needed

        if not isinstance(generator, random.Random | None):
            raise TypeError(f"expected a random.Random, not {type(generator).__name__}")
        state, code = ctypes.c_uint64((generator or random).getrandbits(64)), ctypes.c_uint64()
        self._handle.call("game_random_move", ctypes.byref(state), ctypes.byref(code))
        return self._move_of(code.value)

    def push(self, move: str) -> None:
        """Plays a Move or its text, or raises a MoveError that says why not."""
        handle = self._handle
        if (
            type(move) is not Move
            or move.game_id != self._id
            or handle.calls_back
            or _play_text(handle, move._bytes, None) < 0
        ):
            handle.call("game_play", self._code_of(move))

    def push_all(self, moves: str | Iterable[str]) -> None:
        """Plays several moves, given as a list or parted by spaces: all of them, or none."""
        texts = [moves] if isinstance(moves, str) else moves
        self._handle.call("game_play_text", b" ".join(map(self._text_of, texts)))

    def _played(self, index: int) -> Move:
        return self._moves[self._handle.fill("game_history", _structs.Ply, index).text]

    def peek(self) -> Move:
        """The last move."""
        plies = self.plies
        if not plies:
            raise IndexError("no move has been played")
        return self._played(plies - 1)

    def pop(self) -> Move:
        """Takes back the last move and returns it."""
        move = self.peek()
        self._handle.call("game_undo", 1)
        return move

    @property
    def history(self) -> tuple[Move, ...]:
        return tuple(map(self._played, range(self.plies)))

    def reset(self) -> None:
        """Returns to the game's start position, or that of its `start` option."""
        self._handle.call("game_reset")

    @property
    def position(self) -> str:
        """The whole state as text. Setting it clears the history."""
        return self._handle.text("game_position")

    @position.setter
    def position(self, text: str) -> None:
        self._handle.call("game_set_position", encode(text, "a position", errors.PositionError))

    def position_at(self, plies: int) -> str:
        """The position after that many moves of the history."""
        return self._handle.text("game_position_at", unsigned(plies, "plies"))

    @property
    def outcome(self) -> Outcome | None:
        """None while the game goes on."""
        now = self._handle.fill("game_outcome", _structs.Outcome)
        result = result_of(now.result)
        if result is None:
            return None
        scores = tuple(now.scores[: now.score_count])
        reason = Message(decode(now.reason), decode(now.reason_key))
        return Outcome(result, reason, word_for(now.ending, _ENDINGS), scores)

    @property
    def is_over(self) -> bool:
        return bool(self._handle.fill("game_outcome", _structs.Outcome).ending)

    @property
    def scores(self) -> tuple[int, ...]:
        """As they stand; empty for a game without scores."""
        now = self._handle.fill("game_outcome", _structs.Outcome)
        return tuple(now.scores[: now.score_count])
