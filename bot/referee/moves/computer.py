"""Giving a side to the computer, and the moves that it makes."""

from collections.abc import Iterator

from bot.battle import Battle, Wait
from bot.battle.computer import awaiting_computer, cannot_play, computer_due, computer_for
from bot.referee.move import Decision, Move, MoveContext, Overtaken
from bot.referee.moves.play import played
from bot.rules.core import SETUP, Action, Party, Player, Refusal, Ruling, listed
from bot.rules.core.phases import Done
from bot.rules.core.procedure import StoredAction
from bot.rules.core.prompts import Answer
from bot.rules.core.tactics import Level

FOR_THE_LATE = "late"  # marks the logged action of one who gave away a late player's side


def with_computer(battle: Battle, side: int, level: Level) -> Battle:
    """The battle with the computer in the place of a side's players."""
    if refusal := cannot_play(battle):
        raise refusal
    if side in battle.game.conceded:
        raise Refusal(f"{battle.sides[side]} has conceded, so there is nothing to play. Choose another side.")
    return battle.but(seats=(*battle.seats[:side], (computer_for(side, level),), *battle.seats[side + 1 :]))


def fleets_wanted(battle: Battle) -> Iterator[str]:
    """How to arm each of the computer's sides that has no units."""
    for side in battle.computer_sides if battle.game.phase == SETUP else ():
        if not any(battle.game.of_side(side)):
            yield (
                f"The computer needs a fleet: add or import it as you do your own, with side:{battle.sides[side]}. "
                "It sets up as soon as it has a unit and everyone else has finished."
            )


def is_abandoned(battle: Battle, side: int) -> bool:
    """Whether all of a side's players have let their reminders go by."""
    late = {p.id for wait in battle.waits if wait.passable for p in wait.party.among(battle.seats)}
    return any(wait.passable and wait.party.side == side for wait in battle.waits) and late >= {*battle.players([side])}


class GiveToComputer(Move, tag="computer"):
    """Have the computer play a side, or change its level there."""

    side: str
    level: Level = "captain"

    async def decide(self, ctx: MoveContext) -> Decision:
        before, user = ctx.battle, ctx.call.user
        side = before.game.find_side(self.side)
        battle, name = with_computer(before, side, self.level), before.sides[side]
        if battle.seats == before.seats:
            raise Refusal(f"The computer already plays {name} as {self.level}. /battle join takes the side back.")
        unseated = [player for player in before.seats[side] if not player.is_computer]
        others = [player for player in unseated if player.id != user.id]
        by_gm = self._takes_a_gm(ctx, side, listed(player.name for player in others))
        by_gm |= self._weakens_a_stand_in(ctx, side, others)
        if not by_gm:  # being replaced for lateness is no way out of a defeat
            battle = battle.but(left=(*battle.left, *(Party(side=side, player=player) for player in others)))
        battle, lapsed = _without_its_say(battle, side)
        ruling = Ruling.saying(
            f"The computer plays {name}, as {self.level}",
            f"It takes over from {listed(player.name for player in unseated)}." if unseated else "",
            "/battle join takes the side back.",
            *fleets_wanted(battle),
            *lapsed,
        )
        action = self.pack() | ({FOR_THE_LATE: True} if others and not by_gm else {})
        return Decision(battle, ruling, gm="as GM" if by_gm else None, alerts=bool(others), action=action)

    def _takes_a_gm(self, ctx: MoveContext, side: int, others: str) -> bool:
        """Refuse unless the caller may give this side away, and say whether only a GM could."""
        battle = ctx.battle
        if battle.may_pass(ctx.call.user.id) and (not others or is_abandoned(battle, side)):
            return False
        if ctx.call.gm:
            return True
        ctx.require_side()
        advice = "To leave it to them, use /battle leave" if side in ctx.actor.sides else "Leave it to them"
        raise Refusal(f"{battle.sides[side]} is played by {others}. {advice}, or ask a GM.", "T22")

    def _weakens_a_stand_in(self, ctx: MoveContext, side: int, unseated: list[Player]) -> bool:
        """Whoever answers for a side's defeat is owed the better level, unless they or a GM choose otherwise."""
        gone = (party.player for party in ctx.battle.left if party.side == side and party.player)
        names = listed(player.name for player in (*unseated, *gone) if player.id != ctx.call.user.id)
        if self.level == "captain" or not names:
            return False
        if not ctx.call.gm:
            raise Refusal(f"The computer stands in for {names}, so it plays as captain. Leave level out.", "T22")
        return True


def _without_its_say(battle: Battle, side: int) -> tuple[Battle, list[str]]:
    """The computer is never asked to agree, so no open request may be left waiting for it."""
    requests = [each.but(needs=tuple(need for need in each.needs if need != side)) for each in battle.requests]
    lapsed = [f"{each.by.name} may now {each.text}, by asking again." for each in requests if not each.needs]
    return battle.but(requests=tuple(each for each in requests if each.needs)), lapsed


class NextTurn(Move, tag="next-turn"):
    """Let the computer play to the end of this turn. Anyone may, as anyone could take its side."""

    async def decide(self, ctx: MoveContext) -> Decision:
        battle = ctx.battle
        if awaiting_computer(battle) is None or computer_due(battle):
            raise Overtaken
        ruling = Ruling(headline=f"{ctx.call.user.name} has the computer play turn {battle.game.turn}")
        return Decision(battle.but(computer_until=battle.game.turn), ruling, "command")


class ComputerMove(Move):
    """What the computer thought of in one `version` of the game. It is made only if that still stands."""

    battle: int
    version: int

    async def decide(self, ctx: MoveContext) -> Decision:
        found = ctx.found
        wait = computer_due(found) if found and (found.id, found.version) == (self.battle, self.version) else None
        if wait is None or ctx.battle.seats[wait.party.side] != (ctx.call.user,):
            raise Overtaken
        return await self.decide_for(ctx, wait)

    async def decide_for(self, ctx: MoveContext, wait: Wait) -> Decision:
        raise NotImplementedError


class ComputerPlays(ComputerMove, tag="computer-plays"):
    """Play the action that it chose."""

    action: StoredAction

    async def decide_for(self, ctx: MoveContext, wait: Wait) -> Decision:
        return await played(ctx, self.action)


class ComputerPasses(ComputerMove, tag="computer-passes"):
    """Take the cautious answer, or finish the phase, and say why."""

    why: str

    async def decide_for(self, ctx: MoveContext, wait: Wait) -> Decision:
        prompts = (prompt for prompt in ctx.battle.game.prompts if prompt.id == wait.prompt)
        answers = (Answer(prompt=prompt.id, choice=prompt.ask.cautious) for prompt in prompts)
        action: Action = next(answers, None) or Done()
        decision = await played(ctx, action)
        decision.reason = f"{self.why}, so it {'took the cautious answer' if wait.prompt else 'passed'}."
        return decision


class ComputerStops(ComputerMove, tag="computer-stops"):
    """It cannot even pass, so it waits for a person."""

    why: str

    async def decide_for(self, ctx: MoveContext, wait: Wait) -> Decision:
        advice = "Press Next turn to have it try again, or take its side with /battle join."
        ruling = Ruling.saying(f"The computer cannot go on for {wait.who}", self.why, advice, tone="failure")
        return Decision(ctx.battle.but(computer_until=0), ruling)
