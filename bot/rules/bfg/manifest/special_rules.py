"""A BattleScribe ship's rules and options: those that the bot has a rule for become stats, and the rest are listed."""

import re
from collections.abc import Iterable, Iterator

from bot.rules.core import fold, listed
from bot.rules.core.documents import Profile, Row, Selection

USUAL_THRUST = 4
LEADERSHIP = re.compile(r"(?:ldr?|leadership):?([0-9]+)")
_CANNOT = r"(?:may ?not|can ?not|can't) (?:use|take|employ|be given)[^.]{0,50}?"
# What a rule's name or text says, and the column and value that follow. A thrust with a plus adds to the usual dice.
_EFFECTS = {
    rf"^ponderous|{_CANNOT}come to (?:a )?new heading": ("traits", "ponderous"),
    r"^[^.]*\bpower ?ram": ("traits", "power-ram"),
    r"^[^.]*\b(?:prow ?ram|ram ?prow)": ("traits", "prow-ram"),
    r"^goffs?\b|is of the goff clan": ("traits", "goffs"),
    r"^inertialess drive": ("traits", "inertialess"),
    r"^prow deflector": ("armour_front", "6"),
    r"^(?:improved thrusters|advanced engines)|moves \+1d6 on all ahead full": ("thrust", "+1"),
    r"^(?:soopa engine[sz]|sh?oopa boosta)": ("thrust", "4"),
    r"(?:move|roll)s? \+?([2-9])d6 ?(?:cm )?when (?:on|under) all ahead full": ("thrust", r"\1"),
    rf"{_CANNOT}all ahead full": ("thrust", "0"),
    r"rolls? ([1-9])(?:d6| dice)[^.]{0,50}when (?:it )?ram": ("ram_dice", r"\1"),
}
# Rules of a whole fleet, which no ship's entry repeats. Dark Eldar can go All Ahead Full, so they are not `eldar`.
_FACTIONS = {
    "necron": "inertialess",
    "orks?": "ork",
    "dark eldar": "",
    "(?:corsair |craftworld )?eldar": "eldar",
    "space ?marine": "marines",
}
_THRUST = {"ork": 2, "inertialess": 1}
_KEPT_ELSEWHERE = ("unit", "armament", "commander")


def apply_rules(row: Row, fittings: list[Selection], printed: Iterable[str]) -> None:
    """Fill in what the stat line leaves out. `printed` are the traits of the built-in class of that name."""
    traits, thrusts = _faction_traits(row, fittings[0]), []
    for rule in dict.fromkeys(_rules(fittings)):
        for column, value in _effects(row, *rule):
            if column == "traits":
                traits.append(value)
            elif column == "thrust":
                thrusts.append(value)
            else:
                row.cells[column] = value
    usual = next((dice for trait, dice in _THRUST.items() if trait in traits), USUAL_THRUST)
    if thrusts or usual != USUAL_THRUST:
        stated = [int(dice) for dice in thrusts if dice != "+1"]
        row.cells["thrust"] = str(min(stated) if stated else usual + len(set(thrusts)))
    if traits:
        row.cells["traits"] = ", ".join([*traits, *printed])


def _faction_traits(row: Row, ship: Selection) -> list[str]:
    """A ship's own name outranks its list's, since lists hold their allies' ships too."""
    for name, source in ((ship.name, "name"), (ship.faction, "fleet list")):
        for words, trait in _FACTIONS.items():
            if re.match(rf"{words}s?\b", name, re.IGNORECASE):
                row.assumed += [f"The trait {trait}, from its {source}"] if trait else []
                return [trait] if trait else []
    return []


def _rules(fittings: list[Selection]) -> Iterator[tuple[str, str, bool]]:
    """The name and text of each rule, and the name of each option, which says that it is one."""
    for part in fittings:
        rules = [each for each in (*part.rules, *part.profiles) if each.kind not in _KEPT_ELSEWHERE and not each.hidden]
        yield from ((rule.name, _text(rule), False) for rule in rules)
        is_option = part is not fittings[0] and not part.is_group and not LEADERSHIP.fullmatch(fold(part.name))
        if is_option and all(fold(rule.name) != fold(part.name) for rule in rules):
            is_bare = not (part.profiles or part.rules or fold(part.name) == "leadership")
            if is_bare or any(re.search(words, f"{part.name.lower()}.") for words in _EFFECTS):
                yield part.name, "", True


def _text(rule: Profile) -> str:
    return " ".join(rule.values.values())


def _effects(row: Row, name: str, text: str, is_option: bool) -> list[tuple[str, str]]:
    """What one rule does to the row. Either way, the row notes what became of it."""
    words = f"{name}. {text}".lower().replace("’", "'")
    matches = ((re.search(pattern, words), column, value) for pattern, (column, value) in _EFFECTS.items())
    found = [(column, match.expand(value)) for match, column, value in matches if match]
    # Of two readings of one stat, the later is from the rule's own text.
    effects = [
        *(each for each in found if each[0] == "traits"),
        *{each[0]: each for each in found if each[0] != "traits"}.values(),
    ]
    if effects:
        given = listed(
            value if column == "traits" else f"{column.replace('_', ' ')} {value}" for column, value in effects
        )
        rest = ", and the rest of it is not used" if ". " in text else ""
        row.assumed.append(f"“{name[:50]}” gives {given}{rest}")
    elif is_option:
        row.assumed.append(f"The option “{name[:50]}” is not used, beyond what the profiles show")
    else:
        row.assumed.append(f"The rule “{name[:50]}” is not used")
    return effects
