import pytest

from bot.fleets.export import sheet
from bot.fleets.jobs import Upload, import_classes
from bot.rules.core import Refusal
from tests.support.files import as_json, as_xml, catalogue, chosen, gun, hull, roster
from tests.support.fleets import Importer

DAUNTLESS = chosen(
    "Dauntless Class Light Cruiser",
    hull("Cruiser;6;25cm;90°;1;5+;1"),
    gun("Starboard Weapons Battery", "30cm;4;Right"),
    gun("Port Weapons Batterie", "30 cm;4;Left"),
    under=[chosen("Lances (Standard)", gun("Prow Lances", "30;3;Front")), chosen("Ldr  9")],
    customName="Abdiel",
    type="unit",
)
SWORDS = chosen("Sword Frigate", hull("Escort/1;1;25;90;1;5+;2"), gun("Battery", "30;4;Left/front/right"), number=3)


def imported(*selections, **more):
    return Importer("bfg").read(as_xml(roster(*selections, **more)), "fleet.ros")


def test_a_roster_gives_ships_squadrons_and_leadership():
    squadrons = [chosen("Escort Squadron", under=[SWORDS, chosen(f"Ldr {ld}")]) for ld in (10, 6)]
    tree = roster(chosen("Admiral (Ld 8)"), DAUNTLESS, *squadrons)
    game = Importer("bfg").read(as_xml(tree), "fleet.ros")
    assert game.names == ["Abdiel", *(f"Sword {n}" for n in range(1, 7))]
    assert game.cells("Abdiel", "class", "leadership", "thrust") == ("Dauntless", "9", "5")
    assert game.cells("Sword 3", "squadron", "leadership") == ("Escort Squadron 1", "10")
    assert game.cells("Sword 4", "squadron", "leadership") == ("Escort Squadron 2", "6")
    assert not any(ship.original for ship in game.game.units.values())
    assert Importer("bfg").read(as_json(tree), "fleet.json").rows == game.rows


@pytest.mark.parametrize("written", [as_xml, as_json])
def test_a_ship_is_worth_what_the_roster_paid_for_it_and_its_options(written):
    def costing(points):
        return {"costs": [{"name": "pts", "value": points}]}

    ram = chosen("Power Ram", **costing(5.0))
    lunar = chosen("Lunar Class Cruiser", hull("Cruiser;8;20;45;2;6+Front/ 5+;2"), under=[ram], **costing(180.0))
    game = Importer("bfg").read(written(roster(lunar, SWORDS | costing(150.0))), "fleet")
    assert [row["points"] for row in game.rows.values()] == ["185", "50", "50", "50"]


def test_a_second_roster_keeps_its_squadrons_apart():
    first, second = (as_xml(roster(chosen("Escort Squadron", under=[SWORDS, chosen(f"Ldr {ld}")]))) for ld in (7, 9))
    game = Importer("bfg").read(first, "a.ros").read(second, "b.ros")
    assert game.cells("Sword 4", "squadron", "leadership") == ("Escort Squadron 2", "9")


def test_a_squadron_with_no_leadership_rolls_once():
    assert len(imported(chosen("Escort Squadron", under=[SWORDS], customName="Blades")).ruling.rolls) == 1


def test_upgrades_alter_a_ship_and_are_marked():
    options = [chosen("Power Ram"), chosen("Prow Nova Cannon", gun("Prow Nova Cannon", "30-150 cm;1;Front"))]
    game = imported(chosen("Lunar Class Cruiser", hull("Cruiser;8;20;45;2;6+Front/ 5+;3"), under=options))
    assert game.cells("Lunar", "turrets", "traits", "weapons") == ("3", "power-ram", "prow nova")
    assert "Lunar (altered)" in game.text


