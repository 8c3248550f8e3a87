import random

from bot.rules.core import Hex
from bot.rules.core.indexes import Nearby, per_state


def test_an_answer_is_kept_for_the_very_same_state_only():
    asked = []
    count = per_state(lambda state: asked.append(state) or len(asked))
    first, twin = [1], [1]
    assert [count(first), count(first), count(twin), count(first)] == [1, 1, 2, 1]


def test_nearby_finds_what_a_full_scan_does_nearest_first():
    rng = random.Random(1)
    places = [Hex(rng.randint(-6, 6), rng.randint(-6, 6)) for _ in range(80)]
    nearby = Nearby((at, number) for number, at in enumerate(places))
    for centre in places:
        radius, least = rng.randint(-1, 8), rng.randint(0, 1)
        gaps = [(centre.distance(at), number) for number, at in enumerate(places)]
        found = list(nearby.within(centre, radius, least))
        assert sorted(found) == sorted(pair for pair in gaps if least <= pair[0] <= radius)
        assert found == sorted(found, key=lambda pair: pair[0])
