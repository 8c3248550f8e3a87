"""The hull damage to expect from some dice, before Brace and criticals. The panel shows it, and Brace is set by it."""

from collections.abc import Iterable, Sequence
from math import comb
from typing import NamedTuple


class Pool(NamedTuple):
    """Dice that each score `worth` hits with that chance. `share` is how likely the guns are to throw this many."""

    dice: int
    chance: float
    worth: int = 1
    share: float = 1


def hit_chance(need: int) -> float:
    return (7 - need) / 6


def beyond(shields: int, attacks: Iterable[Sequence[Pool]]) -> float:
    """The mean of the hits that shields do not stop. Each attack throws one of its pools.

    Only totals under the shields need their own chances, so a whole fleet's dice cost no more than one ship's.
    """
    mean, few = 0.0, [1.0] + [0.0] * shields
    for pools in attacks:
        mean += sum(pool.share * pool.dice * pool.chance * pool.worth for pool in pools)
        own = [sum(pool.share * _exactly(pool, hits) for pool in pools) for hits in range(shields)]
        few = [sum(few[hits - more] * own[more] for more in range(hits + 1)) for hits in range(shields)]
    return max(mean - shields + sum((shields - hits) * few[hits] for hits in range(shields)), 0)


def beyond_a_die(shields: int) -> float:
    """The same, for a D6 of hits."""
    return sum(max(hits - shields, 0) for hits in range(1, 7)) / 6


def _exactly(pool: Pool, hits: int) -> float:
    scoring, odd = divmod(hits, pool.worth)
    if odd or scoring > pool.dice:
        return 0
    return comb(pool.dice, scoring) * pool.chance**scoring * (1 - pool.chance) ** (pool.dice - scoring)
