"""The one path: lock the channel, ask the move, write one transaction. It knows nothing of Discord."""

from bot.referee.move import Call, Move
from bot.referee.referee import Referee

__all__ = ["Call", "Move", "Referee"]
