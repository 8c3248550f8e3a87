"""Answers that are no part of a battle's log, errors among them."""

import logging

from bot.display.entries import entry_message
from bot.display.message import Message
from bot.display.rulings import refusal_message, ruling_message
from bot.ledger.entry import Button
from bot.referee.powers import NeedsGmPower
from bot.referee.referee import Expired
from bot.rules.core import Refusal, Ruling
from bot.slash.context import Interaction, guild_of, live_battle, reply_to
from bot.store.errors import Damaged, StoreError

log = logging.getLogger(__name__)


async def tell(interaction: Interaction, answer: Ruling | Message) -> None:
    """Answer the user alone."""
    if not await reply_to(interaction).tell(_message(answer)):
        await reply_to(interaction).finish("Discord would not take my answer. Try again, or ask for less.")


async def announce(interaction: Interaction, answer: Ruling | Message) -> None:
    """Answer in front of the channel."""
    if await reply_to(interaction).announce(_message(answer)) is None:
        await tell(interaction, Ruling.saying("Discord would not take my answer", "Try again, or ask for less."))


async def apologise(interaction: Interaction, error: BaseException) -> None:
    """Tell the user why nothing happened, and the host too if it is theirs to mend."""
    if isinstance(error, Expired):
        log.warning("Dropped an interaction that had expired before it was ruled on")
        await reply_to(interaction).defer()
        return
    if isinstance(error, NeedsGmPower):
        await tell(interaction, _asking_first(interaction, error))
        return
    refusal = _as_refusal(error)
    await reply_to(interaction).tell(refusal_message(refusal, certain=isinstance(error, Refusal | StoreError)))
    battle = await live_battle(interaction) if refusal.entry is not None else None
    if battle and (stored := await interaction.client.store.log.entry(battle.id, refusal.entry or 0)):
        earlier = entry_message(battle.name, stored)
        earlier.buttons, earlier.pings = (), ()
        await reply_to(interaction).tell(earlier)


def _asking_first(interaction: Interaction, need: NeedsGmPower) -> Message:
    """The move waits among the drafts, so that the button outlives the process."""
    question = (
        f"As a player, you cannot do that: “{need.refused.message}”\n"
        "Use your power as a GM? The ruling will say so, and /audit edits will list it. If not, just dismiss this."
    )
    drafts, now = interaction.client.store.drafts, interaction.created_at.timestamp()
    key = drafts.keep(guild_of(interaction), need.confirmed.model_dump_json(), now)
    message = refusal_message(Refusal(question, "T1"))
    message.buttons = [Button(id=f"as-gm:{key}", label="Do it as GM", style="danger")]
    return message


def _as_refusal(error: BaseException) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, Damaged):
        log.error("%s", error)
        return Refusal(
            "This battle's stored state is damaged, so it cannot be played. Ask the host to restore a backup, "
            "or save its log with /battle export and have a GM use /gm delete battle."
        )
    if isinstance(error, StoreError):
        log.error("The database failed: %s", error)
        return Refusal(f"I could not use my database ({error}). Try again; if it persists, tell the bot's host.")
    log.error("A command failed", exc_info=error)
    return Refusal("That was a fault in the bot. Check /battle log before trying again, and tell the host.")


def _message(answer: Ruling | Message) -> Message:
    return ruling_message(answer) if isinstance(answer, Ruling) else answer
