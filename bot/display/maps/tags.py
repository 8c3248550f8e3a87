"""Tags such as [A], which stand on a map for names that its font cannot draw."""

import unicodedata
from collections.abc import Iterable, Iterator
from itertools import count, product
from string import ascii_uppercase

from bot.display.canvas import can_draw
from bot.rules.core.chart import Chart


def tags(chart: Chart) -> dict[str, str]:
    """The tag of each unit or side that needs one, by its name."""
    names = dict.fromkeys([*chart.sides, *(marker.name for marker in chart.markers)])
    unused = unused_tags(names)
    return {name: next(unused) for name in names if not all(map(can_draw, _composed(name)))}


def unused_tags(texts: Iterable[str]) -> Iterator[str]:
    every = (f"[{''.join(letters)}]" for length in count(1) for letters in product(ascii_uppercase, repeat=length))
    written = " ".join(texts)
    return (tag for tag in every if tag not in written)


def tag_key(chart: Chart) -> list[str]:
    """What each tag stands for, in plain text, to go beside the picture. Most maps have none."""
    return [f"{tag} is {name}" for name, tag in tags(chart).items()]


def tagged(chart: Chart, tag_of: dict[str, str]) -> Chart:
    """The chart with each of those names replaced by its tag, and whatever of it can be drawn."""
    shown = {name: " ".join([tag, *_drawable(name).split()]) for name, tag in tag_of.items()}
    title = chart.title
    for side in sorted(shown.keys() & chart.sides, key=lambda name: (-len(name), name)):
        title = title.replace(side, shown[side])
    return chart.but(
        title=title,
        sides=tuple(shown.get(side, side) for side in chart.sides),
        markers=tuple(m.but(name=shown[m.name]) if m.name in shown else m for m in chart.markers),
    )


def _drawable(name: str) -> str:
    """Accents and joiners are left out too, since their letters may have gone."""
    return "".join(each for each in _composed(name) if can_draw(each) and unicodedata.category(each)[0] not in "MC")


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)
