"""How a system asks for odds. It sets a table, begins a real action, and says how to read the way that it ends."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple, TypeVar

from bot.rules.core.model import Model
from bot.rules.core.names import fold, unknown
from bot.rules.core.options import Command, steps_of
from bot.rules.core.pickup import pickup_names
from bot.rules.core.play import AnyPlay, Play
from bot.rules.core.procedure import Answers, Steps, StoredAction
from bot.rules.core.refusal import Refusal
from bot.rules.core.state import AnyGame, U, UnitClass

C = TypeVar("C", bound=UnitClass)


class Ending(NamedTuple):
    """One way that an action can go: the state after, how each check went, the events on the way, and its headline.

    `stages` are the titles of its ruling's sections. They are wording, so `events` are the surer thing to read.
    """

    game: AnyGame
    stages: Sequence[str]
    passes: Sequence[bool]
    events: Collection[str]
    headline: str


class Reading(NamedTuple):
    """What an ending comes to: one of its study's outcomes, and an amount for each of its measures."""

    outcome: str
    amounts: tuple[int, ...] = ()


class Given(NamedTuple):
    """A condition, such as "if it hits", and the outcomes in which it does not hold."""

    words: str
    unless: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Study:
    """An action that has been begun, ready to be played to its end many times.

    `outcomes` exclude each other; with none given, they are whatever comes up. `checks` are exact chances worked out
    beforehand. Those met in play are listed too: those with a tag in `lists`, or whose label it accepts. A prompt
    that `answers` leaves open gets its cautious choice.
    """

    title: str
    steps: Steps
    outcomes: tuple[str, ...]
    read: Callable[[Ending], Reading]
    measures: tuple[str, ...] = ()
    given: Given | None = None
    checks: Mapping[str, Fraction] = field(default_factory=dict)
    lists: Collection[str] | Callable[[str], bool] = lambda label: True
    assumptions: Sequence[str] = ()
    answers: Answers = lambda party, topic: None


class Query(Model):
    """A request for odds. A field that holds an action gives its command that action's options."""

    command: ClassVar[Command]

    def study(self, play: AnyPlay) -> Study:
        """Refuse, or set up the study. `play` is a throwaway copy of the battle, or an empty one, and has no dice."""
        raise NotImplementedError


class ActionOdds(Query):
    """The odds of any action in a battle, with its ruling's headlines for outcomes."""

    action: StoredAction

    def study(self, play: AnyPlay) -> Study:
        if not play.game.units:
            raise Refusal(f"Those odds need a battle of {play.system.title} in this channel. Start one with /play.")
        self.action.require_suited(play.game)
        steps, command = [*(self.action.begin(play) or ()), *self.action.foreseen(play)], self.action.command
        named = (str(getattr(self.action, step.field)) for step in steps_of(type(self.action)) if step.required)
        title = ", ".join([command.title if command else self.action.tag, *named])
        assumed = ["Any choice on the way is made cautiously.", *self.action.assumes(play)]
        return Study(title, steps, (), lambda ending: Reading(ending.headline), assumptions=assumed)


def opponents(
    play: Play[U, Any], typed: tuple[str, str], kind: type[C], make: Callable[[str, int, C], U]
) -> tuple[U, U]:
    """Two units by name. For a class's name, `make(name, side, class)` adds a fresh one, opposed to the other."""
    first, second = (unit_or_class(play, name, kind) for name in typed)
    names = pickup_names(first.name, second.name)

    def placed(found: U | C, name: str, enemy: U | C) -> U:
        if not isinstance(found, UnitClass):
            return found
        side = 1 if not isinstance(enemy, UnitClass) and enemy.side == 0 else 0
        return make(unused(play, name), side, found)

    ours = placed(first, names[0], second)
    return ours, placed(second, names[1], ours)


def unit_or_class(play: Play[U, Any], typed: str, kind: type[C]) -> U | C:
    """The unit with that name or, failing that, the class."""
    if (unit := play.game.named(typed)) is not None:
        return unit
    classes = (*play.system.classes, *play.context.classes)
    if play.game.units and fold(typed) not in map(fold, classes):
        raise unknown(typed, (*(unit.name for unit in play.game.units.values()), *classes), "unit or class")
    return play.unit_class(typed, kind)


def unused(play: AnyPlay, name: str) -> str:
    """That name, marked if a unit of the battle has it already."""
    return unused(play, f"{name}*") if play.game.named(name) else name
