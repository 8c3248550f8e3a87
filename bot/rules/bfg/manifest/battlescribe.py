"""Finds the ships in a BattleScribe roster or catalogue. A ship has a Unit profile, or its one hull has."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count

from bot.rules.bfg.manifest.armament import kind_of, read_weapon
from bot.rules.bfg.manifest.special_rules import LEADERSHIP, apply_rules
from bot.rules.bfg.stats import STATS, ShipClass, hits_in_type
from bot.rules.bfg.tables import CLASSES
from bot.rules.bfg.weapons import Weapon
from bot.rules.core import Refusal, fold, listed, plural
from bot.rules.core.documents import BattleScribe, Profile, Row, Selection, left_out

GAME_ID = "de5d6c5f-ae7b-4dd1-841e-5f1193fb5176"
_STATS = {"type": "size", "turns": "turn"} | {name: name for name in ("hits", "speed", "shields", "armour", "turrets")}
_ARMAMENT = {"range/speed": "range", "firepower/str": "strength", "fire arc": "arc"}
_MOST_SHARED = 100  # by a squadron, since each is read again for every ship
_SPECIAL = {"speed": "0", "turn": "0", "shields": "0", "turrets": "0"}


def battlescribe_rows(document: BattleScribe, notes: list[str]) -> list[Row]:
    if document.game_id != GAME_ID and not re.search("battlefleet|bfg", fold(document.game)):
        kind, game = "roster" if document.is_roster else "catalogue", document.game or "it does not say which"
        raise Refusal(f"That {kind} is for another game ({game}), not Battlefleet Gothic. Upload a Gothic one.")
    notes += left_out("Rules of the whole fleet, not used beyond any trait that is listed", document.rules)
    return _roster_rows(document, notes) if document.is_roster else _catalogue_rows(document, notes)


def _roster_rows(roster: BattleScribe, notes: list[str]) -> list[Row]:
    if commanders := [name[:40] for selection in roster.selections for name in _commanders(selection)]:
        notes.append(f"Commanders are left out: {listed(commanders[:5])}. Appoint one with /bfg commander.")
    others = (each for each in roster.selections if not any(_hulls(each)) and not any(_commanders(each)))
    notes += left_out("Skipped, as not ships", (f"“{each.name[:40]}”" for each in others))
    numbers = count(1)
    return [row for selection in roster.selections for row in _ships(selection, {}, [], numbers)]


def _catalogue_rows(catalogue: BattleScribe, notes: list[str]) -> list[Row]:
    if catalogue.elsewhere:
        entries = plural(len(set(catalogue.elsewhere)), "entry", "entries")
        notes.append(f"It links to {entries} in another file, such as {catalogue.elsewhere[0]}. Import the .gst too.")
    notes.append("Each class has only its standard options. A roster brings in the others.")
    ships = [ship for entry in catalogue.selections if (ship := _as_ship(entry)) and ship.name == entry.name]
    fitted = {entry.name for entry in catalogue.selections if not _hull(entry)} & {ship.name for ship in ships}
    classes = (ship for ship in ships if ship.within not in fitted or _is_armed(ship))
    return [_row(ship).but({"name": ship.name[:40]}) for ship in classes]


def _hull(selection: Selection) -> Profile | None:
    return next((profile for profile in selection.profiles if profile.kind == "unit"), None)


def _hulls(selection: Selection) -> Iterator[Selection]:
    """The outermost selections that have a Unit profile."""
    if _hull(selection):
        yield selection
    else:
        for child in selection.children:
            yield from _hulls(child)


def _as_ship(selection: Selection) -> Selection | None:
    """The selection with its Unit profile, if it is a ship.

    That profile can be in an option: a choice of armour, which has no weapons, or of a whole class, which has.
    """
    if _hull(selection):
        return selection
    hulls = list(_hulls(selection))
    if len(hulls) != 1 or "squadron" in fold(selection.name) or (hull := hulls[0]).number != selection.number:
        return None
    if hull.custom_name or any("escort" in fold(each.values.get("type", "")) for each in hull.profiles):
        return None
    return replace(
        selection,
        name=hull.name if _is_armed(hull) else selection.name,
        profiles=(*hull.profiles, *selection.profiles),
        rules=(*hull.rules, *selection.rules),
        children=(*hull.children, *_without(selection, hull).children),
        guessed=hull.guessed,
        points=selection.points + hull.points,
    )


def _without(selection: Selection, part: Selection) -> Selection:
    return replace(
        selection, children=tuple(_without(child, part) for child in selection.children if child is not part)
    )


def _is_armed(selection: Selection) -> bool:
    return any(profile.kind == "armament" for part in _fittings(selection) for profile in part.profiles)


def _commanders(selection: Selection) -> Iterator[str]:
    yield from (profile.name for profile in selection.profiles if profile.kind == "commander")
    for child in selection.children:
        yield from _commanders(child)


def _fittings(selection: Selection, guesses: bool = True) -> Iterator[Selection]:
    """The selection and its options, but not other ships."""
    yield selection
    for child in selection.children:
        if not _hull(child) and (guesses or not child.guessed):
            yield from _fittings(child, guesses)


def _leadership(selection: Selection) -> dict[str, str]:
    found = (LEADERSHIP.fullmatch(fold(part.name)) for part in _fittings(selection))
    return next(({"leadership": match[1]} for match in found if match), {})


def _ships(
    selection: Selection, shared: dict[str, str], extras: list[Selection], numbers: Iterator[int]
) -> Iterator[Row]:
    """The ships in a selection. A squadron's share its name, Leadership, and `extras`: rules and options."""
    if ship := _as_ship(selection):
        own = {"name": ship.custom_name, "count": ship.number}
        yield _row(ship, extras).but(shared | own | _leadership(ship))
        selection, extras = ship, []
    elif any(map(_as_ship, selection.children)):
        shared = shared | _leadership(selection)
        options = (part for child in selection.children if not any(_hulls(child)) for part in _fittings(child))
        extras = [*extras, replace(selection, children=(), is_group=True), *options]
        if sum(1 + len(part.rules) + len(part.profiles) for part in extras) > _MOST_SHARED:
            raise Refusal(f"“{selection.name[:40]}” has more than {_MOST_SHARED} options and rules. Remove some.", "T8")
        if selection.custom_name or "squadron" in fold(selection.name):
            shared["squadron"] = selection.custom_name or f"{selection.name[:35]} {next(numbers)}"
    for child in selection.children:
        yield from _ships(child, shared, extras, numbers)


