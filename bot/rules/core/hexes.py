"""Flat-topped hexes, written `column,row`, with even columns half a hex lower. The map has no edge."""

import re
from collections.abc import Iterator
from typing import NamedTuple, Self

from bot.rules.core.refusal import Refusal

MAX_COORDINATE = 9999
MAX_PATH = 99


class Hex(NamedTuple):
    """A hex, or the vector between two, in axial coordinates, in which vectors simply add."""

    q: int = 0
    r: int = 0

    @classmethod
    def at(cls, column: int, row: int) -> Self:
        return cls(column, row - (column + 1) // 2)

    @classmethod
    def parse(cls, typed: str) -> Self:
        """Read `5,3` or `0503`."""
        text = typed.strip().strip("()").replace("−", "-")
        found = re.fullmatch(r"([0-9]{2})([0-9]{2})", text) or re.fullmatch(
            r"([-+]?[0-9]{1,4})(?:\s*[,;]\s*|\s+)([-+]?[0-9]{1,4})", text
        )
        if not found:
            raise Refusal(f"“{typed[:40]}” is not a hex. Type column,row, such as 5,3, each within {MAX_COORDINATE}.")
        return cls.at(int(found[1]), int(found[2]))

    @property
    def column(self) -> int:
        return self.q

    @property
    def row(self) -> int:
        return self.r + (self.q + 1) // 2

    @property
    def length(self) -> int:
        return max(abs(self.q), abs(self.r), abs(self.q + self.r))

    def __str__(self) -> str:
        return f"{self.column},{self.row}"

    def plus(self, other: "Hex") -> "Hex":
        return Hex(self.q + other.q, self.r + other.r)

    def minus(self, other: "Hex") -> "Hex":
        return Hex(self.q - other.q, self.r - other.r)

    def distance(self, other: "Hex") -> int:
        q, r = self.q - other.q, self.r - other.r
        return max(abs(q), abs(r), abs(q + r))

    def within(self, radius: int) -> Iterator["Hex"]:
        """This hex and all within `radius` of it, always in the same order."""
        for q in range(-radius, radius + 1):
            for r in range(max(-radius, -q - radius), min(radius, radius - q) + 1):
                yield Hex(self.q + q, self.r + r)

    def line_to(self, end: "Hex") -> list["Hex"]:
        """The hexes entered on a straight move to `end`, in order."""
        steps, (q, r) = self.distance(end), end.minus(self)
        # The nudge makes a line along a hex edge always fall to the same side.
        return [_nearest(self.q + q * n / steps + 1e-6, self.r + r * n / steps + 2e-6) for n in range(1, steps + 1)]


DIRECTIONS = {"N": Hex(0, -1), "NE": Hex(1, -1), "SE": Hex(1, 0), "S": Hex(0, 1), "SW": Hex(-1, 1), "NW": Hex(-1, 0)}
_LEG = r"([0-9]{0,3})\s*(NE|NW|SE|SW|N|S)[\s,+]*"


def spread(q: float, r: float) -> float:
    """The square of a vector's true length, which ranks the many hexes that are equally far."""
    return q * q + q * r + r * r


def _nearest(q: float, r: float) -> Hex:
    around = Hex(round(q), round(r)).within(1)
    return min(around, key=lambda h: (h.q - q) ** 2 + (h.r - r) ** 2 + (h.q + h.r - q - r) ** 2)


def parse_path(typed: str) -> list[Hex]:
    """Read a path such as `2NE N` as its single steps, in order."""
    text = typed.strip().upper()
    if not re.fullmatch(f"(?:{_LEG})++", text):
        raise Refusal(f"“{typed[:40]}” is not a path. Use N, NE, SE, S, SW and NW, such as 2NE N.")
    legs = [(int(count or 1), DIRECTIONS[name]) for count, name in re.findall(_LEG, text)]
    if sum(count for count, _ in legs) > MAX_PATH:
        raise Refusal(f"A path can have at most {MAX_PATH} hexes. Shorten it.")
    return [step for count, step in legs for _ in range(count)]


def as_path(vector: Hex) -> str:
    """A shortest path for a vector, such as `2NE N`, or `0`."""
    names = list(DIRECTIONS)
    for first, second in zip(names, [*names[1:], names[0]], strict=True):
        a, b = DIRECTIONS[first], DIRECTIONS[second]
        m, n = vector.q * b.r - vector.r * b.q, a.q * vector.r - a.r * vector.q  # neighbours have determinant 1
        if m > 0 and n >= 0:
            legs = sorted([(m, first), (n, second)], key=lambda leg: -leg[0])
            return " ".join(f"{count if count > 1 else ''}{name}" for count, name in legs if count)
    return "0"
