"""/mayday: Traveller5 ship combat."""

from bot.client import Starmarshal
from cogs.mayday.commands import MaydayCommands


async def setup(bot: Starmarshal) -> None:
    await bot.add_cog(MaydayCommands())
