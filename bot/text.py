"""Bytes into text, for files as people save them."""

import codecs

LEGACY = "cp1252"


def decode(data: bytes) -> tuple[str, str]:
    """The text and its encoding: UTF-16 if it is marked so, else UTF-8 if it is valid, else Windows-1252."""
    # Not charset-normalizer: even limited to these three, it takes a short UTF-8 sheet with a Cyrillic name or a €
    # for Windows-1252, and finds no encoding at all for some Windows-1252 ones.
    encoding = "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
    try:
        return data.decode(encoding), encoding
    except UnicodeDecodeError:
        return data.decode(LEGACY, errors="replace"), LEGACY
