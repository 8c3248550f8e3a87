"""Adding ships, reading typed stats, and setting fields by hand."""

import pytest

from bot.rules.bfg import SYSTEM
from bot.rules.bfg.muster import AddShips
from bot.rules.bfg.stats import STATS, parse_armour, parse_size, read_stats
from bot.rules.bfg.tables import CLASSES
from bot.rules.bfg.weapons import parse_weapons
from bot.rules.core import Batch, Refusal
from bot.rules.core.edits import SetField
from tests.rules.bfg.battles import add, battle


@pytest.mark.parametrize(
    ("ship_class", "expected"),
    [("Lunar", [6, 7, 7, 8, 8, 9]), ("Onslaught", [5, 6, 6, 7, 7, 8]), ("Strike cruiser", [8, 8, 9, 9, 10, 10])],
)
def test_leadership_is_rolled_ship_by_ship(ship_class, expected):
    rules = battle()
    add(rules, "C", ship_class, leadership=None, count=6, dice="1 2 3 4 5 6")
    assert [rules[f"C {number}"]["leadership"] for number in range(1, 7)] == expected


def test_a_defence_has_leadership_seven():
    rules = battle()
    add(rules, "C", "Space station", leadership=None)
    assert rules["C"]["leadership"] == 7


def test_a_squadron_rolls_once_however_its_ships_arrive():
    rules = battle()
    both = [AddShips(name=name, side="Navy", count=2, squadron="Pack") for name in ("Cobra", "Sword")]
    rules.do(Batch(headline="Two classes", actions=both), "6")
    add(rules, "Late", "Cobra", leadership=None, squadron="PACK")
    assert {(rules[name]["leadership"], rules[name]["squadron"]) for name in ("Cobra 1", "Sword 2", "Late")} == {
        (9, "Pack")
    }
    assert rules.refused(AddShips(name="Firestorm", side="Navy", squadron="Pack", leadership=7)).rule == "BFG10"
    rules.set("Late", leadership=6)
    assert rules["Cobra 2"]["leadership"] == 6


def test_stats_that_differ_from_the_class_are_marked():
    rules = battle()
    add(rules, "C", "lunar", stats={"hits": "10", "speed": "20cm", "thrust": "5D6"})
    sheet = list(SYSTEM.sheet(rules.game, rules.game.find("C")))
    assert [line for line in sheet if line.startswith("Altered")] == [
        "Altered: hits 10 (a Lunar has 8).",
        "Altered: thrust 5 (a Lunar has 4).",
    ]
    rules.set("C", hits=7, starting_hits=8, thrust=4)
    assert SYSTEM.glance(rules.game, rules.game.find("C")) == "Lunar · 5/8 hits · Ld 8"


def test_a_ship_with_no_class_needs_its_essential_stats():
    rules = battle()
    stats = {"size": "Grand Cruiser", "hits": "9"}
    assert "speed and armour" in rules.refused(AddShips(name="C", side="Navy", stats=stats)).message
    add(rules, "C", None, stats=stats | {"speed": "15", "armour": "6/5"})
    assert (rules["C"]["size"], rules["C"]["hits"], rules["C"]["armour"]) == ("cruiser", 9, "6/5/5")


def test_a_whole_class_can_arrive_with_its_damage():
    rules = battle()
    add(rules, "C", CLASSES["Mars"].but(name="Own"), hits_left=3, criticals="Bridge smashed; engine room ×2")
    assert (
        SYSTEM.glance(rules.game, rules.game.find("C"))
        == "Own · 3/8 hits · Ld 5 · crippled · criticals: bridge, engine-room ×2"
    )


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"name": "a"}, "already a unit called A"),
        ({"count": 0}, "has room for 198"),
        ({"count": 199}, "has room for 198"),
        ({"leadership": 11}, "Leadership is from 1 to 10"),
        ({"hits_left": 9}, "from 1 to 8 hits left"),
        ({"ship_class": "Moon"}, "no class called"),
    ],
)
def test_bad_additions_are_refused(options, why):
    assert why in battle().refused(AddShips(**{"name": "C", "ship_class": "Lunar", "side": "Navy"} | options)).message


@pytest.mark.parametrize("ship_class", CLASSES.values(), ids=CLASSES)
def test_every_class_is_armed_and_its_stats_read_back_as_written(ship_class):
    assert ship_class.weapons
    assert ship_class.but(**read_stats({stat: ship_class.text(stat) for stat in STATS})) == ship_class


