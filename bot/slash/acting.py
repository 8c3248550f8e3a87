"""From an interaction to the referee, and from there to the channel."""

import discord

from bot.battle.model import Battle
from bot.posting.reply import PATIENCE, Reply
from bot.referee import Call, Move
from bot.referee.moves.pickup import move_for
from bot.referee.moves.play import PlayAction
from bot.referee.referee import Expired
from bot.rules.core import Action, AnySystem
from bot.slash.context import Interaction, call_of, player_of, reply_to
from bot.store.battles import Stub


async def rule(interaction: Interaction, move: Move, subject: Stub | None = None, into: int | None = None) -> Battle:
    """Make a move, and post its ruling. A refusal is raised, and shown by the error handler."""
    battle = await rule_as(interaction, await call_of(interaction), move, subject, into)
    await interaction.client.permissions.check(interaction, reply_to(interaction))
    return battle


async def rule_as(
    interaction: Interaction, call: Call, move: Move, subject: Stub | None = None, into: int | None = None
) -> Battle:
    """Likewise, for a call that may be about another channel than the interaction's, as from a DM."""
    bot, reply = interaction.client, reply_to(interaction)
    with bot.gate:
        await _confirm_still_awaited(interaction, reply)
    return await bot.moves.run(call, move, reply, subject, into)


async def play(interaction: Interaction, system: AnySystem | None, action: Action) -> Battle:
    """Play an action in the channel's battle, which must be of that system if one is given."""
    return await rule(interaction, PlayAction(action=action, system=system.key if system else None))


async def play_or_pickup(
    interaction: Interaction, system: AnySystem, action: Action, opponent: discord.Member | None = None
) -> Battle:
    """Likewise; but where no battle has been started, a `PickupAction` is played as a pickup ruling."""
    return await rule(interaction, move_for(system, action, player_of(opponent) if opponent else None))


async def _confirm_still_awaited(interaction: Interaction, reply: Reply) -> None:
    """An interaction that looks old may have expired on the way here. Deferring is the only way to find out."""
    bot = interaction.client
    age = (discord.utils.utcnow() - interaction.created_at).total_seconds()
    if age - bot.clock_ahead > PATIENCE and not reply.acknowledged:
        if not await reply.defer():
            raise Expired
        if reply.deferred_at is not None:  # it may only be this machine's clock that is ahead
            bot.clock_ahead = max(discord.utils.utcnow().timestamp() - reply.deferred_at, 0)
