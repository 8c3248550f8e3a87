"""Battlefleet Gothic, with the Collision! house rule. The models are on the players' own table."""

from bot.rules.bfg import fire, ram
from bot.rules.bfg.system import Gothic

SYSTEM = Gothic()

__all__ = ["SYSTEM", "fire", "ram"]  # importing an action registers its tag, so that stored ones open
