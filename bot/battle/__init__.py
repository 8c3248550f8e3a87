"""What is kept about a battle and a server, beyond the game itself."""

from bot.battle.model import Battle, BattleInfo, Head, Nudge, Pickup, Request, Result, Wait
from bot.battle.server import DEFAULT_INTERVAL, Preferences, Server

__all__ = [
    "DEFAULT_INTERVAL",
    "Battle",
    "BattleInfo",
    "Head",
    "Nudge",
    "Pickup",
    "Preferences",
    "Request",
    "Result",
    "Server",
    "Wait",
]
