"""Everything in a battle that was done by authority or by hand, and not by the rules."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from bot.display.style import clip, escape
from bot.ledger.entry import Entry
from bot.ledger.reading import readable, undone_by
from bot.rules.core import SETUP, Action, listed

_LONGEST = 200


def edits(lines: Sequence[str]) -> list[str]:
    """Each use of a GM's powers, each undo and each edit by hand, as Markdown, newest first."""
    entries = [entry for _, entry in readable(lines)]
    undos = undone_by(entries)
    play_began = next((entry.seq for entry in entries if _is_play(entry)), len(lines))
    return [
        _item(entry, undos.get(entry.seq))
        for entry in reversed(entries)
        if entry.gm or entry.voids or _is_edit(entry, entry.seq > play_began)
    ]


def _kinds(action: Mapping[str, Any]) -> Iterator[type[Action]]:
    """The kind of a logged action, or of each in a batch."""
    for each in action.get("actions") or [action]:
        if kind := Action.tagged(each.get("tag", "")):
            yield kind


def _is_edit(entry: Entry, in_play: bool) -> bool:
    """Gathering a fleet is no edit until play has begun."""
    return any(kind.edit == "record" or (kind.edit == "muster" and in_play) for kind in _kinds(entry.action))


def _is_play(entry: Entry) -> bool:
    """A loose battle never ends its set-up, so play begins with the first action that has no place there."""
    return any(kind.phases and SETUP not in kind.phases for kind in _kinds(entry.action))


def _item(entry: Entry, undo: int | None) -> str:
    headline, *facts = (escape(clip(text, _LONGEST)) for text in (entry.ruling.headline, *_facts(entry, undo)))
    return "\n↳ ".join([f"`{entry.seq}` **{headline}**", *facts])


def _facts(entry: Entry, undo: int | None) -> Iterator[str]:
    yield f"{entry.by.name}, {entry.gm or 'as a player'} · turn {entry.turn}"
    if entry.voids:
        yield f"Voided {'entry' if len(entry.voids) == 1 else 'entries'} {listed(map(str, entry.voids))}"
    if changes := entry.ruling.changes:
        yield ", ".join(
            f"{each.subject} {each.field.replace('_', ' ')} {each.before} → {each.after}" for each in changes
        )
    if entry.reason:
        yield f"Reason: {entry.reason}"
    if undo is not None:
        yield f"Undone by entry {undo}"
