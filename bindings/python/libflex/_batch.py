"""Thousands of games stepped in one call, for reinforcement learning. Needs NumPy."""

import ctypes
from collections.abc import Iterable
from typing import Any, NamedTuple, Self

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

    A game is cut off after `max_plies` moves. `seed` is for `random_actions` alone. With
    `keep_moves`, `game` and `final_game` give games with all their moves.
    """

    def __init__(
        self,
        game: Game | str,
        count: int,
        *,
        max_plies: int = 10_000,
        layout: int = 1,
        seed: int = 0,
        keep_moves: bool = False,
    ) -> None:
        start = game if isinstance(game, Game) else Game(game)
        settings = _structs.BatchSettings(
            count=limit(count, "count"),
            layout=layout,
            max_plies=limit(max_plies, "max_plies"),
            flags=bool(keep_moves),
        )
        handle = start._handle
        self._handle = adopt("batch", handle.call("batch_new", ctypes.byref(settings)), handle)
        self._count = count = int(settings.count)
        self._random = ctypes.c_uint64(unsigned(seed, "seed", 64))
        self.spaces = spaces = start.spaces(layout)
        self._start = start.copy()
        observations = ((count, *start.observation_shape(layout)), np.uint8)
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

    def _call(self, name: str, *arguments: object) -> int:
        handle = self._handle
        result: int = handle.guard(checked, LONG[name], handle, *arguments)
        return result

    def _fill(
        self, name: str, out: Arrays | None, where: ArrayLike | None, *arguments: object
    ) -> Arrays:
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
        if where is not None:
            chosen = np.array(where)
            if chosen.dtype != np.bool_ or chosen.shape != (self._count,):
                raise errors.ArgumentError(f"where must be {self._count} booleans")
            pointers.where = _address(chosen)
        self._call(name, *arguments, ctypes.byref(pointers))
        return out

    def reset(self, out: Arrays | None = None, *, where: ArrayLike | None = None) -> Arrays:
        """Starts every game again, or those that `where` marks.

        Fills `out`, or else arrays that every call reuses.
        """
        return self._fill("batch_reset", out, where)

    def observe(self, out: Arrays | None = None) -> Arrays:
        """Fills the arrays for the games as they stand."""
        return self.reset(out, where=np.zeros(self._count, np.bool_))

    def step(
        self, actions: ArrayLike, out: Arrays | None = None, *, where: ArrayLike | None = None
    ) -> Arrays:
        """Takes one action in each game, or raises IllegalMoveError and takes none.

        A game that ends starts again at once: its rewards and ending are the old game's, and its
        observation, mask and mover the new one's. With `where`, only the games that it marks move.
        """
        given = np.asarray(actions)
        if given.dtype.kind not in "iu":
            raise TypeError(f"actions must be integers, not {given.dtype}")
        if given.shape != (self._count,):
            raise errors.ArgumentError(f"expected {self._count} actions, not {given.shape}")
        # A private copy: the library checks the actions first, and must play those that it checked.
        own = given.astype(np.int32)
        if given.dtype != np.int32 and (own != given).any():
            raise errors.IllegalMoveError(f"there is no action {given[own != given][0]}")
        return self._fill("batch_step", out, where, _address(own))

    def random_actions(self) -> NDArray[np.int32]:
        """A uniformly random legal action for each game."""
        actions = np.empty(self._count, np.int32)
        self._call("batch_random_actions", ctypes.byref(self._random), _address(actions))
        return actions

    def _game(self, name: str, index: int) -> Game:
        handle = self._handle
        return Game._from_address(handle.call(name, unsigned(index, "index")), handle.owner)

    def game(self, index: int) -> Game:
        """A new Game at one game's position, without the clicks of an unfinished move."""
        return self._game("batch_game", index)

    def final_game(self, index: int) -> Game:
        """The game that last ended at this index, with its moves. Needs `keep_moves`."""
        return self._game("batch_final_game", index)

    def set_game(self, index: int, game: Game | str) -> None:
        """Puts one game where a Game stands, or at a position's text."""
        if not isinstance(game, Game | str):
            raise TypeError(f"a game must be a Game or a position, not {type(game).__name__}")
        # A private copy, which no other thread can move meanwhile.
        own = (game if isinstance(game, Game) else self._start).copy()
        if isinstance(game, str):
            own.position = game
        self._handle.call("batch_set_game", unsigned(index, "index"), own._handle)

    def set_games(self, games: Iterable[Game | str], out: Arrays | None = None) -> Arrays:
        """Does so for every game, and fills the arrays."""
        given = [games] if isinstance(games, str) else list(games)
        if len(given) != self._count:
            raise errors.ArgumentError(f"expected {self._count} games, not {len(given)}")
        for index, game in enumerate(given):
            self.set_game(index, game)
        return self.observe(out)

    def copy(self) -> Self:
        """A batch whose games stand exactly as these do, and go on apart from them."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin._handle = adopt("batch", self._handle.call("batch_clone"), self._handle)
        twin._random = ctypes.c_uint64(self._random.value)
        twin._own = Arrays._make(array.copy() for array in self._own)
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()
