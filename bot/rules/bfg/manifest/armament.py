"""Weapons as a data sheet lists them: a name, a range, a strength and arcs."""

import re
from collections.abc import Iterable, Iterator

from bot.rules.bfg.weapons import GUNS, MAX_WEAPONS, Kind, Weapon, parse_weapons
from bot.rules.core import Refusal, fold, whole
from bot.rules.core.documents import Row
from bot.rules.core.manifest import CLASS, NAME, Column

WEAPON_COLUMNS = (
    NAME,
    CLASS,
    Column("weapon", "Such as Port Lance Battery.", "weapon name, armament, weapon type"),
    Column("range", "In cm.", "range/speed"),
    Column("strength", "Firepower or strength.", "firepower, firepower/str, str, fp"),
    Column("arc", "Such as Left/Front/Right.", "fire arc, arcs"),
)
# In order, since a Lance Battery is a lance. A weapon's kind is only in its name, misspellings and all.
_KINDS: dict[str, Kind] = {
    "novacannon|nova$": "nova",
    "orp[ea]do|torps|graviticla": "torpedoes",
    "launch|bays?$": "bays",
    "bombard": "bombardment",
    "lance|particlewhip|pulsar|ioncannon": "lance",
    "heavygun": "heavy",
    "batter|gun[sz]|lightningarc|hivesofnurgle|weapons?profile|^wb$": "battery",
}
_MOUNTS = {r"\bport\b": "port", r"starb": "starboard", r"\bdorsal": "dorsal", r"\bkeel|\bventral": "keel"}
_ARCS = {"left|port": "l", "front|prow|fore|forward": "f", "[rf]ight|starb": "r", "rear|aft": "a", "all|360": "lfra"}
_MOUNT_OF_ARCS = {"l": "port", "r": "starboard", "f": "prow"}


def kind_of(name: str) -> Kind | None:
    return next((kind for words, kind in _KINDS.items() if re.search(words, fold(name))), None)


def read_armament(ship: Row, typed: Iterable[Weapon]) -> tuple[Weapon, ...]:
    """The weapons in a ship's own cell, then those in its rows of weapons."""
    weapons = list(typed)
    for row in ship.weapons:
        if kind := kind_of(row.need("weapon", str)):
            weapons += read_weapon(row, kind)
            ship.assumed += _unused(row, kind)
        else:
            ship.assumed.append(f"“{row['weapon'][:40]}” is left to the table")
    if len(weapons) > MAX_WEAPONS:
        raise ship.refusal("weapons", f"A ship can have {MAX_WEAPONS} weapons, and that is {len(weapons)}.")
    return tuple(weapons)


def _unused(row: Row, kind: Kind) -> Iterator[str]:
    """Notes on what a weapon's cells say that the bot does not keep, or leave unsaid."""
    if kind not in GUNS:
        if row["range"]:
            yield "The range and speed of ordnance and nova cannon are not used"
    elif not row["arc"] and not re.search("|".join((*_MOUNTS, "prow|side")), row["weapon"].lower()):
        yield f"“{row['weapon'][:40]}” has no arc, so it fires left, front and right"
    known = "|".join((*_ARCS, "round|and|arc|only|none|^[lfra]+$|^n$"))
    words = [word for word in re.findall(r"\w+", row["arc"]) if not re.search(known, fold(word))]
    words += re.findall(r"(?i)(?!squadrons?\b|thunderhawks?\b)\b[a-z]{3,}", row["strength"])
    if words:
        yield f"“{' '.join(words)[:40]}” in “{row['weapon'][:40]}” is not used"


def read_weapon(row: Row, kind: Kind) -> tuple[Weapon, ...]:
    arcs = _bay_arcs(row) if kind == "bays" else row.read("arc", _arcs) or ""
    strength = "" if kind == "nova" else row.need("strength", _strength)
    reach = f"@{row.need('range', _range)}" if kind in GUNS else ""
    if "+" in strength and not reach:
        reach = "@30"  # in the notation, only a range tells D6+2 from the start of a second weapon
    name = row["weapon"].lower()
    named = next((mount for words, mount in _MOUNTS.items() if re.search(words, name)), "")
    # A Tyranid broadside is printed once, as Left/Right. Any other weapon with that arc shares its fire between them.
    if re.search(r"\b(broad)?sides?\b|port ?(/|&|and) ?starb", name) or (arcs == "lr" and name.startswith("pyro")):
        named, arcs = "side", ""
    mount = "prow" if "prow" in name else named or _MOUNT_OF_ARCS.get(arcs, "")
    return parse_weapons(f"{mount} {kind} {strength}{reach} {arcs if kind != 'bays' else ''}")


def _bay_arcs(row: Row) -> str:
    """Bays have no arc, so whatever stands in that cell can only say where they are."""
    try:
        return _arcs(row["arc"])
    except Refusal:
        return ""


def _arcs(typed: str) -> str:
    text = fold(typed)
    if text in {"-", "none"} or (re.fullmatch("[lfra/]{1,7}", text) and text != "all"):
        return "".join(letter for letter in "lfra" if letter in text)
    letters = "".join(letters for words, letters in _ARCS.items() if re.search(words, text))
    if not letters:
        raise Refusal(f"“{typed[:40]}” is not an arc. Type Left, Front, Right, Rear, several of them, or All round.")
    return "".join(dict.fromkeys(letters))


def _strength(typed: str) -> str:
    found = re.fullmatch(
        r"([1-9]?d6(?:\+[0-9]{1,2})?|[1-9][0-9]?)(?:[a-z]{3,})?", fold(typed).rstrip("*")
    )  # 2 squadrons
    if not found:
        raise Refusal(f"“{typed[:40]}” is not a strength. Type a number such as 6, or dice such as D6+2.")
    return found[1]


def _range(typed: str) -> int:
    return int(whole(1, 999).read(fold(typed).removesuffix("cm")))
