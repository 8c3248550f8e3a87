"""Undo restores the state, never the chain: it is one more entry, and what it voids stays in the log."""

from itertools import groupby

from bot.battle import Battle
from bot.ledger.entry import Entry
from bot.referee.move import Decision, GmMove, Move, MoveContext, asking
from bot.referee.moves.seats import seated
from bot.rules.core import Refusal, Ruling, plural
from bot.rules.core.changes import changes_between
from bot.rules.core.phases import Done, DoneFor, ForceNext
from bot.rules.core.prompts import reopened
from bot.rules.core.standing import Standing
from bot.store.log import Before

Undoable = list[tuple[Entry, Before]]


async def undoable(ctx: MoveContext, commands: int = 1) -> Undoable:
    steps = await ctx.store.log.undoable(ctx.battle, commands)
    if not steps:
        raise Refusal("There is no game command to undo. Seats, pauses and /roll never are.", "T5")
    if (found := sum(entry.kind == "command" and not entry.computer for entry, _ in steps)) < commands:
        raise Refusal(f"Only {plural(found, 'command')} can be undone. Ask for that many, or fewer.", "T5")
    return steps


def undone(ctx: MoveContext, steps: Undoable) -> Decision:
    battle = ctx.battle
    units = dict(battle.game.units)
    touched: dict[int, None] = {}
    for _, before in steps:
        units = {key: unit for key, unit in units.items() if key not in before.added} | before.game.units
        touched |= dict.fromkeys([*before.added, *before.game.units])
    game = steps[-1][1].game.but(units=dict(sorted(units.items())))
    voids = tuple(entry.seq for entry, _ in reversed(steps))
    ruling = Ruling(
        headline=f"Undone: {_what(steps[-1][0])}",
        changes=tuple(changes_between(battle.system, battle.game, game, touched)),
    )
    ruling = ruling.adding("Now void", *_listed(steps)).adding("Play goes on from", game.when)
    pickup = battle.pickup
    if pickup and set(pickup.rolls) & set(voids):
        pickup = pickup.but(rolled=False)
    standing = _standing_before(battle.standing, steps)
    ruling = ruling.adding("No longer standing", *(left.label for left in battle.standing if left not in standing))
    ruling = ruling.adding("Standing again", *(left.label for left in standing if left not in battle.standing))
    restored, leavers = _seats_before(battle, steps)
    ruling = ruling.adding("Seats", *leavers)
    restored = restored.but(game=game, epoch=battle.epoch + 1, pickup=pickup, standing=standing)
    return Decision(restored, reopened(ruling, game), "undo", tuple(touched), voids=voids, recap=True)


class Undo(Move, tag="undo"):
    """Undo the latest command: at once if it costs nobody else anything, or else by agreement."""

    async def decide(self, ctx: MoveContext) -> Decision:
        if ctx.call.gm and ctx.side is None:
            decision = undone(ctx, await undoable(ctx))
            decision.gm = "as GM"
            return decision
        ctx.require_side()
        steps = await undoable(ctx)
        # An undo never puts a seed back, so undoing a roll is a second try at it: that is the other sides' to allow.
        harmless = all((entry.by.id == ctx.call.user.id or entry.computer) and not entry.dice for entry, _ in steps)
        if harmless or not ctx.opponents:
            return undone(ctx, steps)
        return asking(ctx, "undo", ctx.opponents, f"undo: {_what(steps[-1][0])}", *_listed(steps))


class GmUndo(GmMove, tag="gm-undo"):
    """Undo some commands without asking."""

    steps: int = 1

    async def decide(self, ctx: MoveContext) -> Decision:
        decision = undone(ctx, await undoable(ctx, self.steps))
        decision.alerts = True
        return decision


def _standing_before(standing: tuple[Standing, ...], steps: Undoable) -> tuple[Standing, ...]:
    """An answer that a player has changed or cleared since stays as they left it."""
    for entry, before in steps:
        # The id of a unit that was never added goes to the next one, which must not inherit its answers.
        kept = [left for left in standing if left.entry != entry.seq and left.unit not in before.added]
        if any(left.entry == entry.seq for left in standing):
            taken = {left.key for left in kept}
            kept += [left for left in before.beside.replaced if left.key not in taken]
        standing = tuple(kept)
    return standing


def _seats_before(battle: Battle, steps: Undoable) -> tuple[Battle, list[str]]:
    """Take back the seats that came with a unit, and say so."""
    lines = []
    for seat in (seat for _, before in steps for seat in before.beside.seated):
        if seat.player and battle.side_of(seat.player.id) == seat.side:
            battle = seated(battle, seat.player, None)
            lines.append(f"{seat.player.name} leaves {battle.sides[seat.side]}.")
    return battle, lines


def _what(entry: Entry) -> str:
    """The headline of a change of phase names the phase that it led to, which would read as the wrong way round."""
    finishing = entry.action.get("tag") in (Done.tag, DoneFor.tag, ForceNext.tag)
    return f"finishing {entry.when}" if finishing else entry.ruling.headline


def _listed(steps: Undoable) -> list[str]:
    lines = []
    for by_computer, run in groupby((entry for entry, _ in reversed(steps)), lambda entry: bool(entry.computer)):
        entries = list(run)
        if by_computer and entries[1:]:
            dice = ", with dice" if any(entry.dice for entry in entries) else ""
            lines.append(f"Entries {entries[0].seq} to {entries[-1].seq}, by the computer{dice}")
        else:
            lines += (f"Entry {e.seq}, by {e.by.name}{', with dice' if e.dice else ''}: {_what(e)}" for e in entries)
    return lines
