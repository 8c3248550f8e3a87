"""Puts a map together."""

from collections.abc import Iterator
from math import dist
from typing import NamedTuple

from bot.display.canvas import INK, MARGIN, MUTED, PAPER, TITLE, WIDTH, Box, Canvas, Point, shortened
from bot.display.maps.frames import Frame, frame_for
from bot.display.maps.key import ROW, draw_key, key_rows
from bot.display.maps.labels import BADGE, LINE, Stack, footprint, lay_out, plate, stacked, tips
from bot.display.maps.symbols import arrow, colour, counter, trail
from bot.display.maps.tags import tagged, tags
from bot.rules.core.chart import Chart

HEADING = 54


class _Track(NamedTuple):
    past: Point
    now: Point
    future: Point
    ink: str


def draw(chart: Chart) -> bytes:
    """The map as a PNG."""
    tag_of = tags(chart)
    chart = tagged(chart, tag_of)
    frame = frame_for(chart, HEADING)
    stacks, tracks = stacked(chart, frame), list(dict.fromkeys(_tracks(chart, frame)))
    lay_out(chart, frame, stacks, [box for course in tracks[:40] for box in _footprint(course, frame.box)])
    key = key_rows(chart, stacks, list(tag_of.values()))
    canvas = Canvas(frame.box.bottom + len(key) * ROW + 2 * 10)
    frame.draw_grid(canvas)
    draw_title(canvas, chart.title)
    for past, now, _, ink in tracks:
        trail(canvas, now, past, ink, frame.box)
    for _, now, future, ink in tracks:
        arrow(canvas, now, future, ink, frame.box)
    for tip in tips(chart, frame, stacks):
        canvas.line([tip.at, tip.label.nearest(tip.at)], MUTED, 1.5)
        canvas.box(tip.label, PAPER, 6)
        canvas.text(tip.label.centre, tip.text, colour(tip.side), align="centre")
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


def draw_title(canvas: Canvas, title: str) -> None:
    canvas.text((MARGIN, HEADING / 2 + 2), shortened(title, WIDTH - 2 * MARGIN, TITLE), size=TITLE)


def _tracks(chart: Chart, frame: Frame) -> Iterator[_Track]:
    for marker in chart.markers:
        now = frame.point(marker, marker.at)
        if frame.box.nearest(now) == now:
            past, future = (frame.point(marker, end or marker.at) for end in (marker.past, marker.future))
            yield _Track(past, now, future, colour(marker.side))


def _footprint(course: _Track, within: Box) -> Iterator[Box]:
    """Spots along a track. Its ends count for most, since they are what players measure from."""
    for true_end, weight in ((course.past, 2), (course.future, 5)):
        end = within.cut(course.now, true_end)
        if dist(course.now, end) > 1:
            yield from [Box.around(end, 12, 12)] * weight
            yield from footprint(course.now, end)


def _draw_counters(canvas: Canvas, stack: Stack) -> None:
    (x, y), kinds = stack.at, stack.kinds
    if len(kinds) == 1 and len(stack.markers) > 1:
        counter(canvas, (x + 5, y - 5), *kinds[0])
    for number, (side, shape) in reversed(list(enumerate(kinds))):
        counter(canvas, (x + 20 * (number - (len(kinds) - 1) / 2), y), side, shape)


def _draw_label(canvas: Canvas, stack: Stack) -> None:
    if (box := stack.label) is None:
        return
    plate(canvas, box)
    if stack.number:
        canvas.text(box.centre, stack.number, INK, align="centre")
    for number, (marker, text) in enumerate(stack.lines):
        x, y = box.left + 5, box.top + 1 + (number + 0.5) * LINE
        if marker is None:
            canvas.text((x, y), text, MUTED)
            continue
        if stack.mixed:
            counter(canvas, (x + BADGE / 2 - 2, y), marker.side, marker.shape, 10)
        canvas.text((x + BADGE * stack.mixed, y), text, colour(marker.side))
