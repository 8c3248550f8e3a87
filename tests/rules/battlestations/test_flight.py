import pytest

from bot.rules.battlestations.bay import Disembark, Patch
from bot.rules.battlestations.docking import Assault, Dock, Land, Rescue, Undock
from bot.rules.battlestations.flight import FighterMove, Fly
from bot.rules.battlestations.muster import AddMine
from bot.rules.battlestations.reports import UpdateShip
from bot.rules.core.edits import SetSetting

NORTH = Fly(craft="Wasp", direction="N")


def test_the_free_hex_is_once_a_phase_and_no_action(sky):
    assert sky.do(NORTH).chart
    assert sky.refused(NORTH).rule == "F4"
    sky.do(FighterMove(crew="Pilot", path="N"), "4 4")
    sky.next()
    sky.do(Fly(craft="Wasp", direction="se"))
    assert sky["Wasp"]["at"] == "6,3"


def test_a_fighter_with_nobody_conscious_stays_put(sky):
    sky.set("Rival", hp=0)
    assert sky.refused(Fly(craft="Hornet", direction="N")).rule == "F4"


@pytest.mark.parametrize(
    ("path", "dice", "at"),
    [
        ("N", "4 4", "5,4"),
        ("N", "4 3", "5,5"),
        ("N NE", "6 5", "6,3"),
        ("N NE", "5 5", "5,5"),
    ],
)
def test_fighter_move_needs_11_and_3_for_each_further_hex(sky, path, dice, at):
    sky.do(FighterMove(crew="Pilot", path=path), dice)
    assert (sky["Wasp"]["at"], sky["Wasp"]["damage"]) == (at, 0)


def test_a_hopeless_or_empty_path_is_refused(sky):
    assert "needs 17" in sky.refused(FighterMove(crew="Pilot", path="3N")).message
    assert sky.refused(FighterMove(crew="Pilot", path="0N")).rule == "F3"
    sky.do(FighterMove(crew="Pilot", path="3N", modifier=2, reason="assists"), "6 6")
    assert sky["Wasp"]["at"] == "5,2"


def test_the_two_aboard_cannot_take_the_same_action(sky):
    sky.set("Wasp", damage=1)
    sky.do(FighterMove(crew="Pilot", path="N"), "1 2")
    assert sky.refused(FighterMove(crew="Gunner", path="N")).rule == "F37"
    sky.set("Gunner", aboard="Valiant")
    sky.set("Hand", aboard="Wasp")
    assert sky.refused(FighterMove(crew="Hand", path="N")).rule == "F37"
    sky.do(Patch(crew="Hand"), "5 4")
    assert sky["Wasp"]["damage"] == 0


def test_in_flight_damage_and_armour_hinder_and_ooc_does_not(sky):
    sky.set("Marauder", ooc=3)
    sky.set("Hornet", damage=1)
    sky.set("Rival", power_armour="yes")
    roll = sky.do(FighterMove(crew="Rival", path="N"), "6 6").rolls[0]
    assert roll.modifiers == ((3, "Piloting"), (-1, "fighter damage"), (-3, "power armour"))


@pytest.mark.parametrize(("dice", "damage"), [("5 5", 1), ("5 4", 2)])
def test_inflight_repairs_need_11_and_remove_one_level(sky, dice, damage):
    sky.set("Wasp", damage=2)
    sky.do(Patch(crew="Gunner"), dice)
    assert sky["Wasp"]["damage"] == damage


def test_an_undamaged_fighter_is_not_patched(sky):
    assert sky.refused(Patch(crew="Gunner")).rule == "F38"


@pytest.mark.parametrize(("dice", "after"), [("4 4", (0, "armed", 8, 8)), ("4 3 | 2 5", (1, "gone", 6, 3))])
def test_dodging_a_mine_needs_11(sky, dice, after):
    sky.do(AddMine(name="Mine", at="5,4"))
    sky.do(NORTH, dice)
    assert (sky["Wasp"]["damage"], sky["Mine"]["status"], sky["Pilot"]["hp"], sky["Gunner"]["hp"]) == after


def test_a_mine_in_mid_move_can_end_the_move(sky):
    sky.do(AddMine(name="Mine", at="5,4"))
    sky.set("Hornet", damage=2)
    sky.do(FighterMove(crew="Rival", path="2N", modifier=2), "6 5 | 1 2 | 1 | 1")
    assert (sky["Hornet"]["status"], sky["Rival"]["at"]) == ("destroyed", "5,4")


@pytest.mark.parametrize(("setting", "dice", "second"), [("each", "6 6", "armed"), ("one-a-phase", "1", "gone")])
def test_a_second_mine_is_dodged_unless_set_otherwise(sky, setting, dice, second):
    sky.do(SetSetting(name="mine_dodges", value=setting))
    sky.do(AddMine(name="First", at="5,4"))
    sky.do(AddMine(name="Second", at="5,3"))
    sky.do(FighterMove(crew="Rival", path="2N"), f"6 5 | 6 6 | {dice}")
    assert (sky["First"]["status"], sky["Second"]["status"], sky["Hornet"]["at"]) == ("armed", second, "5,3")


