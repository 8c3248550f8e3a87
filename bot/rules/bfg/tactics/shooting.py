"""Whom a ship fires on, boards or raids."""

from collections.abc import Iterator
from itertools import product

from bot.rules.bfg.table.aiming import expected
from bot.rules.bfg.table.arms import unspent
from bot.rules.bfg.table.boarding import TELEPORT_RANGE, Board, Teleport, modifiers
from bot.rules.bfg.table.fire import TableFire, nova_target
from bot.rules.bfg.table.nova import nova_loss
from bot.rules.bfg.table.sights import Lookout
from bot.rules.bfg.table.space import enemies, in_contact, nearest_first
from bot.rules.bfg.tactics.cadet import GothicChooser
from bot.rules.bfg.tactics.firepower import Blow
from bot.rules.bfg.tactics.stakes import stakes_of
from bot.rules.bfg.units import GothicGame, Ship, squadron_of
from bot.rules.core.table.geometry import distance
from bot.rules.core.tactics import Plan

_MOST_TARGETS, _MOST_FRIENDS = 8, 6
_FIRST, _SOON, _LAST = 100, 10, 0.01  # gains that only put a ship's attacks in order, since it can make them all


def attacks(chooser: GothicChooser, ship: Ship) -> Iterator[Plan]:
    """Guns come before ordnance, which can then go after whatever is left."""
    game = chooser.game
    firers = squadron_of(game, ship) if all(map(chooser.commands, squadron_of(game, ship))) else [ship]
    volleys = list(_volleys(game, firers))
    yield from (plan._replace(gain=_SOON + plan.gain) for plan in volleys)
    yield from _close_quarters(game, ship, max((plan.gain for plan in volleys), default=0))
    yield from _flak(game, ship)
    if target := nova_target(game, ship):
        shell = TableFire(ship=ship.name, target=target.name, weapons="nova")
        yield Plan(
            _SOON, shell, f"the nova cannon should do about {nova_loss(target, ship):.1f} damage to {target.name}"
        )


def boarding_worth(game: GothicGame, ship: Ship, target: Ship) -> float:
    ours, theirs = (sum(each.amount for each in side) for side in modifiers(game, [ship], target))
    won, lost = stakes_of(game).losses(target)[: target.hits + 1], stakes_of(game).losses(ship)[: ship.hits + 1]
    margins = [ours + own - theirs - other for own, other in product(range(6), repeat=2)]
    worth = sum(won[min(by, target.hits)] if by > 0 else -lost[min(-by, ship.hits)] for by in margins) / len(margins)
    return 0 if target.has("holofields") else worth


def _hits(game: GothicGame, ships: list[Ship], target: Ship) -> float:
    return sum(expected(game, ship, unspent(game, ship), target) or 0 for ship in ships)


def _volleys(game: GothicGame, firers: list[Ship]) -> Iterator[Plan]:
    """Shields that one ship knocks down stay down for the next, so each counts on the friends yet to fire."""
    ship, harm = firers[0], stakes_of(game).harm
    if not unspent(game, ship):
        return
    others = (each for each in game.of_side(ship.side) if each not in firers and unspent(game, each))
    friends = nearest_first(others, ship.at)[:_MOST_FRIENDS]
    for target in enemies(game, ship.side, ship.at)[:_MOST_TARGETS]:
        if hits := _hits(game, firers, target):
            more = _hits(game, friends, target)
            gain = harm(target, Blow(hits + more)) * hits / (hits + more)
            support = f", and other ships can add {more:.1f}" if more else ""
            why = f"about {hits:.1f} hits on {target.name}, which has {target.shields_up} of its shields up{support}"
            yield Plan(gain, TableFire(ship=ship.name, target=target.name, squadron=len(firers) > 1), why)


def _close_quarters(game: GothicGame, ship: Ship, by_fire: float) -> Iterator[Plan]:
    for target in enemies(game, ship.side, ship.at, TELEPORT_RANGE):
        if in_contact(ship, target) and (worth := boarding_worth(game, ship, target)) > by_fire:
            why = f"boarding {target.name} should do more than the guns would"
            yield Plan(2 * _FIRST + worth, Board(ship=ship.name, target=target.name), why)
        if target.hits <= ship.hits + 1:
            why = f"it costs no fire, and {target.name} may have lost its shields by the End phase"
            yield Plan(_FIRST - target.hits, Teleport(ship=ship.name, target=target.name), why)


def _flak(game: GothicGame, ship: Ship) -> Iterator[Plan]:
    look, weapons = Lookout(game), [gun.weapon for gun in unspent(game, ship)]
    for each in game.extra.ordnance.values():
        closing = each.craft or distance(each.at.ahead(1), ship.at) < distance(each.at, ship.at)
        if each.side != ship.side and closing and look.bears(ship, weapons, each):
            why = f"these guns have no ship to fire on, and one hit destroys {each.name}"
            yield Plan(_LAST / (1 + distance(ship.at, each.at)), TableFire(ship=ship.name, target=each.name), why)
