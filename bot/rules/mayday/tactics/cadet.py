"""The cadet closes and fires at the nearest. What cannot fight runs, and jumps when it can."""

from collections.abc import Iterator

from bot.rules.core import Hex
from bot.rules.mayday.beams import Fire
from bot.rules.mayday.burn import Burn
from bot.rules.mayday.groups import Group
from bot.rules.mayday.helm import closing_burn, running_burn
from bot.rules.mayday.missiles import LaunchMissile
from bot.rules.mayday.movement import nearest_enemy
from bot.rules.mayday.orders import OrderStance
from bot.rules.mayday.space import jump_barrier, vector
from bot.rules.mayday.tactics.appraisal import Appraisal
from bot.rules.mayday.tactics.courses import steerable
from bot.rules.mayday.tactics.launches import arrival, launchers
from bot.rules.mayday.tactics.shots import chance_of, loaded
from bot.rules.mayday.tactics.stances import should_flee, unordered
from bot.rules.mayday.units import STILL, Ship


class Glance(Appraisal):
    """The cadet's view: whatever has a gun stays to fight."""

    def is_leaving(self, ship: Ship) -> bool:
        return ship.can_jump and not ship.armed


def _burn(appraisal: Appraisal, group: Group) -> Hex:
    game, ship = appraisal.game, group[0]
    if (enemy := nearest_enemy(game, ship)) is None:
        return STILL
    if any(each.armed for each in group):
        return closing_burn(game, group, enemy)
    return running_burn(game, group, jump_barrier(game, ship.at) or enemy)


def moves(appraisal: Appraisal) -> Iterator[Burn]:
    for group in steerable(appraisal):
        yield Burn(group=group[0].name, thrust=vector(appraisal.game, _burn(appraisal, group)))


def shots(appraisal: Appraisal) -> Iterator[Fire]:
    """One shot at a missile is usually enough."""
    covered: set[int] = set()
    for battery, targets in loaded(appraisal):
        at, open_to_fire = battery.gunner.at, (each for each in targets if each.id not in covered)
        nearest = min(open_to_fire, key=lambda each: (each.status == "derelict", at.distance(each.at)), default=None)
        if nearest and chance_of(appraisal, battery, nearest):
            covered.update([nearest.id] if nearest.kind == "missile" else [])
            yield Fire(group=battery.ships[0].name, target=nearest.name)


def missiles(appraisal: Appraisal) -> Iterator[LaunchMissile]:
    for ship in launchers(appraisal):
        if (enemy := nearest_enemy(appraisal.game, ship)) and arrival(appraisal, ship, enemy):
            yield LaunchMissile(ship=ship.name, target=enemy.name)


def stances(appraisal: Appraisal) -> Iterator[OrderStance]:
    for group in unordered(appraisal):
        ship, leaves = group[0], not any(each.armed for each in group) and any(map(appraisal.is_leaving, group))
        if leaves and ship.stance != "fleeing" and should_flee(appraisal, ship):
            yield OrderStance(group=ship.name, stance="fleeing")
