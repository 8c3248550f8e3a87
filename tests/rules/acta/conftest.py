import pytest

from bot.rules.acta import SYSTEM
from bot.rules.acta.muster import Add
from tests.support.rules import Rules

FLEETS = {
    "ISA": {"Alpha": "White Star", "Bravo": "White Star", "Swift": "Blue Star", "Red": "Nial", "Blue": "Nial"},
    "Earth": {
        "Agamemnon": "Omega",
        "Lexington": "Hyperion",
        "Talon": "Vorchan",
        "Outpost": "Orion",
        "Captured": "White Star",
        "Valen": "Sharlin",
        "Guard": "Aurora Starfury",
        "Fury": "Aurora Starfury",
    },
}


@pytest.fixture
def battle():
    """Makes a battle between two mixed fleets, loose unless told otherwise, under the given settings."""

    def make(strict=False, **settings):
        rules = Rules(SYSTEM, FLEETS, strict=strict, settings=settings)
        for side, fleet in FLEETS.items():
            for name, ship_class in fleet.items():
                rules.do(Add(name=name, ship_class=ship_class, side=side))
        return rules

    return make


@pytest.fixture
def game(battle):
    return battle()
