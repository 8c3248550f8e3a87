"""Everything in a battle that was done by authority or by hand, and not by the rules."""

from collections.abc import Iterator, Sequence

from bot.display.style import clip, escape
from bot.ledger.entry import Entry
from bot.ledger.reading import readable, undone_by
from bot.referee.moves.computer import FOR_THE_LATE
from bot.rules.core import SETUP, listed
from bot.rules.core.edits import is_edit, is_play

_LONGEST = 200


def edits(lines: Sequence[str]) -> list[str]:
    """Each use of a GM's powers, each undo, each edit by hand and each side given away, as Markdown, newest first."""
    entries = [entry for _, entry in readable(lines)]
    undos = undone_by(entries)
    play_began = next((entry.seq for entry in entries if _is_in_play(entry)), len(lines))
    return [
        _item(entry, undos.get(entry.seq))
        for entry in reversed(entries)
        if entry.gm or entry.voids or FOR_THE_LATE in entry.action or is_edit(entry.action, entry.seq >= play_began)
    ]


def _is_in_play(entry: Entry) -> bool:
    _, *phase = entry.when.split(" · ")
    return phase not in ([], [SETUP]) or is_play(entry.action, bool(entry.dice))


def _item(entry: Entry, undo: int | None) -> str:
    headline, *facts = (escape(clip(text, _LONGEST)) for text in (entry.ruling.headline, *_facts(entry, undo)))
    return "\n↳ ".join([f"`{entry.seq}` **{headline}**", *facts])


def _facts(entry: Entry, undo: int | None) -> Iterator[str]:
    yield f"{entry.by.name}, {entry.gm or 'as a player'} · {entry.when}"
    if entry.voids:
        yield f"Voided {'entry' if len(entry.voids) == 1 else 'entries'} {listed(map(str, entry.voids))}"
    elif remark := _first_remark(entry):
        yield remark
    if changes := entry.ruling.changes:
        yield ", ".join(
            f"{each.subject} {each.field.replace('_', ' ')} {each.before} → {each.after}" for each in changes
        )
    if entry.reason:
        yield f"Reason: {entry.reason}"
    if undo is not None:
        yield f"Undone by entry {undo}"


def _first_remark(entry: Entry) -> str | None:
    """What was done, where the headline gives only what came of it, such as the phase that play has reached."""
    lines = (line for section in entry.ruling.sections[:1] if not section.title for line in section.lines)
    return next((line for line in lines if isinstance(line, str)), None)
