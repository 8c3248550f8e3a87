"""Battlestations: the Fighter Bay. The bot keeps the space map; a starship's inside stays on the table."""

from bot.rules.battlestations.system import Battlestations

SYSTEM = Battlestations()
