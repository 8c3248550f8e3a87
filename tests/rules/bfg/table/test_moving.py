"""Movement, terrain and disengaging. An E or X number is that of a worked example (docs/bfg-table.md)."""

import pytest

from bot.rules.bfg.orders import GiveOrder
from bot.rules.bfg.table.fire import TableFire
from bot.rules.bfg.table.limits import helm_of
from bot.rules.bfg.table.move import MoveShip
from bot.rules.bfg.units import squadron_of
from bot.rules.core import Refusal
from tests.rules.bfg.battles import ones, roll
from tests.rules.bfg.table.tables import Tabled, duel


def alone(ship_class="Lunar", **options):
    return Tabled().ours("A", ship_class, 50, 20, **options)


def why_not(rules, path, ship="A"):
    return rules.refused(MoveShip(ship=ship, path=path)).message


def test_x1_runs_and_turns():
    assert alone().move("A", "10 R45 10") == (57.07, 37.07, 45)


@pytest.mark.parametrize(
    ("ship_class", "earliest", "too_soon", "too_sharp"),
    [
        ("Sword", "R90 20", None, "R91 20"),
        ("Lunar", "10 R45", "9.9 R45 5", "10 R46"),
        ("Retribution", "15 R45", "14.9 R45", "15 L46"),
    ],
)
def test_e5_the_earliest_full_turn(ship_class, earliest, too_soon, too_sharp):
    rules = alone(ship_class)
    assert too_soon is None or "before a turn" in why_not(rules, too_soon)
    assert "can turn" in why_not(rules, too_sharp)
    assert rules.move("A", earliest)[2] == rules["A"]["turn"]


def test_e6_a_new_heading_needs_a_run_before_each_turn():
    rules = alone().order("A", "come-to-new-heading")
    assert "must run 10 cm before a turn, and that is 9 cm" in why_not(rules, "10 R45 9 R45")
    assert rules.move("A", "10 R45 10 R45") == (57.07, 37.07, 90)


@pytest.mark.parametrize(
    ("order", "legal", "illegal", "reason"),
    [
        ("lock-on", "20", "10 R5 5", "on Lock On, cannot turn"),
        ("burn-retros", "R45", "10.1", "can move 10 cm"),
        ("reload-ordnance", "10 L45 10", "10 L20 10 L20", "can make 1 turn"),
    ],
)
def test_each_order_has_its_limits(order, legal, illegal, reason):
    rules = alone().order("A", order)
    assert reason in why_not(rules, illegal)
    rules.move("A", legal)


def test_all_ahead_full_goes_the_whole_way_and_takes_no_path():
    rules = alone().order("A", "aaf", "1 2 3 4")
    assert "goes 30 cm straight on" in why_not(rules, "20")
    assert rules.move("A") == (50, 50, 0)


def test_the_least_move_is_half_the_printed_speed_or_all_that_is_left():
    rules = alone(hits_left=4).ours("Lame", "Lunar", 80, 20, hits_left=4, criticals="thrusters, engine room")
    assert "at least 10 cm" in why_not(rules, "9")
    assert "can move 15 cm" in why_not(rules, "16")
    assert "engine room damaged, cannot turn" in why_not(rules, "5 R5", "Lame")
    assert rules.move("Lame") == (80, 25, 0)


def test_an_order_comes_before_the_move():
    rules = alone()
    rules.move("A")
    assert "An order comes before the move" in rules.refused(GiveOrder(ship="A", order="lock-on")).message


@pytest.mark.parametrize(("touched_after", "reach"), [(12, 29), (31, 31), (0, 29), (35, 34)])
def test_x2_a_marker_costs_5_cm_but_can_always_be_reached(touched_after, reach):
    rules = alone().mark((50, 20 + touched_after + 2.85)).order("A", "aaf", "3 4 3 4")
    assert rules.move("A") == (50, 20 + reach, 0)


def test_a_cloud_slows_a_ship_and_holds_a_shield_down():
    rules = alone().terrain("cloud", 50, 35, 10, 10)
    assert "can move 15 cm, slowed from 20 cm" in why_not(rules, "16")
    rules.move("A", "15")
    assert rules["A"]["blast_markers"] == 1


def test_only_a_ship_with_no_shield_rating_risks_the_markers():
    rules = alone(criticals="shields").ours("Down", "Lunar", 80, 20).mark((50, 28), (80, 22), (82, 20))
    rules.move("Down")
    rules.move("A", dice="6 | 1")
    assert rules.hits("A", "Down") == [7, 8]


def test_unmoved_ships_go_straight_on_as_the_phase_ends():
    rules = alone().ours("Moved", "Lunar", 80, 20).theirs("B", "Murder", 50, 100)
    rules.move("Moved", "20")
    assert rules.finish("movement").chart
    assert [rules[name]["y"] for name in ("A", "Moved", "B")] == [30, 40, 100]


def test_to_a_point_and_toward_a_ship():
    rules = duel(x=80, y=90).ours("C", "Sword", 20, 20)
    assert rules.move("C", to="40,20") == (40, 20, 90)
    assert rules.move("A", toward="B") == (57.07, 67.07, 45)


def test_a_squadron_s_name_moves_it_in_formation():
    rules = Tabled().ours("S1", "Sword", 50, 20, squadron="Pack").ours("S2", "Sword", 60, 20, squadron="Pack")
    rules.do(MoveShip(ship="pack", path="10 R90 10"))
    assert [rules.pose("S1"), rules.pose("S2")] == [(60, 30, 90), (70, 30, 90)]


