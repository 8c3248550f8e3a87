"""Colours, and text that stays text."""

import re
from datetime import UTC, datetime

from discord.utils import escape_mentions, format_dt

from bot.rules.core.ruling import Tone

REFUSED = 0xB5651D
BOARD = 0x34495E
REMINDER = 0xF1C40F
TONES: dict[Tone, int] = {"plain": 0x5865F2, "success": 0x2E9E5B, "failure": 0x95A5A6, "disaster": 0xD83C3E}

# Inline markup, mentions and links; what would begin a heading, quote or list; emoji codes and URL schemes.
# discord.py's `escape_markdown` leaves `<@&1>`, `<t:1:R>`, `1. `, `+ `, `:smile:` and URLs to be rendered.
_MAYBE = re.compile(r"[\\*_~`|\[\]<#>@\n]|:\S|^[-+\d]")  # a quick scan, which clears most lines
_MARKUP = re.compile(r"[\\*_~`|\[\]<]|^(?:[#>]|[-+](?=[\s#]))|(?<=^\d)\.|(?<=^\d\d)\.|:(?=//|\w+:)", re.MULTILINE)


def escape(text: str) -> str:
    """Plain text as Markdown that shows it exactly."""
    if not _MAYBE.search(text):
        return text
    return escape_mentions(_MARKUP.sub(r"\\\g<0>", text))


def size(text: str) -> int:
    """Length in UTF-16 units: the strictest way in which Discord might count it."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


def clip(text: str, most: int) -> str:
    """Text cut to fit, never in the middle of an escape."""
    if size(text) <= most:
        return text
    cut = text.encode("utf-16-le", "surrogatepass")[: 2 * (most - 1)].decode("utf-16-le", "ignore")
    return cut.rstrip("\\") + "…"


def mention(user: int) -> str:
    """discord.py can mention only a user that it has fetched, and a battle keeps ids."""
    return f"<@{user}>"


def link(label: str, path: str) -> str:
    """A link to `guild/channel` or `guild/channel/message`. Discord shows escapes in a label, so it is left outside."""
    return f"{escape(label)} ([open](https://discord.com/channels/{path.rstrip('/')}))"


def ago(moment: float) -> str:
    """A time that each reader sees relative to their own now."""
    return format_dt(datetime.fromtimestamp(moment, UTC), "R")