def _row(ship: Selection, extras: Sequence[Selection] = ()) -> Row:
    row, fittings = _stat_line(ship), list(_fittings(ship))
    if (points := sum(part.points for part in fittings)) > 0:
        ships = int(ship.number) if re.fullmatch("[1-9][0-9]{0,2}", ship.number) else 1
        row.cells["points"] = f"{round(points / ships)} each"
    printed = (trait for found in _namesakes(ship.name) for trait in found.traits)
    apply_rules(row, [*fittings, *extras], printed)
    unfitted = (each.name for part in extras for each in part.profiles if each.kind == "armament")
    row.assumed += [f"Its squadron's “{name[:40]}” is left to the table" for name in unfitted]
    guesses = [part.name[:40] for part in fittings[1:] if part.guessed and part.profiles]
    if guesses and (fit := _printed_fit(ship)):
        row.cells["weapons"] = fit.text("weapons")
        row.assumed.append("The built-in class's choice of weapons, since the catalogue has no default")
        return row
    row.assumed += [f"The first free option, “{name}”, since the catalogue has no default" for name in guesses]
    _arm_all(row, fittings)
    names = [part.name for part in fittings] + [rule.name for part in fittings for rule in part.rules]
    if "prownovacannon" in map(fold, names) and not any(kind_of(each["weapon"]) == "nova" for each in row.weapons):
        row.weapons.append(Row(row.place, {"weapon": "Prow Nova Cannon"}))  # its profile is in the game system's file
    if not row.weapons:
        row.assumed.append("No weapon was read, so it has those of any known class of that name")
    return row


