"""Getting fighters into space: who boards, what is mended first, and when to launch."""

from collections.abc import Iterator, Sequence

from bot.rules.battlestations import checks
from bot.rules.battlestations.acting import PHASES
from bot.rules.battlestations.bay import (
    LAUNCH_POWER,
    Board,
    Disembark,
    Launch,
    Repair,
    RepairBay,
    Stow,
    used_this_round,
)
from bot.rules.battlestations.docking import Undock
from bot.rules.battlestations.places import carried, has_room, on_foot, pilots
from bot.rules.battlestations.tactics import stakes
from bot.rules.battlestations.tactics.deeds import Scope
from bot.rules.battlestations.tactics.orders import BayChooser, order, ready
from bot.rules.battlestations.units import SEATS, BayGame, Crew, Fighter, Ship, get
from bot.rules.core.tactics import Plan

_FAIR_CHANCE = 0.25
_GOOD_CHANCE = 0.8


def deck_work(chooser: BayChooser, ship: Ship) -> Iterator[Plan]:
    """For those on foot. Each fighter gets a pilot before any gets a gunner."""
    game = chooser.game
    hands = ready(chooser, [crew for crew in on_foot(game, ship) if crew.side == ship.side])
    fighters = [each for each in carried(game, ship) if each.side == ship.side]
    due = [each for each in fighters if each.status == "docked" or (each.status == "bay" and _has_power(game, each))]
    due = sorted(due, key=lambda each: (bool(pilots(game, each)), each.damage))
    if any(bay.state == "broken" for bay in ship.bays):
        yield from (order(RepairBay, crew) for crew in _best_engineer(game, hands))
    boarders = [crew for crew in hands if crew.player or _has_seat_to_spare(chooser, ship, due)]
    for fighter in due:
        yield from (order(Board, crew, fighter.name) for crew in _next_aboard(game, fighter, boarders))
    spares = [each for each in fighters if each.status == "cargo"]
    if spares and any(_powered(game, ship, bay) for bay in ship.free_bays()):
        spare = min(spares, key=lambda each: each.damage)
        yield from (order(Stow, crew, spare.name) for crew in _best_engineer(game, hands))


def take_off(chooser: BayChooser, fighter: Fighter) -> Iterator[Plan]:
    """There is one try at a launch in a round, so it is left to the best pilot."""
    best = pilots(chooser.game, fighter)[:1]
    yield from (order(Launch if fighter.status == "bay" else Undock, crew) for crew in ready(chooser, best))


def turn_round(chooser: BayChooser, fighter: Fighter) -> Iterator[Plan]:
    """For a fighter that is in a bay or docked: whatever is worth doing before it takes off, and then that."""
    game, ship = chooser.game, get(chooser.game, fighter.ship, Ship)
    aboard = pilots(game, fighter)
    if fighter.status == "docked":
        raiding = ship.side != fighter.side and game.extra.goal == "raid"
        leaving = [crew for crew in aboard if raiding or (crew is stakes.castaway(game) and ship.side == crew.side)]
        yield from (order(Disembark, crew) for crew in ready(chooser, leaving))
        yield from () if leaving else take_off(chooser, fighter)
        return
    hands = [crew for crew in (*on_foot(game, ship), *aboard) if crew.side == fighter.side and chooser.commands(crew)]
    if fighter.damage and _best_engineer(game, hands):
        yield from (order(Repair, crew, fighter.name) for crew in _best_engineer(game, ready(chooser, hands)))
    elif aboard and _is_time(game, fighter, aboard[0], ship):
        yield from take_off(chooser, fighter)


def _is_time(game: BayGame, fighter: Fighter, pilot: Crew, ship: Ship) -> bool:
    if not game.extra.goal and Scope(game, fighter).is_beaten:
        return False
    steadying = ship.ooc and game.phase != PHASES[-1]
    return not steadying or checks.launch(game, pilot).chance_with(pilot.luck) >= _GOOD_CHANCE


def _has_seat_to_spare(chooser: BayChooser, ship: Ship, fighters: Sequence[Fighter]) -> bool:
    """A character with no player does not take the seat that a player's may want."""
    waiting = [crew for crew in on_foot(chooser.game, ship) if crew.side == ship.side and not chooser.commands(crew)]
    return sum(SEATS - len(each.seats) for each in fighters) > len(waiting)


def _next_aboard(game: BayGame, fighter: Fighter, hands: Sequence[Crew]) -> list[Crew]:
    fitting = [crew for crew in hands if has_room(game, fighter, crew)]
    if not pilots(game, fighter):
        return sorted(fitting, key=lambda crew: -checks.launch(game, crew).chance_with(crew.luck))[:1]
    if stakes.castaway(game):  # who will need the other seat
        return []
    return sorted(fitting, key=lambda crew: (-crew.combat, not crew.rerolls("combat")))[:1]


def _best_engineer(game: BayGame, hands: Sequence[Crew]) -> list[Crew]:
    """Nobody, unless one has a fair chance."""
    chances = [(stakes.hope(checks.repair(game, crew), crew), crew) for crew in hands if crew.status == "active"]
    return [crew for chance, crew in sorted(chances, key=lambda each: -each[0])[:1] if chance >= _FAIR_CHANCE]


def _has_power(game: BayGame, fighter: Fighter) -> bool:
    ship = get(game, fighter.ship, Ship)
    return _powered(game, ship, ship.bay_of(fighter))


def _powered(game: BayGame, ship: Ship, bay: int) -> bool:
    """Whether Guns will still be enough at this bay's next try, though they drop with the round."""
    next_round = used_this_round(game, ship, bay, "launch") is not None
    return ship.bays[bay].state != "slagged" and ship.guns - next_round >= LAUNCH_POWER
