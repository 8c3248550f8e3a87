"""What may this player choose next? Candidates come from an action's declaration, and the rules confirm each one.

The rules are also asked about half-filled actions. They stop when they reach a field that is still empty, so a refusal
before that rules out every way of going on. An action that checks its own unit first is therefore quick to rule out.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import islice
from typing import Any, NamedTuple

from bot.rules.core.drafts import AnyChooser, AnyDraft, Chooser, Units
from bot.rules.core.indexes import per_state
from bot.rules.core.names import fold, items, matching
from bot.rules.core.options import Candidate, Option, options_of, steps_of
from bot.rules.core.pickup import PickupAction
from bot.rules.core.play import AnyPlay, Context, Play
from bot.rules.core.procedure import Action, Outlook, Step, Unfilled
from bot.rules.core.refusal import Refusal
from bot.rules.core.state import AnyGame, Unit
from bot.rules.core.system import AnySystem
from bot.rules.core.words import shown

_MOST_VERDICTS = 4096
_MOST_ASSUMED = 6  # values tried for an earlier option that has been left empty


class Legal(NamedTuple):
    """A whole action that the rules accept, and what it promises."""

    action: Action
    outlook: Outlook


class LegalChoice(NamedTuple):
    """A value that leads to at least one legal action, of which `example` is the likeliest."""

    value: Any
    label: str
    note: str
    example: Legal


@per_state
def _verdicts(game: AnyGame) -> dict[Any, dict[Any, Any]]:
    return {}


def chooser_for(system: AnySystem, game: AnyGame, context: Context) -> AnyChooser:
    """A chooser for a finished state. Each keystroke and tap asks much the same, so verdicts are kept with it."""
    actor = context.actor
    who = actor.id, actor.gm, tuple(tuple(player.id for player in seated) for seated in actor.seats), context.standing
    verdicts = _verdicts(game).setdefault(who, {})
    if len(verdicts) > _MOST_VERDICTS:
        verdicts.clear()
    return Chooser(system, game, context, verdicts=verdicts)


def choices(draft: AnyDraft, field: str) -> Iterator[LegalChoice]:
    """The legal values of one field, given the others so far, in the order of its candidates."""
    option, seen = options_of(draft.kind)[field], set[Any]()
    for assumed in islice(_leading_to(draft, option), _MOST_ASSUMED):
        listing = candidates(replace(assumed, typed=draft.typed), option)
        yield from confirmed(assumed, option, listing, seen, draft.values)


def confirmed(
    draft: AnyDraft,
    option: Option,
    listing: Iterable[Candidate],
    seen: set[Any] | None = None,
    chosen: Iterable[str] | None = None,
) -> Iterator[LegalChoice]:
    """Those candidates, not yet `seen`, that lead to a legal action. Fields not `chosen` are mere guesses."""
    seen = set() if seen is None else seen
    known, key = frozenset({*(draft.values if chosen is None else chosen), option.field}), draft.key
    for each in listing:
        if each.value not in seen and (
            choice := draft.chooser.remembered(
                (key, known, option.field, each[:3]), partial(_choice, draft, option, each, known)
            )
        ):
            seen.add(each.value)
            yield choice


def _choice(draft: AnyDraft, option: Option, candidate: Candidate, known: frozenset[str]) -> LegalChoice | None:
    value, note, label, unit = candidate
    if (example := first_legal(draft.filled(option.field, value))) is None:
        return None
    glance = draft.chooser.system.glance(draft.game, unit) if unit and not note else note
    if not known.issuperset(example.outlook.rests_on):  # a guess should not decide the order either
        example = Legal(example.action, Outlook())
    words = " · ".join(filter(None, [_promise(known, example), glance]))
    return LegalChoice(value, label or shown(value), words, example)


def best_first(found: Iterable[LegalChoice], game: AnyGame) -> list[LegalChoice]:
    """What the phase is for comes before what can be done at any time."""
    return sorted(found, key=lambda choice: (not choice.example.action.belongs(game), -choice.example.outlook.worth))


def candidates(draft: AnyDraft, option: Option) -> Iterable[Candidate]:
    """An option's candidates that match what has been typed, before the rules have seen them."""
    if option.candidates is None:
        return [Candidate(value) for value in ((False, True) if option.kind is bool else option.choices)]
    found = option.candidates(draft)
    if not draft.typed or option.reads_typed:
        return found
    if isinstance(option.candidates, Units):  # each further keystroke narrows the same list
        found = draft.chooser.remembered((draft.key, option.field), partial(list, found))
    before, comma, last = draft.typed.rpartition(",") if option.many else ("", "", draft.typed)
    found = matching(last, (each for each in found if each.value is not None), lambda each: str(each.value))
    if not comma:
        return found
    listed = set(map(fold, items(before)))
    extended = (each for each in found if fold(each.value) not in listed)
    return (each._replace(value=f"{before.strip()}, {each.value}", label="") for each in extended)


def first_legal(draft: AnyDraft) -> Legal | None:
    return next(legal_actions(draft), None)


def legal_actions(draft: AnyDraft) -> Iterator[Legal]:
    """Every legal way to finish a draft from the candidates, likeliest first."""
    if (option := draft.next_step) is None:
        if isinstance(legal := verdict(draft), Legal):
            yield legal
        return
    # A unit is ruled out at once. Further in, the first candidate usually works, so ask only if it does not.
    if (vetted := len(draft.values) == 1) and isinstance(verdict(draft), Refusal):
        return
    for candidate in candidates(draft, option):
        for legal in legal_actions(draft.filled(option.field, candidate.value)):
            vetted = True
            yield legal
        if not vetted and isinstance(verdict(draft), Refusal):
            return
        vetted = True


