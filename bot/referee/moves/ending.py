"""Ending a battle, and taking that back."""

from bot.battle import Battle, Request, Result
from bot.fleets.campaign import counts
from bot.referee.move import Decision, GmMove, Move, MoveContext, asking
from bot.referee.moves.play import played
from bot.rules.core import Refusal, Ruling, Verdict, listed, plural
from bot.rules.core.phases import Withdraw
from bot.rules.core.prompts import reopened
from bot.rules.core.verdicts import outcome_line
from bot.rules.core.words import score_line


def ended(ctx: MoveContext, verdict: Verdict) -> Decision:
    battle = ctx.battle
    game, system = battle.game, battle.system
    who = "no winner" if verdict.winner is None else f"victory for {battle.sides[verdict.winner]}"
    lines = (
        verdict.reason,
        score_line(battle.sides, verdict.score) or _why_no_score(battle),
        f"It ended in {game.when}.",
    )
    ruling = Ruling.saying(f"{battle.name} is over: {who}", *lines, *system.summary(game))
    for side, name in enumerate(battle.sides):
        units = list(filter(system.worth_listing, game.of_side(side)))
        title = f"{name}: {sum(map(system.in_play, units))} of {plural(len(units), 'unit')} still in the fight"
        ruling = ruling.adding(title, *(f"{unit.name}: {system.glance(game, unit)}" for unit in units))
    result = Result(
        winner=verdict.winner, how=verdict.reason, at=ctx.call.now, score=verdict.score, conceded=game.conceded
    )
    return Decision(battle.but(result=result), ruling.but(chart=system.chart(game)), "end")


def agreed_end(ctx: MoveContext, winner: int | None = None, draw: bool = False) -> Decision:
    return ended(ctx, _agreed(ctx, winner, draw))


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
        if (kept := battle.system.result(battle.game)) and kept.winner in (side, None):
            raise _already_decided(battle, kept)
        if len(rest := [other for other in battle.game.playing if other != side]) > 1:
            return await played(ctx, Withdraw(side=side))
        reason = f"{battle.sides[side]} conceded."
        winner = kept.winner if kept else next(iter(rest), None)
        return ended(ctx, _as_it_stands(ctx, reason).but(reason=reason, winner=winner))


class End(Move, tag="end"):
    """End the battle, once every side agrees; on a `winner` or a `draw`, if one is named. A GM needs no agreement."""

    winner: str | None = None
    draw: bool = False

    async def decide(self, ctx: MoveContext) -> Decision:
        battle, winner = ctx.battle, _named(ctx.battle, self.winner, self.draw)
        if ctx.call.gm:
            return _ended_by_gm(ctx, winner, self.draw)
        unattended = not battle.players(range(len(battle.sides)))
        if unattended and (battle.starter.id == ctx.call.user.id or all(battle.seats)):
            return agreed_end(ctx, winner, self.draw)
        side, verdict = ctx.require_side(), _agreed(ctx, winner, self.draw)
        for request in battle.requests:
            same = (request.winner, request.draw) == (winner, self.draw)
            if request.kind == "end" and side in request.needs and same:
                rest = [other for other in request.needs if other != side]
                return one_more_agrees(ctx, request, rest) if rest else ended(ctx, verdict)
        return self._asking(ctx, winner, verdict) if ctx.opponents else ended(ctx, verdict)

    def _asking(self, ctx: MoveContext, winner: int | None, verdict: Verdict) -> Decision:
        sides = ctx.battle.sides
        terms = " as a draw" if self.draw else "" if winner is None else f" with victory for {sides[winner]}"
        outcome = "There would be no winner." if verdict.winner is None else f"{sides[verdict.winner]} would win."
        decision = asking(
            ctx, "end", ctx.opponents, f"end the battle{terms}", outcome, score_line(sides, verdict.score)
        )
        *others, request = decision.battle.requests
        decision.battle = decision.battle.but(requests=(*others, request.but(winner=winner, draw=self.draw)))
        return decision


class GmEnd(GmMove, tag="gm-end"):
    """End the battle, naming the winner where it was decided at the table."""

    winner: str | None = None
    draw: bool = False

    async def decide(self, ctx: MoveContext) -> Decision:
        return _ended_by_gm(ctx, _named(ctx.battle, self.winner, self.draw), self.draw)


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


def _as_it_stands(ctx: MoveContext, reason: str) -> Verdict:
    return ctx.battle.system.result_if_ended(ctx.battle.game, reason)


def _already_decided(battle: Battle, kept: Verdict) -> Refusal:
    return Refusal(
        f"The battle is already decided. {kept.reason} {outcome_line(battle.sides, kept.winner, ())} "
        "End it with /battle end. Only an undo or a GM can change the result.",
        "T20",
    )


def _named(battle: Battle, winner: str | None, draw: bool) -> int | None:
    if winner is not None and draw:
        raise Refusal("A battle cannot have a winner and be a draw. Give one of the two.")
    return None if winner is None else battle.game.find_side(winner)


def _agreed(ctx: MoveContext, winner: int | None, draw: bool) -> Verdict:
    battle, verdict = ctx.battle, _as_it_stands(ctx, "Ended by agreement.")
    if (winner is None and not draw) or winner == verdict.winner:
        return verdict
    if battle.game.verdict:
        raise _already_decided(battle, verdict)
    stand_ins = [battle.sides[side] for side in battle.computer_sides if side != winner]
    if stand_ins and counts(battle, computer=ctx.server.computer_counts):
        raise Refusal(
            f"This battle counts in the standings, so the computer will not agree to that for {listed(stand_ins)}. "
            "Play on, end it as it stands with /battle end alone, or ask a GM.",
            "T22",
        )
    if winner in battle.game.conceded:
        raise Refusal(f"{battle.sides[winner]} conceded, and so cannot win. Name a side that is still playing.")
    return verdict.but(winner=winner)


def _why_no_score(battle: Battle) -> str:
    unpriced = battle.system.unpriced(battle.game)
    if not unpriced or all(battle.system.points(unit) is None for unit in battle.game.units.values()):
        return ""
    more = f" and {len(unpriced) - 1} more" if unpriced[1:] else ""
    return f"There is no score, since no points are set for {unpriced[0].name}{more}."


def _ended_by_gm(ctx: MoveContext, winner: int | None, draw: bool) -> Decision:
    verdict = _as_it_stands(ctx, "Ended by a GM.")
    if (winner is not None or draw) and winner != verdict.winner:
        was = f"A GM changed the result. It was: {verdict.reason} {outcome_line(ctx.battle.sides, verdict.winner, ())}"
        verdict = verdict.but(winner=winner, reason=was if ctx.battle.game.verdict else verdict.reason)
    decision = ended(ctx, verdict)
    decision.gm, decision.alerts = "as GM", True
    return decision


def _resumed(battle: Battle, headline: str) -> Decision:
    ruling = reopened(Ruling.saying(headline, f"Play goes on from {battle.game.when}."), battle.game)
    return Decision(battle.but(epoch=battle.epoch + 1), ruling, recap=True, restarts_clocks=True)
