"""Which of a battle's live buttons go under which message, and which of those are left to its menu."""

from collections.abc import Iterable, Sequence
from itertools import islice

from bot.battle import Battle, Wait
from bot.battle.computer import awaiting_computer, computer_due
from bot.ledger.entry import Button
from bot.referee.campaign import save_button
from bot.referee.controls import (
    Control,
    of_computer,
    of_late,
    of_offers,
    of_phase,
    of_pickup,
    of_prompt,
    of_request,
    of_seats,
)

MOST_OFFERS = 18
MOST_IN_MENU = 25  # all that Discord takes
MOST_BUTTONS = 4  # under a ruling, where Details makes five
MOST_BESIDE_MENU = 20  # four rows of five, since the menu takes the fifth
PLAY = Button(id="play:", label="Play", style="primary")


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


def _buttons(controls: Iterable[Control]) -> tuple[Button, ...]:
    return tuple(control.button for control in controls)
