"""From a document to rows, whatever its format."""

import re
from dataclasses import dataclass, field

from bot.fleets.lists import Lists
from bot.fleets.shipyard import Shipyard
from bot.fleets.tables import Tables
from bot.rules.core import Refusal, fold, listed
from bot.rules.core.documents import BattleScribe, Document, Records, Row, Text, Workbook
from bot.rules.core.manifest import AT, NAME, Column

_NO_VALUE = frozenset({"n/a", "na", "?", "null", "nan", "tbd", "tba"})
_FORMATTED = re.compile(r"[-+]?[0-9]{1,9}(?:[.,]00?|(?:[.,][0-9]+)?[eE]\+0?[0-9])")  # 8.0, 8,00 or 8E+00
_ANY_STAT = Column("", "")


@dataclass(slots=True)
class Reading:
    """A file's rows, and notes on whatever was left out or assumed in finding them."""

    rows: list[Row]
    notes: list[str] = field(default_factory=list)


def read_document(yard: Shipyard, document: Document, notes: list[str]) -> Reading:
    notes = list(notes)
    rows = yard.manifest.rows(document, notes)
    rows = _any_systems_rows(yard, document, notes) if rows is None else rows
    if not rows:
        raise Refusal(" ".join(["There are no ships in that.", *notes, "/unit template gives a sheet to fill in."]))
    return Reading([_cleaned(yard, row) for row in rows], notes)


def _any_systems_rows(yard: Shipyard, document: Document, notes: list[str]) -> list[Row]:
    manifest = yard.manifest
    tables = Tables(yard, notes)
    takes = f"{yard.system.title} takes {listed([*manifest.formats, 'a spreadsheet', 'a list'], 'or')}."
    match document:
        case Text(text):
            rows = tables.from_text(text)
            return Lists(yard, notes).rows(text) if rows is None else rows
        case Workbook(sheets):
            if (rows := tables.from_sheets(sheets.items())) is None:
                raise Refusal("No sheet has a header with “name” or “class” in it. Add one, as in /unit template.")
            return rows
        case BattleScribe():
            kind = "roster" if document.is_roster else "catalogue"
            raise Refusal(f"That is a BattleScribe {kind} for another game ({document.game or document.name}). {takes}")
        case Records():
            raise Refusal(f"That YAML or JSON is not a fleet file for this game. {takes}")


def _cleaned(yard: Shipyard, row: Row) -> Row:
    """The row without what spreadsheets put in place of an empty cell, or make of a whole number."""
    exported = yard.is_exported(row)
    for each in (row, *row.weapons):
        for name, text in list(each.cells.items()):
            column = yard.manifest.column.get(name, _ANY_STAT)
            if column.verbatim and exported:
                continue
            if fold(text) == "-" and column.role != "stat":
                del each.cells[name]
            elif fold(text) in _NO_VALUE and column is not NAME:
                del each.cells[name]
                row.assumed.append(f"“{text}” under {name} is read as empty")
            elif not column.verbatim and not (column is AT and "," in text):  # 5,0 is a hex
                each.cells[name] = _as_whole(text)
    return row


def _as_whole(text: str) -> str:
    if not _FORMATTED.fullmatch(text):
        return text
    number = float(text.replace(",", "."))
    return str(int(number)) if number.is_integer() else text
