"""Weighs the ways that a procedure can go.

Each way is walked once and weighed exactly, those that branch off earliest first. If there prove to be too many, the
branches still unwalked are sampled in proportion to their exact weight. So a miss costs no samples, and a collision
that happens once in 200 tries gets them all.
"""

import heapq
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, islice
from math import sqrt
from random import Random
from typing import NamedTuple, TypeVar

from bot.odds.forks import Fork
from bot.odds.rehearsal import Steering
from bot.rules.core.odds import Reading

T = TypeVar("T")
Procedure = Callable[[Steering], Reading]
Condition = Callable[[Reading], bool]

_SHALLOW_WALKS = 150  # enough for every way to miss
_FEWEST_SAMPLES, _BATCH = 40, 20  # the fewest are taken however late it is, so that there is always an answer
_WORST_ERROR = 1.96 / 2  # of one sample, 19 times in 20, for a chance of a half; other chances have less


class Effort(NamedTuple):
    """Stop at this `error`, at that many `samples`, or when the share of `time_spent` is 1.

    Up to `walks` ways are weighed exactly.
    """

    error: float = 0.01
    walks: int = 4000
    time_spent: Callable[[], float] = lambda: 0
    samples: int | None = None


@dataclass(frozen=True, slots=True)
class Spread:
    """The readings of the ways that were `walked`, and of samples that stand for the `rest` of the chance."""

    walked: Mapping[Reading, Fraction]
    sampled: Counter[Reading]
    rest: float = 0

    @property
    def readings(self) -> set[Reading]:
        return {*self.walked, *self.sampled}

    def chance(self, of: Condition) -> Fraction | float:
        """A `Fraction` if nothing was sampled."""
        known = sum((weight for reading, weight in self.walked.items() if of(reading)), Fraction())
        return known + self.rest * self._share(of) if self.sampled else known

    def error(self, given: Condition | None = None) -> float:
        """How far a chance may be out, 19 times in 20; or a chance among only the readings that meet a condition."""
        if not self.sampled:
            return 0
        error = _WORST_ERROR * self.rest / sqrt(self.sampled.total())
        if given is None or not (share := self._share(given)):
            return error
        return min(error * sqrt(share) / self.chance(given), 1)

    def _share(self, of: Condition) -> float:
        return sum(count for reading, count in self.sampled.items() if of(reading)) / self.sampled.total()


class _Branch(NamedTuple):
    """The turns to take at the first forks, which happens in `ways` out of `total`."""

    depth: int
    turns: tuple[int, ...]
    ways: int
    total: int


def explore(procedure: Procedure, effort: Effort, rng: Random, given: Condition | None = None) -> Spread:
    """The spread of a procedure's readings. Sampling goes on until chances under `given` are close enough too."""
    walked: dict[Reading, Fraction] = defaultdict(Fraction)
    unwalked, walks = [_Branch(0, (), 1, 1)], 0
    while unwalked and _worth_walking(walks, len(unwalked), effort):
        walk = _Walk(heapq.heappop(unwalked), unwalked)
        reading = procedure(walk)
        walked[reading] += Fraction(walk.ways, walk.total)
        walks += 1
    if not unwalked:
        return Spread(dict(walked), Counter())
    spread = Spread(dict(walked), Counter(), float(1 - sum(walked.values())))
    for count, reading in enumerate(islice(_samples(procedure, unwalked, rng), effort.samples), 1):
        spread.sampled[reading] += 1
        if count >= _FEWEST_SAMPLES and (effort.time_spent() >= 1 or _close_enough(spread, count, effort, given)):
            break
    return spread


def _worth_walking(walks: int, waiting: int, effort: Effort) -> bool:
    few = walks < min(_SHALLOW_WALKS, effort.walks) or walks + waiting <= effort.walks
    return few and effort.time_spent() < 0.5  # the other half is for samples, if the walks cannot finish


def _close_enough(spread: Spread, count: int, effort: Effort, given: Condition | None) -> bool:
    return count % _BATCH == 0 and spread.error() <= effort.error and spread.error(given) <= effort.error


class _Walk:
    """Follows a branch, then takes the likeliest turn at each new fork, and leaves the other turns to be walked."""

    def __init__(self, branch: _Branch, unwalked: list[_Branch]) -> None:
        _, self._turns, self.ways, self.total = branch
        self._ahead, self._unwalked = iter(branch.turns), unwalked

    def __call__(self, fork: Fork[T]) -> T:
        if (turn := next(self._ahead, None)) is not None:
            return fork.results[turn]
        self.total *= fork.total
        for turn in range(1, len(fork.ways)):
            other = _Branch(len(self._turns), (*self._turns, turn), self.ways * fork.ways[turn], self.total)
            heapq.heappush(self._unwalked, other)
        self._turns += (0,)
        self.ways *= fork.ways[0]
        return fork.results[0]


def _samples(procedure: Procedure, branches: list[_Branch], rng: Random) -> Iterator[Reading]:
    """Without end: pick a branch by its weight, follow it, and roll at random from there."""
    weights = list(accumulate(branch.ways / branch.total for branch in branches))

    def steer(fork: Fork[T]) -> T:
        turn = next(ahead, None)
        return fork.results[bisect(fork.cumulative, rng.random()) if turn is None else turn]

    while True:
        ahead = iter(rng.choices(branches, cum_weights=weights)[0].turns)
        yield procedure(steer)
