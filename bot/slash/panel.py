"""The panel on Discord: one private message, edited in place. All that it remembers is in its ids.

An id is `p:<stage>:<verb>:<place>`. The stage is a battle with the version of its game, a system's key for a pickup
ruling, or nothing while a battle is set up.
"""

import json
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any, cast

import discord

from bot.battle.computer import computer_due
from bot.battle.model import Battle
from bot.display.message import Message
from bot.display.style import clip, size
from bot.panel.panel import Panel
from bot.panel.place import Place
from bot.panel.screen import Form, Screen, Verb, not_offered, screen_message
from bot.panel.setup import Setup
from bot.referee.move import Move, no_battle, other_game
from bot.rules.core import AnySystem, PickupAction, Player, Refusal, tidy
from bot.rules.registry import systems
from bot.slash.acting import rule
from bot.slash.answering import tell
from bot.slash.complete import chooser_in
from bot.slash.context import Interaction, guild_of, live_battle, player_of, reply_to
from bot.slash.routes import Box, on_button, on_form, on_menu, open_form
from bot.slash.suggesting import suggest

_ROUTE, _STORED, _LONGEST_ID = "p", "#", 100


async def open_panel(interaction: Interaction) -> None:
    """Show the user their first step."""
    await tell(interaction, await _first_step(interaction))


async def ask_for_the_rest(interaction: Interaction, system: AnySystem, place: Place) -> None:
    """Open the panel on an action whose command left a measurement out."""
    battle = await live_battle(interaction)
    if place.kind and issubclass(place.kind, PickupAction) and (battle is None or battle.pickup):
        battle = None
    elif battle is None:
        raise no_battle()
    elif battle.system is not system:
        raise other_game(battle)
    panel = Panel(await chooser_in(interaction, system, battle), battle)
    await tell(interaction, _message(interaction, panel, panel.show(place)))


def is_current(battle: Battle | None, control: str) -> bool:
    """Whether a control, if it is a panel's, is for the game as it now stands."""
    route, _, rest = control.partition(":")
    stage = rest.partition(":")[0]
    return route != _ROUTE or (
        stage == _stage_of(battle) if battle and "." in stage else "." not in stage and not _is_fought(battle)
    )


async def _tapped(interaction: Interaction, argument: str, value: str | None = None) -> None:
    reply = reply_to(interaction)
    reply.in_place = True
    stage, verb, place = [*argument.split(":", 2), "", ""][:3]
    try:
        panel = await _panel_for(interaction, stage)
        match await _tap(interaction, panel, cast("Verb", verb), await _read(interaction, place), value):
            case Screen() as screen:
                await reply.replace(_message(interaction, panel, screen))
            case Form() as form:
                box = Box(form.name, form.label, placeholder=clip(form.hint, 100))
                await open_form(interaction, _id(interaction, stage, "form", form.place), form.label, [box])
            case move:
                battle = await rule(interaction, move)
                await reply.replace(await _first_step(interaction, after=battle))
                if computer_due(battle):  # its play will overtake that step
                    await interaction.client.driver.finished(battle.channel)
                    await reply.replace(await _first_step(interaction, after=battle))
    except Refusal as refusal:
        await reply.replace(await _first_step(interaction, refusal))


async def _tap(
    interaction: Interaction, panel: Panel | Setup, verb: Verb, place: Any, value: str | None
) -> Screen | Form | Move:
    if isinstance(panel, Panel) and verb in ("suggest", "follow"):
        return await suggest(interaction, panel, verb, place)
    return panel.tap(verb, place, value)


on_button(_ROUTE)(_tapped)
on_menu(_ROUTE)(_tapped)


@on_form(_ROUTE)
async def _typed(interaction: Interaction, argument: str, boxes: dict[str, str]) -> None:
    await _tapped(interaction, argument, next(iter(boxes.values()), ""))


async def _panel_for(interaction: Interaction, stage: str) -> Panel | Setup:
    battle = await live_battle(interaction)
    if not is_current(battle, f"{_ROUTE}:{stage}"):
        raise Refusal("Play has moved on since this was drawn, so that did nothing. Here is how things stand now.")
    if battle and "." in stage:
        return await _panel_in(interaction, battle)
    if stage in systems():
        return Panel(await chooser_in(interaction, systems()[stage], None), None)
    return Setup(player_of(interaction.user), _picked_member(interaction))


async def _panel_in(interaction: Interaction, battle: Battle) -> Panel:
    server = await interaction.client.store.servers.get(guild_of(interaction))
    return Panel(await chooser_in(interaction, battle.system, battle), battle, server.suggest)


async def _first_step(interaction: Interaction, refusal: Refusal | None = None, after: Battle | None = None) -> Message:
    battle = await live_battle(interaction)
    if after and (after.pickup or not after.live):
        done = Screen("It is posted in the channel" if after.live else f"{after.name} is over")
        return screen_message(done, partial(_id, interaction, ""))
    panel: Panel | Setup
    if battle and _is_fought(battle):
        screen = (panel := await _panel_in(interaction, battle)).show(Place())
    else:
        screen = (panel := Setup(player_of(interaction.user))).show([])
    return _message(interaction, panel, replace(screen, refusal=refusal))


def _is_fought(battle: Battle | None) -> bool:
    return battle is not None and not battle.pickup


def _picked_member(interaction: Interaction) -> Player | None:
    data: Mapping[str, Any] = interaction.data or {}
    resolved = data.get("resolved", {})
    for key, user in resolved.get("users", {}).items():
        if user.get("bot"):
            raise Refusal("A bot cannot play. Choose a person.")
        shown_as = resolved.get("members", {}).get(key, {}).get("nick") or user.get("global_name") or ""
        return Player(id=int(key), name=tidy(shown_as) or user["username"])
    return None


def _message(interaction: Interaction, panel: Panel | Setup, screen: Screen) -> Message:
    stage = "" if isinstance(panel, Setup) else _stage_of(panel.battle) if panel.battle else panel.chooser.system.key
    return screen_message(screen, partial(_id, interaction, stage))


def _stage_of(battle: Battle) -> str:
    return f"{battle.id:x}.{battle.version}"


def _id(interaction: Interaction, stage: str, verb: Verb, place: Any) -> str:
    head, text = f"{_ROUTE}:{stage}:{verb}:", json.dumps(place, separators=(",", ":"), ensure_ascii=False)
    if size(head + text) > _LONGEST_ID:
        now = discord.utils.utcnow().timestamp()
        text = _STORED + interaction.client.store.drafts.keep(guild_of(interaction), text, now)
    return head + text


async def _read(interaction: Interaction, place: str) -> Any:
    stored = place.startswith(_STORED)
    text = await interaction.client.store.drafts.get(guild_of(interaction), place[1:]) if stored else place
    try:
        return json.loads(text or "")
    except ValueError:
        raise not_offered() from None
