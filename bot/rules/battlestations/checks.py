"""Every check of the Fighter Bay, as a pure function of the game, with its exact chance."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import Any, Self

from bot.rules.battlestations.places import fighter_of, position, ship_around
from bot.rules.battlestations.units import BayGame, Crew, Fighter, Ship, Skill
from bot.rules.core import Check, Faces, Model, Modifier
from bot.rules.core.checks import throws

STANDARD = 11
FIGHTER_SPEED = 12
PER_HEX = 2  # what each hex of distance adds to a Fighter Attack
D6 = range(1, 7)


def _all_ones_fail(faces: Faces) -> bool | None:
    return False if max(faces) == 1 else None


class Trial(Model):
    """2D6 and modifiers against a difficulty, in a form that can wait in a prompt.

    `roller` is the character whose Luck may be spent on it, and `free_reroll` their profession's re-roll.
    """

    label: str
    need: int
    basis: str = ""
    modifiers: tuple[Modifier, ...] = ()
    double_one_fails: bool = True
    roller: int | None = None
    free_reroll: bool = False

    @property
    def check(self) -> Check:
        natural = _all_ones_fail if self.double_one_fails else None
        return Check(2, self.need, self.modifiers, basis=self.basis, natural=natural)

    @property
    def chance(self) -> Fraction:
        """The chance of passing with the profession's re-roll, but no Luck."""
        return self.chance_with(0)

    def chance_with(self, luck: int) -> Fraction:
        """The chance of passing for someone ready to spend that much Luck."""
        return _chance(self.check.on_dice, self.double_one_fails, self.free_reroll + luck)

    def rescue(self, faces: Faces, rerolls: int) -> Fraction:
        """The chance of passing from these faces, with that many re-rolls of the lower die."""
        return _rescue(self.check.on_dice, self.double_one_fails, min(faces), max(faces), rerolls)

    def again(self, kept: int) -> Check:
        """The check for one re-rolled die, beside the one kept."""
        natural = self.check.natural if kept == 1 else None
        return Check(1, self.need, (Modifier(kept, "die kept"), *self.modifiers), natural=natural)

    def plus(self, *modifiers: Modifier) -> Self:
        return self.but(modifiers=(*self.modifiers, *modifiers)) if modifiers else self


@lru_cache(maxsize=1024)
def _chance(on_dice: int, double_one_fails: bool, rerolls: int) -> Fraction:
    chances = (ways * _rescue(on_dice, double_one_fails, low, high, rerolls) for (low, high), ways in throws(2))
    return sum(chances, Fraction()) / 36


@lru_cache(maxsize=8192)
def _rescue(on_dice: int, double_one_fails: bool, low: int, high: int, rerolls: int) -> Fraction:
    if low + high >= on_dice and not (double_one_fails and high == 1):
        return Fraction(1)
    if not rerolls:
        return Fraction(0)
    after = (_rescue(on_dice, double_one_fails, min(face, high), max(face, high), rerolls - 1) for face in D6)
    return sum(after, Fraction()) / 6


def _trial(game: BayGame, label: str, need: int, basis: str, **more: Any) -> Trial:
    double_one_fails = game.settings["double_one_fails"] == "yes"
    return Trial(label=label, need=need, basis=basis, double_one_fails=double_one_fails, **more)


def _hindrances(game: BayGame, crew: Crew) -> Iterator[Modifier]:
    if ship := ship_around(game, crew):
        if ship.ooc:
            yield Modifier(-ship.ooc, "OOC")
    elif (fighter := fighter_of(game, crew)) and fighter.damage:
        yield Modifier(-fighter.damage, "fighter damage")
    if crew.power_armour:
        yield Modifier(-3, "power armour")


def skill_check(game: BayGame, crew: Crew, label: str, skill: Skill, need: int = STANDARD, basis: str = "") -> Trial:
    """A character's check, with all that hinders them where they are."""
    label = f"{crew.name}: {label}"
    modifiers = (Modifier(crew.skill(skill), skill.capitalize()), *_hindrances(game, crew))
    return _trial(game, label, need, basis, modifiers=modifiers, roller=crew.id, free_reroll=crew.rerolls(skill))


