"""Actions, and the procedures that they set off.

An action is judged first, with no dice in reach, so a refusal can never be a free re-roll. It then yields steps,
which have dice and never refuse. Steps run in order until one asks a question; the rest wait, saved, in a prompt.
"""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias

from pydantic import PlainSerializer, PlainValidator

from bot.rules.core.model import Model, Tagged
from bot.rules.core.parties import Party

if TYPE_CHECKING:
    from bot.rules.core.play import Play

Steps: TypeAlias = "Iterable[Step] | None"


class Action(Tagged):
    """Something that a player asks to do. It names units as they were typed."""

    def begin(self, play: "Play[Any, Any]") -> Steps:
        """Refuse, or do whatever needs no dice and give the steps that do."""
        raise NotImplementedError


class Step(Tagged):
    """A small part of a procedure. It names units by id."""

    def run(self, play: "Play[Any, Any]") -> Steps:
        """Do it, and give any steps that must come next, ahead of those already waiting."""
        raise NotImplementedError


class Choice(Model):
    """A button on a prompt, and what pressing it risks."""

    key: str
    label: str
    risk: str


class Ask(Model):
    """A choice that a party must make.

    `topic` names this kind of question for standing answers, such as "brace"; None allows none. `cautious` is the
    key of the choice taken for a party that never answers. `units` are held, besides those that the action named.
    """

    party: Party
    text: str
    choices: tuple[Choice, ...]
    cautious: str
    topic: str | None = None
    units: tuple[int, ...] = ()


class Question(Step):
    """A step that may stop for a choice. `run` is what happens when there is nothing to ask."""

    def ask(self, play: "Play[Any, Any]") -> Ask | None:
        """The question, or None if there is no real choice."""
        raise NotImplementedError

    def answered(self, play: "Play[Any, Any]", choice: str) -> Steps:
        raise NotImplementedError

    def run(self, play: "Play[Any, Any]") -> Steps:
        return None


StoredAction = Annotated[Action, PlainValidator(Action.unpack), PlainSerializer(Action.pack)]
StoredStep = Annotated[Step, PlainValidator(Step.unpack), PlainSerializer(Step.pack)]
StoredQuestion = Annotated[Question, PlainValidator(Question.unpack), PlainSerializer(Question.pack)]

# Answers for a party without asking it: given the party and a topic, the key of a choice, or None to ask.
Answers = Callable[[Party, str], str | None]


class Prompt(Model):
    """A procedure that is waiting for an answer. Until then, its `units` can neither act nor be acted on."""

    id: str
    ask: Ask
    question: StoredQuestion
    rest: tuple[StoredStep, ...]
    units: tuple[int, ...]


class Offer(Model):
    """A button for a usual next move. `key` has at most 50 characters and differs whenever the action does.

    It dies with the phase in which it was posted, unless it `lasts`.
    """

    key: str
    label: str
    action: StoredAction
    lasts: bool = False


class Batch(Action, tag="batch"):
    """Several actions as one: all are judged before any die is rolled, and one refusal refuses them all."""

    headline: str
    actions: tuple[StoredAction, ...]

    def begin(self, play: "Play[Any, Any]") -> Steps:
        steps = [step for action in self.actions for step in action.begin(play) or ()]
        return [*steps, Headline(text=self.headline)]


class Headline(Step, tag="headline"):
    """Has the last word on what a procedure is called."""

    text: str

    def run(self, play: "Play[Any, Any]") -> None:
        play.headline(self.text)
