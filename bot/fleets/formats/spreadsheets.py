"""Reads and writes the cells of CSV files and workbooks. No cell that is written can become a formula."""

import csv
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from io import BytesIO, StringIO
from typing import Any
from zipfile import ZipFile

import openpyxl
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from bot.fleets.formats.limits import Budget, check_lines
from bot.fleets.formats.trees import check_xml
from bot.rules.core import Refusal, tidy
from bot.rules.core.documents import Line, Workbook

Grid = Sequence[Sequence[str]]
WORKBOOK_PART = "xl/workbook.xml"
MAX_CELL = 4_000
# What a spreadsheet would run, however many apostrophes already guard it. A plain negative number is harmless.
_FORMULA = re.compile(r"'*(?!-[0-9]+$)[=+\-@＝＋－＠]")


def read_csv(text: str, delimiter: str) -> Iterator[Line]:
    """The lines that are not blank."""
    reader = csv.reader(StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                _check_quotes(number, cells, delimiter)
                yield _line(f"Line {number}", map(_unguarded, cells))
            number = reader.line_num + 1
    except csv.Error:
        raise Refusal(f"Line {number}: A cell is far too long. Look for a quote that is not closed.") from None


def _check_quotes(number: int, cells: list[str], delimiter: str) -> None:
    """A quote that is never closed would swallow the rest of the file as one cell."""
    if cells[-1].endswith(("\n", "\r")) and delimiter in cells[-1]:
        raise Refusal(f"Line {number}, column {get_column_letter(min(len(cells), 999))}: A quote is not closed.")


def _unguarded(cell: str) -> str:
    cell = cell.strip()
    if as_text := re.fullmatch(r'="([^"]*)"', cell):  # how some programs stop Excel from changing a value
        return as_text[1]
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _line(place: str, cells: Iterable[str]) -> Line:
    kept = tuple(cells)
    if any(len(cell) > MAX_CELL for cell in kept):
        raise Refusal(f"{place}: A cell has more than {MAX_CELL:,} characters. Shorten it, or close its quote.")
    return Line(place, tuple(map(tidy, kept)))


def write_csv(grid: Grid) -> bytes:
    out = StringIO()
    # Quoting everything keeps a name with a semicolon in one cell where that is the local separator.
    rows = (["'" + cell if _FORMULA.match(cell) else cell for cell in row] for row in grid)
    csv.writer(out, quoting=csv.QUOTE_ALL).writerows(rows)
    return out.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def read_workbook(parts: Mapping[str, bytes]) -> Workbook:
    """Read a workbook from its unpacked parts."""
    checked, budget = BytesIO(), Budget()
    with ZipFile(checked, "w") as archive:
        for name, part in parts.items():
            if name.endswith((".xml", ".rels")):
                check_xml(part, budget)
                archive.writestr(name, part)
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which do not matter here
            return _workbook(checked)
    except Refusal:
        raise
    except Exception:  # noqa: BLE001  # openpyxl has no error of its own for a malformed part
        raise Refusal("That workbook is damaged. Open it, save it again as .xlsx or CSV, and upload that.") from None


def _workbook(source: BytesIO) -> Workbook:
    results, formulas = (openpyxl.load_workbook(source, read_only=True, data_only=only) for only in (True, False))
    titles, budget = [sheet.title for sheet in results.worksheets if sheet.sheet_state == "visible"], Budget()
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
        if any(map(str.strip, cells)):
            check_lines(number)
            yield _line(f"{prefix} {number}", cells)


def _shown(value: object, formula: object) -> str:
    if value is None:
        return "" if formula is None or '""' in str(formula) else str(formula)  # one with "" in it may mean a blank
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def write_workbook(sheets: Mapping[str, Grid]) -> bytes:
    """A workbook with these sheets, each with its first row as a heading."""
    book, out = openpyxl.Workbook(), BytesIO()
    book.remove(book.worksheets[0])
    for title, grid in sheets.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes = "B2"
        for row in grid:
            sheet.append(list(row))
        for number, cells in enumerate(sheet.iter_cols(), 1):
            for cell in cells:
                cell.data_type, cell.number_format = "s", "@"  # text, even after someone edits it
            cells[0].font = Font(bold=True)
            width = max(len(str(cell.value or "")) for cell in cells)
            sheet.column_dimensions[get_column_letter(number)].width = min(width + 2, 70)
    book.save(out)
    return out.getvalue()