@pytest.mark.parametrize(
    ("stats", "expected"),
    [
        ("Grand cruiser;10;20 cm;45º;3;5+/ 6+ Front;3", "cruiser;10;20;45;3;6+/5+/5+;3;none"),
        ("Kroozer;10;05cm;45;1;6+Prow/ 5+Sides/ 4+Rear;2 (Spores)", "cruiser;10;5;45;1;6+/5+/4+;2;none"),
        ("Defense;12 per quadrant;None;Special;-;5+ (6+ Defelector);Special", "defence;12;0;0;0;6+/5+/5+;0;none"),
        ("Crusier;4;10/20/30cm;Special;Holofields;4+;0", "cruiser;4;30;0;0;4+/4+/4+;0;holofields"),
        ("Cruser;8;30cm;45;5+ Save;5+/4+Rear;1", "cruiser;8;30;45;0;5+/5+/4+;1;none"),
    ],
)
def test_the_catalogues_spellings(stats, expected):
    columns = ("size", "hits", "speed", "turn", "shields", "armour", "turrets", "traits")
    assert ";".join(imported(chosen("Odd", hull(stats))).cells("Odd", *columns)) == expected


def test_rules_come_from_a_ship_s_entry_and_from_its_fleet_list():
    profiles = hull("Cruiser;8;30;45;2;5+;2"), gun("Portal", "10;2;All round")
    fast = chosen("Fast", *profiles, rules=[{"name": "Improved Thrusters"}])
    orks = {"catalogueName": "Orks", "selections": [chosen("Rok", hull("Defence;8;10;45;1;5+;1"))]}
    game = imported(forces=[{"selections": [fast]}, orks])
    assert game.cells("Fast", "thrust", "weapons") == ("5", "none")
    assert game.cells("Rok", "thrust", "traits") == ("2", "ork")
    assert "“Portal” is left to the table" in game.text


def test_a_roster_s_bad_stat_is_named():
    with pytest.raises(Refusal, match=r"^“Odd”, hits: “☐”"):
        imported(chosen("Odd", hull("Cruiser;☐;20;45;2;5+;2")))


def test_a_catalogue_gives_classes_and_leaves_out_what_it_cannot_read():
    data = as_xml(catalogue(DAUNTLESS, chosen("Odd", hull("Cruiser;☐;20;45;2;5+;2"))))
    found = import_classes(Upload("navy.cat", data, "bfg"))
    assert [(each.name, each.thrust) for each in found.classes] == [("Dauntless Class Light Cruiser", 5)]
    assert any(line.startswith("Left out: “Odd”, hits") for line in found.assumed)
    with pytest.raises(Refusal, match="a catalogue, not a roster"):
        Importer("bfg").read(data, "navy.cat")
    with pytest.raises(Refusal, match="a roster, not a catalogue"):
        import_classes(Upload("fleet.ros", as_xml(roster(DAUNTLESS)), "bfg"))


def test_a_sheet_with_full_stats_and_a_block_of_weapons():
    game = Importer("bfg").read(
        "Ship;Class;Type;Hits;Speed;Prow Armor;Side Armor;Rear Armor;Damage\nPike;Refit;Light Cruiser;6;20;6+;5+;4+;2\n"
        "Weapons\nShip;Weapon;Range;Firepower;Arc\nPike;Broadside battery;45cm;6;\n;Torpedos;;D6+2;Front"
    )
    assert game.cells("Pike", "armour", "hits_left") == ("6+/5+/4+", "4")
    assert game.rows["Pike"]["weapons"] == "port battery 6@45; starboard battery 6@45; prow torpedoes D6+2@30"


def test_damage_and_losses_are_carried():
    game = Importer("bfg").read("A, Lunar, Ld 8\nB, Lunar\nC, Lunar")
    game.set("A", hits=3, criticals="bridge, fire x2", shields=3)
    game.set("B", status="blazing-hulk")
    game.set("C", status="disengaged")
    again = Importer("bfg").read(sheet("bfg", "Fleet", list(game.rows.values()), "csv")[1])
    assert (again.names, again["A"], again["C"]["status"]) == (["A", "C"], game["A"], "active")


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_squadron_of_unequal_crews_loads_as_it_was_saved(kind):
    game = Importer("bfg").read("A, Lunar, Ld 7\nB, Sword, Ld 6\nC, Lunar, Ld 9\nD, Sword, Ld 8")
    for name in game.names:
        game.set(name, squadron="Mixed")
    name, data = sheet("bfg", "Fleet", list(game.rows.values()), kind)
    again = Importer("bfg").read(data, name)
    assert [again.cells(name, "squadron", "leadership") for name in "ABCD"] == [("Mixed", ld) for ld in "7698"]
    assert "Mixed has more than one Leadership" in again.text


