"""Each kind of roll as a fork: the results that rules can tell apart, and in how many ways each can fall."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import accumulate
from math import comb, exp, isqrt, lgamma, log
from typing import Generic, TypeVar

from bot.rules.core import Check, Faces, Refusal
from bot.rules.core.checks import throws, total_ways

T = TypeVar("T")
MOST_SUMMED, MOST_COUNTED_EXACTLY = 200, 1000  # dice; the cost of each grows faster than the square


class Fork(Generic[T]):
    """The possible results of a roll, likeliest first. Result n comes up in `ways[n]` out of `total` ways."""

    def __init__(self, counted: Iterable[tuple[T, int]]) -> None:
        possible = sorted((pair for pair in counted if pair[1]), key=lambda pair: -pair[1])
        self.results = [result for result, _ in possible]
        self.ways = [ways for _, ways in possible]
        self.total = sum(self.ways)
        self.cumulative = [ways / self.total for ways in accumulate(self.ways)]


@lru_cache(maxsize=512)
def sums(count: int, sides: int) -> Fork[int]:
    """The total of some dice."""
    if count > MOST_SUMMED:
        raise Refusal(f"That adds up {count:,} dice, and odds can add up {MOST_SUMMED}. Ask about fewer ships or guns.")
    return Fork(total_ways(count, sides).items())


@lru_cache(maxsize=256)
def scores(count: int, need: int) -> Fork[int]:
    """How many of some D6 show `need` or more."""
    good = min(max(7 - need, 0), 6)
    if good in (0, 6):
        return Fork([(count if good else 0, 1)])
    if count > MOST_COUNTED_EXACTLY:
        return Fork(_rounded_scores(count, good / 6))
    return Fork((n, comb(count, n) * good**n * (6 - good) ** (count - n)) for n in range(count + 1))


def _rounded_scores(count: int, chance: float) -> Iterator[tuple[int, int]]:
    """Ways out of about 2**40. Scores that round to none are left out, and all lie within 8 standard deviations."""
    mean, reach = round(count * chance), 4 * isqrt(count)
    for n in range(max(mean - reach, 0), min(mean + reach, count) + 1):
        orders = lgamma(count + 1) - lgamma(n + 1) - lgamma(count - n + 1)
        yield n, round(2**40 * exp(orders + n * log(chance) + (count - n) * log(1 - chance)))


def verdicts(check: Check) -> Fork[bool]:
    """Whether a check passes."""
    return _verdicts(check.count, check.on_dice, check.under, check.natural)


@lru_cache(maxsize=1024)
def _verdicts(count: int, need: int, under: bool, natural: Callable[[Faces], bool | None] | None) -> Fork[bool]:
    passing, total = Check(count, need, under=under, natural=natural).chance.as_integer_ratio()
    return Fork([(True, passing), (False, total - passing)])


@lru_cache(maxsize=256)
def faces_given(check: Check, passed: bool) -> Fork[Faces]:
    """The faces of a check that is known to have passed, or to have failed."""
    return Fork((faces, ways) for faces, ways in throws(check.count) if check.passes(faces) == passed)
