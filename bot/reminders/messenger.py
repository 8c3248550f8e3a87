"""The words and buttons of reminders, and where they go."""

import logging
from collections.abc import Mapping, Sequence
from hashlib import sha256

import discord

from bot.battle import Battle, Nudge, Preferences, Wait
from bot.battle.model import REMINDERS_BEFORE_GM
from bot.display.message import Message, embed_of
from bot.display.style import REMINDER, ago, escape, link
from bot.ledger.entry import Button
from bot.posting.faults import SEND_ERRORS
from bot.posting.wire import send
from bot.referee.controls import of_wait
from bot.referee.layout import PLAY, wait_buttons
from bot.reminders.schedule import Round, told
from bot.rules.core import listed
from bot.store import Store

log = logging.getLogger(__name__)


class Messenger:
    """Sends by DM to those who asked for that, and in the channel to the rest and to those whose DMs are closed."""

    def __init__(self, client: discord.Client, store: Store) -> None:
        self._client, self._store = client, store

    async def deliver(self, battle: Battle, todo: Round, preferences: Mapping[int | None, Preferences]) -> None:
        channel = self._client.get_partial_messageable(battle.channel)
        if todo.escalate:
            role = (await self._store.servers.get(battle.guild)).gm_role
            await send(channel, _escalation(battle, todo.wait, role), _nonce(battle, todo.wait, todo.wait.nudges))
            return
        by_dm = [nudge for nudge in todo.send if preferences[nudge.player].dm]
        closed = [nudge for nudge in by_dm if not await self._dm(battle, todo.wait, nudge)]
        if here := [nudge for nudge in todo.send if nudge not in by_dm or nudge in closed]:
            message = _reminder(
                battle, todo.wait, here, "I could not reach you by DM, so it is here." if closed else ""
            )
            message.buttons = [*wait_buttons(battle, todo.wait), PLAY, *message.buttons]
            message.pings = [nudge.player for nudge in here if nudge.player]
            await send(channel, message, _nonce(battle, todo.wait, here))

    async def _dm(self, battle: Battle, wait: Wait, nudge: Nudge) -> bool:
        message = _reminder(
            battle, wait, [nudge], link("Play in the battle's channel", f"{battle.guild}/{battle.channel}")
        )
        afar = [button.but(id=f"dm:{battle.channel}:{button.id}") for button in wait_buttons(battle, wait)]
        message.buttons = [*afar, *message.buttons]
        try:
            channel = await self._client.create_dm(discord.Object(nudge.player or 0))
            await send(channel, message, _nonce(battle, wait, [nudge]))
        except SEND_ERRORS as error:
            log.info("Could not remind user %s by DM: %s", nudge.player, error)
            return False
        return True


def _reminder(battle: Battle, wait: Wait, nudges: Sequence[Nudge], note: str) -> Message:
    number = max(nudge.sent for nudge in nudges) + 1
    footer = (
        f"Reminder {number} of {REMINDERS_BEFORE_GM} before the GM is told · /reminders sets quiet hours and holidays"
    )
    embed = embed_of(escape(f"Waiting for {wait.who}"), REMINDER, author=battle.name, footer=footer)
    vacant = (
        "" if battle.seats[wait.party.side] else "Nobody has this side: take it with /battle join, or a GM plays it."
    )
    embed.description = "\n".join(filter(None, [_waiting_for(battle, wait), vacant, note]))
    return Message(
        embed,
        [] if vacant else [Button(id=f"snooze:{battle.channel}:{battle.id}:{battle.epoch}:{wait.key}", label="Snooze")],
    )


def _escalation(battle: Battle, wait: Wait, role: int | None) -> Message:
    embed = embed_of(escape(f"{wait.who} let {REMINDERS_BEFORE_GM} reminders go by"), REMINDER, author=battle.name)
    buttons = [control.button for control in of_wait(battle, wait)]
    labels = listed((f"**{button.label}**" for button in buttons), "or")
    embed.description = (
        f"{_waiting_for(battle, wait)}\nThose who are waiting may press {labels}. A GM can also "
        "/gm pause the battle, or hand the side over with /gm player swap. Reminders stop until someone acts."
    )
    return Message(embed, buttons, role=role, pings=told(battle, wait, role))


def _waiting_for(battle: Battle, wait: Wait) -> str:
    lines = [f"**{escape(wait.about)}** · since {ago(wait.since)}"]
    for prompt in battle.game.prompts:
        if prompt.id == wait.prompt:
            return "\n".join([*lines, *(escape(f"{choice.label}: {choice.risk}") for choice in prompt.ask.choices)])
    about = [escape(battle.system.about_phase(battle.game))] if battle.game.turn == 1 else []
    return "\n".join([*lines, *about])


def _nonce(battle: Battle, wait: Wait, nudges: Sequence[Nudge]) -> str:
    """The same for the same reminder, so that Discord drops a repeat after a quick restart."""
    return sha256(f"{battle.id}{wait.key}{nudges}".encode()).hexdigest()[:24]
