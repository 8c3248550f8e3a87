"""A Call to Arms, second edition, with the Skin Dancing house rule."""

from bot.rules.acta import reports
from bot.rules.acta.system import ACallToArms

SYSTEM = ACallToArms()

__all__ = ["SYSTEM", "reports"]  # importing an action registers its tag, so that stored ones open
