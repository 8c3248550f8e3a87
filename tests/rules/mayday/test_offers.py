"""Which buttons are worth showing."""

from bot.rules.mayday import SYSTEM
from tests.rules.mayday.battles import Battle


def labels(battle):
    return [offer.label for offer in SYSTEM.offers(battle.game) if offer.shown]


def test_a_prize_gets_a_button_behind_any_number_of_easier_targets():
    battle = Battle(strict=True).red("Raider", 0).blue("Prize", 4, prize=True)
    for number in range(5):
        battle.blue(f"Escort {number}", 1)
    assert any(label.startswith("Raider → Prize") for label in labels(battle.phase("beams")))


def test_a_hopeless_shot_gets_no_button():
    shots = [labels(Battle(strict=True).red("Raider", 0).blue("Far", at).phase("beams")) for at in (2, 8)]
    assert [len(each) for each in shots] == [1, 0]


def test_a_derelict_is_offered_no_stance():
    battle = Battle(strict=True).red("Raider", 0).red("Wreck", 1).blue("Far", 9)
    battle.set("Wreck", status="derelict")
    assert {label.partition(":")[0] for label in labels(battle.phase("orders"))} == {"Raider"}
