"""The hull damage to expect from some dice, before criticals. The panel shows it, and Brace is set by it."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from math import comb
from typing import NamedTuple

from bot.rules.bfg.units import Ship


class Pool(NamedTuple):
    """Dice that each score `worth` hits with that chance. `share` is how likely the guns are to throw this many."""

    dice: int
    chance: float
    worth: int = 1
    share: float = 1


A_DIE = tuple(Pool(hits, 1, share=1 / 6) for hits in range(1, 7))


def hit_chance(need: int) -> float:
    return (7 - need) / 6


def about(mean: float, *, raids: bool = False) -> str:
    return f"about {mean:.1f} damage{' or criticals' if raids else ''}"


def beyond(shields: int, attacks: Iterable[Sequence[Pool]]) -> float:
    """The mean of the hits that shields do not stop. Each attack throws one of its pools."""
    attacks = list(attacks)
    mean = sum(pool.share * pool.dice * pool.chance * pool.worth for pools in attacks for pool in pools)
    return max(mean - sum(_more_than(shields, attacks)), 0)


def beyond_a_die(shields: int) -> float:
    """The same, for a D6 of hits."""
    return beyond(shields, [A_DIE])


def hull_lost(ships: Sequence[Ship], attacks: Iterable[Sequence[Pool]], *, shielded: bool = True) -> float:
    """The mean of the hits that these ships lose, taking fire one after another. It stops at what they have left.

    A braced ship is taken to save every other point, which is a little short of the truth for its last hit.
    """
    costs: list[float] = []  # of the first hit, of the second, and so on
    for ship in ships:
        costs += [0] * (ship.shields_up if shielded else 0)
        costs += [0.5] * 2 * ship.hits if ship.braced else [1] * ship.hits
    return sum(cost * chance for cost, chance in zip(costs, _more_than(len(costs), attacks), strict=True))


def _more_than(limit: int, attacks: Iterable[Sequence[Pool]]) -> list[float]:
    """The chance of more than 0 hits, of more than 1, and so on.

    Only totals under the limit need their own chances, so a whole fleet's dice cost no more than one ship's.
    """
    few = [1.0] + [0.0] * limit
    for pools in attacks:
        own = [sum(pool.share * _exactly(pool, hits) for pool in pools) for hits in range(limit)]
        few = [sum(few[hits - more] * own[more] for more in range(hits + 1)) for hits in range(limit)]
    return [max(1 - at_most, 0) for at_most in accumulate(few[:limit])]


def _exactly(pool: Pool, hits: int) -> float:
    scoring, odd = divmod(hits, pool.worth)
    if odd or scoring > pool.dice:
        return 0
    return comb(pool.dice, scoring) * pool.chance**scoring * (1 - pool.chance) ** (pool.dice - scoring)
