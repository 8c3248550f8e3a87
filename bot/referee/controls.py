"""A battle's buttons. They are worked out from its state, so a button is live exactly while it is listed here.

Their ids are on messages for ever: keep them as they are. `layout` chooses which of them a message shows.
"""

from collections.abc import Iterator
from functools import cache
from itertools import chain
from typing import Literal, NamedTuple

from bot.battle import Battle, Request, Wait
from bot.battle.computer import awaiting_computer, cannot_play, computer_due
from bot.ledger.entry import Button
from bot.referee.move import Decision, Move, MoveContext, Overtaken, StoredMove, decided_as
from bot.referee.moves.computer import GiveToComputer, NextTurn, is_abandoned
from bot.referee.moves.ending import End
from bot.referee.moves.pickup import RollPickup
from bot.referee.moves.play import PassFor, PlayAction
from bot.referee.moves.requests import Agree, Refuse, WithdrawRequest
from bot.referee.moves.seats import Join, Leave
from bot.rules.core import SETUP, Party, always
from bot.rules.core.idle import IDLE_TOPIC, SKIP
from bot.rules.core.phases import Done, SkipIdlePhases
from bot.rules.core.procedure import Prompt
from bot.rules.core.prompts import Answer, AnswerAlways, ClearStanding
from bot.rules.core.standing import standing_for

_Style = Literal["primary", "secondary", "success", "danger"]


class Control(NamedTuple):
    """A button, and the move that it makes."""

    button: Button
    move: Move


class Press(Move, tag="press"):
    """Press a battle's button."""

    id: str

    async def decide(self, ctx: MoveContext) -> Decision:
        if (move := move_of(ctx.found, self.id)) is None:
            raise Overtaken
        return await decided_as(move, ctx)


class Confirm(Move, tag="confirm"):
    """Make a move that was chosen in the panel, if the game is still as the panel showed it."""

    battle: int
    version: int
    move: StoredMove

    async def decide(self, ctx: MoveContext) -> Decision:
        if ctx.found is None or (ctx.found.id, ctx.found.version) != (self.battle, self.version):
            raise Overtaken
        return await decided_as(self.move, ctx)


def is_live(battle: Battle | None, button: str) -> bool:
    """Whether a button would still do something. Only those that make a move can tell."""
    return not button.startswith("b:") or move_of(battle, button) is not None


def move_of(battle: Battle | None, button: str) -> Move | None:
    """The move that a button makes, if it is live."""
    if battle is None:
        return None
    controls = chain(
        *(of_prompt(battle, prompt) for prompt in battle.game.prompts),
        *(of_request(battle, request) for request in battle.requests),
        of_late(battle),
        of_computer(battle),
        of_pickup(battle),
        of_phase(battle),
        of_seats(battle),
        of_standing(battle),
        of_offers(battle, hidden=True),
    )
    return next((control.move for control in controls if control.button.id == button), None)


def of_prompt(battle: Battle, prompt: Prompt) -> Iterator[Control]:
    ask = prompt.ask
    for choice in ask.choices:
        move = PlayAction(action=Answer(prompt=prompt.id, choice=choice.key))
        yield _in_play(battle, f"q{prompt.id}:{choice.key}", choice.label, move, "primary")
    presets = (ask.presets or always(*ask.choices)) if ask.topic and not battle.pickup else ()
    subject = battle.game.units.get(ask.subject or 0)
    for unit in (None, subject) if subject else (None,):
        for preset in presets:
            key = f"q{prompt.id}:{preset.choice}:{preset.threshold or 'always'}{':alone' if unit else ''}"
            move = PlayAction(action=AnswerAlways(prompt=prompt.id, preset=preset, alone=unit is not None))
            yield _in_play(battle, key, f"{unit.name}: {preset.label}" if unit else preset.label, move)


def of_request(battle: Battle, request: Request) -> Iterator[Control]:
    yield _control(battle, f"r{request.id}:agree", "Agree", Agree(request=request.id), "success")
    yield _control(battle, f"r{request.id}:refuse", "Refuse", Refuse(request=request.id), "danger")
    yield _control(battle, f"r{request.id}:withdraw", "Withdraw", WithdrawRequest(request=request.id))


