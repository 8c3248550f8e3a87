"""Pickup rulings: one disputed roll, where no battle has been started."""

import math
from dataclasses import replace

from bot.battle import Battle, Pickup
from bot.referee.move import Call, Decision, Move, MoveContext
from bot.referee.moves.play import PlayAction, played
from bot.referee.moves.start import new_battle
from bot.rules.core import (
    Action,
    Actor,
    AnySystem,
    Batch,
    Context,
    Party,
    PickupAction,
    Play,
    Player,
    Refusal,
    Ruling,
    plural,
    shown,
)
from bot.rules.core.edits import SetField
from bot.rules.core.engine import judge, new_game
from bot.rules.core.procedure import StoredAction
from bot.rules.registry import systems

SIDES = ("Attacker", "Defender")
FISHING_SECONDS = 60 * 60
ANSWER_SECONDS = 60 * 60
_SNOWFLAKE_MS = 1 << 22


class PlayOrPickup(Move, tag="pickup"):
    """Play an action in the channel's battle or, where there is none, stage it between two fresh ships."""

    system: str
    action: StoredAction
    opponent: Player | None = None

    async def decide(self, ctx: MoveContext) -> Decision:
        if ctx.found and not ctx.found.pickup:
            ctx.require_system(self.system)
            return await played(ctx, self.action)
        battle = await self._staged(ctx)
        return Decision(battle, await _preview(replace(ctx, found=battle)), "start", links=await _earlier(ctx))

    async def _staged(self, ctx: MoveContext) -> Battle:
        system, user = systems()[self.system], ctx.call.user
        if not isinstance(self.action, PickupAction):
            raise TypeError(f"{self.action.tag} cannot be a pickup ruling")
        game = new_game(system, SIDES, ctx.server.rulings.get(system.key), strict=False)
        play = Play(
            system, game, Context(Actor.for_all(ctx.call.user.id, game.sides), classes=await ctx.classes(system))
        )
        try:
            pickup = Pickup(staged=self.action.stage(play))
        except Refusal as refusal:
            why = "No battle has been started here, so this is a pickup ruling, which takes class names."
            raise Refusal(f"{refusal.message}\n{why}", refusal.rule or "T10") from None
        name = f"Pickup: {' v '.join(unit.name for unit in play.game.units.values())}"
        return new_battle(ctx, system, play.game, name, seats=((user,), (self.opponent or user,)), pickup=pickup)


class RollPickup(Move, tag="roll-pickup"):
    """Roll what was staged."""

    async def decide(self, ctx: MoveContext) -> Decision:
        pickup = unrolled(ctx.battle)
        decision = await played(ctx, pickup.staged.action)
        rolled = pickup.but(rolled=True, rolls=(*pickup.rolls, ctx.battle.head.seq))
        decision.battle = decision.battle.but(pickup=rolled)
        decision.links = await _earlier(ctx) if pickup.rolls else ()
        return decision


class EditPickup(Move, tag="edit-pickup"):
    """Take what was typed into the `Edit ships` form, by key. Either player may correct either ship, in public."""

    battle: int
    values: dict[str, str]

    async def decide(self, ctx: MoveContext) -> Decision:
        battle = ctx.battle
        present = form_values(battle if battle.id == self.battle else None)
        if not ctx.call.gm:
            ctx.require_side()
        edits = [
            SetField(unit=battle.game.units[box.unit].name, field=box.field, value=typed)
            for box in unrolled(battle).staged.form
            if (typed := self.values.get(box.key, "").strip()) and typed != present[box.key]
        ]
        both = replace(ctx.actor, seats=((ctx.call.user,),) * len(SIDES))
        decision = await played(ctx, Batch(headline="Ships edited", actions=tuple(edits)), both)
        preview = await _preview(replace(ctx, found=decision.battle))
        decision.ruling = preview.but(changes=decision.ruling.changes)
        return decision


def require_replaceable(pickup: Battle, call: Call) -> None:
    """One that awaits an answer stands for an hour against everyone but its own players."""
    for wait in pickup.waits if pickup.side_of(call.user.id) is None else ():
        if (left := wait.since + ANSWER_SECONDS - call.now) > 0:
            raise Refusal(
                f"{pickup.name} is waiting for {wait.who} to answer, and stands for "
                f"{plural(math.ceil(left / 60), 'more minute')}. Wait for that, or use a thread or another channel.",
                "T10",
            )


def unrolled(battle: Battle | None) -> Pickup:
    if battle is None or battle.pickup is None or battle.pickup.rolled:
        raise Refusal("That pickup ruling has been rolled or replaced. Give the command again for a new one.", "T10")
    return battle.pickup


def form_values(battle: Battle | None) -> dict[str, str]:
    """What each box of the `Edit ships` form holds now."""
    form = unrolled(battle).staged.form
    if battle is None or any(box.unit not in battle.game.units for box in form):
        raise Refusal("One of the two ships has been removed. Give the command again for a new pickup ruling.", "T10")
    return {box.key: shown(battle.system.facts(battle.game, battle.game.units[box.unit])[box.field]) for box in form}


async def _preview(ctx: MoveContext) -> Ruling:
    battle = ctx.battle
    action, context = unrolled(battle).staged.action, await ctx.for_rules(replace(ctx.actor, gm=True))
    if refusal := judge(battle.system, battle.game, action, context):
        raise refusal
    play = Play(battle.system, battle.game, context)
    if isinstance(action, PickupAction):
        action.preview(play)
    ships = [
        f"{unit.name} ({Party(side=unit.side).among(battle.seats)[0].name}): {battle.system.glance(battle.game, unit)}"
        for unit in battle.game.units.values()
        if unit.side is not None and battle.seats[unit.side]
    ]
    ruling = play.written(battle.name).but(settings=play.settings_used)
    return ruling.adding("Ships", *ships, "Nothing has been rolled yet. Edit ships if these are wrong, then Roll.")


async def _earlier(ctx: MoveContext) -> tuple[tuple[str, str], ...]:
    """Links to this hour's other attempts, in this channel or by this player, so that fishing for a roll shows."""
    call, store = ctx.call, ctx.store
    after = call.nonce - FISHING_SECONDS * 1000 * _SNOWFLAKE_MS
    await store.database.flush()
    ended = await store.battles.infos(call.guild, live=False, after=after)
    links = []
    for info in sorted([*ended, *await store.battles.infos(call.guild, live=True, after=after)], key=lambda c: c.id):
        if info.pickup and (info.channel == call.channel or info.starter.id == call.user.id):
            for seq in info.pickup.rolls or (0,):
                (entry,) = await store.log.summaries(info.id, seq, seq)
                outcome = f"{entry.headline}{' (undone)' if entry.voided else ''}" if seq else "not rolled"
                links.append((f"{entry.by}: {outcome}", f"{info.guild}/{info.channel}/{entry.message or ''}"))
    return tuple(links)


def move_for(system: AnySystem, action: Action, opponent: Player | None = None) -> Move:
    """The move that plays one of a system's actions: in the channel's battle or, if it can be, as a pickup ruling."""
    if isinstance(action, PickupAction):
        return PlayOrPickup(system=system.key, action=action, opponent=opponent)
    return PlayAction(action=action, system=system.key)
