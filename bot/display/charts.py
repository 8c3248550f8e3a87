"""Bar charts, for odds and for dice against expectation."""

from collections.abc import Sequence

from bot.display.canvas import (
    COLOURS,
    INK,
    MARGIN,
    MUTED,
    PANEL,
    SMALL,
    TITLE,
    WIDTH,
    Box,
    Canvas,
    shortened,
    text_width,
    wrapped,
)

_ROW, _TITLE_LINE, _NOTE_LINE, _GAP = 42, 36, 28, 12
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
    """A PNG with a bar across for each label.

    `expected` puts a mark on each bar. `figures` are written beside the bars instead of the bare values, and `note`
    beneath them.
    """
    figures = [f"{value:,.1f}".removesuffix(".0") for value in values] if figures is None else figures
    marks: Sequence[float | None] = [None] * len(values) if expected is None else expected
    heading = list(wrapped(title, _ROOM, TITLE))
    footing = [*(() if expected is None else ["White marks show what is expected."]), *wrapped(note, _ROOM, SMALL)]
    top = MARGIN + len(heading) * _TITLE_LINE + _GAP
    bottom = top + len(labels) * _ROW
    canvas = Canvas(bottom + len(footing) * _NOTE_LINE + MARGIN + _GAP)
    for number, line in enumerate(heading):
        canvas.text((MARGIN, MARGIN + (number + 0.5) * _TITLE_LINE), line, size=TITLE)
    for number, line in enumerate(footing):
        canvas.text((MARGIN, bottom + _GAP + (number + 0.5) * _NOTE_LINE), line, MUTED, SMALL)

    label_room, figure_room = _column(labels, 0.48), _column(figures, 0.25)
    left, right = MARGIN + label_room + _GAP, WIDTH - MARGIN - figure_room - _GAP
    scale = (right - left) / (max([0, *values, *(expected or ())]) or 1)
    for row, (label, value, figure, mark) in enumerate(zip(labels, values, figures, marks, strict=True)):
        y = top + (row + 0.5) * _ROW
        canvas.text((left - _GAP, y), shortened(label, label_room), align="right")
        canvas.text((WIDTH - MARGIN, y), shortened(figure, figure_room), align="right")
        canvas.box(Box(left, y - 13, right, y + 13), PANEL)
        if value > 0:  # however rare, what can happen shows
            canvas.box(Box(left, y - 13, left + max(value * scale, 2), y + 13), COLOURS[0])
        if mark is not None:
            canvas.box(Box.around((left + mark * scale, y), 2, 18), INK)
    return canvas.png()


def _column(texts: Sequence[str], share: float) -> float:
    """The width of a column of text, which may take up to this share of the chart."""
    return min(max(map(text_width, texts), default=0), _ROOM * share)
