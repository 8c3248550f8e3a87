"""(state, action, dice) → (state, ruling), or a refusal."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic

from bot.rules.core.data import Scenario
from bot.rules.core.parties import Party
from bot.rules.core.play import AnyPlay, Context, Play
from bot.rules.core.procedure import Action, Ask, Prompt, Question, Step, Steps
from bot.rules.core.refusal import Refusal
from bot.rules.core.ruling import Change, Ruling
from bot.rules.core.state import SETUP, AnyGame, Game, U, X
from bot.rules.core.system import AnySystem, System
from bot.rules.core.words import shown


@dataclass(frozen=True, slots=True)
class Outcome(Generic[U, X]):
    """What an action came to. `touched` has the ids of the units that it added, changed or removed."""

    game: Game[U, X]
    ruling: Ruling
    touched: tuple[int, ...]
    acted_for: frozenset[int]
    by_gm_power: bool
    alerts_others: bool


class Answer(Action, tag="answer"):
    """Answer an open prompt, and go on with its procedure."""

    prompt: str
    choice: str

    def begin(self, play: AnyPlay) -> Steps:
        prompt = next((prompt for prompt in play.game.prompts if prompt.id == self.prompt), None)
        choice = next((choice for choice in prompt.ask.choices if choice.key == self.choice), None) if prompt else None
        if prompt is None or choice is None:
            raise Refusal("That question has been answered or cancelled. See /battle status for what is open.", "T3")
        play.speak_for(prompt.ask.party, "That choice")
        play.headline(f"{play.game.name_of(prompt.ask.party)}: {choice.label}")
        return resume(play, prompt, choice.key)


def resume(play: AnyPlay, prompt: Prompt, key: str) -> list[Step]:
    """Close a prompt with that answer, and give the steps that follow."""
    label = next(choice.label for choice in prompt.ask.choices if choice.key == key)
    play.update(prompts=tuple(other for other in play.game.prompts if other is not prompt))
    play.involved.update(prompt.units)
    play.say(f"{prompt.ask.text} {play.game.name_of(prompt.ask.party)} chose: {label}.")
    return [_Answered(question=prompt.question, choice=key), *prompt.rest]


class _Answered(Step):
    """Runs at once, so it is never stored."""

    question: Question
    choice: str

    def run(self, play: AnyPlay) -> Steps:
        return self.question.answered(play, self.choice)


def new_game(
    system: System[U, X], sides: Iterable[str], settings: Mapping[str, str] | None = None, **options: Any
) -> Game[U, X]:
    """A game in set-up, with no units. `options` are further fields of `Game`."""
    chosen = {name: value for name, value in (settings or {}).items() if name in system.defaults}
    options["map"] = options.get("map") or next(iter(system.maps), None)
    return system.game_model(
        sides=tuple(sides), settings={**system.defaults, **chosen}, extra=system.extra_model(), **options
    )


def deploy(system: System[U, X], game: Game[U, X], scenario: Scenario, context: Context) -> Game[U, X]:
    """Put a scenario's units on the table. Its sides stand for the game's, in order, whatever those are called."""
    laid = game.but(sides=scenario.sides)
    for action in scenario.actions:
        laid = apply(system, laid, action, context).game
    return laid.but(sides=game.sides, scenario=scenario.id)


def apply(system: System[U, X], game: Game[U, X], action: Action, context: Context) -> Outcome[U, X]:
    """Play one action. `game` is never changed."""
    play = Play(system, game, context)
    steps = list(action.begin(play) or ())
    play.dice = context.dice
    try:
        run_steps(play, steps)
    except Refusal as refusal:
        raise RuntimeError(f"{action.tag} was refused after the dice were handed over") from refusal
    return conclude(play, game)


def judge(system: AnySystem, game: AnyGame, action: Action, context: Context) -> Refusal | None:
    """The refusal that an action would meet, if any. Nothing is rolled."""
    try:
        list(action.begin(Play(system, game, context)) or ())
    except Refusal as refusal:
        return refusal
    return None


def run_steps(play: AnyPlay, steps: Iterable[Step]) -> None:
    """Run steps until none is left or one must wait for an answer."""
    queue = deque(steps)
    while queue:
        step = queue.popleft()
        if not isinstance(step, Question) or (ask := step.ask(play)) is None:
            following = step.run(play)
        elif (choice := _standing_answer(play, ask)) is not None:
            following = step.answered(play, choice)
        else:
            held = tuple(sorted(play.involved.union(ask.units)))
            prompt = Prompt(id=str(play.context.serial), ask=ask, question=step, rest=tuple(queue), units=held)
            play.update(prompts=(*play.game.prompts, prompt))
            title, *lines = _put(play.game, ask)
            play.section(title)
            for line in lines:
                play.say(line)
            return
        queue.extendleft(reversed(list(following or ())))


def reopened(ruling: Ruling, game: AnyGame) -> Ruling:
    """A ruling that also puts again every question that is open."""
    for prompt in game.prompts:
        ruling = ruling.adding(*_put(game, prompt.ask))
    return ruling


def conclude(play: Play[U, X], before: Game[U, X]) -> Outcome[U, X]:
    """Close the workspace: see whether the game is decided, and work out what changed."""
    if (verdict := _verdict(play.system, play.game)) != before.verdict:
        play.update(verdict=verdict)
        if verdict:
            play.section("The battle can end")
            play.say(f"{verdict} End it with /battle end, or play on.")
    ruling = play.written(play.game.when).but(
        changes=tuple(changes_between(play.system, before, play.game, play.touched)),
        settings=play.settings_used,
        chart=play.system.chart(play.game) if play.shows_chart else None,
    )
    return Outcome(
        play.game, ruling, tuple(play.touched), frozenset(play.acted_for), play.by_gm_power, play.alerts_others
    )


def changes_between(system: AnySystem, before: AnyGame, after: AnyGame, units: Iterable[int]) -> Iterator[Change]:
    """How these units' facts differ between two states."""
    for unit_id in units:
        if unit_id in before.units and unit_id in after.units:
            old, unit = system.facts(before, before.units[unit_id]), after.units[unit_id]
            for name, value in system.facts(after, unit).items():
                if old.get(name, value) != value and name not in system.quiet_facts:
                    yield Change(subject=unit.name, field=name, before=shown(old[name]), after=shown(value))


