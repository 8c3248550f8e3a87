"""What is kept about a battle and a server, beyond the game itself."""

from bot.battle.model import Battle, Card, Head, Nudge, Pickup, Request, Result, Standing, Wait
from bot.battle.server import DEFAULT_INTERVAL, Preferences, Server

__all__ = [
    "DEFAULT_INTERVAL",
    "Battle",
    "Card",
    "Head",
    "Nudge",
    "Pickup",
    "Preferences",
    "Request",
    "Result",
    "Server",
    "Standing",
    "Wait",
]