def of_wait(battle: Battle, wait: Wait) -> Iterator[Control]:
    """The ways to pass for a party that is late."""
    key, move = f"w{wait.key}", PassFor(wait=wait.key)
    if not wait.prompt and (to := _next_turn(battle)):
        yield _in_play(battle, f"{key}:turn", "Pass their turn", move.but(to=to), "danger")
    yield _in_play(battle, key, "Take the cautious answer" if wait.prompt else "Pass their phase", move, "danger")
    if not cannot_play(battle) and is_abandoned(_once_late(battle, wait), wait.party.side):
        yield _in_play(
            battle, f"{key}:computer", "Hand to the computer", GiveToComputer(side=battle.sides[wait.party.side])
        )


def _once_late(battle: Battle, late: Wait) -> Battle:
    """The escalation is written before its wait is marked."""
    return battle.but(waits=tuple(wait.but(passable=True) if wait.key == late.key else wait for wait in battle.waits))


def of_computer(battle: Battle) -> Iterator[Control]:
    if awaiting_computer(battle) and not computer_due(battle):
        yield _in_play(battle, f"n{battle.game.turn}", "Next turn", NextTurn(), "success")


def of_late(battle: Battle) -> Iterator[Control]:
    """The ways to pass for everyone who is late, saying for whom if that could be in doubt."""
    late = [wait for wait in battle.waits if wait.passable]
    for wait in late:
        for button, move in of_wait(battle, wait):
            yield Control(button.but(label=f"{button.label}: {wait.who}") if late[1:] else button, move)


def of_pickup(battle: Battle) -> Iterator[Control]:
    if battle.pickup and not battle.pickup.rolled:
        yield _in_play(battle, "roll", "Roll", RollPickup(), "primary")


def of_phase(battle: Battle) -> Iterator[Control]:
    game, key = battle.game, f"p{battle.game.phase_id}"
    yield _in_play(battle, key, "Done with phase", _done(None), "success")
    if to := _next_turn(battle):
        yield _in_play(battle, f"{key}:turn", "Done with my turn", _done(to))
    for side, phase_id in game.first_idle.items():
        if phase_id == game.phase_id and not standing_for(battle.standing, Party(side=side), IDLE_TOPIC):
            label = SKIP.label if len(battle.waits) == 1 else f"{SKIP.label}: {battle.sides[side]}"
            yield _in_play(battle, f"{key}:idle{side}", label, PlayAction(action=SkipIdlePhases(side=side)))
    if game.verdict:
        yield _in_play(battle, "end", "End the battle", End(), "danger")


def of_offers(battle: Battle, *, hidden: bool = False) -> Iterator[Control]:
    for offer in (offer for offer in battle.system.offers(battle.game) if offer.shown or hidden):
        key = f"o{'' if offer.lasts else battle.game.phase_id}:{offer.key}"
        yield _in_play(battle, key, offer.label, PlayAction(action=offer.action), "primary")


def of_seats(battle: Battle) -> Iterator[Control]:
    for side, name in enumerate(battle.sides):
        yield _control(battle, f"join{side}", f"Join {name}", Join(side=name))
    yield _control(battle, "leave", "Leave", Leave())


def of_standing(battle: Battle) -> Iterator[Control]:
    for left in battle.standing:
        move = PlayAction(action=ClearStanding(party=left.party, topic=left.topic, unit=left.unit))
        key, unit = f"s{left.party.key}:{left.topic}", battle.game.units.get(left.unit or 0)
        label = f"Clear: {left.label}{f' ({unit.name})' if unit else ''}"
        yield _control(battle, key if left.unit is None else f"{key}:{left.unit}", label, move, "danger")


@cache
def _done(to: str | None) -> Move:
    return PlayAction(action=Done(to=to))


def _next_turn(battle: Battle) -> str | None:
    """The phase that begins a turn, if those who are due have the rest of this one to pass."""
    game, system = battle.game, battle.system
    return system.phases[0].name if game.phase != SETUP and system.acting(game) == game.active else None


def _control(battle: Battle, key: str, label: str, move: Move, style: _Style = "secondary") -> Control:
    return Control(Button(id=f"b:{battle.id}:{key}", label=label, style=style), move)


def _in_play(battle: Battle, key: str, label: str, move: Move, style: _Style = "secondary") -> Control:
    """A button that an undo retires."""
    return _control(battle, f"{battle.epoch}:{key}", label, move, style)
