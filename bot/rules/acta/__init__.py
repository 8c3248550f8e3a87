"""A Call to Arms, second edition, with the Skin Dancing house rule."""

from bot.rules.acta.system import ACallToArms

SYSTEM = ACallToArms()
