"""A record as a tree of moves, and the notes on them."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from libflex import _structs, errors
from libflex._game import Game
from libflex._handle import choice, decode, encode, unsigned, word_for

if TYPE_CHECKING:
    from libflex._records import Record

NOTE_KINDS = ("comment", "glyph", "variation")
_MAIN_LINE, _HAS_CLOCK, _HAS_ELAPSED, _HAS_EVALUATION = 1, 2, 4, 8


def stored(text: str | bytes, what: str) -> bytes:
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


class Node:
    """A move in a record's tree, or the start of the game. Get the first from `Record.root`."""

    def __init__(self, record: "Record", number: int) -> None:
        self._record = record
        self._number = number

    def _info(self) -> _structs.NodeInfo:
        return self._record._handle.fill("record_node", _structs.NodeInfo, self._number)

    def _edit(self, name: str, *arguments: object) -> int:
        """A new main line can remove the tag Termination."""
        with self._record._handle.held():
            self._record._tag_index = None
            return self._record._handle.call(name, self._number, *arguments)

    def _figure(self, name: str, flag: int) -> float | None:
        info = self._info()
        return float(getattr(info, name)) if info.flags & flag else None

    @property
    def move(self) -> str | None:
        """None at the root."""
        with self._record._handle.held():
            return decode(self._info().text) or None

    @property
    def mover(self) -> int | None:
        """None at the root."""
        info = self._info()
        return int(info.mover) if info.ply else None

    @property
    def ply(self) -> int:
        """How many moves lead here, this one included."""
        return int(self._info().ply)

    @property
    def parent(self) -> "Node | None":
        return Node(self._record, self._info().parent) if self._number else None

    @property
    def children(self) -> tuple["Node", ...]:
        """The first continues this line, and the others open variations."""
        found = []
        number = self._info().first_child
        while number:
            found.append(Node(self._record, number))
            number = found[-1]._info().next_sibling
        return tuple(found)

    def line(self) -> Iterator["Node"]:
        """The moves that follow in this line. From the root, that is the main line."""
        node = self
        while number := node._info().first_child:
            node = Node(self._record, number)
            yield node

    @property
    def is_main_line(self) -> bool:
        return bool(self._info().flags & _MAIN_LINE)

    @property
    def game(self) -> Game:
        """A new Game with the moves up to here played."""
        handle = self._record._handle
        return Game._from_address(handle.call("record_node_game", self._number), handle.owner)

    @property
    def clock(self) -> float | None:
        """The mover's seconds left, from a comment such as `[%clk 0:04:58]`."""
        return self._figure("clock", _HAS_CLOCK)

    @property
    def elapsed(self) -> float | None:
        """The seconds that the move took, from a comment such as `[%emt 0:00:02]`."""
        return self._figure("elapsed", _HAS_ELAPSED)

    @property
    def evaluation(self) -> float | None:
        """For the first player, from a comment such as `[%eval -1.5]`."""
        return self._figure("evaluation", _HAS_EVALUATION)

    @property
    def notes(self) -> tuple[Note, ...]:
        """Its comments and glyphs, and any variation that is no legal play."""
        handle = self._record._handle
        with handle.held():
            return tuple(
                Note(note.ply, word_for(note.kind, NOTE_KINDS), decode(note.text), note.bytes)
                for index in range(self._info().note_count)
                for note in [handle.fill("record_node_note", _structs.Note, self._number, index)]
            )

    def add_note(self, text: str | bytes, kind: str = "comment") -> None:
        arguments = choice(kind, NOTE_KINDS, "kind"), stored(text, "a note")
        self._record._handle.call("record_add_node_note", self._number, *arguments)

    def delete_note(self, index: int) -> None:
        handle = self._record._handle
        handle.call("record_delete_node_note", self._number, unsigned(index, "index"))

    def add_line(self, moves: str | Iterable[str]) -> "Node":
        """Adds legal moves after this one, following those that are there. Returns the last."""
        text = encode(moves if isinstance(moves, str) else " ".join(moves), "the moves")
        return Node(self._record, self._edit("record_add_line", text))

    def promote(self) -> None:
        """Lets this variation take the place of the line that it branches from."""
        self._edit("record_promote_line")

    def delete(self) -> None:
        """Deletes this move and all that follows it."""
        self._edit("record_delete_line")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Node):
            return NotImplemented
        return self._record is other._record and self._number == other._number

    def __hash__(self) -> int:
        return hash((id(self._record), self._number))

    def __repr__(self) -> str:
        try:
            return f"<Node {self.move} at ply {self.ply}>" if self._number else "<Node at the root>"
        except errors.FlexError:
            return "<Node that is gone>"

    def __reduce__(self) -> str:
        raise TypeError("a Node cannot be pickled or copied, but its Record can")
