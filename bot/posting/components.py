"""A message's buttons and menus, as the rows that Discord takes."""

from collections.abc import Iterator
from typing import Any

import discord

from bot.display.message import Menu, MenuChoice, Message
from bot.display.style import clip
from bot.ledger.entry import Button

MAX_LABEL, MAX_CHOICE, BUTTONS_IN_A_ROW = 80, 100, 5
MORE = "more"  # the route of the menu that holds further buttons
_ROW, _BUTTON, _MENU, _MEMBER_MENU = 1, 2, 3, 5  # Discord's types of component
_Component = dict[str, Any]


class Components(discord.ui.View):
    """Controls that discord.py will not keep in memory: they are routed by id, so they outlive the process.

    They need none of its item objects, and making those took a tenth of the time of an answer.
    """

    def __init__(self, message: Message) -> None:
        super().__init__(timeout=None)
        self._rows = [{"type": _ROW, "components": row} for row in _rows(message)]
        self.stop()

    def to_components(self) -> list[_Component]:
        return self._rows


def _rows(message: Message) -> Iterator[list[_Component]]:
    for menu in message.menus:
        yield [_menu(menu)]
    buttons = [_button(button) for button in message.buttons if not button.in_menu]
    for first in range(0, len(buttons), BUTTONS_IN_A_ROW):
        yield buttons[first : first + BUTTONS_IN_A_ROW]
    if more := [button for button in message.buttons if button.in_menu]:
        live = [button for button in more if not button.disabled]
        choices = [MenuChoice(button.id, button.label) for button in live or more]
        yield [_menu(Menu(f"{MORE}:", "More", choices), disabled=not live)]


def _button(button: Button) -> _Component:
    style, label = discord.ButtonStyle[button.style].value, clip(button.label, MAX_LABEL)
    return {"type": _BUTTON, "custom_id": button.id, "label": label, "style": style, "disabled": button.disabled}


def _menu(menu: Menu, *, disabled: bool = False) -> _Component:
    shared = {"custom_id": menu.id, "placeholder": menu.placeholder, "min_values": 1, "max_values": 1}
    if not menu.choices:
        return {"type": _MEMBER_MENU, **shared, "disabled": disabled}
    return {"type": _MENU, **shared, "disabled": disabled, "options": list(map(_choice, menu.choices))}


def _choice(choice: MenuChoice) -> _Component:
    note = {"description": clip(choice.note, MAX_CHOICE)} if choice.note else {}
    return {"value": choice.value, "label": clip(choice.label, MAX_CHOICE), **note}
