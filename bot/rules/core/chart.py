"""A map as data. Rules describe it; the display draws it."""

from typing import Literal

from bot.rules.core.hexes import Hex
from bot.rules.core.model import Model

Shape = Literal["ship", "craft", "missile", "mine", "person", "planet", "asteroid", "wreck"]


class Marker(Model):
    """One thing on the map. On bands, a position is `Hex(band, 0)`. `note` is a word or two, such as a stance."""

    name: str
    at: Hex
    side: int | None = None
    shape: Shape = "ship"
    past: Hex | None = None
    future: Hex | None = None
    note: str = ""
    jump_limit: int | None = None


class Chart(Model):
    """A whole map."""

    grid: Literal["hexes", "bands"]
    title: str
    sides: tuple[str, ...]
    markers: tuple[Marker, ...]
