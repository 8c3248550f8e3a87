"""(state, action, dice) → (state, ruling), or a refusal."""

from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic

from bot.rules.core.changes import changes_between, with_casualties
from bot.rules.core.data import Scenario
from bot.rules.core.parties import Actor, Party
from bot.rules.core.phases import finish_if_idle, take_back_pass
from bot.rules.core.play import ActionKind, AnyPlay, Context, Play
from bot.rules.core.procedure import Action, Prompt, Question, Step
from bot.rules.core.prompts import pause, settled
from bot.rules.core.refusal import Refusal
from bot.rules.core.ruling import Ruling
from bot.rules.core.standing import Standing
from bot.rules.core.state import AnyGame, Game, U, X
from bot.rules.core.system import AnySystem, System
from bot.rules.core.table.state import TABLE, Table
from bot.rules.core.verdicts import review


@dataclass(frozen=True, slots=True)
class Outcome(Generic[U, X]):
    """What an action came to. `touched` has the ids of the units that it added, changed or removed."""

    game: Game[U, X]
    ruling: Ruling
    touched: tuple[int, ...]
    acted_for: frozenset[int]
    by_gm_power: bool
    standing: tuple[Standing, ...]
    kind: ActionKind
    logged_as: dict[str, Any] | None


def new_game(
    system: System[U, X], sides: Iterable[str], settings: Mapping[str, str] | None = None, **options: Any
) -> Game[U, X]:
    """A game in set-up, with no units. `options` are further fields of `Game`."""
    chosen = {name: value for name, value in (settings or {}).items() if name in system.defaults}
    options["map"] = options.get("map") or next(iter(system.maps), None)
    if options["map"] == TABLE and system.tabletop:
        options["table"], chosen = Table(box=system.tabletop.box), {"idle_phases": "skip"} | chosen
    return system.game_model(
        sides=tuple(sides), settings={**system.defaults, **chosen}, extra=system.extra_model(), **options
    )


def deploy(system: System[U, X], game: Game[U, X], scenario: Scenario, context: Context) -> Game[U, X]:
    """Put a scenario's units on the table. Its sides stand for the game's, in order, whatever those are called."""
    laid = game.but(sides=scenario.sides, scenario=scenario.id)
    for action in scenario.actions:
        laid = apply(system, laid, action, context).game
    return laid.but(sides=game.sides)


def apply(system: System[U, X], game: Game[U, X], action: Action, context: Context) -> Outcome[U, X]:
    """Play one action. `game` is never changed."""
    play = Play(system, game, context)
    steps = action.start(play)
    play.dice = context.dice
    try:
        if action.phases:
            take_back_pass(play)
        run_steps(play, steps)
        if action.edit in (None, "pass") and play.kind != "table":
            with play.headline_kept():
                run_steps(play, finish_if_idle(play))
    except Refusal as refusal:
        raise RuntimeError(f"{action.tag} was refused after the dice were handed over") from refusal
    review(play, game, action)
    return conclude(play, game)


def judge(system: AnySystem, game: AnyGame, action: Action, context: Context) -> Refusal | None:
    """The refusal that an action would meet, if any. Nothing is rolled."""
    try:
        action.start(Play(system, game, context))
    except Refusal as refusal:
        return refusal
    return None


def begin_queued(play: AnyPlay, action: Action) -> list[Step]:
    """From within a step, begin an action that its owner ordered earlier. A refusal leaves the game as it was."""
    anyone = Actor.for_all(play.actor.id, play.game.sides)
    if refusal := judge(play.system, play.game, action, replace(play.context, actor=anyone)):
        raise refusal
    present, play.actor = (play.actor, play.by_gm_power, set(play.acted_for)), anyone
    try:
        return action.start(play)
    finally:
        play.actor, play.by_gm_power, play.acted_for = present


def run_steps(play: AnyPlay, steps: Iterable[Step]) -> None:
    """Run steps until none is left or one must wait for an answer."""
    queue = deque(steps)
    while queue:
        step = queue.popleft()
        if not isinstance(step, Question) or (ask := step.ask(play)) is None:
            following = step.run(play)
        elif (choice := settled(play, ask)) is not None:
            following = step.answered(play, choice)
        else:
            pause(play, step, ask, queue)
            return
        queue.extendleft(reversed(list(following or ())))
        queue.extendleft(reversed(list(play.system.interrupts(play) or ())))


def conclude(play: Play[U, X], before: Game[U, X]) -> Outcome[U, X]:
    """Close the workspace, and work out what changed."""
    ruling = play.written(play.game.when)
    ruling = ruling.but(
        headline=with_casualties(ruling.headline, play, before),
        changes=tuple(changes_between(play.system, before, play.game, play.touched)),
        settings=play.settings_used,
        chart=play.system.chart(play.game) if play.shows_chart else None,
    )
    return Outcome(
        play.game,
        ruling,
        tuple(play.touched),
        frozenset(play.acted_for),
        play.by_gm_power,
        play.standing,
        play.kind,
        play.logged_as,
    )


def awaited(system: AnySystem, game: AnyGame) -> list[tuple[Party, Prompt | None]]:
    """Who the game is waiting for: to answer a prompt or, with None, to play the phase.

    A side whose own turn is held up by a prompt is not due until that is answered.
    """
    asked: list[tuple[Party, Prompt | None]] = [(prompt.ask.party, prompt) for prompt in game.prompts]
    if asked and game.active is not None:
        return asked
    return [*asked, *((party, None) for party in system.due(game))]
