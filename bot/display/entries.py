"""A log entry as a message: its ruling, with its receipt and the notes for the record."""

from collections.abc import Iterator

from bot.display.message import (
    Block,
    Message,
)
from bot.display.rulings import ruling_message
from bot.display.style import clip, escape, link
from bot.ledger.entry import Button, StoredEntry

DETAILS = "details"
VOID = 0x4F545C


def entry_message(battle_name: str, stored: StoredEntry, *, repeat: bool = False, short: bool = False) -> Message:
    """A log entry, in full unless `short`."""
    entry = stored.entry
    footer = f"Entry {entry.seq} · receipt {stored.receipt} · by {entry.by.name}"
    footer += f"\nSeed {entry.seed}" if entry.seed and not short else ""
    author = "" if short else f"{battle_name} · {entry.when}" if entry.in_phase else battle_name
    author = " · ".join(filter(None, [author, "The computer plays" if entry.computer else ""]))
    ruling = entry.ruling if stored.voided_by is None else entry.ruling.but(headline=f"VOID: {entry.ruling.headline}")
    message = ruling_message(ruling, author=author, footer=footer, notes=list(notes_on(stored, repeat)), short=short)
    if stored.voided_by is None:
        message.buttons, message.pings = entry.buttons, entry.pings
    else:
        message.embed.colour = VOID
    return message


def posted_message(battle: int, battle_name: str, stored: StoredEntry, *, repeat: bool = False) -> Message:
    """A log entry as the channel sees it. Details is there if the short form leaves something out."""
    entry = stored.entry
    short = entry.short and bool(entry.ruling.rolls or (entry.ruling.settings and entry.kind != "start"))
    message = entry_message(battle_name, stored, repeat=repeat, short=short)
    message.buttons = [
        *entry.buttons,
        *([Button(id=f"{DETAILS}:{battle}:{entry.seq}", label="Details")] if short else []),
    ]
    return message


def notes_on(stored: StoredEntry, repeat: bool) -> Iterator[Block]:
    entry = stored.entry
    lines = [f"**Undone by entry {stored.voided_by}.** It no longer counts."] if stored.voided_by is not None else []
    lines += [escape(f"Done by {entry.by.name}, {entry.gm}.")] if entry.gm else []
    lines += [escape(f"Reason: {entry.reason}")] if entry.reason else []
    lines += ["Recovered after an interruption, so this may be a repeat. It counts once."] if repeat else []
    if lines:
        yield Block("For the record", lines)
    if entry.news:
        yield Block("Since you last acted", [escape(line) for line in entry.news])
    if entry.seal:
        yield Block("Seal", [f"`{entry.seal}`", "It fixes the seed of every roll to come. /audit checks them."])
    if entry.links:
        shown = [link(clip(label, 90), path) for label, path in entry.links[-4:]]
        yield Block(f"Earlier attempts this hour: {len(entry.links)}", shown)
