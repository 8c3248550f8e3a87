"""The damage to expect on a route from what is already on the table: asteroids, blast markers and ordnance."""

from collections.abc import Iterator

from bot.rules.bfg.expected import beyond_a_die, hit_chance
from bot.rules.bfg.ordnance import TORPEDO_SPEED, Ordnance
from bot.rules.bfg.table.asteroids import AsteroidTest
from bot.rules.bfg.table.strikes import Assault, attacks, expected_damage, struck_facing
from bot.rules.bfg.table.travel import Hazard, hazards, straight
from bot.rules.bfg.units import GothicGame, Ship
from bot.rules.core.table.geometry import run_to_contact
from bot.rules.core.table.paths import Route

TWO_FLIGHTS = 2 * TORPEDO_SPEED  # a salvo flies in both sides' turns, before a ship can move again


def perils(game: GothicGame, ship: Ship, route: Route) -> float:
    """On the way, where it then lies, and in the asteroids that its next move could not avoid."""
    game = game.but(units=game.units | {ship.id: (ship := ship.but(met=()))})
    there = ship.but(pose=route.end)
    ahead = hazards(game, there, straight(there.at, ship.speed() / 2))
    met = [*hazards(game, ship, route), *(each for each in ahead if isinstance(each.step, AsteroidTest))]
    return sum(_damage(game, ship, each) for each in met) + sum(_overtaken(game, there))


def salvo_damage(salvo: Ordnance, ship: Ship, within: float) -> float:
    """To a ship that stays where it is while the salvo flies so far."""
    run = run_to_contact(salvo.at, ship.at, ship.base, salvo.half_width)
    if run is None or run > within or not attacks(salvo, ship):
        return 0
    return expected_damage(salvo, ship, struck_facing(salvo.but(at=salvo.at.ahead(run)), ship))


def _overtaken(game: GothicGame, ship: Ship) -> Iterator[float]:
    return (salvo_damage(each, ship, TWO_FLIGHTS) for each in game.extra.ordnance.values() if each.torpedoes)


def _damage(game: GothicGame, ship: Ship, hazard: Hazard) -> float:
    if isinstance(step := hazard.step, AsteroidTest):
        return float(1 - step.check(game).chance) * beyond_a_die(ship.shields)
    if isinstance(step, Assault):
        return expected_damage(game.extra.ordnance[step.ordnance], ship, "side")
    return hit_chance(6)
