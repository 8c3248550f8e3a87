"""Keeps buttons and autocomplete quick in a big battle: work a thing out once a state, and look only nearby."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache, wraps
from typing import Generic, TypeVar

from bot.rules.core.hexes import Hex

S = TypeVar("S")
T = TypeVar("T")
_STATES_KEPT = 16


@dataclass(frozen=True, slots=True, eq=False)
class _Same(Generic[S]):
    """A key that equals only another for the very same object, which it keeps alive so that its id is not reused."""

    state: S

    def __hash__(self) -> int:
        return id(self.state)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.state is self.state


def per_state(work_out: Callable[[S], T]) -> Callable[[S], T]:
    """Remember the answer for the latest few states. Never pass it `play.game`, which changes in place."""

    @lru_cache(maxsize=_STATES_KEPT)
    def remembered(key: _Same[S]) -> T:
        return work_out(key.state)

    @wraps(work_out)
    def answer(state: S) -> T:
        return remembered(_Same(state))

    return answer


class Nearby(Generic[T]):
    """Things on the map, found by their distance from a hex."""

    def __init__(self, placed: Iterable[tuple[Hex, T]]) -> None:
        self._at: dict[Hex, list[T]] = {}
        for at, thing in placed:
            self._at.setdefault(at, []).append(thing)
        self._hexes = sorted(self._at)
        self._columns = [at.q for at in self._hexes]

    def at(self, at: Hex) -> list[T]:
        return self._at.get(at, [])

    def within(self, centre: Hex, radius: int, least: int = 0) -> Iterator[tuple[int, T]]:
        """Each thing from `least` to `radius` hexes away, with its distance, the nearest first."""
        q, r = centre
        columns = self._hexes[bisect_left(self._columns, q - radius) : bisect_right(self._columns, q + radius)]
        gaps = sorted((centre.distance(at), at) for at in columns if -radius <= at[1] - r <= radius)
        return ((gap, thing) for gap, at in gaps if least <= gap <= radius for thing in self._at[at])
