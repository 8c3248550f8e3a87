"""Torpedoes and attack craft: when to launch them, and after what."""

from collections.abc import Iterator

from bot.rules.bfg.ordnance import TORPEDO_SPEED, Ordnance
from bot.rules.bfg.table.arms import craft_carried
from bot.rules.bfg.table.flight import is_waiting, quarry
from bot.rules.bfg.table.launch import Launch, course_to, loaded, room_in_flight, salvo_from
from bot.rules.bfg.table.missions import SetMission
from bot.rules.bfg.table.sights import arcs_to
from bot.rules.bfg.table.space import Target, afloat, enemies, terrain
from bot.rules.bfg.table.strikes import expected_damage, expected_loss, has_raiders, struck_facing
from bot.rules.bfg.tactics.firepower import HARD_TO_DODGE, Blow
from bot.rules.bfg.tactics.perils import TWO_FLIGHTS, salvo_damage
from bot.rules.bfg.tactics.stakes import plays_again, stakes_of
from bot.rules.bfg.units import GothicGame, Ship
from bot.rules.core.table.geometry import distance
from bot.rules.core.tactics import Plan

_MOST_TARGETS = 4
_NOT_DODGED = 0.3  # the chance that a ship which moves first is where a salvo was sent
_EMPTY_TUBES = 0.08  # for each torpedo, while there are turns left to want it in
_EACH_FLIGHT = 0.85  # what is left of a wave's promise after one


def launches(game: GothicGame, ship: Ship) -> Iterator[Plan]:
    if torpedoes := loaded(game, ship, "torpedoes"):
        yield from _salvoes(game, ship, torpedoes)
    if (squadrons := min(loaded(game, ship, "bays"), room_in_flight(game, ship.side))) > 0:
        for kind in craft_carried(ship):
            wave = Ordnance(id=0, name="", side=ship.side, at=ship.at, craft=(kind,) * squadrons)
            for worth, target, why in _sorties(game, wave):
                yield Plan(worth, Launch(ship=ship.name, ordnance=kind, target=target.name), why)


def missions(game: GothicGame, side: int) -> Iterator[Plan]:
    """For the waves that have nothing to do, or are chasing a hulk."""
    for wave in (each for each in game.extra.ordnance.values() if each.side == side and each.craft):
        if is_waiting(game, wave) or (isinstance(after := quarry(game, wave), Ship) and after.is_hulk):
            for worth, target, why in _sorties(game, wave):
                mission = "strike" if isinstance(target, Ship) else "intercept"
                yield Plan(worth, SetMission(wave=wave.name, mission=mission, target=target.name), why)
            yield Plan(1e-3, SetMission(wave=wave.name, mission="recall"), "it has no target, and takes up a bay")


def _salvoes(game: GothicGame, ship: Ship, torpedoes: int) -> Iterator[Plan]:
    """At a ship within one flight, or ahead of one that is further off."""
    cost = _EMPTY_TUBES * torpedoes * plays_again(game, ship.side)
    for target in enemies(game, ship.side, ship.at, TWO_FLIGHTS + TORPEDO_SPEED)[:_MOST_TARGETS]:
        near = distance(ship.at, target.at) - target.base <= TORPEDO_SPEED
        aim = target if near else target.but(pose=target.at.ahead(0.75 * target.speed()))
        if "front" not in arcs_to(ship.at, aim.at) or not (near or plays_again(game, target.side)):
            continue
        salvo = salvo_from(game, [ship], heading := course_to(ship.at, aim.at)).but(torpedoes=torpedoes)
        if any(each.crosses(ship.at, aim.at) for each in terrain(game, "asteroids", "planet")):
            continue
        closing = "front" in arcs_to(target.at, ship.at) and distance(ship.at, aim.at) <= TORPEDO_SPEED
        chance = 1 if near else HARD_TO_DODGE if closing else _NOT_DODGED
        damage, harm = salvo_damage(salvo, aim, TWO_FLIGHTS), stakes_of(game).harm
        friends = (each for each in afloat(game) if each.side == ship.side and each.in_play and each is not ship)
        risk = sum(harm(each, Blow(damage=salvo_damage(salvo, each, TWO_FLIGHTS))) for each in friends)
        gain = harm(target, Blow(damage=damage)) * chance - risk - cost
        launch = Launch(ship=ship.name, ordnance="torpedoes")
        loss = expected_loss(salvo, aim, struck_facing(salvo, aim))
        why = f"about {loss:.1f} damage to {target.name}, {'this turn' if near else 'if it holds its course'}"
        yield Plan(gain, launch.but(target=target.name) if near else launch.but(heading=heading), why)


def _sorties(game: GothicGame, wave: Ordnance) -> Iterator[tuple[float, Target, str]]:
    harm = stakes_of(game).harm
    for ship in enemies(game, wave.side, wave.at)[:_MOST_TARGETS] if wave.strikes else ():
        damage, flights = expected_damage(wave, ship, "side"), distance(wave.at, ship.at) // wave.speed
        worth = harm(ship, Blow(damage=damage / 2 if has_raiders(wave) else damage)) * _EACH_FLIGHT**flights
        yield worth, ship, f"{ship.name} is the best target for {wave.contents}"
    hunted = {each.target for each in game.extra.ordnance.values() if each.side == wave.side}
    for other in game.extra.ordnance.values() if wave.fights else ():
        if other.side != wave.side and other.id not in hunted and (victim := _victim(game, other, wave.side)):
            stopped = 1 if other.torpedoes else min(wave.strength / other.strength, 1)
            worth = harm(victim, Blow(damage=stopped * expected_damage(other, victim, "side")))
            in_time = distance(wave.at, victim.at) / wave.speed <= distance(other.at, victim.at) / other.speed + 1
            yield worth * _EACH_FLIGHT * in_time, other, f"{other.name} would strike {victim.name}"


def _victim(game: GothicGame, ordnance: Ordnance, side: int) -> Ship | None:
    ships = (ship for ship in game.of_side(side) if ship.in_play and ship.pose)
    if ordnance.torpedoes:
        return next((ship for ship in ships if salvo_damage(ordnance, ship, TWO_FLIGHTS)), None)
    return next((ship for ship in ships if ship.id == ordnance.target), None)
