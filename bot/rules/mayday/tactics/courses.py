"""The captain's burns: each is judged by the shots, threats and jumps that it leads to over the next few turns."""

from collections.abc import Callable, Iterator
from functools import cache
from math import sqrt

from bot.rules.core import Hex
from bot.rules.core.hexes import spread
from bot.rules.mayday.burn import Burn
from bot.rules.mayday.groups import Group
from bot.rules.mayday.helm import closing_burn, quarry, running_burn
from bot.rules.mayday.movement import Boost, has_moved, may_boost, most_thrust, nearest_enemy
from bot.rules.mayday.space import Course, burns, course, future, jump_barrier, vector
from bot.rules.mayday.tactics.appraisal import Appraisal
from bot.rules.mayday.tactics.exchanges import Prospects, screen_worth
from bot.rules.mayday.tactics.forecast import FURTHEST
from bot.rules.mayday.tactics.shots import missile_threat
from bot.rules.mayday.units import STILL, Attempt, MaydayGame, in_flight, ship_by_id

_SAMPLED = 20
_HABIT = 1e-4  # for each hex off the usual burn: it decides only while nothing is within reach
_SAFE = 30  # a range at which a ship that is running away stops burning
_DELAY = 0.15  # of a ship's worth, for each turn that it must wait to jump
_MISSILES = 3
_UNSTOPPED = 0.4  # the share of arriving missiles that get through, or cost a shot


def steerable(appraisal: Appraisal) -> list[Group]:
    """The groups that can still burn. Escorts come last, so as to follow the ships that they screen."""
    game = appraisal.game
    waiting = (group for group in appraisal.groups if not has_moved(game, group) and most_thrust(game, group))
    return sorted(waiting, key=lambda group: group[0].stance == "screening")


def boosted(appraisal: Appraisal, group: Group) -> Group:
    """The group as it would be if its pilots won their extra thrust."""
    return [ship.but(boost=Attempt(turn=appraisal.game.turn, entry=0, passed=True)) for ship in group]


def boosts(appraisal: Appraisal) -> Iterator[Boost]:
    """Only where the best course needs it, since each try is one more thing for the other player to read."""
    game = appraisal.game
    for group in steerable(appraisal):
        if may_boost(game, group) and _best_burn(appraisal, boosted(appraisal, group), {}).length > most_thrust(
            game, group
        ):
            yield Boost(group=group[0].name)


def moves(appraisal: Appraisal) -> Iterator[Burn]:
    game, ends = appraisal.game, dict[int, Hex]()
    for group in steerable(appraisal):
        thrust = _best_burn(appraisal, group, ends)
        ends.update({ship.id: course(game, ship, thrust).at for ship in group})
        yield Burn(group=group[0].name, thrust=vector(game, thrust))


def _best_burn(appraisal: Appraisal, group: Group, ends: dict[int, Hex]) -> Hex:
    """`ends` has where the ships that move before it in the same entry will be."""
    game, ship, usual = appraisal.game, group[0], _usual_burn(appraisal, group)
    prospects, screens = Prospects(appraisal, group), _screens(appraisal, group, ends)
    delay, missiles = _delay(appraisal, group), _missiles(appraisal, group)

    def worth(thrust: Hex) -> float:
        end = course(game, ship, thrust)
        gains = prospects.of_course(end.at, end.velocity) + screens.get(end.at, 0)
        return gains - delay(end) - missiles(end) - _HABIT * sqrt(spread(*thrust.minus(usual)))

    marks = [*screens, *(foe[0].at for foe in appraisal.enemies)]
    return _climb(game, most_thrust(game, group), [usual, *(at.minus(future(game, ship)) for at in marks)], worth)


def _climb(game: MaydayGame, most: int, likely: list[Hex], worth: Callable[[Hex], float]) -> Hex:
    """The best of the likely burns and a sample of the rest, improved a hex at a time. A drive may have hundreds."""
    every, known = burns(game, most), cache(worth)
    sample = every[:: -(len(every) // _SAMPLED + 1)]
    best = max((each for each in (*likely, STILL, *sample) if each.length <= most), key=known)
    for _ in range(most):
        best = max((each for each in map(best.plus, burns(game, 1)) if each.length <= most), key=known)
    return best


def _usual_burn(appraisal: Appraisal, group: Group) -> Hex:
    game, ship = appraisal.game, group[0]
    if not appraisal.is_shy(group):
        return closing_burn(game, group, goal) if (goal := quarry(game, ship)) else STILL
    if any(map(appraisal.is_leaving, group)) and (barrier := jump_barrier(game, ship.at)):
        return running_burn(game, group, barrier)
    threat = nearest_enemy(game, ship)
    is_near = threat and future(game, threat).distance(future(game, ship)) < _SAFE
    return running_burn(game, group, threat) if threat and is_near else STILL


def _screens(appraisal: Appraisal, group: Group, ends: dict[int, Hex]) -> dict[Hex, float]:
    """The place in which an escort keeps its screen, and what that is worth."""
    game = appraisal.game
    if group[0].screens is None or (ward := ship_by_id(game, group[0].screens)).group == group[0].group:
        return {}
    at = ends.get(ward.id, ward.at if has_moved(game, [ward]) else future(game, ward))
    return {at: screen_worth(appraisal, ward, at)}


def _delay(appraisal: Appraisal, group: Group) -> Callable[[Course], float]:
    """What it costs the ships that are leaving to be kept inside a jump limit."""
    at_risk = sum(appraisal.worth(ship) for ship in group if appraisal.is_leaving(ship))
    g, turns = min(ship.g for ship in group), range(min(appraisal.turns_left + 1, FURTHEST) if at_risk else 0)

    def cost(end: Course) -> float:
        shortfalls = (appraisal.forecast.shortfall(end.at, end.velocity, g, moves) for moves in turns)
        return at_risk * _DELAY * sum((short + 1) / (short + 4) for short in shortfalls if short)

    return cost


def _missiles(appraisal: Appraisal, group: Group) -> Callable[[Course], float]:
    """What the nearest missiles that home on the group may do to it."""
    own = {ship.id: ship for ship in group}
    homing = [(missile, own[missile.target]) for missile in in_flight(appraisal.game) if missile.target in own]
    nearest = sorted(homing, key=lambda pair: pair[0].gap)[:_MISSILES]
    weight = _UNSTOPPED * appraisal.wariness(group)

    def cost(end: Course) -> float:
        moved = ((missile, ship.but(at=end.at, velocity=end.velocity)) for missile, ship in nearest)
        return weight * sum(missile_threat(appraisal, missile, ship) for missile, ship in moved)

    return cost
