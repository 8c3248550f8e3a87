"""Says which of the words on a list's line are the class and which the name, and finds a use or a note for the rest."""

import re
from dataclasses import dataclass

from bot.fleets.phrases import Phrase, Piece, phrases
from bot.fleets.shipyard import Shipyard, names_a_hull
from bot.rules.core import Refusal
from bot.rules.core.documents import Row

_MOST_IN_BRACKETS = 12  # Swords (3) is a count, and Lunar (180) is points
NUMBER = r"[0-9]{1,5}(?:\.0)?"
_JOINED = re.compile(r"(?i)(?:and|with|plus|w/) |[+&#] ?")


@dataclass(frozen=True, slots=True)
class Naming:
    """Reads the items that have no label. Each comes with its place in the line."""

    yard: Shipyard

    def settle(self, row: Row, items: list[tuple[str, str]]) -> None:
        """Say which of the items with no label is the name, and which the class."""
        manifest = self.yard.manifest
        if len(items) > 2:
            example = manifest.pasted.splitlines()[-1]
            raise Refusal(f"{row.place}, {items[2][1]}: “{items[2][0][:40]}” needs a label, as in: {example}")
        known = [self.yard.is_class(item) for item, _ in items]
        if not any(known) and "class" not in row.cells and self._take_apart(row, items):
            return
        if len(items) == 2:
            columns = ["class", "name"] if known == [True, False] else ["name", "class"]
        else:
            given = row.cells.keys() - {"count"}
            described = given if manifest.names_suffice else given & manifest.identifying
            columns = ["name" if "class" in row.cells or (described and not any(known)) else "class"]
        for column, (item, place) in zip(columns, items, strict=False):
            put(row, column, item, place)
        if len(items) == 2:
            self._check_one_ship(row, row["name"])
            if columns[1] == "name" and manifest.is_equipment(row["name"]):
                row.assumed.append(f"“{row['name'][:40]}” is read as a name, and not as a refit")

    def _take_apart(self, row: Row, items: list[tuple[str, str]]) -> bool:
        """Find a class among the other words of an item, and give each of those words a use or a note."""
        for item, place in reversed(items):
            if phrase := next((each for each in phrases(self.yard, item) if self._is_meant(row, each)), None):
                put(row, "class", phrase.class_name, place)
                others = [other for other in items if other[1] != place]
                for other in others:
                    put(row, "name", *other)
                spare = [
                    [each for each in side if not self._use(row, each, phrase, place)]
                    for side in (phrase.before, phrase.after)
                ]
                for text in (
                    *(text for text, _ in others),
                    *(each.text for side in spare for each in side if each.kind != "quoted"),
                ):
                    self._check_one_ship(row, text)
                for side in spare:
                    _name_from(row, side, place)
                return True
        return False

    def _is_meant(self, row: Row, phrase: Phrase) -> bool:
        """`Mars Attacks` is no Mars, and `Sword 2` is only a name if the line has stats enough for a ship."""
        if not (following := phrase.run_on) or following.kind == "count" or names_a_hull(phrase.class_name):
            return True
        if row.cells.keys() - {"count"} and not self.yard.manifest.lacks(row):
            return False
        return following.kind == "number" or bool(self._stat(following.text) or _JOINED.match(following.text))

    def _stat(self, text: str) -> tuple[str, str] | None:
        """A label with a number, such as `Ld 8`, which `Speed Demon` is not."""
        found = self.yard.manifest.spellings.labelled(text)
        return found if found and found[1][:1].isdecimal() and found[0] not in self.yard.manifest.identifying else None

    def _use(self, row: Row, piece: Piece, phrase: Phrase, place: str) -> bool:
        """Take a piece for what it is. One that is left could be the name."""
        if piece.kind == "quoted":
            return False
        counted = re.fullmatch(r"[xX×] ?([0-9]{1,9})|([0-9]{1,9}) ?(?:[xX×]|ships)", piece.text)
        few = piece.kind == "bracketed" and re.fullmatch("[0-9]{1,2}", piece.text) and "count" not in row.cells
        if counted or piece.kind == "count" or (few and 0 < int(piece.text) <= _MOST_IN_BRACKETS):
            put(row, "count", (counted[1] or counted[2]) if counted else piece.text, place)
        elif re.fullmatch(NUMBER, piece.text) and (piece in phrase.after or piece.place):
            take_points(self.yard, row, piece.text)
        elif labelled := self._stat(piece.text):
            put(row, *labelled, place)
        elif self._is_remark(row, piece, phrase):
            self._check_one_ship(row, piece.text)
            _unused(row, piece.text)
        else:
            return False
        return True

    def _is_remark(self, row: Row, piece: Piece, phrase: Phrase) -> bool:
        """Whether a piece says something of the ship, as in `with Nova Cannon` or `Scout Class Courier`."""
        if piece.kind == "bracketed":
            return bool(
                row["count"]
                or self.yard.manifest.spellings.labelled(piece.text)
                or self.yard.manifest.is_equipment(piece.text)
            )
        describes = piece is phrase.run_on and phrase.class_name.lower().endswith("class")
        return describes or bool(_JOINED.match(piece.text))

    def _check_one_ship(self, row: Row, text: str) -> None:
        """A ship may be named for another class, but not with that class's hull, a count or an `and`."""
        bare = text[joined.end() :] if (joined := _JOINED.match(text)) else text
        found = next((each for each in phrases(self.yard, bare) if self._is_meant(Row(""), each)), None)
        if not found or not (other := self.yard.find(found.class_name)) or not (own := self.yard.find(row["class"])):
            return
        counted = any(piece.kind == "count" for piece in found.after) or (row["count"] and not found.after)
        if (joined and text[0] != "#") or (other is not own and (counted or names_a_hull(found.class_name))):
            advice = "Put each class on its own line or, if that is a name, put the word name before it, after a comma."
            raise Refusal(f"{row.place}: “{text[:40]}” looks like a second ship. {advice}")
        if other is not own and self.yard.is_class(text):
            row.assumed.append(f"“{text[:40]}” is read as a name, and not as a second ship")


def _name_from(row: Row, spare: list[Piece], place: str) -> None:
    """The first of the pieces with no other use is the name, with any that follow straight on. The rest are noted."""
    spare.sort(key=lambda piece: piece.kind != "quoted")
    if spare and "name" not in row.cells:
        name = [spare.pop(0)]
        while name[0].kind == "plain" and spare and spare[0].place == name[-1].place + 1:
            name.append(spare.pop(0))
        put(row, "name", name[0].text + "".join(piece.written for piece in name[1:]), place)
    for piece in spare:
        _unused(row, piece.text)


def take_points(yard: Shipyard, row: Row, typed: str) -> None:
    """A line's first figure for points is used, if its game has such a column."""
    used = "points" in yard.manifest.column and "points" not in row.cells
    if used:
        row.cells["points"] = typed
    if not used or re.fullmatch(NUMBER, typed):
        row.assumed.append(f"“{typed}” is read as points{'' if used else ', which are not used'}")


def _unused(row: Row, text: str) -> None:
    row.assumed.append(f"“{text[:60]}” is not used")


def put(row: Row, column: str, value: str, place: str) -> str:
    if column in row.cells:
        raise Refusal(f"{row.place}, {place}: The {column} is given twice. Put each ship on its own line.")
    row.cells[column], row.places[column] = value, f"{place} ({column})"
    return column
