"""Evaluations that a game has learnt. docs/training.md describes them."""

import contextlib
import os
from typing import TYPE_CHECKING, Literal, Self, TypeAlias

from libflex._handle import Handle, StrPath, adopt, encode_path
from libflex._playing import Playing

if TYPE_CHECKING:
    from libflex._rules import Rules

AnyGame: TypeAlias = "Playing | str | type[Rules]"


def game_at_start(game: AnyGame) -> Playing:
    """A private game with the same rules and options."""
    from libflex._game import Game  # which imports this module

    start = game.copy() if isinstance(game, Playing) else Game(game)
    start.reset()
    return start


class Network:
    """A trained evaluation for one game. It never changes, so threads and searches may share it.

    `Network(game, data)` takes the contents of a file, and `bytes(network)` gives them back.
    """

    def __init__(self, game: AnyGame, data: bytes | bytearray | memoryview) -> None:
        self._game, self._data = game_at_start(game), bytes(memoryview(data))
        self._handle = self._open(self._game)

    @classmethod
    def _from_address(cls, game: Playing, address: int) -> Self:
        network = cls.__new__(cls)
        network._game = game
        network._handle = adopt("network", address, game._context.handle, locked=False)
        network._data = network._handle.bytes("network_save")
        return network

    @classmethod
    def load(cls, game: AnyGame, path: StrPath) -> Self:
        """Refuses a file that is damaged, newer or another game's."""
        start, encoded = game_at_start(game), encode_path(path)
        os.stat(path)  # for the FileNotFoundError that one expects
        return cls._from_address(start, start._handle.call_long("network_load_file", encoded))

    def save(self, path: StrPath) -> None:
        """Replaces the file whole or not at all."""
        target = os.path.realpath(os.fsdecode(path))
        draft = f"{target}.{os.urandom(4).hex()}.tmp"
        try:
            with open(draft, "xb") as file:
                file.write(self._data)
                file.flush()
                os.fsync(file.fileno())
            os.replace(draft, target)
        finally:
            with contextlib.suppress(FileNotFoundError):
                os.remove(draft)

    def _open(self, game: Playing) -> Handle:
        address = game._handle.call("network_load", self._data, len(self._data))
        return adopt("network", address, game._context.handle, locked=False)

    def _handle_for(self, game: Playing) -> Handle:
        """A handle serves the games of one context."""
        handle = self._handle
        if handle.owner is not game._context:
            handle = self._handle = self._open(game)
        return handle

    def __bytes__(self) -> bytes:
        return self._data

    def __eq__(self, other: object) -> bool:
        return self._data == other._data if isinstance(other, Network) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._data)

    def __repr__(self) -> str:
        return f"<Network for {self._game.name}, {len(self._data)} bytes>"

    def __reduce__(self) -> tuple[type[Self], tuple[Playing, bytes]]:
        return type(self), (self._game, self._data)


NetworkChoice: TypeAlias = Network | Literal["none"] | None
"""None is the game's built-in network if it has one, and "none" its own evaluation alone."""
