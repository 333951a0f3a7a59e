"""The library's context, and the games that have been added to it.

A context never changes once it is in use. Adding a game makes a new one, so that threads need no
lock, a class can be defined again in a notebook, and older games keep the rules that they had.
"""

import ctypes
import os
import threading
from typing import TYPE_CHECKING, TypeAlias

from libflex import _shield, _structs
from libflex._handle import Handle, checked, decode, encode_path
from libflex._library import SHORT
from libflex._values import MoveTable

if TYPE_CHECKING:
    from libflex._rules import Rules

Origin: TypeAlias = "str | type[Rules]"
"""A plug-in's path or a class of rules."""

_PORTABLE = 1


class Context:
    def __init__(self, origins: tuple[Origin, ...]) -> None:
        self.origins = origins
        self.origin_of: dict[str, Origin] = {}
        self.move_tables: dict[str, MoveTable] = {}
        self.descriptors: list[object] = []
        flags = _PORTABLE if os.environ.get("LIBFLEX_PORTABLE") else 0
        settings = _structs.ContextSettings(flags=flags)
        self.handle = Handle(checked(SHORT["context_new"], ctypes.byref(settings)))
        self.handle.own("context")
        self.handle.owner = self
        for origin in origins:
            self._add(origin)

    def __len__(self) -> int:
        count: int = SHORT["catalogue_count"](self.handle)
        return count

    def _add(self, origin: Origin) -> None:
        first = len(self)
        if isinstance(origin, str):
            self.handle.call("context_load", encode_path(origin))
        else:
            from libflex._descriptor import Descriptor

            descriptor = Descriptor(origin)
            self.descriptors.append(descriptor)
            _shield.run(self.handle.call, "context_register", ctypes.byref(descriptor.rules))
        for index in range(first, len(self)):
            entry = self.handle.fill("catalogue_entry", _structs.Entry, index)
            self.origin_of[decode(entry.id)] = origin

    def call(self, name: str, *arguments: object) -> int:
        """For the calls that may run the hooks of any game."""
        if not self.descriptors:
            return self.handle.call(name, *arguments)
        result: int = _shield.run(self.handle.call, name, *arguments)
        return result

    def moves_of(self, game_id: str) -> MoveTable:
        return self.move_tables.setdefault(game_id, MoveTable(game_id))


_adding = threading.RLock()
_current = Context(())


def current() -> Context:
    return _current


def including(origin: Origin) -> Context:
    """The current context, once it has this plug-in or class."""
    global _current
    with _adding:
        if origin not in _current.origins:
            replaced = None if isinstance(origin, str) else _current.origin_of.get(origin.id)
            kept = (old for old in _current.origins if isinstance(old, str) or old is not replaced)
            _current = Context((*kept, origin))
        return _current
