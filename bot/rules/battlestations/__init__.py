"""Battlestations: the Fighter Bay. The bot keeps the space map; a starship's inside stays on the table."""

from bot.rules.battlestations import muster
from bot.rules.battlestations.system import Battlestations
from bot.rules.core import edits

SYSTEM = Battlestations()

__all__ = ["SYSTEM", "edits", "muster"]  # scenarios name these modules' actions by tag, so they must be loaded
