"""A game with its tags, notes and result."""

import ctypes
from collections.abc import Iterator, Mapping, MutableMapping
from typing import Any, NamedTuple, Self

from libflex import _context, _structs
from libflex._game import Game
from libflex._handle import (
    Closable,
    Handle,
    StrPath,
    adopt,
    checked,
    choice,
    decode,
    encode,
    unsigned,
    word_for,
)
from libflex._library import SHORT
from libflex._nodes import NOTE_KINDS, Node, Note, stored
from libflex._values import Result, result_code, result_of

_TERMINATIONS = ("none", "resignation", "agreement", "time", "forfeit", "adjudication")


def format_number(name: str | None) -> int:
    return 0 if name is None else checked(SHORT["format_find"], encode(name, "a format"))


class _TagIndex(NamedTuple):
    """The tags' names in the record's order, kept so that a look-up need not copy them all."""

    names: list[str]
    folded: list[str]


class Tags(MutableMapping[str, str]):
    """A record's tags, as text for display. A name that the file repeats gives its first value."""

    def __init__(self, record: "Record") -> None:
        self._record = record

    def _index(self) -> _TagIndex:
        record = self._record
        if record._tag_index is None or record.closed:
            names = [decode(row[0]) for row in record._list("tag", _structs.Tag, ("name",))]
            record._tag_index = _TagIndex(names, [name.lower() for name in names])
        return record._tag_index

    def _field(self, name: str, field: str) -> bytes:
        handle = self._record._handle
        with handle.held():
            names = self._index().names
            if name not in names:
                raise KeyError(name)
            value: bytes = getattr(
                handle.fill("record_tag", _structs.Tag, names.index(name)), field
            )
            return value

    def _set(self, name: str, value: bytes | None) -> None:
        """Follows what the library does: it finds the first tag of that name in either case."""
        record = self._record
        with record._handle.held():
            index = self._index()
            record._tag_index = None
            record._handle.call("record_set_tag", encode(name, "a tag's name"), value)
            folded = name.lower()
            place = index.folded.index(folded) if folded in index.folded else len(index.folded)
            index.names[place : place + 1] = [] if value is None else [name]
            index.folded[place : place + 1] = [] if value is None else [folded]
            record._tag_index = index

    def raw(self, name: str) -> bytes:
        """The value as the file had it, which is also what is written back."""
        return self._field(name, "bytes")

    def __getitem__(self, name: str) -> str:
        return decode(self._field(name, "text"))

    def __setitem__(self, name: str, value: str | bytes) -> None:
        self._set(name, stored(value, "a tag's value"))

    def __delitem__(self, name: str) -> None:
        self._field(name, "name")
        while name in self._index().names:
            self._set(name, None)

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys(self._index().names))

    def __len__(self) -> int:
        return len(set(self._index().names))

    def __repr__(self) -> str:
        return repr(dict(self))


class Record(Closable):
    """The record of a game's history, with its outcome as the result."""

    _tag_index: _TagIndex | None = None

    def __init__(self, game: Game, tags: Mapping[str, str] | None = None) -> None:
        if not isinstance(game, Game):
            raise TypeError(f"expected a Game, not {type(game).__name__}")
        handle = game._handle
        self._handle = adopt("record", handle.call("record_new"), handle)
        self.tags.update(tags or {})

    @classmethod
    def _from_handle(cls, handle: Handle) -> Self:
        record = cls.__new__(cls)
        record._handle = handle
        return record

    def _list(self, part: str, kind: type[_structs.Struct], names: tuple[str, ...]) -> list[Any]:
        """Copies tags or notes out in one go, as their strings last only until a change."""
        handle = self._handle

        def copy_out() -> list[Any]:
            info, item, rows = _structs.RecordInfo(), kind(), []
            checked(SHORT["record_describe"], handle, ctypes.byref(info))
            for index in range(getattr(info, part + "_count")):
                checked(SHORT["record_" + part], handle, index, ctypes.byref(item))
                rows.append([getattr(item, name) for name in names])
            return rows

        rows: list[Any] = handle.guard(copy_out)
        return rows

    @property
    def game(self) -> Game:
        """A new Game with all the moves played."""
        handle = self._handle
        address = checked(SHORT["game_clone"], SHORT["record_game"](handle))
        return Game._from_address(address, handle.owner)

    @property
    def root(self) -> Node:
        """The start of the tree of moves and variations."""
        return Node(self, 0)

    @property
    def tags(self) -> Tags:
        return Tags(self)

    @property
    def result(self) -> Result | None:
        """As recorded, which may be a resignation; else the game's outcome."""
        return result_of(self._handle.fill("record_describe", _structs.RecordInfo).result)

    @result.setter
    def result(self, result: Result | None) -> None:
        self._handle.call("record_set_result", result_code(result))

    @property
    def termination(self) -> str | None:
        """Why the game ended where its rules did not end it: "resignation", "agreement", "time",
        "forfeit" or "adjudication"."""
        number = self._handle.fill("record_describe", _structs.RecordInfo).termination
        return word_for(number, _TERMINATIONS) if number else None

    @termination.setter
    def termination(self, termination: str | None) -> None:
        number = choice(termination or "none", _TERMINATIONS, "termination")
        self._handle.call("record_set_termination", number)
        self._tag_index = None

    @property
    def also_fits(self) -> tuple[str, ...]:
        """Where the file did not name the game, the ids of the others that the moves fit."""
        handle = self._handle
        return tuple(decode(handle.fill("record_describe", _structs.RecordInfo).also_fits).split())

    @property
    def notes(self) -> tuple[Note, ...]:
        rows = self._list("note", _structs.Note, ("ply", "kind", "text", "bytes"))
        return tuple(
            Note(ply, word_for(kind, NOTE_KINDS), decode(text), raw)
            for ply, kind, text, raw in rows
        )

    def add_note(self, ply: int, text: str | bytes, kind: str = "comment") -> None:
        """Adds a note after `ply` moves."""
        numbers = unsigned(ply, "ply"), choice(kind, NOTE_KINDS, "kind")
        self._handle.call("record_add_note", *numbers, stored(text, "a note"))

    def to_bytes(self, format: str = "flex") -> bytes:
        """The record as a file would hold it."""
        return self._handle.bytes("record_write", format_number(format))

    def save(self, path: StrPath, format: str | None = None) -> None:
        """Writes a file whole or not at all, by default in the format that its ending names."""
        from libflex._files import write_records

        write_records(path, [self], format=format)

    def __str__(self) -> str:
        return decode(self.to_bytes())

    def __getstate__(self) -> "tuple[_context.Origin | None, bytes]":
        game = self.game
        return game._context.origin_of.get(game.id), self.to_bytes()

    def __setstate__(self, state: "tuple[_context.Origin | None, bytes]") -> None:
        from libflex._files import read_record

        origin, written = state
        if origin:
            _context.including(origin)
        self._handle = read_record(written, format="flex")._handle
