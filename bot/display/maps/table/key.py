"""What the symbols on a table mean. Only those in the picture are explained."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.display.canvas import INK, MUTED, Canvas, Point, shortened
from bot.display.maps.key import Item
from bot.display.maps.labels import fitted
from bot.display.maps.symbols import arrowhead, colour, dashes
from bot.display.maps.table.ground import REACH, TERRAIN, blast, swatch
from bot.display.maps.table.labels import Label
from bot.display.maps.table.lines import band
from bot.display.maps.table.pieces import clasp, symbol
from bot.rules.core.table_chart import Piece, TableChart


def side_items(chart: TableChart, shown: dict[str, str]) -> Iterator[Item]:
    for side, name in enumerate(chart.sides):
        example = Piece(name=name, side=side, at=(0, 0))
        yield Item(shortened(shown.get(name, name), 300), colour(side), partial(symbol, piece=example))


def piece_items(pieces: Sequence[Piece]) -> Iterator[Item]:
    examples = {piece.condition if piece.kind == "ship" else piece.kind: piece for piece in pieces}
    for word, piece in examples.items():
        if word != "sound":
            yield Item(word, MUTED, partial(symbol, piece=piece.but(heading=0)))
    if any(piece.host for piece in pieces):
        yield Item("dancing", MUTED, _clasp)
    if any(piece.path for piece in pieces):
        yield Item("last move", MUTED, lambda canvas, at: dashes(canvas, *_across(at), MUTED))
    if any(piece.course for piece in pieces):
        yield Item("goes next", MUTED, lambda canvas, at: band(canvas, _across(at), INK, 8))


def ground_items(chart: TableChart) -> Iterator[Item]:
    if chart.blasts:
        yield Item("blast", MUTED, blast)
    for kind in dict.fromkeys(terrain.kind for terrain in chart.terrain):
        yield Item(kind, MUTED, partial(swatch, ink=TERRAIN[kind]))
    if chart.zones:
        yield Item("deploy here", MUTED, partial(swatch, ink=colour(chart.zones[0].side)))
    if chart.reach:
        yield Item("can go", MUTED, partial(swatch, ink=REACH))


def shot_item(words: str) -> Item:
    def arrow(canvas: Canvas, at: Point) -> None:
        canvas.line(_across(at), INK, 2)
        arrowhead(canvas, *_across(at), INK, 13)

    return Item(words, MUTED, arrow)


def ghost_item(ghost: Piece) -> Item:
    return Item("after the move", MUTED, partial(symbol, piece=ghost.but(heading=0), ghost=True))


def numbered_items(labels: Sequence[Label], shown: dict[str, str]) -> Iterator[Item]:
    room = 290 if len(labels) <= 12 else 175
    for label in labels:
        if piece := label.piece:
            named = fitted(shown.get(piece.name, piece.name), piece.note and f" · {piece.note}", room)
            yield Item(f"{label.lines[0]} {named}", label.ink)


def _across(at: Point) -> tuple[Point, Point]:
    return (at[0] - 14, at[1]), (at[0] + 10, at[1])


def _clasp(canvas: Canvas, at: Point) -> None:
    clasp(canvas, (at[0] - 5, at[1]), (at[0] + 5, at[1]), 6)
