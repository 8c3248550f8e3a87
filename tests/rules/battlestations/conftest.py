import pytest

from bot.rules.battlestations import SYSTEM
from bot.rules.battlestations.muster import AddCraft, AddCrew, AddShip
from tests.support.rules import Rules


@pytest.fixture
def bay():
    """Two starships in one hex, each with a fighter in its bay and crew on foot. Every skill is 3."""
    rules = Rules(SYSTEM, ("Heroes", "Pirates"))
    skills = dict.fromkeys(("piloting", "combat", "engineering", "athletics"), 3)
    for side, ship, craft, crews in (
        ("Heroes", "Valiant", "Wasp", ("Pilot", "Gunner", "Hand")),
        ("Pirates", "Marauder", "Hornet", ("Rival",)),
    ):
        rules.do(AddShip(name=ship, at="5,5", side=side, guns=4))
        rules.do(AddCraft(name=craft, ship=ship))
        for crew in crews:
            rules.do(AddCrew(name=crew, ship=ship, **skills))
    rules.next()
    return rules


@pytest.fixture
def sky(bay):
    """The same, with both fighters flying in that hex: Pilot and Gunner in the Wasp, and Rival in the Hornet."""
    for crew, craft in (("Pilot", "Wasp"), ("Gunner", "Wasp"), ("Rival", "Hornet")):
        bay.set(crew, aboard=craft)
        bay.set(craft, status="flying")
    return bay
