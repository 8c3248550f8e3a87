"""Where a player has got to in the panel, and its short form for an id."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Annotated, Any, Self

from pydantic import Field

from bot.panel.screen import not_offered
from bot.rules.core import Action, AnySystem, Model, Player
from bot.rules.core.legal import playable
from bot.rules.core.options import options_of, steps_of


@dataclass(frozen=True, slots=True)
class Place:
    """A `unit` that has been picked, then a `kind` of action and its `values`; or else one of the battle's buttons.

    `editing` is an option that is being changed from the last step. `opponent` answers for a pickup ruling's target.
    """

    unit: str | None = None
    kind: type[Action] | None = None
    values: Mapping[str, Any] = field(default_factory=dict)
    button: str | None = None
    editing: str | None = None
    page: int = 0
    opponent: Player | None = None

    def packed(self) -> list[Any]:
        """The command's name and its steps in order, then anything else by name. Most of these fit in an id."""
        rest = {f"${name}": value for name in ("unit", "button", "editing", "page") if (value := getattr(self, name))}
        rest |= {"$opponent": self.opponent.model_dump()} if self.opponent else {}
        if self.kind is None:
            return [rest] if rest else []
        steps = list(takewhile(self.values.__contains__, (step.field for step in steps_of(self.kind))))
        rest |= {name: value for name, value in self.values.items() if name not in steps}
        return [word_for(self.kind), *(self.values[step] for step in steps), *([rest] if rest else [])]

    @classmethod
    def unpack(cls, system: AnySystem, packed: Any) -> Self:
        """Read a place. It has been outside the bot, so anything that the panel would not have written is refused."""
        try:
            *steps, rest = packed if packed and isinstance(packed[-1], dict) else [*packed, {}]
            marks = _Marks(**{name[1:]: value for name, value in rest.items() if name.startswith("$")})
            if not steps:
                return cls(**dict(marks))
            kind = {word_for(kind): kind for kind in playable(system, "")}[steps[0]]
            values = {step.field: value for step, value in zip(steps_of(kind), steps[1:], strict=False)}
            values |= {name: value for name, value in rest.items() if not name.startswith("$")}
            options = [(options_of(kind)[name], value) for name, value in values.items()]
        except (KeyError, TypeError, ValueError):
            raise not_offered() from None
        if marks.editing not in (None, *options_of(kind)) or not all(
            option.admits(value) or (value is None and not option.required and option.default is None)
            for option, value in options
        ):
            raise not_offered()
        return cls(kind=kind, values=values, **dict(marks))


class _Marks(Model):
    unit: str | None = None
    button: str | None = None
    editing: str | None = None
    page: Annotated[int, Field(ge=0, le=1000)] = 0
    opponent: Player | None = None


def word_for(kind: type[Action]) -> str:
    return kind.tag.rpartition(".")[2]
