"""Bringing a saved fleet into a battle."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.battle import Battle
from bot.battle.fleet import Fleet
from bot.fleets.saving import is_from, is_in
from bot.referee.move import Decision, Move, MoveContext
from bot.referee.moves.play import played
from bot.rules.core import Batch, Refusal, fold
from bot.rules.core.state import Origin
from bot.store import Store


async def require_at_home(store: Store, guild: int, fleet: Fleet, here: Battle | None = None) -> None:
    """Refuse if the fleet is in a live battle other than `here`, and either of the two carries damage over."""
    for info in await store.battles.infos(guild, live=True):
        if info.system_key != fleet.system_key or (here and here.id == info.id):
            continue
        there = await store.battles.get(info.id)
        if there and (there.carries_over or (here and here.live and here.carries_over)) and is_in(fleet, there):
            raise Refusal(f"{fleet.name} is still fighting in {there.name}. End that battle first.", "T21")


@asynccontextmanager
async def holding(store: Store, guild: int, fleet: Fleet, here: Battle | None = None) -> AsyncIterator[None]:
    """Lock a fleet that was read earlier, provided that it is at home and still as it was."""
    async with store.fleets.lock(guild):
        if fleet not in await store.fleets.of(guild, fleet.owner.id):
            raise Refusal(f"{fleet.name} has just changed. Look at it with /fleet list, and try again.")
        await require_at_home(store, guild, fleet, here)
        yield


def require_absent(fleet: Fleet, battle: Battle) -> None:
    wrecks = (each for each in battle.game.removed if battle.carries_over and not each.unhurt)
    origins = [*(unit.origin for unit in battle.game.units.values()), *(wreck.origin for wreck in wrecks)]
    if any(is_from(fleet, origin) for origin in origins):
        raise Refusal(f"{fleet.name} is already in this battle. To load it again, first use /battle undo.")


def require_gm_for_fresh(battle: Battle, gm: bool) -> None:
    if battle.carries_over and not gm:
        raise Refusal("Damage carries over in this battle, so fresh takes a GM. Leave it out, or ask one.", "T21")


class LoadFleet(Move, tag="load-fleet"):
    """Play the `batch` that was made from a fleet, and mark each unit with the row that it came from."""

    fleet: Fleet
    batch: Batch
    fresh: bool = False

    async def decide(self, ctx: MoveContext) -> Decision:
        ctx.require_system(self.fleet.system_key)
        before = ctx.battle
        if self.fresh:
            require_gm_for_fresh(before, ctx.call.gm)
        if (borrowed := self.fleet.owner.id != ctx.call.user.id) and not ctx.call.gm:
            raise Refusal(f"That is {self.fleet.title}, and only its owner or a GM can load it. Load your own.", "T1")
        require_absent(self.fleet, before)
        decision = await played(ctx, self.batch)
        game, fleet = decision.battle.game, self.fleet
        units = dict(game.units)
        for unit in (units[new] for new in decision.touched if new not in before.game.units):
            source = {"owner": fleet.owner.id, "fleet": fold(fleet.name), "seen": len(fleet.history(unit.name))}
            units[unit.id] = unit.but(origin=Origin(side=unit.side, row=unit.name, **source))
        decision.battle, decision.loads = decision.battle.but(game=game.but(units=units)), fleet
        if borrowed or (self.fresh and before.carries_over):
            decision.gm, decision.alerts = decision.gm or "as GM", True
        return decision
