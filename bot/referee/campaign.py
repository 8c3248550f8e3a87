"""What a move leaves for the campaign: who brought each unit, what was removed, who left, and fleets going home."""

from contextlib import AsyncExitStack
from dataclasses import replace

from bot.battle import Battle
from bot.battle.fleet import Fleet
from bot.fleets.saving import homecoming, is_in
from bot.ledger.entry import Button
from bot.referee.move import Decision, MoveContext
from bot.referee.moves.fleets import holding, require_at_home
from bot.rules.core import AnyGame, Party
from bot.rules.core.manifest import AnyManifest
from bot.rules.core.state import MAX_UNITS, Origin, Removed
from bot.rules.manifests import find_manifest

SAVE = "save-fleet"  # the route of the button under a final summary


async def for_the_campaign(
    ctx: MoveContext, before: Battle | None, decision: Decision, held: AsyncExitStack
) -> Decision:
    """Where fleets are concerned, their lock is `held` until the move has been written."""
    if before is None or before.pickup:
        return decision
    if decision.loads:
        await held.enter_async_context(holding(ctx.store, before.guild, decision.loads, before))
    elif decision.battle.live and (decision.kind == "undo" or not before.live):
        await held.enter_async_context(ctx.store.fleets.lock(before.guild))
        await _require_free_to_return(ctx, before, decision.battle)
    battle, manifest = decision.battle, find_manifest(before.system_key)
    if battle.seats != before.seats:
        battle = battle.but(left=_left(ctx, before, battle))
    if manifest and decision.kind in ("command", "answer"):
        battle = battle.but(game=_with_records(ctx, manifest, before.game, decision))
    decision.battle = battle
    if manifest and battle.carries_over and before.live and not battle.live:
        await held.enter_async_context(ctx.store.fleets.lock(battle.guild))
        return await _going_home(ctx, decision)
    return decision


def save_button(battle: Battle) -> tuple[Button, ...]:
    if battle.pickup or battle.carries_over or not battle.game.units or not find_manifest(battle.system_key):
        return ()
    return (Button(id=f"{SAVE}:{battle.id}", label="Save my fleet", style="primary"),)


async def _require_free_to_return(ctx: MoveContext, before: Battle, battle: Battle) -> None:
    """An undo or a reopening can bring back a fleet that has since gone to another battle."""
    for fleet in await ctx.store.fleets.of(battle.guild):
        if is_in(fleet, battle) and not (before.live and is_in(fleet, before)):
            await require_at_home(ctx.store, battle.guild, fleet, battle)


def _left(ctx: MoveContext, before: Battle, battle: Battle) -> tuple[Party, ...]:
    """Before the fight begins, a player may change sides or hand theirs on at no cost."""
    user, left = ctx.call.user, battle.left
    if (side := before.side_of(user.id)) is not None and battle.side_of(user.id) != side:
        left = (*left, Party(side=side, player=user))
    begun = battle.system.joined(battle.game)

    def answers(party: Party) -> bool:
        seat = battle.side_of(party.player.id) if party.player else None
        return seat != party.side if begun else seat is None and not battle.seats[party.side]

    return tuple(filter(answers, {party.key: party for party in left}.values()))


def _with_records(ctx: MoveContext, manifest: AnyManifest, before: AnyGame, decision: Decision) -> AnyGame:
    """They are kept in the game, so that an undo takes them back."""
    game = decision.battle.game
    own = None if ctx.call.user.is_computer else ctx.side
    for unit_id in decision.touched:
        old, new = before.units.get(unit_id), game.units.get(unit_id)
        if old is None and new and new.origin is None and new.side is not None and new.side == own:
            game = game.but(units=game.units | {unit_id: new.but(origin=Origin(owner=ctx.call.user.id, side=new.side))})
        elif new is None and old and old.side is not None and (cells := manifest.row(before, old)):
            unhurt = cells.keys().isdisjoint(manifest.of_role("damage"))
            gone = Removed(id=old.id, side=old.side, origin=old.origin, cells=cells, unhurt=unhurt)
            removed = (gone, *game.removed) if gone.unhurt else (*game.removed, gone)  # the first are dropped first
            game = game.but(removed=removed[-MAX_UNITS:])
    return game


async def _going_home(ctx: MoveContext, decision: Decision) -> Decision:
    """The fleets are written with the entry that ends the battle, so neither can happen without the other."""
    outcomes = list(homecoming(decision.battle, await ctx.store.fleets.of(decision.battle.guild)))
    lines = (f"{each.title}: {each.summary}." if isinstance(each, Fleet) else each.message for each in outcomes)
    saves = tuple(each.but(saved=ctx.call.now) for each in outcomes if isinstance(each, Fleet))
    return replace(decision, ruling=decision.ruling.adding("Carried over", *lines), saves=saves)
