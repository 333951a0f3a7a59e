"""Perft and random games. Both are methods of Game."""

import ctypes
from typing import NamedTuple

from libflex import _structs
from libflex._handle import limit, unsigned
from libflex._playing import Playing
from libflex._values import ProgressCallback, progress_pointer


class Playouts(NamedTuple):
    games: int
    plies: int
    wins: tuple[int, ...]
    draws: int
    solved: int
    failed: int
    truncated: int
    seconds: float


def perft(
    game: Playing,
    depth: int,
    *,
    threads: int = 1,
    table_bytes: int = 0,
    progress: ProgressCallback | None = None,
) -> int:
    """Counts the sequences of exactly `depth` plies. Stopping it raises StoppedError."""
    settings = _structs.PerftSettings(
        threads=threads, table_bytes=table_bytes, progress=progress_pointer(progress)
    )
    nodes = ctypes.c_uint64()
    game._private_handle().call_long(
        "game_perft", unsigned(depth, "depth"), ctypes.byref(settings), ctypes.byref(nodes)
    )
    return nodes.value


def playouts(
    game: Playing,
    games: int | None = None,
    *,
    seconds: float | None = None,
    seed: int = 0,
    max_plies: int = 10_000,
    threads: int = 1,
    progress: ProgressCallback | None = None,
) -> Playouts:
    """Plays uniformly random games: `games` of them, or as many as `seconds` allows, or one."""
    settings = _structs.PlayoutSettings(
        threads=threads,
        games=limit(games, "games"),
        seed=seed,
        seconds=limit(seconds, "seconds"),
        max_plies=limit(max_plies, "max_plies"),
        progress=progress_pointer(progress),
    )
    totals = _structs.PlayoutTotals()
    game._private_handle().call_long("game_playouts", ctypes.byref(settings), ctypes.byref(totals))
    counts = {name: getattr(totals, name) for name in Playouts._fields if name != "wins"}
    return Playouts(wins=tuple(totals.wins[: game.players]), **counts)
