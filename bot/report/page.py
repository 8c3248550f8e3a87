"""Puts the log, its maps and the files in `assets/` together as one page."""

import gzip
from base64 import b64encode
from collections.abc import Mapping, Sequence
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template

from bot.ledger.chain import LINKS
from bot.ledger.entry import Entry, receipt
from bot.ledger.reading import readable
from bot.ledger.verify import FAULTS, RECEIPT_HELP, UNKNOWN_RECEIPT
from bot.report.pictures import embeddable, pictures

MAX_BYTES = 8_000_000  # leaves room under Discord's 10 MB
PLAIN_LOG_BYTES = 3_000_000  # a longer log is compressed
OUTLINE_ENTRIES = 2_000
_SCRIPTS = ("sha256.js", "verify.js", "story.js", "page.js")


def render(title: str, lines: Sequence[str]) -> bytes:
    """The report of a battle whose log has these lines. It blocks: call it off the event loop."""
    entries = {receipt(line): entry for line, entry in readable(lines)}
    style, script = _asset("report.css"), "\n".join(map(_asset, _SCRIPTS))
    parts = {
        "title": escape(title),
        "style": style,
        "script": script,
        "style_hash": _policy_hash(style),
        "script_hash": _policy_hash(script),
        "outline": _outline(list(entries.values())),
        "log": _log("".join(f"{line}\n" for line in lines)),
        "terms": embeddable(
            {"links": LINKS, "faults": FAULTS, "unknownReceipt": UNKNOWN_RECEIPT, "receiptHelp": RECEIPT_HELP}
        ),
    }
    if (room := MAX_BYTES - len(_page(parts, {}))) < 0:
        return _page(parts | {"log": "{}"}, {})  # the page then asks for the .jsonl file
    return _page(parts, pictures(entries, room))


def _page(parts: Mapping[str, str], maps: object) -> bytes:
    return Template(_asset("report.html")).substitute(parts, maps=embeddable(maps)).encode()


def _outline(entries: Sequence[Entry]) -> str:
    """The latest headlines, for a file preview that runs no scripts."""
    return "\n".join(
        f'<li value="{entry.seq}">{escape(entry.ruling.headline)} <small>{escape(entry.when)}</small></li>'
        for entry in entries[-OUTLINE_ENTRIES:]
    )


def _log(text: str) -> str:
    if len(plain := embeddable({"text": text})) <= PLAIN_LOG_BYTES:
        return plain
    return embeddable({"gzip": b64encode(gzip.compress(text.encode(), compresslevel=6, mtime=0)).decode()})


def _asset(name: str) -> str:
    return (files("bot.report") / "assets" / name).read_text(encoding="utf-8")


def _policy_hash(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
