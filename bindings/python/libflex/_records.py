"""A game with its tags, notes and result."""

import ctypes
from collections.abc import Iterator, Mapping, MutableMapping
from typing import Any, NamedTuple, Self

from libflex import _context, _structs, errors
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
from libflex._values import Result, result_code, result_of

_NOTE_KINDS = ("comment", "glyph", "variation")


def format_number(name: str | None) -> int:
    return 0 if name is None else checked(SHORT["format_find"], encode(name, "a format"))


def _stored(text: str | bytes, what: str) -> bytes:
    if not isinstance(text, bytes):
        return encode(text, what)
    if b"\0" in text:
        raise errors.ArgumentError(f"{what} cannot hold a NUL character")
    return text


class Note(NamedTuple):
    ply: int
    """How many moves come before it."""
    kind: str
    """One of "comment", "glyph" and "variation"."""
    text: str
    """For display: without control characters."""
    raw: bytes
    """As the file had it."""


class Tags(MutableMapping[str, str]):
    """A record's tags, as text for display. A name that the file repeats gives its first value."""

    def __init__(self, record: "Record") -> None:
        self._record = record

    def _all(self) -> list[tuple[str, bytes, str]]:
        rows = self._record._list("tag", _structs.Tag, ("name", "bytes", "text"))
        return [(decode(name), raw, decode(text)) for name, raw, text in rows]

    def _find(self, name: str) -> tuple[str, bytes, str]:
        for tag in self._all():
            if tag[0] == name:
                return tag
        raise KeyError(name)

    def raw(self, name: str) -> bytes:
        """The value as the file had it, which is also what is written back."""
        return self._find(name)[1]

    def __getitem__(self, name: str) -> str:
        return self._find(name)[2]

    def __setitem__(self, name: str, value: str | bytes) -> None:
        texts = encode(name, "a tag's name"), _stored(value, "a tag's value")
        self._record._handle.call("record_set_tag", *texts)

    def __delitem__(self, name: str) -> None:
        self._find(name)
        for _ in (tag for tag in self._all() if tag[0] == name):
            self._record._handle.call("record_set_tag", name.encode(), None)

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys(name for name, _, _ in self._all()))

    def __len__(self) -> int:
        return len({name for name, _, _ in self._all()})

    def __repr__(self) -> str:
        return repr(dict(self))


class Record(Closable):
    """The record of a game's history, with its outcome as the result."""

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
    def also_fits(self) -> tuple[str, ...]:
        """Where the file did not name the game, the ids of the others that the moves fit."""
        handle = self._handle
        return tuple(decode(handle.fill("record_describe", _structs.RecordInfo).also_fits).split())

    @property
    def notes(self) -> tuple[Note, ...]:
        rows = self._list("note", _structs.Note, ("ply", "kind", "text", "bytes"))
        return tuple(
            Note(ply, word_for(kind, _NOTE_KINDS), decode(text), raw)
            for ply, kind, text, raw in rows
        )

    def add_note(self, ply: int, text: str | bytes, kind: str = "comment") -> None:
        """Adds a note after `ply` moves."""
        numbers = unsigned(ply, "ply"), choice(kind, _NOTE_KINDS, "kind")
        self._handle.call("record_add_note", *numbers, _stored(text, "a note"))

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
