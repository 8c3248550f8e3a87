"""/play, and the Play button."""

from discord import app_commands

from bot.client import Starmarshal
from bot.referee.layout import PLAY
from bot.slash import Interaction, on_button
from bot.slash.panel import open_panel


@app_commands.command()
async def play(interaction: Interaction) -> None:
    """Open your panel, and play by tapping. With no battle here, it sets one up."""
    await open_panel(interaction)


@on_button(PLAY.id.partition(":")[0])
async def pressed(interaction: Interaction, argument: str) -> None:
    await open_panel(interaction)


async def setup(bot: Starmarshal) -> None:
    bot.tree.add_command(play)
