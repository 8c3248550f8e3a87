import pytest

from bot.fleets.export import sheet
from bot.rules.core import Refusal
from tests.support.fleets import Importer

SHEET = """OUR SHIPS,,,
 Faction,Name,Class,Hull,Damage,Damage Threshold,Crew,Crew Threshold,Turns,Turn Angle (deg),Crew Quality,Shield Max,\
Shield Regen Rate,Ship Traits
 Old Ones,Leviathan,Ancient,6,90,20,0,0,0,0,N/A,12,4,Super Maneuverable; Self Repair:2d6; Psychic Scream
 Alliance,White Star,Frigate,5,11,3,12,3,2,90,Elite,0,0,Adaptive Armor; Dodge +4
,,,
 GUNS,,,
 Faction,Ship Name,Ship Class,Weapon Name,Arc,Range,Attack Dice,Weapon Traits
 Old Ones,Leviathan,Ancient,Cutter,Boresight Forward,20,5,Beam; Armor Piercing; Scary
 Old Ones,Leviathan,Ancient,,Rear,10,2,
"""


def test_a_fan_s_sheet():
    game = Importer("acta").read(SHEET)
    assert game.cells("Leviathan", "class", "damage", "damage_threshold", "crew") == ("Ancient", "90", "20", "none")
    assert game["Leviathan"]["traits"] == "Super-Manoeuvrable, Self-Repairing 2D6, Psychic Scream, Shields 12/4"
    assert game.rows["Leviathan"]["weapons"] == "Cutter, boresight, 20, 5, Beam, AP, Scary; Weapon, aft, 10, 2"
    assert "“Psychic Scream” is kept, but not applied" in game.text


def test_a_ship_named_for_a_class_gets_what_the_sheet_leaves_out_and_is_marked():
    game = Importer("acta").read(SHEET)
    assert game.cells("White Star", "skin_dancer", "cq", "speed", "damage") == ("yes", "6", "15", "11")
    assert set(game.game.find("White Star").altered) == {"cq", "damage", "traits"}


def test_a_bad_weapon_is_named():
    with pytest.raises(Refusal, match=r"^Line 9, column E \(Arc\)"):
        Importer("acta").read(SHEET.replace("Rear", "Up"))


def test_a_flight_needs_no_damage():
    assert Importer("acta").read("name,hull,dogfight\nDart,4,+2").cells("Dart", "kind", "dogfight") == ("flight", "2")


def test_damage_and_losses_are_carried():
    game = Importer("acta").read(SHEET).read("A, Omega, cq veteran\nB, Nial")
    critical = next(field for field in game.system.fields(game.game, game.game.find("A")) if field.name == "criticals")
    game.set("A", damage=9, crew=30, criticals=critical.value.examples[1], lost_traits="Jump Engine")
    game.set("B", status="destroyed")
    again = Importer("acta").read(sheet("acta", "Fleet", list(game.rows.values()), "csv")[1])
    assert {name: again[name] for name in again.names} == {name: game[name] for name in game.names[:3]}
    assert (again["A"]["crippled"], again["A"]["cq"]) == (True, 5)
