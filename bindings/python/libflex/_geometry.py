"""The description of a board, which is all that a front-end needs to draw any game.

Neighbouring cells are 1 apart; x grows to the right and y downward.
"""

from typing import NamedTuple

from libflex import _structs
from libflex._handle import Handle, decode, word_for

BOARD_KINDS = ("cell", "corner", "hole", "side")
SITE_KINDS = (*BOARD_KINDS, "hand", "gate", "button")
SHAPES = (
    *("disc", "king", "square", "diamond", "triangle-up", "triangle-down"),
    *("ring", "cross", "bar", "peg", "poison", "marked"),
)
_DARK, _INERT = 1, 2


class Site(NamedTuple):
    """Anything that holds a piece or takes a click."""

    id: int
    kind: str
    """One of "cell", "corner", "hole", "side", "hand", "gate" and "button". A side runs from
    (x - dx, y - dy) to (x + dx, y + dy)."""
    name: str
    label: str
    x: float
    y: float
    dx: float
    dy: float
    dark: bool
    inert: bool


class Piece(NamedTuple):
    """A kind of piece."""

    owner: int | None
    name: str
    symbol: str
    shape: str
    colour: str


class Player(NamedTuple):
    name: str
    colour: str


class BoardLine(NamedTuple):
    owner: int | None
    x1: float
    y1: float
    x2: float
    y2: float


class Caption(NamedTuple):
    text: str
    x: float
    y: float


class Region(NamedTuple):
    kind: str
    """Either "camp" or "goal"."""
    owner: int | None
    sites: tuple[int, ...]


class Geometry(NamedTuple):
    sites: tuple[Site, ...]
    """By id."""
    pieces: tuple[Piece, ...]
    players: tuple[Player, ...]
    lines: tuple[BoardLine, ...]
    captions: tuple[Caption, ...]
    regions: tuple[Region, ...]
    commit: int
    """The id of the button that ends a move which begins another."""
    box: tuple[float, float, float, float]
    """Left, top, right and bottom."""

    def site(self, name: str) -> Site:
        """The first site with this name or label."""
        for site in self.sites:
            if name and name in (site.name, site.label):
                return site
        raise KeyError(name)


class Pile(NamedTuple):
    """What stands on a site. Only a hand holds more than one piece."""

    site: Site
    piece: Piece
    amount: int


def _owner(owner: int) -> int | None:
    return owner if owner >= 0 else None


def _site(site: _structs.Site) -> Site:
    return Site(
        site.id,
        word_for(site.kind, SITE_KINDS),
        decode(site.name),
        decode(site.label),
        site.x,
        site.y,
        site.dx,
        site.dy,
        dark=bool(site.flags & _DARK),
        inert=bool(site.flags & _INERT),
    )


def _piece(piece: _structs.Piece) -> Piece:
    shape, colour = word_for(piece.shape, SHAPES), f"#{piece.colour:06x}"
    return Piece(_owner(piece.owner), decode(piece.name), chr(piece.symbol), shape, colour)


def _region(region: _structs.Region) -> Region:
    sites = tuple(site for site, member in enumerate(region.sites) if member)
    return Region(word_for(region.kind, ("camp", "goal")), _owner(region.owner), sites)


def read_geometry(game: Handle, player_count: int) -> Geometry:
    whole = game.fill("game_geometry", _structs.Geometry)
    sites = (game.fill("game_site", _structs.Site, i) for i in range(whole.site_count))
    pieces = (game.fill("game_piece", _structs.Piece, i) for i in range(whole.piece_count))
    players = (game.fill("game_player", _structs.Player, i) for i in range(player_count))
    lines = (game.fill("game_board_line", _structs.BoardLine, i) for i in range(whole.line_count))
    texts = (game.fill("game_caption", _structs.Caption, i) for i in range(whole.caption_count))
    regions = (game.fill("game_region", _structs.Region, i) for i in range(whole.region_count))
    return Geometry(
        sites=tuple(map(_site, sites)),
        pieces=tuple(map(_piece, pieces)),
        players=tuple(Player(decode(one.name), f"#{one.colour:06x}") for one in players),
        lines=tuple(BoardLine(_owner(one.owner), one.x1, one.y1, one.x2, one.y2) for one in lines),
        captions=tuple(Caption(decode(one.text), one.x, one.y) for one in texts),
        regions=tuple(map(_region, regions)),
        commit=whole.commit,
        box=(whole.left, whole.top, whole.right, whole.bottom),
    )
