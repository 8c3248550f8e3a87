"""The one path: lock the channel, ask the move, write one transaction. It knows nothing of Discord."""

from bot.referee.referee import Referee, Ruled
from bot.referee.scene import Call, Move

__all__ = ["Call", "Move", "Referee", "Ruled"]
