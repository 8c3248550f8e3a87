"""Gathers units that would overlap into stacks, and finds each stack's label a clear place."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import dist

from bot.display.canvas import SMALL, Box, Point, shortened, text_width
from bot.display.maps.frames import Frame
from bot.display.maps.symbols import RADIUS
from bot.display.maps.wording import by_importance, merged, place
from bot.rules.core.chart import Chart, Marker, Shape

LINE = 25
BADGE = 22  # room for a small counter before a name
_MAX_NAMES, _MAX_LABELS, _MAX_WIDTH = 4, 24, 290
_BEARINGS = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))


@dataclass
class Stack:
    """Units drawn at one point. Its `label` holds their names or, if they are in the key instead, its `tag`."""

    at: Point
    off_map: bool
    markers: list[Marker] = field(default_factory=list)
    lines: list[tuple[Marker | None, str]] = field(default_factory=list)
    label: Box | None = None
    tag: str = ""

    @property
    def kinds(self) -> list[tuple[int | None, Shape]]:
        """The counters to draw: one for each side before a second for any."""
        kinds = list(dict.fromkeys((marker.side, marker.shape) for marker in self.markers))
        firsts = {side: (side, shape) for side, shape in reversed(kinds)}
        return sorted(kinds, key=lambda kind: kind not in firsts.values())[:3]

    @property
    def box(self) -> Box:
        return Box.around(self.at, RADIUS + 2 + 9 * (len(self.kinds) - 1), RADIUS + 2)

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
            extras = (place(chart, marker.at) if self.scattered else "", marker.note)
            yield marker, "".join(f" · {extra}" for extra in extras if extra)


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
    return stacks


def lay_out(chart: Chart, frame: Frame, stacks: Sequence[Stack], tracks: Sequence[Box]) -> None:
    """Label each stack with its names or, where those will not fit, with a tag. `tracks` are best left uncovered."""
    taken, tags = [stack.box for stack in stacks], 0
    for number, stack in enumerate(stacks):
        stack.lines = _lines(chart, frame, stack) if number < _MAX_LABELS else []
        if stack.lines:
            width = max(_width(stack, *line) for line in stack.lines) + 10
            stack.label = _clear_place(stack, (width, len(stack.lines) * LINE + 2), frame.box, taken, tracks)
        if stack.label is None:
            stack.lines, stack.tag = [], f"#{(tags := tags + 1)}"
            stack.label = _clear_place(stack, (text_width(stack.tag) + 8, LINE), frame.box, taken, (), (0, 14))
        if stack.label is not None:
            taken.append(stack.label)


def fitted(name: str, extras: str, room: float) -> str:
    """A name and what follows it, in one line. What follows gives way before the name is cut to a stump."""
    while extras and text_width(extras) > room - min(text_width(name), 150):
        extras = extras.rpartition(" · ")[0]
    return shortened(name, room - text_width(extras)) + extras


def _lines(chart: Chart, frame: Frame, stack: Stack) -> list[tuple[Marker | None, str]]:
    """The lines of a label, or none if it would be too big. Those with no marker are small print."""
    entries = list(stack.entries(chart))
    if len(entries) > _MAX_NAMES:
        return []
    small = ["" if frame.numbered and not stack.off_map else stack.where(chart)]
    if len({extras for _, extras in entries}) == 1:
        entries, small = [(marker, "") for marker, _ in entries], [*small, entries[0][1].removeprefix(" · ")]
    lines: list[tuple[Marker | None, str]] = [(m, fitted(m.name, extras, _MAX_WIDTH)) for m, extras in entries]
    footing = shortened(" · ".join(filter(None, small)), _MAX_WIDTH, SMALL)
    return [*lines, (None, footing)] if footing else lines


def _width(stack: Stack, marker: Marker | None, text: str) -> float:
    return text_width(text, SMALL) if marker is None else text_width(text) + BADGE * stack.mixed


def _clear_place(
    stack: Stack,
    size: Point,
    within: Box,
    taken: Sequence[Box],
    tracks: Sequence[Box],
    gaps: Sequence[int] = (2, 24, 56, 90),
) -> Box | None:
    """The place near a stack that covers no counter or label, and the least of any track."""
    (x, y), half_width, half_height = stack.at, size[0] / 2, size[1] / 2
    room = Box(
        within.left + half_width, within.top + half_height, within.right - half_width, within.bottom - half_height
    )
    across, down = stack.box.right - x + half_width, stack.box.bottom - y + half_height
    area = Box.around(stack.at, across + half_width + gaps[-1], down + half_height + gaps[-1]).inset(-half_width)
    taken, tracks = [box for box in taken if box.meets(area)], [box for box in tracks if box.meets(area)]
    best: tuple[float, Box] | None = None
    for gap in gaps:
        for dx, dy in _BEARINGS:
            box = Box.around(room.nearest((x + dx * (across + gap), y + dy * (down + gap))), half_width, half_height)
            cost = dist(stack.at, box.nearest(stack.at)) // 8
            if (best is None or cost < best[0]) and not any(map(box.meets, taken)):
                cost += 2 * sum(map(box.meets, tracks))
                best = (cost, box) if best is None or cost < best[0] else best
    return best[1] if best else None
