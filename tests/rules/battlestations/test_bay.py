import pytest

from bot.rules.battlestations.bay import Board, Disembark, Launch, Repair, RepairBay, Stow
from bot.rules.battlestations.docking import Dock, Land
from bot.rules.battlestations.flight import Fly
from bot.rules.battlestations.muster import AddCraft, AddCrew, AddShip
from bot.rules.battlestations.reports import UpdateShip
from bot.rules.core.edits import SetSetting

ELEVEN, TEN = "4 4", "4 3"  # with skill 3
LAUNCH = Launch(crew="Pilot")


@pytest.fixture
def seated(bay):
    bay.set("Pilot", aboard="Wasp")
    bay.set("Gunner", aboard="Wasp")
    return bay


def test_boarding_is_automatic_but_takes_the_action(bay):
    bay.do(Board(crew="Pilot", craft="Wasp"))
    assert bay["Pilot"]["aboard"] == "Wasp"
    assert bay.refused(LAUNCH).rule == "BS2"


def test_two_may_board_and_disembark_together(bay):
    for crew in ("Pilot", "Gunner"):
        bay.do(Board(crew=crew, craft="Wasp"))
    bay.next()
    for crew in ("Pilot", "Gunner"):
        bay.do(Disembark(crew=crew))
        assert bay[crew]["aboard"] == "Valiant"


def test_a_fighter_seats_two(seated):
    assert seated.refused(Board(crew="Hand", craft="Wasp")).rule == "F36"


@pytest.mark.parametrize("armoured", ["Pilot", "Gunner"])
def test_power_armour_takes_both_seats(bay, armoured):
    bay.set(armoured, power_armour="yes")
    bay.do(Board(crew="Pilot", craft="Wasp"))
    assert bay.refused(Board(crew="Gunner", craft="Wasp")).rule == "F36"


def test_only_a_friendly_fighter_within_reach_is_boarded(bay):
    assert bay.refused(Board(crew="Pilot", craft="Hornet")).rule == "BS4"
    bay.set("Pilot", aboard="Marauder")
    assert bay.refused(Board(crew="Pilot", craft="Hornet")).rule == "BS5"
    bay.set("Hornet", side="Heroes")
    bay.do(Board(crew="Pilot", craft="Hornet"))
    bay.set("Wasp", status="cargo")
    assert bay.refused(Board(crew="Gunner", craft="Wasp")).rule == "F40"


def test_nobody_disembarks_in_flight(sky):
    assert sky.refused(Disembark(crew="Pilot")).rule == "F33"


@pytest.mark.parametrize(("dice", "status"), [(ELEVEN, "flying"), (TEN, "bay")])
def test_launch_needs_11_and_spends_2_guns(seated, dice, status):
    seated.do(LAUNCH, dice)
    assert (seated["Wasp"]["status"], seated["Valiant"]["guns"]) == (status, 2)


def test_a_failed_launch_can_be_set_to_keep_its_power(seated):
    seated.do(SetSetting(name="failed_launch_spends", value="no"))
    assert seated.do(LAUNCH, TEN).settings == {"failed_launch_spends": "no"}
    assert seated["Valiant"]["guns"] == 4
    seated.next()
    assert seated.refused(LAUNCH).rule == "F6"


def test_launch_is_once_a_round_and_shows_the_first_try(seated):
    seated.do(LAUNCH, TEN)
    first = seated.serial
    for _ in range(5):
        seated.next()
        assert seated.refused(Launch(crew="Gunner")).entry == first
    seated.next()
    seated.set("Valiant", guns=2)
    seated.do(LAUNCH, ELEVEN)
    assert seated["Valiant"]["guns"] == 0


def test_each_bay_has_its_own_launch(bay):
    bay.do(AddShip(name="Carrier", at="1,1", side="Heroes", guns=4, bays=2))
    for craft in ("One", "Two"):
        bay.do(AddCraft(name=craft, ship="Carrier"))
        bay.do(AddCrew(name=f"Pilot {craft}", ship=craft, piloting=3))
    for craft in ("One", "Two"):
        bay.do(Launch(crew=f"Pilot {craft}"), ELEVEN)
        assert (bay[craft]["status"], bay[craft]["at"]) == ("flying", "1,1")


