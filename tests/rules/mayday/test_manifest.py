import pytest

from bot.fleets.export import sheet
from bot.rules.core import Refusal
from tests.support.fleets import Importer

HULL = ("tons", "config", "g", "jump", "armour", "beams", "missiles", "escort")
YAML = """---
components:
  - {type: Armor, range: '2', howMany: 1, label: 'AV=20. 2 Kinetic Plate'}
  - {type: Armor, range: '1', howMany: 1, label: 'AV=10. 1 Blast Plate'}
  - {type: Armor, range: 'R', label: Reflec}
  - {type: Weapon, label: Vd T1 Empty}
  - {type: Weapon, label: Vd T3 Sandcaster}
  - {type: Weapon, label: AR T2 Missile}
  - {type: Drive, label: Gravitic Drive-4 (H)}
  - {type: Drive, label: Jump Drive-1 (B)}
header: {shipname: No, missionLabel: Picket, qsp: %s, tons: 300, config: A}
"""
ACS = """--- 
ACS1.0: Mon Jan  1 10:00:00 2024
Mission: Patrol: Deep
QSP: EP-DU43
Name: Harrier
Tons: 400
Actual Tons: 410
Components:
 - HH0   U  1 00000 400   14  Unstreamlined Hull
 - AA1  42  1 00000  16    0  AV=42. 3 Kinetic Plate
 - WW1   -  2 00000   1  1.5  Vd T3 Pulse Laser
 - DD1  -1  1 00000   2    2  B Anti-Missile Screen
"""  # noqa: W291


def hull(game, name):
    return " ".join(game.cells(name, *HULL))


@pytest.mark.parametrize("qsp", ["D-CA01", "D-CundefinedA01"])
def test_shipyard_yaml(qsp):
    assert hull(Importer("mayday").read(YAML % qsp, "picket.yml"), "No") == "300 A 4 1 3 no yes no"


@pytest.mark.parametrize("name", ["harrier.acs", "harrier.acs.txt"])
def test_shipyard_text(name):
    second = ACS.replace("Harrier", "").replace("AV=42. 3", "Reflec").replace("\n", "\r")
    game = Importer("mayday").read(ACS + second, name)
    assert hull(game, "Harrier") == "400 U 4 3 3 yes no yes"
    assert hull(game, "Patrol: Deep") == "400 U 4 3 1 yes no yes"


@pytest.mark.parametrize(
    "components",
    [
        "Tons: 4800\n- 4800 . Lift body Hull 9.0 :HH0 L .....\n- 0 . Armor: 2 Blast Plate 0.0 ,HA.1 . .....\n"
        "- 9 . Mod Maneuver Drive Z9 (R11) 2.0 ,DM31 2 503B2\n- 1 2x Vd T2 Missile 1.0 :WW1 -1 .....",
        "- Hull 4800 1 290 D D 00000 0 Lifting Body Hull\n- Hull 48 1 48 N N 00000 1 Landing legs\n"
        "- Armor 3 1 0 N N 00000 1 AV=120. 2 EMP Charged\n- Drives 8 1 5 E H 954B2 1 Ult Maneuver Drive Z9 (R11)\n"
        "- Weapons 5 1 5 N N 00000 1 Bay KK Missile",
    ],
    ids=["codes last", "kinds first"],
)
def test_the_other_layouts_of_shipyard_text(components):
    game = Importer("mayday").read(f"ACS1.0: today\nQSP: CF-Z2L110\nName: Big\n{components}", "big.acs")
    assert hull(game, "Big") == "4800 L 11 0 2 no yes no"


def test_a_list_of_qsps():
    game = Importer("mayday").read("A2-BS12\nMarava, a2-bs12, armour 2\n2x EC-DU55 Gazelle\nLance (C-VS42), at 4")
    assert game.names == ["A2-BS12", "Marava", "Gazelle 1", "Gazelle 2", "Lance"]
    assert hull(game, "Marava") == "200 S 1 2 2 yes no no"
    assert (game.rows["Lance"]["tons"], game["Lance"]["at"]) == ("2000", "4")
    with pytest.raises(Refusal, match=r"^Line 2, item 1 \(class\): “H-U730” is not a QSP"):
        game.read("S-AL22\nH-U730")


def test_the_sides_start_apart_and_craft_wait_for_their_carrier():
    game = Importer("mayday", map="hexes").read("Wasp, Fighter, carrier Home\nHome, Corsair").read("Scout", side="Blue")
    assert (game["Home"]["at"], game["Scout"]["at"], game["Wasp"]["status"]) == ("1,1", "9,1", "carried")


def test_damage_crew_and_losses_are_carried():
    game = Importer("mayday").read("A, Corvette, pilot 998C7B Pilot-2 Jack-1, gunner 12\nB, Scout\nC, Scout")
    game.set("A", config="B", decompressed="yes", jump="no")
    game.set("B", status="surrendered")
    game.set("C", status="jumped")
    again = Importer("mayday").read(sheet("mayday", "Fleet", list(game.rows.values()), "csv")[1])
    assert (again.names, again.game.find("A")) == (["A", "C"], game.game.find("A"))
