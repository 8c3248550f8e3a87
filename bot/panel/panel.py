"""A player's panel in one state of a battle: its screens, and what each tap comes to."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from bot.battle.computer import cannot_play
from bot.battle.model import Battle
from bot.display.message import MenuChoice
from bot.panel import steps
from bot.panel.place import Place
from bot.panel.screen import PAGE, Form, Key, Screen, Verb, not_offered
from bot.panel.side import Pressable, pressable, state_of_play
from bot.panel.steps import MenuStep
from bot.referee import controls
from bot.referee.move import Move
from bot.referee.moves.pickup import move_for
from bot.referee.moves.play import PlayAction
from bot.rules.core import Action, AnyChooser, Option, Party, Play, Refusal, Units, legal, shown
from bot.rules.core.options import options_of


@dataclass(frozen=True, slots=True)
class Panel:
    """With no `battle`, it only asks for what a pickup ruling's command left out.

    One that `suggests` has a Suggest button. Thinking is too slow for `tap`, so the caller answers that one.
    """

    chooser: AnyChooser
    battle: Battle | None
    suggests: bool = False

    def tap(self, verb: Verb, packed: Any, value: str | None = None) -> Screen | Form | Move:
        """What a button, a menu's `value` or a form's text comes to. A refusal is shown on its own step."""
        try:
            place = Place.unpack(self.chooser.system, packed)
            try:
                return self._tap(verb, place, value)
            except Refusal as refusal:
                return replace(self.show(place), refusal=refusal)
        except Refusal as refusal:
            return replace(self.show(Place()), refusal=refusal)

    def show(self, place: Place) -> Screen:
        if place.button:
            return self._button_screen(place)
        if self.battle is None and place.kind is None:
            return Screen("There is nothing to choose here", ["Give the command again, or set up a battle with /play."])
        if place.kind:
            steps.require_legal(steps.draft_at(self.chooser, place))
        step = steps.first_open(self.chooser, place)
        screen = self._menu_screen(step) if step.title else self._last_screen(step.place)
        screen.keys += (shortcuts := list(self._shortcuts(step)))
        screen.keys.append(Key("back", step.place.packed(), "Back"))
        if self.battle and replace(place, page=0) == Place():
            self._add_first_step(screen, self.battle)
        while shortcuts and not screen.fits:
            screen.keys.remove(shortcuts.pop())
        return screen

    def advised(self) -> list[Party]:
        """The parties to suggest a move for. A GM may ask for an empty side, but not for one that has secrets."""
        actor, battle = self.chooser.context.actor, self.battle
        if battle is None or cannot_play(battle):
            return []
        due = [wait.party for wait in battle.waits]
        empty = [party for party in due if actor.gm and not battle.seats[party.side]]
        return list(filter(actor.speaks_for, due)) or empty

    def confirmed(self, move: Move) -> Move:
        return controls.Confirm(battle=self.battle.id, version=self.battle.version, move=move) if self.battle else move

    def preview(self, action: Action) -> Screen:
        """What an action that has no steps would begin by doing."""
        begun = action.start(play := Play(self.chooser.system, self.chooser.game, self.chooser.context))
        if play.logged_as:  # its ruling shows only hashes, but this screen is private
            lines = action.outlook(play, begun).text.splitlines()
        else:
            lines = [str(line) for section in play.written("").sections for line in section.lines]
        return Screen(play.title or self.chooser.game.when, lines[:8], chart=action.picture(play, begun))

    def _tap(self, verb: Verb, place: Place, value: str | None) -> Screen | Form | Move:
        chooser = self.chooser
        match verb:
            case "show":
                return self.show(place)
            case "back":
                return self.show(steps.back_from(chooser, place))
            case "pick":
                return self.show(steps.picked(chooser, place, value or ""))
            case "side" if value in self.buttons():
                return self.show(Place(button=value))
            case "side":
                return self.show(steps.with_action(chooser, None, value or ""))
            case "option" if value in [steps.key_of(name) for name in _changeable(place)]:
                return self.show(replace(place, editing=json.loads(value or "")))
            case "form" if (option := steps.option_at(chooser, place)) and option.open:
                if value is None:
                    return Form(place.packed(), option.name, option.title, option.about)
                return self.show(steps.given(chooser, place, option, steps.typed_into(option, value)))
            case "confirm":
                return self._move(place)
        raise not_offered()

    def _move(self, place: Place) -> Move:
        if place.button:
            move: Move = controls.Press(id=self._button(place.button).button.id)
        else:
            draft = steps.draft_at(self.chooser, place)
            if draft.next_step:
                raise not_offered()
            move = move_for(self.chooser.system, draft.kind(**draft.values), place.opponent)
        return self.confirmed(move)

    # The steps of an action.

    def _menu_screen(self, step: MenuStep) -> Screen:
        place, option = step.place, step.option
        screen = Screen(self._title(place), [*self._chosen(place), _question(step)])
        if choices := step.choices[place.page * PAGE :][:PAGE]:
            listing = [MenuChoice(steps.key_of(each.value), each.label, each.note) for each in choices]
            screen.keys.append(Key("pick", place.packed(), step.title, choices=listing))
        if option and option.open:
            screen.keys.append(Key("form", place.packed(), "Other…" if option.candidates else "Type…"))
        for page, label in (place.page - 1, "Previous"), (place.page + 1, "Next"):
            if 0 <= page * PAGE < len(step.choices):
                screen.keys.append(Key("show", replace(place, page=page).packed(), label))
        return screen

    def _shortcuts(self, step: MenuStep) -> Iterator[Key]:
        """Beside a unit's actions, the first menus of those that the phase is mainly for, while there is room."""
        game = self.chooser.game
        if not (game.table and step.place.unit and step.place.kind is None):
            return
        main = (each for each in step.choices if each.value.shortcut and each.example.action.belongs(game))
        for choice in islice(main, 2):
            place = steps.after(step.place, None, choice.value)
            first = (
                later if (later := steps.first_open(self.chooser, place)).title else steps.step_at(self.chooser, place)
            )
            yield from (key._replace(label=choice.label) for key in self._menu_screen(first).keys if key.choices)

    def _last_screen(self, place: Place) -> Screen:
        draft = steps.draft_at(self.chooser, place)
        action, play, begun = legal.begun(draft)
        promise = action.outlook(play, begun).text
        promise += " chance" if promise.endswith("%") else ""
        lines = [*self._chosen(place), _sentence(play.title or legal.about(draft)), _sentence(promise)]
        screen = Screen(self._title(place), lines, chart=action.picture(play, begun))
        for label, changes in action.nudges(play, begun):
            screen.keys.append(Key("show", replace(place, values={**place.values, **changes}).packed(), label))
        if changeable := _changeable(place):
            options, action = options_of(draft.kind), legal.action_of(draft)
            listing = [
                MenuChoice(
                    steps.key_of(name),
                    options[name].title,
                    f"Now {shown(getattr(action, name))} · {options[name].about}",
                )
                for name in changeable
            ]
            screen.keys.append(Key("option", place.packed(), "Options", choices=listing))
        screen.keys.append(Key("confirm", place.packed(), "Confirm", "success"))
        return screen

    def _title(self, place: Place) -> str:
        if place.kind is None or place.kind.command is None:
            return place.unit or self.chooser.game.when
        subject = legal.subject_of(place.kind)
        return ": ".join([*([str(place.values[subject.field])] if subject else []), place.kind.command.title])

    def _chosen(self, place: Place) -> list[str]:
        if place.kind is None:
            unit = self.chooser.game.named(place.unit) if place.unit else None
            return [self.chooser.system.glance(self.chooser.game, unit)] if unit else []
        options = (each for each in options_of(place.kind).values() if each is not legal.subject_of(place.kind))
        given = ((each, place.values.get(each.field, each.default)) for each in options)
        return [
            " · ".join(
                f"{each.title}: {self._label(place, each, value)}" for each, value in given if value != each.default
            )
        ]

    def _label(self, place: Place, option: Option, value: Any) -> str:
        """A value as its menu had it."""
        worded = option.kind is str and not (option.open or isinstance(option.candidates, Units))
        listing = legal.candidates(steps.draft_at(self.chooser, place), option) if worded else ()
        return next((each.label for each in listing if each.value == value), "") or shown(value)

    # What the side as a whole can do.

    def _add_first_step(self, screen: Screen, battle: Battle) -> None:
        screen.lines[:0] = [
            battle.game.when if screen.title != battle.game.when else "",
            *state_of_play(self.chooser, battle),
        ]
        buttons, game = self.buttons(), battle.game
        one_tap = {key: each for key, each in buttons.items() if each.one_tap}
        actions = legal.best_first(legal.action_choices(self.chooser, None), game)
        further = [MenuChoice(key, each.button.label) for key, each in buttons.items() if key not in one_tap]
        further = further[: PAGE - len(actions)] + [
            MenuChoice(steps.key_of(each.value), each.label, each.note) for each in actions
        ]
        if further:
            screen.keys.append(Key("side", [], "Side", choices=further))
        screen.keys[:0] = [
            Key("confirm", Place(button=key).packed(), each.button.label, each.button.style)
            for key, each in one_tap.items()
        ]
        if self.suggests and self.advised():
            screen.keys.insert(0, Key("suggest", [], "Suggest", "primary"))

    def buttons(self) -> dict[str, Pressable]:
        """The battle's own buttons that this player can press, by the end of their ids."""
        found = pressable(self.chooser, self.battle) if self.battle else ()
        return {each.button.id.split(":", 2)[2]: each for each in found}

    def _button(self, key: str) -> Pressable:
        if (found := self.buttons().get(key)) is None:
            raise not_offered()
        return found

    def _button_screen(self, place: Place) -> Screen:
        button, move, _ = self._button(place.button or "")
        lines = ["The other sides are asked to agree."]
        if isinstance(move, PlayAction):
            lines = self.preview(move.action).lines
        keys = [Key("confirm", place.packed(), "Confirm", "success"), Key("back", place.packed(), "Back")]
        return Screen(button.label, lines or ["Confirm to do it."], keys)


def _changeable(place: Place) -> list[str]:
    """The options that the last step can change: all that may be left out, and any that takes a list."""
    options = options_of(place.kind).values() if place.kind else ()
    return [option.field for option in options if not option.required or option.many]


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:].removesuffix('.')}." if text else ""


def _question(step: MenuStep) -> str:
    """An option's help speaks of typing, so it is left out where the choices explain themselves."""
    if step.option is None or isinstance(step.option.candidates, Units):
        return ""
    return (
        ""
        if not step.option.measured and step.choices and all(choice.note for choice in step.choices)
        else step.option.about
    )
