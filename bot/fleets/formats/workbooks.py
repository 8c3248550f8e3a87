"""Reads and writes the cells of workbooks. No cell that is written can become a formula."""

import re
import warnings
from collections.abc import Iterator, Mapping
from io import BytesIO
from itertools import islice
from typing import Any
from zipfile import ZipFile

import openpyxl
from openpyxl.styles import Font
from openpyxl.utils.escape import unescape

from bot.fleets.formats.archive import MAX_MEMBERS, WORKBOOK_PART
from bot.fleets.formats.limits import CHARACTERS_AN_ITEM, MAX_LINES, MEGABYTE, Budget, check_lines, past_limit
from bot.fleets.formats.spreadsheets import Grid, line_of
from bot.fleets.formats.trees import check_xml
from bot.rules.core import Refusal, tidy
from bot.rules.core.documents import Line, Workbook, left_out

MAX_SHEETS = MAX_MEMBERS  # each is a file in the zip
_SHEET = re.compile(rb"<(?:\w+:)?sheet\s")
# Old workbooks gather these by the ten thousand. No cell's value depends on them, and openpyxl is slow to load them.
_CLUTTER = re.compile(rb"<(cellStyles|cellStyleXfs|dxfs|definedNames)(?: [^<>]*)?(?<!/)>(?:.*?</\1>|.*)", re.DOTALL)
_MERGED_DOWN = re.compile(rb'mergeCell ref="([A-Z]{1,3}([0-9]{1,7}):[A-Z]{1,3}(?!\2")[0-9]{1,7})"')
_CONTROL = re.compile(r"_x00[01][0-9A-F]_")  # how Excel writes a carriage return or the like
_STYLE_COST = 3  # in values, for each element of a part that is not cells
_TEXT_COST = 4  # one shared string can fill every cell; this allows about as much text as in the largest CSV
_READINGS = 5  # of each part: openpyxl sizes a sheet and then reads it, for results and again for formulas


class _Metered(BytesIO):
    """A zip that can be read only so many times over, since any number of sheets can name one large part."""

    taken = 0

    def read(self, size: int | None = -1, /) -> bytes:
        self.taken += len(data := super().read(size))
        if self.taken > _READINGS * self.getbuffer().nbytes + 2 * MEGABYTE:
            raise past_limit("That workbook uses one sheet many times over.", "Copy the fleet to a new one.")
        return data


def read_workbook(parts: Mapping[str, bytes], notes: list[str]) -> Workbook:
    """Read a workbook from its unpacked parts."""
    if len(_SHEET.findall(parts[WORKBOOK_PART])) > MAX_SHEETS:
        raise past_limit(f"That workbook has more than {MAX_SHEETS} sheets.", "Copy the fleet to a new one.")
    checked, budget = _Metered(), Budget()
    with ZipFile(checked, "w") as archive:
        for name, part in parts.items():
            if name.endswith((".xml", ".rels")):
                is_cells, before = "sheet" in name or "String" in name, budget.items
                kept = part if is_cells else _CLUTTER.sub(b"", part)
                check_xml(kept, budget)
                budget.spend(0 if is_cells else (_STYLE_COST - 1) * (budget.items - before))
                archive.writestr(name, kept)
    merged = (found[1].decode() for part in parts.values() for found in _MERGED_DOWN.finditer(part))
    notes += left_out("Merged cells, read as empty below their first line", islice(merged, MAX_LINES))
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which do not matter here
            return _workbook(checked, notes)
    except Refusal:
        raise
    except Exception:  # noqa: BLE001  # openpyxl has no error of its own for a malformed part
        raise Refusal("That workbook is damaged. Open it, save it again as .xlsx or CSV, and upload that.") from None


def _workbook(source: BytesIO, notes: list[str]) -> Workbook:
    results, formulas = (openpyxl.load_workbook(source, read_only=True, data_only=only) for only in (True, False))
    titles, budget = [sheet.title for sheet in results.worksheets if sheet.sheet_state == "visible"], Budget()
    notes += left_out("Hidden sheets, not read", (title[:31] for title in results.sheetnames if title not in titles))
    sheets = {}
    for title in titles:
        prefix = f"Sheet “{title[:31]}”, line" if len(titles) > 1 else "Line"
        sheets[title] = tuple(_sheet_lines(results[title], formulas[title], prefix, budget))
    return Workbook(sheets)


def _sheet_lines(results: Any, formulas: Any, prefix: str, budget: Budget) -> Iterator[Line]:
    for sheet in (results, formulas):
        sheet.reset_dimensions()  # the size that a sheet declares can be anything
    for number, (values, written) in enumerate(zip(results.values, formulas.values, strict=True), 1):
        budget.spend(len(values) or 10)  # an empty row costs time, if not memory
        # A formula with no saved result is kept as it is written, so that it is refused rather than taken for blank.
        cells = [_shown(value, formula) for value, formula in zip(values, written, strict=True)]
        budget.spend(sum(map(len, cells)) // CHARACTERS_AN_ITEM * _TEXT_COST)
        if any(map(str.strip, cells)):
            check_lines(number)
            yield line_of(f"{prefix} {number}", cells)


def _shown(value: object, formula: object) -> str:
    if value is None:
        return "" if formula is None or '""' in str(formula) else str(formula)  # one with "" in it may mean a blank
    if isinstance(value, str):
        return _CONTROL.sub(lambda found: unescape(found[0]), value)
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def write_workbook(sheets: Mapping[str, Grid]) -> bytes:
    """A workbook with these sheets, each with its first row as a heading."""
    book, out = openpyxl.Workbook(), BytesIO()
    book.remove(book.worksheets[0])
    for title, grid in sheets.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes = "B2"
        for row in grid:
            sheet.append(list(map(tidy, row)))  # an old name may hold a character that XML cannot
        for cells in sheet.iter_cols():
            for cell in cells:
                cell.data_type, cell.number_format = "s", "@"  # text, even after someone edits it
            cells[0].font = Font(bold=True)
            width = max(len(str(cell.value or "")) for cell in cells)
            sheet.column_dimensions[cells[0].column_letter].width = min(width + 2, 70)
    book.save(out)
    return out.getvalue()
