"""Ship and weapon traits, read from the many ways in which people spell them.

A trait is stored as its usual spelling, such as `Dodge 4+`, so that data files and old battles stay readable.
"""

import re
from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from bot.rules.core import Refusal, fold, items, tidy
from bot.rules.core.names import unknown

MAX_TRAITS = 20


class Trait(StrEnum):
    """The ship traits that the bot applies."""

    ADAPTIVE_ARMOUR = "Adaptive Armour"
    ADVANCED_ANTI_FIGHTER = "Advanced Anti-Fighter"
    AGILE = "Agile"
    ANTI_FIGHTER = "Anti-Fighter"
    COMMAND = "Command"
    DODGE = "Dodge"
    FLEET_CARRIER = "Fleet Carrier"
    FLIGHT_COMPUTER = "Flight Computer"
    GEG = "GEG"
    IMMOBILE = "Immobile"
    INTERCEPTORS = "Interceptors"
    LUMBERING = "Lumbering"
    SCOUT = "Scout"
    SELF_REPAIRING = "Self-Repairing"
    SHIELDS = "Shields"
    SM = "Super-Manoeuvrable"
    SPACE_STATION = "Space Station"
    STEALTH = "Stealth"


class WeaponTrait(StrEnum):
    """The weapon traits that the bot applies."""

    ACCURATE = "Accurate"
    AP = "AP"
    BEAM = "Beam"
    DOUBLE_DAMAGE = "Double Damage"
    ENERGY_MINE = "Energy Mine"
    MASS_DRIVER = "Mass Driver"
    MINI_BEAM = "Mini-Beam"
    ONE_SHOT = "One-Shot"
    PRECISE = "Precise"
    QUAD_DAMAGE = "Quad Damage"
    SLOW_LOADING = "Slow-Loading"
    SUPER_AP = "Super AP"
    TRIPLE_DAMAGE = "Triple Damage"
    TWIN_LINKED = "Twin-Linked"
    WEAK = "Weak"


class Rated(NamedTuple):
    """A ship trait and its score. `rolled` makes the score a number of D6; `regained` is the Y of Shields X/Y."""

    name: str
    score: int = 0
    rolled: bool = False
    regained: int = 0

    def __str__(self) -> str:
        if not self.score:
            return self.name
        if self.name == Trait.SHIELDS:
            return f"{self.name} {self.score}/{self.regained}"
        return f"{self.name} {self.score}{'D6' if self.rolled else '+' if self.name in _SAVES else ''}"


def _key(text: str) -> str:
    letters = re.sub(r"[^a-z]", "", fold(text)).replace("armor", "armour")
    return re.sub(r"man[oeu]+v[er]+able", "manoeuvrable", letters)


def _spellings(names: Iterable[str], **others: str) -> dict[str, str]:
    return {_key(name): str(name) for name in names} | {other: str(name) for other, name in others.items()}


_SAVES = {Trait.DODGE, Trait.STEALTH}
_SCORES: Mapping[str, tuple[int, int]] = {
    **dict.fromkeys(_SAVES, (2, 6)),
    **dict.fromkeys((Trait.ANTI_FIGHTER, Trait.ADVANCED_ANTI_FIGHTER, Trait.INTERCEPTORS), (1, 50)),
    **dict.fromkeys((Trait.COMMAND, Trait.GEG, Trait.SELF_REPAIRING), (1, 20)),
    Trait.SHIELDS: (1, 200),
}
# The table applies these; the bot keeps them because they count when a trait is lost at random.
_KEPT = (
    *("Advanced Jump Engine", "Afterburner", "Atmospheric", "Breaching Pod", "Carrier", "Defence Network", "Escort"),
    *("Fighter", "Guardian Array", "Jump Engine", "Psychic Crew", "Shuttles", "Targets", "Unique"),
)
_SHIP = _spellings(
    (*Trait, *_KEPT),
    aa=Trait.ADAPTIVE_ARMOUR,
    aaf=Trait.ADVANCED_ANTI_FIGHTER,
    af=Trait.ANTI_FIGHTER,
    fc=Trait.FLIGHT_COMPUTER,
    graviticenergygrid=Trait.GEG,
    interceptor=Trait.INTERCEPTORS,
    selfrepair=Trait.SELF_REPAIRING,
    shield=Trait.SHIELDS,
    sm=Trait.SM,
    station=Trait.SPACE_STATION,
    jumppoint="Jump Engine",
    advancedjumppoint="Advanced Jump Engine",
)
_WEAPON = _spellings(
    (*WeaponTrait, "Gravitic Shifter", "Orbital Bomb"),
    armourpiercing=WeaponTrait.AP,
    dd=WeaponTrait.DOUBLE_DAMAGE,
    double=WeaponTrait.DOUBLE_DAMAGE,
    emine=WeaponTrait.ENERGY_MINE,
    qd=WeaponTrait.QUAD_DAMAGE,
    quad=WeaponTrait.QUAD_DAMAGE,
    quadrupledamage=WeaponTrait.QUAD_DAMAGE,
    sap=WeaponTrait.SUPER_AP,
    slow=WeaponTrait.SLOW_LOADING,
    superarmourpiercing=WeaponTrait.SUPER_AP,
    td=WeaponTrait.TRIPLE_DAMAGE,
    tl=WeaponTrait.TWIN_LINKED,
    triple=WeaponTrait.TRIPLE_DAMAGE,
)
_SCORED = re.compile(r"(\D*?)(?:([0-9]{0,4})(d6)|([0-9]{1,4})(?:/([0-9]{1,3}))?)?[+)]*")


