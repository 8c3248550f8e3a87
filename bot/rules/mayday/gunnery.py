"""Who can fire beams now, at what, and with how many dice."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import chain
from typing import NamedTuple

from bot.rules.core import Check, Modifier, Refusal, listed
from bot.rules.core.indexes import Nearby
from bot.rules.mayday.condition import screened
from bot.rules.mayday.groups import Group, groups, title
from bot.rules.mayday.tasks import Task, crew_task, suit_dice
from bot.rules.mayday.units import (
    Attempt,
    MaydayGame,
    Missile,
    Ship,
    Target,
    flying,
    in_flight,
    just_launched,
    other_side,
)

MOST_DICE = 8
BEST_STANCES = 2  # dice saved by an aggressive ship firing on a fleeing one
RETURN_FIRE = "return-fire"  # the phase, and the topic of a standing order about it
_TARGET_STANCE_DICE = {"fleeing": -1, "evading": 1}


def has_beams(game: MaydayGame, ship: Ship) -> bool:
    """A craft waits out its own side's turn of launch. The enemy's comes next, whichever side is the Intruder."""
    return ship.design.beams and ship.weapons and (_is_returning(game, ship) or not just_launched(game, ship))


def _is_returning(game: MaydayGame, ship: Ship) -> bool:
    return game.phase == RETURN_FIRE and game.active != ship.side


class Scope:
    """What one side's gunners see, gathered once for all of them."""

    def __init__(self, game: MaydayGame, side: int) -> None:
        self.screens = screened(game)
        enemies = list(chain[Target](in_flight(game, other_side(side)), flying(game, other_side(side))))
        self.marks = {each.id: _mark(each, self.screens) for each in enemies}
        self.nearby = Nearby((mark.target.at, mark) for mark in self.marks.values())


class _Mark(NamedTuple):
    """A target, and all about it that is the same whoever fires."""

    target: Target
    dice: int
    armour: int
    derelict: bool
    worth: int


def _mark(target: Target, screens: Collection[int | None]) -> _Mark:
    dice = sum(shift for shift, _ in _target_shifts(target, screens))
    return _Mark(target, dice, _armour(target), target.status == "derelict", _worth(target))


def _target_shifts(target: Target, screens: Collection[int | None]) -> Iterator[tuple[int, str]]:
    if target.kind == "ship" and target.stance in _TARGET_STANCE_DICE:
        yield _TARGET_STANCE_DICE[target.stance], f"target {target.stance}"
    if target.id in screens:
        yield 1, "target screened"


