"""The game's tables and ship classes, from `data/bfg`."""

from typing import Literal

from bot.rules.bfg.stats import Facing, ShipClass, Size
from bot.rules.bfg.weapons import Kind, Mount, Weapon
from bot.rules.core import Model, load, load_classes

Fate = Literal["drifting-hulk", "blazing-hulk", "destroyed", "disengaged"]


class Critical(Model):
    """A critical hit. It adds `extra` damage, or a roll of a die with `extra_die` sides.

    One that silences `mounts` or `kinds` of weapon cannot apply to a ship that has none.
    """

    title: str
    effect: str = ""
    extra: int = 0
    extra_die: int = 0
    lasts: Literal["no", "until-repaired", "for-good"] = "until-repaired"
    mounts: tuple[Mount, ...] = ()
    kinds: tuple[Kind, ...] = ()

    def silences(self, weapon: Weapon) -> bool:
        return weapon.mount in self.mounts or weapon.kind in self.kinds


class Catastrophe(Model):
    """A row of the catastrophic damage table. `blast` is the explosion's strength, as a share of starting hits."""

    up_to: int
    title: str
    fate: Fate
    effect: str = ""
    blast: Literal["half", "all"] | None = None


class Order(Model):
    """A special order, and what it leaves of a ship's guns."""

    title: str
    effect: str
    guns: Literal["full", "half", "none"]


class Tables(Model):
    """`tables.toml`. The critical tables run from a roll of 2, and the others from 1."""

    leadership: dict[str, tuple[int, ...]]
    ship_criticals: tuple[str, ...]
    defence_criticals: tuple[str, ...]
    critical: dict[str, Critical]
    catastrophe: tuple[Catastrophe, ...]
    order: dict[str, Order]
    gunnery: dict[str, tuple[int, ...]]
    column: dict[Size, dict[Facing, str]]


TABLES = load("bfg", "tables", Tables)
CRITICALS, ORDERS = TABLES.critical, TABLES.order
CLASSES = load_classes("bfg", ShipClass)
