"""A Call to Arms: /skindance and /acta."""

from bot.client import Starmarshal
from cogs.acta.commands import Acta, SkinDancing


async def setup(bot: Starmarshal) -> None:
    await bot.add_cog(Acta())
    await bot.add_cog(SkinDancing())
