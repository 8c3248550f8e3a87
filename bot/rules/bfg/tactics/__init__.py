"""How the computer plays Gothic on a table. Only the worker loads this."""

from bot.rules.bfg.tactics.cadet import Cadet
from bot.rules.bfg.tactics.captain import Captain

TACTICS = {"cadet": Cadet(), "captain": Captain()}
