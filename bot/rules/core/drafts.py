"""A half-filled action, and the usual places that its candidates come from."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Generic, Literal, TypeVar

from bot.rules.core.names import fold
from bot.rules.core.options import Candidate, Option, steps_of
from bot.rules.core.parties import Actor
from bot.rules.core.play import Context
from bot.rules.core.procedure import Action
from bot.rules.core.state import MAX_UNITS, AnyGame, Game, U, Unit, UnitClass, X
from bot.rules.core.system import System

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Chooser(Generic[U, X]):
    """Someone choosing what to do in one state of a game.

    With `pickup` there is no battle, and names are those of classes. `verdicts` remembers what the rules have said;
    leave it out for a game that is still changing. One who only `counts` the legal actions is spared their outlooks.
    """

    system: System[U, X]
    game: Game[U, X]
    context: Context
    pickup: bool = False
    verdicts: dict[Any, Any] | None = None
    counts: bool = False

    def draft(self, kind: type[Action], **values: Any) -> "Draft[U, X]":
        return Draft(self, kind, values)

    def remembered(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """Work a thing out once for this player and state."""
        if self.verdicts is None:
            return work_out()
        if key not in self.verdicts:
            self.verdicts[key] = work_out()
        found: T = self.verdicts[key]
        return found

    def commands(self, unit: Unit) -> bool:
        return unit.side is not None and self.context.actor.plays(unit.side, unit.player)


@dataclass(frozen=True, slots=True)
class Draft(Generic[U, X]):
    """An action with some of its fields filled in. `typed` is the start of the value that is being chosen."""

    chooser: Chooser[U, X]
    kind: type[Action]
    values: Mapping[str, Any] = field(default_factory=dict)
    typed: str = ""

    @property
    def game(self) -> Game[U, X]:
        return self.chooser.game

    @property
    def key(self) -> Hashable:
        return self.kind, *self.values.items()

    @property
    def next_step(self) -> Option | None:
        for option in steps_of(self.kind):
            if option.field not in self.values:
                return option
        return None

    @property
    def subject(self) -> Any:
        """The unit that acts, once it is named."""
        steps = steps_of(self.kind)
        return self.unit(steps[0].field) if steps else None

    def unit(self, name: str) -> Any:
        """The unit that a field names or, of several, the first."""
        if not isinstance(typed := self.values.get(name), str):
            return None
        return self.game.named(typed) or self.game.named(typed.partition(",")[0])

    def unit_class(self, name: str) -> Any:
        """The class that a field names."""
        key, known = fold(str(self.values.get(name))), self.chooser.system.classes_with(self.chooser.context.classes)
        return next((kind for title, kind in known.items() if fold(title) == key), None)

    def filled(self, name: str, value: Any) -> "Draft[U, X]":
        return Draft(self.chooser, self.kind, {**self.values, name: value})


AnyChooser = Chooser[Any, Any]
AnyDraft = Draft[Any, Any]


def _anything(thing: Any) -> bool:
    return True


@dataclass(frozen=True, slots=True)
class Units:
    """Candidates: the units that `fit`, by whose they are. Enemies and friends are those of the unit that acts.

    `near` gives the only ones worth judging for that unit, likeliest first. `classes` says which classes can stand in,
    in a pickup ruling or under /odds. `or_else` is the label for leaving the option out. `ready` is a quick way to pass
    over one's own units that the rules would refuse anyway.
    """

    whose: Literal["own", "enemy", "friend", "any"]
    fit: Callable[[Any], object] = _anything
    near: Callable[[AnyDraft, Any], Iterable[Any]] | None = None
    classes: Callable[[Any], object] | None = None
    or_else: str = ""
    ready: Callable[[Any, Any], object] | None = None

    def __call__(self, draft: AnyDraft) -> Iterator[Candidate]:
        subject = None if self.whose == "own" else draft.subject
        pool = self.near(draft, subject) if self.near and subject else draft.game.units.values()
        if self.whose == "own":
            yield from (Candidate(unit.name, unit=unit) for unit in pool if self.owns(draft.chooser, unit))
        else:
            yield from (Candidate(unit.name, unit=unit) for unit in pool if self.suits(subject, unit))
        if self.or_else:
            yield Candidate(None, label=self.or_else)

    def owns(self, chooser: AnyChooser, unit: Unit) -> bool:
        ready = self.fit(unit) and (self.ready is None or self.ready(chooser.game, unit))
        return bool(ready) and chooser.commands(unit)

    def suits(self, subject: Unit | None, unit: Unit) -> bool:
        if subject and self.whose in ("enemy", "friend"):
            allied = unit.side == subject.side
            return unit.side is not None and allied == (self.whose == "friend") and bool(self.fit(unit))
        return bool(self.fit(unit))


@dataclass(frozen=True, slots=True)
class Classes:
    """Candidates: the system's classes and the server's own, which need no battle."""

    fit: Callable[[Any], object] = _anything

    def __call__(self, draft: AnyDraft) -> Iterator[Candidate]:
        system = draft.chooser.system
        known: Mapping[str, UnitClass] = system.classes_with(draft.chooser.context.classes)
        return (Candidate(name, system.class_glance(kind)) for name, kind in known.items() if self.fit(kind))


def seated_sides(game: AnyGame, actor: Actor) -> Iterator[Candidate]:
    """Each side, with who plays it."""
    for name, seated in zip(game.sides, actor.seats, strict=False):
        yield Candidate(name, ", ".join(player.name for player in seated) or "free")


def _sides(draft: AnyDraft) -> Iterator[Candidate]:
    return seated_sides(draft.game, draft.chooser.context.actor)


NewName = Annotated[str, Option("What to call it")]
Side = Annotated[str | None, Option("Whose; your own side by default", _sides)]
Count = Annotated[int, Option("How many to add; they are numbered", least=1, most=MAX_UNITS)]
