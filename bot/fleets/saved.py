"""A saved fleet between battles: finding it, repairing it, and reading it back."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import ceil

from bot.battle.fleet import Fleet
from bot.fleets.enlisting import rehearse
from bot.fleets.reading import Reading
from bot.fleets.shipyard import Shipyard
from bot.rules.core import YES_NO, Refusal, UnitClass, fold, pick, tidy
from bot.rules.core.documents import Row
from bot.rules.core.manifest import AnyManifest, Cells

REPAIR_SHARE = 4  # mending a unit costs a quarter of its points


def repaired(fleet: Fleet, unit: str | None) -> Fleet:
    """The fleet with all its survivors mended or, if one unit is named, with that one mended or brought back."""
    chosen = [_unit(fleet, unit)] if unit else [each for each in fleet.units if "lost" not in each]
    return fleet.refitted(tuple(fleet.mended(each) if each in chosen else each for each in fleet.units))


def price(own: Mapping[str, UnitClass], before: Fleet, after: Fleet) -> int:
    """What the repairs between two states of a fleet cost. A lost unit costs all its points to replace."""
    yard, total = Shipyard(before.system, own), 0
    for unit in (old for old, new in zip(before.units, after.units, strict=True) if old != new):
        if (worth := yard.manifest.worth(Row(unit["name"], unit), yard.exactly(unit.get("class", "")))) is None:
            raise Refusal(f"{unit['name']} has no points to price its repair by. Ask a GM to repair it.", "T21")
        total += worth if "lost" in unit else ceil(worth / REPAIR_SHARE)
    return total


def amended(yard: Shipyard, fleet: Fleet, unit: str, field: str, value: str) -> Fleet:
    """The fleet with one cell of one unit changed, provided that it would still load."""
    manifest, before = fleet.manifest, _unit(fleet, unit)
    column = pick(manifest.spellings.column(field) or field, {name: name for name in amendable(manifest)}, "field")
    after = before | {column: tidy(value)}
    if column == "lost":
        after = fleet.mended(before) | {"lost": "yes"} if YES_NO.read(value) else after | {"lost": ""}
    elif manifest.column[column].role == "damage" and fold(value) == "none":
        after[column] = ""
    after = Row(unit, after).cells
    changed = fleet.refitted(tuple(after if each is before else each for each in fleet.units))
    rows = loadable(changed.but(units=tuple(each | {"lost": ""} for each in changed.units)), [value])
    rehearse(yard, Reading([Row(each["name"], each) for each in rows]))
    return changed


def amendable(manifest: AnyManifest) -> list[str]:
    """The columns that a repair can set: damage first. Those that say where a unit starts belong to one battle."""
    columns = (*manifest.of_role("damage"), *manifest.of_role("unit"), *manifest.of_role("stat"))
    return [column for column in columns if column not in {"name", "count", "at", "velocity"}]


def repairs(before: Fleet, after: Fleet) -> Iterator[str]:
    """A line for each unit that has changed."""
    for old, new in zip(before.units, after.units, strict=True):
        changes = [
            f"{column.replace('_', ' ')} {old.get(column, 'none')} → {new.get(column, 'none')}"
            for column in before.mended(old | new)
            if old.get(column) != new.get(column)
        ]
        if before.damage(old) != after.damage(new):
            changes.insert(0, f"{before.condition(old)} → {after.condition(new)}")
        if changes:
            yield f"{old['name']}: {'; '.join(changes)}"


def _unit(fleet: Fleet, typed: str) -> Cells:
    return pick(typed, {unit["name"]: unit for unit in fleet.units}, "unit")


def find_fleet(fleets: Sequence[Fleet], typed: str) -> Fleet:
    if not fleets:
        raise Refusal("There is no saved fleet to choose from. Save one from a battle with /fleet save.")
    found = pick(typed, {fleet.name: fleet for fleet in fleets}, "fleet")
    if sum(fold(fleet.name) == fold(typed) for fleet in fleets) > 1:
        raise Refusal(f"Several players have a fleet called {found.name}. Say whose, with the player option.")
    return found


def loadable(fleet: Fleet, present: Iterable[str] = ()) -> tuple[Cells, ...]:
    """Its rows, less any mention of a carrier that is neither among its survivors nor already `present`."""
    column = fleet.manifest.carrier_column
    carriers = {*map(fold, present), *(fold(unit["name"]) for unit in fleet.units if not unit.get("lost"))}
    return tuple({c: text for c, text in unit.items() if c != column or fold(text) in carriers} for unit in fleet.units)


def reading_of(fleet: Fleet, present: Iterable[str] = ()) -> Reading:
    return Reading([Row(unit["name"], unit) for unit in loadable(fleet, present)])
