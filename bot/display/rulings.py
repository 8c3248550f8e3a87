"""Rulings and refusals as embeds. What cannot fit is attached, never dropped."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.display.message import (
    MAX_FIELD,
    MAX_FIELDS,
    MAX_TITLE,
    Attachment,
    Block,
    Message,
    embed_of,
    fields_of,
    fitting,
    room_beside,
    weight,
)
from bot.display.rolls import MARKDOWN, MOST_FACES_SHOWN, PLAIN, Markup, roll_text
from bot.display.style import REFUSED, TONES, clip, escape, link, size
from bot.ledger.entry import Entry, StoredEntry
from bot.rules.core import SETUP, Refusal, Roll, Ruling

_VOID = 0x4F545C
_CUT = ("…", "There is more than fits here. The attached file has the whole ruling, with every die.")
_MOST_KEPT_AT_END = 3200


def ruling_message(ruling: Ruling, *, author: str = "", footer: str = "", notes: Sequence[Block] = ()) -> Message:
    """Any ruling as one message. `notes` follow it."""
    title = escape(ruling.headline)
    story, ending = list(_story(ruling, MARKDOWN)), [*_consequences(ruling, MARKDOWN)]
    if len(story) > 1:
        ending.insert(0, story.pop())  # the last stage, or the question that is now open
    first, last, after = fields_of(story), fields_of(ending), fields_of(notes)
    room, fields = room_beside(title, author, footer), [*first, *last, *after]
    clipped = size(title) > MAX_TITLE or any(len(roll.faces) > MOST_FACES_SHOWN for roll in ruling.rolls)
    clipped = clipped or any(size(line) > MAX_FIELD for block in (*story, *ending) for line in block.lines)
    if overflows := weight(fields) > room or len(fields) > MAX_FIELDS:
        after = fitting(after, 1500, 4)
        last = fitting(last, _MOST_KEPT_AT_END, 8)
        first = fitting(first, room - weight([*last, *after, _CUT]), MAX_FIELDS - len(last) - len(after) - 1)
        fields = [*first, _CUT, *last, *after]
    message = Message(embed_of(title, TONES[ruling.tone], fields, author=author, footer=footer), chart=ruling.chart)
    if overflows or clipped:
        message.files.append(Attachment("ruling.txt", ruling_text(ruling, notes).encode()))
    return message


def entry_message(battle_name: str, stored: StoredEntry, *, repeat: bool = False) -> Message:
    """A log entry as it is posted."""
    entry = stored.entry
    footer = f"Entry {entry.seq} · receipt {stored.receipt} · by {entry.by.name}"
    footer += f"\nSeed {entry.seed}" if entry.seed else ""
    notes = list(_notes(stored, repeat))
    ruling = entry.ruling if stored.voided_by is None else entry.ruling.but(headline=f"VOID: {entry.ruling.headline}")
    message = ruling_message(ruling, author=_where(battle_name, entry), footer=footer, notes=notes)
    if stored.voided_by is None:
        message.buttons, message.pings = entry.buttons, entry.pings
    else:
        message.embed.colour = _VOID
    return message


def refusal_message(refusal: Refusal, *, certain: bool = True) -> Message:
    lines = escape(refusal.message).splitlines()
    footer = f"Rule {refusal.rule}: /rules {refusal.rule} explains it. " if refusal.rule else ""
    fields = fitting(fields_of([Block("", lines)]), 4000, 4)
    if not certain:
        return Message(embed_of("Something went wrong", REFUSED, fields))
    return Message(embed_of("Not done", REFUSED, fields, footer=f"{footer}Nothing has changed."))


def ruling_text(ruling: Ruling, notes: Sequence[Block] = ()) -> str:
    """The whole of a ruling, as plain text."""
    blocks = [*_story(ruling, PLAIN), *_consequences(ruling, PLAIN), *notes]
    return "\n\n".join([ruling.headline, *("\n".join(filter(None, [title, *lines])) for title, lines in blocks)]) + "\n"


def _where(battle_name: str, entry: Entry) -> str:
    """The phase is left out in set-up, where loose battles stay, and above a headline that names the next one."""
    return (
        battle_name
        if entry.when.endswith(SETUP) or entry.ruling.headline.startswith("Turn ")
        else f"{battle_name} · {entry.when}"
    )


def _story(ruling: Ruling, markup: Markup) -> Iterator[Block]:
    for section in ruling.sections:
        lines = [roll_text(line, markup) if isinstance(line, Roll) else markup.text(line) for line in section.lines]
        yield Block(markup.text(section.title), [line for line in lines if line.strip()])


def _consequences(ruling: Ruling, markup: Markup) -> Iterator[Block]:
    if ruling.changes:
        lines = [
            f"{markup.bold(markup.text(subject))}: "
            + markup.text(", ".join(f"{c.field.replace('_', ' ')} {c.before} → {c.after}" for c in changes))
            for subject, changes in groupby(ruling.changes, lambda change: change.subject)
        ]
        yield Block("Consequences", lines)
    if ruling.settings:
        settings = [f"{name}: {value}" for name, value in ruling.settings.items()]
        yield Block("Settings that applied", [" · ".join(map(markup.faces, settings))])


def _notes(stored: StoredEntry, repeat: bool) -> Iterator[Block]:
    entry = stored.entry
    lines = [f"**Undone by entry {stored.voided_by}.** It no longer counts."] if stored.voided_by is not None else []
    lines += [escape(f"Done by {entry.by.name}, {entry.gm}.")] if entry.gm else []
    lines += [escape(f"Reason: {entry.reason}")] if entry.reason else []
    lines += ["Recovered after an interruption, so this may be a repeat. It counts once."] if repeat else []
    if lines:
        yield Block("For the record", lines)
    if entry.seal:
        yield Block("Seal", [f"`{entry.seal}`", "It fixes the seed of every roll to come. /audit checks them."])
    if entry.links:
        shown = [link(clip(label, 90), path) for label, path in entry.links[-4:]]
        yield Block(f"Earlier attempts this hour: {len(entry.links)}", shown)
