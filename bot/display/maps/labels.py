"""Gathers units that would overlap into stacks, and finds each stack's label a clear place."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from math import dist
from typing import NamedTuple

from bot.display.canvas import PAPER, RULE, Box, Canvas, Point, between, shortened, text_width
from bot.display.maps.frames import Frame
from bot.display.maps.symbols import RADIUS
from bot.display.maps.wording import by_importance, coordinates, merged, place
from bot.rules.core.chart import Chart, Marker, Shape
from bot.rules.core.hexes import Hex

LINE = 31
BADGE = 28  # room for a small counter before a name
_MAX_NAMES, _MAX_LABELS, _MAX_WIDTH = 3, 12, 400
_HEAD = 14  # the room round the point of an arrow
_LONG_ARROW = 14  # cells, beyond which nobody counts them
NEAR, FAR = (1, 16, 40), (2, 24, 56, 90)  # gaps to try between a thing and its label
_BEARINGS = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))


class Tip(NamedTuple):
    """The place that an arrow points to, written beside its head."""

    at: Point
    label: Box
    text: str
    side: int | None


@dataclass
class Stack:
    """Units drawn at one point. Its `label` holds their names or, if they are in the key instead, its `number`.

    If its arrows do not speak for themselves, it is `unclear`, and says where each unit is heading.
    """

    at: Point
    off_map: bool
    markers: list[Marker] = field(default_factory=list)
    lines: list[tuple[Marker | None, str]] = field(default_factory=list)
    label: Box | None = None
    number: str = ""
    unclear: bool = False

    @property
    def kinds(self) -> list[tuple[int | None, Shape]]:
        """The counters to draw: one for each side before a second for any."""
        kinds = list(dict.fromkeys((marker.side, marker.shape) for marker in self.markers))
        firsts = {side: (side, shape) for side, shape in reversed(kinds)}
        return sorted(kinds, key=lambda kind: kind not in firsts.values())[:3]

    @property
    def box(self) -> Box:
        return Box.around(self.at, RADIUS + 2 + 10 * (len(self.kinds) - 1), RADIUS + 2)

    @property
    def mixed(self) -> bool:
        return len(self.kinds) > 1

    @property
    def scattered(self) -> bool:
        return len({marker.at for marker in self.markers}) > 1

    def where(self, chart: Chart) -> str:
        places = "" if self.scattered else place(chart, self.markers[0].at)
        return f"{places} off map".strip() if self.off_map else places

    def entries(self, chart: Chart) -> Iterator[tuple[Marker, str]]:
        """Each name, and what to add to it."""
        for marker in merged(self.markers):
            at = f" · {place(chart, marker.at)}" if self.scattered else ""
            heading = f" → {coordinates(chart, marker.future)}" if self.unclear and marker.future else ""
            yield marker, at + heading + (f" · {marker.note}" if marker.note else "")


def stacked(chart: Chart, frame: Frame) -> list[Stack]:
    """The stacks, most important first. What lies beyond the frame is pinned to its edge."""
    stacks: list[Stack] = []
    for marker in by_importance(chart.markers):
        true = frame.point(marker, marker.at)
        at, off_map = frame.box.inset(RADIUS).nearest(true), frame.box.nearest(true) != true
        stack = next((near for near in stacks if dist(near.at, at) < 1.5 * RADIUS and near.off_map == off_map), None)
        if stack is None:
            stacks.append(stack := Stack(at, off_map))
        stack.markers.append(marker)
    for stack in stacks:
        stack.unclear = _unclear(stack, frame)
    return stacks


def lay_out(chart: Chart, frame: Frame, stacks: Sequence[Stack], tracks: Sequence[Box]) -> None:
    """Label each stack with its names or, where those will not fit, with a number. Names never hide an arrow's head.

    `tracks` are best left uncovered.
    """
    taken, numbers = [stack.box for stack in stacks], count(1)
    heads = [Box.around(at, _HEAD, _HEAD) for stack in stacks[:_MAX_LABELS] for at, _, _ in _heads(frame, stack)]
    for rank, stack in enumerate(stacks):
        stack.lines = _lines(chart, frame, stack) if rank < _MAX_LABELS else []
        if stack.lines:
            width = max(_width(stack, *line) for line in stack.lines) + 10
            stack.label = clear_place(stack.box, (width, len(stack.lines) * LINE + 2), frame.box, taken + heads, tracks)
        if stack.label is None:
            stack.lines, stack.number = [], f"#{next(numbers)}"
            stack.label = clear_place(stack.box, (text_width(stack.number) + 8, LINE), frame.box, taken, tracks, NEAR)
        if stack.label is not None:
            taken.append(stack.label)


def tips(chart: Chart, frame: Frame, stacks: Sequence[Stack]) -> list[Tip]:
    """Labels for the arrows of unclear stacks, wherever the stacks' own labels have left room."""
    heads = {
        at: (coordinates(chart, future), side)
        for stack in stacks[:_MAX_LABELS]
        if stack.unclear
        for at, future, side in _heads(frame, stack)
        if dist(stack.at, at) > 1.5 * RADIUS
    }
    taken = [box for stack in stacks for box in (stack.box, stack.label) if box]
    taken += [Box.around(at, _HEAD, _HEAD) for at in heads]
    found = []
    for at, (text, side) in list(heads.items())[:_MAX_LABELS]:
        if label := clear_place(Box.around(at, _HEAD, _HEAD), (text_width(text) + 8, LINE), frame.box, taken, (), NEAR):
            taken.append(label)
            found.append(Tip(at, label, text, side))
    return found


