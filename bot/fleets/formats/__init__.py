"""Turns a file's bytes into a document, by what it holds rather than by what it is called, and within limits.

The parsing libraries are imported on use, so that only the worker process pays for them in memory.
"""

import re

from bot.fleets.formats import archive, battlescribe
from bot.fleets.formats.limits import Budget, check_lines, check_size
from bot.rules.core import Refusal
from bot.rules.core.documents import Document, Records, Text
from bot.rules.core.names import COLOUR_CODE
from bot.text import LEGACY, decode

_RARE_LINE_ENDS = "\v\f\x1c\x1d\x1e\x85\u2028\u2029"  # at which `splitlines` also splits
_SAVE_AS = "Save it as .xlsx or CSV, and upload that."
_UNREADABLE = {
    (b"\xd0\xcf\x11\xe0",): f"That is an old Office file, or one with a password. {_SAVE_AS}",
    (b"%PDF",): "That is a PDF. Upload the roster or spreadsheet that it was printed from.",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8"): "That is a picture. Upload a roster or a spreadsheet, or paste a list.",
    archive.SIGNATURES: "That zip holds another zip. Unzip it, and upload what is inside.",
}


def open_file(name: str, data: bytes, notes: list[str]) -> Document:
    """Parse an upload, adding to `notes` whatever had to be assumed."""
    check_size(len(data))
    if data.startswith(archive.SIGNATURES):
        members = archive.unpack(data)
        if archive.WORKBOOK_PART in members:
            from bot.fleets.formats.workbooks import read_workbook

            return read_workbook(members, notes)
        if members.get("mimetype", b"").startswith(b"application/vnd.oasis.opendocument"):
            raise Refusal(f"That is an OpenDocument file, such as LibreOffice's .ods. {_SAVE_AS}")
        if len(members) != 1:
            raise Refusal(f"That is a zip of {len(members)} files, not one roster. If it is a spreadsheet: {_SAVE_AS}")
        name, data = members.popitem()
    return _parse(name.lower(), _decode(data, notes))


def _decode(data: bytes, notes: list[str]) -> str:
    for signatures, message in _UNREADABLE.items():
        if data.startswith(signatures):
            raise Refusal(message)
    text, encoding = decode(data)
    if encoding == LEGACY:
        notes.append("The file is not UTF-8, so it was read as Windows-1252: check any accents.")
    if "\0" in text:
        raise Refusal("That file is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8, and try again.")
    return COLOUR_CODE.sub("", text).rstrip("\x1a")  # the end-of-file mark that old Windows programs write


def _parse(name: str, text: str) -> Document:
    from bot.fleets.formats import trees

    if not (start := text.lstrip()):
        raise Refusal("That file is empty. Save or export it again, and upload the new copy.")
    if re.match(r"<(!doctype html|html)", start, re.IGNORECASE):
        raise Refusal("That is a web page. Upload the roster or spreadsheet itself, not a page that shows it.")
    if start.startswith(("```", "~~~")) and name.endswith((".yml", ".yaml", ".json", ".xml", ".ros", ".cat", ".gst")):
        raise Refusal("That file is in a code fence, as in a chat. Delete the fence's two lines, and try again.")
    if not name.endswith((".csv", ".tsv")) and re.match(r"<[?!\w]", start):
        return battlescribe.from_xml(trees.read_xml(start))
    if name.endswith((".yml", ".yaml")):
        return Records(trees.read_yaml(text))
    if name.endswith(".json") or re.match(r'\{\s*"', start):
        data = trees.read_json(text)
        return battlescribe.from_json(data) or Records((data,))
    if name.endswith((".ros", ".rosz", ".cat", ".catz", ".gst", ".gstz", ".xlsx")):
        raise Refusal(f"That is not a real .{name.rpartition('.')[2]} file. Export it again, or name a list .txt.")
    check_size(len(text))  # it may have come from a zip
    check_lines(max(text.count("\n"), text.count("\r")) + sum(map(text.count, _RARE_LINE_ENDS)))
    Budget().spend(sum(map(text.count, ",;\t|")))
    return Text(text)
