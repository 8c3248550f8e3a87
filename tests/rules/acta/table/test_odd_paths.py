"""Orders off the beaten track: edits by hand, the book's names, and moves that make no sense."""

import pytest

from bot.rules.acta.specials import TakeAction
from bot.rules.acta.table.dancing import TableDance
from bot.rules.acta.table.hangars import Launch
from bot.rules.acta.table.missions import SetMission
from bot.rules.acta.table.move import Move
from bot.rules.core.table.placing import PlaceUnit
from tests.rules.acta.table.tables import Tabled


def facing():
    return Tabled().ours("Alpha", "White Star", 30, 10).ours("Red", "Nial", 25, 12).theirs("Omega", "Omega", 30, 20, 90)


@pytest.mark.parametrize("typed", ["All Power to Engines", "all power to engines", "all-power", "all power"])
def test_a_special_action_is_known_by_any_of_its_names(typed):
    table = facing()
    table.do(TakeAction(ship="Alpha", action=typed))
    assert table.move("Alpha", "22.5") == (30, 32.5, 0)


@pytest.mark.parametrize(("typed", "task"), [("go to", "go-to"), ("go-to", "go-to"), ("Dance on", "dance")])
def test_a_mission_is_known_by_any_of_its_names(typed, task):
    table = facing()
    table.do(SetMission(flight="Red", mission=typed, target="Omega"))
    assert table.game.find("Red").mission.task == task


def test_an_unknown_order_is_refused_with_the_likely_one():
    table = facing()
    assert "Come About" in str(table.refused(TakeAction(ship="Alpha", action="come abut")))
    assert "dogfight" in str(table.refused(SetMission(flight="Red", mission="dogfite")))


def test_a_host_placed_by_hand_takes_its_dancer_along():
    table = facing()
    table.do(TableDance(dancer="Alpha", target="Omega"), "6")
    table.do(PlaceUnit(unit="Omega", at="50,40"))
    assert (table.pose("Alpha"), table.game.find("Alpha").dance) == ((50, 38.4, 90), "dancing")


@pytest.mark.parametrize(("at", "dance"), [("31.6,20", "dancing"), ("5,40", "none")])
def test_a_dancer_placed_by_hand_dances_only_while_it_touches(at, dance):
    table = facing()
    table.do(TableDance(dancer="Alpha", target="Omega"), "6")
    table.do(PlaceUnit(unit="Alpha", at=at))
    assert table.game.find("Alpha").dance == dance


def test_flights_placed_apart_are_no_longer_locked():
    table = facing().theirs("Fury", "Aurora Starfury", 25, 16)
    table.move("Red", "3")
    assert table.game.find("Fury").foes
    table.do(PlaceUnit(unit="Red", at="5,5"))
    assert not table.game.find("Fury").foes


def test_aim_lines_up_an_aft_boresight_when_the_bow_cannot_come_round():
    table = facing()
    table.do(PlaceUnit(unit="Alpha", at="23.5,14"))
    assert table.move("Omega", aim="Alpha") == (33.5, 20, 59)


def test_a_flight_flies_straight_at_its_point():
    table = Tabled().ours("Red", "Nial", 33, 26)
    table.move("Red", to="35.13,18.87")
    assert table.game.find("Red").trail == ((33, 26),)


@pytest.mark.parametrize("option", ["toward", "aim"])
def test_a_ship_cannot_steer_by_itself(option):
    assert "Name another craft" in str(facing().refused(Move(craft="Alpha", **{option: "Alpha"})))


def test_a_loose_battle_launches_one_flight_a_turn_from_the_first():
    table = facing()
    table.do(Launch(ship="Omega"))
    assert "deck has been used" in str(table.refused(Launch(ship="Omega")))


def test_an_unordered_ship_is_said_to_leave_the_table():
    table = Tabled().ours("Alpha", "White Star", 30, 46).theirs("Omega", "Omega", 30, 20)
    table.finish("movement")
    assert "Alpha crosses the table's edge at 30,48" in table.text
