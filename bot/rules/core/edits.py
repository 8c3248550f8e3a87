"""Changes made by hand, with no dice: to a unit, or to a setting. Also which logged actions count as edits."""

from collections.abc import Iterator, Mapping
from typing import Any

from bot.rules.core.names import fold, spelt, valid_name
from bot.rules.core.parties import Player
from bot.rules.core.play import AnyPlay
from bot.rules.core.procedure import Action
from bot.rules.core.readings import READING, read_reading, set_reading
from bot.rules.core.refusal import Refusal
from bot.rules.core.state import SETUP, AnyGame, Unit
from bot.rules.core.words import shown


class SetField(Action, tag="set-field"):
    """Record what happened to a unit at the table, or mend a slip."""

    edit = "record"

    unit: str
    field: str
    value: str

    def begin(self, play: AnyPlay) -> None:
        unit = _editing(play, self.unit)
        field = play.field_named(unit, self.field)
        if field.gm_only and play.game.setup_closed:
            if not play.actor.gm:
                raise Refusal(f"Set-up is over, so only a GM can change {field.name}. Ask one to use /gm set.", "T4")
            play.by_gm_power = True
        before = play.game.but(units=dict(play.game.units))
        field.put(play, unit, field.value.read(self.value))
        _require_crews_of_lost(play, before, unit)
        now = play.system.facts(play.game, play[unit.id]).get(field.name, self.value)
        play.headline(f"{unit.name}: {field.name} set to {shown(now)}", tells=[unit] if field.name == "status" else [])
        play.say("Set by hand, with no dice.")


class Rename(Action, tag="rename"):
    """Give a unit another name."""

    edit = "record"

    unit: str
    name: str

    def begin(self, play: AnyPlay) -> None:
        unit = _commanded(play, self.unit)
        name = valid_name(self.name) if fold(self.name) == fold(unit.name) else play.free_name(self.name)
        play.change(unit, name=name)
        play.headline(f"{unit.name} is now called {name}")


class Remove(Action, tag="remove"):
    """Take a unit out of the battle altogether."""

    edit = "muster"

    unit: str

    def begin(self, play: AnyPlay) -> None:
        unit = _editing(play, self.unit)
        play.system.forget(play, unit)
        play.remove(unit)
        play.headline(f"{unit.name} is removed from the battle")


class SetPlayer(Action, tag="set-player"):
    """Give a unit to one player, or back to its whole side. The referee decides who may."""

    edit = "record"

    unit: str
    player: Player | None

    def begin(self, play: AnyPlay) -> None:
        unit = _editing(play, self.unit)
        if unit.side is None:
            raise Refusal(f"{unit.name} is on no side, so nobody commands it. Choose a unit that is.")
        play.change(unit, player=self.player)
        play.headline(f"{unit.name} answers to {self.player.name if self.player else play.game.sides[unit.side]}")


class SetSetting(Action, tag="set-setting"):
    """Change a ruling for this battle. The referee decides who may."""

    edit = "record"

    name: str
    value: str

    def begin(self, play: AnyPlay) -> None:
        if (name := spelt(self.name, (*play.system.settings, READING), "setting")) == READING:
            set_reading(play, read_reading(self.value))
            return
        topic = play.system.settings[name]
        value, before = spelt(self.value, topic.values, "value"), play.game.settings[name]
        play.update(settings=play.game.settings | {name: value})
        play.headline(f"Ruling: {name} is {play.setting(name)}")
        play.say(f"{topic.title} ({topic.id}): {before} → {value}, from now on in this battle.")


def is_edit(action: Mapping[str, Any], in_play: bool) -> bool:
    """Whether a packed action is an edit by hand. Gathering a fleet is none until play has begun."""
    return any(kind.edit and (in_play or kind.edit != "muster") for kind in _kinds(action))


def is_play(action: Mapping[str, Any], rolled: bool) -> bool:
    """A loose battle never ends its set-up, so play begins with the first action that has no place there."""
    kinds = list(_kinds(action))
    if any(kind.edit == "muster" for kind in kinds):  # which may roll for a new ship's crew
        return False
    return any(rolled or (kind.phases and SETUP not in kind.phases) for kind in kinds)


def _kinds(action: Mapping[str, Any]) -> Iterator[type[Action]]:
    """The kind of a packed action, or of each in a batch."""
    for each in action.get("actions") or [action]:
        if kind := Action.tagged(each.get("tag", "")):
            yield kind


def _commanded(play: AnyPlay, typed: str) -> Unit:
    """The named unit. If it is manned, the actor must also command someone at its controls."""
    unit: Unit = play.game.find(typed)
    play.command(unit)
    _require_crew(play, play.game, unit, unit.name)
    return unit


def _require_crew(play: AnyPlay, game: AnyGame, unit: Unit, called: str) -> None:
    if crew := play.system.manning(game, unit):
        play.speak_for(max((each.party for each in crew), key=play.actor.speaks_for), called)


def _require_crews_of_lost(play: AnyPlay, before: AnyGame, edited: Unit) -> None:
    """An edit that takes down a team-mate's manned unit is also an edit of that unit."""
    for unit in filter(None, map(before.units.get, play.touched)):
        now = play.game.units.get(unit.id)
        if unit.side == edited.side and play.system.in_play(unit) and not (now and play.system.in_play(now)):
            _require_crew(play, before, unit, f"{unit.name} would be lost with {edited.name}, and it")


def _editing(play: AnyPlay, typed: str) -> Unit:
    """The unit to edit. That cancels its prompt, so a player cannot do it to slip out of another side's roll."""
    unit = _commanded(play, typed)
    if prompt := play.game.holding(unit):
        held = (play.game.units.get(unit_id) for unit_id in prompt.units)
        if any(other and other.side is not None and other.side not in play.actor.sides for other in held):
            if not play.actor.gm:
                play.involve(unit)  # refuses
            play.by_gm_power = True
        play.update(prompts=tuple(other for other in play.game.prompts if other is not prompt))
        play.say(f"This cancels the open prompt, and the rest of that ruling: “{prompt.ask.text}”")
    return unit
