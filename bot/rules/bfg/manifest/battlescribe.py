"""Finds the ships in a BattleScribe roster or catalogue. A ship is whatever has a Unit profile of its own."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count

from bot.rules.bfg.manifest.armament import kind_of, read_weapon
from bot.rules.bfg.stats import STATS, ShipClass
from bot.rules.bfg.tables import CLASSES
from bot.rules.bfg.weapons import Weapon
from bot.rules.core import Refusal, fold, listed, plural
from bot.rules.core.documents import BattleScribe, Profile, Row, Selection

GAME_ID = "de5d6c5f-ae7b-4dd1-841e-5f1193fb5176"
_STATS = {"type": "size", "turns": "turn"} | {name: name for name in ("hits", "speed", "shields", "armour", "turrets")}
_ARMAMENT = {"range/speed": "range", "firepower/str": "strength", "fire arc": "arc"}
_TRAITS = {
    "ponderous": "ponderous",
    'maynotusethe"cometonewheading': "ponderous",
    "powerram": "power-ram",
    "prowram": "prow-ram",
    "inertialessdrive": "inertialess",
}
# Rules of a whole fleet, which no ship's entry repeats. Dark Eldar can go All Ahead Full, so they are not `eldar`.
_FACTIONS = {"^necron": "inertialess", "^ork": "ork", "^(corsair|craftworld)?eldar": "eldar", "^spacemarine": "marines"}
_SPECIAL = {"speed": "0", "turn": "0", "shields": "0", "turrets": "0"}


def battlescribe_rows(document: BattleScribe, notes: list[str]) -> list[Row]:
    if document.game_id != GAME_ID and not re.search("battlefleet|bfg", fold(document.game)):
        kind, game = "roster" if document.is_roster else "catalogue", document.game or "it does not say which"
        raise Refusal(f"That {kind} is for another game ({game}), not Battlefleet Gothic. Upload a Gothic one.")
    if document.is_roster:
        if commanders := [name[:40] for selection in document.selections for name in _commanders(selection)]:
            notes.append(f"Commanders are left out: {listed(commanders[:5])}. Appoint one with /bfg commander.")
        numbers = count(1)
        return [row for selection in document.selections for row in _ships(selection, {}, numbers)]
    if document.elsewhere:
        entries = plural(len(set(document.elsewhere)), "entry", "entries")
        notes.append(f"It links to {entries} in another file, such as {document.elsewhere[0]}. Import the .gst too.")
    return [_row(entry).but({"name": entry.name[:40]}) for entry in document.selections if _hull(entry)]


def _hull(selection: Selection) -> Profile | None:
    return next((profile for profile in selection.profiles if profile.kind == "unit"), None)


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
    found = (re.fullmatch(r"(?:ldr?|leadership):?([0-9]+)", fold(part.name)) for part in _fittings(selection))
    return next(({"leadership": match[1]} for match in found if match), {})


def _ships(selection: Selection, shared: dict[str, str], numbers: Iterator[int]) -> Iterator[Row]:
    """The ships in a selection. Those in a squadron share its name and its Leadership."""
    if _hull(selection):
        own = {"name": selection.custom_name, "count": selection.number}
        yield _row(selection).but(shared | own | _leadership(selection))
    elif any(map(_hull, selection.children)):
        shared = shared | _leadership(selection)
        if selection.custom_name or "squadron" in fold(selection.name):
            shared["squadron"] = selection.custom_name or f"{selection.name[:35]} {next(numbers)}"
    for child in selection.children:
        yield from _ships(child, shared, numbers)


def _row(selection: Selection) -> Row:
    hull, fittings = _hull(selection), list(_fittings(selection))
    values = {name.replace("armor", "armour"): value for name, value in hull.values.items()} if hull else {}
    cells = {stat: values.get(name, "") for name, stat in _STATS.items()}
    row = Row(f"“{(selection.custom_name or selection.name)[:40]}”", {"class": selection.name, **cells})
    for stat in _STATS.values():
        _simplify(row, stat)
    names = [name for part in fittings for name in (part.name, *part.rules, *(each.name for each in part.profiles))]
    _special_rules(row, set(map(fold, names)), fold(selection.faction))
    guesses = [part.name[:40] for part in fittings if part.guessed and part.profiles]
    if guesses and (printed := _printed_fit(selection)):
        row.cells["weapons"] = printed.text("weapons")
        row.assumed.append("The built-in class's choice of weapons, since the catalogue has no default")
        return row
    row.assumed += [f"The first free option, “{name}”, since the catalogue has no default" for name in guesses]
    _arm_all(row, fittings)
    if "prownovacannon" in map(fold, names) and not any(kind_of(each["weapon"]) == "nova" for each in row.weapons):
        row.weapons.append(Row(row.place, {"weapon": "Prow Nova Cannon"}))  # its profile is in the game system's file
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
    if not written or re.search("holo|shadow", fold(written)):
        return
    try:
        STATS[stat].read(written)
    except Refusal:
        numbers = [] if "save" in fold(written) or stat in {"size", "armour"} else re.findall("[0-9]+", written)
        pick = max if stat == "speed" else lambda found, key: found[0]  # solar sails: 10/20/30cm
        if value := pick(numbers, key=int) if numbers else _SPECIAL.get(stat):
            row.cells[stat] = value
            row.assumed.append(f"{stat.title()} “{written[:30]}” is kept as {value}")


def _special_rules(row: Row, names: set[str], faction: str) -> None:
    """What the stat line leaves out. The catalogues' Dauntless lacks its thrusters, which its class supplies."""
    if "improvedthrusters" in names:
        row.cells["thrust"] = "5"
    traits = [trait for name, trait in _TRAITS.items() if any(name in each for each in names)]
    for trait in (trait for words, trait in _FACTIONS.items() if re.search(words, faction)):
        traits.append(trait)
        row.assumed.append(f"The trait {trait}, from its fleet list")
    if "ork" in traits:
        row.cells["thrust"] = "4" if any("soopaengines" in name for name in names) else "2"
    if traits:
        printed = (trait for found in _namesakes(row["class"]) for trait in found.traits)
        row.cells["traits"] = ", ".join([*traits, *printed])


def _arm_all(ship: Row, fittings: Iterable[Selection]) -> None:
    for profile in (profile for part in fittings for profile in part.profiles if profile.kind == "armament"):
        _arm(ship, profile)


def _arm(ship: Row, profile: Profile) -> None:
    """Add a weapon. A catalogue is not its user's to mend, so one that cannot be read is left to the table."""
    cells = {column: profile.values.get(name, "") for name, column in _ARMAMENT.items()}
    weapon = Row(f"{ship.place}, {profile.name[:40]}", {"weapon": profile.name or "unnamed", **cells})
    try:
        _weapons_in(weapon)
    except Refusal:
        ship.assumed.append(f"“{profile.name[:40]}” ({listed(filter(None, cells.values()))[:60]}) is left to the table")
    else:
        ship.weapons.append(weapon)
