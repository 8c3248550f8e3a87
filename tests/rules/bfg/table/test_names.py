"""Ships, squadrons and ordnance, where a name could stand for any of them."""

import pytest

from bot.rules.bfg import SYSTEM
from bot.rules.bfg.muster import AddShips
from bot.rules.bfg.table.fire import TableFire
from bot.rules.bfg.table.launch import Launch
from bot.rules.core import Refusal
from bot.rules.core.edits import Rename
from bot.rules.core.table.measuring import measurement
from tests.rules.bfg.battles import NAVY, add
from tests.rules.bfg.table.tables import duel


def test_a_ship_cannot_take_the_name_of_ordnance_in_flight():
    rules = duel().flying("Torpedoes 1", NAVY, 20, 20, torpedoes=6)
    for action in Rename(unit="A", name="torpedoes1"), AddShips(name="Torpedoes 1", ship_class="Lunar", side="Navy"):
        assert "Torpedoes 1 is the name of ordnance in flight" in rules.refused(action).message
    add(rules, "Torpedoes", "Cobra", count=2)
    assert [ship.name for ship in rules.game.units.values()] == ["A", "B", "Torpedoes 2", "Torpedoes 3"]


def with_vipers():
    """Viper 1 has strayed from the other two."""
    rules = duel()
    for number, x in (1, 10), (2, 100), (3, 105):
        rules.ours(f"Viper {number}", "Cobra", x, 10, squadron="Vipers")
    return rules


def test_an_order_to_a_squadron_goes_to_its_main_body():
    rules = with_vipers().order("vipers", "lock-on")
    assert [rules.game.find(f"Viper {number}").order for number in (1, 2, 3)] == [None, "lock-on", "lock-on"]


@pytest.mark.parametrize("action", [TableFire(ship="Vipers"), Launch(ship="Vipers", ordnance="torpedoes")])
def test_an_attack_by_a_squadron_s_name_is_told_what_to_type(action):
    assert "such as Viper 1, and add squadron:True" in with_vipers().refused(action).message


def test_measuring_from_a_wave_is_told_what_to_type():
    rules = duel().flying("Bombers 1", NAVY, 50, 70, craft=("bombers",))
    with pytest.raises(Refusal, match="takes Bombers 1 as target"):
        measurement(SYSTEM, rules.game, "bombers 1", "A")
    assert measurement(SYSTEM, rules.game, "A", "bombers 1").headline == "A to Bombers 1: 20 cm"
