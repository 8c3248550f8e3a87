"""Traveller5 ship combat: /mayday."""

from bot.client import Starmarshal
from bot.rules.mayday import SYSTEM
from bot.slash import add_actions


async def setup(bot: Starmarshal) -> None:
    add_actions(bot, SYSTEM, {"mayday": "Traveller5 ship combat, played on a drawn map"})
