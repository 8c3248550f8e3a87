from bot.rules.mayday.burn import Burn
from bot.rules.mayday.groups import Join
from bot.rules.mayday.movement import Boost
from bot.rules.mayday.muster import AddBody
from tests.rules.mayday.battles import Battle


def test_velocity_is_kept_and_unmoved_groups_coast():
    battle = Battle(strict=True).red("A", 0, velocity="+1").blue("B", 20).until(1)
    battle.do(Burn(group="A", thrust="+2"))
    assert battle.refused(Burn(group="A", thrust="0")).rule == "M4"
    assert battle.next().chart.markers[0].future.q == 6
    assert battle["A"]["at"] == "3"
    assert battle.until(2, phase="beams")["A"]["at"] == "6"


def test_without_momentum_a_ship_stops():
    battle = Battle(band_momentum="no").red("A", 0, velocity="+3").blue("B", 20).until(1)
    assert battle.do(Burn(group="A", thrust="−2")).settings == {"band_momentum": "no"}
    assert battle.until(3)["A"]["at"] == "-2"


def test_hex_paths_add_up():
    battle = Battle("hexes").red("A", "0503")
    battle.do(Burn(group="A", thrust="2NE N"))
    assert (battle["A"]["at"], battle["A"]["velocity"]) == ("7,1", "2NE N")


def test_a_group_has_its_lowest_g_and_its_worst_pilot():
    battle = Battle().red("A", 0, tactics=2, pilot="12").red("B", 0, qsp="S-AL22", pilot="8")
    battle.do(Join(ship="B", group="A"))
    assert battle.refused(Burn(group="A", thrust="3")).rule == "M4"
    battle.do(Boost(group="A"), "2 3 3")
    assert battle.task == (3, 8)
    assert battle.refused(Burn(group="A", thrust="4")).rule == "M4"
    battle.do(Burn(group="B", thrust="3"))
    assert battle["A"]["at"] == battle["B"]["at"] == "3"


def test_a_failed_boost_stands_and_a_passed_one_lasts_one_turn():
    battle = Battle().red("A", 0).red("B", 0).blue("C", 9).until(1)
    battle.do(Boost(group="A"), "4 4 3")
    failed = battle.serial
    assert battle.refused(Boost(group="A")).entry == failed
    assert battle.refused(Burn(group="A", thrust="5")).rule == "M4"
    battle.do(Boost(group="B", modifier=1, reason="luck"), "4 4 3")
    assert battle.ruling.tone == "success"
    assert battle.until(2).refused(Burn(group="B", thrust="5")).rule == "M4"


def test_a_dead_drive_only_coasts():
    battle = Battle().red("A", 0, velocity="2")
    battle.set("A", maneuver="no")
    assert battle.refused(Boost(group="A")).rule == "M6"
    assert battle.refused(Burn(group="A", thrust="1")).rule == "M43"
    battle.do(Burn(group="A", thrust="0"))
    assert battle["A"]["at"] == "2"


def test_the_interphase_moves_asteroids_then_planets_then_derelicts():
    battle = Battle().red("A", 0).blue("B", 9)
    for kind in ("derelict", "planet", "asteroid"):
        battle.do(AddBody(name=kind, kind=kind, at="1", velocity="+2"))
    battle.until(2)
    (drifts,) = (section.lines for section in battle.ruling.sections if section.title == "End of turn 1")
    assert drifts == tuple(f"{kind} drifts to band 3." for kind in ("asteroid", "planet", "derelict"))


def test_a_derelict_moves_once_a_turn():
    battle = Battle().red("A", 0, velocity="1").blue("B", 9, velocity="1").until(1, phase="beams")
    for name in "AB":
        battle.set(name, status="derelict")
    assert battle.until(1, "Blue", "orders")["B"]["at"] == "9"
    assert [battle.until(2)[name]["at"] for name in "AB"] == ["1", "10"]
    assert battle.refused(Burn(group="A", thrust="0")).rule == "M53"
    assert [battle.until(3)[name]["at"] for name in "AB"] == ["2", "11"]


def test_gravity_pulls_once_for_each_hex_entered_beside_a_planet():
    for gravity, velocity in (("no", "4S"), ("yes", "3S 2SE")):
        battle = Battle("hexes", gravity=gravity).red("A", "5,1")
        battle.do(AddBody(name="World", kind="planet", at="6,3"))
        battle.do(Burn(group="A", thrust="4S"))  # enters 5,3 and 5,4, which pull SE and NE: together, 2SE N
        assert (battle["A"]["at"], battle["A"]["velocity"]) == ("5,5", velocity)
