"""Where the captain deploys. The suggested line is compact and forward, which suits most fleets."""

from collections.abc import Iterator

from bot.rules.bfg.table.arms import guns_of
from bot.rules.bfg.table.scenarios import goal_of, scenario_of
from bot.rules.bfg.table.space import afloat, terrain
from bot.rules.bfg.table.tabletop import GothicTable
from bot.rules.bfg.units import GothicGame, Ship, members
from bot.rules.core.table.deployment import Deploy
from bot.rules.core.table.geometry import Point, Pose, distance
from bot.rules.core.table.placing import free_slots
from bot.rules.core.table.state import Zone
from bot.rules.core.table.tabletop import table_of
from bot.rules.core.tactics import Plan

_SEA_ROOM, _A_FIELD = 20, 15  # cm: from the table's side; and the berth that is as good as one field less to cross


def deployments(game: GothicGame, ship: Ship) -> Iterator[Plan]:
    table = table_of(game)
    if table.rolled and (why := _reason(game, ship)):
        now = table.sealed[ship.id].pose if ship.id in table.sealed else ship.at
        if distance(wanted := _places(game, ship.side)[ship.id], now) > 1:
            yield Plan(1, Deploy(unit=ship.name, at=str(wanted.at)), why)


def _reason(game: GothicGame, ship: Ship) -> str | None:
    """Why the suggested line will not do, if it will not."""
    if _is_blockade(game):
        return "that lane is the clearest" if goal_of(game, ship) else "from there it can meet a runner on either side"
    ours, theirs = ([each for each in afloat(game) if (each.side == ship.side) == own] for own in (True, False))
    if (scenario := scenario_of(game)) and scenario.is_sealed and _range(ours) > _range(theirs):
        return "the fleet outranges the enemy, and from a far corner has time to bring its broadsides round"
    return None


def _is_blockade(game: GothicGame) -> bool:
    return any(goal_of(game, each) for each in afloat(game))


def _range(ships: list[Ship]) -> float:
    return sum(max((gun.range for gun in guns_of(ship)), default=0) for ship in ships) / max(len(ships), 1)


def _places(game: GothicGame, side: int) -> dict[int, Pose]:
    """They do not depend on where the side now stands, so each ship is placed once."""
    places: dict[int, Pose] = {}
    scenario = scenario_of(game)
    for ship in game.of_side(side):
        for zone in scenario.zones(game, ship)[:1] if scenario and ship.pose else ():
            beside = [places[mate.id] for mate in members(game, ship) if mate.id in places]
            free = free_slots(game, zone, GothicTable.spacing, {pose.at for pose in places.values()}, beside)
            clear = [pose for pose in free if not any(each.within(pose, 5) for each in terrain(game, "asteroids"))]
            anchor = beside[0] if beside else _anchor(game, ship, zone)
            places[ship.id] = min(clear or free, key=lambda pose: distance(pose, anchor), default=ship.at)
    return places


def _anchor(game: GothicGame, ship: Ship, zone: Zone) -> Point:
    box = table_of(game).box
    if not _is_blockade(game):
        return max(zone.box.corners, key=lambda corner: distance(corner, box.centre))
    if goal_of(game, ship) is None:
        return Point(box.centre.x, zone.box.north)
    guards = [each.at.x for each in afloat(game) if each.side != ship.side]

    def clearness(x: int) -> float:
        fields = sum(each.crosses(Point(x, box.south), Point(x, box.north)) for each in terrain(game, "asteroids"))
        return sum(abs(x - guard) for guard in guards) / max(len(guards), 1) - _A_FIELD * fields

    return Point(max(range(_SEA_ROOM, int(box.east) - _SEA_ROOM + 1, 10), key=clearness), zone.box.north)