def test_a_ship_with_no_leadership_takes_its_squadron_s():
    game = Importer("bfg").read("A, Sword, Ld 6, squadron Blades\nB, Sword, squadron blades")
    assert (game.cells("B", "squadron", "leadership"), len(game.ruling.rolls)) == (("Blades", "6"), 0)


@pytest.mark.parametrize(
    ("firepower", "prow"), [(4, {"prow bombardment 3@30 LFR", "prow bays 2"}), (5, {"prow torpedoes 6"})]
)
def test_a_lost_default_is_the_built_in_class_s_unless_the_catalogue_differs(firepower, prow):
    free, required = [{"value": "0"}], [{"type": "min", "scope": "parent", "value": "1"}]
    options = [
        chosen(name, gun(name, stats), costs=free)
        for name, stats in (("Prow Torpedoes", "30;6;Front"), ("Prow Launch Bay", "20;2;-"))
    ]
    ship = chosen(
        "Strike Cruiser",
        hull("Cruiser;6;25;90;1;6+;2"),
        gun("Broadside Battery", f"30;{firepower};"),
        selectionEntryGroups=[{"name": "Prow", "constraints": required, "selectionEntries": options}],
    )
    (found,) = import_classes(Upload("marines.cat", as_xml(catalogue(ship)), "bfg")).classes
    assert set(map(str, found.weapons)) == {
        *prow,
        *(f"{side} battery {firepower}@30" for side in ("port", "starboard")),
    }


def test_bays_need_no_arc_and_a_commander_is_said_to_be_left_out():
    admiral = chosen("Fleet Commander", under=[chosen("Admiral", {"name": "Admiral", "typeName": "Commander"})])
    game = imported(
        admiral, chosen("Odd", hull("Cruiser;8;20;45;2;5+;2"), gun("Port Launch Bays", "30;2 Squadrons;n/a"))
    )
    assert game.cells("Odd", "weapons") == ("port bays 2",)
    assert "Commanders are left out: Admiral" in game.text


CRUISER = hull("Cruiser;8;20;45;2;5+;2")


def ruled(name, text=""):
    return {"name": name, "description": text}


@pytest.mark.parametrize(
    ("faction", "rule", "column", "value"),
    [
        ("Necrons", ruled("Portal"), "thrust", "1"),
        ("Orks", ruled("Soopa Enginez"), "thrust", "4"),
        ("Orks", ruled("Improved Thrusters"), "thrust", "3"),
        ("Navy", ruled("Advanced Engines"), "thrust", "5"),
        ("Navy", ruled("Swift", "They roll +5D6 when on All Ahead Full."), "thrust", "5"),
        ("Navy", ruled("Adrift", "Cannot take Burn Retros or All Ahead Full."), "thrust", "0"),
        ("Navy", ruled("Huge", "It is vast. It cannot use Come To A New Heading."), "traits", "ponderous"),
        ("Navy", ruled("Nimble", "It can use Come To New Heading."), "traits", "none"),
        ("Orks", ruled("Ram Prow"), "traits", "ork, prow-ram"),
        ("Orks", ruled("Drills", "They roll 2D6 against a ship when ramming."), "ram_dice", "2"),
        ("Tau", ruled("Prow Deflector"), "armour", "6+/5+/5+"),
        ("Navy", ruled("Power Ram") | {"hidden": "true"}, "traits", "none"),
    ],
)
def test_a_rule_is_read_from_its_name_or_its_text(faction, rule, column, value):
    force = {"catalogueName": faction, "selections": [chosen("Odd", CRUISER, rules=[rule])]}
    assert Importer("bfg").read(as_json(roster(forces=[force])), "a.json").cells("Odd", column) == (value,)


