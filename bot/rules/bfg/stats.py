"""A ship's printed stats, and how each is read from what players type."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Annotated, Any, Literal, NamedTuple, get_args

from pydantic import BeforeValidator

from bot.rules.bfg.weapons import Weapon, parse_weapons, write_weapons
from bot.rules.core import MAX_POINTS, Refusal, UnitClass, Value, fold, items, optional, shown, spelt, tidy, whole

Size = Literal["escort", "cruiser", "battleship", "defence"]
Facing = Literal["front", "side", "rear"]
Trait = Literal[
    "holofields",
    "eldar",
    "ork",
    "goffs",
    "marines",
    "inertialess",
    "power-ram",
    "prow-ram",
    "ponderous",
    "spectral",
    "chaos",
    "repel-boarders",
    "sensor-array",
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
# A Tau deflector is always on the prow, however the catalogue spells it.
_FACING_WORDS: dict[str, Facing] = {
    "front.*|prow.*|fore|forward|bow|[fp]|defe?lector": "front",
    "(?:broad)?side.*|flanks?|abeam|port|starboard|s": "side",
    "rear.*|aft|stern|back|[ra]": "rear",
}
_FILLER = re.compile("armou?r(?:ed)?|and|on|at|in|to|the|all|a?round|others?|rest|else(?:where)?|otherwise")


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


def beyond_size(typed: str) -> str:
    """What a ship's type says besides its size and its hits."""
    said = "|".join((*_SIZE_WORDS, "light|heavy|grand|strike|battle|ship|space"))
    words = re.findall(r"\w+", typed.strip().removesuffix(hits_in_type(typed)))
    return " ".join(word for word in words if not re.search(said, fold(word)))


def hits_in_type(typed: str) -> str:
    """The hits in a data sheet's `Cruiser/8`, if it has them."""
    found = re.search(r"/ ?([0-9]{1,9})$", typed.strip())
    return found[1] if found else ""


def parse_armour(typed: str) -> Armour:
    armour, unused = armour_and_rest(typed)
    if unused:
        raise Refusal(
            f"“{unused[0][:40]}” is not a facing. Type front, side or rear, as in 6+ front/5+, or leave it out."
        )
    return armour


def armour_and_rest(typed: str) -> tuple[Armour, list[str]]:
    """Read `5`, `6/5` (prow first), `6/5/4`, or values named in any order, such as `5+ (6+ prow)` or `F6 S5 R4`.

    Also gives the words and bracketed remarks that say nothing of a facing.
    """
    named: list[tuple[Facing, int]] = []
    bare: list[int] = []
    unused: list[str] = []
    for part, is_remark in _armour_parts(tidy(typed).lower()):
        values, words = re.findall("[0-9]+", part), re.findall(r"[^\W0-9_]+", part)
        facings = {word: facing for word in words for said, facing in _FACING_WORDS.items() if re.fullmatch(said, word)}
        others = [word for word in words if word not in facings and not _FILLER.fullmatch(word)]
        if is_remark and (others or not facings or len(values) != 1):
            unused.append(part.strip())
        elif len(values) != 1 or values[0] not in set("23456"):
            raise _not_armour(typed)
        else:
            unused += others
            named += [(facing, int(values[0])) for facing in facings.values()]
            bare += [] if facings else [int(values[0])]
    if not (named or bare) or len(bare) > len(FACINGS) or len(set(named)) > len(dict(named)):
        raise _not_armour(typed)
    rest, usual = iter(bare), bare[-1] if bare else min(dict(named).values())
    return Armour(*(dict(named).get(facing) or next(rest, usual) for facing in FACINGS)), unused


def _armour_parts(text: str) -> Iterator[tuple[str, bool]]:
    """Each value with the words that go with it, and whether it is a remark in brackets."""
    text = re.sub(r"\(([^()0-9]+)\)", r" \1 ", text)  # 6+ (prow)
    for outside in re.split("[/,;]", re.sub(r"\([^()]*\)", "", text)):
        # With no separator, words go with the value after them if they start the text, or else with the one before.
        values = r"[^0-9]+[0-9]+\+?" if outside.strip()[:1].isalpha() else r"[0-9]+[^0-9]*"
        several = len(re.findall("[0-9]+", outside)) > 1 and not re.sub(values, "", outside.strip())
        yield from ((part, False) for part in (re.findall(values, outside) if several else [outside]))
    for remark in re.findall(r"\(([^()]*)\)", text):
        yield from ((part, True) for part in re.split("[/,;]", remark) if part.strip())


def _not_armour(typed: str) -> Refusal:
    return Refusal(f"“{typed[:40]}” is not armour. Type 5, or front/side/rear such as 6/5/4, each from 2 to 6.")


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
    points: int | None = None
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
    "points": optional(whole(0, MAX_POINTS)),
    "weapons": Value(parse_weapons, ("side battery 6@30; prow torpedoes 6",)),
    "traits": Value(parse_traits, ("none", *TRAITS)),
}


def read_stats(typed: Mapping[str, str]) -> dict[str, Any]:
    """Typed stats, by name, as the values of a `ShipClass`."""
    stats = {(stat := spelt(name, STATS, "stat")): STATS[stat].read(text) for name, text in typed.items()}
    return implied(stats) | stats


def implied(stats: Mapping[str, Any]) -> dict[str, Any]:
    """What goes without saying. Each pip of an inertialess drive is 10 cm, so it has one die and not the usual four."""
    return {"thrust": 1} if "inertialess" in stats.get("traits", ()) else {}
