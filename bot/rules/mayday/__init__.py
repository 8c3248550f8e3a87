"""Mayday: Traveller5 ship combat, played wholly in the bot, on range bands or hexes."""

from bot.rules.mayday.system import Mayday

SYSTEM = Mayday()