@pytest.mark.parametrize(("change", "rule"), [({"guns": 1}, "F7"), ({"bay": "broken"}, "F8"), ({"ooc": 5}, "F44")])
def test_launch_needs_power_a_whole_bay_and_a_chance(seated, change, rule):
    seated.set("Valiant", **change)
    assert seated.refused(LAUNCH).rule == rule


def test_launch_is_never_remote(seated):
    assert seated.refused(Launch(crew="Hand")).rule == "F8"


def test_in_the_bay_ooc_hinders_and_damage_does_not(seated):
    seated.set("Valiant", ooc=2)
    seated.set("Wasp", damage=1)
    assert seated.do(LAUNCH, "5 5").rolls[0].modifiers == ((3, "Piloting"), (-2, "OOC"))


def test_a_launched_fighter_flies_but_cannot_return_that_phase(seated):
    seated.do(LAUNCH, ELEVEN)
    assert seated.refused(Land(crew="Gunner", ship="Valiant")).rule == "F10"
    assert seated.refused(Dock(crew="Gunner", ship="Valiant")).rule == "F10"
    seated.do(Fly(craft="Wasp", direction="N"))
    assert seated["Wasp"]["at"] == "5,4"


@pytest.mark.parametrize(
    ("remote", "dice", "status"),
    [(False, ELEVEN, "cargo"), (False, TEN, "bay"), (True, "6 5", "cargo"), (True, "5 5", "bay")],
)
def test_moving_to_cargo_needs_11_and_3_more_if_remote(bay, remote, dice, status):
    bay.do(Stow(crew="Hand", craft="Wasp", remote=remote), dice)
    assert (bay["Wasp"]["status"], bay["Valiant"]["guns"]) == (status, 4)
    bay.next()
    assert bay.refused(Stow(crew="Hand", craft="Wasp")).rule == "F40"


def test_a_spare_comes_out_of_cargo_into_an_empty_bay(bay):
    bay.do(AddCraft(name="Spare", ship="Valiant"))
    assert bay.refused(Stow(crew="Hand", craft="Spare")).rule == "F11"
    bay.set("Wasp", status="flying")
    bay.do(Stow(crew="Hand", craft="Spare"), ELEVEN)
    assert bay["Spare"]["status"] == "bay"


def test_only_an_empty_fighter_is_stowed(seated):
    assert "Pilot and Gunner" in seated.refused(Stow(crew="Hand", craft="Wasp")).message


@pytest.mark.parametrize(("dice", "damage"), [(ELEVEN, 0), (TEN, 2)])
def test_repair_needs_11_and_removes_all_damage(bay, dice, damage):
    bay.set("Wasp", damage=2)
    bay.do(Repair(crew="Hand", craft="Wasp"), dice)
    assert bay["Wasp"]["damage"] == damage


@pytest.mark.parametrize(("dice", "state"), [(ELEVEN, "whole"), (TEN, "broken")])
def test_repairing_the_module_needs_11(bay, dice, state):
    bay.set("Valiant", bay="broken")
    bay.do(RepairBay(crew="Hand"), dice)
    assert bay["Valiant"]["bay"] == state


def test_repairs_may_be_tried_again_in_the_round(bay):
    bay.do(UpdateShip(ship="Valiant", bay="broken"))
    assert bay["Wasp"]["damage"] == 1
    for dice in (TEN, ELEVEN):
        bay.do(Repair(crew="Pilot", craft="Wasp"), dice)
        bay.do(RepairBay(crew="Hand"), dice)
        bay.next()
    assert (bay["Wasp"]["damage"], bay["Valiant"]["bay"]) == (0, "whole")


def test_what_cannot_be_repaired(bay):
    assert bay.refused(Repair(crew="Hand", craft="Wasp")).rule == "F39"
    bay.set("Wasp", damage=1, status="docked")
    assert bay.refused(Repair(crew="Hand", craft="Wasp")).rule == "F39"
    bay.set("Valiant", bay="slagged")
    assert "beyond repair" in bay.refused(RepairBay(crew="Hand")).message


def test_a_fighter_destroyed_in_its_bay_leaves_its_crew_inside(seated):
    seated.set("Wasp", damage=2)
    seated.do(UpdateShip(ship="Valiant", bay="broken"), "1 | 2")
    assert seated["Wasp"]["status"] == "destroyed"
    assert (seated["Gunner"]["aboard"], seated["Gunner"]["hp"]) == ("Valiant", 6)
