"""Buttons for the usual moves."""

from bot.rules.battlestations import SYSTEM
from bot.rules.battlestations.muster import AddMine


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


def test_a_button_docks_with_an_enemy_starship_in_the_hex(sky):
    sky.set("Marauder", speed=0)
    assert any(label.startswith("Pilot: dock with Marauder") for label in offered(sky))
