"""/gm. The command tree refuses all of it to anyone who is not a GM."""

from bot.client import Starmarshal
from cogs.gm.battles import Deleting, GmBattles
from cogs.gm.play import GmPlay
from cogs.gm.players import Players
from cogs.gm.server import GmServer
from cogs.gm.terrain import Terrain


class Gm(GmPlay, GmBattles, GmServer, group_name="gm", group_description="Commands for GMs"):
    """One group, whose parts are in this package's modules."""


async def setup(bot: Starmarshal) -> None:
    await bot.add_cog(Gm())
    bot.extend("gm", Players(), Deleting(), Terrain())
