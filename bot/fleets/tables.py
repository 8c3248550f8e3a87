"""Finds the ships in a spreadsheet as people keep one: titles, gaps, any spelling of a header, and further blocks."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice, pairwise
from unicodedata import normalize

from bot.fleets.formats.limits import past_limit
from bot.fleets.formats.spreadsheets import column_letter, read_csv
from bot.fleets.shipyard import Shipyard
from bot.rules.core import Refusal, fold, listed
from bot.rules.core.documents import Line, Row, left_out
from bot.rules.core.manifest import AnyManifest, Spellings
from bot.rules.core.names import near

_DELIMITERS = ",;\t|"
_LINES_SNIFFED = 50
_MOST_TRIED = 4  # columns that may hold the class
_MOST_WEAPONS = 50  # rows for one ship, counting those that its game leaves to the table
_MOST_MOUNTED = 20_000  # in all, since a row for a class arms every ship of it
# Headings that hold the class only if no column is called that, and that may have another meaning in a game.
_MAY_BE_CLASS = re.compile(
    r"(?:ship|unit|hull|vessel|craft)?[-_/]?(?:type|model|design|pattern|variant|template|chassis|profile|class(?:es)?)"
    r"|class/type|type/class|ships?|units?|vessels?|hull|craft|item|entry|description"
)
_UNIT = re.compile(r"""(?i)[^(\[]*(?:[(\[](?:cm|in|inches|"|°|deg(?:rees)?|d6|d?t(?:ons)?|s|g|y/n|yes/no)[)\]])?""")
_TOTAL = re.compile(r"(grand|sub|fleet)?-?(totals?|sum)(points|pts|cost)?:?")


@dataclass(frozen=True, slots=True)
class _Header:
    line: Line
    columns: dict[int, str]  # by position
    of_weapons: bool
    is_guess: bool = False  # its class is under a heading such as Model

    @property
    def is_sure(self) -> bool:
        """Whether this cannot be a line of a list, such as `Ships:` or `Redoubt, ship`."""
        proper = any(fold(self.line.cells[index]) == column for index, column in self.columns.items())
        return len(self.columns) > 1 or (len(_filled(self.line)) > 1 and (proper or 0 in self.columns))

    def place(self, index: int) -> str:
        title = self.line.cells[index][:40] if index < len(self.line.cells) else ""
        return f"column {column_letter(index + 1)}" + (f" ({title})" if title else "")


@dataclass(slots=True)
class Tables:
    """Reads one file's tables."""

    yard: Shipyard
    notes: list[str]
    _ships: list[Row] = field(default_factory=list)
    _weapons: list[Row] = field(default_factory=list)
    _skipped: list[str] = field(default_factory=list)
    _ignored: dict[str, None] = field(default_factory=dict)
    _read_as: list[str] = field(default_factory=list)

    @property
    def manifest(self) -> AnyManifest:
        return self.yard.manifest

    def from_text(self, text: str) -> list[Row] | None:
        """The rows, or None if there is no header. The separator is whichever makes the most of a header."""
        # Not csv.Sniffer, which gives up on a title row, a short row or a second block, and can pick a cell's commas.
        delimiter = max(_DELIMITERS, key=lambda delimiter: self._score(text, delimiter))
        return self.from_sheets({"": list(read_csv(text, delimiter))}.items()) if self._score(text, delimiter) else None

    def from_sheets(self, sheets: Iterable[tuple[str, Sequence[Line]]]) -> list[Row] | None:
        """The rows of all the sheets that have a header, or None if none has."""
        read = {title: self._read(lines) for title, lines in sheets if lines}
        if not any(read.values()):
            return None
        self._arm()
        self.notes += left_out("Sheets with no header", (title for title, found in read.items() if not found))
        self.notes += left_out("Skipped, as not ships", self._skipped) + left_out("Columns not used", self._ignored)
        self.notes += left_out("Headers, as they were read", self._read_as)
        return self._ships

    def _score(self, text: str, delimiter: str) -> int:
        headers = []
        with suppress(Refusal):  # with the wrong separator, any quote can look broken
            for line in islice(read_csv(text, delimiter), _LINES_SNIFFED):
                headers.append(self._header(line))  # noqa: PERF401  # those before a refusal still count
        return max((len(header.columns) for header in headers if header and header.is_sure), default=0)

    def _header(self, line: Line) -> _Header | None:
        """The line as a header, if it has a column that says which ship is meant."""
        ships, weapons = _columns(line, self.manifest.spellings), _columns(line, self.manifest.weapon_spellings)
        of_weapons = len(weapons) > len(ships)
        columns = weapons if of_weapons else ships
        if self.manifest.identifying & set(columns.values()):
            return _Header(line, columns, of_weapons)
        if of_weapons or not (maybe := _may_be_class(line)) or any(map(self.yard.is_class, _filled(line))):
            return None
        return _Header(line, columns | {min(maybe, key=columns.__contains__): "class"}, of_weapons, is_guess=True)

    def _with_class(self, header: _Header, below: Sequence[Line]) -> _Header:
        """The header, with a column such as Type or Model as the class, if it has classes that the ships need."""
        if header.of_weapons or "class" in header.columns.values():
            return header
        for index in _may_be_class(header.line)[:_MOST_TRIED]:
            others = {at: column for at, column in header.columns.items() if at != index}
            if header.columns.get(index) == "name" and "name" not in others.values():
                continue
            rows = (
                _row_of(replace(header, columns=others | {index: "class"}), line) for line in below[:_LINES_SNIFFED]
            )
            if any(self._needs_class(row, header.columns.get(index)) for row in rows):
                return replace(header, columns=others | {index: "class"})
        return header

    def _needs_class(self, row: Row, otherwise: str | None) -> bool:
        """Whether the row's `class` is one, and the row would not do if that cell were read as `otherwise`."""
        as_before = row.but({"class": "", otherwise or "": row["class"]})
        is_class = self.yard.find(row["class"]) or (self.yard.is_class(row["class"]) and otherwise != "kind")
        return bool(is_class and (self.manifest.names_suffice or self.manifest.lacks(as_before)))

    def _headers(self, lines: Sequence[Line]) -> dict[int, _Header]:
        """Every header, by its index. After the first, a line must be mostly known titles to count as one."""
        found = {index: header for index, line in enumerate(lines) if (header := self._header(line))}
        found = {index: header for index, header in found.items() if not header.is_guess} or found
        first = next((index for index, header in found.items() if len(header.columns) > 1), min(found, default=0))
        return {
            index: header
            for index, header in found.items()
            if index == first
            or (index > first and header.line.cells == lines[first].cells)
            or (index > first and len(header.columns) > max(1, len(_filled(header.line)) / 3))
        }

    def _read(self, lines: Sequence[Line]) -> bool:
        if not (headers := self._headers(lines)):
            return False
        header, ends = None, dict(pairwise([*headers, len(lines)]))
        for index, line in enumerate(lines):
            if index in headers:
                header = self._with_class(headers[index], lines[index + 1 : ends[index]])
                self._check(header)
            elif header is None or self._is_aside(line, header, index + 1 in headers):
                self._skipped.append(f"“{_filled(line)[0][:30]}”")
            else:
                (self._weapons if header.of_weapons else self._ships).append(self._row(header, line))
        return True

    def _is_aside(self, line: Line, header: _Header, above_header: bool) -> bool:
        """Whether the line is a rule, a comment, a total or the next title, or has only points and unused columns."""
        first, *others = _filled(line)
        used = (cell for index, cell in enumerate(line.cells) if header.columns.get(index) not in (None, "points"))
        if not any(map(str.isalnum, "".join(line.cells))) or not any(used):
            return True
        if others:
            cells = (cell for index, cell in enumerate(line.cells) if header.columns.get(index) in {"class", "qsp"})
            return bool(_TOTAL.fullmatch(fold(first))) and all(cell in ("", first) for cell in cells)
        is_title = above_header and not (self.yard.find(first) or self.yard.is_class(first))
        return first.startswith("#") or bool(_TOTAL.fullmatch(fold(first))) or is_title

    def _check(self, header: _Header) -> None:
        seen: dict[str, int] = {}
        for index, column in header.columns.items():
            if (earlier := seen.setdefault(column, index)) != index:
                both = f"{header.place(earlier)} and {header.place(index)}"
                raise Refusal(f"{header.line.place}: Both {both} give the {column}. Delete or rename one.")
            title = header.line.cells[index]
            if not _UNIT.fullmatch(normalize("NFKC", title)) or (column == "class" and "class" not in fold(title)):
                self._read_as.append(f"“{title[:40]}” as {column.replace('_', ' ')}")

    def _row(self, header: _Header, line: Line) -> Row:
        for index, cell in enumerate(line.cells):
            if cell and index >= len(header.line.cells):
                advice = "Give it one or, if the cell before it holds a comma, put that cell in quotes."
                raise Refusal(f"{line.place}, {header.place(index)}: “{cell[:40]}” has no header. {advice}")
            if cell and index not in header.columns:
                self._ignored[header.line.cells[index][:30] or header.place(index)] = None
        return _row_of(header, line)

    def _arm(self) -> None:
        """Give each weapon to the ship that it names or, failing that, to every ship of the class that it names."""
        by_name, by_class, owner, mounted = defaultdict(list), defaultdict(list), "", 0
        for ship in self._ships:
            by_name[fold(ship["name"])].append(ship)
            by_class[fold(ship["class"])].append(ship)
        for weapon in self._weapons:
            owner = weapon["name"] or weapon["class"] or owner  # a merged cell names its ship only once
            if not owner or not (ships := by_name.get(fold(owner)) or by_class.get(fold(owner))):
                alike = near(owner, (ship["name"] for ship in self._ships if ship["name"]), 3)
                advice = f"Did you mean {listed(alike, 'or')}?" if alike else "Add the ship, or delete this weapon."
                raise weapon.refusal("name", f"No ship in the file is called “{owner[:40]}”. {advice}")
            if (mounted := mounted + len(ships)) > _MOST_MOUNTED:
                raise past_limit(f"{weapon.place}: The ships in that file have more than {_MOST_MOUNTED:,} weapons.")
            for ship in ships:
                ship.weapons.append(weapon)
                if len(ship.weapons) > _MOST_WEAPONS:
                    raise past_limit(
                        f"{weapon.place}: “{owner[:40]}” has more than {_MOST_WEAPONS} weapons.", "Combine some."
                    )


def _row_of(header: _Header, line: Line) -> Row:
    cells = {column: line.cells[index] for index, column in header.columns.items() if index < len(line.cells)}
    return Row(line.place, cells, {column: header.place(index) for index, column in header.columns.items()})


def _may_be_class(line: Line) -> list[int]:
    return [index for index, cell in enumerate(line.cells) if len(cell) < 20 and _MAY_BE_CLASS.fullmatch(fold(cell))]


def _columns(line: Line, spellings: Spellings) -> dict[int, str]:
    found = {index: column for index, cell in enumerate(line.cells) if cell and (column := spellings.column(cell))}
    totals = [index for index, column in found.items() if column == "points"][1:]  # as in Points (total)
    return {index: column for index, column in found.items() if index not in totals}


def _filled(line: Line) -> list[str]:
    return [cell for cell in line.cells if cell] or [""]
