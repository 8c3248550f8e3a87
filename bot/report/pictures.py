"""The maps of a report: as many as there is room for."""

import json
from base64 import b64encode
from collections.abc import Mapping

from bot.display import maps
from bot.ledger.entry import Entry
from bot.ledger.reading import undone_by
from bot.rules.core import AnyChart, TableChart

MAX_PICTURES = 100  # drawing is most of the time that a report takes
MAX_TABLES = 40  # a table is a larger picture than a grid, and slower to draw


def pictures(entries: Mapping[str, Entry], room: int) -> dict[str, dict[str, str]]:
    """Each map's picture and description, by its entry's receipt, in at most `room` bytes of JSON."""
    charts = _by_worth(entries)
    kept: dict[str, dict[str, str]] = {}
    for place, (receipt, chart) in enumerate(charts.items()):
        shown = {"text": maps.describe(chart)}
        if place < (MAX_TABLES if isinstance(chart, TableChart) else MAX_PICTURES):
            shown["png"] = b64encode(maps.draw(chart)).decode()
        if (room := room - len(embeddable({receipt: shown}))) < 0:
            break
        kept[receipt] = shown
    return kept


def embeddable(value: object) -> str:
    """JSON in ASCII with no `<` in it, so that no name can close the script element that holds it."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


def _by_worth(entries: Mapping[str, Entry]) -> dict[str, AnyChart]:
    """Of the maps not undone, the last of each turn, then of each phase; then the rest. Latest first within each."""
    charts = {receipt: chart for receipt, entry in entries.items() if (chart := entry.ruling.chart)}
    undone = undone_by(entries.values())
    standing = [(entries[receipt], receipt) for receipt in charts if entries[receipt].seq not in undone]
    turns = {entry.turn: receipt for entry, receipt in standing}
    phases = {entry.when: receipt for entry, receipt in standing}
    ranked = [*reversed(turns.values()), *reversed(phases.values()), *reversed(charts)]
    return {receipt: charts[receipt] for receipt in ranked}
