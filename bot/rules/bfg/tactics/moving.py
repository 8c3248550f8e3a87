"""A ship's Movement phase: its best plain move, and whatever order, ram or retreat would be better."""

from collections.abc import Iterator, Sequence
from math import prod

from bot.rules.bfg.brace import OfferBrace
from bot.rules.bfg.collision import automatic_hits, collision_thrust
from bot.rules.bfg.impact import brace_offers
from bot.rules.bfg.leadership import command_check
from bot.rules.bfg.orders import (
    ALL_AHEAD,
    BURN_RETROS,
    COLLISION,
    LOCK_ON,
    NEW_HEADING,
    RELOAD,
    GiveOrder,
    is_checked,
    is_thrusting,
    order_refusal,
)
from bot.rules.bfg.ram import COMMAND_STAGE, Manoeuvre
from bot.rules.bfg.table.arms import launch_strength
from bot.rules.bfg.table.disengage import disengage_test
from bot.rules.bfg.table.limits import can_move
from bot.rules.bfg.table.move import MoveShip
from bot.rules.bfg.table.ramming import TableRam, run_to_ram
from bot.rules.bfg.tables import ORDERS
from bot.rules.bfg.tactics.cadet import GothicChooser, moving_with
from bot.rules.bfg.tactics.courses import Course, Pilot
from bot.rules.bfg.tactics.firepower import Blow
from bot.rules.bfg.thrust import Thrust, thrust_of
from bot.rules.bfg.units import GothicPlay, Ship
from bot.rules.core import Play, percent
from bot.rules.core.engine import judge
from bot.rules.core.table.paths import Route
from bot.rules.core.table.reading import write_path
from bot.rules.core.tactics import Plan

_A_MOVE = 1  # the gain of the best plain move, which the rest are measured from
_AN_ORDER = 0.05  # the enemy's checks are the easier for it
_ORDERS_LOST = 0.3  # to the ships that have yet to move, when a check fails
_LOADED = {"torpedoes": 0.1, "bays": 0.3}  # for each point of strength


def moves(chooser: GothicChooser, ship: Ship, manoeuvres: Sequence[Manoeuvre]) -> Iterator[Plan]:
    pilot = Pilot(chooser.game, moving_with(chooser, ship))
    plain = pilot.best(ship)
    yield Plan(_A_MOVE, _move(pilot, plain), pilot.reason(plain))
    better = [*_orders(pilot, plain), *_retreat(pilot, plain)]
    for target in (each for each in pilot.targets if run_to_ram(ship, each) is not None):
        rams = (TableRam(rammer=ship.name, target=target.name, manoeuvre=kind) for kind in manoeuvres)
        legal = (ram for ram in rams if not judge(chooser.system, chooser.game, ram, chooser.context))
        better += [_ram(Play(chooser.system, chooser.game, chooser.context), pilot, plain, ram) for ram in legal]
    yield from (plan._replace(gain=_A_MOVE + plan.gain) for plan in better)


def _move(pilot: Pilot, course: Course, *, disengage: bool = False) -> MoveShip:
    path = None if is_thrusting(pilot.game, pilot.ship) else write_path(course.path)
    return MoveShip(ship=pilot.ship.name, path=path, squadron=len(pilot.ships) > 1, disengage=disengage)


def _orders(pilot: Pilot, plain: Course) -> Iterator[Plan]:
    game, ship = pilot.game, pilot.ship
    others_wait = any(can_move(game, each) and each not in pilot.ships for each in game.of_side(ship.side))
    for order in (LOCK_ON, NEW_HEADING, BURN_RETROS, ALL_AHEAD, *([RELOAD] if ship.emptied else [])):
        if order_refusal(game, ship, order):
            continue
        chance = float(command_check(game, ship).chance) if is_checked(ship, order) else 1
        course = _on_order(pilot, order, thrust_of(pilot.ships))
        gain = chance * (course.worth - plain.worth - _AN_ORDER) - (1 - chance) * _ORDERS_LOST * others_wait
        why = "it is loaded for when it is needed" if order == RELOAD else pilot.reason(course)
        passing = f"{percent(chance)} to pass, and then " if chance < 1 else ""
        yield Plan(gain, GiveOrder(ship=ship.name, order=order), f"{ORDERS[order].title} {passing}{why}")


def _on_order(pilot: Pilot, order: str, thrust: Thrust) -> Course:
    if order in (ALL_AHEAD, COLLISION):  # a low, a middling and a high roll
        courses = [pilot.best(pilot.on_order(order, _rolling(thrust, pips))) for pips in (2.3, 3.5, 4.7)]
        return courses[1]._replace(worth=sum(each.worth for each in courses) / len(courses))
    course = pilot.best(pilot.on_order(order))
    kinds = [kind for kind in pilot.ship.emptied if order == RELOAD and pilot.has_next_turn]
    return course._replace(
        worth=course.worth + sum(_LOADED[kind] * launch_strength(each, kind) for kind in kinds for each in pilot.ships)
    )


def _rolling(thrust: Thrust, pips: float) -> int:
    return round(pips * thrust.dice * thrust.scale)


def _retreat(pilot: Pilot, plain: Course) -> Iterator[Plan]:
    if (leaving := pilot.leaving) is not None:
        game, ship, course = pilot.game, pilot.ship, pilot.best(pilot.ship, firing=False)
        there = ship.but(pose=Route(ship.at, course.path).end)
        chance = float(disengage_test(game.but(units=game.units | {ship.id: there}), there).chance)
        state = "crippled" if ship.crippled else "outmatched"
        why = f"it is {state}, and worth more saved than fighting: {percent(chance)} to disengage"
        yield Plan(
            chance * leaving + (1 - chance) * course.worth - plain.worth, _move(pilot, course, disengage=True), why
        )


def _ram(play: GothicPlay, pilot: Pilot, plain: Course, ram: TableRam) -> Plan:
    """The exchange of blows if it strikes; and, strike or miss, where the charge leaves it."""
    ship, target, collides = pilot.ship, play.game.find(ram.target), ram.manoeuvre == "collision"
    run = ram.approach(play.game, ship, target)
    chances, thrust = ram.chances(play, run), collision_thrust(play, ship) if collides else thrust_of(pilot.ships)
    strikes, charges = float(prod(chances.values())), float(chances.get(COMMAND_STAGE, 1))
    move = max(run.with_thrust(ship, _rolling(thrust, 3.5)).move, round(run.distance))
    offers = brace_offers(play, run, automatic_hits(play, move)[0] if collides else 0)
    dealt, taken = (offer.expected or 0 for offer in offers if isinstance(offer, OfferBrace))
    blows = pilot.stakes.harm(target, _saved(target, dealt)) - pilot.stakes.harm(ship, _saved(ship, taken))
    charge = _on_order(pilot, COLLISION if collides else ALL_AHEAD, thrust).worth - plain.worth - _AN_ORDER
    why = f"{percent(strikes)} to strike {target.name}, dealing about {dealt:.1f} damage and taking {taken:.1f}"
    return Plan(strikes * blows + charges * charge, ram, why)


def _saved(ship: Ship, damage: float) -> Blow:
    """A ship that is not yet braced may fail to, and pays for it if it does not."""
    return Blow(damage=damage * (0.5 if ship.braced else 0.8))
