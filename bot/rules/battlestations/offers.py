"""Buttons for what the crews of the first few fighters are likeliest to want, each with its chance."""

from collections.abc import Iterator, Mapping
from itertools import chain, islice, zip_longest

from bot.rules.battlestations.acting import CrewAction, used_this_phase
from bot.rules.battlestations.advice import Adviser
from bot.rules.battlestations.bay import Board, Launch, Patch
from bot.rules.battlestations.docking import Land, Rescue
from bot.rules.battlestations.dogfight import Dogfight
from bot.rules.battlestations.flight import FREE_HEX, Fly
from bot.rules.battlestations.gunnery import Attack
from bot.rules.battlestations.places import pilots
from bot.rules.battlestations.survey import Survey
from bot.rules.battlestations.units import BayGame, Crew, Fighter, Piece, Ship, every, has_acted
from bot.rules.core import AnySystem, Hex, Offer, percent
from bot.rules.core.hexes import DIRECTIONS, spread

MOST_FIGHTERS = 3  # the rest get their buttons as these are dealt with
MOST_TRIED = 12
MOST_EACH = 5
Waiting = Mapping[int | None, Crew]


def offers(system: AnySystem, game: BayGame) -> tuple[Offer, ...]:
    adviser = Adviser(system, game)
    waiting = {crew.aboard: crew for crew in sorted(adviser.survey.ready, key=lambda crew: crew.piloting)}
    fighters = [each for each in every(game, Fighter) if each.seats or (each.status == "bay" and each.ship in waiting)]
    by_side = ([fighter for fighter in fighters if fighter.side == side] for side in game.playing)
    in_turn = (fighter for fighter in chain(*zip_longest(*by_side)) if fighter and _has_a_move(game, fighter, waiting))
    rows = (tuple(islice(_for(adviser, fighter, waiting), MOST_EACH)) for fighter in islice(in_turn, MOST_TRIED))
    return tuple(chain(*islice(filter(None, rows), MOST_FIGHTERS)))


def _has_a_move(game: BayGame, fighter: Fighter, waiting: Waiting) -> bool:
    if fighter.status == "flying":
        return fighter.id in waiting or not used_this_phase(game, fighter, FREE_HEX)
    return fighter.id in waiting or fighter.ship in waiting


def _for(adviser: Adviser, fighter: Fighter, waiting: Waiting) -> Iterator[Offer]:
    game = adviser.game
    if fighter.status == "flying":
        yield from _free_hex(adviser, fighter)
    for kind, crew in _usual(game, fighter, waiting):
        if found := adviser.best(kind, crew, fighter if kind is Board else None):
            verb, aim = kind.tag.partition(".")[2], found.aim or fighter
            chance = "" if found.chance is None else f" ({percent(found.chance)})"
            label = f"{crew.name}: {verb} {'in ' * (kind is Land)}{aim.name}{chance}"
            yield Offer(key=f"{verb}-{game.phase_id}-{crew.id}-{aim.id}", label=label, action=found.action)


def _usual(game: BayGame, fighter: Fighter, waiting: Waiting) -> list[tuple[type[CrewAction], Crew]]:
    """`waiting` has the best pilot who has yet to act in each place."""
    usual: list[tuple[type[CrewAction], Crew]] = []
    if fighter.status == "bay" and fighter.ship in waiting:
        usual.append((Board, waiting[fighter.ship]))
    if not (able := [crew for crew in pilots(game, fighter) if not has_acted(game, crew)]):
        return usual
    pilot, gunner = able[0], max(able, key=lambda crew: crew.combat)
    if fighter.status == "bay":
        return [*usual, (Launch, pilot)]
    engineer = max(able, key=lambda crew: crew.engineering)
    return [(Dogfight, pilot), (Attack, gunner), (Rescue, pilot), (Land, pilot), (Patch, engineer)]


def _free_hex(adviser: Adviser, fighter: Fighter) -> Iterator[Offer]:
    """The free hex towards the nearest goal, round any mine."""
    game, survey = adviser.game, adviser.survey
    if used_this_phase(game, fighter, FREE_HEX) or (goal := _goal(survey, fighter)) is None:
        return
    ends = {way: end for way, step in DIRECTIONS.items() if not survey.mines.at(end := fighter.at.plus(step))}
    way = min(ends, key=lambda way: _remoteness(ends[way].minus(goal.at)), default=None)
    if goal.at == fighter.at or way is None or ends[way].distance(goal.at) > fighter.at.distance(goal.at):
        return
    if adviser.allows(action := Fly(craft=fighter.name, direction=way)):
        label = f"{fighter.name}: fly {way} {'to' if ends[way] == goal.at else 'towards'} {goal.name}"
        yield Offer(key=f"fly-{game.phase_id}-{fighter.id}-{way}", label=label, action=action)


def _remoteness(gap: Hex) -> tuple[int, float]:
    """Of two hexes equally far from a goal, the one nearer the straight line comes first."""
    return gap.length, spread(*gap)


def _goal(survey: Survey, fighter: Fighter) -> Piece | None:
    """The nearest enemy fighter or starship."""
    ships = (ship for ship in every(survey.game, Ship) if ship.status == "active")
    enemies = (unit for unit in chain[Piece](survey.flying, ships) if unit.side != fighter.side)
    return min(enemies, key=lambda unit: fighter.at.distance(unit.at), default=None)
