"""The Game class."""

import ctypes
from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple, Self

from libflex import _analysis, _context, _counting, _drawing, _searching, _solving, _structs
from libflex._geometry import Geometry, Pile, Site, read_geometry
from libflex._handle import decode, unsigned
from libflex._playing import Playing
from libflex._values import Message, Move, message_of

_Sites = ctypes.c_uint16 * _structs.MAX_SITES


class Clicks(NamedTuple):
    """Where the clicks so far lead: to more of them, or to a move."""

    next: tuple[int, ...]
    move: Move | None


class Spaces(NamedTuple):
    """The sizes of a game's actions and observations; see docs/learning.md."""

    layout: int
    actions: int
    observation_bytes: int
    planes: int
    cells: int
    players: int
    counters: int


class Symmetry(NamedTuple):
    """A rotation or reflection, as indices: the image of an array is `array[..., indices]`."""

    cells: list[int]
    """For a plane of an observation, flattened."""
    actions: list[int]
    """For a mask or a policy."""


def _inverse(permutation: list[int]) -> list[int]:
    return sorted(range(len(permutation)), key=permutation.__getitem__)


def _click_array(clicks: Iterable[int]) -> "ctypes.Array[ctypes.c_uint16]":
    sites = [unsigned(site, "a site's id", 16) for site in clicks]
    return (ctypes.c_uint16 * len(sites))(*sites)


class Game(Playing):
    """A game in progress: `Game("logicon:width=7")`, `Game("logicon", width=7)` or `Game(MyRules)`.

    In a keyword, `_` stands for the `-` of an option's name. `position` is the text of a position
    to start from.
    """

    search = _searching.search
    analyse = _analysis.analyse
    solve = _solving.solve
    perft = _counting.perft
    playouts = _counting.playouts

    def make_puzzle(self, length: int, seed: int = 0) -> Self:
        """A new puzzle of this kind that is solvable in `length` moves, the same for each seed."""
        name = ctypes.create_string_buffer(_structs.MAX_TEXT)
        numbers = unsigned(length, "length"), unsigned(seed, "seed", 64)
        self._private_handle().call_long("game_make_puzzle", *numbers, name, len(name))
        return type(self)(decode(name.value))

    @cached_property
    def geometry(self) -> Geometry:
        return read_geometry(self._handle, self.players)

    @property
    def board(self) -> tuple[Pile, ...]:
        """What stands on each site that is not empty."""
        geometry, kinds, amounts = self.geometry, (ctypes.c_int16 * _structs.MAX_SITES)(), _Sites()
        self._handle.call("game_board", kinds, amounts, len(kinds))
        return tuple(
            Pile(site, geometry.pieces[kinds[site.id]], amounts[site.id])
            for site in geometry.sites
            if kinds[site.id] >= 0
        )

    def click(self, clicks: Iterable[int] = ()) -> Clicks:
        """Takes the ids of the sites clicked so far. It does not play the move that they make."""
        made, sites, code = _click_array(clicks), _Sites(), ctypes.c_uint64()
        count = self._handle.call(
            "game_click", made, len(made), sites, len(sites), ctypes.byref(code)
        )
        move = None if code.value == _structs.NO_MOVE else self._move_of(code.value)
        return Clicks(tuple(sites[:count]), move)

    def _sites_of(self, name: str, move: str) -> tuple[int, ...]:
        sites = _Sites()
        return tuple(sites[: self._handle.call(name, self._code_of(move), sites, len(sites))])

    def clicks_of(self, move: str) -> tuple[int, ...]:
        """The clicks that make a legal move."""
        return self._sites_of("game_move_clicks", move)

    def path_of(self, move: str) -> tuple[int, ...]:
        """The sites that the moving piece visits, to animate a legal move."""
        return self._sites_of("game_move_path", move)

    def changes_of(self, move: str) -> tuple[int, ...]:
        """The sites whose contents a legal move changes."""
        return self._sites_of("game_move_changes", move)

    def purpose_of(self, clicks: Iterable[int]) -> Message:
        """What the last of these clicks is for, such as "jump to e5"."""
        made = _click_array(clicks)
        said = self._handle.fill("game_click_purpose", _structs.Message, made, len(made))
        return message_of(said)

    @property
    def prompt(self) -> Message | None:
        """What is special about this turn, such as a forced pass; None for a plain move."""
        return message_of(self._handle.fill("game_prompt", _structs.Message)) or None

    def spaces(self, layout: int = 1) -> Spaces:
        found = self._handle.fill("game_spaces", _structs.Spaces, unsigned(layout, "layout"))
        return Spaces(*(getattr(found, name) for name in Spaces._fields))

    def observe(self, clicks: Iterable[int] = (), layout: int = 1) -> bytes:
        """What a batch would show of this game, after the clicks of an unfinished move."""
        made = _click_array(clicks)
        return self._handle.bytes("game_observe", unsigned(layout, "layout"), made, len(made))

    def observation_shape(self, layout: int = 1) -> tuple[int, ...]:
        """(planes, height, width) in layout 2; layout 1 is flat."""
        found = self._handle.fill("game_spaces", _structs.Spaces, unsigned(layout, "layout"))
        flat = (found.observation_bytes,)
        return (found.planes, found.height, found.width) if found.width else flat

    def action_sites(self, layout: int = 1) -> tuple[int, ...]:
        """For each action of the player to move, the id of the site that it clicks."""
        sites = (ctypes.c_uint16 * _structs.MAX_SITES)()
        arguments = unsigned(layout, "layout"), sites, len(sites)
        return tuple(sites[: self._handle.call("game_action_sites", *arguments)])

    def symmetries(self, layout: int = 1) -> list[Symmetry]:
        """The rotations and reflections that leave the rules as they are, the identity first."""
        spaces = self.spaces(layout)
        length = spaces.cells + spaces.actions
        found = (ctypes.c_uint16 * (_structs.MAX_SYMMETRIES * length))()
        count = self._handle.call("game_symmetries", layout, found, len(found))
        rows = (found[start : start + length] for start in range(0, count, length))
        return [Symmetry(_inverse(r[: spaces.cells]), _inverse(r[spaces.cells :])) for r in rows]

    def figures(self, marked: Iterable[int] = ()) -> list[_drawing.Figure]:
        """The picture as circles, polygons, lines and texts, with a dot on each marked site."""
        sites: list[Site] = [self.geometry.sites[site] for site in marked]
        return _drawing.figures(self.geometry, self.board, sites)

    def svg(self, marked: Iterable[int] = (), cell_size: float = 40) -> str:
        return _drawing.svg(self.geometry, self.figures(marked), self.name, cell_size)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return _drawing.text(self.geometry, self.board)

    def __repr__(self) -> str:
        if self.closed:
            return f"<closed {type(self).__name__}>"
        return f"{type(self).__name__}({self.name!r}, position={self.position!r})"

    def _story(self) -> tuple[str, str, str]:
        return self.full_name, self.position_at(0), " ".join(self.history)

    def __eq__(self, other: object) -> bool:
        """Games are equal if their rules, options and histories are."""
        return self._story() == other._story() if isinstance(other, Game) else NotImplemented

    __hash__ = None  # type: ignore[assignment]

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self.copy()

    def __getstate__(self) -> "tuple[_context.Origin | None, str, str, str]":
        return self._context.origin_of.get(self._id), *self._story()

    def __setstate__(self, state: "tuple[_context.Origin | None, str, str, str]") -> None:
        origin, name, start, moves = state
        context = _context.including(origin) if origin else _context.current()
        self._take(context.call("game_new", name.encode()), context)
        if start != self.position:
            self.position = start
        self.push_all(moves)
