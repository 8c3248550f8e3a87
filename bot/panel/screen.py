"""One step of the panel, as data."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from bot.display.message import Menu, MenuChoice, Message, embed_of, notice
from bot.display.style import BOARD, REFUSED, escape
from bot.ledger.entry import Button
from bot.rules.core import AnyChart, Refusal

PAGE = 25  # all that a menu holds
_ROWS = _BUTTONS_IN_ROW = 5

Verb = Literal["show", "back", "pick", "side", "option", "form", "confirm", "suggest", "follow"]


class Key(NamedTuple):
    """A button or menu: what it does, from which place. A place is JSON, and all that the panel remembers."""

    verb: Verb
    place: Any
    label: str
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"
    choices: Sequence[MenuChoice] | None = None  # None for a button; empty to pick a member


@dataclass(slots=True)
class Screen:
    """What the panel shows, in plain text."""

    title: str
    lines: list[str] = field(default_factory=list)
    keys: list[Key] = field(default_factory=list)
    chart: AnyChart | None = None
    refusal: Refusal | None = None  # why the last tap did nothing
    caption: str = ""  # under the map, where it is still in view on a phone

    @property
    def fits(self) -> bool:
        """Whether a message has the rows for its keys. A menu takes a whole one."""
        buttons = sum(key.choices is None for key in self.keys)
        return buttons <= (_ROWS - (len(self.keys) - buttons)) * _BUTTONS_IN_ROW


class Form(NamedTuple):
    """A form with one box, to be opened from a place."""

    place: Any
    name: str
    label: str
    hint: str


def not_offered() -> Refusal:
    return Refusal("That choice is not open now, so it did nothing. Choose again.")


def screen_message(screen: Screen, id_of: Callable[[Verb, Any], str]) -> Message:
    refusal = screen.refusal
    lines = [f"**Not done.** {escape(refusal.message)}"] if refusal else []
    fields = notice([*lines, *map(escape, filter(None, screen.lines))])
    footer = f"/rules {refusal.rule} explains it." if refusal and refusal.rule else screen.caption
    embed = embed_of(escape(screen.title), REFUSED if refusal else BOARD, fields, footer=footer)
    return Message(
        embed,
        [
            Button(id=id_of(key.verb, key.place), label=key.label, style=key.style)
            for key in screen.keys
            if key.choices is None
        ],
        menus=[
            Menu(id_of(key.verb, key.place), key.label, key.choices) for key in screen.keys if key.choices is not None
        ],
        chart=screen.chart,
    )
