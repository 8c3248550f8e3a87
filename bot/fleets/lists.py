"""Reads a list as people type one: `2x Lunar`, or `Agrippa, Lunar, Ld 8`."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from bot.fleets.formats.limits import past_limit
from bot.rules.core import Refusal, tidy
from bot.rules.core.documents import Row
from bot.rules.core.manifest import AnyManifest

MAX_LINE = 1_000
MAX_LISTED = 500
_BULLET = re.compile(r"^(?:[-*•–—·]|[0-9]{1,3}[.)])\s+")
_ASIDE = re.compile(r"#|//|```|[\W_]*$|[^,;]*:$")  # a comment, a rule, or a heading such as `Cruisers:`
_POINTS = re.compile(r"(?:[-–—:=@] ?)?[(\[]?\b[0-9]{1,5} ?(?:pts|points)\b[)\]]?", re.IGNORECASE)
# A comma between digits is part of a hex, such as 5,3; one in quotes or brackets is part of what they hold.
_ITEM = re.compile(r'(?:"[^"]*"|“[^”]*”|\([^()]*\)|(?<=[0-9]),(?=-?[0-9])|[^,;|])+')
_COUNTS = (
    re.compile(r"(?P<count>[0-9]{1,9}) ?(?:[x×*] |×|x(?=[A-Z]))(?P<rest>.+)|(?P<only>[0-9]{1,9}) ?[xX×]"),
    re.compile(r"(?P<count>[0-9]{1,9}) ?X (?P<rest>.+)"),
    re.compile(r"(?P<rest>.*?) ?(?<![^ ])\(?[xX×] ?(?P<count>[0-9]{1,9})\)?"),
)
# Agrippa (Lunar), Agrippa - Lunar, or Lunar "Agrippa".
_PAIR = re.compile(r'(.+?)(?: \((.+)\)|:? (?:[-–—] )?["“](.+)["”]|(?::| [-–—]) (.+))')
_LABEL_ENDS = re.compile(r"\s*[:=]\s*|\s+|(?<=[A-Za-z])(?=[-+]?[0-9])")


@dataclass(frozen=True, slots=True)
class Lists:
    """Reads one ship, or several of a class, from each line."""

    manifest: AnyManifest
    is_class: Callable[[str], bool]

    def rows(self, text: str) -> Iterator[Row]:
        lines = [(number, typed) for number, typed in enumerate(text.splitlines(), 1) if typed.strip()]
        if len(lines) > MAX_LISTED:
            raise past_limit(f"A list can have {MAX_LISTED} lines.")
        for number, typed in lines:
            if len(typed) > MAX_LINE:
                raise Refusal(f"Line {number} has more than {MAX_LINE:,} characters. Put each ship on its own line.")
            line = tidy(typed.replace("\t", ";")).strip(",; ")
            heading = self.manifest.spellings.column(line) in self.manifest.identifying and not self.is_class(line)
            if not heading and not _ASIDE.match(line):
                yield self._row(Row(f"Line {number}"), _POINTS.sub("", _BULLET.sub("", line)))

    def _row(self, row: Row, line: str) -> Row:
        unlabelled: list[tuple[str, str]] = []
        last = None
        for number, typed in enumerate(filter(None, map(str.strip, _ITEM.findall(line))), 1):
            place = f"item {number}"
            if number > 1 and not self.is_class(typed) and (labelled := self._labelled(typed)):
                last = _put(row, *labelled, place)
            elif last:  # the next of several traits or weapons
                row.cells[last] += f", {typed}"
            elif item := self._bare(row, typed, place):
                unlabelled.append((item, place))
        self._name(row, unlabelled)
        return row

    def _labelled(self, item: str) -> tuple[str, str] | None:
        """The column and value of an item such as `Ld 8`, taking the longest label that is known."""
        for gap in reversed(list(_LABEL_ENDS.finditer(item[:40]))):
            if column := self.manifest.spellings.column(item[: gap.start()]):
                return column, item[gap.end() :]
        return None

    def _bare(self, row: Row, item: str, place: str) -> str:
        """Take out a count, and whatever needs no label, such as a QSP. Returns what is left."""
        if len(item) > 1 and item[0] in '"“' and item[-1] in '"”':
            return item[1:-1].strip()
        if counted := next(filter(None, (pattern.fullmatch(item) for pattern in _COUNTS)), None):
            _put(row, "count", counted["count"] or counted["only"], place)
            item = counted["rest"] or ""
        elif (counted := re.fullmatch(r"([0-9]{1,3}) (.+)", item)) and self.is_class(counted[2]):
            _put(row, "count", counted[1], place)
            item = counted[2]
        for column in self.manifest.columns:
            if column.pattern and (found := re.search(rf"\(?(?<![\w-])({column.pattern})(?![\w-])\)?", item)):
                _put(row, column.name, found[1], place)
                item = f"{item[: found.start()]} {item[found.end() :]}".strip(" :-–—")
        return item.strip()

    def _name(self, row: Row, items: list[tuple[str, str]]) -> None:
        """Say which of the items with no label is the name, and which the class."""
        if len(items) > 2:
            example = self.manifest.pasted.splitlines()[-1]
            raise Refusal(f"{row.place}, {items[2][1]}: “{items[2][0][:40]}” needs a label, as in: {example}")
        if len(items) == 1 and (items[0][0][-1] in '"”' or not self.is_class(items[0][0])):
            pair = _PAIR.fullmatch(items[0][0])
            if pair and any(map(self.is_class, parts := [part for part in pair.groups() if part])):
                items = [(part, items[0][1]) for part in parts]
        known = [self.is_class(item) for item, _ in items]
        if len(items) == 2:
            columns = ["class", "name"] if known == [True, False] else ["name", "class"]
        else:
            given = row.cells.keys() - {"count"}
            described = given if self.manifest.names_suffice else given & self.manifest.identifying
            columns = ["name" if "class" in row.cells or (described and not any(known)) else "class"]
        for column, (item, place) in zip(columns, items, strict=False):
            _put(row, column, item, place)


def _put(row: Row, column: str, value: str, place: str) -> str:
    if column in row.cells:
        raise Refusal(f"{row.place}, {place}: The {column} is given twice. Put each ship on its own line.")
    row.cells[column], row.places[column] = value, f"{place} ({column})"
    return column
