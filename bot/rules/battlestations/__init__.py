"""Battlestations: the Fighter Bay. The bot keeps the space map; a starship's inside stays on the table."""

from bot.rules.battlestations import muster, reports
from bot.rules.battlestations.system import Battlestations
from bot.rules.core import edits

SYSTEM = Battlestations()

__all__ = ["SYSTEM", "edits", "muster", "reports"]  # importing an action registers its tag, so that stored ones open