def fitted(name: str, extras: str, room: float) -> str:
    """A name and what follows it, in one line. What follows gives way before the name is cut to a stump."""
    extras = _trimmed(extras, room - min(text_width(name), 170))
    return shortened(name, room - text_width(extras)) + extras


def _trimmed(extras: str, room: float) -> str:
    while extras and text_width(extras) > room:
        extras = extras.rpartition(" · ")[0]
    return extras


def _heads(frame: Frame, stack: Stack) -> list[tuple[Point, Hex, int | None]]:
    """Where each of a stack's arrows ends in the picture, the place that it points to, and its side."""
    moving = () if stack.off_map else stack.markers
    ends = dict.fromkeys((frame.point(each, each.future), each.future, each.side) for each in moving if each.future)
    return [(frame.box.cut(stack.at, at), future, side) for at, future, side in ends]


def _unclear(stack: Stack, frame: Frame) -> bool:
    """Whether its units part company, or an arrow is missing, too short to see or too long to count along."""
    moving = [(marker, marker.future) for marker in stack.markers if marker.future is not None]
    return len({marker.future for marker in stack.markers}) > 1 or any(
        stack.off_map or marker.at.distance(to) > _LONG_ARROW or dist(stack.at, frame.point(marker, to)) < 1.5 * RADIUS
        for marker, to in moving
    )


def _lines(chart: Chart, frame: Frame, stack: Stack) -> list[tuple[Marker | None, str]]:
    """The lines of a label, or none if it would be too big. Those with no marker are about them all."""
    entries = list(stack.entries(chart))
    if len(entries) > _MAX_NAMES:
        return []
    where, shared = "" if frame.numbered and not (stack.off_map or stack.unclear) else stack.where(chart), ""
    if len({extras for _, extras in entries}) == 1:
        entries, shared = [(marker, "") for marker, _ in entries], entries[0][1]
    if chart.grid == "bands" and where and len(entries) == 1 and not shared:  # one line keeps to its own lane
        entries, where = [(entries[0][0], f" · {where}")], ""
    lines: list[tuple[Marker | None, str]] = [(m, fitted(m.name, extras, _MAX_WIDTH)) for m, extras in entries]
    footing = (where + _trimmed(shared, _MAX_WIDTH - text_width(where))).removeprefix(" · ")
    return [*lines, (None, footing)] if footing else lines


def footprint(start: Point, end: Point, pitch: float = 24) -> Iterator[Box]:
    """Spots along a line, for labels to keep off."""
    steps = min(int(dist(start, end) // pitch), 8)
    return (Box.around(between(start, end, n / steps), 4, 4) for n in range(1, steps))


def plate(canvas: Canvas, box: Box) -> None:
    """The ground that a label is written on."""
    canvas.box(box, RULE, 6)
    canvas.box(box.inset(1), PAPER, 5)


def _width(stack: Stack, marker: Marker | None, text: str) -> float:
    return text_width(text) + (BADGE if marker and stack.mixed else 0)


def clear_place(
    beside: Box,
    size: Point,
    within: Box,
    taken: Sequence[Box],
    tracks: Sequence[Box],
    gaps: Sequence[int] = FAR,
) -> Box | None:
    """The place near a box that covers no counter or label, and the least of any track."""
    (x, y), half_width, half_height = beside.centre, size[0] / 2, size[1] / 2
    room = Box(
        within.left + half_width, within.top + half_height, within.right - half_width, within.bottom - half_height
    )
    across, down = beside.right - x + half_width, beside.bottom - y + half_height
    area = Box.around((x, y), across + half_width + gaps[-1], down + half_height + gaps[-1]).inset(-half_width)
    taken, tracks = [box for box in taken if box.meets(area)], [box for box in tracks if box.meets(area)]
    best: tuple[float, Box] | None = None
    for gap in gaps:
        for dx, dy in _BEARINGS:
            box = Box.around(room.nearest((x + dx * (across + gap), y + dy * (down + gap))), half_width, half_height)
            cost = dist((x, y), box.nearest((x, y))) // 8
            if (best is None or cost < best[0]) and not any(map(box.meets, taken)):
                cost += 2 * sum(map(box.meets, tracks))
                best = (cost, box) if best is None or cost < best[0] else best
    return best[1] if best else None
