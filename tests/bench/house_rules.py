"""How often captains use a house rule, and how much allowing it changes who wins, for docs/playability.md."""

from collections import Counter
from collections.abc import Callable
from math import inf, sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from bot.rules.acta.dance import ROLL, SHIP_NEEDS
from bot.rules.acta.tactics.captain import Captain as ActaCaptain
from bot.rules.bfg.table.ramming import TableRam
from bot.rules.bfg.tactics.captain import Captain as GothicCaptain
from bot.rules.core import Action
from tests.support.arena import SCENARIOS, series

COLLISIONS = "collisions tried"


def rams(entries):
    declared = (Action.unpack(entry.action) for entry in entries if entry.action.get("tag") == TableRam.tag)
    return Counter(COLLISIONS if ram.manoeuvre == "collision" else "normal rams tried" for ram in declared)


def dances(entries):
    """The rolls to skin dance, by who made them and how they fell. A flight that an escort blocks makes none."""
    rolls = (roll for entry in entries for roll in entry.ruling.rolls if roll.label.endswith(f": {ROLL}"))
    return Counter(f"{'ships' if roll.need == SHIP_NEEDS else 'flights'} that {_outcome(roll)}" for roll in rolls)


def _outcome(roll):
    """A 1 is a crash under the default `natural_one`, though the target may yet dodge it."""
    return "crashed" if roll.faces == (1,) else "danced" if roll.total >= roll.need else "failed"


class HouseRule(NamedTuple):
    """`barred` is a captain who never uses it. `tries` counts what happened in a log, and `used` reads that count."""

    name: str
    system: str
    barred: object
    tries: Callable
    used: Callable


RULES = (
    HouseRule("Collision!", "bfg", GothicCaptain(manoeuvres=("normal",)), rams, lambda tries: COLLISIONS in tries),
    HouseRule("Skin Dancing", "acta", ActaCaptain(dances=False), dances, bool),
)


class Measured(NamedTuple):
    """By seed: whether the rule was used, and how the first side fared with it allowed and barred."""

    scenario: str
    side: str
    used: list[bool]
    allowed: list[float]
    barred: list[float]
    tries: Counter

    @property
    def changes(self):
        return [one - other for one, other in zip(self.allowed, self.barred, strict=True)]

    @property
    def matters(self):
        return abs(fmean(self.changes)) > 2 * _error(self.changes)


def measure(rule, games):
    allowed, barred = (series(rule.system, (level, level), range(games)) for level in ("captain", rule.barred))
    tries = [rule.tries(fought.entries) for fought in allowed]
    wins = ([{0: 1, 1: 0, None: 0.5}[fought.winner] for fought in each] for each in (allowed, barred))
    side = allowed[0].battle.sides[0]
    return Measured(SCENARIOS[rule.system], side, list(map(rule.used, tries)), *wins, sum(tries, Counter()))


class Collider(GothicCaptain):
    """A captain who tries a collision whenever the rules allow one."""

    def for_ship(self, chooser, ship):
        for plan in super().for_ship(chooser, ship):
            collides = isinstance(plan.action, TableRam) and plan.action.manoeuvre == "collision"
            yield plan._replace(gain=inf) if collides else plan


def collider_against_captain(games):
    """By seed: how many collisions it tried, and how it fared."""
    collider = Collider()
    battles = series("bfg", (collider, "captain"), range(games))
    tries = [rams(fought.entries)[COLLISIONS] for fought in battles]
    return tries, [0.5 if fought.winner is None else fought.won(collider) for fought in battles]


def with_error(values):
    return f"{fmean(values):.0%} ± {100 * _error(values):.0f}".replace("-", "−")


def _error(values):
    return stdev(values) / sqrt(len(values))
