"""From an interaction to the referee, and from there to the channel."""

import discord

from bot.posting.reply import PATIENCE, Reply
from bot.referee import Call, Move, Ruled
from bot.referee.moves.pickup import PlayOrPickup
from bot.referee.moves.play import PlayAction
from bot.referee.referee import Expired
from bot.referee.scribe import Unsealed
from bot.rules.core import Action, AnySystem, PickupAction, Refusal
from bot.slash.context import Interaction, call_of, player_of, reply_to
from bot.store.battles import Stub


async def rule(interaction: Interaction, move: Move, subject: Stub | None = None, into: int | None = None) -> Ruled:
    """Make a move, and post its ruling. A refusal is raised, and shown by the error handler."""
    ruled = await rule_as(interaction, await call_of(interaction), move, subject, into)
    await interaction.client.permissions.check(interaction, reply_to(interaction))
    return ruled


async def rule_as(
    interaction: Interaction, call: Call, move: Move, subject: Stub | None = None, into: int | None = None
) -> Ruled:
    """Likewise, for a call that may be about another channel than the interaction's, as from a DM."""
    bot, reply = interaction.client, reply_to(interaction)
    with bot.gate:
        await _confirm_still_awaited(interaction, reply)
        try:
            ruled = await bot.referee.rule(call, move, subject, into)
        except Unsealed:
            ruled = await _after_the_seal(interaction, call, move)
        try:
            await bot.courier.deliver(ruled, reply)
        finally:
            if not ruled.battle.pickup:
                bot.boards.refresh(ruled.battle.id, ruled.battle.channel)
        return ruled


async def play(interaction: Interaction, system: AnySystem | None, action: Action) -> Ruled:
    """Play an action in the channel's battle, which must be of that system if one is given."""
    return await rule(interaction, PlayAction(action=action, system=system.key if system else None))


async def play_or_pickup(
    interaction: Interaction, system: AnySystem, action: PickupAction, opponent: discord.Member | None = None
) -> Ruled:
    """Play an action in the channel's battle or, where none has been started, as a pickup ruling."""
    answering = player_of(opponent) if opponent else None
    return await rule(interaction, PlayOrPickup(system=system.key, action=action, opponent=answering))


async def _confirm_still_awaited(interaction: Interaction, reply: Reply) -> None:
    """An interaction that looks old may have expired on the way here. Deferring is the only way to find out."""
    bot = interaction.client
    age = (discord.utils.utcnow() - interaction.created_at).total_seconds()
    if age - bot.clock_ahead > PATIENCE and not reply.acknowledged:
        if not await reply.defer():
            raise Expired
        if reply.deferred_at is not None:  # it may only be this machine's clock that is ahead
            bot.clock_ahead = max(discord.utils.utcnow().timestamp() - reply.deferred_at, 0)


async def _after_the_seal(interaction: Interaction, call: Call, move: Move) -> Ruled:
    """No die was drawn. Post the seal, or wait for the post that is under way, and then make the move."""
    bot = interaction.client
    await bot.courier.drain(call.channel, reply_to(interaction) if interaction.guild_id else None)
    try:
        return await bot.referee.rule(call, move)
    except Unsealed:
        raise Refusal(
            "No dice are rolled until the seal is posted, and Discord has not taken it. Try again soon.", "T6"
        ) from None
