"""The computer's rulings, several to a message.

Which entries share a message follows from the entries alone, so after a kill the same message is made again, and
Discord knows it for a repeat.
"""

from collections.abc import Iterable, Iterator, Sequence

from bot.display.entries import DETAILS, VOID, notes_on, posted_message
from bot.display.message import MAX_FIELD, MAX_TITLE, Block, Message, embed_of, fields_of, weight
from bot.display.rolls import MOST_FACES_SHOWN
from bot.display.rulings import blocks_of
from bot.display.style import TONES, escape, size
from bot.ledger.entry import Button, Entry, StoredEntry
from bot.rules.core import Roll, Ruling, Section, listed
from bot.rules.core.phases import Done

MOST_ENTRIES = 25  # as many as the menu under Details holds
_ROOM, _MOST_FIELDS = 3600, 18  # the rest is for the title, the notes and the map's key


def sharing(entries: Iterable[Entry]) -> int | None:
    """How many entries, from the first, go in one message; or None if the next, which is to come, might join them."""
    blocks: list[Block] = []
    for number, entry in enumerate(entries):
        if not entry.computer or _needs_a_file(entry):
            return max(number, 1)
        blocks += _told(entry)
        fields = fields_of(_folded(blocks))
        if weight(fields) > _ROOM or len(fields) > _MOST_FIELDS or number == MOST_ENTRIES:
            return max(number, 1)
        if not entry.continues:
            return number + 1
    return None


def shared_message(battle: int, battle_name: str, group: Sequence[StoredEntry], *, repeat: bool = False) -> Message:
    """Entries that `sharing` put together, as the channel sees them. The last one's receipt pins them all."""
    first, last = group[0].entry, group[-1].entry
    if first is last:
        message = posted_message(battle, battle_name, group[0], repeat=repeat)
        message.chart = None if last.continues else message.chart
        return message
    void = next((stored for stored in group if stored.voided_by is not None), None)
    notes = notes_on(group[-1].but(entry=last.but(reason=None), voided_by=void and void.voided_by), repeat)
    blocks = [*_folded(block for stored in group for block in _told(stored.entry)), *notes]
    players = listed(dict.fromkeys(stored.entry.by.name for stored in group))
    embed = embed_of(
        f"{'VOID: ' if void else ''}The computer plays",
        VOID if void else TONES["plain"],
        fields_of(blocks),
        author=f"{battle_name} · {first.when}",
        footer=f"Entries {first.seq} to {last.seq} · receipt {group[-1].receipt} · by {players}",
    )
    details = Button(id=f"{DETAILS}:{battle}:{first.seq}:{last.seq}", label="Details")
    pings = [] if void else list(dict.fromkeys(player for stored in group for player in stored.entry.pings))
    return Message(embed, [*last.buttons, details], pings=pings, chart=None if last.continues else last.ruling.chart)


def _is_noise(entry: Entry) -> bool:
    """The end of a phase at which nothing happened, in the midst of its turn."""
    quiet = not (entry.dice or entry.ruling.changes or entry.reason)
    return quiet and entry.continues and entry.action.get("tag") == Done.tag


def _told(entry: Entry) -> list[Block]:
    ruling, handing_on = _parted(entry)
    lines = [
        line
        for title, body in blocks_of(ruling, short=entry.short)
        for line in (*([f"__{title}__"] if title else []), *body)
    ]
    lines += [escape(entry.reason)] if entry.reason else []
    headline = escape(ruling.headline)
    titled = lines and size(headline) <= MAX_TITLE
    told = [Block(headline, lines) if titled else Block("", [f"**{headline}**", *lines])]
    return [*(() if _is_noise(entry) else told), Block("", [] if entry.continues else handing_on)]


def _parted(entry: Entry) -> tuple[Ruling, list[str]]:
    """A ruling without the remarks that end it when the phase has changed, and those: they say whose go it is."""
    ruling = entry.ruling
    *rest, last = ruling.sections or [Section()]
    if entry.in_phase or last.title or any(isinstance(line, Roll) for line in last.lines):
        return ruling, []
    return ruling.but(sections=tuple(rest)), [escape(str(last.lines[place])) for place in last.told]


def _folded(blocks: Iterable[Block]) -> Iterator[Block]:
    """Headlines with nothing under them are listed together."""
    bare: list[str] = []
    for block in blocks:
        if block.title:
            yield from (Block("", bare), block)
            bare = []
        else:
            bare += block.lines
    yield Block("", bare)


def _needs_a_file(entry: Entry) -> bool:
    too_long = any(size(line) > MAX_FIELD for block in _told(entry) for line in block.lines)
    return too_long or any(len(roll.faces) > MOST_FACES_SHOWN for roll in entry.ruling.rolls)
