"""The table and what lies flat on it: zones, terrain and blast markers. Also its scale, and the inset of it all."""

from math import ceil, floor

from bot.display.canvas import INK, MUTED, PANEL, PAPER, RULE, Box, Canvas, Point, faded, text_width
from bot.display.maps.frames import ticks
from bot.display.maps.symbols import colour
from bot.display.maps.table.view import AXIS, View, ahead, is_ship
from bot.rules.core.table_chart import Spot, TableChart, Terrain, TerrainKind

TERRAIN: dict[TerrainKind, str] = {"asteroids": "#c9a678", "cloud": "#b48cf0", "planet": "#7fd0b0"}
BLAST, REACH = "#ff5c6c", "#8ef08a"
INSET = 156, 104
_OFF_TABLE = "#000000"


def draw_ground(canvas: Canvas, chart: TableChart, view: View) -> None:
    (length, depth), scale = chart.size, view.scale
    table = Box.bounding(view.points([(0, 0), chart.size]))
    canvas.box(view.box, _OFF_TABLE)
    canvas.box(table, PAPER)
    for zone in chart.zones:
        _area(canvas, view.points(zone.corners), colour(zone.side), 0.14)
    _draw_reach(canvas, chart, view)
    columns, rows = _grid(chart, view)
    for x in columns:
        canvas.line(view.points([(x, 0), (x, depth)]), PANEL, 2)
    for y in rows:
        canvas.line(view.points([(0, y), (length, y)]), PANEL, 2)
    canvas.line(_closed(_corners(table)), MUTED, 2)
    for terrain in chart.terrain:
        _draw_terrain(canvas, terrain, view)
    for at in chart.blasts:
        blast(canvas, view.point(at), max(chart.blast_radius * scale, 3.5))


def draw_axes(canvas: Canvas, chart: TableChart, view: View) -> None:
    """Wipe what has spilt from the view, and number its grid, so that a place can be read off and typed."""
    canvas.clear_around(view.box)
    canvas.line(_closed(_corners(view.box)), RULE, 1.5)
    columns, rows = _grid(chart, view)
    for x in columns:
        canvas.text((view.point((x, 0))[0], view.box.top - AXIS / 2), str(x), MUTED, align="centre")
    for y in rows:
        level = min(max(view.point((0, y))[1], view.box.top + 12), view.box.bottom - 12)
        canvas.text((view.box.left - 6, level), str(y), MUTED, align="right")


def draw_scale(canvas: Canvas, chart: TableChart, view: View, at: Point) -> None:
    (x, y), step = at, _grid(chart, view)[0].step
    end = x + step * view.scale
    canvas.line([(x, y - 8), (x, y + 4), (end, y + 4), (end, y - 8)], INK, 3)
    canvas.text((end + 10, y), f"{step} {chart.unit}")


def draw_inset(canvas: Canvas, chart: TableChart, view: View, top_right: Point) -> None:
    """The whole table, with the part in view outlined."""
    (length, depth), (right, top) = chart.size, top_right
    scale, table = min(INSET[0] / length, INSET[1] / depth), Box(0, 0, *chart.size)

    def point(at: Spot) -> Point:
        x, y = table.nearest(at)
        return right - (length - x) * scale, top + (depth - y) * scale

    canvas.box(Box.bounding(map(point, _corners(table))), RULE)
    seen = [point(corner) for corner in _corners(view.seen)]
    canvas.polygon(seen, PAPER)
    for terrain in chart.terrain:
        canvas.polygon(map(point, _outline(terrain)), faded(TERRAIN[terrain.kind], 0.5))
    canvas.line(_closed(seen), INK, 2)
    for piece in chart.pieces:
        canvas.disc(point(piece.at), 4 if is_ship(piece) else 2, colour(piece.side))


def blast(canvas: Canvas, at: Point, radius: float = 8) -> None:
    canvas.disc(at, radius, faded(BLAST, 0.45))
    canvas.polygon([ahead(at, 30 * n, radius * (0.45 if n % 2 else 1)) for n in range(12)], BLAST)


def swatch(canvas: Canvas, at: Point, ink: str) -> None:
    _area(canvas, _corners(Box.around(at, 11, 11)), ink, 0.25)


def _draw_reach(canvas: Canvas, chart: TableChart, view: View) -> None:
    """Every outline goes under every filling, so that areas which overlap show as one."""
    areas = [view.points(area) for area in chart.reach if area]
    for area in areas:
        canvas.line([*area, area[0]], faded(REACH, 0.8), 4)
    for area in areas:
        if len(area) > 2:
            canvas.polygon(area, faded(REACH, 0.25))


def _draw_terrain(canvas: Canvas, terrain: Terrain, view: View) -> None:
    ink, outline = TERRAIN[terrain.kind], view.points(_outline(terrain))
    if terrain.well:
        canvas.ring(view.point(terrain.at), (terrain.radius + terrain.well) * view.scale, faded(ink, 0.45), 1.5)
    _area(canvas, outline, ink, 0.4 if terrain.kind == "planet" else 0.25)
    if terrain.kind == "asteroids":  # told from a cloud by more than its colour
        x, y = Box.bounding(outline).centre
        for number, (far_x, far_y) in enumerate(outline[:: max(len(outline) // 5, 1)] * 2):
            share = (0.7, 0.3, 0.5)[number % 3]
            canvas.disc((x + (far_x - x) * share, y + (far_y - y) * share), 3.5, faded(ink, 0.7))


def _area(canvas: Canvas, outline: list[Point], ink: str, strength: float) -> None:
    canvas.tint(outline, ink, strength)
    canvas.line(_closed(outline), faded(ink, 0.65), 2)


def _grid(chart: TableChart, view: View) -> tuple[range, range]:
    seen, room = view.seen, text_width("000") + 24
    spans = (seen.left, seen.right, chart.size[0]), (seen.top, seen.bottom, chart.size[1])
    columns, rows = (
        ticks(range(ceil(max(low, 0)), floor(min(high, edge)) + 1), view.scale, room) for low, high, edge in spans
    )
    return columns, rows


def _outline(terrain: Terrain) -> list[Spot]:
    return list(terrain.corners) or [ahead(terrain.at, bearing, terrain.radius) for bearing in range(0, 360, 6)]


def _corners(box: Box) -> list[Point]:
    return [(box.left, box.top), (box.right, box.top), (box.right, box.bottom), (box.left, box.bottom)]


def _closed(points: list[Point]) -> list[Point]:
    return [*points, points[0]]
