import pytest

from bot.rules.battlestations.dogfight import Dogfight
from bot.rules.battlestations.flight import FighterMove
from bot.rules.battlestations.gunnery import Attack, Incoming
from bot.rules.core.edits import SetSetting

DOGFIGHT = Dogfight(crew="Pilot", target="Hornet")
STRAFE = Attack(crew="Gunner", target="Marauder")
CANNON = Incoming(craft="Hornet", weapon="cannon", success=2)


def levels(rules):
    return rules["Wasp"]["damage"], rules["Hornet"]["damage"]


@pytest.mark.parametrize(("dice", "hull"), [("3 2 | 6 2 5", 2), ("2 2", 0)])
def test_an_attack_needs_speed_and_twice_the_distance(sky, dice, hull):
    sky.set("Marauder", at="5,3", speed=4, shields=2)
    sky.do(STRAFE, dice)
    assert (sky["Marauder"]["hull_damage"], sky["Marauder"]["shields"]) == (hull, 2)


def test_in_the_same_hex_shields_are_ignored_and_the_direction_chosen(sky):
    sky.set("Marauder", shields=3, at="5,4")
    assert sky.refused(STRAFE.but(direction="rear")).rule == "F20"
    sky.set("Marauder", at="5,5")
    sky.do(STRAFE.but(direction="rear"), "1 2 | 6")
    assert sky["Marauder"]["hull_damage"] == 6
    assert "Direction of attack: rear" in sky.text


@pytest.mark.parametrize(("dice", "damage"), [("6 5 | 4 3 | 2", 1), ("5 5", 0), ("6 6 | 5 4", 0)])
def test_a_fighter_is_speed_12_as_a_target_and_may_dodge(sky, dice, damage):
    sky.set("Hornet", at="5,4")
    assert sky.do(Attack(crew="Gunner", target="Hornet"), dice).rolls[0].need == 14
    assert sky["Hornet"]["damage"] == damage


@pytest.mark.parametrize(("target", "rule"), [("Hornet", "F23"), ("Valiant", "BS5"), ("Rival", "F18")])
def test_what_cannot_be_attacked(sky, target, rule):
    assert sky.refused(Attack(crew="Gunner", target=target)).rule == rule


@pytest.mark.parametrize("weapon", ["cannon", "missile"])
@pytest.mark.parametrize(("dice", "after"), [("5 5", (0, 8)), ("5 4 | 3", (1, 5))])
def test_dodging_incoming_needs_11_and_the_success(sky, weapon, dice, after):
    sky.do(CANNON.but(weapon=weapon), dice, by=1)
    assert (sky["Hornet"]["damage"], sky["Rival"]["hp"]) == after


def test_a_dodge_is_free_but_once_a_phase(sky):
    sky.do(CANNON, "6 6")
    sky.do(FighterMove(crew="Rival", path="N"), "4 4")
    sky.do(CANNON, "1")
    assert sky["Hornet"]["damage"] == 1


def test_a_hopeless_dodge_is_not_rolled_or_used_up(sky):
    sky.do(CANNON.but(success=5), "1")
    sky.do(CANNON, "6 5")
    assert sky["Hornet"]["damage"] == 1


def test_the_best_conscious_pilot_dodges(sky):
    sky.set("Gunner", piloting=5)
    assert sky.do(CANNON.but(craft="Wasp"), "6 6").rolls[0].label.startswith("Gunner")
    sky.next()
    sky.set("Gunner", hp=0)
    assert sky.do(CANNON.but(craft="Wasp"), "6 6").rolls[0].label.startswith("Pilot")


def test_a_dodge_that_costs_the_action_is_asked_for(sky):
    sky.do(SetSetting(name="dodge_costs_action", value="yes"))
    sky.do(CANNON)
    sky.answer("Allow", "1", by=2)
    sky.do(CANNON)
    sky.answer("Dodge", "6 6", by=2)
    assert sky.refused(FighterMove(crew="Rival", path="N")).rule == "BS2"
    sky.next()
    sky.do(FighterMove(crew="Rival", path="N"), "1 2")
    sky.do(CANNON, "1")
    assert sky["Hornet"]["damage"] == 2


