"""Moves that go to the rules."""

from typing import Any

from bot.battle import Battle
from bot.referee.move import Decision, GmMove, Move, MoveContext
from bot.referee.moves.seats import seated
from bot.rules.core import SETUP, Action, Actor, Party, Player, Refusal, Ruling, listed, pick, tidy
from bot.rules.core.edits import is_edit, is_play
from bot.rules.core.engine import Outcome, apply
from bot.rules.core.notation import Expression
from bot.rules.core.phases import DoneFor
from bot.rules.core.procedure import Prompt, StoredAction
from bot.rules.core.prompts import Answer, AnswerFor


async def played(ctx: MoveContext, action: Action, actor: Actor | None = None) -> Decision:
    """Ask the rules."""
    battle = ctx.battle
    outcome = apply(battle.system, battle.game, action, await ctx.for_rules(actor))
    others = [battle.sides[side] for side in sorted(outcome.acted_for)]
    after = battle.but(game=battle.game if outcome.kind == "table" else outcome.game, standing=outcome.standing)
    ruling = outcome.ruling
    # In play a unit only inherits its player, as a flight does from its ship, and that player may since have left.
    if action.edit in ("muster", "record"):
        after, ruling = _seat_new_owners(battle, after, outcome)
    packed, in_play = action.pack(), battle.begun or battle.game.phase != SETUP
    return Decision(
        after.but(begun=in_play or is_play(packed, bool(ruling.rolls))),
        ruling,
        outcome.kind,
        outcome.touched,
        outcome.acted_for,
        gm=(f"as GM, for {listed(others)}" if others else "as GM") if outcome.by_gm_power else None,
        # Only a strict battle has a set-up in which all know that fleets are still being put right.
        alerts=outcome.by_gm_power or ((in_play or not battle.game.strict) and is_edit(packed, in_play)),
        action=outcome.logged_as or packed,
    )


def _seat_new_owners(before: Battle, battle: Battle, outcome: Outcome[Any, Any]) -> tuple[Battle, Ruling]:
    """Naming a player for a unit is that side's approval, so one who has no seat is given one."""
    ruling = outcome.ruling
    for unit in filter(None, map(battle.game.units.get, outcome.touched)):
        old = before.game.units.get(unit.id)
        if unit.player and unit.side is not None and (old is None or old.player is not unit.player):
            if unit.side in battle.computer_sides:
                raise Refusal(
                    f"The computer plays {battle.sides[unit.side]}, and plays alone. Name nobody, or have "
                    f"{unit.player.name} take the side with /battle join.",
                    "T22",
                )
            if (side := battle.side_of(unit.player.id)) is None:
                battle = seated(battle, unit.player, unit.side)
                ruling = ruling.adding("New player", f"{unit.player.name} joins {battle.sides[unit.side]}.")
            elif side != unit.side:
                raise Refusal(
                    f"{unit.player.name} plays {battle.sides[side]}. Name someone who is not on another side."
                )
    return battle, ruling


class PlayAction(Move, tag="play"):
    """Play an action, of one system or, with no `system`, of any."""

    action: StoredAction
    system: str | None = None

    async def decide(self, ctx: MoveContext) -> Decision:
        ctx.require_system(self.system)
        return await played(ctx, self.action)


class GmAction(GmMove, tag="gm-play"):
    """Play an action through a GM command."""

    action: StoredAction

    async def decide(self, ctx: MoveContext) -> Decision:
        decision = await played(ctx, self.action)
        decision.alerts = True
        return decision


class GmAnswer(GmMove, tag="gm-answer"):
    """Answer the open prompt or, of several, the one that a unit is in."""

    choice: str
    unit: str | None = None

    async def decide(self, ctx: MoveContext) -> Decision:
        prompt = self._prompt(ctx.battle)
        choice = pick(self.choice, {choice.label: choice for choice in prompt.ask.choices}, "answer")
        return await played(ctx, Answer(prompt=prompt.id, choice=choice.key))

    def _prompt(self, battle: Battle) -> Prompt:
        game = battle.game
        if not game.prompts:
            raise Refusal("No prompt is open. /battle status shows who is due; /gm next ends their phase.", "T3")
        if self.unit is None and len(game.prompts) == 1:
            return game.prompts[0]
        if self.unit is None or (prompt := game.holding(game.find(self.unit))) is None:
            held = listed((game.units[unit].name for each in game.prompts for unit in each.units[:2]), "or")
            raise Refusal(f"Say which prompt, with the unit option: {held}.", "T3")
        return prompt


class PassFor(Move, tag="pass-for"):
    """Take the cautious answer for a party that has let three reminders go by, or pass its phases before `to`."""

    wait: str
    to: str | None = None

    async def decide(self, ctx: MoveContext) -> Decision:
        battle = ctx.battle
        wait = next(wait for wait in battle.waits if wait.key == self.wait)
        if not (ctx.call.gm or battle.may_pass(ctx.call.user.id)):
            ctx.require_side()
        action: Action = DoneFor(party=wait.party, to=self.to)
        for prompt in battle.game.prompts:
            if prompt.id == wait.prompt:
                action = AnswerFor(prompt=prompt.id, choice=prompt.ask.cautious)
        decision = await played(ctx, action, _standing_in(battle, wait.party, ctx.call.user))
        decision.alerts, decision.absent = True, wait.party
        note = f"{ctx.call.user.name} did this for {wait.who}, after three unanswered reminders (T7)."
        decision.ruling = decision.ruling.adding("Passed for an absent player", note)
        return decision


def _standing_in(battle: Battle, party: Party, user: Player) -> Actor:
    """One who speaks for an absent party, with none of a GM's powers."""
    seats = [players or (user,) * (side == party.side) for side, players in enumerate(battle.seats)]
    return Actor(party.among(seats)[0].id, seats=seats)


class RollDice(Move, tag="roll"):
    """Roll any dice into the log. Anyone in the channel may."""

    dice: str
    reason: str | None = None

    async def decide(self, ctx: MoveContext) -> Decision:
        return Decision(ctx.battle, Expression.parse(self.dice).roll(ctx.dice, tidy(self.reason or "")))
