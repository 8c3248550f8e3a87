"""The critical hit and stricken ship tables."""

from typing import Literal

from bot.rules.core import Model, load

Status = Literal["active", "adrift", "hulk", "exploding", "destroyed", "withdrawn"]


class Effect(Model):
    """What a critical does until it is repaired. Penalties are given as positive numbers."""

    speed: int = 0
    attack_dice: int = 0
    repair: int = 0
    troops: int = 0
    traits: int = 0
    adrift: bool = False
    no_actions: bool = False
    no_repair: bool = False
    no_repair_this_turn: bool = False
    unreliable: bool = False
    weapon_out: bool = False
    arc_out: bool = False


class CriticalRow(Model):
    """One result on the critical table. Its extra losses are `damage` plus `damage_dice` D6, and likewise for Crew."""

    name: str
    rolls: tuple[int, ...]
    damage: int = 0
    crew: int = 0
    damage_dice: int = 0
    crew_dice: int = 0
    effect: Effect = Effect()


class ShipSystem(Model):
    """The part of a ship that a critical strikes."""

    name: str
    rolls: tuple[int, ...]
    permanent: bool = False
    result: tuple[CriticalRow, ...]

    def row(self, roll: int) -> CriticalRow:
        return next(row for row in self.result if roll in row.rolls)


class Fate(Model):
    """What becomes of a stricken ship that scores `least` or more."""

    least: int
    status: Status
    text: str


class Navy(Model):
    """A fleet list: its bonus to initiative, the names that a side may go by, and its classes of ship."""

    initiative: int
    names: tuple[str, ...]
    classes: tuple[str, ...]


class Tables(Model):
    """`tables.toml`."""

    most_explosion_dice: int
    most_close_escorts: int
    system: tuple[ShipSystem, ...]
    stricken: tuple[Fate, ...]
    navy: tuple[Navy, ...]

    def struck(self, roll: int) -> ShipSystem:
        return next(system for system in self.system if roll in system.rolls)

    def fate(self, score: int) -> Fate:
        return max((fate for fate in self.stricken if fate.least <= score), key=lambda fate: fate.least)


TABLES = load("acta", "tables", Tables)
