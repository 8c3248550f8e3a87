"""The damage that the panel promises, and that a standing Brace goes by."""

import pytest
from icepool import Die, d6

from bot.rules.bfg.expected import Pool, beyond, hit_chance
from bot.rules.bfg.fire import Fire
from bot.rules.bfg.volley import Volley
from tests.rules.bfg.battles import battle


def hits(dice, need):
    return dice @ (d6 >= need)


@pytest.mark.parametrize("shields", [0, 1, 2, 5])
def test_hits_beyond_shields_agree_with_icepool(shields):
    attacks = [
        [Pool(4, hit_chance(5))],
        [Pool(2, hit_chance(4), worth=2)],
        [Pool(1, hit_chance(6), share=0.25), Pool(3, hit_chance(6), share=0.75)],
    ]
    total = hits(4, 5) + hits(2, 4) * 2 + hits(Die({1: 1, 3: 3}), 6)
    assert beyond(shields, attacks) == pytest.approx(float(total.map(lambda n: max(n - shields, 0)).mean()))


def test_a_broadside_is_expected_to_do_what_its_dice_would():
    rules = battle(asked=True)
    rules.do(Fire(ship="A", target="B", distance=20, arc="left", facing="front"))
    (prompt,) = rules.game.prompts
    assert isinstance(prompt.rest[0], Volley)
    # Firepower 6 at a closing capital ship is 4 dice against armour 5+, beside two lances and against two shields.
    total = hits(4, 5) + hits(2, 4)
    assert prompt.ask.stake == pytest.approx(float(total.map(lambda n: max(n - 2, 0)).mean()))
