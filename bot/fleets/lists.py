"""Reads a list as people type one: `2x Lunar`, or `Agrippa, Lunar, Ld 8`."""

import re
from dataclasses import dataclass

from bot.fleets.formats.limits import past_limit
from bot.fleets.naming import NUMBER, Naming, put, take_points
from bot.fleets.shipyard import Shipyard
from bot.rules.core import Refusal, tidy
from bot.rules.core.documents import Row, left_out

MAX_LINE = 1_000
MAX_LISTED = 500
_BULLET = re.compile(r"^(?:(?:[-+*>–—·]|[0-9]{1,3}[.)]|[a-z]\)|\[[ xX]\])\s+|[•◦▪▫‣⁃●○■・]\s*)+")
_CODE = re.compile(r"^(`{1,3})([^`]+)\1$")  # a whole line, as a chat marks code
_ASIDE = re.compile(r"#|//|```|[\W_]*$|[^,;]*:$")  # a comment, a rule, or a heading such as `Cruisers:`
_EXPORT = re.compile(r"(?i)^[#* ]*\+\+[^+]*\w[^+]*\+\+|^\W*(?:created|exported|built) (?:with|by).*(?:scribe|recruit)")
# After a word, points is part of a label, as in `hit points 8`.
_COST = rf"\b{NUMBER} ?(?:pts?|points)\b\.?(?: each)?|(?<![a-z] )\b(?:pts|points|cost):? ?{NUMBER}\b"
_POINTS = re.compile(rf"(?:[-–—:=@] ?)?(?:[(\[](?:{_COST})[)\]]|{_COST})", re.IGNORECASE)
_THOUSANDS = re.compile(r"(?i)(?<![^,;|])(?P<before>[^,;|]*?)\b[1-9],[0-9]{3}\b(?P<unit> ?(?:pts?|points)\b)?")
# A comma between digits is part of a hex, such as 5,3; one in quotes or brackets is part of what they hold.
_ITEM = re.compile(r'(?:"[^"]*"|“[^”]*”|\([^()]*\)|\[[^\[\]]*\]|(?<=[0-9]),(?=-?[0-9])|[^,;|])+')
_COUNTS = (
    re.compile(r"(?P<count>[0-9]{1,9}) ?(?:[x×*] |×|x(?=[A-Z]))(?P<rest>.+)|(?P<only>[0-9]{1,9}) ?[xX×]"),
    re.compile(r"(?P<count>[0-9]{1,9}) ?X (?P<rest>.+)"),
    re.compile(r"(?P<rest>.*?) ?(?<![^ ])\(?[xX×] ?(?P<count>[0-9]{1,9})\)?"),
)
_TAKE_NUMBERS = ("weapons", "at", "velocity")  # columns whose value can go on, after a comma, with a number


@dataclass(frozen=True, slots=True)
class Lists:
    """Reads one ship, or several of a class, from each line."""

    yard: Shipyard
    notes: list[str]

    def rows(self, text: str) -> list[Row]:
        lines = [(number, typed) for number, typed in enumerate(text.splitlines(), 1) if typed.strip()]
        _refuse_export([typed for _, typed in lines])
        if len(lines) > MAX_LISTED:
            raise past_limit(f"A list can have {MAX_LISTED} lines.")
        rows, skipped, manifest = [], [], self.yard.manifest
        for number, typed in lines:
            if len(typed) > MAX_LINE:
                raise Refusal(f"Line {number} has more than {MAX_LINE:,} characters. Put each ship on its own line.")
            line = _CODE.sub(r"\2", tidy(typed.replace("\t", ";"))).strip(",; ")
            heading = manifest.spellings.column(line) in manifest.identifying and not self.yard.is_class(line)
            if not heading and not _ASIDE.match(line):
                rows.append(self._row(Row(f"Line {number}"), _BULLET.sub("", line)))
            elif any(map(str.isalnum, line)):
                skipped.append(f"“{line[:30]}”")
        self.notes.extend(left_out("Skipped, as not ships", skipped))
        return rows

    def _row(self, row: Row, line: str) -> Row:
        line = _THOUSANDS.sub(self._without_comma, line)
        for cost in _POINTS.findall(line):
            each = " each" if "each" in cost.lower() else ""
            take_points(self.yard, row, f"{re.findall('[0-9]+', cost)[0]} points{each}")
        line = _POINTS.sub("", line)
        unlabelled: list[tuple[str, str]] = []
        last = None
        for number, item in enumerate(filter(None, map(str.strip, _ITEM.findall(line))), 1):
            place, typed = f"item {number}", self._without_points(row, item) if number > 1 else item
            if (
                number > 1
                and not self.yard.is_class(typed)
                and (labelled := self.yard.manifest.spellings.labelled(typed))
            ):
                last = put(row, *labelled, place)
            elif re.fullmatch(NUMBER, typed) and last not in _TAKE_NUMBERS and self._has_ship(row, unlabelled):
                take_points(self.yard, row, typed)
            elif last:  # the next of several traits or weapons
                row.cells[last] += f", {typed}"
            elif left := self._bare(row, typed, place):
                unlabelled.append((left, place))
        Naming(self.yard).settle(row, unlabelled)
        return row

    def _without_comma(self, found: re.Match[str]) -> str:
        """`1,080 pts` is one figure, but `Ld 8,180 pts` is two items."""
        column, word = self.yard.manifest.spellings.column, re.split(r"[ (\[]", found["before"].strip())[-1]
        label = "count" if word in ("x", "X", "×") else column(found["before"]) or column(word)
        return found[0].replace(",", "") if label == "points" or (found["unit"] and not label) else found[0]

    def _without_points(self, row: Row, item: str) -> str:
        """A later item, less the number in `Ld 8 - 180` or `Agrippa - 180`."""
        found = re.fullmatch(rf"(.+) [-–—] ({NUMBER})", item)
        if not found or self.yard.manifest.spellings.column(found[1]):
            return item
        take_points(self.yard, row, found[2])
        return found[1]

    def _has_ship(self, row: Row, items: list[tuple[str, str]]) -> bool:
        return bool(items or row.cells.keys() & self.yard.manifest.identifying)

    def _bare(self, row: Row, item: str, place: str) -> str:
        """Take out a count, and whatever needs no label, such as a QSP. Returns what is left."""
        if len(item) > 1 and item[0] in '"“' and item[-1] in '"”':
            return item[1:-1].strip()
        if counted := next(filter(None, (pattern.fullmatch(item) for pattern in _COUNTS)), None):
            put(row, "count", counted["count"] or counted["only"], place)
            item = counted["rest"] or ""
        elif (counted := re.fullmatch(r"([0-9]{1,3}) (.+)", item)) and self.yard.is_class(counted[2]):
            put(row, "count", counted[1], place)
            item = counted[2]
        for column in self.yard.manifest.columns:
            if column.pattern and (found := re.search(rf"\(?(?<![\w-])({column.pattern})(?![\w-])\)?", item)):
                put(row, column.name, found[1], place)
                item = f"{item[: found.start()]} {item[found.end() :]}".strip(" :-–—")
        return item.strip()


def _refuse_export(lines: list[str]) -> None:
    if any(_EXPORT.search(line[:200].strip()) for line in lines):
        raise Refusal(
            "That is a list builder's text export, which I do not read. For Battlefleet Gothic, upload the roster "
            "itself to /unit import: its .ros, .rosz or .json file. Or type one ship a line, as /unit paste shows."
        )
