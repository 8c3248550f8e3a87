"""Which part of an endless map to show, at what scale, and its grid."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import count
from math import ceil, floor, sqrt

from bot.display.canvas import MARGIN, MUTED, PANEL, RULE, WIDTH, Box, Canvas, Point, text_width
from bot.rules.core.chart import Chart, Marker
from bot.rules.core.hexes import DIRECTIONS, Hex

_REACH = 14  # a fight this many hexes or bands each way from its middle can still be drawn cell by cell
_SCENERY = 10  # a planet left further behind than this is pointed to, not framed
_WAY_OUT = 20  # the edge of a jump limit is framed once a ship is this near to leaving it
_AXIS = 36
LIMIT, _LIMIT_PAPER, _LIMIT_PANEL = "#ff6b81", "#271823", "#37212f"
_ROOT3 = sqrt(3)


class Frame(ABC):
    """Turns positions into points of `box`. If `numbered`, a counter's position can be read off the grid."""

    box: Box
    numbered = False
    _limits: Sequence[tuple[Hex, int]]

    @abstractmethod
    def point(self, marker: Marker, at: Hex) -> Point:
        """Where a position of this marker falls, which may be outside the box."""

    @abstractmethod
    def draw_grid(self, canvas: Canvas) -> None:
        """Draw the cells, their numbers, and the jump limits."""

    def _stripe(self, at: Hex) -> str:
        """The colour of a cell in a shaded row or band."""
        return _LIMIT_PANEL if any(at.distance(centre) <= radius for centre, radius in self._limits) else PANEL


class HexFrame(Frame):
    """Hexes, under their column numbers and beside their row numbers. From far off, only those lines are drawn."""

    def __init__(self, shown: Sequence[Hex], top: float, markers: Sequence[Marker]) -> None:
        self._limits = _limits(markers)
        xs, ys = zip(*map(_centre, shown), strict=True)
        left = 14 + max(text_width(str(at.row * 10 if abs(at.row) > 7 else -9)) for at in shown)
        width, across, down = WIDTH - 6 - left, max(xs) - min(xs), max(ys) - min(ys)
        self.size = min(46, width / (across * 1.12 + 4), 640 / (down * 1.12 + 4))  # from centre to corner
        self.box = Box(left, top + _AXIS, left + width, top + _AXIS + max(420, (down * 1.12 + 4) * self.size))
        x, y = self.box.centre
        self._origin = x - (min(xs) + across / 2) * self.size, y - (min(ys) + down / 2) * self.size

    def point(self, marker: Marker, at: Hex) -> Point:
        return self._point(at)

    def draw_grid(self, canvas: Canvas) -> None:
        box, (x, y), wide, high = self.box, self._origin, 1.5 * self.size, _ROOT3 * self.size
        columns = range(ceil((box.left - x) / wide), floor((box.right - x) / wide) + 1)
        rows = range(ceil((box.top - y) / high), floor((box.bottom - y) / high) + 1)
        close = self.size >= 9
        edges = [self._edge(*limit) for limit in self._limits]
        for edge in edges:
            canvas.polygon(edge, _LIMIT_PAPER)
        if close:
            self._draw_hexes(canvas, columns, rows)
        for edge in edges:
            canvas.line([*edge, edge[0]], LIMIT, 3)
        canvas.clear_around(box)
        for column in ticks(columns, wide, _widest(columns) * 1.5 + 8):
            canvas.text((x + column * wide, box.top - _AXIS / 2), str(column), MUTED, align="centre")
            if not close:
                canvas.line([(x + column * wide, box.top), (x + column * wide, box.bottom)], RULE)
        for row in ticks(rows, high, 42 if close else 70):
            level = min(max(y + row * high, box.top + 12), box.bottom - 12)
            canvas.text((box.left - 6, level), str(row), MUTED, align="right")
            if not close:
                canvas.line([(box.left, y + row * high), (box.right, y + row * high)], RULE)

    def _draw_hexes(self, canvas: Canvas, columns: range, rows: range) -> None:
        """Every other row is shaded, so that the eye can follow its zigzag."""
        size, half = self.size, self.size * _ROOT3 / 2
        corners = [(-size, 0), (-size / 2, -half), (size / 2, -half), (size, 0), (size / 2, half), (-size / 2, half)]
        cells = [
            (at := Hex.at(column, row), self._point(at))
            for column in range(columns.start - 1, columns.stop + 1)
            for row in range(rows.start - 1, rows.stop + 1)
        ]
        for at, (x, y) in cells:
            if at.row % 2:
                canvas.polygon([(x + dx, y + dy) for dx, dy in corners], self._stripe(at))
        for _, (x, y) in cells:
            canvas.line([(x + dx, y + dy) for dx, dy in corners[:4]], RULE, 1.5)

    def _edge(self, centre: Hex, radius: int) -> list[Point]:
        """A hexagon that runs midway between the last hexes within the radius and the first beyond it."""
        (x, y), reach = self._point(centre), radius + 0.5
        neighbours = (self._point(centre.plus(step)) for step in DIRECTIONS.values())
        return [(x + (to_x - x) * reach, y + (to_y - y) * reach) for to_x, to_y in neighbours]

    def _point(self, at: Hex) -> Point:
        x, y = _centre(at)
        return self._origin[0] + x * self.size, self._origin[1] + y * self.size


