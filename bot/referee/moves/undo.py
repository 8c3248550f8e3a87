"""Undo restores the state, never the chain: it is one more entry, and what it voids stays in the log."""

from bot.ledger.entry import Entry
from bot.referee.scene import Decision, GmMove, Move, Scene, asking
from bot.rules.core import Refusal, Ruling, plural
from bot.rules.core.engine import changes_between, reopened
from bot.rules.core.phases import Done, DoneFor, ForceNext
from bot.store.log import Before

Undoable = list[tuple[Entry, Before]]


async def undoable(scene: Scene, commands: int = 1) -> Undoable:
    steps = await scene.store.log.undoable(scene.battle, commands)
    if not steps:
        raise Refusal("There is no game command to undo. Seats, standing answers, pauses and /roll never are.", "T5")
    if (found := sum(entry.kind == "command" for entry, _ in steps)) < commands:
        raise Refusal(f"Only {plural(found, 'command')} can be undone. Ask for that many, or fewer.", "T5")
    return steps


def undone(scene: Scene, steps: Undoable) -> Decision:
    battle = scene.battle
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
    restored = battle.but(game=game, epoch=battle.epoch + 1, pickup=pickup)
    return Decision(restored, reopened(ruling, game), "undo", tuple(touched), voids=voids, recap=True)


class Undo(Move, tag="undo"):
    """Undo the latest command: at once if it costs nobody else anything, or else by agreement."""

    async def decide(self, scene: Scene) -> Decision:
        if scene.call.gm and scene.side is None:
            decision = undone(scene, await undoable(scene))
            decision.gm = "as GM"
            return decision
        scene.require_side()
        steps = await undoable(scene)
        harmless = all(entry.by.id == scene.call.user.id and not entry.dice for entry, _ in steps)
        if harmless or not scene.opponents:
            return undone(scene, steps)
        return asking(scene, "undo", scene.opponents, f"undo: {_what(steps[-1][0])}", *_listed(steps))


class GmUndo(GmMove, tag="gm-undo"):
    """Undo some commands without asking."""

    steps: int = 1

    async def decide(self, scene: Scene) -> Decision:
        decision = undone(scene, await undoable(scene, self.steps))
        decision.alerts = True
        return decision


def _what(entry: Entry) -> str:
    """The headline of a change of phase names the phase that it led to, which would read as the wrong way round."""
    finishing = entry.action.get("tag") in (Done.tag, DoneFor.tag, ForceNext.tag)
    return f"finishing {entry.when}" if finishing else entry.ruling.headline


def _listed(steps: Undoable) -> list[str]:
    return [
        f"Entry {entry.seq}, by {entry.by.name}{', with dice' if entry.dice else ''}: {_what(entry)}"
        for entry, _ in reversed(steps)
    ]
