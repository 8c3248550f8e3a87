"""A table in words."""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import inf

from bot.display.maps.table.view import ghost_of, is_ship
from bot.display.maps.tags import spoken, tags
from bot.display.maps.wording import MAX_ALT_TEXT, alt_text
from bot.rules.core import listed, plural
from bot.rules.core.table_chart import Nearest, Piece, Spot, TableChart

_MAX_LISTED = 3
_TERRAIN = {"asteroids": "asteroid field", "cloud": "cloud", "planet": "planet"}


def describe(chart: TableChart) -> str:
    """Alt text. If all of it will not fit, each ship's nearest enemy, range and arc come before anything else."""
    tag_of = tags(chart)
    opening = " ".join([f"{chart.title[:200]}.", _table(chart), *_move(chart)])[: MAX_ALT_TEXT // 2]
    if not chart.pieces:
        return f"{opening} No ships are on it."
    pieces = sorted(chart.pieces, key=lambda piece: _rank(chart, piece))
    if len(whole := " ".join([opening, *(_in_full(chart, piece, tag_of) for piece in pieces)])) <= MAX_ALT_TEXT:
        return whole
    return alt_text(f"{opening} Nearest enemy, range and arc:", [_in_brief(chart, piece, tag_of) for piece in pieces])


def _rank(chart: TableChart, piece: Piece) -> tuple[bool, bool, float]:
    return piece.name != chart.focus, not is_ship(piece), piece.nearest.range if piece.nearest else inf


def _table(chart: TableChart) -> str:
    things = Counter([_TERRAIN[terrain.kind] for terrain in chart.terrain] + ["blast marker"] * len(chart.blasts))
    holding = f", with {listed([plural(count, thing) for thing, count in things.items()])}" if things else ""
    return f"A table {chart.size[0]:g} by {chart.size[1]:g} {chart.unit}{holding}."


def _move(chart: TableChart) -> Iterator[str]:
    if (ghost := ghost_of(chart)) and chart.preview:
        yield f"{ghost.name} would end at {_place(ghost.at)}, heading {ghost.heading:.0f}°."
        yield f"It could shoot {_some(ghost.targets)}, and be shot by {_some(chart.preview.threats)}."


def _in_full(chart: TableChart, piece: Piece, tag_of: dict[str, str]) -> str:
    about = (
        spoken(chart.sides[piece.side], tag_of),
        "" if piece.kind == "ship" else piece.kind,
        "" if piece.condition == "sound" else piece.condition,
        piece.host and f"dancing on {piece.host}",
        piece.note,
    )
    course = f"going to {_place(piece.course[-1])}" if piece.course else f"heading {piece.heading:.0f}°"
    facts = (
        f"{spoken(piece.name, tag_of)} ({', '.join(filter(None, about))}) at {_place(piece.at)}, {course}",
        f"nearest enemy {_nearest(chart, piece.nearest)}" if piece.nearest else "",
        f"can shoot {_some(piece.targets)}" if piece.targets else "",
    )
    return f"{'; '.join(filter(None, facts))}."


def _in_brief(chart: TableChart, piece: Piece, tag_of: dict[str, str]) -> str:
    name = spoken(piece.name, tag_of)
    return f"{name}: {_nearest(chart, piece.nearest)}." if piece.nearest else f"{name} is at {_place(piece.at)}."


def _nearest(chart: TableChart, nearest: Nearest) -> str:
    name, distance, arc = nearest
    return f"{name}, {round(distance, 1):g} {chart.unit}, {arc}"


def _some(names: Iterable[str]) -> str:
    told = list(names)
    if len(told) > _MAX_LISTED + 1:
        told[_MAX_LISTED:] = [f"{len(told) - _MAX_LISTED} others"]
    return listed(told) if told else "nobody"


def _place(at: Spot) -> str:
    return f"{round(at[0])},{round(at[1])}"
