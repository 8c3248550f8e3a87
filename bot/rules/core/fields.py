"""The fields of a unit that `/unit set` and `/gm set` can change, and how their values are read."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from bot.rules.core.names import fold, spelt
from bot.rules.core.refusal import Refusal

if TYPE_CHECKING:
    from bot.rules.core.play import Play
    from bot.rules.core.state import Unit

_YES_NO = dict.fromkeys(("yes", "true", "on", "y", "1"), True) | dict.fromkeys(("no", "false", "off", "n", "0"), False)


@dataclass(frozen=True, slots=True)
class Value:
    """A kind of value: how to read it, refusing what is not one, and some examples to offer."""

    read: Callable[[str], Any]
    examples: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Field:
    """A field of one unit. `write(play, unit, value)` makes the change, with no dice; by default, to the attribute.

    Players record what happened at the table; a `gm_only` field is one that play never changes.
    """

    name: str
    value: Value
    write: Callable[["Play[Any, Any]", Any, Any], None] | None = None
    gm_only: bool = False

    def put(self, play: "Play[Any, Any]", unit: "Unit", value: Any) -> None:
        """Give the unit a value that has been read."""
        if self.write:
            self.write(play, unit, value)
        else:
            play.change(unit, **{self.name: value})


def whole(least: int, most: int) -> Value:
    def read(typed: str) -> int:
        if not re.fullmatch(r"[-+]?[0-9]{1,9}", text := fold(typed)) or not least <= int(text) <= most:
            raise Refusal(f"“{typed[:40]}” will not do. Type a whole number from {least} to {most}.")
        return int(text)

    return Value(read, tuple(map(str, range(least, min(most, least + 24) + 1))))


def one_of(*values: str) -> Value:
    return Value(lambda typed: spelt(typed, values, "value"), values)


def optional(value: Value) -> Value:
    """That value, or `none`."""
    return Value(
        lambda typed: None if fold(typed) in {"none", "null"} else value.read(typed), ("none", *value.examples)
    )


def _yes_or_no(typed: str) -> bool:
    if (answer := _YES_NO.get(fold(typed))) is None:
        raise Refusal(f"“{typed[:40]}” will not do. Type yes or no.")
    return answer


YES_NO = Value(_yes_or_no, ("yes", "no"))
