"""Battlefleet Gothic: /ram and /bfg."""

from bot.client import Starmarshal
from cogs.bfg.commands import Gothic, Ramming


async def setup(bot: Starmarshal) -> None:
    await bot.add_cog(Ramming())
    await bot.add_cog(Gothic())
