"""The symbols of ships and ordnance. They point where they head, and each side has its own hull."""

from math import cos, dist, radians, sin
from typing import NamedTuple

from bot.display.canvas import INK, MUTED, PAPER, Box, Canvas, Point, faded
from bot.display.maps.symbols import colour
from bot.display.maps.table.view import View, is_ship
from bot.rules.core.table_chart import Piece, TableChart

# The starboard half of each side's hull, from bow to stern, as (abeam, ahead).
_HULLS = (
    ((0, 1.35), (0.68, -0.95), (0, -0.6)),
    ((0, 1.35), (0.45, 0.45), (0.45, -0.95)),
    ((0, 1.25), (0.8, 0.05), (0.3, 0.05), (0.3, -1)),
    ((0, 1.25), (0.62, -0.3), (0.58, -0.65), (0.35, -0.92), (0, -1)),
    ((0, 1.25), (0.3, 0.5), (0.3, -0.4), (0.9, -0.4), (0.9, -0.95)),
    ((0, 1.25), (0.65, 0.3), (0.25, 0.2), (0.85, -0.9)),
    ((0, 1.25), (0.3, -0.1), (0.85, 0.3), (0.7, -0.95), (0, -0.7)),
    ((0, 1.25), (0.75, -0.45), (0, -1)),
)
_SALVO = ((0, 1), (0.3, 0.1), (0.65, 0.75), (1, 0), (1, -0.45))
_SMALLEST, _USUAL, _LARGEST = 13, 21, 30
_ARMADA = 40  # ships, among which all are drawn small
_ORDNANCE = 15


class Token(NamedTuple):
    """A piece as it is drawn: where, and how large."""

    piece: Piece
    at: Point
    radius: float

    @property
    def box(self) -> Box:
        return Box.around(self.at, self.radius + 2, self.radius + 2)


def tokens_of(chart: TableChart, view: View) -> list[Token]:
    """A token for every piece. Ships close together are drawn smaller, since none may be moved from its place."""
    ships = [view.point(piece.at) for piece in chart.pieces if is_ship(piece)]

    def token(piece: Piece) -> Token:
        at = view.point(piece.at)
        if not is_ship(piece):
            return Token(piece, at, _ORDNANCE)
        _, *gaps = sorted(dist(at, other) for other in ships)
        size = min([_USUAL if len(ships) < _ARMADA else _SMALLEST, *(0.6 * gap for gap in gaps[:1])])
        return Token(piece, at, max(size, _SMALLEST, min(piece.base * view.scale, _LARGEST)))

    return [token(piece) for piece in chart.pieces]


def draw_token(canvas: Canvas, token: Token, scale: float, *, ghost: bool = False) -> None:
    """The symbol on its true base. A base too small to show round the symbol is drawn within it."""
    piece, base = token.piece, token.piece.base * scale
    if piece.kind != "torpedoes":
        canvas.ring(token.at, base, MUTED, 1.5)
    symbol(canvas, token.at, piece, token.radius, ghost=ghost)
    if is_ship(piece) and base < 0.6 * token.radius:
        canvas.ring(token.at, base, PAPER if piece.condition == "sound" and not ghost else MUTED, 1)


def clasp(canvas: Canvas, dancer: Point, host: Point, radius: float) -> None:
    """A loop round a dancer and its host."""
    for size, ink in ((radius + 2.5, INK), (radius, PAPER)):
        canvas.line([dancer, host], ink, 2 * size)
        canvas.disc(dancer, size, ink)
        canvas.disc(host, size, ink)


def symbol(canvas: Canvas, at: Point, piece: Piece, radius: float = 12, *, ghost: bool = False) -> None:
    """A crippled ship is half hollow, a hulk is hollow and crossed out, and craft are a flight of three."""
    ink = INK if ghost else colour(piece.side)
    half = _SALVO if piece.kind == "torpedoes" else _HULLS[piece.side % len(_HULLS)]

    def placed(corners: tuple[Point, ...], size: float = radius, centre: Point = at) -> list[Point]:
        east, north = sin(radians(piece.heading)) * size, cos(radians(piece.heading)) * size
        return [(centre[0] + x * north + y * east, centre[1] + x * east - y * north) for x, y in corners]

    shape = (*half, *((-x, y) for x, y in reversed(half)))
    if piece.kind == "craft":
        for centre in placed(((0, 0.55), (-0.7, -0.5), (0.7, -0.5))):
            canvas.polygon(placed(shape, radius * 0.55, centre), ink)
        return
    outline = placed(shape)
    if piece.kind == "station":
        canvas.ring(at, radius, ink, 3)
        outline = placed(shape, radius := radius * 0.7)
    hollow = ghost or piece.condition != "sound"
    canvas.line([*outline, outline[0]], PAPER, 3)
    canvas.polygon(outline, PAPER if hollow else ink)
    if hollow:
        canvas.line([*outline, outline[0]], faded(ink, 0.7) if piece.condition == "hulk" else ink, 2.5)
    if piece.condition == "crippled" and not ghost:
        canvas.polygon(placed((*half, (0, half[-1][1])), radius), ink)
    if piece.condition == "hulk":
        for lean in (-0.8, 0.8):
            canvas.line(placed(((-lean, -0.8), (lean, 0.8)), radius), MUTED, 2.5)
