"""Reading and writing files of records. docs/formats.md describes the formats."""

import ctypes
import os
from collections.abc import Callable, Iterable
from types import TracebackType
from typing import IO, Any, Self, TypeAlias

from libflex import _context, _shield, _structs, errors
from libflex._game import Game
from libflex._handle import Closable, StrPath, adopt, choice, decode, encode, encode_path
from libflex._library import SHORT
from libflex._records import Record, format_number

Source: TypeAlias = StrPath | bytes | bytearray | memoryview | IO[bytes] | IO[str]
"""A path, the contents of a file, or an open file."""

_ENCODINGS = ("keep", "latin-1", "windows-1251")


def _name_files(players: bytes, tournaments: bytes) -> dict[str, Any]:
    """The settings for WTHOR's two files of names."""
    settings: dict[str, Any] = {}
    for name, given in (("player", players), ("tournament", tournaments)):
        contents = bytes(memoryview(given))
        if contents:
            settings |= {f"{name}s": _memory(contents), f"{name}_bytes": len(contents)}
    return settings


def _memory(contents: bytes) -> ctypes.c_void_p:
    return _shield.pointer_to(ctypes.create_string_buffer(contents))


def _read_pointer(stream: IO[bytes] | IO[str]) -> ctypes.c_void_p:
    unread = bytearray()  # a text file's characters can take more bytes than were asked for

    def read(_user: None, buffer: int, capacity: int) -> int:
        if not unread:
            chunk = stream.read(capacity)
            unread.extend(
                chunk.encode(errors="surrogateescape") if isinstance(chunk, str) else chunk
            )
        given = bytes(unread[:capacity])
        del unread[:capacity]
        ctypes.memmove(buffer, given, len(given))
        return len(given)

    return _shield.callback(_structs.READ_FN, read, -1)


def _source_settings(source: Source) -> dict[str, Any]:
    if isinstance(source, str | os.PathLike):
        os.stat(source)  # for the FileNotFoundError that one expects
        return {"path": encode_path(source)}
    if isinstance(source, bytes | bytearray | memoryview):
        contents = bytes(source)
        return {"bytes": _memory(contents), "byte_count": len(contents)}
    if not hasattr(source, "read"):
        raise TypeError(f"expected a path, bytes or an open file, not {type(source).__name__}")
    name = getattr(source, "name", None)
    return {
        "read": _read_pointer(source),
        "name": encode_path(name) if isinstance(name, str) else None,
    }


class RecordReader(Closable):
    """Iterates over the records of a file, in memory that does not grow with it.

    A bad game raises a RecordError, and iteration can go on after it; with `on_error`, that
    function gets the error instead. `game` names the game where a record does not. `encoding` is
    how text that is not Unicode is taken: "keep", "latin-1" or "windows-1251". `players` and
    `tournaments` are the contents of WTHOR's name files, which are otherwise sought beside a path.
    """

    def __init__(
        self,
        source: Source,
        *,
        format: str | None = None,
        game: str | None = None,
        encoding: str = "keep",
        on_error: Callable[[errors.RecordError], object] | None = None,
        players: bytes = b"",
        tournaments: bytes = b"",
    ) -> None:
        settings = _structs.ReaderSettings(
            format=format_number(format),
            game=None if game is None else encode(game, "a game's name"),
            encoding=choice(encoding, _ENCODINGS, "encoding"),
            **_source_settings(source),
            **_name_files(players, tournaments),
        )
        self._context = _context.current()
        self._on_error = on_error
        address = self._context.handle.call_long("record_reader_new", ctypes.byref(settings))
        handle = adopt("record_reader", address, self._context.handle)
        handle.owner = (self._context, settings)
        self._handle = handle

    def _place(self) -> _structs.ReaderPlace:
        return self._handle.fill("record_reader_place", _structs.ReaderPlace)

    @property
    def format(self) -> str | None:
        """As it was given, or recognised once a record has been read."""
        return decode(SHORT["format_name"](self._place().format)) or None

    @property
    def number(self) -> int:
        """Of the last game, good or bad, from 1."""
        return int(self._place().number)

    def _next(self) -> Record | None:
        address = ctypes.c_void_p()
        try:
            self._handle.call_long("record_reader_next", ctypes.byref(address))
        except (errors.ClosedError, errors.BusyError, errors.FileError, errors.OutOfMemoryError):
            raise
        except errors.FlexError as cause:
            error, place = errors.RecordError(str(cause)), self._place()
            error.number, error.line, error.plies = place.number, place.line, place.plies
            raise error from cause
        if not address.value:
            return None
        handle = adopt("record", address.value, self._context.handle)
        if self._context.descriptors:
            handle.run_python()
        return Record._from_handle(handle)

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Record:
        while True:
            try:
                record = self._next()
            except errors.RecordError as error:
                if self._on_error is None:
                    raise
                self._on_error(error)
                continue
            if record is None:
                raise StopIteration
            return record


read_records = RecordReader


def read_record(source: Source, *, format: str | None = None, game: str | None = None) -> Record:
    """The first record of a file."""
    with RecordReader(source, format=format, game=game) as reader:
        for record in reader:
            return record
    raise errors.FormatError("there is no game in it")


def _write_pointer(stream: IO[bytes]) -> ctypes.c_void_p:
    def write(_user: None, address: int, count: int) -> int:
        unwritten = ctypes.string_at(address, count)
        while unwritten:
            taken = stream.write(unwritten)  # an unbuffered file may take only a part
            unwritten = b"" if taken is None else unwritten[taken:]
        return 0

    return _shield.callback(_structs.WRITE_FN, write, 1)


class RecordWriter(Closable):
    """Writes records to a binary file, or to a path, which is replaced whole or not at all.

    The format is by default the one that the path's ending names, or else "flex". Leaving a `with`
    block finishes the output, unless an exception leaves it.
    """

    def __init__(
        self,
        target: StrPath | IO[bytes],
        *,
        format: str | None = None,
        players: bytes = b"",
        tournaments: bytes = b"",
    ) -> None:
        output: dict[str, Any]
        if isinstance(target, str | os.PathLike):
            output = {"path": encode_path(target)}
        elif hasattr(target, "write"):
            output = {"write": _write_pointer(target)}
        else:
            raise TypeError(f"expected a path or an open file, not {type(target).__name__}")
        settings = _structs.WriterSettings(
            format=format_number(format), **output, **_name_files(players, tournaments)
        )
        context = _context.current()
        address = context.handle.call_long("record_writer_new", ctypes.byref(settings))
        handle = adopt("record_writer", address, context.handle)
        handle.owner = (context, settings)
        self._handle = handle

    def add(self, record: Record | Game) -> None:
        """A game that the format cannot hold is refused, and the writer stays usable."""
        handle = (record if isinstance(record, Record) else Record(record))._handle
        handle.guard(self._handle.call_long, "record_writer_add", handle)

    def close(self) -> None:
        """Finishes the output."""
        handle = self._handle
        self.discard()
        if handle:
            handle.call_long("record_writer_finish")

    def discard(self) -> None:
        """Closes the writer, and leaves a file at its path as it was."""
        super().close()

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        if kind:
            self.discard()
        self.close()


def write_records(
    target: StrPath | IO[bytes], records: Iterable[Record | Game], *, format: str | None = None
) -> None:
    with RecordWriter(target, format=format) as writer:
        for record in records:
            writer.add(record)
