"""Small craft and missiles."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from bot.rules.mayday.craft import RECOVERY, LaunchCraft, Recover
from bot.rules.mayday.groups import matched
from bot.rules.mayday.missiles import LaunchMissile, has_room, may_launch_missile
from bot.rules.mayday.space import drift
from bot.rules.mayday.tactics.appraisal import Appraisal
from bot.rules.mayday.tasks import missile_task
from bot.rules.mayday.units import Ship, in_flight, ship_by_id, ships

_TARGETS = 6
_LONG_SHOT = 0.15  # a chance of arriving that is not worth a marker on the map
_SWAMPING = 0.3  # a group stops one missile a turn, so a salvo at one ship is worth more


def _is_withdrawing(appraisal: Appraisal, carrier: Ship) -> bool:
    return appraisal.is_leaving(carrier) and not carrier.prize and carrier.status != "derelict"


def craft(appraisal: Appraisal) -> Iterator[LaunchCraft]:
    """Craft that cannot fight are safer aboard."""
    game = appraisal.game
    for each in filter(appraisal.chooser.commands, ships(game, appraisal.side)):
        ready = each.status == "carried" and each.armed and not each.prize and not game.spent(each, RECOVERY)
        if ready and each.carrier is not None and not _is_withdrawing(appraisal, ship_by_id(game, each.carrier)):
            yield LaunchCraft(craft=each.name)


def recoveries(appraisal: Appraisal) -> Iterator[Recover]:
    own = [ship for group in appraisal.groups for ship in group]
    carriers = [ship for ship in own if not ship.design.small and ship.status == "active"]
    for each in (ship for ship in own if ship.design.small):
        alongside = (carrier for carrier in carriers if matched(appraisal.game, each, carrier))
        if carrier := next((one for one in alongside if not each.armed or _is_withdrawing(appraisal, one)), None):
            yield Recover(craft=each.name, carrier=carrier.name)


def launchers(appraisal: Appraisal) -> Iterator[Ship]:
    """The ships that can launch a missile, as many as the battle has room for."""
    ready = (ship for group in appraisal.groups for ship in group if may_launch_missile(appraisal.game, ship))
    return (ship for count, ship in enumerate(ready, 1) if has_room(appraisal.game, count))


def arrival(appraisal: Appraisal, ship: Ship, target: Ship) -> float:
    """The chance for a missile launched now, if it is worth launching."""
    game = appraisal.game
    fuel = int(game.settings["missile_burns"])
    chance = appraisal.forecast.arrival(ship.at, drift(game, ship), fuel, target, appraisal.turns_left)
    return chance if chance > _LONG_SHOT else 0


def missiles(appraisal: Appraisal) -> Iterator[LaunchMissile]:
    homing = Counter(missile.target for missile in in_flight(appraisal.game, appraisal.side))
    enemies = [ship for group in appraisal.enemies for ship in group if ship.status == "active"]

    def worth(ship: Ship, target: Ship) -> float:
        harm = float(missile_task(target).check.chance) * appraisal.stake(target)
        return arrival(appraisal, ship, target) * harm * (1 + _SWAMPING * min(homing[target.id], 3))

    for ship in launchers(appraisal):
        near = sorted(enemies, key=lambda enemy: ship.at.distance(enemy.at) - _TARGETS * enemy.prize)[:_TARGETS]
        if (target := max(near, key=partial(worth, ship), default=None)) and worth(ship, target) > 0:
            homing[target.id] += 1
            yield LaunchMissile(ship=ship.name, target=target.name)