def launch(game: BayGame, crew: Crew) -> Trial:
    return skill_check(game, crew, "Fighter Launch", "piloting")


def move(game: BayGame, crew: Crew, hexes: int) -> Trial:
    basis = f"11 + 3 × {hexes - 1} after the first hex" if hexes > 1 else ""
    return skill_check(game, crew, "Fighter Move", "piloting", STANDARD + 3 * (hexes - 1), basis)


def dogfight(game: BayGame, crew: Crew) -> Trial:
    """One pilot's half of a dogfight, which has no difficulty but the other's roll."""
    return skill_check(game, crew, "Dogfight", "piloting", 0)


def target_speed(target: Ship | Fighter) -> int:
    return target.speed if isinstance(target, Ship) else FIGHTER_SPEED


def attack(game: BayGame, crew: Crew, target: Ship | Fighter) -> Trial:
    speed = target_speed(target)
    distance = position(game, crew).distance(position(game, target))
    basis = f"speed {speed} + {PER_HEX} × distance {distance}"
    return skill_check(game, crew, "Fighter Attack", "combat", speed + PER_HEX * distance, basis)


def land(game: BayGame, crew: Crew, ship: Ship) -> Trial:
    basis = f"speed {ship.speed} + OOC {ship.ooc}"
    return skill_check(game, crew, "Land in Fighter Bay", "piloting", ship.speed + ship.ooc, basis)


def dock(game: BayGame, crew: Crew, ship: Ship) -> Trial:
    basis = f"speed {ship.speed} + OOC {ship.ooc} + 3"
    return skill_check(game, crew, "Dock with Starship", "piloting", ship.speed + ship.ooc + 3, basis)


def dodge_docking(game: BayGame, ship: Ship, success: int) -> Trial:
    basis = f"speed {ship.speed} + size {ship.size} + success {success}"
    trial = _trial(game, f"{ship.name}: Dodge Docking", ship.speed + ship.size + success, basis)
    return trial.plus(Modifier(ship.helm, "Piloting"), *([Modifier(-ship.ooc, "OOC")] if ship.ooc else []))


def rescue(game: BayGame, crew: Crew) -> Trial:
    return skill_check(game, crew, "Dock with Spacewalker", "piloting", 8)


def dodge_rescue(game: BayGame, spacewalker: Crew) -> Trial:
    return skill_check(game, spacewalker, "Dodge Capture", "athletics", 8)


def assault(game: BayGame, crew: Crew, ship: Ship) -> Trial:
    return skill_check(game, crew, "Boarding Missile", "piloting", ship.speed, f"speed {ship.speed}")


def dodge_mine(game: BayGame, crew: Crew) -> Trial:
    return skill_check(game, crew, "Dodge Mine", "piloting")


def dodge_incoming(game: BayGame, crew: Crew, success: int) -> Trial:
    return skill_check(game, crew, "Dodge Incoming", "piloting", STANDARD + success, f"11 + success {success}")


def patch(game: BayGame, crew: Crew) -> Trial:
    return skill_check(game, crew, "Inflight Repairs", "engineering")


def repair(game: BayGame, crew: Crew) -> Trial:
    return skill_check(game, crew, "Repair Fighter", "engineering")


def repair_bay(game: BayGame, crew: Crew) -> Trial:
    return skill_check(game, crew, "Repair Module", "engineering")


def stow(game: BayGame, crew: Crew, remote: bool) -> Trial:
    trial = skill_check(game, crew, "Stow Fighter", "engineering")
    return trial.plus(Modifier(-3, "remote")) if remote else trial


def survival(game: BayGame, fighter: Fighter) -> Trial:
    return _trial(game, f"{fighter.name}: survival check", 7 + fighter.damage, f"7 + damage {fighter.damage}")
