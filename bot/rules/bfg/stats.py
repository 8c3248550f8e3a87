"""A ship's printed stats, and how each is read from what players type."""

import re
from collections.abc import Callable, Mapping
from typing import Annotated, Any, Literal, NamedTuple, get_args

from pydantic import BeforeValidator

from bot.rules.bfg.weapons import Weapon, parse_weapons, write_weapons
from bot.rules.core import Refusal, UnitClass, Value, fold, items, optional, shown, spelt, tidy, whole

Size = Literal["escort", "cruiser", "battleship", "defence"]
Facing = Literal["front", "side", "rear"]
Trait = Literal[
    "holofields", "eldar", "ork", "goffs", "marines", "inertialess", "power-ram", "prow-ram", "ponderous", "spectral"
]

SIZES: tuple[Size, ...] = get_args(Size)
FACINGS: tuple[Facing, ...] = get_args(Facing)
TRAITS: tuple[Trait, ...] = get_args(Trait)
_SIZE_WORDS: dict[str, Size] = {
    "escort|frigate|destroyer|raider": "escort",
    "[ck]r(ui|u|oo)[sz]i?er": "cruiser",
    "battleship|barge": "battleship",
    "defen[cs]e|station": "defence",
}
_OTHER_SPELLINGS: dict[str, Trait] = {
    "holofield": "holofields",
    "shadowfield": "holofields",
    "shadowfields": "holofields",
    "orks": "ork",
    "goff": "goffs",
    "spacemarines": "marines",
    "spacemarine": "marines",
    "inertialessdrive": "inertialess",
}
_FACING_WORDS: dict[str, Facing] = {"front|prow": "front", "side": "side", "rear|aft|stern": "rear"}


class Armour(NamedTuple):
    """The number that a die must show to hit each facing."""

    front: int
    side: int
    rear: int

    def on(self, facing: Facing) -> int:
        return self[FACINGS.index(facing)]

    def __str__(self) -> str:
        return "/".join(map(str, self))


def parse_size(typed: str) -> Size:
    """Read a ship's type. Light, grand and battle cruisers are all cruisers."""
    for words, size in _SIZE_WORDS.items():
        if re.search(words, fold(typed)):
            return size
    return spelt(typed, SIZES, "size")


def parse_armour(typed: str) -> Armour:
    """Read `5`, `6/5` (prow first), `6/5/4`, or values named in any order, such as `5+/6+ front`."""
    named: dict[Facing, int] = {}
    bare: list[int] = []
    text = re.sub(r"\([^()]*\)", "", tidy(typed).lower())
    for part in re.split("[/,;]", text):
        values = re.findall("[0-9]+", part)
        if len(values) != 1 or values[0] not in set("23456") or len(bare) == len(FACINGS):
            raise Refusal(f"“{typed[:40]}” is not armour. Type 5, or front/side/rear such as 6/5/4, each from 2 to 6.")
        if facings := [facing for words, facing in _FACING_WORDS.items() if re.search(words, part)]:
            named |= dict.fromkeys(facings, int(values[0]))
        else:
            bare.append(int(values[0]))
    rest = iter(bare)
    usual = bare[-1] if bare else min(named.values())
    return Armour(*(named.get(facing) or next(rest, usual) for facing in FACINGS))


def parse_traits(typed: str) -> tuple[Trait, ...]:
    known = {trait.replace("-", ""): trait for trait in TRAITS} | _OTHER_SPELLINGS
    found = {known.get(fold(word).replace("-", "")) or spelt(word, TRAITS, "trait") for word in items(typed)}
    return tuple(trait for trait in TRAITS if trait in found)


def _measure(least: int, most: int, unit: str = "") -> Value:
    """A whole number that may be followed by its unit. A dash or `none` is 0."""
    number = whole(least, most)
    return Value(
        lambda typed: number.read("0" if fold(typed) in {"-", "none"} else re.sub(f"(?i)({unit})$", "", typed.strip())),
        number.examples,
    )


def _from_text(parse: Callable[[str], Any]) -> BeforeValidator:
    return BeforeValidator(lambda value: parse(value) if isinstance(value, str) else value)


class ShipClass(UnitClass):
    """A data sheet. `thrust` is the D6 added by All Ahead Full; `ram_dice` replaces `hits` when the ship rams."""

    size: Size
    hits: int
    speed: int
    armour: Annotated[Armour, _from_text(parse_armour)]
    turn: int = 45
    shields: int = 0
    turrets: int = 0
    thrust: int = 4
    ram_dice: int | None = None
    weapons: Annotated[tuple[Weapon, ...], _from_text(parse_weapons)] = ()
    traits: Annotated[tuple[Trait, ...], _from_text(parse_traits)] = ()

    @property
    def is_fixed(self) -> bool:
        return self.size == "defence" and self.speed == 0

    @property
    def can_thrust(self) -> bool:
        return self.thrust > 0 and not self.is_fixed and "eldar" not in self.traits

    def text(self, stat: str) -> str:
        """A stat as players read it, and as `STATS` reads it back."""
        if stat == "weapons":
            return shown(write_weapons(self.weapons))
        return shown(", ".join(self.traits) if stat == "traits" else getattr(self, stat))


STATS: dict[str, Value] = {
    "size": Value(parse_size, SIZES),
    "hits": _measure(1, 60),
    "speed": _measure(0, 100, "cm"),
    "turn": _measure(0, 360, "[°º]"),
    "shields": _measure(0, 20),
    "armour": Value(parse_armour, ("5/5/5", "6/5/5", "6/5/4")),
    "turrets": _measure(0, 20),
    "thrust": _measure(0, 10, "d6"),
    "ram_dice": optional(whole(1, 60)),
    "weapons": Value(parse_weapons, ("side battery 6@30; prow torpedoes 6",)),
    "traits": Value(parse_traits, ("none", *TRAITS)),
}


def read_stats(typed: Mapping[str, str]) -> dict[str, Any]:
    """Typed stats, by name, as the values of a `ShipClass`."""
    return {(stat := spelt(name, STATS, "stat")): STATS[stat].read(text) for name, text in typed.items()}
