"""A map in words."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from bot.display.maps.tags import spoken, tags
from bot.rules.core.chart import Chart, Marker
from bot.rules.core.hexes import Hex

MAX_ALT_TEXT = 1024
_BY_IMPORTANCE = ("ship", "craft", "planet", "missile", "mine", "person", "asteroid", "wreck")


def describe(chart: Chart) -> str:
    """Alt text: where everything is, ships first, for as long as Discord has room."""
    text = f"{chart.title[:200]}. Map of {'hexes' if chart.grid == 'hexes' else 'range bands'}."
    if not chart.markers:
        return f"{text} Nothing is on it."
    tag_of = tags(chart)
    return alt_text(text, [_sentence(chart, marker, tag_of) for marker in by_importance(chart.markers)])


def alt_text(text: str, sentences: Sequence[str]) -> str:
    """The text, then as many of the sentences as there is room for, and how many are left."""
    for told, sentence in enumerate(sentences):
        longer = f"{text} {sentence}"
        if len(longer) > MAX_ALT_TEXT - len(" And 9999 more."):
            return f"{text} And {len(sentences) - told} more."
        text = longer
    return text


def place(chart: Chart, at: Hex) -> str:
    return str(at) if chart.grid == "hexes" else f"band {at.q}"


def coordinates(chart: Chart, at: Hex) -> str:
    return str(at if chart.grid == "hexes" else at.q)


def by_importance(markers: Iterable[Marker]) -> list[Marker]:
    return sorted(markers, key=lambda marker: _BY_IMPORTANCE.index(marker.shape))


def merged(markers: Iterable[Marker]) -> Iterator[Marker]:
    """The markers, with each run such as Sword 1, Sword 2 and Sword 3 made one, called Sword 1–3."""
    for _, alike in groupby(enumerate(markers), _run):
        first, *rest = (marker for _, marker in alike)
        yield first.but(name=f"{first.name}–{_numbered(rest[-1].name)[1]}") if rest else first


def _run(entry: tuple[int, Marker]) -> object:
    index, marker = entry
    stem, number = _numbered(marker.name)
    alike = marker.side, marker.shape, marker.at, marker.future, marker.note
    return index if number is None else (stem, number - index, alike)


def _numbered(name: str) -> tuple[str, int | None]:
    found = re.fullmatch(r"(.*?)([0-9]+)", name)
    return (found[1], int(found[2])) if found else (name, None)


def _sentence(chart: Chart, marker: Marker, tag_of: dict[str, str]) -> str:
    side = "" if marker.side is None else spoken(chart.sides[marker.side], tag_of)
    about = ", ".join(filter(None, (side, "" if marker.shape == "ship" else marker.shape, marker.note)))
    moves = [
        f", {word} {place(chart, to)}"
        for word, to in (("from", marker.past), ("heading for", marker.future))
        if to is not None and to != marker.at
    ]
    return (
        f"{spoken(marker.name, tag_of)}{f' ({about})' if about else ''} at {place(chart, marker.at)}{''.join(moves)}."
    )
