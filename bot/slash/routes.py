"""Buttons, menus and forms. An id is `route:argument`, and is all that a handler gets, so both outlive the process.

`discord.ui.DynamicItem` cannot stand in for this. It does not route forms, and it answers nothing to a tap on a control
that its message has since lost, as a board's or a panel's does at each move. It also rebuilds the view at every tap.
"""

from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import discord

from bot.display.style import clip
from bot.posting.components import MORE
from bot.referee.move import Overtaken
from bot.rules.core import Refusal
from bot.slash.answering import apologise
from bot.slash.context import Interaction, reply_to

ButtonHandler = Callable[[Interaction, str], Awaitable[object]]
MenuHandler = Callable[[Interaction, str, str], Awaitable[object]]
FormHandler = Callable[[Interaction, str, dict[str, str]], Awaitable[object]]
_BUTTONS: dict[str, ButtonHandler] = {}
_MENUS: dict[str, MenuHandler] = {}
_FORMS: dict[str, FormHandler] = {}


class Box(NamedTuple):
    """A text box on a form, which holds five at most."""

    key: str
    label: str
    default: str | None = None
    placeholder: str | None = None
    long: bool = False
    required: bool = False


def on_button(route: str) -> Callable[[ButtonHandler], ButtonHandler]:
    """Handle presses of buttons whose id is `route:argument`. The handler checks who may press."""

    def register(handler: ButtonHandler) -> ButtonHandler:
        _BUTTONS[route] = handler
        return handler

    return register


def on_menu(route: str) -> Callable[[MenuHandler], MenuHandler]:
    """Handle menus whose id is `route:argument`, given the value that was picked. That may be forged."""

    def register(handler: MenuHandler) -> MenuHandler:
        _MENUS[route] = handler
        return handler

    return register


@on_menu(MORE)
async def _press_from_menu(interaction: Interaction, argument: str, button: str) -> None:
    """The menu under a ruling holds the ids of a battle's further buttons.

    One for a battle elsewhere must really be on the message: nothing else says that its reader may see that battle.
    """
    route, _, argument = button.partition(":")
    if route != "b" and not (route == "dm" and button in _values_on(interaction.message)):
        raise Overtaken
    await _BUTTONS[route](interaction, argument)


def _values_on(message: discord.Message | None) -> Iterator[str]:
    rows = (row for row in (message.components if message else ()) if isinstance(row, discord.ActionRow))
    menus = (part for row in rows for part in row.children if isinstance(part, discord.SelectMenu))
    return (option.value for menu in menus for option in menu.options)


def on_form(route: str) -> Callable[[FormHandler], FormHandler]:
    """Handle forms whose id is `route:argument`, given what was typed into each box."""

    def register(handler: FormHandler) -> FormHandler:
        _FORMS[route] = handler
        return handler

    return register


async def open_form(interaction: Interaction, form_id: str, title: str, boxes: Sequence[Box]) -> None:
    form = discord.ui.Modal(title=clip(title, 45), custom_id=form_id)
    for box in boxes:
        text: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=box.key,
            default=box.default,
            placeholder=box.placeholder,
            required=box.required,
            style=discord.TextStyle.paragraph if box.long else discord.TextStyle.short,
        )
        form.add_item(discord.ui.Label(text=clip(box.label, 45), component=text))
    form.stop()  # so that discord.py does not keep it
    if not await reply_to(interaction).open_form(form):
        raise Refusal("I was too slow to open the form. Try again.")


async def dispatch(interaction: Interaction) -> None:
    """Send a button press, a menu choice or a form to its handler."""
    data: Mapping[str, Any] = interaction.data or {}
    route, _, argument = data["custom_id"].partition(":")
    reply_to(interaction)
    try:
        if "values" in data and route in _MENUS:
            await _MENUS[route](interaction, argument, next(iter(data["values"]), ""))
        elif interaction.type is discord.InteractionType.component and route in _BUTTONS:
            await _BUTTONS[route](interaction, argument)
        elif interaction.type is discord.InteractionType.modal_submit and route in _FORMS:
            await _FORMS[route](interaction, argument, dict(_typed(data["components"])))
        else:
            raise Overtaken
    except Exception as error:  # noqa: BLE001 - logged there, unless it is a refusal
        await apologise(interaction, error)


def _typed(components: Sequence[Mapping[str, Any]]) -> Iterator[tuple[str, str]]:
    for component in components:
        if "custom_id" in component:
            yield component["custom_id"], component.get("value") or ""
        yield from _typed([component["component"]] if "component" in component else component.get("components", ()))
