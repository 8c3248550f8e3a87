"""Choosing a saved fleet. A player reaches only their own, and a GM anyone's."""

import discord
from discord import app_commands

from bot.battle.fleet import Fleet
from bot.fleets.saved import find_fleet
from bot.rules.core import Player, Refusal, fold
from bot.slash.complete import Suggestion, filtered
from bot.slash.context import Interaction, guild_of, is_gm, player_of
from bot.store.fleets import Fleets

WHICH, WHOSE = "A saved fleet", "For a GM: whose fleet"


def fleets_of(interaction: Interaction) -> Fleets:
    return interaction.client.store.fleets


async def owner_of(interaction: Interaction, player: discord.User | None) -> Player:
    if player and player.id != interaction.user.id and not await is_gm(interaction):
        raise Refusal("Only its owner or a GM can use a fleet. Leave out the player option.", "T1")
    return player_of(player or interaction.user)


async def in_reach(interaction: Interaction, owner: int | None) -> list[Fleet]:
    """A player's own fleets. A GM's reach is one player's, or else everyone's."""
    return await fleets_of(interaction).of(
        guild_of(interaction), owner if await is_gm(interaction) else interaction.user.id
    )


async def chosen_fleet(interaction: Interaction, name: str, player: discord.User | None) -> Fleet:
    owner = await owner_of(interaction, player)
    fleets = await in_reach(interaction, owner.id if player else None)
    own = [fleet for fleet in fleets if fleet.owner.id == owner.id and fold(fleet.name) == fold(name)]
    return find_fleet(own or fleets, name)


async def fleet_names(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    fleets = await in_reach(interaction, getattr(interaction.namespace.player, "id", None))
    return filtered(typed, (Suggestion(f.name, f"{f.owner.name} · {f.system.title} · {f.summary}") for f in fleets))
