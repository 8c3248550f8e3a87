"""Rams that the bot measures. An E or X number is that of a worked example (docs/bfg-table.md)."""

import pytest

from bot.rules.bfg.table.ramming import TableRam
from tests.rules.bfg.battles import CHAOS, ones, ram
from tests.rules.bfg.table.tables import Tabled

THRUST_14, PASS = "3 4 3 4 |", "2 3 3 |"
BLOWS = "1 2 3 3 4 5 5 6 | 3 3 5 6 |"


def crossing(x=50, y=45.2, heading=90, theirs="Murder", **options):
    return Tabled().ours("A", "Lunar", 50, 20).theirs("B", theirs, x, y, heading, **options)


def collide(manoeuvre="collision"):
    return TableRam(rammer="A", target="B", manoeuvre=manoeuvre)


@pytest.mark.parametrize(("x", "measured"), [(50, "22 cm"), (52, "22.7 cm")])
def test_x5_x7_a_failed_test_carries_the_rammer_through(x, measured):
    rules = crossing(x)
    rules.do(collide(), THRUST_14 + "6 6 6")
    assert f"Measured: A is {measured} from B" in rules.text
    assert (rules.pose("A"), rules.pose("B")) == ((50, 54, 0), (x, 45.2, 90))


def test_x5_a_target_that_is_not_dead_ahead_or_in_reach_is_refused():
    assert "3.3 cm to starboard" in crossing(53.3).refused(collide()).message
    assert "not ahead" in crossing(y=10).refused(collide()).message
    assert "44 cm at best, and the target is 44.1 cm away" in crossing(y=67.3).refused(collide()).message


def test_a_ram_is_the_ship_s_move_and_is_never_stated():
    rules = crossing()
    assert "I hold the table" in rules.refused(ram()).message
    rules.move("A")
    assert "has moved this turn" in rules.refused(collide()).message


def test_x6_a_collision_pushes_both_ships():
    rules = crossing()
    rules.do(collide(), THRUST_14 + PASS + BLOWS + ones(10))
    assert (rules.pose("A"), rules.pose("B"), rules.hits("A", "B")) == ((50, 48, 0), (50, 51.2, 90), [4, 2])
    assert rules.move("B") == (62.5, 51.2, 90)


def test_falling_short_is_the_whole_move_with_no_test():
    rules = crossing(y=55)
    rules.do(collide(), ones(4))
    assert (rules.pose("A"), rules.ruling.headline) == ((50, 44, 0), "A falls 7.8 cm short of B")


@pytest.mark.parametrize(("theirs", "dice"), [("Desolator", 1), ("Murder", 2), ("Iconoclast", 3)])
def test_e7_the_ram_test_goes_by_size(theirs, dice):
    rules = crossing(y=65, theirs=theirs)
    rules.do(collide("normal"), "1 1 |" + ones(dice) + ones(4))
    assert rules.rolled("ram test") == [dice]


def test_e8_a_normal_ram_strikes_and_goes_on():
    rules = crossing()
    rules.do(collide("normal"), "1 1 | 1 1 |" + THRUST_14 + BLOWS + ones(4))
    assert (rules.pose("A"), rules.pose("B"), rules.hits("A", "B")) == ((50, 54, 0), (50, 45.2, 90), [7, 5])


def test_a_normal_ram_is_slowed_by_the_wreck_s_marker():
    rules = crossing(theirs="Iconoclast")
    rules.do(collide("normal"), "1 1 | 1 1 1 |" + THRUST_14 + "6" + ones(7) + "| 1")
    assert rules.pose("A") == (50, 49, 0)


@pytest.mark.parametrize(("heading", "aspect"), [(180, "head-on"), (0, "its rear"), (135, "its side")])
def test_the_facing_is_the_arc_at_contact_and_on_a_boundary_the_weaker(heading, aspect):
    rules = crossing(heading=heading, theirs="Lunar")
    rules.do(collide(), THRUST_14 + "6 6 6")
    assert aspect in rules.text


@pytest.mark.parametrize(("marker", "automatic", "y"), [((50, 30), 2, 44), ((53.5, 45), 3, 45), ((52.5, 46.4), 3, 45)])
def test_only_a_marker_touched_by_contact_lessens_the_automatic_hits(marker, automatic, y):
    rules = crossing().mark(marker)
    rules.do(collide(), THRUST_14 + PASS + ones(12 + 2 * automatic))
    assert (rules.hits("A", "B"), rules["A"]["y"]) == ([8 - automatic] * 2, y)


def test_a_rammer_wrecked_on_the_approach_stops_there():
    rules = crossing().flying("Salvo", CHAOS, 50, 31.6, 180, torpedoes=1)
    rules.set("A", hits=1)
    rules.do(collide(), THRUST_14 + "1 | 6 | 1 1")
    assert (rules.pose("A"), rules["A"]["status"], rules["B"]["hits"]) == ((50, 30, 0), "drifting-hulk", 8)


def test_the_explosion_is_where_the_push_ends_and_finds_the_bystanders():
    rules = crossing(hits_left=3).theirs("Near", "Murder", 50, 55).theirs("Was near", "Murder", 55, 41)
    rules.do(collide(), THRUST_14 + PASS + ones(12 + 3) + "| 3 3 | 2 2 2 |" + ones(4) + "| 4 4 4 1 | 1")
    assert rules.hits("A", "B", "Near", "Was near") == [1, 0, 7, 8]
    assert rules.rolled("Lance shots") == [4]


def test_a_ship_pushed_off_the_table_has_left():
    rules = crossing(y=118).place("A", 50, 100)
    rules.do(collide(), THRUST_14 + PASS + ones(12 + 6))
    assert [rules["A"]["status"], rules["B"]["status"]] == ["active", "disengaged"]


def test_both_ships_meet_what_they_were_pushed_into():
    rules = crossing().terrain("asteroids", 50, 52, 5, 5)
    rules.do(collide(), THRUST_14 + PASS + BLOWS + ones(10) + "| 1 1 | 1 1 1")
    assert [roll.label for roll in rules.ruling.rolls[-2:]] == ["B: asteroid test", "A: asteroid test"]


def test_the_headline_tells_of_a_ship_pushed_off_the_table():
    rules = Tabled().ours("A", "Lunar", 50, 95).theirs("B", "Murder", 50, 115, 90)
    rules.do(TableRam(rammer="A", target="B"), "6 6 6 6 | 1 1 1 | 6 6" + ones(20))
    assert rules.ruling.headline == "A collides with B: both are crippled; B is disengaged"
