"""/fighter: the Battlestations Fighter Bay."""

from bot.client import Starmarshal
from cogs.battlestations.commands import Fighters


async def setup(bot: Starmarshal) -> None:
    await bot.add_cog(Fighters())
