import csv
import subprocess
import sys
from io import BytesIO, StringIO

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.fleets.formats import open_file
from bot.fleets.formats.spreadsheets import column_letter, read_csv, write_csv
from bot.fleets.formats.workbooks import write_workbook
from bot.rules.core import Refusal, tidy
from tests.support.files import workbook

RISKY = ["=1+1", "+SUM(A1)", "-2+3", "@cmd", "'=1", "''+1", '="x"', "'tis", "#N/A", "a;=1", "-3", "007"]


def test_no_csv_cell_starts_a_formula():
    (cells,) = csv.reader(StringIO(write_csv([RISKY]).decode("utf-8-sig")))
    assert [cell for cell in cells if cell[0] in "=+-@"] == ["-3"]


@settings(derandomize=True, max_examples=150, database=None)
@given(st.lists(st.text("'=+-@\",; a1é", min_size=1).map(tidy).filter(bool), min_size=1, max_size=4))
def test_csv_cells_come_back_unchanged(cells):
    (line,) = read_csv(write_csv([cells]).decode("utf-8-sig"), ",")
    assert list(line.cells) == cells


def test_every_workbook_cell_is_text_and_comes_back_unchanged():
    data = write_workbook({"Fleet": [RISKY]})
    assert {cell.data_type for cell in openpyxl.load_workbook(BytesIO(data)).active[1]} == {"s"}
    assert list(open_file("a.xlsx", data, []).sheets["Fleet"][0].cells) == RISKY


def test_workbook_numbers_lines_and_formulas_with_no_result():
    (line,) = open_file("a.xlsx", workbook(Fleet=[[], [], [8.0, None, " x ", "=A1"]]), []).sheets["Fleet"]
    assert (line.place, line.cells) == ("Line 3", ("8", "", "x", "=A1"))


def test_lines_are_numbered_past_a_cell_with_a_line_break():
    assert [line.place for line in read_csv('a,"b\nc"\n\nd', ",")] == ["Line 1", "Line 4"]


def test_an_open_quote_does_not_swallow_the_file():
    with pytest.raises(Refusal, match="Line 2, column B: A quote is not closed"):
        list(read_csv('a,b\nc,"d\ne,f\n', ","))


def test_columns_are_lettered_as_in_a_spreadsheet():
    assert [column_letter(number) for number in (1, 26, 27, 52, 702, 703)] == ["A", "Z", "AA", "AZ", "ZZ", "AAA"]


def test_only_reading_a_file_loads_the_parsers():
    code = "import sys, cogs.classes, cogs.fleet, cogs.imports; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert loaded & {"bot.fleets.jobs", "openpyxl", "yaml", "defusedxml"} == {"bot.fleets.jobs"}


def test_a_stored_name_with_a_noncharacter_makes_a_workbook_that_reads_back():
    (line,) = open_file("a.xlsx", write_workbook({"Fleet": [["A\uffffB\ufffe"]]}), []).sheets["Fleet"]
    assert line.cells == ("AB",)


def test_a_hidden_sheet_is_listed():
    book, saved, notes = openpyxl.load_workbook(BytesIO(workbook(Fleet=[["a"]], Old=[["b"]]))), BytesIO(), []
    book["Old"].sheet_state = "hidden"
    book.save(saved)
    assert list(open_file("a.xlsx", saved.getvalue(), notes).sheets) == ["Fleet"]
    assert notes == ["Hidden sheets, not read: Old."]


def test_cells_merged_down_a_column_are_listed():
    book, out, notes = openpyxl.load_workbook(BytesIO(workbook(Fleet=[["Navy"], ["Blades"]]))), BytesIO(), []
    for cells in ("A1:C1", "A2:A21"):
        book.active.merge_cells(cells)
    book.save(out)
    open_file("a.xlsx", out.getvalue(), notes)
    assert notes == ["Merged cells, read as empty below their first line: A2:A21."]


def test_excel_s_escapes_for_control_characters_are_not_text():
    (line,) = open_file("a.xlsx", workbook(Fleet=[["Iron_x000D_\nDuke", "_x001B_[32mMars"]]), []).sheets["Fleet"]
    assert line.cells == ("Iron Duke", "Mars")
