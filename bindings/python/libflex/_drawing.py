"""Boards as text, as SVG, and as plain figures for any toolkit to draw."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from libflex._geometry import BOARD_KINDS, Geometry, Pile, Site

PAPER, LIGHT, DARK, GRID, INK, MARK = (
    "#f6efdf",
    "#ecd9b0",
    "#b98f5e",
    "#96794f",
    "#33302c",
    "#1fa0d8",
)
_SVG_UNITS = 40

_CORNERS = {
    "square": (-0.33, -0.33, 0.33, -0.33, 0.33, 0.33, -0.33, 0.33),
    "diamond": (0, -0.42, 0.42, 0, 0, 0.42, -0.42, 0),
    "triangle-up": (0, -0.38, 0.38, 0.3, -0.38, 0.3),
    "triangle-down": (0, 0.38, 0.38, -0.3, -0.38, -0.3),
    "crown": (-0.2, 0.14, -0.22, -0.15, -0.1, 0, 0, -0.2, 0.1, 0, 0.22, -0.15, 0.2, 0.14),
}


class Figure(NamedTuple):
    """One thing to draw, in the units of the geometry. An empty colour is none."""

    kind: str
    """One of "circle", "polygon", "line" and "text"."""
    points: tuple[float, ...]
    """x, y, x, y...; for a circle x, y and the radius, and for a text x, y and the height."""
    fill: str = ""
    outline: str = ""
    width: float = 0.025
    text: str = ""


def _channels(colour: str) -> list[int]:
    return [int(colour[at : at + 2], 16) for at in (1, 3, 5)]


def _blend(base: str, tint: str, share: float) -> str:
    pairs = zip(_channels(base), _channels(tint), strict=True)
    return "#" + "".join(f"{round(old + (new - old) * share):02x}" for old, new in pairs)


def _contrast(colour: str) -> str:
    return INK if sum(_channels(colour)) > 420 else PAPER


def _around(site: Site, offsets: Sequence[float], scale: float = 1) -> tuple[float, ...]:
    return tuple((site.x, site.y)[i % 2] + scale * offset for i, offset in enumerate(offsets))


def _stroke(site: Site, dx: float, dy: float, colour: str, width: float) -> Figure:
    return Figure("line", _around(site, (-dx, -dy, dx, dy)), outline=colour, width=width)


def _ground(site: Site, tints: list[str]) -> Iterator[tuple[int, Figure]]:
    """An empty site's figures, each with its layer. Lines are drawn between 0 and 2."""
    colour = DARK if site.dark else LIGHT
    for tint in tints[:1]:
        colour = _blend(colour, tint, 0.6 if min(_channels(tint)) > 200 else 0.3)
    if site.kind == "cell":
        corners = (-0.5, -0.5, 0.5, -0.5, 0.5, 0.5, -0.5, 0.5)
        yield 0, Figure("polygon", _around(site, corners), colour, GRID)
    elif site.kind == "corner":
        if tints:
            yield 0, Figure("circle", (site.x, site.y, 0.45), colour)
        yield 2, Figure("circle", (site.x, site.y, 0.075), GRID)
    elif site.kind == "hole":
        yield 2, Figure("circle", (site.x, site.y, 0.45 if tints else 0.25), colour, GRID)
    elif site.kind == "side":
        yield 2, _stroke(site, site.dx, site.dy, _blend(LIGHT, DARK, 0.5), 0.05)
    elif site.kind == "gate":
        yield 2, Figure("circle", (site.x, site.y, 0.35), PAPER, DARK)
        yield 2, Figure("text", (site.x, site.y, 0.3), GRID, text=site.name)


def _piece(pile: Pile, scale: float) -> Iterator[Figure]:
    """A piece's figures, from the bottom up."""
    site, shape, colour = pile.site, pile.piece.shape, pile.piece.colour
    x, y, radius = site.x, site.y, (0.3 if shape == "peg" else 0.375) * scale
    if site.kind == "hand" and shape in ("bar", "cross", "ring"):
        shape = "disc"  # to carry the number
    if shape == "bar" or site.kind == "side":
        dx, dy = (0.8 * site.dx, 0.8 * site.dy) if site.kind == "side" else (0, 0.3)
        yield _stroke(site, dx, dy, INK, 0.2)
        yield _stroke(site, dx, dy, colour, 0.15)
    elif shape == "cross":
        for ink, width in ((INK, 0.175), (colour, 0.125)):
            yield _stroke(site, 0.7 * radius, 0.7 * radius, ink, width)
            yield _stroke(site, 0.7 * radius, -0.7 * radius, ink, width)
    elif shape == "ring":
        for ink, width in ((INK, 0.175), (colour, 0.125)):
            yield Figure("circle", (x, y, 0.8 * radius), outline=ink, width=width)
    elif shape in _CORNERS:
        yield Figure("polygon", _around(site, _CORNERS[shape], scale), colour, INK)
    else:
        yield Figure("circle", (x, y, radius), colour, INK)
    if site.kind == "hand":
        yield Figure("text", (x, y, 0.35), _contrast(colour), text=str(pile.amount))
    elif shape == "king":
        yield Figure("polygon", _around(site, _CORNERS["crown"], scale), _contrast(colour))
    elif shape == "marked":
        yield Figure("circle", (x, y, radius / 3), _contrast(colour))
    elif shape == "poison":
        for slope in (0.15, -0.15):
            yield _stroke(site, 0.15, slope, _contrast(colour), 0.075)