def test_a_rule_s_text_is_read_from_xml_too():
    xml = as_xml(roster(chosen("Odd", CRUISER, rules=[{"name": "Huge", "$text": "TEXT"}])))
    xml = xml.replace(b"TEXT", b"<description>It may not use Come to New Heading.</description>")
    assert Importer("bfg").read(xml, "a.ros").cells("Odd", "traits") == ("ponderous",)


def test_every_part_of_a_roster_is_used_or_listed():
    hidden = gun("Old Battery", "30;6;Left") | {"hidden": "true"}
    ship = chosen("Odd", CRUISER, hidden, rules=[ruled("Fatigue")], under=[chosen("Extra Turret")])
    squadron = chosen("Escort Squadron", under=[SWORDS, chosen("Veteran Crews")])
    game = imported(forces=[{"rules": [ruled("Gifts")], "selections": [ship, squadron, chosen("Extra Re-roll")]}])
    assert game.cells("Odd", "weapons") == ("none",)
    for note in ("“Old Battery” is hidden", "“Fatigue” is not used", "“Extra Turret” is not used", "listed: Gifts",
                 "“Veteran Crews” is not used", "not ships: “Extra Re-roll”", "No weapon was read"):  # fmt: skip
        assert note in game.text


@pytest.mark.parametrize(
    ("weapon", "read"),
    [
        (gun("Prow Gravitic Lanchers", "20-40cm;5;Front"), "prow torpedoes 5"),
        (gun("Starbord Ion Cannon", "30cm;1;Front/Right"), "starboard lance 1@30 FR"),
        (gun("Prow Weapons Battery", "45m;2;Front/Left/Fight"), "prow battery 2@45 LFR"),
        (gun("Pyro-acid Battery", "30cm;4;Left/Right"), "port battery 4@30; starboard battery 4@30"),
        (gun("Lightning Arc", "30cm;8;Left/Right"), "dorsal battery 8@30 LR"),
        (gun("Port Launch Bays", "20cm;3 Squadrons*;-"), "port bays 3"),
    ],
)
def test_other_fleets_weapons(weapon, read):
    assert imported(chosen("Odd", CRUISER, weapon)).cells("Odd", "weapons") == (read,)


def test_a_class_that_is_chosen_as_an_option_keeps_its_ship_s_name_and_crew():
    model = chosen("Mars Class Battlecruiser", CRUISER, gun("Prow Lance", "30;2;Front"))
    game = imported(chosen("Venerable Battlebarge", under=[model, chosen("Ldr 9")], customName="Old One"))
    assert game.cells("Old One", "class", "leadership", "squadron") == ("Mars", "9", None)


def test_a_catalogue_s_choice_of_armour_is_no_class():
    options = [chosen("Armour 5+", CRUISER, id="a"), chosen("Armour 6+", hull("Cruiser;8;20;45;2;6+;2"), id="b")]
    group = {"name": "Armour", "defaultSelectionEntryId": "b", "selectionEntries": options}
    ship = chosen("Cog", gun("Prow Lance", "30;2;Front"), selectionEntryGroups=[group])
    (found,) = import_classes(Upload("a.cat", as_xml(catalogue(ship)), "bfg")).classes
    assert (found.name, found.text("armour"), found.text("weapons")) == ("Cog", "6/6/6", "prow lance 2@30")


@pytest.mark.parametrize(("stats", "thrust"), [("", "1"), (", thrust 4", "4")])
def test_an_inertialess_drive_has_one_die_unless_more_are_given(stats, thrust):
    assert Importer("bfg").read(f"A, Lunar{stats}, traits inertialess").cells("A", "thrust") == (thrust,)


def test_shields_and_holofields_in_one_cell_are_both_read():
    game = Importer("bfg").read("name,class,shields\nA,Lunar,1 + holofields")
    assert game.cells("A", "shields", "traits") == ("1", "holofields")


def test_a_squadron_s_options_are_counted_before_each_ship_reads_them():
    with pytest.raises(Refusal, match="more than 100 options"):
        imported(chosen("Escort Squadron", under=[SWORDS, *[chosen("Option")] * 100]))
