"""Bar charts, for odds and for dice against expectation."""

import re
import unicodedata
from collections.abc import Sequence

from bot.display.canvas import (
    COLOURS,
    INK,
    MARGIN,
    MUTED,
    PANEL,
    TITLE,
    WIDTH,
    Box,
    Canvas,
    can_draw,
    shortened,
    text_width,
    wrapped,
)
from bot.display.maps.tags import unused_tags

_ROW, _TITLE_LINE, _NOTE_LINE, _GAP = 56, 40, 34, 12
_JOINERS = "\N{ZWJ}\N{VARIATION SELECTOR-16}"  # within emoji
_ROOM = WIDTH - 2 * MARGIN


def bars(
    title: str,
    labels: Sequence[str],
    values: Sequence[float],
    expected: Sequence[float] | None = None,
    *,
    figures: Sequence[str] | None = None,
    note: str = "",
) -> bytes:
    """A PNG with a bar across under each label.

    `expected` puts a mark on each bar. `figures` are written above the bars instead of the bare values, and `note`
    beneath them. What the font cannot draw is shown as a tag, which `tag_key` explains.
    """
    (title, *labels), _ = _tagged([title, *labels])
    figures = [f"{value:,.1f}".removesuffix(".0") for value in values] if figures is None else figures
    marks: Sequence[float | None] = [None] * len(values) if expected is None else expected
    heading = list(wrapped(title, _ROOM, TITLE))
    footing = [*(() if expected is None else ["White marks show what is expected."]), *wrapped(note, _ROOM)]
    top = MARGIN + len(heading) * _TITLE_LINE + _GAP
    bottom = top + len(labels) * _ROW
    canvas = Canvas(bottom + len(footing) * _NOTE_LINE + MARGIN + _GAP)
    for number, line in enumerate(heading):
        canvas.text((MARGIN, MARGIN + (number + 0.5) * _TITLE_LINE), line, size=TITLE)
    for number, line in enumerate(footing):
        canvas.text((MARGIN, bottom + _GAP + (number + 0.5) * _NOTE_LINE), line, MUTED)

    scale = _ROOM / (max([0, *values, *(expected or ())]) or 1)
    for row, (label, value, figure, mark) in enumerate(zip(labels, values, figures, marks, strict=True)):
        y, figure_shown = top + row * _ROW, shortened(figure, _ROOM / 2)
        canvas.text((MARGIN, y + 15), shortened(label, _ROOM - text_width(figure_shown) - _GAP))
        canvas.text((WIDTH - MARGIN, y + 15), figure_shown, align="right")
        bar = Box(MARGIN, y + 33, WIDTH - MARGIN, y + 47)
        canvas.box(bar, PANEL)
        if value > 0:  # however rare, what can happen shows
            canvas.box(bar._replace(right=MARGIN + max(value * scale, 2)), COLOURS[0])
        if mark is not None:
            canvas.box(Box.around((MARGIN + mark * scale, y + 40), 2, 10), INK)
    return canvas.png()


def tag_key(title: str, labels: Sequence[str]) -> list[str]:
    """What each of a chart's tags stands for, in plain text, to go beside the picture. Most charts have none."""
    _, tags = _tagged([title, *labels])
    return [f"{tag} is {words}" for words, tag in tags.items()]


def _tagged(texts: Sequence[str]) -> tuple[list[str], dict[str, str]]:
    """Names come inside sentences here, so each run of letters that cannot be drawn gets a tag, not each name."""
    texts = [unicodedata.normalize("NFC", text) for text in texts]
    if not (missing := re.escape("".join(letter for letter in set("".join(texts)) if not can_draw(letter)))):
        return texts, {}
    run, unused = re.compile(f"[{missing}](?:[ {_JOINERS}]*[{missing}])*[{_JOINERS}]*"), unused_tags(texts)
    tags = {words: next(unused) for words in dict.fromkeys(run.findall("\n".join(texts)))}
    return [run.sub(lambda found: tags[found[0]], text) for text in texts], tags
