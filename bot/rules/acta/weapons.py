"""Weapons, and how they are typed."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Literal, get_args

from pydantic import Field, field_validator

from bot.rules.acta.traits import WeaponTrait, weapon_traits
from bot.rules.core import Model, Refusal, fold, items, tidy, valid_name, whole
from bot.rules.core.names import unknown

Arc = Literal["fore", "aft", "port", "starboard", "boresight", "aft boresight", "turret"]
MAX_DICE = 100
MAX_RANGE = 200
MAX_WEAPONS = 20
_ARCS: dict[str, Arc] = {
    **dict.fromkeys(("f", "fore", "forward", "front"), "fore"),
    **dict.fromkeys(("a", "aft", "rear"), "aft"),
    **dict.fromkeys(("p", "port", "left"), "port"),
    **dict.fromkeys(("s", "starboard", "right"), "starboard"),
    **dict.fromkeys(("b", "boresight", "boresightforward", "boresightfore", "forwardboresight"), "boresight"),
    **dict.fromkeys(("ba", "aftb", "aftboresight", "boresightaft", "boresightrear"), "aft boresight"),
    **dict.fromkeys(("t", "turret"), "turret"),
}
_MULTIPLIERS = {WeaponTrait.QUAD_DAMAGE: 4, WeaponTrait.TRIPLE_DAMAGE: 3, WeaponTrait.DOUBLE_DAMAGE: 2}


class Weapon(Model):
    """One weapon system. `range` is in inches."""

    name: str
    arc: Arc = "turret"
    range: int = Field(default=MAX_RANGE, ge=0, le=MAX_RANGE)
    dice: int = Field(ge=1, le=MAX_DICE)
    traits: tuple[str, ...] = ()

    @field_validator("traits")
    @classmethod
    def _usual_spelling(cls, traits: tuple[str, ...]) -> tuple[str, ...]:
        return weapon_traits(",".join(traits), keep_unknown=True)

    @property
    def label(self) -> str:
        """The name that tells it from the ship's other weapons."""
        return self.name if self.arc == "turret" else f"{self.name} ({self.arc})"

    @property
    def profile(self) -> str:
        return ", ".join([f"{self.dice} AD", *self.traits])

    @property
    def multiplier(self) -> int:
        return next((times for trait, times in _MULTIPLIERS.items() if trait in self.traits), 1)

    def has(self, *traits: WeaponTrait) -> bool:
        """Whether it has any of these."""
        return not set(traits).isdisjoint(self.traits)


def read_arc(typed: str) -> Arc:
    if (arc := _ARCS.get(re.sub(r"[^a-z]", "", fold(typed)))) is None:
        raise unknown(typed, get_args(Arc), "arc")
    return arc


def read_weapon(name: str, arc: str, reach: str, dice: str, traits: str = "", *, keep_unknown: bool = False) -> Weapon:
    """A weapon from the cells of its line on a ship's card."""
    return Weapon(
        name=valid_name(re.sub(r"[,;]", " ", name)),
        arc=read_arc(arc),
        range=whole(0, MAX_RANGE).read(re.sub(r'("|in|inches)$', "", fold(reach))),
        dice=whole(1, MAX_DICE).read(fold(dice).removesuffix("ad")),
        traits=weapon_traits(traits, keep_unknown=keep_unknown),
    )


def read_weapons(typed: str) -> tuple[Weapon, ...]:
    """Read `Laser, fore, 18, 4, Beam, DD; Pulse, port, 10, 8`: name, arc, range, Attack Dice, then any traits."""
    weapons = []
    for line in typed.split(";"):
        if not (cells := items(line)):
            continue
        if len(cells) < 4:
            raise Refusal(
                f"“{tidy(line)[:60]}” is not a whole weapon. Give its name, arc, range, Attack Dice and any traits, "
                "with semicolons between weapons: Laser, fore, 18, 4, Beam; Pulse, port, 10, 8"
            )
        weapons.append(read_weapon(cells[0], cells[1], cells[2], cells[3], ",".join(cells[4:])))
    return told_apart(weapons)


def told_apart(weapons: Iterable[Weapon]) -> tuple[Weapon, ...]:
    """The weapons, with a number added to any that would share a label."""
    named: dict[str, Weapon] = {}
    copies: Counter[str] = Counter()
    for weapon in weapons:
        renamed = weapon
        while fold(renamed.label) in named:
            copies[weapon.label] += 1
            renamed = weapon.but(name=f"{weapon.name} {copies[weapon.label] + 1}")
        named[fold(renamed.label)] = renamed
        if len(named) > MAX_WEAPONS:
            raise Refusal(
                f"A ship can have {MAX_WEAPONS} weapons. Leave some out, and fire those with dice and traits."
            )
    return tuple(named.values())
