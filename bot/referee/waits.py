"""Who a battle is waiting for, and since when. Reminders are timed from this."""

from bot.battle import Battle, Nudge, Wait
from bot.referee.move import Call, Decision
from bot.rules.core import SETUP, Actor, Party
from bot.rules.core.engine import awaited
from bot.rules.core.procedure import Prompt


def waits_after(call: Call, before: Battle | None, decision: Decision) -> tuple[Wait, ...]:
    """The waits that stand after a move. One that was there before keeps its clock, unless its party just acted."""
    battle, actor = decision.battle, Actor(call.user.id, call.gm, decision.battle.seats)
    if not battle.live:
        return ()
    known = {wait.key: wait for wait in battle.waits}
    waits = []
    for party, prompt in awaited(battle.system, battle.game):
        if prompt or not battle.pickup:
            key = f"{party.key}@{f'q{prompt.id}' if prompt else battle.game.phase_id}"
            acted = actor.speaks_for(party) or (party.side in decision.acted_for and not party.player)
            if (wait := known.get(key)) is None or acted:
                wait = _fresh(battle, key, party, prompt, call.now)
            elif wait.stopped or decision.restarts_clocks:
                wait = wait.but(nudges=(), stopped=False, passable=wait.passable and not decision.restarts_clocks)
            wait = _for_present_players(battle, wait, known.get(key), call.now)
            waits.append(wait.but(passable=True) if _still_absent(party, before, decision) else wait)
    return tuple(waits)


def _still_absent(party: Party, before: Battle | None, decision: Decision) -> bool:
    """A party that has just been passed for need not be waited out again in the same turn."""
    if before is None or decision.absent is None or decision.absent.key != party.key:
        return False
    return before.game.phase != SETUP and before.game.turn == decision.battle.game.turn


def _fresh(battle: Battle, key: str, party: Party, prompt: Prompt | None, now: float) -> Wait:
    about = prompt.ask.text if prompt else battle.game.when
    return Wait(
        key=key, party=party, who=battle.game.name_of(party), about=about, prompt=prompt and prompt.id, since=now
    )


def _for_present_players(battle: Battle, wait: Wait, before: Wait | None, now: float) -> Wait:
    """Nobody may pass for a party whose players have changed: the newcomers have ignored nothing."""
    if wait.party.side in battle.computer_sides:
        return wait.but(nudges=(), passable=False)
    known = {nudge.player: nudge for nudge in wait.nudges}
    players: list[int | None] = [player.id for player in wait.party.among(battle.seats)] or [None]
    passable = wait.passable and before is not None and set(players) <= {nudge.player for nudge in before.nudges}
    nudges = tuple(known.get(player) or Nudge(player=player, since=now) for player in players)
    return wait.but(nudges=nudges, passable=passable)
