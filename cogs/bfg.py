"""Battlefleet Gothic: /ram and /bfg."""

from bot.client import Starmarshal
from bot.rules.bfg import SYSTEM
from bot.slash import add_actions


async def setup(bot: Starmarshal) -> None:
    add_actions(bot, SYSTEM, {"bfg": "Battlefleet Gothic"})
