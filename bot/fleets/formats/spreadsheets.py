"""Reads and writes the cells of CSV files. No cell that is written can become a formula."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO

from bot.fleets.formats.limits import past_limit
from bot.rules.core import Refusal, tidy
from bot.rules.core.documents import Line

Grid = Sequence[Sequence[str]]
MAX_CELL = 4_000
MAX_COLUMNS = 16_384  # as in Excel
# What a spreadsheet would run, however many apostrophes already guard it. A plain negative number is harmless.
_FORMULA = re.compile(r"'*(?!-[0-9]+$)[=+\-@＝＋－＠]")


def column_letter(number: int) -> str:
    """A for 1, and AA for 27."""
    from openpyxl.utils import get_column_letter  # only the worker needs openpyxl

    return get_column_letter(number)


def read_csv(text: str, delimiter: str) -> Iterator[Line]:
    """The lines that are not blank."""
    reader = csv.reader(StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                line = line_of(f"Line {number}", map(_unguarded, cells))
                _check_quotes(number, cells, delimiter)
                yield line
            number = reader.line_num + 1
    except csv.Error:
        raise Refusal(f"Line {number}: A cell is far too long. Look for a quote that is not closed.") from None


def _check_quotes(number: int, cells: list[str], delimiter: str) -> None:
    """A quote that is never closed would swallow the rest of the file as one cell."""
    if cells[-1].endswith(("\n", "\r")) and delimiter in cells[-1]:
        raise Refusal(f"Line {number}, column {column_letter(len(cells))}: A quote is not closed.")


def _unguarded(cell: str) -> str:
    cell = cell.strip()
    if as_text := re.fullmatch(r'="([^"]*)"', cell):  # how some programs stop Excel from changing a value
        return as_text[1]
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def line_of(place: str, cells: Iterable[str]) -> Line:
    kept = tuple(cells)
    if len(kept) > MAX_COLUMNS:
        raise past_limit(f"{place}: That is more than {MAX_COLUMNS:,} columns.")
    if any(len(cell) > MAX_CELL for cell in kept):
        raise Refusal(f"{place}: A cell has more than {MAX_CELL:,} characters. Shorten it, or close its quote.")
    return Line(place, tuple(map(tidy, kept)))


def write_csv(grid: Grid) -> bytes:
    out = StringIO()
    # Quoting everything keeps a name with a semicolon in one cell where that is the local separator.
    rows = (["'" + cell if _FORMULA.match(cell) else cell for cell in map(tidy, row)] for row in grid)
    csv.writer(out, quoting=csv.QUOTE_ALL).writerows(rows)
    return out.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents
