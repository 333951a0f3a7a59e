"""AlphaZero's tree search in many games at once, with the caller's network. Needs NumPy."""

import ctypes
from collections.abc import Callable
from typing import Any, NamedTuple

from libflex import _structs, errors
from libflex._batch import Batch, _address
from libflex._game import Game
from libflex._handle import limit

# After libflex._batch, which says how to get NumPy if it is missing.
import numpy as np  # isort: skip
from numpy.typing import NDArray  # isort: skip

Evaluate = Callable[[NDArray[np.uint8], NDArray[np.bool_]], tuple[Any, Any]]


class TreeResults(NamedTuple):
    """What a search found, with a row for each game. Values are for the player to move."""

    actions: NDArray[np.int32]
    """The action to take."""
    visits: NDArray[np.uint32]
    policies: NDArray[np.float32]
    """What to train the priors on."""
    action_values: NDArray[np.float32]
    values: NDArray[np.float32]
    proved: NDArray[np.bool_]
    """Whether the value is exact."""


def _floats(given: Any, what: str, *shapes: tuple[int, ...]) -> NDArray[np.float32]:
    array = np.asarray(given)
    if array.dtype.kind not in "fiub":
        raise TypeError(f"the {what} must be real numbers, not {array.dtype}")
    if array.shape not in shapes:
        wanted = " or ".join(map(str, dict.fromkeys(shapes)))
        raise errors.ArgumentError(f"the {what} must have the shape {wanted}, not {array.shape}")
    return np.require(array, np.float32, ("C", "A", "W"))


class TreeSearch(Batch):
    """A batch of `count` games with a search tree for each. A step keeps the subtrees.

    `memory_bytes` bounds all the trees together, and `seed` is for noise and sampling.
    """

    def __init__(
        self,
        game: Game | str,
        count: int,
        *,
        memory_bytes: int = 256 << 20,
        max_plies: int = 10_000,
        layout: int = 2,
        seed: int = 0,
        keep_moves: bool = False,
    ) -> None:
        super().__init__(
            game, count, max_plies=max_plies, layout=layout, seed=seed, keep_moves=keep_moves
        )
        self._memory_bytes = limit(memory_bytes, "memory_bytes")
        self._next_seed = seed

    def run(
        self,
        evaluate: Evaluate,
        simulations: int = 100,
        *,
        exploration: float = 1.5,
        noise: float = 0,
        noise_alpha: float | None = None,
        temperature: float = 0,
        temperature_plies: int | None = None,
        gumbel: int = 0,
        reuse: bool = True,
    ) -> TreeResults:
        """Adds `simulations` to each tree; see docs/learning.md for the settings.

        `evaluate(observations, masks)` gets a row for each position that needs the network, in
        arrays that are overwritten for its next call. It returns the priors, shaped as the masks,
        and the values for the players to move. If it raises, the trees stay usable.
        """
        settings = _structs.TreeSearchSettings(
            simulations=limit(simulations, "simulations"),
            memory_bytes=self._memory_bytes,
            seed=self._next_seed,
            exploration=limit(exploration, "exploration"),
            noise=noise,
            noise_alpha=limit(noise_alpha, "noise_alpha"),
            temperature=temperature,
            temperature_plies=limit(temperature_plies, "temperature_plies"),
            gumbel=gumbel,
            flags=not reuse,
        )
        # A step of a full-period generator, so that searches with nearby seeds share no noise.
        self._next_seed = (settings.seed * 6364136223846793005 + 1442695040888963407) % 2**64
        self._call("batch_search_start", ctypes.byref(settings))
        observations, masks = (np.empty(*self._forms[name]) for name in ("observations", "masks"))
        addresses = _address(observations), _address(masks)
        while count := self._call("batch_search_leaves", *addresses):
            self._answer(evaluate(observations[:count], masks[:count]), count)
        return self._results()

    def _answer(self, answer: Any, count: int) -> None:
        if not isinstance(answer, tuple | list) or len(answer) != 2:
            raise TypeError("evaluate must return a pair: the priors and the values")
        priors = _floats(answer[0], "priors", (count, self.spaces.actions))
        values = _floats(answer[1], "values", (count,), (count, 1), (count, self.spaces.players))
        arrays = _address(priors), _address(values)
        self._call("batch_search_answer", count, *arrays, values.size // count)

    def _results(self) -> TreeResults:
        games, by_action = len(self), (len(self), self.spaces.actions)
        found = TreeResults(
            actions=np.empty(games, np.int32),
            visits=np.empty(by_action, np.uint32),
            policies=np.empty(by_action, np.float32),
            action_values=np.empty(by_action, np.float32),
            values=np.empty(games, np.float32),
            proved=np.empty(games, np.bool_),
        )
        pointers = {name: _address(array) for name, array in found._asdict().items()}
        self._call("batch_search_results", ctypes.byref(_structs.TreeSearchResults(**pointers)))
        return found
