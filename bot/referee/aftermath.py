"""What follows from any move: who is now awaited, who is pinged, which requests lapse, which buttons are shown."""

from dataclasses import dataclass

from bot.battle import Battle, Request
from bot.ledger.entry import Button
from bot.referee.controls import buttons_after
from bot.referee.scene import Call, Decision
from bot.referee.waits import waits_after


@dataclass(frozen=True, slots=True)
class Aftermath:
    """The battle as it will be saved, and what goes out with its ruling."""

    battle: Battle
    pings: tuple[int, ...]
    buttons: tuple[Button, ...]


def follow_up(call: Call, before: Battle | None, decision: Decision) -> Aftermath:
    battle = decision.battle
    requests = tuple(request for request in battle.requests if _still_applies(request, before, decision))
    battle = battle.but(requests=requests, waits=waits_after(call, decision), failures=0, retry=0)
    return Aftermath(battle, _pings(call, before, battle, decision), buttons_after(before, battle, decision.recap))


def _still_applies(request: Request, before: Battle | None, decision: Decision) -> bool:
    battle = decision.battle
    if not battle.live:
        return False
    match request.kind:
        case "join":
            return battle.side_of(request.by.id) is None
        case "undo":
            return decision.kind == "table"
        case "end":
            return before is None or before.game.turn == battle.game.turn


def _pings(call: Call, before: Battle | None, battle: Battle, decision: Decision) -> tuple[int, ...]:
    if battle.pace == "live":
        return ()
    known = {wait.key for wait in before.waits} if before else set()
    own = battle.side_of(call.user.id)
    pinged = battle.players(decision.asks)
    for wait in battle.waits:
        if wait.key not in known and (wait.party.player or wait.party.side != own):
            pinged += [player.id for player in wait.party.among(battle.seats)]
    if decision.alerts and own is not None:
        pinged += battle.players(side for side in range(len(battle.sides)) if side != own)
    return tuple(player for player in dict.fromkeys(pinged) if player != call.user.id)
