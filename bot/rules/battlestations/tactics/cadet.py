"""The cadet launches, closes and fires at the nearest. In a rescue, it goes for the castaway instead."""

from collections.abc import Iterator

from bot.rules.battlestations.attempts import ACCEPT, SPEND, OfferLuck
from bot.rules.battlestations.bay import Launched
from bot.rules.battlestations.docking import Land, Rescue
from bot.rules.battlestations.dogfight import Dogfight
from bot.rules.battlestations.flight import FighterMove, Fly
from bot.rules.battlestations.gunnery import Attack
from bot.rules.battlestations.places import has_room, position
from bot.rules.battlestations.survey import survey_of
from bot.rules.battlestations.tactics import hangar, stakes
from bot.rules.battlestations.tactics.deeds import Scope
from bot.rules.battlestations.tactics.orders import BayChooser, Ranked, at_orders, order, ready
from bot.rules.battlestations.units import BayGame, Crew, Fighter, Piece, Ship
from bot.rules.core import Action
from bot.rules.core.hexes import DIRECTIONS, spread
from bot.rules.core.procedure import Prompt
from bot.rules.core.tactics import Plan

_EVEN = 0.5


class Cadet(Ranked):
    """It spends Luck on a launch or an even chance, and never turns back."""

    def ranked(self, chooser: BayChooser, unit: Ship | Fighter) -> Iterator[Plan]:
        if isinstance(unit, Ship):
            return hangar.deck_work(chooser, unit)
        return _flying(chooser, unit) if unit.status == "flying" else hangar.take_off(chooser, unit)

    def answer(self, game: BayGame, prompt: Prompt) -> str:
        if prompt.ask.topic != "luck":
            return prompt.ask.cautious
        launching = isinstance(prompt.question, OfferLuck) and isinstance(prompt.question.attempt.then, Launched)
        return SPEND if launching or (prompt.ask.stake or 0) >= _EVEN else ACCEPT


def _flying(chooser: BayChooser, fighter: Fighter) -> Iterator[Plan]:
    game, own = chooser.game, at_orders(chooser, fighter)
    if not own or (goal := _goal(game, fighter)) is None:
        return
    able, way = ready(chooser, own), _way_to(game, fighter, goal)
    closing = f"it closes on {goal.name}"
    if way:
        yield order(Fly, fighter, way, closing)
    if not able:
        return
    if position(game, goal) == fighter.at and (kind := _on_arrival(fighter, goal)):
        yield order(kind, own[0] if kind is Dogfight else able[0], goal.name)
    gunner = max(able, key=lambda crew: crew.combat)
    if way and able[0] is not gunner:
        yield order(FighterMove, able[0], way, closing)
    yield from (order(Attack, gunner, target.name) for target in Scope(game, fighter).targets)
    if way:
        yield order(FighterMove, able[0], way, closing)


def _goal(game: BayGame, fighter: Fighter) -> Piece | None:
    if stakes.carries_castaway(game, fighter):
        return next(iter(Scope(game, fighter).homes), None)
    if (castaway := stakes.castaway(game)) and castaway.aboard is None and has_room(game, fighter, castaway):
        return castaway
    return next(iter(Scope(game, fighter).targets), None)


def _on_arrival(fighter: Fighter, goal: Piece) -> type[Action] | None:
    if isinstance(goal, Ship):
        return Land if goal.side == fighter.side else None
    return Rescue if isinstance(goal, Crew) else Dogfight


def _way_to(game: BayGame, fighter: Fighter, goal: Piece) -> str | None:
    """Round any mine that is not in the goal's own hex."""
    there, mines = position(game, goal), survey_of(game).mines
    ends = {
        way: end for way, step in DIRECTIONS.items() if (end := fighter.at.plus(step)) == there or not mines.at(end)
    }
    return None if there == fighter.at else min(ends, key=lambda way: spread(*ends[way].minus(there)), default=None)
