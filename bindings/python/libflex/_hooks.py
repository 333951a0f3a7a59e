"""The hooks of a game written in Python.

A state crosses to C as `marshal` version 2 writes it, which has no back references, so equal
values are equal bytes. A move is its index among the state's moves.
"""

import ast
import ctypes
import marshal
import operator
import re
from functools import lru_cache
from typing import Any

from libflex import _structs
from libflex._geometry import BOARD_KINDS
from libflex._rules import Board, Rules
from libflex._values import result_code
from libflex.errors import RulesError

ERROR_OPTION, ERROR_POSITION, ERROR_HOOK = -5, -6, -11
_PROGRESS = 1
_JOINTS = "+-x@:"  # in the order of the FLEX_FORM_ values
_MAX_EVALUATION = 20000
_SITE_WORDS = _structs.MAX_SITES // 64
_REASON = ctypes.create_string_buffer(b"no move is left")

# For each hook: its result and its arguments after the config, and what C gets after an exception.
SIGNATURES = {
    "start": ("void ptr", None),
    "mover": ("u32 ptr", 0),
    "moves": ("u32 ptr ptr", 0),
    "apply": ("u32 ptr u64 ptr", 0),
    "gesture": ("void ptr u64 ptr", None),
    "get_position": ("void ptr ptr", None),
    "set_position": ("i32 ptr ptr ptr", ERROR_HOOK),
    "result": ("i32 ptr ptr", 0),
    "scores": ("void ptr ptr", None),
    "format_position": ("void ptr ptr", None),
    "parse_position": ("i32 text ptr ptr", ERROR_HOOK),
    "failure": ("i32 ptr", ERROR_HOOK),
    "evaluate": ("i32 ptr", 0),
}


def refuse(error: int, code: int, message: str) -> int:
    _structs.Error.from_address(error).message = message.encode(errors="replace")[:400]
    return code


