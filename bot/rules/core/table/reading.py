"""Paths and points, read as people type them and written back the short way."""

import re
import unicodedata

from bot.rules.core.names import tidy
from bot.rules.core.refusal import Refusal
from bot.rules.core.table.geometry import Point, tenths
from bot.rules.core.table.paths import Leg, Path, tidied

LONGEST_PATH = 120  # characters; no legal path comes near it
LONGEST_TYPED = 6000  # all that Discord allows, so that the refusal is ours and offers a legal path
_UNITS = {"cm": r"cms?|centimet(?:re|er)s?", "in": r"in(?:ch(?:es)?)?\b|\"|''|”|′′"}
_LENGTH = r"[0-9]{1,4}(?:\.[0-9]{1,6}|,[0-9](?![0-9.]))?|\.[0-9]{1,6}"
_SIDE = r"(?:left|port|right|starboard|stbd|[lrps])(?![a-z])"
_DEGREES = r"°|deg(?:rees?|s)?"
_ANGLE = r"[0-9]{1,3}(?:\.[0-9]{1,6})?"
_PART = re.compile(
    rf"(?P<first>{_ANGLE})(?: ?(?:{_DEGREES}) ?(?:to )?|(?=[a-z]++(?![0-9])))(?P<way>{_SIDE})"
    rf"|(?P<side>{_SIDE}) ?(?P<angle>{_ANGLE})(?![0-9]) ?(?:{_DEGREES})?"
    rf"|(?P<run>{_LENGTH})(?![0-9.]) ?(?P<unit>{'|'.join(_UNITS.values())})?"
)
_BETWEEN = re.compile(r"(?:[ ,;/>→]|->|\.(?![0-9])|\b(?:then|and|turn|to|go|move|ahead|forwards?|straight)\b)*")
_POINT = re.compile(
    r"\(? ?(?:x ?[=:]? ?)?(-?[0-9]{1,4}(?:\.[0-9]+)?)(?: ?[,;/x] ?| )(?:y ?[=:]? ?)?(-?[0-9]{1,4}(?:\.[0-9]+)?) ?\)?"
)


def read_path(typed: str, unit: str) -> Path:
    """Read such as `10 R45 10`, `10cm, port 45, 10` or `4" left 90 2.5`, to a tenth and a whole degree."""
    if len(typed) > LONGEST_PATH:
        raise Refusal(f"That path has {len(typed):,} characters, and no move needs over {LONGEST_PATH}.")
    rest, legs, after_run = _plain(typed), [], False
    while text := _BETWEEN.sub("", rest, count=1):
        if not (part := _PART.match(text)):
            raise Refusal(f"I cannot read “{text[:20]}” in that path. Type runs and turns, such as 10 R45 10.")
        if part["run"] and not part["unit"] and (after_run or rest.removesuffix(text).endswith("turn ")):
            advice = "Put a turn's side before its angle, and give each run as one number, such as 10 R45 10."
            raise Refusal(f"I cannot tell whether “{part['run']}” is a run or a turn. {advice}")
        legs.append(_leg(part, unit))
        rest, after_run = text[part.end() :], bool(part["run"])
    if not legs:
        raise Refusal("That path has no run or turn in it. Type runs and turns, such as 10 R45 10.")
    return tidied(tuple(legs))


def write_path(path: Path) -> str:
    parts = ((f"{tenths(run):g}" if run else "", f"{'LR'[turn > 0]}{abs(turn)}" if turn else "") for run, turn in path)
    return " ".join(word for part in parts for word in part if word) or "0"


def spoken(path: Path, unit: str) -> str:
    """The long way, for a ruling: `10 cm, starboard 45°, 10 cm`."""
    parts = (
        (
            f"{tenths(run):g} {unit}" if run else "",
            f"{'starboard' if turn > 0 else 'port'} {abs(turn)}°" if turn else "",
        )
        for run, turn in path
    )
    return ", ".join(words for part in parts for words in part if words) or f"0 {unit}"


def as_point(typed: str) -> Point | None:
    found = _POINT.fullmatch(re.sub(r" ?(?:cm|in|\")", "", _plain(typed)))
    return Point(float(found[1]), float(found[2])).kept() if found else None


def read_point(typed: str) -> Point:
    if (point := as_point(typed)) is None:
        raise Refusal(f"“{typed[:40]}” is not a point. Type how far east and how far north it is, such as 50,20.")
    return point


def _plain(typed: str) -> str:
    return unicodedata.normalize("NFKC", tidy(typed).replace("º", "°").replace("−", "-")).lower()


def _leg(part: re.Match[str], unit: str) -> Leg:
    if part["run"] is None:
        angle = round(float(part["angle"] or part["first"]))
        return Leg(0, -angle if (part["side"] or part["way"])[0] in "lp" else angle)
    if part["unit"] and not re.fullmatch(_UNITS[unit], part["unit"]):
        name = "inches" if unit == "in" else unit
        raise Refusal(f"This table is measured in {name}, and “{part[0]}” is not. Give the run in {name}.")
    return Leg(tenths(float(part["run"].replace(",", "."))))