def _piece_scale(geometry: Geometry) -> float:
    """Pieces shrink where the places for them are closer than cells are."""
    places = [(s.x, s.y) for s in geometry.sites if s.kind in BOARD_KINDS[:3] and not s.inert]
    nearest = min((math.dist(a, b) for a in places[:24] for b in places if a != b), default=1)
    return min(1, 1.15 * nearest)


def figures(geometry: Geometry, piles: Iterable[Pile], marked: Iterable[Site] = ()) -> list[Figure]:
    """All that shows a position, in the order in which to draw it."""

    def colour_of(owner: int | None, otherwise: str) -> str:
        known = owner is not None and owner < len(geometry.players)
        return geometry.players[owner or 0].colour if known else otherwise

    layered: list[tuple[int, Figure]] = []
    regions = sorted(geometry.regions, key=lambda region: region.kind != "goal")
    for site in geometry.sites:
        tints = [colour_of(one.owner, MARK) for one in regions if site.id in one.sites]
        layered += _ground(site, tints)
    for line in geometry.lines:
        width = 0.05 if line.owner is None else 0.1
        layered.append((1, Figure("line", line[1:], "", colour_of(line.owner, GRID), width)))
    layered += (
        (2, Figure("text", (x, y, 0.3), GRID, text=text)) for text, x, y in geometry.captions
    )
    scale = _piece_scale(geometry)
    for pile in piles:
        layered += enumerate(_piece(pile, scale), 3)
    for site in marked:
        if site.kind != "button":
            layered.append((9, Figure("circle", (site.x, site.y, 0.15), MARK, PAPER)))
    layered.sort(key=lambda pair: (pair[0], pair[1].kind, *pair[1][2:5]))
    return [figure for _, figure in layered]


def _path(figure: Figure) -> str:
    x, y, *rest = (round(number * _SVG_UNITS) for number in figure.points)
    if figure.kind == "circle":
        radius = rest[0]
        return f"M{x} {y - radius}a{radius} {radius} 0 1 0 .01 0z"
    steps = ""
    for to_x, to_y in zip(rest[::2], rest[1::2], strict=True):
        dx, dy = to_x - x, to_y - y
        steps += f"l{dx} {dy}" if dx and dy else f"v{dy}" if dy else f"h{dx}"
        x, y = to_x, to_y
    start = " ".join(str(round(number * _SVG_UNITS)) for number in figure.points[:2])
    return f"M{start}{steps}{'z' if figure.kind == 'polygon' else ''}"


def _escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _text(figure: Figure) -> str:
    x, y, height = (number * _SVG_UNITS for number in figure.points)
    return f'<text x="{round(x)}" y="{round(y + 0.35 * height)}">{_escape(figure.text)}</text>'


def svg(geometry: Geometry, drawn: Iterable[Figure], title: str, cell_size: float) -> str:
    """Like figures share one path, which keeps a picture to a few kilobytes."""
    margin = 0.15
    left, top, right, bottom = geometry.box
    box = (left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin)
    x, y, width, height = (round(number * _SVG_UNITS) for number in box)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{x} {y} {width} {height}" '
        f'width="{round(box[2] * cell_size)}" height="{round(box[3] * cell_size)}" '
        'stroke-linecap="round" stroke-linejoin="round" font-family="sans-serif" '
        f'text-anchor="middle"><title>{_escape(title)}</title>',
        f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="6" fill="{PAPER}"/>',
    ]
    for (kind, fill, outline, stroke), group in groupby(drawn, lambda f: (f.kind, *f[2:5])):
        like = list(group)
        if kind == "text":
            size = round(like[0].points[2] * _SVG_UNITS)
            parts.append(f'<g fill="{fill}" font-size="{size}">{"".join(map(_text, like))}</g>')
        else:
            pen = f' stroke="{outline}" stroke-width="{stroke * _SVG_UNITS:g}"' if outline else ""
            parts.append(f'<path fill="{fill or "none"}"{pen} d="{"".join(map(_path, like))}"/>')
    return "\n".join([*parts, "</svg>\n"])


def text(geometry: Geometry, piles: Sequence[Pile]) -> str:
    """The board in characters, and below it the pieces in hand."""
    symbols = {pile.site.id: pile.piece.symbol for pile in piles}
    board = [site for site in geometry.sites if site.kind in BOARD_KINDS]
    marks = [(s.x, s.y, symbols.get(s.id, " " if s.inert else ".")) for s in board]
    across = 2 if all(site.x == round(site.x) for site in board) else 4
    marks += [(x, y, words) for words, x, y in geometry.captions]
    placed = [(round(y * 8), round(x * across) - len(words) + 1, words) for x, y, words in marks]
    left = min((column for _, column, _ in placed), default=0)
    rows = []
    for _, group in groupby(sorted(placed), lambda mark: mark[0]):
        row = ""
        for _, column, words in group:
            row = row.ljust(column - left) + words
        rows.append(row.rstrip())
    for site, piece, amount in piles:
        if site.kind == "hand":
            rows.append(f"in hand: {amount} {piece.symbol} ({piece.name})")
    return "\n".join(rows)
