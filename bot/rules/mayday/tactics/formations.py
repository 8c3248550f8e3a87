"""The captain's groups. Each change adds to the hits that the side expects, so none is ever taken back."""

from collections.abc import Iterator

from bot.rules.mayday.groups import Group, Join, Split, joining_objection
from bot.rules.mayday.tactics.appraisal import Appraisal
from bot.rules.mayday.tactics.exchanges import batteries, hit_chance
from bot.rules.mayday.units import Ship

_RANGES = (1, 2, 3, 4)
_CLEAR_GAIN = 0.02


def _hits(appraisal: Appraisal, group: Group) -> float:
    """Against the best armour that the enemy has, whatever the stances."""
    enemies = (ship for foe in appraisal.enemies for ship in foe)
    if (toughest := max(enemies, key=lambda ship: ship.design.armour, default=None)) is None:
        return 0
    guns, target = batteries(appraisal.game, [ship.but(stance=None) for ship in group]), toughest.but(stance=None)
    return sum(hit_chance(gun, target, (), apart) for gun in guns for apart in _RANGES) / len(_RANGES)


def _gain_from_joining(appraisal: Appraisal, ship: Ship, group: Group) -> float:
    """A ship that is running and one that is fighting only hold each other back."""
    if any(appraisal.is_shy([each]) != appraisal.is_shy([ship]) for each in group):
        return -1
    return _hits(appraisal, [*group, ship]) - _hits(appraisal, group) - _hits(appraisal, [ship])


def splits(appraisal: Appraisal) -> Iterator[Split]:
    for group in appraisal.groups:
        _, *followers = rest = sorted(group, key=lambda ship: -ship.tactics)  # the best commander holds the rest
        for ship in followers:
            others = [each for each in rest if each is not ship]
            if _gain_from_joining(appraisal, ship, others) < -_CLEAR_GAIN:
                rest = others
                yield Split(ship=ship.name)


def joins(appraisal: Appraisal) -> Iterator[Join]:
    formed: list[list[Ship]] = []
    for group in sorted(appraisal.groups, key=lambda group: (-len(group), -group[0].tactics)):
        ship = group[0]
        hosts = (host for host in formed if len(group) == 1 and _suits(appraisal, ship, host))
        if host := next(hosts, None):
            host.append(ship)
            yield Join(ship=ship.name, group=host[0].name)
        elif ship.stance != "screening":
            formed.append(list(group))


def _suits(appraisal: Appraisal, ship: Ship, host: Group) -> bool:
    if ship.at != host[0].at or ship.stance == "screening" or abs(ship.g - host[0].g) > 1:
        return False
    return not joining_objection(appraisal.game, ship, host) and _gain_from_joining(appraisal, ship, host) > _CLEAR_GAIN
