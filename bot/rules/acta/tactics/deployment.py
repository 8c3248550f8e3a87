"""Where the captain puts its ships. A place depends only on the enemy and the terrain, so each ship is placed once."""

from collections.abc import Iterator
from statistics import fmean

from bot.rules.acta.explosions import BLAST_REACH
from bot.rules.acta.state import ActaGame
from bot.rules.acta.table.hangars import Launch, hangar
from bot.rules.acta.table.scenarios import goal_of, scenario_of
from bot.rules.acta.table.space import afloat
from bot.rules.acta.units import Craft
from bot.rules.core.table.deployment import Deploy
from bot.rules.core.table.geometry import Point, Pose, distance, offset
from bot.rules.core.table.state import Zone
from bot.rules.core.table.tabletop import table_of
from bot.rules.core.tactics import Plan

_SPACING = BLAST_REACH + 1
_MARGIN, _LANE = 2, 36


def deployments(game: ActaGame, craft: Craft) -> Iterator[Plan]:
    if (scenario := scenario_of(game)) and not craft.is_flight:
        own = [each for each in afloat(game) if each.side == craft.side and not each.is_flight]
        hostile = [each for each in afloat(game) if each.side != craft.side and not each.is_flight]
        if hostile:
            places, why = _line(game, scenario.zones[craft.party.side], own, hostile)
            for place in places[own.index(craft) :][:1]:
                if distance(place, craft.at) > 0.1:
                    yield Plan(2, Deploy(unit=craft.name, at=str(place)), why)
    if hangar(craft) and not craft.launched:
        yield Plan(1, Launch(ship=craft.name), "one flight may start the battle in the air")


def _line(game: ActaGame, zone: Zone, own: list[Craft], hostile: list[Craft]) -> tuple[list[Point], str]:
    """Places abreast, the best first, and the reason for them."""
    middle = Pose(*zone.box.centre, zone.heading)
    deep, wide = (abs(each) for each in offset(middle, zone.box.corners[0]))
    runs, waits = any(goal_of(game, ship) for ship in own), _reach(own) > _reach(hostile)
    centre = middle.ahead(min(_MARGIN - deep, 0) if waits else deep).turned(90)
    steps = int((wide - _MARGIN) // _SPACING)
    places = [centre.ahead(step * _SPACING).at.kept() for step in range(-steps, steps + 1)]

    if any(goal_of(game, ship) for ship in hostile):
        posts = (centre.ahead(wide * ((2 * number + 1) / len(own) - 1)).at.kept() for number in range(len(own)))
        return list(posts), "a blockade must cover the whole width of the table"

    def drawback(place: Point) -> float:
        lane = place.moved(zone.heading, _LANE)
        rocks = sum(each.kind == "asteroids" and each.crosses(place, lane) for each in table_of(game).terrain)
        gap = abs(fmean(offset(Pose(*place, zone.heading), each.at)[1] for each in hostile))
        return 2 * _SPACING * rocks + (-gap if runs else gap)

    why = "its fleet has the longer guns, so it starts well back" if waits else "it starts as near the enemy as it may"
    return sorted(places, key=drawback), "it starts wide of those who would stop it" if runs else why


def _reach(ships: list[Craft]) -> float:
    return fmean(max((weapon.range for weapon in ship.stats.weapons), default=0) for ship in ships)
