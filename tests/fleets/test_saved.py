"""What a saved fleet keeps, and what it costs to mend."""

import pytest

from bot.battle.fleet import Fleet
from bot.fleets.enlisting import rehearse
from bot.fleets.saved import price, reading_of, repaired
from bot.fleets.shipyard import Shipyard
from bot.rules.core import Player, Refusal
from tests.support.fleets import Importer

SQUADRON = "name,kind,luck\nRedoubt,ship\nDart,fighter\nAce,crew,5\nTwo,crew\nThree,crew"


def fleet_of(key, *rows):
    return Fleet(name="Home", owner=Player(id=1, name="ann"), system_key=key, battle="", saved=0, units=rows)


def loaded(fleet):
    game, _ = rehearse(Shipyard(fleet.system), reading_of(fleet))
    return {unit.name: fleet.system.facts(game, unit) for unit in game.units.values()}


def test_spent_luck_is_damage():
    battle = Importer("battlestations").read(SQUADRON)
    battle.set("Ace", luck=2)
    fleet = fleet_of("battlestations", *battle.rows.values())
    assert [loaded(each)["Ace"]["luck"] for each in (fleet, fleet.fresh(), repaired(fleet, None))] == [2, 5, 5]


def test_a_fleet_that_has_lost_its_starship_starts_in_space():
    first, *rest = Importer("battlestations").read(SQUADRON).rows.values()
    units = loaded(fleet_of("battlestations", first | {"lost": "yes"}, *rest))
    assert units["Dart"]["status"] == "flying"
    assert [units[name]["aboard"] for name in ("Ace", "Two", "Three")] == ["Dart", "Dart", None]


@pytest.mark.parametrize(
    ("key", "row", "mend", "replace"),
    [
        ("bfg", {"class": "Murder", "hits_left": "7"}, 43, 170),
        ("bfg", {"class": "Murder", "points": "200", "criticals": "bridge"}, 50, 200),
        ("acta", {"class": "Omega", "crew_left": "3"}, 5, 20),
        ("mayday", {"class": "Free Trader", "decompressed": "yes"}, 5, 20),
        ("battlestations", {"kind": "ship", "size": "6", "hull_damage": "3"}, 30, 120),
    ],
)
def test_a_repair_costs_a_quarter_of_a_units_points_and_a_replacement_all(key, row, mend, replace):
    fleet = fleet_of(key, {"name": "Hurt", **row}, {"name": "Gone", **row, "lost": "yes"})
    assert [price({}, fleet, repaired(fleet, unit)) for unit in (None, "Gone")] == [mend, replace]


def test_a_ship_with_no_points_takes_a_gm_to_repair():
    row = {"name": "Odd", "size": "cruiser", "hits": "7", "speed": "20", "armour": "5", "hits_left": "2"}
    with pytest.raises(Refusal, match="Odd has no points"):
        price({}, fleet := fleet_of("bfg", row), repaired(fleet, None))


@pytest.mark.parametrize(
    ("count", "typed", "points"),
    [(1, "", 35), (1, "40 pts", 40), (3, "40", 40), (3, "120", 40), (1, "lots", 35)],
)
def test_a_sheets_points_are_each_ships_or_the_lines(count, typed, points):
    battle = Importer("bfg").read(f"class,count,points\nSword,{count},{typed}")
    assert {battle[name]["points"] for name in battle.names} == {points}
    assert ("under points is not used" in battle.text) == (typed == "lots")


def test_a_sheets_sums_of_points_are_not_ships():
    battle = Importer("bfg").read("Class,Qty,Points (each),Points (total)\nSword,2,40,80\n,,40,80")
    assert [battle[name]["points"] for name in battle.names] == [40, 40]


@pytest.mark.parametrize("key", ["bfg", "acta"])
def test_a_row_saved_before_ships_had_points_loads_with_those_of_its_class(key):
    kind = next(iter(Importer(key).system.classes.values()))
    (row,) = Importer(key).read(kind.name).rows.values()
    older = {column: text for column, text in row.items() if "points" not in column}
    assert older != row
    assert Shipyard(fleet_of(key).system).is_exported(reading_of(fleet_of(key, older)).rows[0])
    assert loaded(fleet_of(key, older))[kind.name]["points"] == kind.points


@pytest.mark.parametrize("ship_class", ["Primus", "G'Quan"])
def test_a_ship_saved_before_its_flights_were_named_is_not_marked_as_altered(ship_class):
    row = {"name": "Old", "class": ship_class, "carries": "2 flights"}
    fleet = fleet_of("acta", row, row | {"name": "Refit", "hull": "3"})
    game, _ = rehearse(Shipyard(fleet.system), reading_of(fleet))
    assert [unit.altered for unit in game.units.values()] == [(), ("hull",)]


@pytest.mark.parametrize(("ship_class", "traits"), [("Murder", "none"), ("Emperor", "ponderous")])
def test_a_ship_saved_before_its_class_had_a_trait_gains_it(ship_class, traits):
    fleet = fleet_of("bfg", {"name": "Old", "class": ship_class, "traits": traits})
    game, _ = rehearse(Shipyard(fleet.system), reading_of(fleet))
    assert game.find("Old").stats == fleet.system.classes[ship_class]
