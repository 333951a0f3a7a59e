"""Proving who wins, and solving puzzles."""

import ctypes
from itertools import count, takewhile
from typing import Any, NamedTuple

from libflex import _structs
from libflex._handle import Handle, StrPath, choice, decode, encode_path, limit, word_for
from libflex._library import SHORT
from libflex._playing import Playing
from libflex._tablebase import Tablebase, check_tablebase
from libflex._tables import RUN_ENDINGS, Tables
from libflex._values import Move, ProgressCallback, Result, Value, progress_pointer, value_of

_METHODS = tuple(takewhile(bool, map(decode, map(SHORT["solver_method_name"], count()))))
_IGNORES_HISTORY, _HAS_SOLUTIONS, _OVERFLOW, _SHORTEST_ONLY, _HAS_GRUNDY = 1, 2, 4, 8, 16


class Solution(NamedTuple):
    result: Result | None
    """None if a limit came before the proof."""
    best: Move | None
    line: tuple[Move, ...]
    value: Value
    moves: dict[Move, Value]
    """With `all_moves`, what each legal move is worth."""
    solutions: int | None
    """With `count`, how many a puzzle has; None if that is unknown or past 2**64."""
    shortest_only: bool
    """Whether only the shortest were counted, because moves can be undone."""
    grundy: int | None
    ignores_history: bool
    """Whether the value takes no account of repetition and the quiet limit."""
    method: str
    theory: str
    ending: str
    """One of "finished", "time", "nodes", "memory", "stopped" and "undecided"."""
    depth: int
    nodes: int
    positions: int
    memory_bytes: int
    seconds: float

    @property
    def plies(self) -> int | None:
        return self.value.plies

    @property
    def margin(self) -> int | None:
        return self.value.margin


class Solver(Tables):
    """The solvers' tables, to keep between positions. They take up to 1 GB unless told."""

    _kind = "solver"

    def __init__(self, memory_bytes: int | None = None, tablebase: Tablebase | None = None) -> None:
        check_tablebase(tablebase)
        super().__init__(memory_bytes)
        self._tablebase = tablebase

    def _handle_for(self, game: Playing) -> Handle:
        handle = super()._handle_for(game)
        if self._tablebase is not None and not handle.has_choices:
            handle.call("solver_use_tablebase", self._tablebase._handle_for(game))
            handle.has_choices = True
        return handle

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy has the same limit and tablebase, and empty tables."""
        return type(self), (self._memory_bytes or None, self._tablebase)

    def save(self, path: StrPath) -> None:
        """Writes the retrograde table that a run has made."""
        self._open_handle().call_long("solver_save_file", encode_path(path))

    def load(self, game: Playing, path: StrPath) -> None:
        """Reads a table that was saved for the same game and options."""
        with self._turn:
            handle = self._handle_for(game)
            handle.call_long("solver_load_file", game._private_handle(), encode_path(path))


def _move_values(handle: Handle, game: Playing, move_count: int) -> dict[Move, Value]:
    values = {}
    for index in range(move_count):
        code = ctypes.c_uint64()
        value = handle.fill("solver_move_value", _structs.Value, index, ctypes.byref(code))
        values[game._move_of(code.value)] = value_of(value, game.players)
    return values


def _read_solution(
    handle: Handle, game: Playing, value: Value, report: _structs.SolveReport
) -> Solution:
    codes = (ctypes.c_uint64 * report.line_length)()
    handle.call("solver_line", codes, len(codes))
    counted = report.flags & (_HAS_SOLUTIONS | _OVERFLOW) == _HAS_SOLUTIONS
    return Solution(
        result=value.result,
        best=None if report.best == _structs.NO_MOVE else game._move_of(report.best),
        line=game._line_of(codes, len(codes)),
        value=value,
        moves=_move_values(handle, game, report.move_count),
        solutions=report.solutions if counted else None,
        shortest_only=bool(report.flags & _SHORTEST_ONLY),
        grundy=report.grundy if report.flags & _HAS_GRUNDY else None,
        ignores_history=bool(report.flags & _IGNORES_HISTORY),
        method=word_for(report.method, _METHODS),
        theory=decode(report.theory),
        ending=word_for(report.ending, RUN_ENDINGS),
        depth=report.depth,
        nodes=report.nodes,
        positions=report.positions,
        memory_bytes=report.memory_bytes,
        seconds=report.seconds,
    )


def solve(
    game: Playing,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    method: str = "auto",
    distance: bool = False,
    margin: bool = False,
    line: bool = False,
    all_moves: bool = False,
    count: bool = False,
    details: bool = True,
    max_plies: int | None = None,
    threads: int = 1,
    progress: ProgressCallback | None = None,
    using: Solver | None = None,
    tablebase: Tablebase | None = None,
    checkpoint: StrPath | None = None,
) -> Solution:
    """Proves the result, or answers None for it if a limit comes first. It never guesses.

    The flags ask for more: the `distance` with best play or a puzzle's shortest solution, the
    `margin`, a `line` to the end, the value of `all_moves`, a `count` of solutions. `details` adds
    the margin or the distance, and the line, where they cost little. Endings are looked up in
    `tablebase`. `checkpoint` chooses the method "bitwise", which keeps its work in that file.
    """
    if not isinstance(using, Solver | None):
        raise TypeError(f"using must be a Solver, not {type(using).__name__}")
    check_tablebase(tablebase, using)
    wanted = (distance, margin, line, all_moves, count, details)
    settings = _structs.SolveSettings(
        threads=threads,
        seconds=limit(seconds, "seconds"),
        nodes=limit(nodes, "nodes"),
        method=choice(method, _METHODS, "method"),
        wanted=sum(bool(flag) << bit for bit, flag in enumerate(wanted)),
        max_plies=limit(max_plies, "max_plies"),
        progress=progress_pointer(progress),
        checkpoint=None if checkpoint is None else encode_path(checkpoint),
    )
    solver, root = using or Solver(tablebase=tablebase), game.copy()
    value, report = _structs.Value(), _structs.SolveReport()
    with solver._turn:
        handle = solver._handle_for(root)
        handle.call_long("solver_run", root._handle, *map(ctypes.byref, (settings, value, report)))
        return _read_solution(handle, root, value_of(value, root.players), report)
