import re
import struct
import tracemalloc
from zipfile import ZIP_BZIP2

import pytest

from bot.fleets.formats import archive, open_file
from bot.fleets.formats.limits import MAX_UNPACKED, MAX_UPLOAD, MEGABYTE
from bot.rules.core import Refusal
from bot.rules.core.documents import Records, Text
from tests.support.files import as_xml, roster, workbook, zipped

NAMES = "name,class\r\nÉtoile d’Or,Lunar\r\n"
LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
ENTITIES = f'<!DOCTYPE roster [<!ENTITY e0 "ha">{LAUGHS}]><roster name="&e9;"/>'
ALIASES = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 10}]\n" for n in range(9))
CHAIN = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(60))


def with_part(name, part):
    return zipped(archive.unpack(workbook(Fleet=[["name"]])) | {name: part})


def with_rows(rows):
    namespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    return with_part(
        "xl/worksheets/sheet1.xml", f'<worksheet xmlns="{namespace}"><sheetData>{rows}</sheetData></worksheet>'
    )


def understated():
    """A zip that says that its 30 MB member has 100 bytes."""
    data = bytearray(zipped({"a.ros": bytes(30 * MEGABYTE)}))
    struct.pack_into("<I", data, data.index(b"PK\x01\x02") + 24, 100)
    return bytes(data)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_is_the_same_however_it_was_saved(encoding):
    notes = []
    assert open_file("fleet.csv", NAMES.encode(encoding), notes) == Text(NAMES)
    assert bool(notes) == (encoding == "cp1252")


@pytest.mark.parametrize(("name", "encoding"), [("Звезда", "utf-8"), ("€", "utf-8"), ("ÄÖÜ", "cp1252")])
def test_a_short_file_s_encoding_is_not_guessed_from_its_letters(name, encoding):
    text = f"name,class\r\n{name},Lunar\r\n"
    assert open_file("fleet.csv", text.encode(encoding), []) == Text(text)


def test_a_file_is_known_by_what_it_holds():
    xml = as_xml(roster())
    wrapped = zipped({"fleet/a.ros": xml, "__MACOSX/fleet/._a.ros": b"junk"})
    assert open_file("FLEET.ROS", wrapped, []) == open_file("fleet.rosz", xml, []) == open_file("fleet.txt", xml, [])


def test_yaml_keeps_words_as_words_and_allows_a_modest_alias():
    assert open_file("a.yml", b"a: &n No\nb: *n\n---\nc: 010", []) == Records(({"a": "No", "b": "No"}, {"c": "010"}))


