"""Thousands of games stepped in one call, for reinforcement learning. Needs NumPy."""

import ctypes
from typing import Any, NamedTuple

try:
    import numpy as np
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError("batches need NumPy: pip install numpy", name="numpy") from missing
from numpy.typing import ArrayLike, NDArray

from libflex import _structs, errors
from libflex._game import Game
from libflex._handle import Closable, adopt, checked, limit, unsigned
from libflex._library import LONG


class Arrays(NamedTuple):
    """What a step fills, with a row for each game."""

    observations: NDArray[np.uint8]
    masks: NDArray[np.bool_]
    """Which actions are legal."""
    movers: NDArray[np.uint8]
    rewards: NDArray[np.float32]
    """For each player: 1 for a win or a solution, -1 for a loss or a failure, and else 0."""
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    final_observations: NDArray[np.uint8]
    """The last observation of a game that has just ended; other rows are left alone."""


def _address(array: Any) -> int:
    """Several times faster than `array.ctypes.data`."""
    return ctypes.addressof(ctypes.c_char.from_buffer(array))


class Batch(Closable):
    """`count` games that start, and start again, from the position of `game`.

    A game is cut off after `max_plies` moves. `seed` is for `random_actions` alone.
    """

    def __init__(
        self,
        game: Game | str,
        count: int,
        *,
        max_plies: int = 10_000,
        layout: int = 1,
        seed: int = 0,
    ) -> None:
        start = game if isinstance(game, Game) else Game(game)
        settings = _structs.BatchSettings(
            count=limit(count, "count"), layout=layout, max_plies=limit(max_plies, "max_plies")
        )
        handle = start._handle
        self._handle = adopt("batch", handle.call("batch_new", ctypes.byref(settings)), handle)
        self._count = count = int(settings.count)
        self._random = ctypes.c_uint64(unsigned(seed, "seed", 64))
        self.spaces = spaces = start.spaces(layout)
        observations = ((count, spaces.observation_bytes), np.uint8)
        self._forms: dict[str, tuple[tuple[int, ...], Any]] = {
            "observations": observations,
            "masks": ((count, spaces.actions), np.bool_),
            "movers": ((count,), np.uint8),
            "rewards": ((count, spaces.players), np.float32),
            "terminated": ((count,), np.bool_),
            "truncated": ((count,), np.bool_),
            "final_observations": observations,
        }
        self._own = self.new_arrays()

    def __len__(self) -> int:
        return self._count

    def new_arrays(self) -> Arrays:
        """Zeroed arrays of the right shapes and types, to pass as `out`."""
        return Arrays(**{name: np.zeros(*form) for name, form in self._forms.items()})

    def _call(self, name: str, *arguments: object) -> None:
        handle = self._handle
        handle.guard(checked, LONG[name], handle, *arguments)

    def _fill(self, name: str, out: Arrays | None, *arguments: object) -> Arrays:
        out = self._own if out is None else out
        if not isinstance(out, Arrays):
            raise TypeError(f"out must be an Arrays, not {type(out).__name__}")
        pointers = _structs.BatchArrays()
        for (part, (shape, kind)), array in zip(self._forms.items(), out, strict=True):
            if not isinstance(array, np.ndarray) or array.dtype != kind:
                raise TypeError(f"{part} must be a NumPy array of {kind.__name__}")
            if array.shape != shape or not array.flags.carray:
                raise errors.ArgumentError(f"{part} must be writable, contiguous and {shape}")
            setattr(pointers, part, _address(array))
        self._call(name, *arguments, ctypes.byref(pointers))
        return out

    def reset(self, out: Arrays | None = None) -> Arrays:
        """Starts every game again. Fills `out`, or else arrays that every call reuses."""
        return self._fill("batch_reset", out)

    def step(self, actions: ArrayLike, out: Arrays | None = None) -> Arrays:
        """Takes one action in each game, or raises IllegalMoveError and takes none.

        A game that ends starts again at once: its rewards and ending are the old game's, and its
        observation, mask and mover the new one's.
        """
        given = np.asarray(actions)
        if given.dtype.kind not in "iu":
            raise TypeError(f"actions must be integers, not {given.dtype}")
        if given.shape != (self._count,):
            raise errors.ArgumentError(f"expected {self._count} actions, not {given.shape}")
        # A private copy: the library checks the actions first, and must play those that it checked.
        copy = given.astype(np.int32)
        if given.dtype != np.int32 and (copy != given).any():
            raise errors.IllegalMoveError(f"there is no action {given[copy != given][0]}")
        return self._fill("batch_step", out, _address(copy))

    def random_actions(self) -> NDArray[np.int32]:
        """A uniformly random legal action for each game."""
        actions = np.empty(self._count, np.int32)
        self._call("batch_random_actions", ctypes.byref(self._random), _address(actions))
        return actions

    def game(self, index: int) -> Game:
        """A new Game at one game's position, without its history or its unfinished move."""
        handle = self._handle
        return Game._from_address(handle.call("batch_game", unsigned(index, "index")), handle.owner)
