"""Dice against a number, with the exact chance of passing."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import NamedTuple

from bot.rules.core.dice import Faces


class Modifier(NamedTuple):
    """A bonus or penalty, and why. Positive always helps."""

    amount: int
    reason: str


@dataclass(frozen=True, slots=True)
class Check:
    """Some D6 that must total `need` or more or, if `under`, `need` or less.

    Modifiers add to the roll or, if `under`, to the number needed. `basis` says where `need` comes from, such as
    "Leadership 8". `natural` passes or fails a roll on its faces alone, or gives None to let the total decide; make
    it a module-level function, so that the chance is cached. `tag` lets /odds pick out one kind of check.
    """

    count: int
    need: int
    modifiers: tuple[Modifier, ...] = ()
    under: bool = False
    basis: str = ""
    natural: Callable[[Faces], bool | None] | None = None
    tag: str = ""

    @property
    def bonus(self) -> int:
        return sum(modifier.amount for modifier in self.modifiers) if self.modifiers else 0

    @property
    def on_dice(self) -> int:
        """The number that the bare dice must reach, or stay within."""
        return self.need + self.bonus if self.under else self.need - self.bonus

    @property
    def chance(self) -> Fraction:
        return _chance(self.count, self.on_dice, self.under, self.natural)

    def passes(self, faces: Faces) -> bool:
        if self.natural is not None and (verdict := self.natural(faces)) is not None:
            return verdict
        return sum(faces) <= self.on_dice if self.under else sum(faces) >= self.on_dice


class Checked(NamedTuple):
    """How a check went. `margin` is how far the total beat the number needed, negative if it fell short."""

    passed: bool
    margin: int
    faces: Faces


def throws(count: int, sides: int = 6) -> Iterator[tuple[Faces, int]]:
    """Every throw of `count` dice regardless of order, with the number of orders in which it can fall."""
    for faces in combinations_with_replacement(range(1, sides + 1), count):
        yield faces, factorial(count) // prod(map(factorial, Counter(faces).values()))


@lru_cache(maxsize=512)
def total_ways(count: int, sides: int = 6) -> Mapping[int, int]:
    """In how many ways some dice make each total."""
    ways = Counter({0: 1})
    for _ in range(count):
        before, ways = ways, Counter()
        for total, number in before.items():
            ways.update(dict.fromkeys(range(total + 1, total + sides + 1), number))
    return ways


@lru_cache(maxsize=2048)
def _chance(count: int, need: int, under: bool, natural: Callable[[Faces], bool | None] | None) -> Fraction:
    check = Check(count, need, under=under, natural=natural)
    return Fraction(sum(ways for faces, ways in throws(count) if check.passes(faces)), 6**count)
