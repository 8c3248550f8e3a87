"""A short run of the benchmark. It is too short to hold the targets, but catches a captain who has lost its way."""

import pytest

from tests.bench.computer import Strength, share, strength
from tests.support.arena import SCENARIOS


@pytest.mark.parametrize("key", SCENARIOS)
def test_the_captain_wins_most_of_a_few_seeded_games(key):
    found = strength(key, range(4))
    assert sum(found.against_random) >= 3
    assert sum(found.against_cadet) >= 2


def test_each_target_can_be_missed():
    enough = Strength([True] * 9 + [False], [True, True, False], 2)
    assert enough.is_enough
    misses = {"against_random": [True] * 8 + [False], "against_cadet": [True, False], "slowest_turn": 2.1}
    assert not any(enough._replace(**{name: value}).is_enough for name, value in misses.items())


def test_a_clean_sweep_has_an_error():
    assert share([True] * 96) == "100.0% ± 1.4 of 96"
