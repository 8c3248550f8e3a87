"""A GM who has a seat is a player first. Outside /gm, their powers are used only once they have been asked."""

from contextlib import suppress
from dataclasses import replace

from bot.referee.entries import Unsealed
from bot.referee.move import Decision, Move, MoveContext, Overtaken, StoredMove, decided_as
from bot.rules.core import Faces, Refusal


class AsGm(Move, tag="as-gm"):
    """Make a move with a GM's powers, if the log still ends before entry `seq`, as it did when they were asked."""

    gm_only = True

    battle: int
    seq: int
    move: StoredMove

    async def decide(self, ctx: MoveContext) -> Decision:
        if ctx.found is None or (ctx.found.id, ctx.found.head.seq) != (self.battle, self.seq):
            raise Overtaken
        return await decided_as(self.move, ctx)


class NeedsGmPower(Exception):
    """A move was `refused` to the player, and would be allowed to the GM. Nothing was rolled, and nothing changed."""

    def __init__(self, refused: Refusal, confirmed: AsGm) -> None:
        super().__init__(refused.message)
        self.refused, self.confirmed = refused, confirmed


async def decide(move: Move, ctx: MoveContext) -> Decision:
    """What a move comes to, in the role in which it was made."""
    if move.gm_only or not ctx.call.gm or ctx.found is None or ctx.side is None:
        return await move.decide(ctx)
    try:
        return await move.decide(replace(ctx, call=replace(ctx.call, gm=False)))
    except Refusal as refusal:
        # No move is refused once it has rolled, so one that reaches for the dice would have been accepted.
        with suppress(Unsealed):
            await move.decide(replace(ctx, dice=_Withheld()))
        raise NeedsGmPower(refusal, AsGm(battle=ctx.battle.id, seq=ctx.battle.head.seq, move=move)) from None


class _Withheld:
    """Dice for a move that is only being tried."""

    def roll(self, count: int, sides: int) -> Faces:
        raise Unsealed
