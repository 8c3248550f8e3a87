"""Groups, small craft, stances and jumping."""

import pytest

from bot.rules.mayday.beams import Fire
from bot.rules.mayday.burn import Burn
from bot.rules.mayday.craft import LaunchCraft, Recover
from bot.rules.mayday.groups import Join, Split
from bot.rules.mayday.muster import AddBody
from bot.rules.mayday.orders import Jump, OrderStance, Surrender
from tests.rules.mayday.battles import Battle

FLEE, JUMP = OrderStance(group="A", stance="fleeing"), Jump(ship="A")


def squadron(**options):
    battle = Battle(**options).red("A", 0, tactics=3).red("B", 0).red("C", 0).blue("Enemy", 3)
    battle.do(OrderStance(group="A", stance="evading"))
    for name in "BC":
        battle.do(Join(ship=name, group="A"))
    return battle


def test_joining_needs_room_and_a_matched_course():
    battle = squadron().red("D", 0).red("Fast", 0, velocity="1", tactics=9).red("Admiral", 0, tactics=4)
    assert battle.refused(Join(ship="D", group="B")).rule == "M28"
    assert battle.refused(Join(ship="Fast", group="B")).rule == "M30"
    battle.do(Join(ship="Admiral", group="B"))
    assert (battle["Admiral"]["group"], battle["Admiral"]["stance"]) == ("A", "evading")


def test_a_commander_cannot_leave_an_oversized_group_behind():
    battle = squadron()
    battle.do(Split(ship="A"))
    assert [(battle[name]["group"], battle[name]["stance"]) for name in "ABC"] == [(None, "evading")] * 3


def test_a_group_that_loses_its_commander_lasts_until_its_launch_phase_ends():
    battle = squadron(strict=True).until(1)
    battle.set("A", maneuver="no")
    assert (battle["A"]["stance"], battle.until(1, phase="launch")["C"]["group"]) == (None, "B")
    assert battle.until(1, phase="orders")["C"]["group"] is None


def test_craft_launch_on_the_carriers_vector_and_act_next_turn():
    battle = Battle().red("A", 0, velocity="2").blue("B", 4).red("F", 0, class_name="Fighter", carrier="A")
    assert battle.until(1, phase="launch").refused(Fire(group="B", target="F")).rule == "M47"
    battle.do(LaunchCraft(craft="F"))
    assert (battle["F"]["at"], battle["F"]["velocity"]) == ("2", "+2")
    assert battle.refused(Fire(group="F", target="B")).rule == "M39"
    battle.do(Fire(group="B", target="F"), "6 6")
    battle.until(2).do(Burn(group="F", thrust="0"))
    assert battle.refused(Recover(craft="F", carrier="A")).rule == "M39"
    battle.until(2, phase="launch").do(Recover(craft="F", carrier="A"))
    battle.do(FLEE)
    battle.do(JUMP, "1 2 3")
    assert battle["F"]["status"] == "jumped"


def escorted():
    battle = Battle().red("A", 0).red("E", 0, escort=True).red("E2", 0, escort=True).blue("B", 2)
    for escort in ("E", "E2"):
        battle.do(OrderStance(group=escort, stance="screening", screen="A"))
    return battle


def test_two_screens_add_one_die_and_only_the_screened_ship_jumps():
    battle = escorted()
    battle.do(Fire(group="B", target="A"), "6 6 6")
    assert battle.refused(Jump(ship="E")).rule == "M49"
    battle.do(JUMP, "3 3 4")
    assert (battle["A"]["status"], battle["E"]["status"], battle["E"]["stance"]) == ("jumped", "active", None)


def test_a_screen_lasts_only_if_the_two_end_their_moves_together():
    battle = escorted().until(1)
    for name in ("A", "E"):
        battle.do(Burn(group=name, thrust="1"))
    battle.next()
    assert (battle["E"]["screens"], battle["E2"]["screens"]) == ("A", None)


def test_screens_that_are_not_allowed():
    battle = escorted().red("Far", 1)
    battle.do(OrderStance(group="E", stance="screening", screen="E2"))
    for group, screen in (("A", "E"), ("E2", "E"), ("E", "E"), ("E", "Far"), ("E", None)):
        assert battle.refused(OrderStance(group=group, stance="screening", screen=screen)).rule == "M26"


def test_a_failed_jump_stands_until_the_next_turn():
    battle = Battle().red("A", 0).blue("B", 2).until(1)
    battle.do(FLEE)
    battle.do(JUMP, "4 4 3")
    assert battle.refused(JUMP).entry == battle.serial
    battle.set("A", status="derelict")
    assert battle.until(2).do(JUMP, "4 3 3").headline == "A jumps away"


def test_a_table_can_make_ships_flee_for_a_turn_first():
    battle = Battle(jump_after_fleeing="next-turn").red("A", 0).blue("B", 2).until(1)
    battle.do(FLEE)
    assert battle.refused(JUMP).rule == "M50"
    battle.until(2).do(FLEE)
    assert battle.do(JUMP, "1 2 3").tone == "success"


def test_no_jump_inside_a_limit_or_without_a_drive():
    battle = Battle().red("A", 4).red("Boat", 9, qsp="Q-3S61")
    battle.do(AddBody(name="World", kind="planet", at="0", jump_limit=4))
    battle.do(FLEE)
    assert battle.refused(JUMP).rule == "M52"
    assert "no jump drive" in battle.refused(Jump(ship="Boat")).message
    battle.set("A", at=5)
    assert battle.do(JUMP, "1 2 3").tone == "success"


def test_only_its_own_side_surrenders_a_ship():
    battle = Battle(strict=True).red("A", 0).blue("B", 2).until(1)
    assert battle.refused(Surrender(ship="B"), by=1).rule == "T1"
    battle.do(Surrender(ship="B"), by=2)
    assert battle["B"]["status"] == "surrendered"


@pytest.mark.parametrize(("setting", "warned"), [("at-once", False), ("next-turn", True)])
def test_an_order_to_flee_says_if_the_jump_must_wait(setting, warned):
    battle = Battle(jump_after_fleeing=setting).red("A", 0)
    battle.do(OrderStance(group="A", stance="fleeing"))
    assert ("must wait until next turn" in battle.text) == warned


@pytest.mark.parametrize("dice", ["1 1 1", "6 6 6"])
def test_an_escort_has_one_ward_a_turn_once_that_has_tried_to_jump(dice):
    battle = Battle().red("A", 0).red("B", 0).red("E", 0, escort=True).blue("C", 30)
    battle.do(OrderStance(group="E", stance="screening", screen="A"))
    battle.do(JUMP, dice)
    for stance, screen in (("screening", "B"), ("fleeing", None)):
        assert battle.refused(OrderStance(group="E", stance=stance, screen=screen)).entry == battle.serial
    battle.until(2).do(OrderStance(group="E", stance="screening", screen="B"))
    assert battle["E"]["screens"] == "B"


def test_joining_or_splitting_is_no_way_out_of_fleeing_after_a_jump():
    battle = Battle().red("A", 0, tactics=3).red("B", 0).red("D", 0, tactics=3).blue("C", 30)
    battle.do(Join(ship="B", group="A"))
    battle.do(FLEE)
    battle.do(JUMP, "1 1 1")
    assert battle.refused(OrderStance(group="B", stance="evading")).rule == "M49"
    assert battle.refused(Join(ship="B", group="D")).rule == "M49"
