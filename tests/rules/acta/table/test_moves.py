"""Moving, Special Actions, terrain and dancing."""

import pytest

from bot.rules.acta.flights import Engage, Escort
from bot.rules.acta.specials import TakeAction
from bot.rules.acta.table.dancing import TableDance
from bot.rules.acta.table.move import Move
from tests.rules.acta.table.tables import Tabled


def dancing():
    table = Tabled().ours("A", "White Star", 30, 10).theirs("H", "Hyperion", 30, 20, 90)
    table.do(TableDance(dancer="A", target="H"), "6")
    return table


@pytest.mark.parametrize(
    ("kind", "action", "dice", "legal", "illegal", "reason"),
    [
        ("Hyperion", None, "", "4 R45 2 R45 2", "4 R45 1 R45 2", "must run 2 in before a turn"),
        ("Omega", None, "", "7 L45", "4 L45 2", "cannot move on after its turn"),
        ("Hyperion", "all-power", "", "12", "8 R10", "cannot turn"),
        ("Hyperion", "all-stop", "", "0", "4.1", "can move 4 in"),
        ("Hyperion", "come-about", "5", "4 R45 2 R45 2 R45", "4 R90 2 R90", "can turn 45°"),
        ("Omega", "come-about", "5", "4 R90", "4 R45 2 R45", "can make 1 turn"),
        ("Omega", "come-about", "4", "4 R45", "4 R90", "can turn 45°"),
        ("Hyperion", "run-silent", "1", "2", "5", "can move 4 in"),
    ],
)
def test_limits(kind, action, dice, legal, illegal, reason):
    table = Tabled().ours("A", kind, 30, 10)
    if action:
        table.do(TakeAction(ship="A", action=action), dice)
    message = table.refused(Move(craft="A", path=illegal)).message
    assert reason in message
    for path in legal, message.rpartition(": ")[2]:
        before = table.game
        table.move("A", path)
        assert "has moved this turn" in table.refused(Move(craft="A")).message
        table.game = before


def test_a_pivot_follows_a_stop():
    table = Tabled().ours("A", "Omega", 30, 10)
    assert "neither stopped" in table.refused(TakeAction(ship="A", action="pivot")).message
    table.do(TakeAction(ship="A", action="all-stop"))
    table.finish("end", "6 6 1 1")
    table.do(TakeAction(ship="A", action="pivot"))
    assert table.move("A", "R90") == (30, 10, 90)


def test_a_ship_cannot_stop_on_another():
    table = Tabled().ours("A", "Hyperion", 30, 10).theirs("B", "Omega", 30, 14.5)
    assert table.refused(Move(craft="A", path="5")).message.endswith("base of B. The nearest legal path is: 6.1")
    assert table.move("A") == (30, 16.1, 0)


def test_aim_lines_the_boresight_up():
    table = Tabled().ours("A", "Omega", 30, 10).theirs("B", "Nova", 40, 24).theirs("C", "Nova", 40, 10)
    assert "No legal last pivot" in table.refused(Move(craft="A", aim="C")).message
    assert table.move("A", "4", aim="B") == (30, 14, 45)


def test_leaving_withdraws_and_drift_is_half_speed():
    table = Tabled().ours("A", "Hyperion", 30, 46).ours("B", "Hyperion", 10, 10)
    table.move("A")
    table.set("B", status="adrift")
    table.finish("attack")
    assert (table["A"]["status"], table.pose("B")) == ("withdrawn", (10, 14, 0))


def test_asteroids_attack_with_a_die_an_inch_and_test_a_carried_dancer_too():
    table = dancing().terrain("asteroids", 34, 20, 2.5)
    table.move("H", "8", "2 | 1 1 1 | 2")
    assert (table.rolled("Asteroids"), table.rolled("Attack Dice")) == ([1, 1], [3])


def test_dust_hides_and_costs_crew_quality():
    table = Tabled().terrain("cloud", 30, 20, 6).ours("A", "White Star", 30, 10).theirs("H", "Hyperion", 30, 20, 90)
    table.do(TableDance(dancer="A", target="H"), "4")
    assert (table["A"]["dance"], table.game.find("H").stealth) == ("failed", 2)


def test_a_dancer_keeps_its_bearing_from_the_bow_and_starts_there_next_turn():
    table = dancing()
    table.move("H", "4 L45 2 L45")
    x, y, _ = table.pose("H")
    assert table.pose("A") == pytest.approx((x + 1.6, y, 0), abs=0.02)
    assert [(each.host, each.targets) for each in table.system.chart(table.game).pieces] == [("H", ("H",)), ("", ())]
    table.finish("end", "6 6 1 1")
    table.do(TableDance(dancer="A", target="H", path="4 L90 1 L90 2.5"), "6")
    assert table.pose("A") == pytest.approx((x + 0.6, y + 1.5, 180), abs=0.02)


def test_a_dancer_shifts_round_the_base_if_its_spot_is_taken():
    table = dancing().theirs("B", "Nova", 35, 17.5)
    table.move("H", "5")
    assert table.pose("A")[0] < 34  # clockwise


def test_a_dancer_drops_off_a_host_that_leaves():
    table = Tabled().ours("A", "White Star", 70, 10).theirs("H", "Hyperion", 70, 20, 90)
    table.do(TableDance(dancer="A", target="H"), "6")
    table.move("H")
    assert (table["A"]["status"], table["A"]["dance"], table.pose("A")) == ("active", "none", (72, 18.4, 90))


def test_a_failed_ship_is_left_behind():
    table = Tabled().ours("A", "White Star", 30, 10).theirs("H", "Hyperion", 30, 20, 90)
    table.do(TableDance(dancer="A", target="H"), "2")
    table.move("H")
    assert table.pose("A") == (30, 18.4, 0)


@pytest.mark.parametrize(
    ("path", "reason"), [("8", "0.4″ short of touching H. A way in is: 8.4"), ("8.4 R90", "cannot pivot on arrival")]
)
def test_a_typed_approach_must_end_touching(path, reason):
    table = Tabled().ours("A", "White Star", 30, 10).theirs("H", "Hyperion", 30, 20, 90)
    assert reason in table.refused(TableDance(dancer="A", target="H", path=path)).message
    table.do(TableDance(dancer="A", target="H", flank="fore"), "6")
    assert table.pose("A")[0] > 31.1


def test_engaging_takes_contact_which_the_hosts_escorts_have():
    table = dancing().theirs("Far", "Aurora Starfury", 40, 20).theirs("Near", "Aurora Starfury", 30, 21.3)
    assert "short of touching A" in table.refused(Engage(flight="Far", dancer="A")).message
    assert "short of touching H" in table.refused(Escort(flight="Far", ship="H")).message
    table.do(Escort(flight="Near", ship="H"))
    table.do(Engage(flight="Near", dancer="A"), "5")
    assert table.ruling.headline == "Near engages A"
