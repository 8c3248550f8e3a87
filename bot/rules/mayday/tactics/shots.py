"""The captain's beams: each shot goes where it is worth most, or is held if the return fire would cost more."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from bot.rules.mayday.beams import Fire
from bot.rules.mayday.groups import group_of
from bot.rules.mayday.gunnery import Battery, Scope, loaded_batteries
from bot.rules.mayday.space import drift
from bot.rules.mayday.tactics.appraisal import Appraisal
from bot.rules.mayday.tactics.exchanges import batteries, hit_chance
from bot.rules.mayday.tasks import missile_task
from bot.rules.mayday.units import Missile, Ship, Target, in_flight, ship_by_id

_TARGETS = 5  # of each kind: prizes, other ships and missiles
_FUTILE = 0.005  # a chance that is not worth an entry in the log
_OVERKILL = 0.2  # how often a hit leaves a ship not worth another
_EARLY, _UNCOVERED = 0.3, 0.8  # what it is worth to stop a missile before it arrives, with and without that defence


def loaded(appraisal: Appraisal) -> Iterator[tuple[Battery, list[Target]]]:
    """Each battery that has yet to fire, with its targets."""
    scope = Scope(appraisal.game, appraisal.side)
    for battery in loaded_batteries(appraisal.game, appraisal.side):
        if appraisal.chooser.commands(battery.ships[0]):
            yield battery, battery.targets(scope)


def chance_of(appraisal: Appraisal, battery: Battery, target: Target) -> float:
    chance = float(battery.task(target, appraisal.screens).check.chance)
    return chance if chance > _FUTILE else 0


def missile_threat(appraisal: Appraisal, missile: Missile, target: Ship) -> float:
    """The harm to expect from a missile that nobody shoots down, once its target has moved."""
    velocity, turns = drift(appraisal.game, missile), appraisal.turns_left + 1
    arrives = appraisal.forecast.arrival(missile.at, velocity, missile.fuel, target, turns, head_start=0)
    return arrives * _harm(appraisal, target)


def _harm(appraisal: Appraisal, target: Ship) -> float:
    return float(missile_task(target).check.chance) * appraisal.stake(target)


def best(appraisal: Appraisal) -> Iterator[Fire]:
    plan = _FirePlan(appraisal)
    for battery, targets in loaded(appraisal):
        shots = [(plan.worth(battery, target), target) for target in _shortlist(targets)]
        worth, target = max(shots, key=lambda shot: shot[0], default=(0, None))
        if target and worth > 0:
            plan.add(battery, target)
            yield Fire(group=battery.ships[0].name, target=target.name)


def _shortlist(targets: list[Target]) -> Iterator[Target]:
    for kind in ("ship", True), ("ship", False), ("missile", False):
        yield from islice(
            (each for each in targets if (each.kind, each.kind == "ship" and each.prize) == kind), _TARGETS
        )


class _FirePlan:
    """The shots chosen so far, which make later ones at the same target worth less, and safer."""

    def __init__(self, appraisal: Appraisal) -> None:
        self._appraisal, self._game = appraisal, appraisal.game
        self._left: dict[int, float] = defaultdict(lambda: 1)
        self._provoked = {group[0].group for group in appraisal.enemies if group[0].shot_in == self._game.turn}

    def add(self, battery: Battery, target: Target) -> None:
        chance = chance_of(self._appraisal, battery, target)
        self._left[target.id] *= 1 - chance * (_OVERKILL if isinstance(target, Ship) else 1)
        if isinstance(target, Ship):
            self._provoked.add(target.group)

    def worth(self, battery: Battery, target: Target) -> float:
        chance = chance_of(self._appraisal, battery, target) * self._left[target.id]
        if isinstance(target, Missile):
            return chance * self._threat(battery, target)
        return chance * self._appraisal.stake(target) - self._answer(battery, target) * (1 - chance * _OVERKILL)

    def _threat(self, battery: Battery, missile: Missile) -> float:
        if missile.target is None:
            return 0
        target = ship_by_id(self._game, missile.target)
        if battery.returning and missile.at == target.at:
            return _harm(self._appraisal, target)
        return missile_threat(self._appraisal, missile, target) * (_EARLY if self._is_covered(target) else _UNCOVERED)

    def _is_covered(self, ship: Ship) -> bool:
        """Whether the beams that are with a ship could meet all its missiles with return fire, as they arrive."""
        guns = sum(len(batteries(self._game, group)) for group in self._appraisal.groups if group[0].at == ship.at)
        return guns >= sum(missile.target == ship.id for missile in in_flight(self._game))

    def _answer(self, battery: Battery, target: Ship) -> float:
        """The cost of the return fire that this shot would be the first to draw."""
        appraisal, game = self._appraisal, self._game
        if battery.returning or target.group in self._provoked or game.settings["return_fire"] == "all":
            return 0
        own, apart = appraisal.mark(battery.ships), battery.gunner.at.distance(target.at)
        hits = sum(hit_chance(gun, own, appraisal.screens, apart) for gun in batteries(game, group_of(game, target)))
        # A group that answers the shot cannot also stop a missile that has reached it.
        busy = any(missile.target == target.id and missile.at == target.at for missile in in_flight(game))
        return max(hits * appraisal.price(battery.ships, target) - busy * _harm(appraisal, target), 0)
