"""A server's own classes: read from a file, or made by correcting one stat."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.fleets.enlisting import assumed
from bot.fleets.formats.limits import MAX_LINES, past_limit
from bot.fleets.reading import Reading
from bot.fleets.shipyard import Shipyard
from bot.rules.core import Refusal, UnitClass, fold, listed, pick, valid_name
from bot.rules.core.documents import Row, left_out
from bot.rules.core.manifest import CLASS, NAME
from bot.rules.core.names import MAX_NAME

MAX_CLASSES = 1_000


@dataclass(frozen=True, slots=True)
class Catalogue:
    """The classes in a file, and what was assumed in reading them."""

    classes: list[UnitClass]
    assumed: list[str]


def read_classes(yard: Shipyard, reading: Reading, *, lenient: bool = False) -> Catalogue:
    """A class for each row. With `lenient`, for other people's data that a GM cannot mend, a bad one is left out."""
    found: dict[str, tuple[Row, UnitClass]] = {}
    if len({fold(row["name"] or row["class"]) for row in reading.rows}) > MAX_CLASSES or len(reading.rows) > MAX_LINES:
        raise _too_many()
    others = (column.name for column in yard.manifest.columns if column.role != "stat" and column not in (NAME, CLASS))
    unused = (column for column in others if any(row[column] for row in reading.rows))
    notes = [*reading.notes, *left_out("Columns not used, since they belong to one ship", unused)]
    for row in reading.rows:
        try:
            named, stats = _read(yard, row)
            earlier, same = found.setdefault(fold(stats.name), (named, stats))
            if same != stats:
                raise row.refusal("name", f"It is given a second time, with other stats than {earlier.place}.")
        except Refusal as refusal:
            if not lenient:
                raise
            notes.append(f"Left out: {refusal.message}")
    if not found:
        raise Refusal(" ".join(["No class in that file could be read.", *notes[:3]]))
    if len(found.keys() | set(map(fold, yard.own))) > MAX_CLASSES:
        raise _too_many()
    return Catalogue([stats for _, stats in found.values()], [*notes, *assumed([row for row, _ in found.values()])])


def _too_many() -> Refusal:
    return past_limit(f"A server keeps {MAX_CLASSES:,} classes of its own for a game.", "Remove some first.")


def _read(yard: Shipyard, row: Row) -> tuple[Row, UnitClass]:
    """The row's `name` is the class's or, if it has none, its `class` is."""
    name = row.read("name", valid_name) or row.need("class", lambda typed: valid_name(typed[:MAX_NAME]))
    named = row.but({"name": name})
    if not row.weapons and not any(row[column] for column in yard.manifest.of_role("stat")):
        raise Refusal(f"{row.place}: {name} has no stats, so it is not a class. /unit import adds ships to a battle.")
    return named, yard.manifest.unit_class(named, yard.base_of(named), name)


def corrected(yard: Shipyard, name: str, stat: str, value: str) -> tuple[UnitClass, UnitClass]:
    """A class as it is, and with one stat changed."""
    manifest, before = yard.manifest, pick(name, yard.classes, "class")
    stats = {column: column for column in manifest.of_role("stat")}
    column = pick(manifest.spellings.column(stat) or stat, stats, "stat")
    row = Row(before.name, {column: value})
    row.need(column, str)
    if (after := manifest.unit_class(row, before, before.name)) == before:
        raise Refusal(f"{before.name} already has that {column.replace('_', ' ')}. Nothing has changed.")
    return before, after


def differences(yard: Shipyard, before: UnitClass, after: UnitClass) -> Iterator[tuple[str, str, str]]:
    """Each stat that differs, with its two values."""
    old, new = yard.manifest.class_cells(before), yard.manifest.class_cells(after)
    for column in old | new:
        if old.get(column) != new.get(column):
            yield column, old.get(column, "none"), new.get(column, "none")


def replacements(yard: Shipyard, classes: list[UnitClass]) -> Iterator[str]:
    """A line for each class that these would change."""
    for after in classes:
        if (before := yard.exactly(after.name)) and (changed := list(differences(yard, before, after))):
            yield f"{before.name}: {listed(column.replace('_', ' ') for column, _, _ in changed)}"