def verdict(draft: AnyDraft) -> Legal | Refusal | None:
    """What the rules say of a draft; None if they have no objection so far."""
    return draft.chooser.remembered(draft.key, partial(_judged, draft))


def begun(draft: AnyDraft) -> tuple[Action, AnyPlay, list[Step]]:
    """Begin a draft on a copy of the game, with no dice. It raises what the rules raise."""
    chooser, action = draft.chooser, action_of(draft)
    play = Play(chooser.system, chooser.game, chooser.context)
    staged = action.stage(play).action if chooser.pickup and isinstance(action, PickupAction) else action
    return staged, play, staged.start(play)


def action_of(draft: AnyDraft) -> Action:
    action = _blank(draft.kind).but()
    vars(action).update(draft.values)
    return action


@cache
def subject_of(kind: type[Action]) -> Option | None:
    """The option that names the unit that acts, unless the action is the whole side's."""
    first = next(iter(steps_of(kind)), None)
    return first if first and isinstance(first.candidates, Units) and first.candidates.whose == "own" else None


def drafts_for(chooser: AnyChooser, unit: Unit | None) -> Iterator[AnyDraft]:
    """A draft of each kind of play open to a unit or, with None, to the side; those of this phase first."""
    for kind in playable(chooser.system, chooser.game.phase):
        if not kind.suits(chooser.game):
            continue
        if (option := subject_of(kind)) is None:
            if unit is None:
                yield chooser.draft(kind)
        elif unit and isinstance(option.candidates, Units) and option.candidates.owns(chooser, unit):
            yield chooser.draft(kind, **{option.field: unit.name})


def unit_choices(chooser: AnyChooser) -> Iterator[LegalChoice]:
    """The chooser's units that can do something."""
    game = chooser.game
    for unit in filter(chooser.commands, game.units.values()):
        if example := next(filter(None, map(first_legal, drafts_for(chooser, unit))), None):
            yield LegalChoice(unit.name, unit.name, chooser.system.glance(game, unit), example)


def action_choices(chooser: AnyChooser, unit: Unit | None) -> Iterator[LegalChoice]:
    """What a unit can do or, with None, the side. Each value is a kind of action."""
    for draft in drafts_for(chooser, unit):
        if (example := first_legal(draft)) and (command := draft.kind.command):
            note = _promise(draft.values, example) or about(draft)
            yield LegalChoice(draft.kind, command.title, note, example)


def about(draft: AnyDraft) -> str:
    """What its command is for. One outside any group names its game, which is no news within a battle."""
    return draft.kind.command.about.removeprefix(f"{draft.chooser.system.title}: ") if draft.kind.command else ""


def has_phase_action(chooser: AnyChooser) -> bool:
    """Whether the chooser can still do anything that this phase is for."""
    game = chooser.game
    kinds = (kind for kind in chooser.system.actions if game.phase in kind.phases and kind.suits(game))
    drafts = (chooser.draft(kind) for kind in kinds if _may_belong(kind, game))
    return any(legal.action.belongs(game) for draft in drafts for legal in legal_actions(draft))


def _may_belong(kind: type[Action], game: AnyGame) -> bool:
    """A kind that never does can have thousands of legal forms, as a queue has."""
    try:
        return _blank(kind).belongs(game)
    except Unfilled:
        return True


@cache
def playable(system: AnySystem, phase: str) -> list[type[Action]]:
    """The kinds of action that are no edits by hand, those of this phase first."""
    kinds = (kind for kind in system.actions if kind.command and not kind.edit)
    return sorted(kinds, key=lambda kind: phase not in kind.phases)


@cache
def _blank(kind: type[Action]) -> Action:
    blank = kind.model_construct()
    for option in steps_of(kind):
        vars(blank).pop(option.field, None)
    return blank


def _judged(draft: AnyDraft) -> Legal | Refusal | None:
    try:
        action, play, steps = begun(draft)
    except Unfilled:
        return None
    except Refusal as refusal:
        return refusal.with_traceback(None)  # which would keep the whole copy of the game
    if draft.next_step:
        return None
    return Legal(action_of(draft), Outlook() if draft.chooser.counts else action.outlook(play, steps))


def _leading_to(draft: AnyDraft, option: Option) -> Iterator[AnyDraft]:
    """The draft with legal values assumed for the steps before this option. Autocomplete can start anywhere."""
    order = list(options_of(draft.kind))
    if (step := draft.next_step) is None or order.index(step.field) >= order.index(option.field):
        yield draft
        return
    for choice in choices(replace(draft, typed=""), step.field):
        yield from islice(_leading_to(draft.filled(step.field, choice.value), option), 1)


def _promise(chosen: Collection[str], example: Legal) -> str:
    """An example's outlook, with the names that it assumed; nothing if it rests on a measurement still to come."""
    text, _, rests_on = example.outlook
    if not text or any(field not in chosen for field in rests_on):
        return ""
    assumed = (
        getattr(example.action, o.field)
        for o in steps_of(type(example.action))
        if o.required and not o.measured and o.field not in chosen
    )
    return f"{text} ({names})" if (names := ", ".join(map(shown, assumed))) else text
