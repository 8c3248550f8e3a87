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
    notice,
    room_beside,
    weight,
)
from bot.display.rolls import MARKDOWN, MOST_FACES_SHOWN, PLAIN, Markup, roll_line, roll_text
from bot.display.style import REFUSED, TONES, escape, size
from bot.rules.core import Refusal, Roll, Ruling, Section

_CUT = ("…", "There is more than fits here. The attached file has the whole ruling, with every die.")
_MOST_KEPT_AT_END = 3200  # characters. The middle is what is cut, since the end has the result and any open question.


def ruling_message(
    ruling: Ruling, *, author: str = "", footer: str = "", notes: Sequence[Block] = (), short: bool = False
) -> Message:
    """Any ruling as one message. `notes` follow it."""
    title, rolls = escape(ruling.headline), ruling.rolls
    if short and rolls:
        story, ending = list(_short_story(ruling)), list[Block]()
    else:
        story, ending = list(_story(ruling, MARKDOWN)), list(_changes(ruling, MARKDOWN, "Consequences"))
        ending += () if short else _settings(ruling, MARKDOWN)
    if len(story) > 1:
        ending.insert(0, story.pop())  # the last stage, or the question that is now open
    first, last, after = fields_of(story), fields_of(ending), fields_of(notes)
    room, fields = room_beside(title, author, footer), [*first, *last, *after]
    clipped = size(title) > MAX_TITLE or any(len(roll.faces) > MOST_FACES_SHOWN for roll in rolls)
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


def blocks_of(ruling: Ruling, *, short: bool) -> list[Block]:
    """A ruling without its headline, to go among others."""
    if short:
        return list(_short_story(ruling))
    return [*_story(ruling, MARKDOWN), *_changes(ruling, MARKDOWN, "Consequences"), *_settings(ruling, MARKDOWN)]


def refusal_message(refusal: Refusal, *, certain: bool = True) -> Message:
    lines = escape(refusal.message).splitlines()
    footer = f"Rule {refusal.rule}: /rules {refusal.rule} explains it. " if refusal.rule else ""
    fields = notice(lines)
    if not certain:
        return Message(embed_of("Something went wrong", REFUSED, fields))
    return Message(embed_of("Not done", REFUSED, fields, footer=f"{footer}Nothing has changed."))


def ruling_text(ruling: Ruling, notes: Sequence[Block] = ()) -> str:
    """The whole of a ruling, as plain text."""
    blocks = [*_story(ruling, PLAIN), *_changes(ruling, PLAIN, "Consequences"), *_settings(ruling, PLAIN), *notes]
    return "\n\n".join([ruling.headline, *("\n".join(filter(None, [title, *lines])) for title, lines in blocks)]) + "\n"


def _short_story(ruling: Ruling) -> Iterator[Block]:
    """The rolls, the vital remarks and what changed. A block that is too long to join the next keeps its own field."""
    parts = [list(_short_lines(section)) for section in ruling.sections]
    parts += [list(block.lines) for block in _changes(ruling, MARKDOWN, "")]
    lines: list[str] = []
    for part in filter(None, parts):
        if lines and size("\n".join([*lines, *part])) >= MAX_FIELD:
            yield Block("", lines)
            lines = []
        lines += part
    yield Block("", lines)


def _short_lines(section: Section) -> Iterator[str]:
    kept = [line for place, line in enumerate(section.lines) if isinstance(line, Roll) or place in section.told]
    if kept and section.subject:
        yield f"__{escape(section.subject)}__"
    yield from (roll_line(line) if isinstance(line, Roll) else escape(line) for line in kept)


def _story(ruling: Ruling, markup: Markup) -> Iterator[Block]:
    for section in ruling.sections:
        lines = [roll_text(line, markup) if isinstance(line, Roll) else markup.text(line) for line in section.lines]
        yield Block(markup.text(section.title), [line for line in lines if line.strip()])


def _changes(ruling: Ruling, markup: Markup, title: str) -> Iterator[Block]:
    lines = [
        f"{markup.bold(markup.text(subject))}: {markup.text(', '.join(map(str, changes)))}"
        for subject, changes in groupby(filter(str, ruling.changes), lambda change: change.subject)
    ]
    if lines:
        yield Block(title, lines)


def _settings(ruling: Ruling, markup: Markup) -> Iterator[Block]:
    if ruling.settings:
        settings = [f"{name}: {value}" for name, value in ruling.settings.items()]
        yield Block("Settings that applied", [" · ".join(map(markup.faces, settings))])
