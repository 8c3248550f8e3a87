"""Actions, and the procedures that they set off.

An action is judged first, with no dice in reach, so a refusal can never be a free re-roll. It then yields steps,
which have dice and never refuse. Steps run in order until one asks a question; the rest wait, saved, in a prompt.
"""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, NamedTuple, TypeAlias

from pydantic import PlainSerializer, PlainValidator

from bot.rules.core.model import Model, Tagged
from bot.rules.core.options import Command
from bot.rules.core.parties import Party
from bot.rules.core.refusal import Refusal
from bot.rules.core.standing import Preset
from bot.rules.core.table_chart import AnyChart
from bot.rules.core.words import percent

if TYPE_CHECKING:
    from bot.rules.core.play import Play
    from bot.rules.core.state import Game

Steps: TypeAlias = "Iterable[Step] | None"


class Outlook(NamedTuple):
    """What an action promises, in a few words. Greater `worth` is offered first; a plain chance is from 0 to 1.

    `rests_on` has the measured fields without which the words would be a guess.
    """

    text: str = ""
    worth: float = 0
    rests_on: tuple[str, ...] = ()

    @classmethod
    def of(cls, chance: Fraction | float, words: str = "") -> "Outlook":
        return cls(f"{percent(chance)} {words}".strip(), float(chance))


class Unfilled(Exception):
    """The rules have reached a field of a half-filled action that is still empty."""


class Action(Tagged):
    """Something that a player asks to do. It names units as they were typed.

    `phases` are those that it is done in. `edit` marks an edit by hand, which the panel never offers: a "record" of
    what happened at the table, a "muster" of a fleet, or a "pass" made for an absent player. That alone decides who
    may make it (`start`), and whether it pings the other sides and is listed by /audit edits (`edits.is_edit`).

    One that is only for a battle whose table the bot holds, or only for one where players state what they measure,
    says `where`. With `shortcut`, the panel on a table shows its first menu as soon as the unit is picked.
    One that is `sealable` is kept secret while its system `seals` orders.
    """

    command: ClassVar[Command | None] = None
    phases: ClassVar[tuple[str, ...]] = ()
    edit: ClassVar[Literal["record", "muster", "pass"] | None] = None
    where: ClassVar[Literal["table", "stated"] | None] = None
    shortcut: ClassVar[bool] = False
    sealable: ClassVar[bool] = False

    @classmethod
    def suits(cls, game: "Game[Any, Any]") -> bool:
        return cls.where is None or (cls.where == "table") == (game.table is not None)

    def begin(self, play: "Play[Any, Any]") -> Steps:
        """Refuse, or do whatever needs no dice and give the steps that do."""
        raise NotImplementedError

    def outlook(self, play: "Play[Any, Any]", steps: "Sequence[Step]") -> Outlook:
        """Its odds or effect, given what `begin` has just done and given."""
        return Outlook()

    def picture(self, play: "Play[Any, Any]", steps: "Sequence[Step]") -> AnyChart | None:
        """Likewise, a map of a move."""
        return None

    def nudges(self, play: "Play[Any, Any]", steps: "Sequence[Step]") -> Iterable[tuple[str, dict[str, Any]]]:
        """Likewise, buttons that alter it a little: each one's label, and the fields that it changes."""
        return ()

    def foreseen(self, play: "Play[Any, Any]") -> "list[Step]":
        """For /odds, once it has begun: the steps of a later phase that it only sets in train."""
        return []

    def assumes(self, play: "Play[Any, Any]") -> Iterable[str]:
        """Likewise, what those odds leave out or take for granted."""
        return ()

    def belongs(self, game: "Game[Any, Any]") -> bool:
        """Whether it is what the present phase is for. A side with no such action left is idle."""
        return game.phase in self.phases

    def start(self, play: "Play[Any, Any]") -> "list[Step]":
        """Begin, under the rules for edits by hand."""
        self.require_suited(play.game)
        if self.edit == "muster":
            play.require_muster()
        return list(self.begin(play) or ())

    def require_suited(self, game: "Game[Any, Any]") -> None:
        if self.suits(game):
            return
        if game.table:
            raise Refusal("I hold the table in this battle, so I find who is caught, and nobody records it.", "T14")
        raise Refusal("This battle is played on your own table. To have me hold one, start with map:table.", "T14")

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            if name in type(self).model_fields:
                raise Unfilled(name)
            return super().__getattr__(name)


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
    `subject` is the unit whose own standing answer applies, and `stake` what a threshold is compared with. `presets`
    are the standing answers on offer, by default one for each choice. `usual` is the answer where none has been left.
    """

    party: Party
    text: str
    choices: tuple[Choice, ...]
    cautious: str
    topic: str | None = None
    units: tuple[int, ...] = ()
    subject: int | None = None
    stake: float | None = None
    presets: tuple[Preset, ...] = ()
    usual: str | None = None


def always(*choices: Choice) -> tuple[Preset, ...]:
    return tuple(Preset(choice=each.key, label=f"Always {each.label[0].lower()}{each.label[1:]}") for each in choices)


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

    It dies with the phase in which it was posted, unless it `lasts`. One that is not `shown` is no longer worth
    posting, but still answers to a button that was.
    """

    key: str
    label: str
    action: StoredAction
    lasts: bool = False
    shown: bool = True


class Batch(Action, tag="batch"):
    """Several actions as one: all are judged before any die is rolled, and one refusal refuses them all."""

    headline: str
    actions: tuple[StoredAction, ...]

    def begin(self, play: "Play[Any, Any]") -> Steps:
        steps = [step for action in self.actions for step in action.start(play)]
        return [*steps, Headline(text=self.headline)]


class Headline(Step, tag="headline"):
    """Has the last word on what a procedure is called."""

    text: str

    def run(self, play: "Play[Any, Any]") -> None:
        play.headline(self.text)
