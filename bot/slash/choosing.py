"""Choosing a battle, live or ended, without reading its state: a damaged one can still be exported or deleted."""

import discord
from discord import app_commands

from bot.display.style import clip
from bot.referee.move import no_battle
from bot.rules.core import Refusal, fold, matching
from bot.slash.complete import MOST, Completer
from bot.slash.context import Interaction, guild_of, is_gm
from bot.store.battles import Stub


def described(stub: Stub) -> str:
    started = discord.utils.snowflake_time(stub.id)
    return f"{stub.name} · {'live' if stub.live else 'ended'} · started {started:%d %b %Y %H:%M} UTC"


def battles(live: bool | None = None) -> Completer:
    """Complete with the battles that the user may choose: the live ones, the ended ones, or both."""

    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        found = [
            s for s in matching(typed, await _within_reach(interaction), lambda s: s.name) if live in (None, s.live)
        ]
        return [app_commands.Choice(name=clip(described(stub), 100), value=str(stub.id)) for stub in found[:MOST]]

    return complete


async def chosen(interaction: Interaction, typed: str | None = None, *, live_first: bool = True) -> Stub:
    """The battle picked from the list or named in full; by default, this channel's live one or else its last."""
    if typed is None:
        store = interaction.client.store.battles
        if stub := await store.latest(guild_of(interaction), interaction.channel_id or 0, live_first=live_first):
            return stub
        raise no_battle()
    found = [stub for stub in await _within_reach(interaction) if fold(typed) in (str(stub.id), fold(stub.name))]
    if len(found) != 1:
        raise Refusal(f"{'Several battles have' if found else 'No battle here has'} that name. Pick one from the list.")
    return found[0]


async def _within_reach(interaction: Interaction) -> list[Stub]:
    """Another channel may be private, so only a GM reaches its battles."""
    stubs = await interaction.client.store.battles.stubs(guild_of(interaction))
    return stubs if await is_gm(interaction) else [stub for stub in stubs if stub.channel == interaction.channel_id]
