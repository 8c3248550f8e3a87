"""A log as a file."""

from collections.abc import Sequence
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

NAME = "battle.jsonl"


def export(lines: Sequence[str], most_bytes: int) -> tuple[str, bytes]:
    """The file's name and bytes. It is zipped only if it would be too large to upload."""
    data = "".join(f"{line}\n" for line in lines).encode()
    if len(data) <= most_bytes:
        return NAME, data
    with ZipFile(packed := BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr(NAME, data)
    return f"{NAME}.zip", packed.getvalue()