class Hooks:
    """One instance of the user's class, behind the methods that C calls."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.size = (rules.state_bytes + 7) // 8 * 8
        self.board = rules.grid if isinstance(rules.grid, Board) else Board(())
        size = rules.grid if rules.grid and not isinstance(rules.grid, Board) else (0, 0)
        self.width, self.height = size
        cells = [f"{chr(97 + f)}{r + 1}" for r in range(self.height) for f in range(self.width)]
        self.buttons = [str(button) for button in rules.buttons]
        names = cells + [place.name for place in self.board.places] + self.buttons
        self.bits = {name: bit for bit, name in enumerate(names)}
        if len(self.bits) != len(names):
            raise RulesError(f"{rules.id}: two of its cells and buttons have the same name")
        self.cells = {*cells, *(one.name for one in self.board.places if one.kind in BOARD_KINDS)}
        self.legal = lru_cache(1024)(self._list_moves)
        self.clicks = lru_cache(4096)(self._spell)
        self.indices = (ctypes.c_uint64 * _structs.MAX_MOVES)(*range(_structs.MAX_MOVES))

    def _broken(self, complaint: str) -> RulesError:
        return RulesError(f"{self.rules.id}: {complaint}")

    def _read(self, state: int) -> Any:
        return marshal.loads(ctypes.string_at(state, self.size))

    def _write(self, state: int, value: Any) -> None:
        try:
            packed = marshal.dumps(value, 2)
        except ValueError:
            raise self._broken(f"a state must be made of plain values, unlike {value!r}") from None
        if len(packed) > self.size:
            raise self._broken(
                f"a state takes {len(packed)} bytes, and `state_bytes` is {self.size} (at most "
                f"{_structs.MAX_STATE}); a str or bytes holds a board in far less than a tuple"
            )
        ctypes.memmove(state, packed.ljust(self.size, b"\0"), self.size)

    def _list_moves(self, packed: bytes) -> tuple[Any, ...]:
        moves = tuple(self.rules.moves(marshal.loads(packed)))
        if len(moves) > _structs.MAX_MOVES:
            raise self._broken(f"a position has more than {_structs.MAX_MOVES} moves")
        return moves

    def _move(self, state: int, index: int) -> Any:
        return self.legal(ctypes.string_at(state, self.size))[index]

    def _spell(self, text: str) -> tuple[int, list[int]]:
        """The form and the clicks of a move's text."""
        for form, joint in enumerate(_JOINTS):
            names = [text] if text in self.bits else re.split(f"(?<=[^{joint}])[{joint}]", text)
            if len(names) < _structs.MAX_CLICKS and all(name in self.bits for name in names):
                return form, [self.bits[name] for name in names]
        raise self._broken(f"the move {text!r} is not made of cells of `grid` or `buttons`")

    def start(self, state: int) -> None:
        self._write(state, self.rules.start())

    def mover(self, state: int) -> int:
        mover = operator.index(self.rules.mover(self._read(state)))
        if not 0 <= mover < self.rules.players:
            raise self._broken(f"`mover` gave {mover}, who is no player")
        return mover

    def moves(self, state: int, moves: int) -> int:
        count = len(self.legal(ctypes.string_at(state, self.size)))
        ctypes.memmove(moves, self.indices, 8 * count)
        return count

    def apply(self, state: int, index: int, after: int) -> int:
        move = self._move(state, index)
        self._write(after, self.rules.play(self._read(state), move))
        progress = not self.rules.quiet_limit or self.rules.is_progress(self._read(state), move)
        return _PROGRESS if progress else 0

    def gesture(self, state: int, index: int, address: int) -> None:
        gesture = _structs.Gesture.from_address(address)
        gesture.form, clicks = self.clicks(str(self._move(state, index)))
        gesture.click_count = len(clicks)
        gesture.clicks[: len(clicks)] = clicks

    def get_position(self, state: int, address: int) -> None:
        position, rules = _structs.Position.from_address(address), self.rules
        for name, shown in rules.view(self._read(state)).items():
            if name in rules.counters:
                position.fields[list(rules.counters).index(name)] = shown
            elif name not in self.cells:
                raise self._broken(f"`view` names {name!r}, which is no cell and no counter")
            elif shown in tuple(rules.pieces):
                bit = self.bits[name]
                word = rules.pieces.index(str(shown)) * _SITE_WORDS + bit // 64
                position.pieces[word] |= 1 << bit % 64
            elif shown not in (".", " ", ""):
                raise self._broken(f"`view` shows {shown!r}, which is none of `pieces`")

    def set_position(self, _position: int, _state: int, error: int) -> int:
        return refuse(error, ERROR_POSITION, "a state is set up from its `repr` alone")

    def result(self, state: int, reason: int) -> int:
        result = self.rules.result(self._read(state))
        solo = self.rules.players == 1
        if result not in (("solved", "failed") if solo else ("draw", *range(self.rules.players))):
            raise self._broken(f"`result` cannot be {result!r}")
        ctypes.c_void_p.from_address(reason).value = ctypes.addressof(_REASON)
        return result_code(result)

    def scores(self, state: int, scores: int) -> None:
        players = min(self.rules.players, _structs.MAX_PLAYERS)
        (ctypes.c_int32 * players).from_address(scores)[:] = [*self.rules.scores(self._read(state))]

    def format_position(self, state: int, text: int) -> None:
        written = repr(self._read(state)).encode() + b"\0"
        if len(written) > _structs.MAX_TEXT:
            raise self._broken("the `repr` of a state is too long")
        ctypes.memmove(text, written, len(written))

    def parse_position(self, text: bytes, state: int, error: int) -> int:
        try:
            self._write(state, ast.literal_eval(text.decode()))
            self.mover(state)
            self.legal(ctypes.string_at(state, self.size))
        except Exception as fault:
            return refuse(error, ERROR_POSITION, f"it is not the `repr` of a state: {fault}")
        return 0

    def failure(self, _error: int) -> int:
        """Is not reached after an exception, when C gets ERROR_HOOK."""
        return 0

    def evaluate(self, state: int) -> int:
        value = self.rules.evaluate(self._read(state))
        return round(max(-_MAX_EVALUATION, min(_MAX_EVALUATION, value)))
