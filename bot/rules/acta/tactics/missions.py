"""The captain's missions for flights. One that is nearly as good as any other is left standing."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.rules.acta.crash import kill_chance
from bot.rules.acta.dance import crash_chance, dance_check
from bot.rules.acta.flights import dogfight_modifiers, engage_check, win_chance
from bot.rules.acta.state import ActaGame, ActaPlay
from bot.rules.acta.table.missions import SetMission
from bot.rules.acta.table.orders import Task
from bot.rules.acta.table.space import afloat, range_of
from bot.rules.acta.tactics.harm import harm, stake
from bot.rules.acta.tactics.routine import opponents
from bot.rules.acta.ties import free_escorts
from bot.rules.acta.units import Craft, is_flying
from bot.rules.core import Check
from bot.rules.core.tactics import Plan

_MOST_TARGETS = 3  # of ships, and of flights
_PER_TURN = 0.6  # what is left of a mission's worth for each turn's flying
_LOYALTY = 0.15
_SORTIES = 2  # that a flight may hope to make, which is what its loss costs or saves


class _Errand(NamedTuple):
    worth: float
    task: Task
    target: Craft | None
    why: str


def missions(play: ActaPlay, flight: Craft, *, dances: bool) -> Iterator[Plan]:
    errands = [each for each in _errands(play, flight) if dances or each.task != "dance"]
    now = (flight.mission.task, flight.mission.target) if flight.mission else ("hold", None)
    standing = next((each.worth for each in errands if (each.task, each.target and each.target.id) == now), None)
    to_beat = -1 if standing is None else standing + _LOYALTY * bool(flight.mission)
    for worth, task, target, why in errands:
        order = SetMission(flight=flight.name, mission=task, target=target.name if target else None)
        yield Plan(worth - to_beat, order, why)


def _errands(play: ActaPlay, flight: Craft) -> Iterator[_Errand]:
    game, hostile = play.game, opponents(play.game, flight)
    ships, flights = ([each for each in hostile if each.is_flight == kind][:_MOST_TARGETS] for kind in (False, True))
    yield _Errand(0, "hold", None, "no enemy is worth the risk")
    for enemy in (*ships, *flights):
        wait = _PER_TURN ** (range_of(flight, enemy) // max(flight.speed + 1, 1))
        yield from (each._replace(worth=each.worth * wait) for each in _against(play, flight, enemy))
    for ship in (each for each in game.of_side(flight.side) if each.in_play and each.pose and not each.is_flight):
        raiders = [each for each in flights if each.mission and each.mission.target == ship.id]
        guards = sum(each.id != flight.id for each in _sent(game, flight.side, ship))
        if raiders[guards:] and range_of(flight, ship) <= flight.speed:
            why = f"{raiders[guards].name} is coming for {ship.name}"
            yield _Errand(_dogfight(game, flight, raiders[guards]), "escort", ship, why)


def _against(play: ActaPlay, flight: Craft, enemy: Craft) -> Iterator[_Errand]:
    game = play.game
    prize = _dogfight(game, flight, enemy) if enemy.is_flight else _strike(flight, enemy)
    if enemy.dance == "dancing":
        why = f"{enemy.name} is dancing, where few guns can reach it"
        yield _Errand(_risked(flight, engage_check(play.setting), prize), "engage", enemy, why)
    elif enemy.is_flight:
        yield _Errand(prize, "dogfight", enemy, f"the odds against {enemy.name} are good enough")
    else:
        wing = 1 + sum(each.id != flight.id for each in _sent(game, flight.side, enemy))
        escort = next(iter(free_escorts(game, enemy)[wing - 1 :]), None)
        dice = -(-enemy.anti_fighter_dice // wing)
        shot_down = float(kill_chance(enemy, flight, dice))
        attack = _dogfight(game, flight, escort) if escort else prize
        worth = (1 - shot_down) * attack - shot_down * _loss(flight)
        yield _Errand(worth, "strike", enemy, f"it can do most harm to {enemy.name}, for the risk")
        if flight.stats.skin_dancer and not escort:
            check, inside = dance_check(flight, enemy, 0, play.setting), _strike(flight, enemy, intercepted=False)
            worth = _risked(flight, check, inside) - float(1 - check.chance) * shot_down * _loss(flight)
            yield _Errand(worth, "dance", enemy, f"a dancer gets past {enemy.name}'s defences")


def _sent(game: ActaGame, side: int | None, target: Craft) -> Iterator[Craft]:
    flights = (each for each in afloat(game) if each.side == side and is_flying(each))
    return (each for each in flights if each.mission and each.mission.target == target.id)


def _strike(flight: Craft, ship: Craft, *, intercepted: bool = True) -> float:
    return _SORTIES * sum(harm(weapon, ship, weapon.dice, intercepted=intercepted) for weapon in flight.stats.weapons)


def _loss(flight: Craft) -> float:
    """A carried flight gives the enemy no points, so it is spent more freely."""
    return 0.1 + (flight.stats.points or 0)


def _risked(flight: Craft, check: Check, prize: float) -> float:
    return float(check.chance) * prize - float(crash_chance(check)) * _loss(flight)


def _dogfight(game: ActaGame, flight: Craft, enemy: Craft) -> float:
    ours, theirs = dogfight_modifiers(game, flight), dogfight_modifiers(game, enemy)
    return float(win_chance(ours, theirs)) * stake(enemy) - float(win_chance(theirs, ours)) * _loss(flight)
