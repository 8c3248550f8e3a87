"""What the computer values on the bot's table, in victory points. Only the worker loads this."""

from bot.rules.acta.tactics.cadet import Cadet
from bot.rules.acta.tactics.captain import Captain

TACTICS = {"cadet": Cadet(), "captain": Captain()}