@pytest.mark.parametrize(("dice", "after"), [("2 2", ("bay", 0)), ("1 2", ("flying", 1))])
def test_landing_needs_speed_and_ooc(sky, dice, after):
    sky.set("Valiant", speed=5, ooc=2)
    sky.do(Land(crew="Pilot", ship="Valiant"), dice)
    assert (sky["Wasp"]["status"], sky["Wasp"]["damage"], sky["Pilot"]["hp"]) == (*after, 8)


def test_landing_needs_a_friendly_whole_empty_bay_in_the_hex(sky):
    land = Land(crew="Pilot", ship="Valiant")
    assert sky.refused(Land(crew="Pilot", ship="Marauder")).rule == "F27"
    sky.set("Valiant", bay="broken")
    assert sky.refused(land).rule == "F27"
    sky.set("Valiant", bay="whole", at="5,4")
    assert sky.refused(land).rule == "F25"


@pytest.mark.parametrize(("dice", "after"), [("4 3", ("docked", 0)), ("3 3", ("flying", 1))])
def test_docking_needs_speed_and_ooc_and_3(sky, dice, after):
    sky.set("Valiant", speed=5, ooc=2)
    sky.do(Dock(crew="Pilot", ship="Valiant"), dice)
    assert (sky["Wasp"]["status"], sky["Wasp"]["damage"], sky.game.prompts) == (*after, ())


@pytest.mark.parametrize(
    ("choice", "dice", "status"), [("Dodge", "5 4", "flying"), ("Dodge", "4 4", "docked"), ("Allow", "", "docked")]
)
def test_an_enemy_dodges_at_speed_and_size_and_success(sky, choice, dice, status):
    sky.set("Marauder", speed=3, ooc=1, helm=2)
    sky.do(Dock(crew="Pilot", ship="Marauder"), "3 3")  # 9 against 7, so the dodge needs 3 + 5 + 2
    sky.answer(choice, dice, by=2)
    assert (sky["Wasp"]["status"], sky["Wasp"]["damage"]) == (status, 0)


def test_a_docked_fighter_rides_along_lets_boarders_out_and_undocks(sky):
    sky.do(Dock(crew="Pilot", ship="Marauder"), "6 6")
    assert "No dodge: it needs 17" in sky.text
    sky.do(UpdateShip(ship="Marauder", at="7,7"))
    sky.do(Disembark(crew="Gunner"))
    assert sky.refused(NORTH).rule == "BS4"
    sky.next()
    sky.do(Undock(crew="Pilot"))
    assert (sky["Wasp"]["status"], sky["Wasp"]["at"], sky["Gunner"]["aboard"]) == ("flying", "7,7", "Marauder")


@pytest.mark.parametrize(("dice", "aboard"), [("3 2", "Wasp"), ("2 2", None)])
def test_docking_with_a_spacewalker_needs_8(sky, dice, aboard):
    sky.set("Gunner", aboard="none")
    sky.do(Rescue(crew="Pilot", spacewalker="Gunner"), dice)
    assert (sky["Gunner"]["aboard"], sky["Wasp"]["damage"]) == (aboard, 0)


def test_a_rescue_needs_a_seat(sky):
    sky.set("Hand", at="5,5")
    assert sky.refused(Rescue(crew="Pilot", spacewalker="Hand")).rule == "F36"


@pytest.mark.parametrize(("dice", "aboard"), [("3 2", None), ("2 2", "Hornet")])
def test_an_unwilling_spacewalker_dodges_at_8(sky, dice, aboard):
    sky.set("Hand", at="5,5")
    sky.do(Rescue(crew="Rival", spacewalker="Hand"), "6 6")
    sky.answer("Dodge", dice, by=1)
    assert sky["Hand"]["aboard"] == aboard


def test_a_captive_does_not_fly(sky):
    sky.set("Hand", aboard="Hornet")
    assert sky.refused(FighterMove(crew="Hand", path="N")).rule == "BS5"
    assert sky.refused(Fly(craft="Hornet", direction="N"), by=1).rule == "T1"


@pytest.mark.parametrize(("dice", "status", "aboard"), [("2 2", "destroyed", "Marauder"), ("1 2", "flying", "Wasp")])
def test_a_boarding_missile_needs_the_speed_and_is_destroyed(sky, dice, status, aboard):
    sky.set("Marauder", speed=7, ooc=2)
    sky.do(Assault(crew="Pilot", ship="Marauder"), dice)
    assert (sky["Wasp"]["status"], sky["Wasp"]["damage"]) == (status, 0)
    assert [(sky[crew]["aboard"], sky[crew]["hp"]) for crew in ("Pilot", "Gunner")] == [(aboard, 8)] * 2


def test_a_move_cut_short_by_a_mine_says_where_it_stopped(sky):
    sky.do(AddMine(name="Trap", at="5,4"))
    sky.set("Pilot", hp=1)
    sky.set("Gunner", hp=1)
    sky.do(FighterMove(crew="Pilot", path="2N"), "6 5 | 1 2 | 1 | 1")
    assert sky["Wasp"]["at"] == "5,4"
    assert "Wasp stops at 5,4, not 5,3" in sky.text
