"""Finds each piece's name a clear place, or else a number that the key explains."""

from collections.abc import Iterator, Sequence
from math import dist
from typing import NamedTuple

from bot.display.canvas import INK, MUTED, Box, Canvas, Point, shortened, text_width
from bot.display.maps.labels import FAR, LINE, NEAR, clear_place, footprint, plate
from bot.display.maps.symbols import colour, towards
from bot.display.maps.table.lines import Shot, legs
from bot.display.maps.table.pieces import Token
from bot.display.maps.table.view import View, ahead, is_ship
from bot.rules.core.table_chart import Piece, TableChart

_MAX_LABELS, _MAX_TRACKS, _TRIES = 24, 60, 3
_WIDEST, _WIDEST_IN_A_CROWD, _CROWD = 330, 190, 8
_MAX_NAMES = 14  # among more ships, names would hide the battle


class Label(NamedTuple):
    """Words in a box, with a leader to `at`. If they are only a number, the key gives `piece` under it."""

    at: Point
    box: Box
    lines: Sequence[str]
    ink: str
    piece: Piece | None = None


class Labeller:
    """Places labels one at a time, each clear of every token and of those placed before."""

    def __init__(self, chart: TableChart, view: View, tokens: Sequence[Token], shots: Sequence[Shot]) -> None:
        self.labels: list[Label] = []
        self._view, self._taken = view, [token.box for token in tokens]
        routes = [shot.route for shot in shots[:_MAX_TRACKS]]
        self._taken += [Box.around(towards(route[-1], route[-2], 7), 8, 8) for route in routes]
        self._tracks = [box for leg in list(legs(tokens, shots, view))[:_MAX_TRACKS] for box in footprint(*leg)]
        ends = [*chart.blasts, *(piece.course[-1] for piece in chart.pieces if piece.course)]
        self._tracks += [Box.around(at, 8, 8) for at in view.points(ends[:_MAX_TRACKS])] * 3

    def name(self, tokens: Sequence[Token], shown: dict[str, str]) -> int:
        """Label these, most important first. Returns how many are left without one.

        Neighbours' labels can shut a ship in. Then it goes first in another try, and in the last all are numbered.
        """
        crowded = sum(is_ship(token.piece) for token in tokens) > _MAX_NAMES
        order, clear = list(tokens[: _MAX_NAMES if crowded else _MAX_LABELS]), self._taken
        for names in (1,) if crowded else (*[_MAX_NAMES] * _TRIES, 1):
            self.labels, self._taken = [], list(clear)
            shut_in = [token for token in self._label(order, shown, names) if is_ship(token.piece)]
            if not shut_in:
                break
            order.sort(key=lambda token: token not in shut_in)
        return len(tokens) - len(self.labels)

    def _label(self, tokens: Sequence[Token], shown: dict[str, str], names: int) -> Iterator[Token]:
        """Name the first few and number the others. Yields those for which there is no room."""
        room = _WIDEST if len(tokens) <= _CROWD else _WIDEST_IN_A_CROWD
        for rank, token in enumerate(tokens):
            piece, ink = token.piece, colour(token.piece.side)
            lines = [shortened(text, room) for text in (shown.get(piece.name, piece.name), piece.note) if text]
            named = rank < names and self._place(token.box, lines, ink, FAR[:3])
            if not (named or self._place(token.box, [f"#{len(self.numbered) + 1}"], ink, FAR, piece)):
                yield token

    def ranges(self, piece: Piece, unit: str) -> None:
        """Write each arc's range on its rim, or where it runs out of view."""
        inner, stem = self._view.box.inset(LINE / 2), self._view.point(piece.at)
        for arc in dict.fromkeys(piece.arcs) if inner.holds(stem) else ():
            bearing = piece.heading + arc.centre + (25 if arc.width >= 360 else 0)
            rim = self._view.point(ahead(piece.at, bearing, arc.reach))
            words = f"{arc.reach:g} {unit}" if inner.holds(rim) else f"to {arc.reach:g} {unit}"
            self._place(Box.around(inner.cut(stem, rim), 0, 0), [words], INK, NEAR)

    @property
    def numbered(self) -> list[Label]:
        return [label for label in self.labels if label.piece]

    def _place(
        self, beside: Box, lines: Sequence[str], ink: str, gaps: Sequence[int], piece: Piece | None = None
    ) -> bool:
        """A leader that passed under another label would seem to be that one's, so such places are given up."""
        size, taken = (max(map(text_width, lines)) + 10, LINE * len(lines)), list(self._taken)
        for _ in range(_TRIES):
            if (box := clear_place(beside, size, self._view.box, taken, self._tracks, gaps)) is None:
                break
            leader = list(footprint(beside.centre, box.nearest(beside.centre), 10))
            if not any(label.box.meets(spot) for label in self.labels for spot in leader):
                self._taken += [box, *leader]
                self.labels.append(Label(beside.centre, box, lines, ink, piece))
                return True
            taken.append(Box.around(box.centre, 1, 1))
        return False


def by_importance(tokens: Sequence[Token], focus: Token | None) -> list[Token]:
    """Ships before hulks and ordnance; then the nearest to the focus or, without one, to an enemy."""

    def rank(token: Token) -> tuple[bool, bool, bool, float]:
        piece = token.piece
        away = dist(token.at, focus.at) if focus else piece.nearest.range if piece.nearest else 0
        return not (focus and piece.name == focus.piece.name), not is_ship(piece), piece.condition == "hulk", away

    return sorted(tokens, key=rank)


def draw_leaders(canvas: Canvas, labels: Sequence[Label]) -> None:
    for label in labels:
        canvas.line([label.at, label.box.nearest(label.at)], MUTED, 1.5)


def draw_labels(canvas: Canvas, labels: Sequence[Label]) -> None:
    for label in labels:
        plate(canvas, label.box)
        for number, text in enumerate(label.lines):
            at = label.box.centre[0], label.box.top + (number + 0.5) * LINE
            canvas.text(at, text, MUTED if number else label.ink, align="centre")
