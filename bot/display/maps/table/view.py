"""Which part of the table to show, and at what scale."""

from collections.abc import Iterable, Iterator
from math import ceil

from bot.display.canvas import WIDTH, Box, Point, text_width
from bot.rules.core.table import geometry
from bot.rules.core.table_chart import Arc, Piece, Spot, TableChart

AXIS = 32
FEW = 6  # ships; among more, arcs and whole paths cost more than they tell
_SHORTEST, _TALLEST = 380, 680
_SPARE = 56  # pixels round the action, for symbols and labels
# Shares of the table's length, so that they serve centimetres and inches alike.
_NARROWEST, _NEARBY, _FRAMED_REACH = 1 / 4, 1 / 6, 1 / 4


class View:
    """Turns places on the table into points of `box`. `seen` is the part shown, with its least y as its top."""

    def __init__(self, chart: TableChart, top: float) -> None:
        length, depth = chart.size
        table = Box(0, 0, length, depth)
        action = Box.bounding(map(table.inset(-length * _NEARBY).nearest, _action(chart)))
        across, up = max(action.right - action.left, length * _NARROWEST), max(action.bottom - action.top, 1)
        left = 12 + text_width(f"{depth:.0f}")
        width = WIDTH - 8 - left
        whole = min((width - _SPARE) / length, (_TALLEST - _SPARE) / depth)
        self.scale = min((width - 2 * _SPARE) / across, (_TALLEST - 2 * _SPARE) / up)
        if table.holds(action[:2]) and table.holds(action[2:]):
            self.scale = max(self.scale, whole)
        least = _SHORTEST + 16 * min(len(chart.pieces), 12)  # each label needs room
        height = min(max(least, up * self.scale + 2 * _SPARE), _TALLEST)
        self.box = Box(left, top + AXIS, left + width, top + AXIS + height)
        half_width, half_height, rim = width / 2 / self.scale, height / 2 / self.scale, _SPARE / 2 / self.scale
        x = _middle(action.left, action.right, half_width - rim, length)
        y = _middle(action.top, action.bottom, half_height - rim, depth)
        self.seen = Box.around((x, y), half_width, half_height)

    def point(self, at: Spot) -> Point:
        return (
            self.box.left + (at[0] - self.seen.left) * self.scale,
            self.box.bottom - (at[1] - self.seen.top) * self.scale,
        )

    def points(self, places: Iterable[Spot]) -> list[Point]:
        return [self.point(at) for at in places]


def focus_of(chart: TableChart) -> Piece | None:
    return next((piece for piece in chart.pieces if piece.name == chart.focus), None)


def ghost_of(chart: TableChart) -> Piece | None:
    """The focus as it would stand after the previewed move."""
    if (focus := focus_of(chart)) is None or (move := chart.preview) is None:
        return None
    *path, end = focus.at, *move.path
    return focus.but(at=end, heading=move.heading, path=tuple(path), targets=move.targets)


def threats_to(chart: TableChart, focus: Piece) -> list[Piece]:
    """Those that can shoot the focus, or could after the previewed move."""
    if chart.preview:
        return [piece for piece in chart.pieces if piece.name in chart.preview.threats]
    return [piece for piece in chart.pieces if focus.name in piece.targets]


def is_ship(piece: Piece) -> bool:
    return piece.kind in ("ship", "station")


def ahead(at: Spot, bearing: float, distance: float) -> Spot:
    return geometry.Point(*at).moved(bearing, distance)


def rim_of(piece: Piece, arc: Arc) -> list[Spot]:
    """The curve at an arc's full range."""
    first, steps = piece.heading + arc.centre - arc.width / 2, max(ceil(arc.width / 5), 1)
    return [ahead(piece.at, first + arc.width * step / steps, arc.reach) for step in range(steps + 1)]


def _middle(low: float, high: float, half: float, extent: float) -> float:
    """The middle of the action, slid along to show more table and less of what lies beyond its edge."""
    least, most = min(low, 0) + half, max(high, extent) - half
    return (least + most) / 2 if least > most else min(max((low + high) / 2, least), most)


def _action(chart: TableChart) -> list[Spot]:
    if focus := focus_of(chart):
        return list(_close_up(chart, focus))
    fighting = [piece for piece in chart.pieces if is_ship(piece) and piece.condition != "hulk"] or chart.pieces
    places = [at for piece in fighting for at in (piece.at, *(piece.path if len(fighting) <= FEW else ()))]
    places += [corner for zone in chart.zones for corner in zone.corners]
    if not places:
        return [(0, 0), chart.size]
    # A drifting hulk or a salvo that missed must not shrink the fight.
    near = Box.bounding(places).inset(-chart.size[0] * _NEARBY)
    for piece in chart.pieces:
        if near.holds(piece.course[-1] if piece.course else piece.at):
            places += [piece.at, *piece.course]
    return places


def _close_up(chart: TableChart, focus: Piece) -> Iterator[Spot]:
    shooter, table = ghost_of(chart) or focus, Box(0, 0, *chart.size)
    yield from (shooter.at, *shooter.path, *focus.course)
    yield from (table.nearest(corner) for area in chart.reach for corner in area)
    yield from (piece.at for piece in chart.pieces if piece.name in shooter.targets)
    yield from (piece.at for piece in threats_to(chart, focus))
    for arc in shooter.arcs:
        framed = arc._replace(reach=min(arc.reach, chart.size[0] * _FRAMED_REACH))
        yield from map(table.nearest, rim_of(shooter, framed))
