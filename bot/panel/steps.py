"""The panel's steps through one action. Every choice on them comes from the legal choices."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple
from zlib import crc32

from bot.panel.place import Place, word_for
from bot.panel.screen import PAGE, not_offered
from bot.rules.core import (
    AnyChooser,
    AnyDraft,
    AnyGame,
    Candidate,
    Draft,
    Option,
    Refusal,
    Unit,
    legal,
    shown,
    tidy,
)
from bot.rules.core.legal import LegalChoice
from bot.rules.core.options import options_of, steps_of


class MenuStep(NamedTuple):
    """The menu that a place leads to. With no `title` there is nothing left to choose."""

    place: Place
    title: str = ""
    choices: Sequence[LegalChoice] = ()
    option: Option | None = None


def draft_at(chooser: AnyChooser, place: Place) -> AnyDraft:
    if place.kind is None:
        raise not_offered()
    return Draft(chooser, place.kind, place.values)


def option_at(chooser: AnyChooser, place: Place) -> Option | None:
    """The option that a place asks for, once it has an action."""
    if place.kind is None:
        return None
    return options_of(place.kind)[place.editing] if place.editing else draft_at(chooser, place).next_step


def step_at(chooser: AnyChooser, place: Place) -> MenuStep:
    game = chooser.game
    if option := option_at(chooser, place):
        return MenuStep(place, option.title, _values(chooser, place, option), option)
    if place.kind:
        return MenuStep(place)
    if place.unit is None:
        return MenuStep(place, chooser.system.unit_noun, legal.best_first(legal.unit_choices(chooser), game))
    return MenuStep(place, "Action", legal.best_first(legal.action_choices(chooser, game.find(place.unit)), game))


def first_open(chooser: AnyChooser, place: Place) -> MenuStep:
    """The first step from a place that has more than one answer."""
    while _is_skipped(step := step_at(chooser, place), chooser.game):
        place = after(step.place, step.option, step.choices[0].value)
    return step


def picked(chooser: AnyChooser, place: Place, key: str) -> Place:
    """The place that a menu's value leads to, if it is legal."""
    if option := option_at(chooser, place):
        for candidate in _candidates(chooser, place, option):
            if key_of(candidate.value) == key:
                return given(chooser, place, option, candidate.value)
    elif place.kind is None and place.unit is not None:
        return with_action(chooser, chooser.game.find(place.unit), key)
    elif place.kind is None:
        for unit in filter(chooser.commands, chooser.game.units.values()):
            if key_of(unit.name) == key and any(map(legal.first_legal, legal.drafts_for(chooser, unit))):
                return Place(unit=unit.name)
    raise not_offered()


def with_action(chooser: AnyChooser, unit: Unit | None, key: str) -> Place:
    for draft in legal.drafts_for(chooser, unit):
        if key_of(draft.kind) == key and legal.first_legal(draft):
            return Place(kind=draft.kind, values=draft.values)
    raise not_offered()


def given(chooser: AnyChooser, place: Place, option: Option, value: Any) -> Place:
    """The place with an option filled in; or else the rules' reason that nothing legal can come of it."""
    filled = after(place, option, value)
    require_legal(draft_at(chooser, filled))
    return filled


def require_legal(draft: AnyDraft) -> None:
    if legal.first_legal(draft):
        return
    while not isinstance(found := legal.verdict(draft), Refusal):
        step = draft.next_step
        if step is None or (likeliest := next(iter(legal.candidates(draft, step)), None)) is None:
            raise not_offered()
        draft = draft.filled(step.field, likeliest.value)
    raise Refusal(found.message, found.rule, entry=found.entry)


def typed_into(option: Option, text: str) -> Any:
    """What was typed into an option's form."""
    text = tidy(text)
    if not text and not option.required:
        return option.default
    value: Any = text
    number = re.fullmatch(r"([-+]?[0-9]{1,9}(?:[.,][0-9]{1,9})?) ?(.*)", text.lower().replace("−", "-"))
    if option.kind is not str and number and number[2] in ("", *option.units):
        value = float(number[1].replace(",", "."))
        value = int(value) if value.is_integer() else value
    if not option.admits(value):
        raise Refusal(f"“{text[:40]}” will not do for {option.name}. Type {hint_for(option).lower()}.")
    return value


def hint_for(option: Option) -> str:
    if option.kind is str:
        return f"From 1 to {option.most:g} characters"
    unit = f", in {option.units[0]}" if option.units else ""
    return f"A {'whole ' * (option.kind is int)}number from {option.least:g} to {option.most:g}{unit}"


def back_from(chooser: AnyChooser, place: Place) -> Place:
    """The latest earlier step that had more than one answer."""
    if place.editing:
        return replace(place, editing=None, page=0)
    while (earlier := _before(chooser, place)) is not None:
        if not _is_skipped(step_at(chooser, place := earlier), chooser.game):
            return place
    return place if chooser.pickup else Place()


def key_of(value: Any) -> str:
    """A choice's value in a menu, which holds 100 characters."""
    text = word_for(value) if isinstance(value, type) else json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 50 else f"#{crc32(text.encode()):x}"


def _is_skipped(step: MenuStep, game: AnyGame) -> bool:
    """An action that the phase does not call for, such as a surrender, is never chosen for the player."""
    if len(step.choices) != 1 or step.place.editing or step.place.page:
        return False
    if step.option:  # where a number can be typed, any other is an answer too
        return not (step.option.open and step.option.kind is not str and step.option.required)
    if step.place.unit is None:  # an open prompt should not appear under some other unit's name
        return not game.prompts
    return step.choices[0].example.action.belongs(game)


def after(place: Place, option: Option | None, value: Any) -> Place:
    if option:
        return replace(place, values={**place.values, option.field: value}, editing=None, page=0)
    if place.unit is None:
        return Place(unit=value)
    subject = legal.subject_of(value)
    return Place(kind=value, values={subject.field: place.unit} if subject else {})


def _before(chooser: AnyChooser, place: Place) -> Place | None:
    """One step back. Options that are no steps are kept for as long as the action is."""
    if place.kind is None:
        return None
    steps = [step for step in steps_of(place.kind) if step.field in place.values]
    if chooser.pickup:  # its ships were named in the command
        measured = [step.field for step in steps if step.measured]
        return _without(place, measured[-1]) if measured else None
    if steps and steps[-1] is legal.subject_of(place.kind):
        if (unit := draft_at(chooser, place).subject) is None:
            raise not_offered()
        return Place(unit=unit.name)
    return _without(place, steps[-1].field) if steps else None


def _without(place: Place, field: str) -> Place:
    return replace(place, values={name: value for name, value in place.values.items() if name != field}, page=0)


def _candidates(chooser: AnyChooser, place: Place, option: Option) -> Iterator[Candidate]:
    yield from legal.candidates(draft_at(chooser, place), option)
    if place.editing and not option.required:
        yield Candidate(option.default, label=shown(option.default))


def _values(chooser: AnyChooser, place: Place, option: Option) -> Sequence[LegalChoice]:
    draft = draft_at(chooser, place)
    found = legal.confirmed(draft, option, _candidates(chooser, place, option))
    if option.ranked:
        return list(islice(found, (place.page + 1) * PAGE + 1))
    return list(found) if option.kind in (int, float) else legal.best_first(found, chooser.game)
