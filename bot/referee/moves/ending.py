"""Ending a battle, and taking that back."""

from bot.battle import Battle, Request, Result
from bot.referee.move import Decision, GmMove, Move, MoveContext, asking
from bot.referee.moves.play import played
from bot.rules.core import Refusal, Ruling, listed, plural
from bot.rules.core.phases import Withdraw
from bot.rules.core.prompts import reopened


def ended(ctx: MoveContext, how: str, winner: int | None) -> Decision:
    battle = ctx.battle
    game, system = battle.game, battle.system
    verdict = "no winner" if winner is None else f"victory for {battle.sides[winner]}"
    ruling = Ruling.saying(f"{battle.name} is over: {verdict}", how, f"It ended in {game.when}.", *system.summary(game))
    for side, name in enumerate(battle.sides):
        units = list(filter(system.worth_listing, game.of_side(side)))
        title = f"{name}: {sum(map(system.in_play, units))} of {plural(len(units), 'unit')} still in the fight"
        ruling = ruling.adding(title, *(f"{unit.name}: {system.glance(game, unit)}" for unit in units))
    result = Result(winner=winner, how=how, at=ctx.call.now)
    return Decision(battle.but(result=result), ruling.but(chart=system.chart(game)), "end")


def agreed_end(ctx: MoveContext) -> Decision:
    battle = ctx.battle
    return ended(ctx, battle.game.verdict or "Ended by agreement.", battle.system.winner(battle.game))


def one_more_agrees(ctx: MoveContext, request: Request, rest: list[int]) -> Decision:
    """Some sides have agreed to a request, and the `rest` have not yet."""
    battle = ctx.battle
    requests = tuple(old.but(needs=tuple(rest)) if old is request else old for old in battle.requests)
    waiting = f"Still waiting for {listed(battle.sides[side] for side in rest)}."
    return Decision(
        battle.but(requests=requests), Ruling.saying(f"{ctx.call.user.name} agrees to {request.text}", waiting)
    )


class Concede(Move, tag="concede"):
    """Give up. With three sides or more, the others fight on."""

    async def decide(self, ctx: MoveContext) -> Decision:
        battle, side = ctx.battle, ctx.require_side()
        if side in battle.game.conceded:
            raise Refusal(f"You have already conceded for {battle.sides[side]}. The other sides are fighting on.")
        if len(rest := [other for other in battle.game.playing if other != side]) > 1:
            return await played(ctx, Withdraw(side=side))
        return ended(ctx, f"{battle.sides[side]} conceded.", rest[0] if rest else None)


class End(Move, tag="end"):
    """End the battle, once every side agrees. A GM needs nobody's agreement."""

    async def decide(self, ctx: MoveContext) -> Decision:
        battle = ctx.battle
        if ctx.call.gm:
            return _ended_by_gm(ctx, battle.system.winner(battle.game))
        if not any(battle.seats) and battle.starter.id == ctx.call.user.id:
            return agreed_end(ctx)
        side = ctx.require_side()
        for request in battle.requests:
            if request.kind == "end" and side in request.needs:
                rest = [other for other in request.needs if other != side]
                return one_more_agrees(ctx, request, rest) if rest else agreed_end(ctx)
        if not ctx.opponents:
            return agreed_end(ctx)
        winner = battle.system.winner(battle.game)
        outcome = "There would be no winner." if winner is None else f"{battle.sides[winner]} would win."
        return asking(ctx, "end", ctx.opponents, "end the battle", outcome)


class GmEnd(GmMove, tag="gm-end"):
    """End the battle, naming the winner where it was decided at the table."""

    winner: str | None = None
    draw: bool = False

    async def decide(self, ctx: MoveContext) -> Decision:
        battle = ctx.battle
        if self.winner is not None and self.draw:
            raise Refusal("A battle cannot have a winner and be a draw. Give one of the two.")
        if self.winner is not None:
            return _ended_by_gm(ctx, battle.game.find_side(self.winner))
        return _ended_by_gm(ctx, None if self.draw else battle.system.winner(battle.game))


class Reopen(GmMove, tag="reopen"):
    """Take up an ended battle where it stopped, in the caller's channel."""

    async def decide(self, ctx: MoveContext) -> Decision:
        battle = ctx.battle
        if battle.live:
            raise Refusal(f"{battle.name} has not ended. Choose an ended battle, or bring this one here with /gm move.")
        return _resumed(battle.but(result=None, channel=ctx.call.channel), f"{battle.name} is open again")


class MoveBattle(GmMove, tag="move-battle"):
    """Carry on in another channel."""

    channel: int
    channel_name: str

    async def decide(self, ctx: MoveContext) -> Decision:
        battle = ctx.battle
        if not battle.live:
            raise Refusal(f"{battle.name} has ended. Use /gm reopen in the channel where you want it.")
        if battle.channel == self.channel:
            raise Refusal(f"{battle.name} is already in that channel. Choose another.")
        return _resumed(battle.but(channel=self.channel), f"{battle.name} moves to #{self.channel_name}")


def _ended_by_gm(ctx: MoveContext, winner: int | None) -> Decision:
    decision = ended(ctx, ctx.battle.game.verdict or "Ended by a GM.", winner)
    decision.gm, decision.alerts = "as GM", True
    return decision


def _resumed(battle: Battle, headline: str) -> Decision:
    ruling = reopened(Ruling.saying(headline, f"Play goes on from {battle.game.when}."), battle.game)
    return Decision(battle.but(epoch=battle.epoch + 1), ruling, recap=True, restarts_clocks=True)
