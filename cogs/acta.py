"""A Call to Arms: /skindance and /acta."""

from bot.client import Starmarshal
from bot.rules.acta import SYSTEM
from bot.slash import add_actions


async def setup(bot: Starmarshal) -> None:
    add_actions(bot, SYSTEM, {"acta": "A Call to Arms"})
