"""Which reminders have fallen due, and what sending them changes. All pure: the time is handed in."""

from collections.abc import Callable, Mapping
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from bot.battle import Battle, Nudge, Preferences, Wait
from bot.battle.model import REMINDERS_BEFORE_GM

_MINUTE = timedelta(minutes=1)


class Round(NamedTuple):
    """What is due for one wait: nudges to send, nudges to hold until a later time, or else telling the GM."""

    wait: Wait
    send: tuple[Nudge, ...] = ()
    hold: Mapping[Nudge, float] = {}
    escalate: bool = False


def earliest(preferences: Preferences, now: float) -> float:
    """The first moment from now that is outside a player's holiday and quiet hours."""
    start = max(now, preferences.away or now)
    moment = datetime.fromtimestamp(start, UTC)
    if not preferences.is_quiet(moment):
        return start
    # Stepping through real minutes is right across a change of clocks, where local times skip or repeat.
    moment = moment.replace(second=0, microsecond=0)
    while preferences.is_quiet(moment):
        moment += _MINUTE
    return moment.timestamp()


def due(battle: Battle, now: float) -> list[tuple[Wait, list[Nudge]]]:
    if battle.remind_at is None or battle.remind_at > now:
        return []
    fallen = ((wait, [nudge for nudge in wait.nudges if battle.falls(nudge) <= now]) for wait in battle.waits)
    return [(wait, nudges) for wait, nudges in fallen if nudges and not wait.stopped]


def plan(wait: Wait, nudges: list[Nudge], preferences: Mapping[int | None, Preferences], now: float) -> Round:
    """A third reminder is unanswered once a further interval has passed. Nobody is reported while on holiday."""
    hold = {nudge: later for nudge in nudges if (later := earliest(preferences[nudge.player], now)) > now}
    ready = tuple(nudge for nudge in nudges if nudge not in hold)
    if any(nudge.sent >= REMINDERS_BEFORE_GM for nudge in ready):
        return Round(wait, escalate=True)
    return Round(wait, ready, hold)


def told(battle: Battle, wait: Wait, role: int | None) -> list[int]:
    """Who hears of a delay besides the GM role, for which the starter stands in. If they are late, the others do."""
    late = {player.id for player in wait.party.among(battle.seats)}
    others = [player for player in battle.players(battle.game.playing) if player not in late]
    return [*([] if role else [battle.starter.id]), *(others if battle.starter.id in late else [])]


def carried_out(battle: Battle, done: Round, now: float) -> Battle:
    """The battle after a round. A nudge that a move has restarted in the meantime is left alone."""

    def after(nudge: Nudge) -> Nudge:
        if nudge in done.send:
            return nudge.but(since=now, sent=nudge.sent + 1, held=0)
        return nudge.but(held=done.hold[nudge]) if nudge in done.hold else nudge

    def changed(wait: Wait) -> Wait:
        if done.escalate:
            return wait.but(stopped=True, passable=True) if wait.nudges == done.wait.nudges else wait
        return wait.but(nudges=tuple(map(after, wait.nudges)))

    waits = tuple(changed(wait) if wait.key == done.wait.key else wait for wait in battle.waits)
    return battle.but(waits=waits, failures=0, retry=0)


def snoozed(battle: Battle, key: str, player: int) -> Battle:
    """One player's next reminder comes a whole interval later than it would have. Those already sent still count."""

    def later(wait: Wait, nudge: Nudge) -> Nudge:
        if wait.key != key or not can_snooze(nudge):
            return nudge
        return nudge.but(since=nudge.since + (battle.interval or 0), snoozed=nudge.sent)

    return _each(battle, player, later)


def can_snooze(nudge: Nudge) -> bool:
    """Once for each reminder, so that nobody can put off the GM for ever."""
    return nudge.snoozed < nudge.sent


def reconsidered(battle: Battle, player: int) -> Battle:
    """Let go of reminders that were held under a player's old preferences."""
    return _each(battle, player, lambda wait, nudge: nudge.but(held=0))


def _each(battle: Battle, player: int, change: Callable[[Wait, Nudge], Nudge]) -> Battle:
    waits = tuple(
        wait.but(nudges=tuple(change(wait, nudge) if nudge.player == player else nudge for nudge in wait.nudges))
        for wait in battle.waits
    )
    return battle if waits == battle.waits else battle.but(waits=waits)
