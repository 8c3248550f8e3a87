"""Reads stored lines back as entries."""

from collections.abc import Iterable, Iterator

from pydantic import ValidationError

from bot.ledger.entry import Entry


def readable(lines: Iterable[str]) -> Iterator[tuple[str, Entry]]:
    """Each line with its entry. A damaged line is passed over: pointing it out is the checker's job."""
    for line in lines:
        try:
            yield line, Entry.model_validate_json(line)
        except ValidationError:
            continue


def undone_by(entries: Iterable[Entry]) -> dict[int, int]:
    """For each entry that was undone, the entry that undid it."""
    return {seq: entry.seq for entry in entries for seq in entry.voids}
