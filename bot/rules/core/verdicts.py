"""Deciding a battle, once."""

from collections.abc import Sequence

from bot.rules.core.play import AnyPlay
from bot.rules.core.procedure import Action, Batch
from bot.rules.core.state import AnyGame, Verdict
from bot.rules.core.words import score_line


def decide(play: AnyPlay) -> None:
    """Keep the result, if the battle has just been decided. One that is already kept stands."""
    if not play.game.verdict and (found := play.system.earned(play.game)):
        _keep(play, found)


def review(play: AnyPlay, before: AnyGame, action: Action) -> None:
    """After an action: keep a new result, or let a GM's edit correct the one that is kept."""
    system = play.system
    edit = action.actions[0].edit if isinstance(action, Batch) and action.actions else action.edit
    if kept := system.result(before):
        play.update(result=kept)
        if edit and play.actor.gm:
            _correct(play, kept, system.earned(before))
    elif before.strict or (edit != "muster" and _is_news(play, before)):
        decide(play)


def outcome_line(sides: Sequence[str], winner: int | None, score: Sequence[int]) -> str:
    """Who has won, and by what score."""
    who = "No winner." if winner is None else f"Victory for {sides[winner]}."
    return f"{who} {score_line(sides, score)}".rstrip()


def _is_news(play: AnyPlay, before: AnyGame) -> bool:
    """A loose battle has no end to set-up, so a side that has never been able to fight may still be arriving."""
    return (reason := play.system.verdict(play.game)) is not None and reason != play.system.verdict(before)


def _correct(play: AnyPlay, kept: Verdict, was: Verdict | None) -> None:
    """Once play has gone on to another outcome the units no longer show the result, so editing them leaves it."""
    if was is None or (was.reason, was.winner) != (kept.reason, kept.winner):
        return
    if (now := play.system.earned(play.game)) in (was, kept):
        return
    play.by_gm_power = True
    play.section("A GM changed the result")
    play.tell(f"It was: {kept.reason} {outcome_line(play.game.sides, kept.winner, kept.score)}")
    if now:
        _keep(play, now)
    else:
        play.update(verdict=None, result=None)
        play.tell("The battle is undecided again.")


def _keep(play: AnyPlay, found: Verdict) -> None:
    play.update(verdict=found.reason, result=found)
    play.section("The battle can end")
    play.say(found.reason)
    play.tell(outcome_line(play.game.sides, found.winner, found.score))
    play.say("End it with /battle end, or play on: the result stands.")
