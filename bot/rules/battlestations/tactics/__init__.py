"""How the computer plays the Fighter Bay. It flies the fighters, and leaves a starship's figures as they stand."""

from bot.rules.battlestations.tactics.cadet import Cadet
from bot.rules.battlestations.tactics.captain import Captain

TACTICS = {"cadet": Cadet(), "captain": Captain()}