def awaited(system: AnySystem, game: AnyGame) -> list[tuple[Party, Prompt | None]]:
    """Who the game is waiting for: to answer a prompt or, with None, to play the phase.

    A side whose own turn is held up by a prompt is not due until that is answered.
    """
    asked: list[tuple[Party, Prompt | None]] = [(prompt.ask.party, prompt) for prompt in game.prompts]
    if asked and game.active is not None:
        return asked
    return [*asked, *((party, None) for party in system.due(game))]


def _put(game: AnyGame, ask: Ask) -> list[str]:
    """A title, the question, and what each choice risks."""
    risks = (f"{choice.label}: {choice.risk}" for choice in ask.choices)
    return [f"{game.name_of(ask.party)} must choose", ask.text, *risks]


def _standing_answer(play: AnyPlay, ask: Ask) -> str | None:
    key = play.context.answers(ask.party, ask.topic) if ask.topic else None
    if key is None and ask.party.side in play.game.conceded:
        key = ask.cautious
    for choice in ask.choices:
        if choice.key == key:
            play.say(f"{ask.text} The standing answer of {play.game.name_of(ask.party)} is: {choice.label}.")
            return key
    return None


def _verdict(system: AnySystem, game: AnyGame) -> str | None:
    if game.phase == SETUP:
        return None
    if game.turn_limit is not None and game.turn > game.turn_limit:
        return f"Turn {game.turn_limit} was the last."
    return system.decided(game)
