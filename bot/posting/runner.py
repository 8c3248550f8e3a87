"""Rule, post, refresh the board. A move needs no interaction: with none to answer, it is posted in the channel."""

from dataclasses import dataclass

from bot.battle.model import Battle
from bot.ledger.entry import StoredEntry
from bot.posting.boards import Boards
from bot.posting.driver import Driver
from bot.posting.poster import Poster
from bot.posting.reply import Reply
from bot.referee import Call, Move, Referee
from bot.referee.entries import Unsealed
from bot.rules.core import Refusal
from bot.runtime.gate import Gate
from bot.store.battles import Stub


@dataclass(frozen=True, slots=True)
class MoveRunner:
    """Takes a move from the referee to the channel. The bot does not stop while one is on its way."""

    referee: Referee
    poster: Poster
    boards: Boards
    gate: Gate
    driver: Driver

    async def run(
        self, call: Call, move: Move, reply: Reply | None = None, subject: Stub | None = None, into: int | None = None
    ) -> Battle:
        """Make a move and post its ruling, as `reply` if it can be. A refusal is raised."""
        with self.gate:
            try:
                battle, stored = await self.referee.rule(call, move, subject, into)
            except Unsealed:
                battle, stored = await self._after_the_seal(call, move, reply)
            try:
                await self.poster.deliver(battle, stored, reply)
            finally:
                if not battle.pickup:
                    self.boards.refresh(battle.id, battle.channel)
                self.driver.wake(battle)
            return battle

    async def _after_the_seal(self, call: Call, move: Move, reply: Reply | None) -> tuple[Battle, StoredEntry]:
        """No die was drawn. Post the seal, or wait for the post that is under way, and then make the move."""
        await self.poster.drain(call.channel, reply if reply and reply.channel == call.channel else None)
        try:
            return await self.referee.rule(call, move)
        except Unsealed:
            message = "No dice are rolled until the seal is posted, and Discord has not taken it. Try again soon."
            raise Refusal(message, "T6") from None
