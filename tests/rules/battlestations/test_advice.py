"""The short cuts behind autocomplete and buttons hide nothing that the rules allow."""

import pytest

from bot.rules.battlestations import SYSTEM
from bot.rules.battlestations.acting import CheckedAction
from bot.rules.battlestations.advice import AIMS, Adviser
from bot.rules.battlestations.flight import Move
from bot.rules.battlestations.muster import AddMine
from bot.rules.battlestations.units import Crew, every
from bot.rules.core import Actor
from tests.rules.battlestations.test_random_play import KINDS, propose
from tests.support.rules import Rules


def assert_nothing_hidden(game):
    adviser = Adviser(SYSTEM, game)
    for kind in KINDS:
        more = ({"modifier": 3} if issubclass(kind, CheckedAction) else {}) | ({"path": "N"} if kind is Move else {})
        for crew in every(game, Crew):
            for aim in game.units.values() if kind in AIMS else [None]:
                action = kind(crew=crew.name, **more, **({AIMS[kind].option: aim.name} if aim else {}))
                suggested = crew in adviser.ready() and adviser.best(kind, crew, aim, **more) is not None
                assert suggested == adviser.allows(action), action


@pytest.mark.parametrize("scenario", SYSTEM.scenarios)
def test_exactly_the_legal_actions_are_suggested(scenario):
    rules = Rules(SYSTEM, scenario=scenario)
    for seed in range(15):
        rules.fuzz(propose, seed, 6, deep=False)
        assert_nothing_hidden(rules.game)


def test_what_was_judged_for_one_player_is_not_suggested_to_another(sky):
    pilot = sky.game.find("Pilot")
    assert Adviser(SYSTEM, sky.game, Actor(1, seats=sky.seats)).best(Move, pilot)
    assert Adviser(SYSTEM, sky.game, Actor(2, seats=sky.seats)).best(Move, pilot) is None


def offered(rules):
    return {offer.label: offer.action for offer in SYSTEM.offers(rules.game)}


def test_a_button_takes_the_free_hex_towards_the_enemy_and_round_a_mine(sky):
    sky.set("Wasp", at="5,8")
    assert "Wasp: fly N towards Hornet" in offered(sky)
    sky.do(AddMine(name="Mine", at="5,7"))
    sky.do(offered(sky)["Wasp: fly NE towards Hornet"])
    assert sky["Wasp"]["at"] == "6,7"
    assert not any(label.startswith("Wasp: fly") for label in offered(sky))


def test_a_button_fills_the_second_seat(bay):
    for _ in range(2):
        bay.do(next(action for label, action in offered(bay).items() if label.endswith("board Wasp")))
    assert len(bay.game.find("Wasp").seats) == 2
