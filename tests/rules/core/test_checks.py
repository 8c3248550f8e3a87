from fractions import Fraction

import icepool
import pytest

from bot.rules.core import Check, Modifier, percent


@pytest.mark.parametrize("count", range(1, 9))
def test_chances_agree_with_icepool(count):
    bonus = (Modifier(+2, "help"), Modifier(-1, "hindrance"))
    for need in range(count - 2, 6 * count + 3, 3):
        assert Check(count, need, bonus).chance == (count @ icepool.d6 + 1 >= need).probability(True)
        assert Check(count, need, bonus, under=True).chance == (count @ icepool.d6 <= need + 1).probability(True)


def test_a_natural_result_overrides_the_total():
    check = Check(2, 2, natural=lambda faces: False if faces == (1, 1) else None)
    assert check.chance == Fraction(35, 36)
    assert not check.passes((1, 1))


@pytest.mark.parametrize(
    ("chance", "text"),
    [(0, "0%"), (1e-6, "under 0.01%"), (0.0008, "0.08%"), (7 / 27, "25.9%"), (0.9999, "over 99.9%"), (1, "100%")],
)
def test_only_the_certain_reads_as_certain(chance, text):
    assert percent(chance) == text
