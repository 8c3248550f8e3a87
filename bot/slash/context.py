"""Who is asking, and where."""

from functools import lru_cache
from typing import TYPE_CHECKING, TypeAlias

import discord

from bot.battle import Battle
from bot.posting.reply import Reply
from bot.referee import Call
from bot.referee.move import no_battle, not_a_gm
from bot.rules.core import Player, Refusal, tidy

if TYPE_CHECKING:
    from bot.client import Starmarshal

    Interaction: TypeAlias = discord.Interaction[Starmarshal]
else:
    Interaction = discord.Interaction


def reply_to(interaction: Interaction) -> Reply:
    """The interaction's one reply. Its clock starts at the first call."""
    reply: Reply | None = interaction.extras.get("reply")
    if reply is None:
        reply = interaction.extras["reply"] = Reply(interaction, interaction.client.background)
    return reply


def guild_of(interaction: Interaction) -> int:
    if interaction.guild_id is None:
        raise Refusal("I referee in a server's channels, not in direct messages. Use this there.")
    return interaction.guild_id


def player_of(user: discord.User | discord.Member) -> Player:
    if user.bot:
        raise Refusal("A bot cannot play. Choose a person.")
    return _player(user.id, user.display_name, user.name)


@lru_cache(maxsize=1024)
def _player(user: int, shown: str, username: str) -> Player:
    return Player(id=user, name=tidy(shown) or username)


def manages_server(interaction: Interaction) -> bool:
    return interaction.permissions.manage_guild or interaction.permissions.administrator


async def is_gm(interaction: Interaction) -> bool:
    if manages_server(interaction):
        return True
    role = (await interaction.client.store.servers.get(guild_of(interaction))).gm_role
    return role is not None and isinstance(user := interaction.user, discord.Member) and bool(user.get_role(role))


async def require_gm(interaction: Interaction) -> None:
    if not await is_gm(interaction):
        raise not_a_gm()


async def call_of(interaction: Interaction, about: Battle | None = None) -> Call:
    """A call in the interaction's own channel or else `about` a battle elsewhere, which carries no GM's powers."""
    return Call(
        nonce=interaction.id,
        guild=about.guild if about else guild_of(interaction),
        channel=about.channel if about else interaction.channel_id or 0,
        user=player_of(interaction.user),
        gm=about is None and await is_gm(interaction),
        now=discord.utils.utcnow().timestamp(),
        expired=reply_to(interaction).expired,
    )


async def live_battle(interaction: Interaction) -> Battle | None:
    return await interaction.client.referee.battle(interaction.channel_id or 0)


async def battle_here(interaction: Interaction, *, or_last: bool = False) -> Battle:
    """The channel's live battle or, with `or_last`, its last one; otherwise a refusal."""
    battle, battles = await live_battle(interaction), interaction.client.store.battles
    if (
        battle is None
        and or_last
        and (last := await battles.latest(guild_of(interaction), interaction.channel_id or 0))
    ):
        battle = await battles.get(last.id)
    if battle is None:
        raise no_battle()
    return battle
