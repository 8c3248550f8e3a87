"""What stands under a map: the meaning of its symbols, and the names that would not fit on it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from bot.display.canvas import INK, MARGIN, MUTED, WIDTH, Canvas, Point, shortened, text_width
from bot.display.maps.frames import LIMIT
from bot.display.maps.labels import BADGE, Stack, fitted
from bot.display.maps.symbols import colour, counter
from bot.rules.core.chart import Chart, Shape

ROW = 35
_ROOM, _GAP = WIDTH - 2 * MARGIN, 16
_MAX_ROWS = 21  # any taller, and Discord shrinks the whole picture


class Item(NamedTuple):
    """A few words, perhaps after a small symbol."""

    text: str
    ink: str = MUTED
    symbol: Callable[[Canvas, Point], None] | None = None

    @property
    def width(self) -> float:
        return text_width(self.text) + (BADGE + 7 if self.symbol else 0)


def key_rows(chart: Chart, stacks: Sequence[Stack], tags: Sequence[str] = ()) -> list[list[Item]]:
    """The key, in rows. The longer it would be, the shorter names are cut, and the fewer each stack may list."""
    numbered = [stack for stack in stacks if stack.number]
    legend = flowed([item] for item in _legend(chart, tags))
    for room, most in ((_ROOM - 40, 999), (300, 999), (185, 999), (185, 48), (185, 24), (185, 10), (185, 4), (185, 1)):
        listings = [_listing(chart, stack, room, most) for stack in numbered]
        if len(rows := flowed(listings)) <= _MAX_ROWS or len(rows := flowed(_run_on(listings))) <= _MAX_ROWS:
            return legend + rows
    return [*legend, *rows[:_MAX_ROWS], [Item("The rest are in /battle status.")]]


def draw_key(canvas: Canvas, rows: Sequence[Sequence[Item]], top: float) -> None:
    for number, row in enumerate(rows):
        x, y = float(MARGIN), top + (number + 0.5) * ROW
        for item in row:
            if item.symbol:
                item.symbol(canvas, (x + BADGE / 2, y))
            canvas.text((x + item.width, y), item.text, item.ink, align="right")
            x += item.width + _GAP


def _legend(chart: Chart, tags: Sequence[str]) -> Iterator[Item]:
    for side, name in enumerate(chart.sides):
        yield Item(shortened(name, 300), colour(side), _counter(side, "ship"))
    examples = {marker.shape: marker.side for marker in chart.markers if marker.shape != "ship"}
    for shape, owner in examples.items():
        yield Item(shape, MUTED, _counter(owner, shape))
    if any(marker.past not in (None, marker.at) for marker in chart.markers):
        yield Item("○··· was")
    if any(marker.future not in (None, marker.at) for marker in chart.markers):
        yield Item("→ will be")
    if any(marker.jump_limit is not None for marker in chart.markers):
        yield Item("▬ jump limit", LIMIT)
    yield from tag_items(tags)


def tag_items(tags: Sequence[str]) -> Iterator[Item]:
    if tags:
        yield Item(f"{tags[0]}{f' to {tags[-1]}' if tags[1:] else ''}: named in the text")


def _counter(side: int | None, shape: Shape) -> Callable[[Canvas, Point], None]:
    return partial(counter, side=side, shape=shape, radius=12)


def _listing(chart: Chart, stack: Stack, room: float, most: int) -> list[Item]:
    entries = list(stack.entries(chart))
    names = [
        Item(fitted(m.name, extras, room), colour(m.side), _counter(m.side, m.shape)) for m, extras in entries[:most]
    ]
    more = [Item(f"and {len(entries) - most} more")] if len(entries) > most else []
    return [Item(f"{stack.number} {stack.where(chart)}".strip(), INK), *names, *more]


def _run_on(listings: Iterable[Sequence[Item]]) -> Iterator[Sequence[Item]]:
    """The listings in smaller groups, to fill every row. A number stays with its first name."""
    for number, first, *rest in listings:
        yield [number, first]
        yield from ([item] for item in rest)


def flowed(groups: Iterable[Sequence[Item]], room: float = _ROOM) -> list[list[Item]]:
    """Items in rows. A group that will not fit in what is left of a row starts the next."""
    rows: list[list[Item]] = []
    left = 0.0
    for group in groups:
        if sum(item.width + _GAP for item in group) - _GAP > left:
            left = 0
        for item in group:
            if item.width > left:
                rows.append([])
                left = room
            rows[-1].append(item)
            left -= item.width + _GAP
    return rows
