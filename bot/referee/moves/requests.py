"""Answering a request to join, undo or end."""

from bot.battle import Battle, Request
from bot.referee.move import Decision, Move, MoveContext
from bot.referee.moves.ending import agreed_end, one_more_agrees
from bot.referee.moves.seats import joined
from bot.referee.moves.undo import undoable, undone
from bot.rules.core import Refusal, Ruling, listed


class _OnRequest(Move):
    request: int

    def find(self, battle: Battle) -> Request:
        return next(request for request in battle.requests if request.id == self.request)

    def answerer(self, ctx: MoveContext, request: Request) -> str | None:
        """Refuse unless the caller may answer. If that takes a GM's powers, say so."""
        if set(ctx.actor.sides) & set(request.needs):
            return None
        asked = listed(ctx.battle.sides[side] for side in request.needs)
        if not ctx.call.gm:
            raise Refusal(f"That is for {asked} to answer, or a GM. Leave it to them.", "T1")
        return f"as GM, for {asked}"


class Agree(_OnRequest, tag="agree"):
    """Agree for one's side. A GM agrees for all."""

    async def decide(self, ctx: MoveContext) -> Decision:
        request = self.find(ctx.battle)
        gm = self.answerer(ctx, request)
        if rest := [] if gm else [side for side in request.needs if side not in ctx.actor.sides]:
            return one_more_agrees(ctx, request, rest)
        decision = await _granted(ctx, request)
        decision.ruling = decision.ruling.adding("Agreed", f"{request.by.name} asked, and {ctx.call.user.name} agreed.")
        decision.gm, decision.alerts = gm, gm is not None and request.kind != "join"
        return decision


class Refuse(_OnRequest, tag="refuse"):
    """One no is enough."""

    async def decide(self, ctx: MoveContext) -> Decision:
        request = self.find(ctx.battle)
        gm = self.answerer(ctx, request)
        decision = _dropped(ctx, request, f"{ctx.call.user.name} refuses {request.by.name}'s request to {request.text}")
        decision.gm = gm
        return decision


class WithdrawRequest(_OnRequest, tag="withdraw-request"):
    """Take back one's own request."""

    async def decide(self, ctx: MoveContext) -> Decision:
        request = self.find(ctx.battle)
        if request.by.id != ctx.call.user.id:
            raise Refusal(f"Only {request.by.name} can withdraw that. If it is put to you, press Refuse.", "T1")
        return _dropped(ctx, request, f"{request.by.name} no longer asks to {request.text}")


async def _granted(ctx: MoveContext, request: Request) -> Decision:
    match request.kind:
        case "join":
            return joined(ctx.battle, request.by, request.needs[0])
        case "undo":
            return undone(ctx, await undoable(ctx))
        case "end":
            return agreed_end(ctx, request.winner, request.draw)


def _dropped(ctx: MoveContext, request: Request, headline: str) -> Decision:
    requests = tuple(other for other in ctx.battle.requests if other is not request)
    return Decision(ctx.battle.but(requests=requests), Ruling(headline=headline))