def _stat_line(ship: Selection) -> Row:
    hull, *others = (profile for profile in ship.profiles if profile.kind == "unit")
    values = {name.replace("armor", "armour"): value for name, value in hull.values.items()}
    cells = {stat: values.pop(name, "") for name, stat in _STATS.items()}
    row = Row(f"“{(ship.custom_name or ship.name)[:40]}”", {"class": ship.name, **cells})
    row.assumed += [f"{name[:20].title()} “{value[:30]}” is not used" for name, value in values.items() if value]
    row.assumed += [f"A second Unit profile, “{other.name[:40]}”, is not used" for other in others]
    if ship.guessed:
        row.assumed.append("The first free choice of hull, since the catalogue has no default")
    boxes = len(re.findall("[☐□⬜]", row["hits"]))
    if boxes > 1 or (boxes and (hits_in_type(row["size"]) or "escort" in fold(row["size"]))):
        row.cells["hits"] = hits_in_type(row["size"]) or str(boxes)
    for stat in _STATS.values():
        _simplify(row, stat)
    return row


def _namesakes(name: str) -> Iterator[ShipClass]:
    return (found for printed, found in CLASSES.items() if fold(name).startswith(fold(printed)))


def _printed_fit(selection: Selection) -> ShipClass | None:
    """The built-in class of that name, if it has every weapon that the catalogue is sure of."""
    sure = Row(selection.name)
    _arm_all(sure, _fittings(selection, guesses=False))
    weapons = Counter(str(weapon) for row in sure.weapons for weapon in _weapons_in(row))
    return next((found for found in _namesakes(selection.name) if weapons <= Counter(map(str, found.weapons))), None)


def _weapons_in(row: Row) -> tuple[Weapon, ...]:
    return read_weapon(row, kind) if (kind := kind_of(row["weapon"])) else ()


def _simplify(row: Row, stat: str) -> None:
    """Bring a stat that the bot cannot keep as written, such as `12 per quadrant`, down to one that it can."""
    written = row[stat]
    if not written or stat in {"size", "armour"} or re.search("holo|shadow", fold(written)):
        return
    try:
        STATS[stat].read(written)
    except Refusal:
        numbers = [] if "save" in fold(written) else re.findall("[0-9]+", written)
        pick = max if stat == "speed" else lambda found, key: found[0]  # solar sails: 10/20/30cm
        if value := pick(numbers, key=int) if numbers else _SPECIAL.get(stat):
            row.cells[stat] = value
            row.assumed.append(f"{stat.title()} “{written[:30]}” is kept as {value}")


def _arm_all(ship: Row, fittings: Iterable[Selection]) -> None:
    """An option that is taken twice still adds one weapon, since the builder adds up its strength."""
    for profile in (profile for part in fittings for profile in part.profiles if profile.kind == "armament"):
        _arm(ship, profile)


def _arm(ship: Row, profile: Profile) -> None:
    """Add a weapon. A catalogue is not its user's to mend, so one that cannot be read is left to the table."""
    if profile.hidden:
        ship.assumed.append(f"“{profile.name[:40]}” is hidden in the builder, and so left out")
        return
    cells = {column: profile.values.get(name, "") for name, column in _ARMAMENT.items()}
    if metres := re.fullmatch("([0-9]+) ?m", cells["range"]):
        cells["range"] = metres[1]
        ship.assumed.append(f"The range “{metres[0]}” is read as cm")
    ship.assumed += [
        f"“{value[:30]}” in “{profile.name[:40]}” is not used"
        for name, value in profile.values.items()
        if value and name not in _ARMAMENT
    ]
    weapon = Row(f"{ship.place}, {profile.name[:40]}", {"weapon": profile.name or "unnamed", **cells})
    try:
        _weapons_in(weapon)
    except Refusal:
        ship.assumed.append(f"“{profile.name[:40]}” ({listed(filter(None, cells.values()))[:60]}) is left to the table")
    else:
        ship.weapons.append(weapon)
