"""/ram, in a battle or as a pickup ruling."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.rules.bfg import SYSTEM
from bot.rules.bfg.ram import Manoeuvre, Ram
from bot.rules.bfg.stats import Facing
from bot.slash import Interaction, Modifier, Name, Reason, play_or_pickup
from cogs.bfg.options import Distance, ram_targets, rammers


class Ramming(commands.Cog):
    """The one Gothic command that needs no battle."""

    @app_commands.command()
    @app_commands.describe(
        rammer="Your ship or, with no battle here, its class",
        target="The enemy dead ahead or, with no battle here, its class",
        distance="Centimetres to base contact",
        facing="Where the target is struck; front is head-on",
        blast_markers="Does the rammer pass through blast markers? They cost 5 cm",
        manoeuvre="collision (the default), or normal for the rulebook's ram",
        modifier="Added to Leadership for the test to collide or ram",
        reason="Why the modifier applies",
        opponent="With no battle here: who answers for the target",
    )
    @app_commands.autocomplete(rammer=rammers, target=ram_targets)
    async def ram(
        self,
        interaction: Interaction,
        rammer: Name,
        target: Name,
        distance: Distance,
        facing: Facing,
        blast_markers: bool = False,
        manoeuvre: Manoeuvre = "collision",
        modifier: Modifier = 0,
        reason: Reason | None = None,
        opponent: discord.Member | None = None,
    ) -> None:
        """Battlefleet Gothic: collide with an enemy ship, or ram it."""
        action = Ram(
            rammer=rammer,
            target=target,
            distance=distance,
            facing=facing,
            blast_markers=blast_markers,
            manoeuvre=manoeuvre,
            modifier=modifier,
            reason=reason,
        )
        await play_or_pickup(interaction, SYSTEM, action, opponent)
