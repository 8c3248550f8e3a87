"""/gm player: who sits where."""

import discord
from discord import app_commands

from bot.referee.moves.play import GmAction
from bot.referee.moves.seats import Assign, Swap, Unseat
from bot.rules.core import Player
from bot.rules.core.edits import SetPlayer
from bot.slash import Interaction, Name, Reason, player_of, rule, sides, units
from bot.slash.options import WHY


class Players(app_commands.Group, name="player", description="Assign, swap and remove players"):
    """Someone who has left the server is a user, not a member, and can still be swapped out or removed."""

    @app_commands.command()
    @app_commands.describe(player="Who", side="Their side from now on", reason=WHY)
    @app_commands.autocomplete(side=sides)
    async def assign(
        self, interaction: Interaction, player: discord.Member, side: Name, reason: Reason | None = None
    ) -> None:
        """Put a player on a side."""
        await rule(interaction, Assign(player=player_of(player), side=side, reason=reason))

    @app_commands.command()
    @app_commands.describe(player="One player", other="Another player, or someone to take over", reason=WHY)
    async def swap(
        self, interaction: Interaction, player: discord.User, other: discord.User, reason: Reason | None = None
    ) -> None:
        """Have two players change sides, or a newcomer take a player's place."""
        await rule(interaction, Swap(first=player_of(player), second=player_of(other), reason=reason))

    @app_commands.command()
    @app_commands.describe(player="Who", reason=WHY)
    async def remove(self, interaction: Interaction, player: discord.User, reason: Reason | None = None) -> None:
        """Take a player out of the battle. Their side's units stay."""
        await rule(interaction, Unseat(player=player_of(player), reason=reason))

    @app_commands.command()
    @app_commands.describe(unit="The unit", player="Its own player; leave out to return it to its side", reason=WHY)
    @app_commands.autocomplete(unit=units(None, lambda asking, unit: unit.side is not None))
    async def unit(
        self, interaction: Interaction, unit: Name, player: discord.Member | None = None, reason: Reason | None = None
    ) -> None:
        """Give a unit to one player of its side."""
        owner: Player | None = player_of(player) if player else None
        await rule(interaction, GmAction(action=SetPlayer(unit=unit, player=owner), reason=reason))
