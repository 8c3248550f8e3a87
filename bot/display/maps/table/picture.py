"""Puts the picture of a table together."""

from collections.abc import Iterator
from math import ceil

from bot.display.canvas import MARGIN, WIDTH, Canvas
from bot.display.maps.key import ROW, Item, draw_key, flowed, tag_items
from bot.display.maps.picture import HEADING, draw_title
from bot.display.maps.table import ground, key, lines
from bot.display.maps.table.labels import Labeller, by_importance, draw_labels, draw_leaders
from bot.display.maps.table.pieces import Token, clasp, draw_token, tokens_of
from bot.display.maps.table.view import View, ghost_of, is_ship
from bot.display.maps.tags import stand_ins, tagged_title, tags
from bot.rules.core.table_chart import TableChart

_PAD = 10


class Layout:
    """Where everything goes. The `subject` is the ghost if a move is previewed, and otherwise the focus, if any."""

    def __init__(self, chart: TableChart) -> None:
        self.chart, self.view, self.tag_of = chart, View(chart, HEADING), tags(chart)
        self.shown = stand_ins(self.tag_of)
        every = tokens_of(chart, self.view)
        self.tokens = [token for token in every if self.view.box.holds(token.at)]
        focus = next((token for token in every if token.piece.name == chart.focus), None)
        ghost = ghost_of(chart)
        self.ghost = Token(ghost, self.view.point(ghost.at), focus.radius) if ghost and focus else None
        self.subject = self.ghost or focus
        self.shots, self.thinned = lines.shots_of(chart, every, self.subject)
        self.labeller = Labeller(chart, self.view, [*filter(None, [self.ghost]), *self.tokens], self.shots)
        self.unnamed = self.labeller.name(by_importance(self.tokens, self.subject), self.shown)
        if self.subject:
            self.labeller.ranges(self.subject.piece, chart.unit)


def draw(chart: TableChart) -> bytes:
    """The table as a PNG."""
    layout = Layout(chart)
    view, rows = layout.view, _key_rows(layout)
    top = view.box.bottom + _PAD
    canvas = Canvas(top + len(rows) * ROW + _PAD)
    ground.draw_ground(canvas, chart, view)
    _draw_lines(canvas, layout)
    _draw_tokens(canvas, layout)
    ground.draw_axes(canvas, chart, view)
    draw_labels(canvas, layout.labeller.labels)
    draw_title(canvas, tagged_title(chart, layout.shown))
    ground.draw_scale(canvas, chart, view, (MARGIN, top + ROW / 2))
    ground.draw_inset(canvas, chart, view, (view.box.right, top))
    draw_key(canvas, rows, top)
    return canvas.png()


def _draw_lines(canvas: Canvas, layout: Layout) -> None:
    chart, view = layout.chart, layout.view
    for piece in lines.armed(chart, layout.subject):
        lines.draw_arcs(canvas, piece, view, bold=layout.subject is not None)
    for piece in chart.pieces:
        lines.draw_course(canvas, piece, view)
    for token in layout.tokens:
        lines.draw_path(canvas, token.piece, view)
    if layout.ghost:
        lines.draw_move(canvas, layout.ghost.piece, view)
    hosts = {token.piece.name: token for token in layout.tokens}
    for dancer in layout.tokens:
        if host := hosts.get(dancer.piece.host):
            clasp(canvas, dancer.at, host.at, 1.4 * max(dancer.radius, host.radius))
    draw_leaders(canvas, layout.labeller.labels)
    lines.draw_shots(canvas, layout.shots)


def _draw_tokens(canvas: Canvas, layout: Layout) -> None:
    """Ordnance and dancers go on top, since they are small or lie against another's base."""
    for token in sorted(layout.tokens, key=lambda token: (not is_ship(token.piece), bool(token.piece.host))):
        draw_token(canvas, token, layout.view.scale)
    if layout.ghost:
        draw_token(canvas, layout.ghost, layout.view.scale, ghost=True)


def _key_rows(layout: Layout) -> list[list[Item]]:
    """The first row is left for the scale, and the first few leave room for the inset."""
    width, height = ground.INSET
    beside = ceil(height / ROW) - 1
    items = list(_legend(layout))
    rows = flowed(([item] for item in items), WIDTH - 2 * MARGIN - width)[:beside]
    rest = items[sum(map(len, rows)) :]
    numbered = key.numbered_items(layout.labeller.numbered, layout.shown)
    rows += [[] for _ in range(beside - len(rows))]
    return [[], *rows, *flowed([item] for item in rest), *flowed([item] for item in numbered)]


def _legend(layout: Layout) -> Iterator[Item]:
    chart = layout.chart
    yield from key.side_items(chart, layout.shown)
    if layout.shots:
        yield key.shot_item("nearest target" if layout.thinned else "can shoot")
    if layout.ghost:
        yield key.ghost_item(layout.ghost.piece)
    yield from key.piece_items([token.piece for token in layout.tokens])
    yield from key.ground_items(chart)
    yield from tag_items(list(layout.tag_of.values()))
    if unseen := len(chart.pieces) - len(layout.tokens):
        yield Item(f"{unseen} out of view")
    if layout.unnamed:
        yield Item(f"{layout.unnamed} unnamed: see /battle map unit")