def test_fifty_deep_is_allowed_and_brackets_in_strings_do_not_count():
    assert open_file("a.json", b"[" * 50 + b'"[[\\"[["' + b"]" * 50, [])
    assert open_file("a.yml", b"[" * 50 + b"]" * 50, [])
    assert open_file("a.ros", b"<roster>" + b"<a>" * 49 + b"</a>" * 49 + b"</roster>", [])


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.csv", lambda: bytes(MAX_UPLOAD + 1), "5 MB"),
        ("a.rosz", lambda: zipped({"a.ros": bytes(MAX_UNPACKED + 1)}), "20 MB"),
        ("a.xlsx", lambda: with_part("xl/sharedStrings.xml", bytes(MAX_UNPACKED)), "20 MB"),
        ("a.rosz", understated, "damaged"),
        ("a.rosz", lambda: zipped({"a.ros": b"<roster/>"}, ZIP_BZIP2), "compression"),
        ("a.ros", lambda: b"<a>" * 51 + b"</a>" * 51, "50 deep"),
        ("a.json", lambda: b"[" * 51 + b"]" * 51, "50 deep"),
        ("a.json", lambda: b"[" * 100_000, "50 deep"),
        ("a.yml", lambda: b"[" * 51 + b"]" * 51, "50 deep"),
        ("a.yml", CHAIN.encode, "50 deep"),
        ("a.xlsx", lambda: with_rows("<a>" * 51 + "</a>" * 51), "50 deep"),
        ("a.ros", ENTITIES.encode, "entities"),
        ("a.ros", lambda: ENTITIES.encode("utf-16"), "entities"),
        ("a.xlsx", lambda: with_part("xl/sharedStrings.xml", ENTITIES), "entities"),
        ("a.ros", lambda: b"<roster " + b'a="" ' * 510_000 + b"/>", "250,000 values"),
        ("a.csv", lambda: b"," * 1_000_000, "250,000 values"),
        ("a.txt", lambda: b"a\v" * 500_000, "5,000 lines"),
        ("a.xlsx", lambda: with_part("xl/workbook.xml", '<sheet name="A" r:id="rId1"/>' * 2000), "500 sheets"),
        ("a.yml", ALIASES.encode, "expands"),
        ("a.json", lambda: b"[" + b"[]," * 100_000 + b"[]]", "250,000 values"),
        ("a.xlsx", lambda: with_rows("".join(f'<row><c r="XFD{n}"/></row>' for n in range(1, 99))), "250,000 values"),
    ],
)
def test_a_file_past_a_limit_is_refused_in_little_memory(name, make, cause):
    data = make()
    tracemalloc.start()
    try:
        with pytest.raises(Refusal, match=cause):
            open_file(name, data, [])
        assert tracemalloc.get_traced_memory()[1] < 4 * MEGABYTE + len(data)
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.csv", b" \r\n", "empty"),
        ("a.xls", b"\xd0\xcf\x11\xe0\xa1", "old Office file"),
        ("a.pdf", b"%PDF-1.7", "PDF"),
        ("a.png", b"\x89PNG\r\n", "picture"),
        ("a.csv", b"<!DOCTYPE html><html>", "web page"),
        ("a.csv", NAMES.encode("utf-16-le"), "not text"),
        ("a.rosz", zipped({"a.ros": b"<roster/>"})[:-20], "damaged or cut short"),
        ("a.zip", zipped({"a.ros": b"", "b.ros": b""}), "zip of 2 files"),
        ("a.zip", zipped({"a.rosz": zipped({"a.ros": b""})}), "another zip"),
        ("a.ros", b"<roster>\n<forces>\n</roster>", "Line 3, column 3.*mismatched tag"),
        ("a.ros", b"hello", r"not a real \.ros"),
        ("a.xml", b"<svg/>", "“svg”, not a BattleScribe"),
        ("a.json", b'{"roster":\n }', "Line 2, column 2.*JSON"),
        ("a.yml", b"a: 1\nb: c: d", "Line 2, column 5.*YAML"),
        ("a.yml", b"a: &a [*a]", "YAML"),
        ("a.yml", b"```yaml\na: 1\n```", "code fence"),
        ("a.json", b"\n```\n{}\n```", "code fence"),
        ("a.ros", b"~~~xml\n<roster/>\n~~~", "code fence"),
        ("a.yml", b"a:\r\n\tb: 1", "Line 2 has a tab"),
        ("a.yml", b"a:\n  b: 1\n  \tc: 2", "Line 3 has a tab"),
        ("a.yml", "a:\n\xa0\xa0b: 1".encode(), "Line 2 has a no-break space"),
        ("a.yml", "a:\n  - b:\xa01".encode(), "Line 2 has a no-break space"),
        ("a.yml", "a:\n  -\xa0b".encode(), "Line 2 has a no-break space"),
        ("a.json", '{\n\xa0"a": 1}'.encode(), "Line 2 has a no-break space"),
        ("a.ods", zipped({"mimetype": b"application/vnd.oasis.opendocument.spreadsheet"}), "OpenDocument.*xlsx"),
        ("a.xlsx", with_part("xl/styles.xml", '<?xml version="1.0" encoding="x-none"?><a/>'), "its encoding"),
        ("a.xlsx", with_part("xl/styles.xml", '<?xml version="1.0" encoding="shift_jis"?><a/>'), "its encoding"),
        ("a.xlsx", with_rows('<row r="x"/>'), "workbook is damaged"),
        ("a.xlsx", with_rows('<row r="99999999999"/>'), "250,000 values"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(name, data, cause):
    with pytest.raises(Refusal, match=cause):
        open_file(name, data, [])


def test_a_part_that_many_sheets_name_is_not_read_for_each():
    parts = archive.unpack(with_rows(f"<!--{' ' * MEGABYTE}-->"))
    parts["xl/workbook.xml"] = re.sub(rb"<sheet [^>]*>", lambda sheet: sheet[0] * 100, parts["xl/workbook.xml"])
    with pytest.raises(Refusal, match="one sheet many times over"):
        open_file("a.xlsx", zipped(parts), [])


def test_named_styles_count_towards_no_limit():
    styles = archive.unpack(workbook(Fleet=[["name"]]))["xl/styles.xml"]
    bloated = styles.replace(b"</cellStyles>", b'<cellStyle name="a" xfId="0"/>' * 260_000 + b"</cellStyles>")
    assert open_file("a.xlsx", with_part("xl/styles.xml", bloated), []).sheets["Fleet"][0].cells == ("name",)


@pytest.mark.parametrize(("name", "text"), [("a.csv", 'name,class\n"A, B",Lunar'), ("a.yml", "a: 1\nb: 2")])
def test_a_file_in_a_terminal_s_colours_is_the_plain_one(name, text):
    coloured = "\n".join(f"\x1b[32m{line}\x1b[0m" for line in text.splitlines())
    assert open_file(name, coloured.encode(), []) == open_file(name, text.encode(), [])


def test_yaml_keeps_a_no_break_space_or_a_tab_inside_a_value():
    assert open_file("a.yml", "a: b\xa0c\td".encode(), []) == Records(({"a": "b\xa0c\td"},))
