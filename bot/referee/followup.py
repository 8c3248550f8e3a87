"""What follows from any move: who is now awaited, who is pinged, which requests lapse, which buttons are shown."""

from dataclasses import replace

from bot.battle import Battle, Request
from bot.referee.controls import buttons_after
from bot.referee.move import Call, Decision
from bot.referee.waits import waits_after


def follow_up(call: Call, before: Battle | None, decision: Decision) -> Decision:
    """The decision with the battle as it will be saved, and what goes out with its ruling."""
    battle = decision.battle
    requests = tuple(request for request in battle.requests if _still_applies(request, before, decision))
    battle = battle.but(requests=requests, waits=waits_after(call, decision), failures=0, retry=0)
    pings = _pings(call, before, battle, decision) if before else ()
    return replace(decision, battle=battle, pings=pings, buttons=buttons_after(before, battle, decision.recap))


def _still_applies(request: Request, before: Battle | None, decision: Decision) -> bool:
    battle = decision.battle
    if not battle.live:
        return False
    seat = battle.side_of(request.by.id)
    if request.kind == "join" or before is None:
        return seat is None
    in_time = decision.kind == "table" if request.kind == "undo" else before.game.turn == battle.game.turn
    return in_time and seat == before.side_of(request.by.id)


def _pings(call: Call, before: Battle, battle: Battle, decision: Decision) -> tuple[int, ...]:
    if battle.pace == "live":
        return ()
    known, own = {wait.key: wait for wait in before.waits}, before.side_of(call.user.id)
    pinged = battle.players(decision.asks)
    for wait in battle.waits:
        players = [player.id for player in wait.party.among(battle.seats)]
        if wait.key not in known and (wait.party.player or wait.party.side != own):
            pinged += players
        elif decision.gm:  # whoever has just been given a seat on a side that is due
            pinged += [player for player in players if before.side_of(player) != wait.party.side]
    if decision.alerts and own is not None:
        pinged += before.players(side for side in range(len(battle.sides)) if side != own)
    return tuple(player for player in dict.fromkeys(pinged) if player != call.user.id)
