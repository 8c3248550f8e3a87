"""What the panel's first step has for a side as a whole: how play stands, and the battle's buttons."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from bot.battle.model import Battle, Request
from bot.ledger.entry import Button
from bot.referee import controls
from bot.referee.move import Move
from bot.referee.moves.ending import End
from bot.referee.moves.play import PlayAction
from bot.rules.core import SETUP, AnyChooser, Play, Refusal, listed
from bot.rules.core.procedure import Prompt

_MOST_ANSWERS = 5  # a row of buttons
_MOST_JOINT = 2  # offers for the whole side that are buttons; more go in its menu


class Pressable(NamedTuple):
    """A battle's button. One that is `one_tap` is a button in the panel too, and needs no Confirm."""

    button: Button
    move: Move
    one_tap: bool


def state_of_play(chooser: AnyChooser, battle: Battle) -> Iterator[str]:
    actor, game = chooser.context.actor, battle.game
    if not actor.sides and not actor.gm:
        yield "You are watching. Take a side to play."
    for prompt in _prompts(chooser, battle):
        yield from (prompt.ask.text, *(f"{choice.label}: {choice.risk}" for choice in prompt.ask.choices))
    yield from (f"{request.by.name} asks to {request.text}." for request in _requests(chooser, battle))
    if game.verdict:
        yield f"The battle can end. {game.verdict}"
    if not any(actor.plays(wait.party.side, wait.party.player) for wait in battle.waits):
        yield f"Waiting for {listed(dict.fromkeys(wait.who for wait in battle.waits))}."
    elif game.turn == 1 and not game.prompts and actor.sides:
        yield (
            "Press Done with phase when you are ready."
            if game.strict and game.phase == SETUP
            else battle.system.about_phase(game)
        )


def pressable(chooser: AnyChooser, battle: Battle) -> Iterator[Pressable]:
    actor = chooser.context.actor
    for prompt in _prompts(chooser, battle):
        for place, (button, move) in enumerate(controls.of_prompt(battle, prompt)):
            yield Pressable(button, move, one_tap=place < min(len(prompt.ask.choices), _MOST_ANSWERS))
    for request in _requests(chooser, battle):
        yield from (Pressable(*each, one_tap=True) for each in islice(controls.of_request(battle, request), 2))
    yield from (Pressable(*each, one_tap=True) for each in controls.of_computer(battle))
    if not actor.sides:
        yield from (Pressable(*each, one_tap=True) for each in islice(controls.of_seats(battle), len(battle.sides)))
    done, *others = controls.of_phase(battle)
    # An offer that one unit's steps lead to would only repeat them.
    joint = [
        each
        for each in controls.of_offers(battle)
        if isinstance(each.move, PlayAction) and not each.move.action.command and _accepts(chooser, each.move)
    ]
    yield from (Pressable(*each, one_tap=len(joint) <= _MOST_JOINT) for each in joint)
    for each in (each for each in (done, *others) if _accepts(chooser, each.move)):
        yield Pressable(*each, one_tap=each is done or isinstance(each.move, End))


def _prompts(chooser: AnyChooser, battle: Battle) -> list[Prompt]:
    """The oldest that is put to this player. The others follow once it is answered."""
    actor = chooser.context.actor
    return [each for each in battle.game.prompts if actor.plays(each.ask.party.side, each.ask.party.player)][:1]


def _requests(chooser: AnyChooser, battle: Battle) -> list[Request]:
    return [each for each in battle.requests if set(each.needs) & set(chooser.context.actor.sides)][:1]


def _accepts(chooser: AnyChooser, move: Move) -> bool:
    actor = chooser.context.actor
    if not isinstance(move, PlayAction):
        return bool(actor.sides) or actor.gm
    try:
        move.action.start(play := Play(chooser.system, chooser.game, chooser.context))
    except Refusal:
        return False
    return all(map(actor.plays, play.acted_for))
