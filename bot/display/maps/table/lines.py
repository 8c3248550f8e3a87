"""What is drawn between and around the pieces: arcs, lines of fire, paths and courses."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import dist
from typing import NamedTuple

from bot.display.canvas import INK, Canvas, Point, between, faded
from bot.display.maps.symbols import arrowhead, colour, dashes, towards
from bot.display.maps.table.pieces import Token
from bot.display.maps.table.view import FEW, View, rim_of, threats_to
from bot.rules.core.table_chart import Piece, TableChart

_HEAD = 15
_MAX_SHOTS = 48  # more lines than this are a tangle


class Shot(NamedTuple):
    """One that could be fired as things stand."""

    firer: Token
    target: Token

    @property
    def route(self) -> list[Point]:
        """The arrow's corners. Between two that are too close for it to show, it goes round by the firer's left."""
        (_, start, firer), (_, end, target) = self
        if (gap := dist(start, end)) > firer + target + 2 * _HEAD:
            return [start, towards(end, start, target + 6)]
        east, south = ((end[0] - start[0]) / gap, (end[1] - start[1]) / gap) if gap else (1, 0)
        (x, y), out = between(start, end, 0.5), max(firer, target) + _HEAD + 8
        bend = x + south * out - east * 6, y - east * out - south * 6
        return [start, bend, towards(end, bend, target * 0.8)]


def shots_of(chart: TableChart, tokens: Sequence[Token], focus: Token | None) -> tuple[list[Shot], bool]:
    """Who can shoot whom, and whether there are so many that each firer's nearest target must do.

    With a focus, only the shots by it and at it.
    """
    named = {token.piece.name: token for token in tokens}

    def by(firers: Sequence[Token], most: int | None = None) -> list[Shot]:
        return [Shot(each, named[name]) for each in firers for name in each.piece.targets[:most] if name in named]

    if focus:
        return by([focus]) + [Shot(named[piece.name], focus) for piece in threats_to(chart, focus.piece)], False
    return (every, False) if len(every := by(tokens)) <= _MAX_SHOTS else (by(tokens, 1), True)


def draw_shots(canvas: Canvas, shots: Sequence[Shot]) -> None:
    """An arrow in the firer's colour. Two that shoot each other share a line, each colouring the end that it hits."""
    pairs = {(firer.at, target.at) for firer, target in shots}
    for shot in shots:
        start, *rest = route = shot.route
        if len(route) == 2 and (shot.target.at, shot.firer.at) in pairs:
            start = between(start, shot.target.at, 0.5)
        canvas.line([start, *rest], faded(colour(shot.firer.piece.side), 0.85), 2.5)
    for shot in shots:
        start, end = shot.route[-2:]
        arrowhead(canvas, start, end, colour(shot.firer.piece.side), _HEAD)


def armed(chart: TableChart, focus: Token | None) -> list[Piece]:
    """The pieces whose arcs are drawn."""
    pieces = [focus.piece] if focus else [piece for piece in chart.pieces if piece.arcs]
    return pieces if len(pieces) <= FEW else []


def draw_arcs(canvas: Canvas, piece: Piece, view: View, *, bold: bool) -> None:
    ink, stem = colour(piece.side), view.point(piece.at)
    longest = {arc[:2]: arc for arc in sorted(piece.arcs, key=lambda arc: arc.reach)}
    for arc in longest.values():
        canvas.tint([stem, *view.points(rim_of(piece, arc))], ink, 0.13 if bold else 0.05)
    for arc in piece.arcs:
        rim = view.points(rim_of(piece, arc))
        strength = 0.65 if bold or not arc.width else 0.35  # a boresight is nothing but its line
        canvas.line(rim if arc.width >= 360 else [stem, *rim, stem], faded(ink, strength), 1.5)


def draw_path(canvas: Canvas, piece: Piece, view: View) -> None:
    ink = faded(colour(piece.side), 0.6)
    for start, end in pairwise(view.points([*piece.path, piece.at])):
        dashes(canvas, start, end, ink)
    if piece.path:
        canvas.ring(view.point(piece.path[0]), 5, ink, 2)


def draw_course(canvas: Canvas, piece: Piece, view: View) -> None:
    """A band as wide as the ordnance, to an arrowhead where it will stop."""
    if piece.course:
        band(canvas, view.points([piece.at, *piece.course]), colour(piece.side), max(2 * piece.base * view.scale, 9))


def band(canvas: Canvas, points: Sequence[Point], ink: str, width: float) -> None:
    canvas.line(points, faded(ink, 0.33), width)
    start, end = points[-2:]
    if start != end:
        arrowhead(canvas, start, towards(end, start, -4), faded(ink, 0.6), min(width + 12, 34))


def draw_move(canvas: Canvas, ghost: Piece, view: View) -> None:
    canvas.line(view.points([*ghost.path, ghost.at]), INK, 4)


def legs(tokens: Sequence[Token], shots: Sequence[Shot], view: View) -> Iterator[tuple[Point, Point]]:
    """The lines that labels had better not hide."""
    for shot in shots:
        yield from pairwise(shot.route)
    for piece, _, _ in tokens:
        yield from pairwise(view.points([*piece.path, piece.at, *piece.course]))
