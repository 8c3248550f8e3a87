"""The estimates by which targets are ranked, against icepool. tests/odds has them against the rules played out."""

import pytest
from icepool import d6

from bot.rules.acta.expected import mean_loss
from bot.rules.acta.traits import WeaponTrait
from bot.rules.acta.weapons import Weapon
from tests.rules.acta.table.tables import Tabled


@pytest.mark.parametrize("trait", [None, WeaponTrait.TWIN_LINKED, WeaponTrait.BEAM])
def test_the_chance_of_killing_a_flight_that_dodges(trait):
    flight = Tabled().theirs("F", "Frazi", 10, 10).game.find("F")
    hit = (d6 >= (4 if trait == WeaponTrait.BEAM else flight.stats.hull)).if_else(1, 0)
    die = {None: hit, WeaponTrait.TWIN_LINKED: hit.reroll([0], depth=1), WeaponTrait.BEAM: hit.explode([1], depth=20)}
    kills = ((3 @ die[trait]) @ (d6 < 3)).probability(">", 0)
    assert mean_loss([Weapon(name="Gun", dice=3, traits=[trait] if trait else [])], flight) == pytest.approx(kills)
