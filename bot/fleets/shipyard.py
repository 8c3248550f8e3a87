"""The classes that a server knows for one system, and how a row finds its own among them."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property

from bot.rules.core import AnySystem, UnitClass, fold, listed
from bot.rules.core.documents import Row
from bot.rules.core.names import near
from bot.rules.manifests import manifest_of

# What catalogues and players put after a class's name: Lunar Class Cruiser, Sword Frigate, Scout (Murphy).
_HULL_WORDS = re.compile(
    r"[ -]class\b.*|(?: (?:light|heavy|grand|war|battle))? (?:(?:battle|war)?cruiser|frigate|destroyer|battleship"
    r"|dreadnought|corvette|raider|flight)s?$| \(.*",
    re.IGNORECASE,
)
_HULL = (
    r"(?:(?:light|heavy|grand|war|battle|fast|assault|attack|escort|strike|patrol|torpedo|missile|advanced) ?)*"
    r"(?:cruiser|frigate|destroyer|dreadnought|corvette|raider|flight|fighter|carrier|escort|vessel|boat|(?:star)?ship)s?"
)
_ONLY_HULL = re.compile(rf"(?:[ -]class\b)?(?: {_HULL}\b(?: squadron$)?)?", re.IGNORECASE)
_ADDED_LATER = ("points", "victory_points")  # sheets as first exported lack them
_NAMESAKE = "Stats that are not given come from the class of that name"


def _stem(name: str) -> str:
    return fold(_HULL_WORDS.sub("", name[:100]))


def names_a_hull(typed: str) -> bool:
    """Whether these words go on past a class's name, to its kind of hull."""
    return bool(_HULL_WORDS.search(typed[:100].partition(" (")[0]))


class Shipyard:
    """A system, its manifest and its classes. `own` are the server's, which outrank the built-in ones."""

    def __init__(self, system: AnySystem, own: Mapping[str, UnitClass] | None = None) -> None:
        self.system, self.manifest, self.own = system, manifest_of(system), own or {}
        self.classes = system.classes_with(self.own)
        self._by_name = {fold(name): found for name, found in self.classes.items()}

    @cached_property
    def _by_stem(self) -> Mapping[str, list[UnitClass]]:
        stems = defaultdict(list)
        for name, found in self.classes.items():
            stems[_stem(name)].append(found)
        return stems

    def exactly(self, typed: str) -> UnitClass | None:
        return self._by_name.get(fold(typed))

    def find(self, typed: str) -> UnitClass | None:
        """The class of that name, in the plural or with the kind of hull after it. A misspelling finds nothing."""
        key, stem = fold(typed), _stem(typed)
        for name in (key, key.removesuffix("s"), stem):
            if found := self._by_name.get(name):
                return found
        alike = self._by_stem.get(key) or self._by_stem.get(key.removesuffix("s"), [])
        return alike[0] if len(alike) == 1 else None

    def unread(self, typed: str) -> str:
        """What `find` passes over after the class and its kind of hull, as in `Lunar Class Cruiser (refitted)`."""
        if self.exactly(typed) or fold(typed).removesuffix("s") in self._by_name:
            return ""
        tail = typed[found.start() :] if (found := _HULL_WORDS.search(typed[:100])) else ""
        return _ONLY_HULL.sub("", tail, count=1).strip()

    def is_class(self, typed: str) -> bool:
        """Whether this names a class, and nothing more."""
        return (self.find(typed) is not None and not self.unread(typed)) or self.manifest.stands_for_class(typed)

    def base_of(self, row: Row) -> UnitClass | None:
        """The class that fills in a row's empty stats. A row with none must have enough stats of its own."""
        if found := self.find(row["class"]):
            if not self.exactly(row["class"]):
                loose = f"“{row['class'][:40]}” is the class {found.name}"
                row.assumed.append(_NAMESAKE if row["class"] == row["name"] else loose)
            if (rest := self.unread(row["class"])) and row["class"] != row["name"]:
                row.assumed.append(f"“{rest[:60]}”, after the class, is not used")
            return found
        lacking = self.manifest.lacks(row)
        if row["class"] and lacking:
            raise row.refusal("class", self._no_such(row["class"], lacking))
        if (named := self.find(row["name"])) and not self.is_exported(row):
            row.assumed.append(_NAMESAKE)
            return named
        if lacking:
            raise row.refusal("class", f"There is no class. Give one, or else the ship's {listed(lacking)}.")
        return None

    def _no_such(self, typed: str, lacking: list[str]) -> str:
        if alike := near(typed, self.classes, 3):
            advice = f"Did you mean {listed(alike, 'or')}?"
        else:
            advice = f"Use one such as {listed(list(self.classes)[:4], 'or')}, or delete the line."
        return f"There is no class called “{typed[:40]}”. {advice} For a class of your own, give its {listed(lacking)}."

    def is_exported(self, row: Row) -> bool:
        """Whether the row has every stat that an export writes, so that no class has anything to add to it."""
        written = next((self.manifest.class_cells(found) for found in self.system.classes.values()), {})
        return all(row[column] for column in written if column not in _ADDED_LATER)
