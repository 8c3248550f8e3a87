from collections import Counter
from fractions import Fraction
from math import comb
from random import Random

import icepool
import pytest

from bot.odds.explore import Effort, explore
from bot.odds.forks import MOST_COUNTED_EXACTLY, faces_given, scores, sums, verdicts
from bot.rules.core import Check, Refusal
from bot.rules.core.odds import Reading


def chances(fork):
    return {result: Fraction(ways, fork.total) for result, ways in zip(fork.results, fork.ways, strict=True)}


def chances_of(die):
    return {outcome: die.probability(outcome) for outcome in die.outcomes() if die.quantity(outcome)}


@pytest.mark.parametrize("count", [1, 2, 5, 12])
def test_forks_equal_icepool(count):
    assert chances(sums(count, 6)) == chances_of(count @ icepool.d6)
    assert chances(sums(count, 3)) == chances_of(count @ icepool.d(3))
    for need in range(9):
        assert chances(scores(count, need)) == chances_of(count @ (icepool.d6 >= need).if_else(1, 0))


@pytest.mark.parametrize("need", [2, 4, 6])
def test_a_huge_pool_is_weighed_to_ten_decimal_places(need):
    count, good = MOST_COUNTED_EXACTLY + 1, 7 - need
    rounded = chances(scores(count, need))
    for n in range(count + 1):
        exact = Fraction(comb(count, n) * good**n * (6 - good) ** (count - n), 6**count)
        assert abs(rounded.get(n, 0) - exact) < 1e-10
    assert len(scores(50_000, need).results) < 2000


def test_a_huge_sum_is_refused():
    with pytest.raises(Refusal, match="adds up 5,000 dice"):
        sums(5000, 6)


def test_a_verdict_and_then_its_faces_are_a_fair_roll():
    check, totals = Check(3, 8, under=True), Counter()
    for passed, chance in chances(verdicts(check)).items():
        for faces, share in chances(faces_given(check, passed)).items():
            totals[sum(faces)] += chance * share
    assert totals == chances_of(3 @ icepool.d6)


def long_shot(steer):
    """Passes 1 time in 216, and only then rolls a pool that has many ways to fall."""
    if not steer(verdicts(Check(3, 18))):
        return Reading("miss")
    return Reading("big" if sum(steer(sums(1, 6)) for _ in range(4)) >= 15 else "small")


def is_big(reading):
    return reading.outcome == "big"


BIG = (4 @ icepool.d6).probability(">=", 15)


def test_few_ways_are_weighed_exactly():
    spread = explore(long_shot, Effort(), Random(0))
    assert (spread.chance(is_big), spread.error()) == (BIG / 216, 0)


def test_a_rare_branch_is_weighed_exactly_and_gets_every_sample():
    def hit(reading):
        return reading.outcome != "miss"

    spread = explore(long_shot, Effort(error=0.02, walks=5), Random(0), hit)
    assert spread.chance(hit) == pytest.approx(1 / 216)
    assert all(map(hit, spread.sampled))
    assert abs(spread.chance(is_big) * 216 - BIG) <= spread.error(hit) <= 0.02


def test_the_stated_error_holds_19_times_in_20_and_is_not_padded():
    def roll(steer):
        return Reading("big" if sum(steer(sums(1, 6)) for _ in range(4)) >= 15 else "small")

    spreads = [explore(roll, Effort(error=0.08, walks=3), Random(seed)) for seed in range(300)]
    outside = sum(abs(spread.chance(is_big) - BIG) > spread.error() for spread in spreads)
    assert 3 <= outside <= 24  # 15 are expected


def test_with_no_time_left_it_says_how_rough_it_is():
    spread = explore(long_shot, Effort(time_spent=lambda: 1), Random(0))
    assert spread.error() > 0.1
    assert spread.chance(lambda reading: True) == 1
