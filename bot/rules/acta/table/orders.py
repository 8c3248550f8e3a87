"""What players order ahead of time on a table, as it is stored."""

from typing import Literal

from bot.rules.core import Model
from bot.rules.core.table.geometry import Point

Task = Literal["strike", "dance", "dogfight", "engage", "escort", "land", "go-to", "hold"]


class Mission(Model):
    """What a flight does each turn until it is told otherwise. `via` are the points that it has yet to pass."""

    task: Task
    target: int | None = None
    via: tuple[Point, ...] = ()


class Shot(Model):
    """Some dice of one weapon, at a craft or, for a mine, `at` a point."""

    weapon: str
    dice: int
    target: int | None = None
    at: Point | None = None


class Order(Model):
    """Something that a craft will do once both sides have filed. `text` says what, and is hashed with its `salt`."""

    kind: Literal["fire", "scout", "repair", "launch"]
    craft: int
    text: str
    shots: tuple[Shot, ...] = ()
    target: int | None = None
    choice: str | None = None
    salt: str = ""
