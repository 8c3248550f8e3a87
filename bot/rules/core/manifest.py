"""How a system's units are written as rows of text, and read back.

A system that takes imports has a module `manifest`, which offers a `Manifest` as `MANIFEST`. Every file format, every
pasted list and every saved fleet becomes rows, so each system says only once how a row becomes a unit.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, Literal, TypeVar

from bot.rules.core.documents import Document, Row
from bot.rules.core.names import fold
from bot.rules.core.procedure import Action
from bot.rules.core.state import AnyGame, UnitClass

C = TypeVar("C", bound=UnitClass)
Cells = dict[str, str]
_LABEL_ENDS = re.compile(r"\s*[:=]\s*|\s+|(?<=[A-Za-z])(?=[-+]?[0-9])")


@dataclass(frozen=True, slots=True)
class Column:
    """A column of a fleet sheet. Saved fleets are stored under its `name`, so that never changes.

    `spellings` are its other headers, separated by commas. `role`: a `stat` belongs to the class, `unit` to one
    ship, and `damage` is left behind by a fresh fleet. A column with a `field` sets that field of the new unit.
    A value that matches `pattern` needs no label in a list. A `verbatim` cell is never tidied as a number.
    """

    name: str
    about: str
    spellings: str = ""
    role: Literal["stat", "unit", "damage"] = "stat"
    field: str | None = None
    pattern: str | None = None
    verbatim: bool = False


_NAMES = "ship, ship name, unit, unit name, vessel, vessel name, names, ships"
NAME = Column("name", "Its name. If empty, it is named for its class.", _NAMES, "unit", verbatim=True)
CLASS = Column(
    "class", "Its class, which fills in every empty stat.", "ship class, class name, unit class", "unit", verbatim=True
)
COUNT = Column("count", "How many; they are numbered.", "qty, quantity, number of ships, amount, copies", "unit")
LOST = Column("lost", "yes leaves it out of the battle.", "destroyed", "damage")
AT = Column("at", "Where it starts.", "position, location, hex, band, start", "unit")


class Spellings:
    """Finds the column that a header means, whatever its case, spacing, punctuation or bracketed unit."""

    def __init__(self, columns: Iterable[Column]) -> None:
        self._columns = {
            _key(spelling): column.name
            for column in columns
            for spelling in (column.name, *column.spellings.split(","))
            if spelling
        }

    def column(self, header: str) -> str | None:
        if len(header) > 60:
            return None
        return self._columns.get(_key(header)) or self._columns.get(_key(re.sub(r"[(\[].*", "", fold(header))))

    def labelled(self, item: str) -> tuple[str, str] | None:
        """The column and value of an item such as `Ld 8`, taking the longest label that is known."""
        for gap in reversed(list(_LABEL_ENDS.finditer(item[:40]))):
            if column := self.column(item[: gap.start()]):
                return column, item[gap.end() :]
        return None


def _key(header: str) -> str:
    return re.sub(r"[\W_]", "", fold(header)).replace("armor", "armour")


@dataclass(frozen=True, slots=True)
class Arrival:
    """Where a fleet is going: a side, by its name and its place in the order of play, and the battle's kind of map.

    `taken` has the names already in the battle, and `friends` the side's units as rows. `at` is where units with no
    position of their own start.
    """

    side: str
    order: int = 0
    map: str | None = None
    taken: tuple[str, ...] = ()
    friends: tuple[Cells, ...] = ()
    at: str | None = None


class Manifest(ABC, Generic[C]):
    """One system's columns and file formats."""

    columns: tuple[Column, ...]
    weapon_columns: tuple[Column, ...] = ()
    examples: tuple[Cells, ...]  # the template's rows
    pasted: str  # an example of a list
    formats: tuple[str, ...] = ()  # what it reads besides spreadsheets and lists
    identifying: frozenset[str] = frozenset({"name", "class"})  # a header has at least one of these
    names_suffice = False  # whether a unit can do without a class, on default stats
    carrier_column: str | None = None  # the one that names the unit that carries this one

    @abstractmethod
    def lacks(self, row: Row) -> list[str]:
        """The columns that a row with no known class would still need."""

    @abstractmethod
    def unit_class(self, row: Row, base: C | None, name: str) -> C:
        """The class called `name` that has the row's stats and, where it gives none, those of `base`."""

    @abstractmethod
    def class_cells(self, stats: C) -> Cells:
        """Every stat of a class, as `unit_class` reads them."""

    @abstractmethod
    def add(self, row: Row, base: C | None, arrival: Arrival) -> Action:
        """The action that adds the one unit of this row, which has a name. `base` is its class, if that is known."""

    @abstractmethod
    def cells(self, game: AnyGame, unit: Any) -> Cells | None:
        """A unit as a row, damage included; or None for one that is no part of a fleet."""

    def rows(self, document: Document, notes: list[str]) -> list[Row] | None:
        """The rows of a file in one of the system's own formats, or None if it is not one."""
        return None

    def worth(self, row: Row, base: C | None) -> int | None:
        """A unit's points, from which its repairs are priced; None if it has none."""
        return None

    def stands_for_class(self, typed: str) -> bool:
        """Whether this is not a class's name, but will do in place of one."""
        return False

    def is_equipment(self, typed: str) -> bool:
        """Whether these words, in brackets after a class, are a refit rather than the ship's name."""
        return False

    def arranged(self, rows: list[Row], arrival: Arrival) -> list[Row]:
        """The rows, now named, in the order in which to add them and with whatever they settle among themselves."""
        return rows

    @cached_property
    def column(self) -> Mapping[str, Column]:
        return {column.name: column for column in self.columns}

    @cached_property
    def spellings(self) -> Spellings:
        return Spellings(self.columns)

    @cached_property
    def weapon_spellings(self) -> Spellings:
        return Spellings(self.weapon_columns)

    def of_side(self, game: AnyGame, side: int) -> Iterator[Cells]:
        """A side's units as rows, with their damage and losses."""
        return filter(None, (self.row(game, unit) for unit in game.of_side(side)))

    def row(self, game: AnyGame, unit: Any) -> Cells | None:
        """A unit's name, and those of its `cells` that are not empty."""
        if (cells := self.cells(game, unit)) is None:
            return None
        return {"name": unit.name} | {column: text for column, text in cells.items() if text}

    def of_role(self, role: str) -> list[str]:
        return [column.name for column in self.columns if column.role == role]


AnyManifest = Manifest[Any]
