"""How each order lets a ship move."""

from collections.abc import Sequence
from functools import partial

from bot.rules.bfg.gunnery import present_order
from bot.rules.bfg.orders import BURN_RETROS, LOCK_ON, NEW_HEADING, is_thrusting
from bot.rules.bfg.stats import Size
from bot.rules.bfg.table.markers import first_marker, reach
from bot.rules.bfg.table.space import held_fast, terrain
from bot.rules.bfg.units import GothicGame, Ship
from bot.rules.core.table.geometry import Pose, distance, off_the_bow
from bot.rules.core.table.helm import Helm
from bot.rules.core.table.paths import Route
from bot.rules.core.table.terrain import Feature

_RUN_BEFORE_TURNING: dict[Size, int] = {"escort": 0, "cruiser": 10, "battleship": 15, "defence": 15}
_MOST_FREE_TURN = 45


def can_move(game: GothicGame, ship: Ship) -> bool:
    unmoved = ship.pose is not None and ship.fate is None and not game.this_turn(ship.last_move)
    return unmoved and held_fast(game, ship) is None


def helm_of(game: GothicGame, ship: Ship) -> Helm:
    order, speed = present_order(game, ship), ship.speed()
    key, least = ship.order if order and not ship.braced else None, min(ship.stats.speed / 2, speed)
    most: float = speed
    turns, run = {LOCK_ON: 0, NEW_HEADING: 2}.get(key or "", 1), _RUN_BEFORE_TURNING[ship.stats.size]
    if thrusting := is_thrusting(game, ship):
        least = most = speed + ship.thrust_rolled
    elif key == BURN_RETROS:
        least, most, run = 0, least, 0
    engines_out = "engine-room" in ship.criticals
    under = f", on {order.title.rstrip('!')}," if order else ""
    planets = terrain(game, "planet")
    return Helm(
        name=ship.name,
        start=ship.at,
        unit="cm",
        least=least,
        most=most,
        turns=0 if thrusting or engines_out or not ship.stats.turn else turns,
        angle=min(ship.stats.turn, 180),
        run=run,
        under=", with its engine room damaged," if engines_out else under,
        rule="G8",
        slowed=partial(_slowed, game, ship, most),
        free_turn=partial(_free_turn, planets) if planets else None,
        may_stand=not thrusting and any(_in_well(planet, ship.at) for planet in planets),
    )


def _slowed(game: GothicGame, ship: Ship, allowance: float, route: Route) -> float:
    return reach(allowance, first_marker(game, route, ship.base))


def _in_well(planet: Feature, pose: Pose) -> bool:
    return distance(planet.at, pose) <= planet.radius + planet.well


def _free_turn(planets: Sequence[Feature], pose: Pose) -> int:
    """In a gravity well: up to 45° towards the planet, and never past it."""
    turn = next((off_the_bow(pose, planet.at) for planet in planets if _in_well(planet, pose)), 0)
    return min(max(turn, -_MOST_FREE_TURN), _MOST_FREE_TURN)