@dataclass(frozen=True)
class Battery:
    """The ships that make one shot together: a group's, or one ship where each fires for itself."""

    game: MaydayGame
    group: Group
    ships: Group

    @classmethod
    def of(cls, game: MaydayGame, ship: Ship, group: Group) -> "Battery":
        firing = group if game.settings["shots_per"] == "group" else [ship]
        return cls(game, group, [each for each in firing if has_beams(game, each)])

    @property
    def name(self) -> str:
        return self.ships[0].name if len(self.ships) == 1 else title(self.group)

    @cached_property
    def gunner(self) -> Ship:
        return max(self.ships, key=lambda s: (s.gunner.target, -suit_dice(self.game.settings, s), s.gunner.skill))

    @cached_property
    def strength(self) -> int:
        return sum(has_beams(self.game, ship) for ship in self.group)

    @cached_property
    def returning(self) -> bool:
        return _is_returning(self.game, self.group[0])

    @property
    def spent(self) -> Attempt | None:
        shots = (ship.return_shot if self.returning else ship.shot for ship in self.ships)
        return next((shot for shot in shots if self.game.this_turn(shot)), None)

    @cached_property
    def attackers(self) -> frozenset[int]:
        return frozenset(unit for ship in self.group if ship.shot_in == self.game.turn for unit in ship.shot_by)

    @property
    def _free_choice(self) -> bool:
        return not self.returning or self.game.settings["return_fire"] == "all"

    def may_aim_at(self, target: Target) -> bool:
        if self._free_choice:
            return True
        return target.at == self.gunner.at if isinstance(target, Missile) else target.id in self.attackers

    @cached_property
    def _per_die(self) -> int:
        return int(self.game.settings["range_per_die"])

    def _range_dice(self, apart: int) -> int:
        return -(-apart // self._per_die)

    def _shifts(self) -> list[tuple[int, str]]:
        return [(-1, "aggressive")] if self.gunner.stance == "aggressive" else []

    @cached_property
    def _own_dice(self) -> int:
        return sum(shift for shift, _ in self._shifts()) + suit_dice(self.game.settings, self.gunner)

    def _dice(self, apart: int, mark: _Mark) -> int:
        """The difficulty of the shot, leaving out the die for This Is Hard."""
        return max(self._range_dice(apart) + self._own_dice + mark.dice, 1)

    def task(self, target: Target, screens: Collection[int | None], extra: Iterable[Modifier] = ()) -> Task:
        """The Gunner task against this target."""
        modifiers = [Modifier(self.strength, "ship firing" if self.strength == 1 else "ships firing")]
        if layers := _armour(target):
            modifiers.append(Modifier(-layers, "armour"))
        dice = self._range_dice(apart := self.gunner.at.distance(target.at))
        base = (dice, f"Range {apart}" if dice == apart else f"Range {apart} is {dice}D")
        shifts = [*self._shifts(), *_target_shifts(target, screens)]
        task = crew_task(self.game.settings, self.gunner, "gunner", base, shifts, [*modifiers, *extra])
        return task if dice == apart else replace(task, settings=(*task.settings, "range_per_die"))

    def _candidates(self, scope: Scope) -> Iterable[tuple[int, _Mark]]:
        """Those that it may aim at and that might be in range, each with its distance."""
        at = self.gunner.at
        if self._free_choice:
            return scope.nearby.within(at, (MOST_DICE + BEST_STANCES) * self._per_die)
        here = (mark for mark in scope.nearby.at(at) if mark.target.id not in self.attackers)
        marks = chain((scope.marks[unit] for unit in self.attackers if unit in scope.marks), here)
        return ((at.distance(mark.target.at), mark) for mark in marks if self.may_aim_at(mark.target))

    def _in_reach(self, scope: Scope) -> Iterator[tuple[_Mark, int]]:
        for apart, mark in self._candidates(scope):
            if (dice := self._dice(apart, mark)) <= MOST_DICE:
                yield mark, dice

    def has_target(self, scope: Scope) -> bool:
        return any(self._in_reach(scope))

    def targets(self, scope: Scope) -> list[Target]:
        """All that it may fire on, the best shot first and derelicts last."""
        need = self.gunner.gunner.target + self.strength
        # A missile that arrives can be met with return fire, so a group's own attack is better spent on a ship.
        weights = {"ship": 1, "missile": 1 if self.returning else 0.25}

        def rank(shot: tuple[_Mark, int]) -> tuple[bool, float, int, int]:
            (target, _, armour, derelict, worth), dice = shot
            return derelict, -weights[target.kind] * _rough_chance(dice, need - armour), worth, target.id

        return [mark.target for mark, _ in sorted(self._in_reach(scope), key=rank)]

    def fired(self) -> Refusal | None:
        if shot := self.spent:
            rule = "M23" if self.returning else "M16"
            return Refusal(f"{self.name} has fired this turn, and that roll stands.", rule, entry=shot.entry)
        return None

    def objection(self, target: Target) -> Refusal | None:
        """Why this shot may not be taken, if it may not."""
        if refusal := self.fired():
            return refusal
        if not self.may_aim_at(target):
            names = [self.game.units[unit].name for unit in sorted(self.attackers) if unit in self.game.units]
            allowed = f"only on {listed(names, 'or')}, or" if names else "only if it was shot at, or"
            return Refusal(f"{self.name} can return fire {allowed} on a missile that has reached it.", "M23")
        if (dice := self._dice(self.gunner.at.distance(target.at), _mark(target, screened(self.game)))) > MOST_DICE:
            return Refusal(f"{target.name} is too far: {dice}D, and a task stops at {MOST_DICE}D. Get closer.", "M9")
        return None


def _armour(target: Target) -> int:
    return target.design.armour if target.kind == "ship" else 0


def _worth(target: Target) -> int:
    """Among equal chances: missiles first, then prizes, then ships that can shoot back."""
    return 0 if target.kind == "missile" else 1 if target.prize else 2 if target.armed else 3


@lru_cache(maxsize=1024)
def _rough_chance(dice: int, need: int) -> float:
    """Enough to rank targets by, with no task built for each."""
    return float(Check(dice, need, under=True).chance)


def loaded_batteries(game: MaydayGame, side: int) -> Iterator[Battery]:
    """The side's batteries that have not yet fired."""
    for group in groups(game, side):
        for ship in group[:1] if game.settings["shots_per"] == "group" else group:
            if (battery := Battery.of(game, ship, group)).ships and not battery.spent:
                yield battery


def may_fire(game: MaydayGame, side: int) -> bool:
    scope = Scope(game, side)
    return any(battery.has_target(scope) for battery in loaded_batteries(game, side))
