"""What a fleet file holds once it has been parsed, whichever game it is for."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias, TypeVar

from bot.rules.core.names import tidy
from bot.rules.core.refusal import Refusal
from bot.rules.core.words import listed

T = TypeVar("T")
_MOST_LISTED = 30


def left_out(why: str, things: Iterable[str]) -> list[str]:
    """The note that lists what a reader did not use, if there is any such thing."""
    shown = list(dict.fromkeys(things))
    if (more := len(shown) - _MOST_LISTED) > 1:
        shown[_MOST_LISTED:] = [f"{more} more"]
    return [f"{why}: {listed(shown)}."] if shown else []


@dataclass(slots=True)
class Row:
    """One unit or class as text, by column. An empty cell is left out.

    `place` and `places` say where the row and its cells came from, such as `Line 4` and `column C (Ld)`.
    `weapons` are its rows in a block of weapons, and `assumed` whatever had to be assumed in reading it.
    """

    place: str
    cells: dict[str, str] = field(default_factory=dict)
    places: dict[str, str] = field(default_factory=dict)
    weapons: list["Row"] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.cells = {column: text for column, cell in self.cells.items() if (text := tidy(cell))}

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    def but(self, cells: Mapping[str, str]) -> "Row":
        return Row(self.place, {**self.cells, **cells}, self.places, self.weapons, list(self.assumed))

    def where(self, column: str) -> str:
        return f"{self.place}, {self.places.get(column, column)}"

    def refusal(self, column: str, message: str) -> Refusal:
        return Refusal(f"{self.where(column)}: {message}")

    def read(self, column: str, parse: Callable[[str], T]) -> T | None:
        """The cell's value, or None if it is empty. A refusal gains the cell's line and column."""
        try:
            return parse(self[column]) if self[column] else None
        except Refusal as refusal:
            raise self.refusal(column, refusal.message) from None

    def need(self, column: str, parse: Callable[[str], T]) -> T:
        if (value := self.read(column, parse)) is None:
            raise self.refusal(column, "This is empty. Fill it in.")
        return value

    def values(self, parsers: Mapping[str, Callable[[str], Any]]) -> dict[str, Any]:
        """The values of those of these columns that are filled in."""
        return {column: self.read(column, parse) for column, parse in parsers.items() if self[column]}


@dataclass(frozen=True, slots=True)
class Profile:
    """A BattleScribe stat line or rule. Its `kind` and the names of its `values` are in lower case."""

    name: str
    kind: str
    values: Mapping[str, str]
    hidden: bool = False


@dataclass(frozen=True, slots=True)
class Selection:
    """Something chosen in a roster or, in a catalogue, an entry with its standard options.

    `faction` is the name of the catalogue that it comes from. A `guessed` option stands in for a default that
    the catalogue does not give. A group only holds options. `within` names the entry that a catalogue's entry is in.
    `points` is for all of its `number`, without its children.
    """

    name: str
    faction: str = ""
    custom_name: str = ""
    number: str = "1"
    profiles: tuple[Profile, ...] = ()
    rules: tuple[Profile, ...] = ()
    children: tuple["Selection", ...] = ()
    guessed: bool = False
    is_group: bool = False
    within: str = ""
    points: int = 0


@dataclass(frozen=True, slots=True)
class BattleScribe:
    """A roster or a catalogue.

    `rules` names those of the whole fleet, and `elsewhere` the entries that a catalogue only links to in another file.
    """

    is_roster: bool
    name: str
    game: str
    game_id: str
    selections: tuple[Selection, ...]
    rules: tuple[str, ...] = ()
    elsewhere: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Records:
    """The documents of a YAML or JSON file. Every value in them is a string, a list or a mapping."""

    items: tuple[Any, ...]


@dataclass(frozen=True, slots=True)
class Text:
    """CSV, a list, or some game's own text format."""

    text: str


@dataclass(frozen=True, slots=True)
class Line:
    """The cells of one line of a spreadsheet."""

    place: str
    cells: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Workbook:
    """The lines that are not blank in each visible worksheet, by its title."""

    sheets: Mapping[str, tuple[Line, ...]]


Document: TypeAlias = BattleScribe | Records | Text | Workbook
