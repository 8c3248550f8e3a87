"""Buttons for what the crews of the first few fighters are likeliest to want, each with its chance."""

from collections.abc import Iterator, Mapping
from itertools import chain, islice, zip_longest

from bot.rules.battlestations.acting import CheckedAction, CrewAction, used_this_phase
from bot.rules.battlestations.bay import Board, Launch, Patch
from bot.rules.battlestations.docking import Dock, Land, Rescue
from bot.rules.battlestations.dogfight import Dogfight
from bot.rules.battlestations.flight import FREE_HEX, Fly, nearest_enemy
from bot.rules.battlestations.gunnery import Attack
from bot.rules.battlestations.places import pilots
from bot.rules.battlestations.survey import survey_of
from bot.rules.battlestations.units import BayGame, Crew, Extra, Fighter, Piece, every, has_acted
from bot.rules.core import Actor, AnySystem, Context, Hex, Offer
from bot.rules.core.drafts import Chooser
from bot.rules.core.hexes import DIRECTIONS, spread
from bot.rules.core.legal import first_legal
from bot.rules.core.options import steps_of

MOST_FIGHTERS = 3  # the rest get their buttons as these are dealt with
MOST_TRIED = 12
_JOINING: Mapping[type[CrewAction], str] = {Land: "in ", Dock: "with "}
Waiting = Mapping[int | None, Crew]


def offers(system: AnySystem, game: BayGame) -> tuple[Offer, ...]:
    anyone = Chooser(system, game, Context(Actor.for_all(0, game.sides)))
    waiting = {crew.aboard: crew for crew in sorted(survey_of(game).ready, key=lambda crew: crew.piloting)}
    fighters = [each for each in every(game, Fighter) if each.seats or (each.status == "bay" and each.ship in waiting)]
    by_side = ([fighter for fighter in fighters if fighter.side == side] for side in game.playing)
    in_turn = (fighter for fighter in chain(*zip_longest(*by_side)) if fighter and _has_a_move(game, fighter, waiting))
    rows = (tuple(_for(anyone, fighter, waiting)) for fighter in islice(in_turn, MOST_TRIED))
    return tuple(chain(*islice(filter(None, rows), MOST_FIGHTERS)))


def _has_a_move(game: BayGame, fighter: Fighter, waiting: Waiting) -> bool:
    if fighter.status == "flying":
        return fighter.id in waiting or not used_this_phase(game, fighter, FREE_HEX)
    return fighter.id in waiting or fighter.ship in waiting


def _for(anyone: Chooser[Piece, Extra], fighter: Fighter, waiting: Waiting) -> Iterator[Offer]:
    game = anyone.game
    if fighter.status == "flying":
        yield from _free_hex(anyone, fighter)
    for kind, crew in _usual(game, fighter, waiting):
        draft = anyone.draft(kind, crew=crew.name, **({"craft": fighter.name} if kind is Board else {}))
        if found := first_legal(draft):
            named = [getattr(found.action, step.field) for step in steps_of(kind)[1:]]
            verb, aim = kind.tag.partition(".")[2], game.find(named[0]) if named else fighter
            chance = f" ({found.outlook.text})" if isinstance(found.action, CheckedAction) else ""
            label = f"{crew.name}: {verb} {_JOINING.get(kind, '')}{aim.name}{chance}"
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
    return [(Dogfight, pilot), (Attack, gunner), (Rescue, pilot), (Land, pilot), (Patch, engineer), (Dock, pilot)]


def _free_hex(anyone: Chooser[Piece, Extra], fighter: Fighter) -> Iterator[Offer]:
    """The free hex towards the nearest goal, round any mine."""
    game, survey = anyone.game, survey_of(anyone.game)
    if used_this_phase(game, fighter, FREE_HEX) or (goal := nearest_enemy(game, fighter)) is None:
        return
    ends = {way: end for way, step in DIRECTIONS.items() if not survey.mines.at(end := fighter.at.plus(step))}
    way = min(ends, key=lambda way: _remoteness(ends[way].minus(goal.at)), default=None)
    if goal.at == fighter.at or way is None or ends[way].distance(goal.at) > fighter.at.distance(goal.at):
        return
    if found := first_legal(anyone.draft(Fly, craft=fighter.name, direction=way)):
        label = f"{fighter.name}: fly {way} {'to' if ends[way] == goal.at else 'towards'} {goal.name}"
        yield Offer(key=f"fly-{game.phase_id}-{fighter.id}-{way}", label=label, action=found.action)


def _remoteness(gap: Hex) -> tuple[int, float]:
    """Of two hexes equally far from a goal, the one nearer the straight line comes first."""
    return gap.length, spread(*gap)