def test_destruction_wounds_everyone_again_in_boarding_order(sky):
    sky.set("Wasp", damage=2)
    sky.set("Gunner", hp=3)
    sky.do(Incoming(craft="Wasp", weapon="missile", success=9), "2 4 | 6 5")
    states = [(sky[crew]["hp"], sky[crew]["status"], sky[crew]["aboard"]) for crew in ("Pilot", "Gunner")]
    assert states == [(0, "unconscious", None), (-6, "dead", None)]


def test_a_longer_damage_track(sky):
    sky.do(SetSetting(name="fighter_destroyed_at", value="4"))
    sky.set("Hornet", damage=2)
    sky.do(CANNON.but(success=9), "1")
    assert sky["Hornet"]["status"] == "flying"
    sky.do(CANNON.but(success=9), "1 | 1")
    assert sky["Hornet"]["status"] == "destroyed"


@pytest.mark.parametrize(("dice", "status"), [("1 | 4 4", "flying"), ("1 | 4 3 | 1", "destroyed")])
def test_the_survival_check_needs_7_and_the_levels(sky, dice, status):
    sky.do(SetSetting(name="fighter_destroyed_at", value="survival-check"))
    sky.do(CANNON.but(success=9), dice)
    assert sky["Hornet"]["status"] == status


@pytest.mark.parametrize(
    ("tie", "dice", "after"),
    [
        ("nobody", "3 3 | 4 3 | 5", (0, 1)),
        ("nobody", "3 3 | 3 3", (0, 0)),
        ("nobody", "3 3 | 3 2 | 5 5", (1, 0)),
        ("attacker", "3 3 | 3 3 | 5", (0, 1)),
        ("attacker", "3 3 | 3 2 | 5 5", (1, 0)),
    ],
)
def test_the_loser_of_a_dogfight_takes_a_level_and_wounds(sky, tie, dice, after):
    sky.do(SetSetting(name="dogfight_tie", value=tie))
    sky.do(DOGFIGHT, dice)
    assert levels(sky) == after
    assert (sky["Pilot"]["hp"], sky["Rival"]["hp"]) == tuple(8 - 5 * level for level in after)


@pytest.mark.parametrize(("dice", "after"), [("1 2 | 1 1 | 1 1", (1, 0)), ("1 1 | 1 1", (0, 0))])
def test_a_double_one_loses_a_dogfight_whatever_the_skill(sky, dice, after):
    sky.set("Pilot", piloting=9)
    sky.do(DOGFIGHT, dice)
    assert levels(sky) == after


def test_whoever_is_losing_a_dogfight_re_rolls_in_turn(sky):
    sky.set("Pilot", profession="pilot", luck=1)
    sky.set("Rival", profession="pilot", luck=1)
    sky.do(DOGFIGHT, "2 4 | 1 4 | 3 | 4")  # 6 to 5, then 6 to 7, then 8 to 7
    sky.answer("Spend Luck", "6", by=1)  # 8 to 10
    sky.answer("Spend Luck", "5 | 2", by=2)  # 9 to 10
    assert (levels(sky), sky["Pilot"]["luck"], sky["Rival"]["luck"]) == ((0, 1), 0, 0)


def test_luck_that_cannot_turn_a_dogfight_is_not_offered(sky):
    sky.set("Pilot", luck=1)
    sky.do(DOGFIGHT, "6 6 | 5 5 | 1 1")
    assert (levels(sky), sky["Pilot"]["luck"]) == ((1, 0), 1)


def test_a_helpless_fighter_loses_without_a_roll(sky):
    sky.set("Rival", hp=0)
    sky.do(DOGFIGHT, "2")
    assert levels(sky) == (0, 1)


def test_a_dogfight_is_in_one_hex_and_defending_is_free(sky):
    sky.do(DOGFIGHT, "3 3 | 3 3")
    sky.do(FighterMove(crew="Rival", path="N"), "4 4")
    sky.next()
    assert sky.refused(DOGFIGHT).rule == "F12"


def test_a_headline_tells_once_that_a_fighter_is_destroyed(sky):
    sky.set("Hornet", damage=2)
    ruling = sky.do(Dogfight(crew="Pilot", target="Hornet"), "1 2 | 6 6 | 1 | 1")
    assert ruling.headline == "Hornet is outflown by Wasp: Hornet is destroyed"
