"""Zip files: zipped rosters and catalogues, and workbooks."""

import zlib
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from bot.fleets.formats.limits import MAX_UNPACKED, MEGABYTE, past_limit
from bot.rules.core import Refusal

MAX_MEMBERS = 500
SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")
WORKBOOK_PART = "xl/workbook.xml"
_ENCRYPTED = 0x1


def unpack(data: bytes) -> dict[str, bytes]:
    """The files in a zip, by name. Nothing touches the disk."""
    try:
        with ZipFile(BytesIO(data)) as archive:
            members = [member for member in archive.infolist() if not _is_clutter(member.filename)]
            _check(members)
            return {member.filename: _read(archive, member) for member in members}
    except (BadZipFile, EOFError, NotImplementedError, OSError, ValueError, zlib.error):
        raise Refusal("That zipped file is damaged or cut short. Save it again, and upload the new copy.") from None


def _is_clutter(name: str) -> bool:
    return name.endswith(("/", ".DS_Store")) or name.startswith("__MACOSX/")


def _check(members: list[ZipInfo]) -> None:
    if sum(member.file_size for member in members) > MAX_UNPACKED:
        raise past_limit(f"That file is too large once unpacked: the limit is {MAX_UNPACKED // MEGABYTE} MB.")
    if len(members) > MAX_MEMBERS:
        raise past_limit(f"That zip holds more than {MAX_MEMBERS} files.")
    if any(member.flag_bits & _ENCRYPTED for member in members):
        raise Refusal("That file has a password. Save a copy without one.")
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
        # Python cannot stop the other methods part-way, so their size is unknown until it is too late.
        raise Refusal("That zip uses an unusual kind of compression. Unzip it, and upload what is inside.")


def _read(archive: ZipFile, member: ZipInfo) -> bytes:
    with archive.open(member) as stream:
        return stream.read(member.file_size)  # with no size, a member that lies about its own would inflate in full