@lru_cache(maxsize=2048)
def rated(text: str) -> Rated:
    """A stored trait, taken apart. One that the bot does not know is all name."""
    found = _SCORED.fullmatch(fold(text))
    if found is None or (name := _SHIP.get(_key(found[1]))) is None:
        return Rated(text)
    score = int(found[2] or 1) if found[3] else int(found[4] or 0)
    return Rated(name, score, bool(found[3]), int(found[5] or 0))


@lru_cache(maxsize=512)
def by_name(traits: tuple[str, ...]) -> Mapping[str, Rated]:
    """A class's stored traits. Of two with one name, the first stands."""
    return {trait.name: trait for trait in map(rated, reversed(traits))}


def ship_traits(typed: str, *, keep_unknown: bool = False) -> tuple[str, ...]:
    """Read a list such as `Dodge +4; Self-repair 1, AF 2`. Of two scores for one trait, the later stands."""
    traits = (_checked(rated(item), keep_unknown) for item in items(typed))
    return _few({trait.name: str(trait)[:40] for trait in traits}.values())


def amended_traits(traits: Iterable[str], typed: str) -> tuple[str, ...]:
    """Apply a list in which `Dodge 3+` adds or rescores a trait, `no Agile` drops one and `none` drops them all."""
    kept = {rated(trait).name: trait for trait in traits}
    for item in re.split(r"[,;]", typed):
        if fold(item) == "none":
            kept.clear()
        elif dropped := re.fullmatch(r"(?:no\s|[-−–])\s*(.+)", tidy(item), re.IGNORECASE):
            name = rated(dropped[1]).name
            if kept.pop(name, None) is None:
                raise unknown(name, kept, "trait to drop")
        else:
            kept |= {rated(trait).name: trait for trait in ship_traits(item)}
    return _few(kept.values())


def weapon_traits(typed: str, *, keep_unknown: bool = False) -> tuple[str, ...]:
    """Read a list such as `Armor Piercing; Twin-linked, DD`."""
    names = []
    for item in items(typed):
        if (name := _WEAPON.get(_key(item))) is None and not keep_unknown:
            raise unknown(item, dict.fromkeys(_WEAPON.values()), "weapon trait")
        names.append(name or item[:40])
    return _few(dict.fromkeys(names))


def is_known(trait: str) -> bool:
    """Whether the bot recognises this ship or weapon trait."""
    return rated(trait).name in _SHIP.values() or trait in _WEAPON.values()


def _checked(trait: Rated, keep_unknown: bool) -> Rated:
    if trait.name not in _SHIP.values() and not keep_unknown:
        raise unknown(trait.name, dict.fromkeys(_SHIP.values()), "ship trait")
    if trait.name in _SCORES:
        least, most = _SCORES[trait.name]
        if not least <= trait.score <= most or (trait.rolled and trait.name != Trait.SELF_REPAIRING):
            example = Rated(trait.name, 4, regained=2)
            raise Refusal(f"{trait.name} needs a score from {least} to {most}, such as “{example}”.")
    return trait


def _few(traits: Iterable[str]) -> tuple[str, ...]:
    if len(kept := tuple(traits)) > MAX_TRAITS:
        raise Refusal(f"That is {len(kept)} traits, and the most is {MAX_TRAITS}. Leave some out.")
    return kept