class BandFrame(Frame):
    """Bands from left to right. Units that move together share a lane, so that tracks do not lie on one another."""

    _LANES, _LANE, _HEIGHT = 8, 104, 640  # a label of two lines fits between lanes, unless there are many

    def __init__(self, shown: Sequence[Hex], top: float, markers: Sequence[Marker]) -> None:
        self._limits = _limits(markers)
        low, high = min(at.q for at in shown), max(at.q for at in shown)
        spare = max(1, (high - low) // 12, ceil((6 - high + low) / 2))
        self._bands = range(low - spare, high + spare + 1)
        self._wide = (WIDTH - 2 * MARGIN) / len(self._bands)
        courses = dict.fromkeys(map(_course, sorted(markers, key=lambda marker: (marker.side is None, marker.side))))
        self._lanes = {course: number % self._LANES for number, course in enumerate(courses)}
        lanes = max(min(len(courses), self._LANES), 2)
        self._lane = min(self._LANE, self._HEIGHT / lanes)
        self.box = Box(MARGIN, top + _AXIS, WIDTH - MARGIN, top + _AXIS + lanes * self._lane + 30)
        self._ticks = ticks(self._bands, self._wide, _widest(self._bands) * 1.25 + 8)
        self.numbered = self._ticks.step == 1

    def point(self, marker: Marker, at: Hex) -> Point:
        return self._x(at.q), self.box.top + 15 + (self._lanes[_course(marker)] + 0.5) * self._lane

    def draw_grid(self, canvas: Canvas) -> None:
        (_, y), half = self.box.centre, (self.box.bottom - self.box.top) / 2
        limits = [Box.around((self._x(at.q), y), (radius + 0.5) * self._wide, half) for at, radius in self._limits]
        for limit in limits:
            canvas.box(limit, _LIMIT_PAPER)
        for band in self._ticks:
            canvas.text((self._x(band), self.box.top - _AXIS / 2), str(band), MUTED, align="centre")
            if self._wide < 8:
                canvas.box(Box.around((self._x(band), y), 0.5, half), RULE)
        for band in self._bands if self._wide >= 8 else ():
            if band % 2:
                canvas.box(Box.around((self._x(band), y), self._wide / 2, half), self._stripe(Hex(band, 0)))
            canvas.box(Box.around((self._x(band) - self._wide / 2, y), 0.3, half), RULE)
        for limit in limits:
            for x in (limit.left, limit.right):
                canvas.box(Box.around((x, y), 1.5, half), LIMIT)
        canvas.clear_around(self.box)

    def _x(self, band: int) -> float:
        return MARGIN + (band - self._bands.start + 0.5) * self._wide


def frame_for(chart: Chart, top: float) -> Frame:
    framed = action(chart.markers)
    shown = [*_worth_showing(framed), *_ways_out(framed, _limits(chart.markers))] or [Hex()]
    return (HexFrame if chart.grid == "hexes" else BandFrame)(shown, top, chart.markers)


def action(markers: Sequence[Marker]) -> Sequence[Marker]:
    """The markers to frame. A stray far from where the sides meet must not shrink the fight to a dot."""
    ships = [marker for marker in markers if marker.side is not None and marker.shape in ("ship", "craft")]

    def interest(centre: Hex) -> tuple[int, int]:
        near = [ship.side for ship in ships if ship.at.distance(centre) <= 2 * _REACH]
        return len(set(near)), len(near)

    if not ships:
        return markers
    centre = max(dict.fromkeys(ship.at for ship in ships), key=interest)
    if interest(centre)[0] < min(2, len({ship.side for ship in ships})):
        return ships
    near = [marker for marker in markers if marker.at.distance(centre) <= 2 * _REACH]
    manned = {marker.at for marker in near if marker.side is not None}
    return [
        marker for marker in near if marker.at in manned or any(marker.at.distance(at) <= _SCENERY for at in manned)
    ]


def _worth_showing(markers: Sequence[Marker]) -> Iterator[Hex]:
    """Where they are, and where a side's units will be. Other tracks may run off the map if they are long."""
    for marker in markers:
        ends = (marker.at, marker.past, marker.future)
        yield from (end for end in ends if end is not None and end.distance(marker.at) <= _REACH)
        if marker.side is not None and marker.future is not None:
            yield marker.future


def _limits(markers: Sequence[Marker]) -> list[tuple[Hex, int]]:
    return [(marker.at, marker.jump_limit) for marker in markers if marker.jump_limit is not None]


def _ways_out(markers: Sequence[Marker], limits: Sequence[tuple[Hex, int]]) -> Iterator[Hex]:
    """For each ship within a jump limit, the first place outside it, straight away from its centre."""
    for at in {marker.at for marker in markers if marker.shape == "ship"}:
        for centre, radius in limits:
            away = at.minus(centre)
            if 0 < away.length <= radius < away.length + _WAY_OUT:
                yield centre.plus(Hex(*(round(part * (radius + 1) / away.length) for part in away)))


def _centre(at: Hex) -> Point:
    """In hex sizes, such that odd columns are level with their row's number."""
    return 1.5 * at.q, _ROOT3 * (at.r + (at.q + 1) / 2)


def _course(marker: Marker) -> object:
    return marker.side, marker.past, marker.at, marker.future


def _widest(numbers: range) -> float:
    return max(text_width(str(number)) for number in (numbers.start, numbers.stop))


def ticks(numbers: range, pitch: float, room: float) -> range:
    """The round numbers among these that are at least `room` pixels apart."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if step * pitch >= room)
    return range(-(-numbers.start // step) * step, numbers.stop, step)
