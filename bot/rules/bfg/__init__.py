"""Battlefleet Gothic, with the Collision! house rule. The models are on the players' own table."""

from bot.rules.bfg.system import Gothic

SYSTEM = Gothic()
