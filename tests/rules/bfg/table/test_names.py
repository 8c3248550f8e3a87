"""Ships, squadrons and ordnance, where a name could stand for any of them."""

from bot.rules.bfg.muster import AddShips
from bot.rules.core.edits import Rename
from tests.rules.bfg.battles import NAVY, add
from tests.rules.bfg.table.tables import duel


def test_a_ship_cannot_take_the_name_of_ordnance_in_flight():
    rules = duel().flying("Torpedoes 1", NAVY, 20, 20, torpedoes=6)
    for action in Rename(unit="A", name="torpedoes1"), AddShips(name="Torpedoes 1", ship_class="Lunar", side="Navy"):
        assert "Torpedoes 1 is the name of ordnance in flight" in rules.refused(action).message
    add(rules, "Torpedoes", "Cobra", count=2)
    assert [ship.name for ship in rules.game.units.values()] == ["A", "B", "Torpedoes 2", "Torpedoes 3"]
