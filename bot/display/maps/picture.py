"""Puts a map together."""

from collections.abc import Iterator
from math import dist
from typing import NamedTuple

from bot.display.canvas import INK, MARGIN, MUTED, PAPER, RULE, SMALL, TITLE, WIDTH, Box, Canvas, Point, shortened
from bot.display.maps.frames import Frame, frame_for
from bot.display.maps.key import ROW, draw_key, key_rows
from bot.display.maps.labels import BADGE, LINE, Stack, lay_out, stacked
from bot.display.maps.symbols import colour, counter, track
from bot.rules.core.chart import Chart

_HEADING = 52


class _Track(NamedTuple):
    past: Point | None
    now: Point
    future: Point | None
    ink: str


def draw(chart: Chart) -> bytes:
    """The map as a PNG."""
    frame = frame_for(chart, _HEADING)
    stacks, tracks = stacked(chart, frame), list(dict.fromkeys(_tracks(chart, frame)))
    lay_out(chart, frame, stacks, [box for course in tracks[:40] for box in _footprint(course)])
    key = key_rows(chart, stacks)
    canvas = Canvas(frame.box.bottom + len(key) * ROW + 2 * 10)
    frame.draw_grid(canvas)
    canvas.text((MARGIN, _HEADING / 2 + 2), shortened(chart.title, WIDTH - 2 * MARGIN, TITLE), size=TITLE)
    for course in tracks:
        track(canvas, *course)
    for stack in stacks:
        if stack.label is not None:
            canvas.line([stack.at, stack.label.nearest(stack.at)], MUTED, 1.5)
    for stack in reversed(stacks):
        _draw_counters(canvas, stack)
        _draw_label(canvas, stack)
    if not stacks:
        canvas.text(frame.box.centre, "Nothing is on the map.", align="centre")
    draw_key(canvas, key, frame.box.bottom + 10)
    return canvas.png()


def _tracks(chart: Chart, frame: Frame) -> Iterator[_Track]:
    for marker in chart.markers:
        now = frame.point(marker, marker.at)
        if frame.box.nearest(now) == now:
            past, future = (
                None if end is None else _cut(now, frame.point(marker, end), frame.box)
                for end in (marker.past, marker.future)
            )
            yield _Track(past, now, future, colour(marker.side))


def _cut(start: Point, end: Point, box: Box) -> Point:
    """Where a line from inside the box ends, or leaves it."""
    share = min(1 if b == a else (edge - a) / (b - a) for a, b, edge in zip(start, end, box.nearest(end), strict=True))
    return _between(start, end, share)


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _footprint(course: _Track) -> Iterator[Box]:
    """Spots along a track. Its ends count for most, since they are what players measure from."""
    for end in filter(None, (course.past, course.future)):
        if (length := dist(course.now, end)) > 1:
            yield from [Box.around(end, 9, 9)] * 3
            steps = min(int(length // 24), 8)
            yield from (Box.around(_between(course.now, end, n / steps), 4, 4) for n in range(1, steps))


def _draw_counters(canvas: Canvas, stack: Stack) -> None:
    (x, y), kinds = stack.at, stack.kinds
    if len(kinds) == 1 and len(stack.markers) > 1:
        counter(canvas, (x + 5, y - 5), *kinds[0])
    for number, (side, shape) in reversed(list(enumerate(kinds))):
        counter(canvas, (x + 18 * (number - (len(kinds) - 1) / 2), y), side, shape)


def _draw_label(canvas: Canvas, stack: Stack) -> None:
    if (box := stack.label) is None:
        return
    canvas.box(box, RULE, 6)
    canvas.box(box.inset(1), PAPER, 5)
    if stack.tag:
        canvas.text(box.centre, stack.tag, INK, align="centre")
    for number, (marker, text) in enumerate(stack.lines):
        x, y = box.left + 5, box.top + 1 + (number + 0.5) * LINE
        if marker is None:
            canvas.text((x, y), text, MUTED, SMALL)
            continue
        if stack.mixed:
            counter(canvas, (x + BADGE / 2 - 2, y), marker.side, marker.shape, 8)
        canvas.text((x + BADGE * stack.mixed, y), text, colour(marker.side))