@pytest.mark.parametrize(
    ("typed", "armour"),
    [
        ("5+", "5/5/5"),
        ("6/5", "6/5/5"),
        ("6+Front/ 5+", "6/5/5"),
        ("5+/ 6+ Front", "6/5/5"),
        ("6+Prow/ 5+Sides/ 4+Rear", "6/5/4"),
        ("5+/4+Rear", "5/5/4"),
        ("6+ prow / 5+ / 4+ rear", "6/5/4"),
        ("5+ (6+ Deflector)", "6/5/5"),
        ("5+ (6+ prow, 4+ rear)", "6/5/4"),
        ("5+/F6+", "6/5/5"),
        ("5+/6+P", "6/5/5"),
        ("F6 S5 R4", "6/5/4"),
        ("6+ (prow) 5+", "6/5/5"),
        ("5+/4+ (rear)", "5/5/4"),
        ("5+ all round", "5/5/5"),
    ],
)
def test_armour_spellings(typed, armour):
    assert str(parse_armour(typed)) == armour


@pytest.mark.parametrize(
    ("typed", "size"),
    [
        ("Escort/1", "escort"),
        ("Battlecruiser", "cruiser"),
        ("Kroozer", "cruiser"),
        ("Crusier", "cruiser"),
        ("Defense", "defence"),
    ],
)
def test_size_spellings(typed, size):
    assert parse_size(typed) == size


@pytest.mark.parametrize(
    ("typed", "weapons"),
    [
        ("side WB6@30 + L2@30; T6", CLASSES["Lunar"].weapons),
        ("Broadside gunz D6@30 + 2 bays, prow gunz d6 + 2 @ 45cm + heavy gunz 6@15", CLASSES["Terror Ship"].weapons),
        ("none", ()),
    ],
)
def test_weapon_spellings(typed, weapons):
    assert parse_weapons(typed) == weapons


@pytest.mark.parametrize(
    ("stat", "typed"),
    [
        *(("armour", typed) for typed in ("", "7", "55", "5/5/5/5", "thick")),
        *(("weapons", typed) for typed in ("lance 2", "laser 2@30", "prow torpedoes", "side L1@30;" * 9)),
        ("size", "moon"),
        ("traits", "shiny"),
        ("hits", "0"),
        ("colour", "red"),
    ],
)
def test_unreadable_stats_are_refused(stat, typed):
    why = {"weapons": "not a weapon|can have 16 weapons", "traits": "no trait", "hits": "1 to 60", "colour": "no stat"}
    with pytest.raises(Refusal, match=why.get(stat, stat)):
        read_stats({stat: typed})


@pytest.mark.parametrize(
    ("edits", "hits", "status"),
    [
        ([("hits", 0)], 0, "drifting-hulk"),
        ([("status", "destroyed"), ("hits", 0)], 0, "destroyed"),
        ([("status", "destroyed"), ("hits", 6)], 6, "active"),
        ([("status", "crippled")], 4, "crippled"),
        ([("hits", 2), ("status", "active")], 5, "active"),
        ([("hits", 2), ("status", "disengaged"), ("status", "active")], 2, "crippled"),
        ([("hits", 2), ("starting_hits", 3)], 1, "crippled"),
    ],
)
def test_hits_and_status_stay_in_step(edits, hits, status):
    rules = battle()
    for field, value in edits:
        rules.set("A", **{field: value})
    assert (rules["A"]["hits"], rules["A"]["status"]) == (hits, status)


@pytest.mark.parametrize(
    ("field", "value", "why"),
    [
        ("hits", "-1", "from 0 to 1"),
        ("hits", "2", "from 0 to 1"),
        ("status", "crippled", "never crippled"),
        ("moved", "far", "a distance in cm"),
        ("criticals", "breach", "no critical called"),
    ],
)
def test_impossible_values_are_refused(field, value, why):
    assert why in battle("Cobra").refused(SetField(unit="A", field=field, value=value)).message


def test_leadership_set_by_hand_is_the_present_value():
    rules = battle()
    rules.set("A", criticals="bridge", leadership=9)
    assert rules["A"]["leadership"] == 9
    rules.set("A", criticals="none")
    assert rules["A"]["leadership"] == 10


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("5+ (4+ against ordnance)", "not a facing"),
        ("5+/6+ dorsal", "not a facing"),
        ("6 port/5 starboard", "not armour"),
    ],
)
def test_armour_is_never_read_in_part(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse_armour(typed)
