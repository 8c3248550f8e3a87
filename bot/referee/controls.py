"""A battle's buttons. They are worked out from its state, so a button is live exactly while it is listed here.

Their ids are on messages for ever: keep them as they are.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice
from typing import Literal, NamedTuple

from bot.battle import Battle, Request, Wait
from bot.battle.computer import awaiting_computer, cannot_play, computer_due
from bot.ledger.entry import Button
from bot.referee.campaign import save_button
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

MOST_OFFERS = 18
MOST_IN_MENU = 25
MOST_BUTTONS = 4  # under a ruling, where Details makes five
MOST_BESIDE_MENU = 20
PLAY = Button(id="play:", label="Play", style="primary")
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


def buttons_after(before: Battle | None, battle: Battle, recap: bool) -> tuple[Button, ...]:
    """The buttons under a new ruling: for whatever it has just opened, and the usual next moves."""
    if not battle.live:
        return save_button(battle)
    old = None if recap else before
    prompts = [
        prompt for prompt in battle.game.prompts if old is None or prompt.id not in {p.id for p in old.game.prompts}
    ]
    prompts = [prompt for prompt in prompts if prompt.ask.party.side not in battle.computer_sides]
    controls = [control for prompt in prompts for control in of_prompt(battle, prompt)]
    for request in battle.requests:
        if old is None or request not in old.requests:
            controls += of_request(battle, request)
    if battle.pickup:
        offers = islice(of_offers(battle), 0 if controls or pickup_buttons(battle) else MOST_OFFERS)
        return _laid_out([*controls, *offers], pickup_buttons(battle))
    if before is None:
        return _laid_out([*of_computer(battle), *(() if all(battle.seats) else of_seats(battle))], [PLAY])
    if controls:
        return _laid_out([*controls, *of_late(battle)], [PLAY] if prompts else [])
    if computer_due(battle):  # its own message follows, with the buttons
        return ()
    if old and battle.game is old.game and (battle.seats, awaiting_computer(old)) == (old.seats, None):
        return ()
    return _next_moves(battle)


def board_buttons(battle: Battle) -> tuple[Button, ...]:
    if not battle.live:
        return ()
    fixed = [PLAY, *_buttons([*of_computer(battle), *of_phase(battle), *of_seats(battle)])]
    late = list(of_late(battle))
    room = min(len(fixed) + len(late), MOST_BESIDE_MENU)
    return _laid_out([*late, *islice(of_offers(battle), MOST_OFFERS)], fixed, most=max(room, MOST_BUTTONS))


def open_buttons(battle: Battle) -> tuple[Button, ...]:
    """The buttons of the oldest open prompt and request, and then the board's."""
    asked = [control for prompt in battle.game.prompts[:1] for control in of_prompt(battle, prompt)]
    asked += [control for request in battle.requests[:1] for control in of_request(battle, request)]
    buttons = (*_laid_out(asked), *(pickup_buttons(battle) if battle.pickup else board_buttons(battle)))
    # Four rows of five leave the last row for the menu, and two places to turn the page.
    shown = [button for button in buttons if not button.in_menu][:18]
    return (*shown, *[button.but(in_menu=True) for button in buttons if button not in shown][:MOST_IN_MENU])


def wait_buttons(battle: Battle, wait: Wait) -> tuple[Button, ...]:
    """The buttons with which a party can do what it is being reminded of."""
    for prompt in battle.game.prompts:
        if prompt.id == wait.prompt:
            return _laid_out(of_prompt(battle, prompt), most=3)
    return _buttons(of_phase(battle))


def pickup_buttons(battle: Battle) -> tuple[Button, ...]:
    roll = _buttons(of_pickup(battle))
    return roll and (*roll, Button(id=f"ships:{battle.id}", label="Edit ships"))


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


def _next_moves(battle: Battle) -> tuple[Button, ...]:
    done, *others = of_phase(battle)
    if waiting := list(of_computer(battle)):
        return _laid_out([*others[-1:] * bool(battle.game.verdict), *waiting], [PLAY])
    if battle.game.verdict:
        return _laid_out([others.pop(), *islice(of_offers(battle), MOST_OFFERS), *others], [done.button, PLAY])
    return _laid_out([*of_late(battle), *islice(of_offers(battle), MOST_OFFERS), *others], [done.button, PLAY])


def _laid_out(
    controls: Iterable[Control], always: Sequence[Button] = (), most: int = MOST_BUTTONS
) -> tuple[Button, ...]:
    """As many controls as there is room for beside those that are `always` buttons; the rest go in the menu."""
    buttons, room = _buttons(controls), max(most - len(always), 0)
    return (*buttons[:room], *always, *(button.but(in_menu=True) for button in buttons[room:][:MOST_IN_MENU]))


def _control(battle: Battle, key: str, label: str, move: Move, style: _Style = "secondary") -> Control:
    return Control(Button(id=f"b:{battle.id}:{key}", label=label, style=style), move)


def _in_play(battle: Battle, key: str, label: str, move: Move, style: _Style = "secondary") -> Control:
    """A button that an undo retires."""
    return _control(battle, f"{battle.epoch}:{key}", label, move, style)


def _buttons(controls: Iterable[Control]) -> tuple[Button, ...]:
    return tuple(control.button for control in controls)
