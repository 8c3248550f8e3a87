import pytest

from bot.rules.bfg.damage import TakeDamage, critical_for
from tests.rules.bfg.battles import battle, ones


def damage(points, **options):
    return TakeDamage(ship="A", points=points, **options)


def test_a_ship_is_crippled_at_half_its_hits():
    rules = battle(asked=True)
    rules.do(damage(3, reason="torpedoes"), ones(3))
    assert (rules["A"]["status"], "from torpedoes" in rules.text) == ("active", True)
    rules.do(damage(1), "1")
    assert rules["A"]["status"] == "crippled"


def test_brace_saves_unless_told_otherwise_and_never_against_extra_damage():
    rules = battle()
    rules.set("A", braced=True)
    rules.do(damage(3), "3 4 5 | 6 | 3 3")
    assert rules["A"]["hits"] == 6
    rules.do(damage(1, saves=False), "1")
    assert rules["A"]["hits"] == 5


@pytest.mark.parametrize(
    ("dice", "criticals", "extra"),
    [
        ("1 1", "dorsal", 0),
        ("1 2", "starboard", 0),
        ("1 3", "port", 0),
        ("1 4", "prow", 0),
        ("1 5", "engine-room", 1),
        ("1 6", "fire", 0),
        ("2 6", "thrusters", 1),
        ("3 6", "bridge", 0),
        ("4 6", "shields", 0),
        ("5 6 | 3", "", 3),
        ("6 6 | 5", "", 5),
    ],
)
def test_the_critical_table(dice, criticals, extra):
    rules = battle("Retribution")
    rules.do(damage(1), "6 " + dice)
    assert (rules["A"]["criticals"], rules["A"]["hits"]) == (criticals, 11 - extra)
    assert rules["A"]["leadership"] == (5 if criticals == "bridge" else 8)


def test_defences_have_their_own_table():
    station = battle("Space station").game.find("A")
    assert " ".join(critical_for(station, roll) for roll in range(2, 13)) == (
        "lances lances batteries ordnance reactors fire orbit orbit shields breach bulkhead"
    )


def test_a_result_that_cannot_apply_moves_up():
    rules = battle()
    rules.do(damage(4), "6 6 6 6 | 1 1 | 4 5 | 4 5 | 4 5 | 1")
    assert (rules["A"]["criticals"], rules["A"]["hits"]) == ("starboard, bridge, shields", 3)
    assert rules.ruling.rolls[-1].sides == 3


def test_criticals_stop_once_the_ship_is_at_zero():
    rules = battle()
    rules.do(damage(3), "6 6 6 | 6 6 | 6 | 3 3")
    assert (rules["A"]["hits"], rules["A"]["status"]) == (0, "drifting-hulk")


def test_any_critical_finishes_an_escort():
    rules = battle("Sword")
    rules.set("A", starting_hits=3)
    rules.do(damage(1), "6")
    assert (rules["A"]["hits"], rules["A"]["status"]) == (0, "destroyed")


def test_a_one_hit_defence_does_not_roll():
    rules = battle("Space station")
    rules.set("A", starting_hits=1)
    rules.do(damage(5))
    assert rules["A"]["status"] == "destroyed"


def test_a_hulk_rolls_once_however_many_points_hit_it():
    rules = battle()
    rules.set("A", status="drifting-hulk")
    rules.do(damage(5), "4 5 | 1 2 3")
    assert "4 lance shots within" in rules.text
    assert "/bfg blast source:A" in rules.text
    assert rules.refused(damage(1)).rule == "BFG7"


def test_only_the_owner_records_damage_and_within_bounds():
    rules = battle()
    assert rules.refused(damage(1), by=2).rule == "T1"
    assert rules.refused(damage(0)).rule == rules.refused(damage(101)).rule == "BFG6"