def test_a_mate_that_cannot_keep_up_is_named_with_its_own_path():
    rules = Tabled().ours("A", "Slaughter", 50, 20, squadron="Line").ours("B", "Lunar", 60, 20, squadron="Line")
    rules.do(MoveShip(ship="Line", path="10 R45 15"))
    assert "B cannot take that path, and moves 10 cm, starboard 45°, 10 cm." in rules.text
    assert "A cannot" not in rules.text


def test_a_squadron_keeps_to_its_kind_and_number_however_a_ship_joins():
    rules = alone(squadron="Line").ours("S", "Sword", 60, 20).ours("B", "Lunar", 70, 20)
    with pytest.raises(Refusal, match="Line would mix escorts"):
        rules.ours("T", "Sword", 80, 20, squadron="Line")
    with pytest.raises(Refusal, match="Line would mix escorts"):
        rules.set("S", squadron="Line")
    for name in "CDE":
        rules.ours(name, "Lunar", 50, 30, squadron="Line")
    with pytest.raises(Refusal, match="at most 4 ships"):
        rules.set("B", squadron="Line")


def test_e43_formation_is_a_chain_and_a_straggler_shares_no_orders():
    rules = Tabled()
    for number, x in enumerate((20, 32, 41, 56), 1):
        rules.ours(f"S{number}", "Sword", x, 20, squadron="Pack")
    assert len(squadron_of(rules.game, rules.game.find("S1"))) == 4
    rules.place("S4", 56.1, 20).order("S1", "lock-on")
    assert [rules[f"S{number}"]["order"] for number in (3, 4)] == ["lock-on", None]
    for number in (1, 2, 3, 4):
        rules.move(f"S{number}")
    assert "Out of formation, and sharing no orders until back within 15 cm: S4" in rules.text


def test_e9_disengaging_is_capped_at_10():
    rules = alone(leadership=9).mark((54, 30), (46, 30), (54, 33)).terrain("asteroids", 50, 39, 5, 5)
    rules.move("A", "10", "5 5", disengage=True)
    assert roll(rules, "disengage").need == 10
    assert [modifier.amount for modifier in roll(rules, "disengage").modifiers] == [3, 3, -5]
    assert rules["A"]["status"] == "disengaged"


def test_a_capital_ship_that_fails_to_disengage_holds_its_fire_and_leaves_its_squadron():
    rules = alone(squadron="Line").theirs("B", "Murder", 65, 30)
    rules.move("A", "10", "4 4", disengage=True)
    assert roll(rules, "disengage").need == 7
    assert rules["A"]["squadron"] is None
    assert "failed to disengage" in rules.refused(TableFire(ship="A", target="B")).message


def test_once_an_escort_has_left_the_rest_must_try():
    rules = Tabled().ours("S1", "Sword", 50, 110, squadron="Pack").ours("S2", "Sword", 50, 100, squadron="Pack")
    rules.move("S1")
    rules.finish("movement", "1 1")
    assert [rules["S1"]["status"], rules["S2"]["status"]] == ["disengaged"] * 2


def test_a_hulk_drifts_as_rolled_and_leaves_a_marker_astern():
    rules = duel(x=100, y=50).mark((95, 50))
    rules.set("B", status="blazing-hulk")
    rules.finish("end", "1 | 1 2 3 4 | 1 2")
    assert (rules.pose("B"), rules["B"]["status"]) == ((90, 50, 270), "drifting-hulk")
    assert rules.markers == ((92.85, 50),)


@pytest.mark.parametrize("kind", ["asteroids", "planet"])
def test_a_hulk_is_lost_on_terrain_and_does_not_explode(kind):
    rules = duel(x=100, y=50).terrain(kind, 85, 50, 15)
    rules.set("B", status="blazing-hulk")
    rules.finish("end", "1 2 3 4")
    assert rules["B"]["status"] == "destroyed"


def test_asteroids_test_leadership_and_shields_cost_5_cm_but_no_markers():
    rules = alone().terrain("asteroids", 50, 30, 10, 5)
    assert rules.move("A", "20", "5 4 | 3 | 1") == (50, 35, 0)
    assert (rules["A"]["hits"], rules.markers) == (7, ())


def test_all_ahead_full_tests_on_3d6_among_asteroids():
    rules = alone().terrain("asteroids", 50, 30, 10, 5).order("A", "aaf", ones(4))
    assert rules.move("A", dice="2 3 3") == (50, 44, 0)


def test_escorts_test_once_with_a_re_roll_and_share_the_hits():
    rules = Tabled().terrain("asteroids", 55, 30, 15, 5)
    for number, x in enumerate((50, 55, 60), 1):
        rules.ours(f"S{number}", "Sword", x, 20, squadron="Pack")
    rules.do(MoveShip(ship="Pack", path="20"), "6 6 | 6 6 | 3")
    assert rules.hits("S1", "S2", "S3") == [0, 1, 1]
    assert [rules["S2"]["y"], rules["S3"]["y"]] == [35, 40]


def test_a_gravity_well_gives_free_turns_towards_the_planet_and_an_orbit():
    rules = alone().ours("Still", "Lunar", 70, 12).terrain("planet", 70, 30, 25).order("A", "lock-on")
    assert "cannot turn" in why_not(rules, "L10 10")
    assert "cannot turn" in why_not(rules, "R45 10 R46")
    assert rules.move("A", "R45 10 R30")[2] == 75
    assert rules.move("Still", "0") == (70, 12, 0)


def test_the_close_up_s_outline_has_the_ends_of_legal_moves():
    rules = alone()
    line, fan = helm_of(rules.game, rules.game.find("A")).outlines()
    assert line == ((50, 30), (50, 40))
    assert {(57.07, 37.07), (42.93, 37.07), (50, 30)} <= {point.kept() for point in fan}
