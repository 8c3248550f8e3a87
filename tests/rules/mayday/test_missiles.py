import pytest

from bot.rules.core import Hex
from bot.rules.core.state import MAX_UNITS
from bot.rules.mayday.beams import Fire, battery_of
from bot.rules.mayday.burn import Burn
from bot.rules.mayday.gunnery import Scope
from bot.rules.mayday.missiles import LaunchMissile, passes_through
from bot.rules.mayday.orders import Surrender
from tests.rules.mayday.battles import UNSAVED, Battle

LAUNCH = LaunchMissile(ship="A", target="B")


def launched(apart, velocity="0", target=None, **settings):
    battle = Battle(strict=True, **settings).red("A", 0, missiles=True, velocity=velocity)
    battle.blue("B", apart, **{"beams": False} | (target or {})).until(1, phase="launch").do(LAUNCH)
    return battle


def test_the_quick_test_of_a_path_agrees_with_tracing_it():
    start = Hex(3, -2)
    for end in start.within(6):
        entered = {*start.line_to(end), end}
        assert {goal for goal in start.within(7) if passes_through(start, end, goal)} == entered


@pytest.mark.parametrize(("qsp", "size"), [("Q-3S60", 6), ("P-DA42", 7)])
def test_it_attacks_a_turn_after_launch_against_size(qsp, size):
    battle = launched(0, target={"qsp": qsp, "armour": 5})
    assert battle.refused(LAUNCH).rule == "M37"
    battle.until(2, phase="launch").next(f"3 3 | {UNSAVED} | 1")
    assert (battle.task, battle["B"]["decompressed"], battle["A M1"]["status"]) == ((2, size), True, "destroyed")


def test_it_stops_where_its_path_crosses_the_target():
    battle = launched(8, velocity="5").until(2, phase="beams")
    assert (battle["A M1"]["at"], battle["A M1"]["fuel"]) == ("8", 6)


@pytest.mark.parametrize(("burns", "at"), [("6", "12"), ("12", "18")])
def test_it_burns_six_a_turn_until_its_fuel_is_gone(burns, at):
    assert launched(30, missile_burns=burns).until(3, phase="beams")["A M1"]["at"] == at


def test_it_is_lost_once_outrun():
    battle = launched(9).until(1, "Blue")
    battle.do(Burn(group="B", thrust="4"))
    assert battle.until(2, "Blue")["A M1"]["status"] == "active"
    battle.do(Burn(group="B", thrust="4"))
    assert battle.until(3, phase="beams")["A M1"]["status"] == "destroyed"


def test_it_is_lost_with_its_target():
    battle = launched(9)
    battle.do(Surrender(ship="B"))
    assert battle["A M1"]["status"] == "destroyed"


def test_return_fire_can_shoot_it_down_with_no_save():
    battle = launched(5, target={"beams": True}).until(2, phase="return-fire")
    battle.do(Fire(group="B", target="A M1"), "6")
    assert (battle.task, battle["A M1"]["status"]) == ((1, 11), "destroyed")
    assert battle.until(2, phase="orders")["B"]["decompressed"] is False


def test_the_best_attack_is_on_the_launcher_rather_than_its_missile():
    game = launched(2, target={"beams": True}).until(1, "Blue", "beams").game
    assert [target.name for target in battery_of(game, game.find("B")).targets(Scope(game, 1))] == ["A", "A M1"]


def test_the_table_can_roll_the_attack_itself():
    battle = launched(3, upkeep="table").until(2, phase="orders")
    assert "Roll 2D against Size 7" in battle.text


def test_names_are_numbered_and_always_fit():
    long = "L" * 40
    battle = Battle().red("A", 0, missiles=True).red("A M1", 0).red(long, 0, missiles=True).blue("B", 50)
    assert battle.do(LAUNCH).headline == "A launches A M2 at B"
    battle.do(LaunchMissile(ship=long, target="B"))
    assert battle["L" * 37 + " M1"]["target"] == "B"


def test_a_full_battle_forgets_a_spent_missile_to_make_room():
    battle = Battle().red("A", 0, missiles=True).red("C", 0, missiles=True).blue("B", 50)
    battle.blue("Crowd", 50, count=MAX_UNITS - 4).do(LAUNCH)
    second = LaunchMissile(ship="C", target="B")
    assert battle.refused(second).rule == "T8"
    battle.set("A M1", status="destroyed")
    battle.do(second)
    assert (len(battle.game.units), battle.game.named("A M1")) == (MAX_UNITS, None)
