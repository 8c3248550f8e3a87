"""Tags such as [A], which stand on a map for names that its font cannot draw."""

import unicodedata
from collections.abc import Iterable, Iterator
from itertools import count, product
from string import ascii_uppercase

from bot.display.canvas import can_draw
from bot.rules.core.chart import Chart
from bot.rules.core.table_chart import AnyChart


def tags(chart: AnyChart) -> dict[str, str]:
    """The tag of each unit or side that needs one, by its name."""
    units = chart.markers if isinstance(chart, Chart) else chart.pieces
    names = dict.fromkeys([*chart.sides, *(unit.name for unit in units)])
    unused = unused_tags(names)
    return {name: next(unused) for name in names if not all(map(can_draw, _composed(name)))}


def unused_tags(texts: Iterable[str]) -> Iterator[str]:
    every = (f"[{''.join(letters)}]" for length in count(1) for letters in product(ascii_uppercase, repeat=length))
    written = " ".join(texts)
    return (tag for tag in every if tag not in written)


def tag_key(chart: AnyChart) -> list[str]:
    """What each tag stands for, in plain text, to go beside the picture. Most maps have none."""
    return [f"{tag} is {name}" for name, tag in tags(chart).items()]


def tagged(chart: Chart, tag_of: dict[str, str]) -> Chart:
    """The chart with each of those names replaced by its tag, and whatever of it can be drawn."""
    shown = stand_ins(tag_of)
    return chart.but(
        title=tagged_title(chart, shown),
        sides=tuple(shown.get(side, side) for side in chart.sides),
        markers=tuple(m.but(name=shown[m.name]) if m.name in shown else m for m in chart.markers),
    )


def stand_ins(tag_of: dict[str, str]) -> dict[str, str]:
    """What is drawn in place of each of those names."""
    return {name: " ".join([tag, *_drawable(name).split()]) for name, tag in tag_of.items()}


def tagged_title(chart: AnyChart, shown: dict[str, str]) -> str:
    title = chart.title
    for side in sorted(shown.keys() & chart.sides, key=lambda name: (-len(name), name)):
        title = title.replace(side, shown[side])
    return title


def spoken(name: str, tag_of: dict[str, str]) -> str:
    """A name for the alt text, after its tag if it has one."""
    return f"{tag_of[name]} {name}" if name in tag_of else name


def _drawable(name: str) -> str:
    """Accents and joiners are left out too, since their letters may have gone."""
    return "".join(each for each in _composed(name) if can_draw(each) and unicodedata.category(each)[0] not in "MC")


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)
