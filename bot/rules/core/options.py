"""How an action is declared. Its command, autocomplete, odds, panel steps and examples all come from this."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

if TYPE_CHECKING:
    from bot.rules.core.drafts import Draft

LONGEST_TEXT = 100  # wider than a name may be, so that the refusal is ours and says why


class Command(NamedTuple):
    """A slash command, such as `bfg fire`. `odds` names its twin under /odds, unless a `Query` of its own does.

    One that is `shared` by the systems is written by hand, in a cog.
    """

    path: str
    about: str
    label: str = ""
    odds: str = ""
    shared: bool = False

    @property
    def title(self) -> str:
        """What the panel calls it."""
        return self.label or self.path.rpartition(" ")[2].replace("-", " ").capitalize()


class Candidate(NamedTuple):
    """A value worth putting to the rules, with what to say beside it. `unit` is the unit that it names."""

    value: Any
    note: str = ""
    label: str = ""
    unit: Any = None


# Gives candidates, likeliest first. It may include what the rules refuse, but leaves out nothing legal.
Candidates = Callable[["Draft[Any, Any]"], Iterable[Candidate]]


@dataclass(frozen=True, slots=True, eq=False)
class Option:
    """One field of an action, as players fill it in: `ship: Annotated[str, Option("Your ship", Units("own"))]`.

    `least` and `most` bound a number, and `most` the length of text. The panel asks for each option that has no
    default or is a `step`, and keeps the rest under Options.
    """

    about: str
    candidates: Candidates | None = None
    least: float = 0
    most: float = LONGEST_TEXT
    name: str = ""  # in the command, if not the field's own
    choices: tuple[str, ...] = ()  # the only values; a `Literal` type gives them by itself
    units: tuple[str, ...] = ()  # what may follow a number that is typed into the panel's form
    step: bool = False
    open: bool = False  # its candidates are only the usual values, so the panel has a form for any other
    many: bool = False  # it takes a list, with commas
    ranked: bool = False  # its candidates come best first and may be very many, so they are judged a page at a time
    reads_typed: bool = False  # its candidates follow from what has been typed, and are not filtered by it
    measured: bool = False  # it comes from the players' own table; a command without it asks for it
    required: bool = False
    in_odds: bool = True

    # Filled in from the field.
    field: str = ""
    kind: type = str
    default: Any = None

    def admits(self, value: object) -> bool:
        """Whether a value is of this option's kind, and within its bounds."""
        if isinstance(value, str):
            return self.kind is str and (value in self.choices if self.choices else 0 < len(value) <= self.most)
        if isinstance(value, bool) or not isinstance(value, int | float):
            return self.kind is type(value)
        return self.kind in (float, type(value)) and self.least <= value <= self.most

    @property
    def title(self) -> str:
        return self.name.replace("_", " ").capitalize()


@cache
def options_of(model: type[BaseModel]) -> Mapping[str, Option]:
    """A model's options by field, in order. A field with no `Option` is not for players."""
    return {
        field: _resolved(option, field, info)
        for field, info in model.model_fields.items()
        for option in info.metadata
        if isinstance(option, Option)
    }


@cache
def steps_of(model: type[BaseModel]) -> tuple[Option, ...]:
    return tuple(option for option in options_of(model).values() if option.step)


def _resolved(option: Option, field: str, info: FieldInfo) -> Option:
    union = get_origin(info.annotation) in (Union, UnionType)
    kinds = [kind for kind in (get_args(info.annotation) if union else [info.annotation]) if kind is not NoneType]
    kind: Any = str if str in kinds else kinds[0]
    literal, required = get_origin(kind) is Literal, option.required or info.is_required()
    return replace(
        option,
        field=field,
        name=option.name or field,
        kind=str if literal else kind,
        choices=get_args(kind) if literal else option.choices,
        default=None if info.is_required() else info.default,
        required=required,
        step=option.step or required,
        open=option.open
        or option.many
        or kind in (int, float)
        or (kind is str and not option.choices and not option.candidates),
    )


def usually(*values: Any, unit: str = "") -> Candidates:
    """A short menu of sensible values."""
    listing = [Candidate(value, label=f"{value}{unit}") for value in values]
    return lambda draft: listing


def bonus(about: str) -> Option:
    """The option for a modifier that the table states."""
    return Option(about, usually(0, 1, 2, 3, -1, -2, -3), least=-20, most=20)


Reason = Annotated[str | None, Option("Why the modifier applies", most=200, in_odds=False)]
