"""Which buttons are worth showing."""

import random

from bot.rules.acta import SYSTEM
from bot.rules.acta.flights import Dogfight
from bot.rules.core.phases import ForceNext
from tests.support.rules import RandomDice


def test_a_dogfight_that_goes_on_has_one_button(game):
    game.do(Dogfight(flight="Red", enemy="Guard", enemy_support=1), "3 3")
    assert game.game.find("Red").foes
    while game.game.turn == 1:
        game.play(ForceNext(), RandomDice(random.Random(1)))
    assert [offer.shown for offer in SYSTEM.offers(game.game) if "dogfight" in offer.label] == [True, False]
