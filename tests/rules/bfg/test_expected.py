"""The damage that the panel promises, and that a standing Brace goes by."""

import pytest
from icepool import Die, d6

from bot.rules.bfg.expected import Pool, beyond, hit_chance, hull_lost
from bot.rules.bfg.fire import Fire
from bot.rules.bfg.table.nova import nova_loss
from bot.rules.bfg.table.strikes import expected_damage
from bot.rules.bfg.volley import Volley
from tests.rules.bfg.battles import battle
from tests.rules.bfg.table.tables import duel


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


def test_a_squadron_loses_its_ships_in_turn_and_no_more_than_it_has():
    table = duel("Sword", "Sword")  # each has one shield and one hit
    lost = hits(7, 5).map(lambda n: min(n // 2, 2))
    assert hull_lost(list(table.game.units.values()), [[Pool(7, hit_chance(5))]]) == pytest.approx(float(lost.mean()))


def test_a_nova_shell_that_scatters_a_little_still_hits():
    ours, theirs = duel("Dominator", x=50, y=90).game.units.values()
    # Against a base of 1.6 cm, the hole reaches 2.2 cm and the disc 4.1. Two shields stop the disc's one hit.
    scatter = (d6 >= 5).if_else(0, d6)
    damage = scatter.map(lambda gap: d6 if gap <= 2 else int(gap <= 4)).map(lambda n: max(n - 2, 0))
    assert nova_loss(theirs, ours) == pytest.approx(float(damage.mean()))


def test_torpedoes_meet_turrets_and_then_armour():
    table = duel().flying("Salvo", 0, 50, 50, torpedoes=6)
    damage = hits(hits(2, 4).map(lambda kills: 6 - kills), 5)
    assert expected_damage(table.ordnance("Salvo"), table.game.find("B"), "side") == pytest.approx(float(damage.mean()))
