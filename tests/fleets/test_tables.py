import pytest

from bot.fleets.jobs import Upload, import_classes
from bot.rules.core import Refusal
from tests.support.files import workbook
from tests.support.fleets import Importer

CLEAN = "name,class,leadership,speed\nÉtoile,Lunar,8,25\nBlade,Sword,7,\n"


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r").encode("cp1252"),
        CLEAN.replace(",", "\t").replace("25", "2.5E+01").encode("utf-16"),
        "sep=;\n" + CLEAN.replace(",", ";").replace("8", "8,0"),
        "Fleet of Ann,,\nName:,Ann\n\n,,,\n" + CLEAN + ",,,\nTotal,,15,\n# draft\n",
        " Ship Name , CLASS ,Ld.,Speed （cm）,Points\n"
        " Étoile ,lunar class cruiser, 8 ,25 cm,180\nBlade,SWORDS,7,N/A,35\n,,,,215",
        ',Class,Name,LD,Speed\n1,"Lunar","Étoile",8.0,="25"\nEscorts\n,Class,Name,LD,Speed\n2,Sword,Blade,7',
        "| name | class | ld | speed |\n|---|---|---|---|\n| Étoile | Lunar | 8 | 25 |\n| Blade | Sword | 7 | |",
        workbook(Notes=[["Bring dice"]], Big=[["name", "class", "Ld", "speed"], ["Étoile", "Lunar", 8, 25.0]],
                 Small=[["Escorts"], [], ["ld", "class", "ship"], [7, "Sword", "Blade"]]),
    ],
    ids=["windows", "mac", "unicode text", "semicolons", "titles", "spellings", "blocks", "markdown", "workbook"],
)  # fmt: skip
def test_a_sheet_as_people_save_it_gives_the_same_ships(saved):
    game = Importer("bfg").read(saved)
    assert game.rows == Importer("bfg").read(CLEAN).rows
    assert game.cells("Étoile", "class", "leadership", "speed") == ("Lunar", "8", "25")


def test_what_was_left_out_or_assumed_is_listed():
    text = Importer("bfg").read("My fleet\nname,class,Leadrship\nAgrippa,Lunar Class Cruiser,8").text
    for line in ("“My fleet”", "not used: Leadrship", "is the class Lunar", "Leadership is rolled"):
        assert line in text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,class\n\nA,Lunar\nB,Lunnar", r"^Line 4, column B \(class\): .*Did you mean Lunar"),
        ("name,class,Ld\nA,Lunar,eleven", r"^Line 2, column C \(Ld\): “eleven”"),
        ("name,class,hits\nA,Lunar,7.5", r"^Line 2, column C \(hits\)"),
        ("name,class\nA,", r"^Line 2, column B \(class\): There is no class"),
        ("name,class,ld\n,,8", r"^Line 2, column A \(name\): There is no name and no class"),
        ("name,class\nA,Lunar\na,Mars", r"^Line 3, column A \(name\): .* from line 2"),
        (f"name,class\n{'A' * 41},Lunar", r"^Line 2, column A \(name\): .* 40 characters"),
        ("name,class\nFaith, Hope,Lunar", "^Line 2, column C: “Lunar” has no header"),
        ("name,class,ld,Leadership\nA,Lunar,7,8", r"^Line 1: Both column C \(ld\) and column D"),
        ("class,qty\nLunar,-1", r"^Line 2, column B \(qty\)"),
        ("class,qty\nLunar,150\nMars,51", "201 units"),
        ("name,class\n", "no ships"),
        ("class,qty\nLunar,0", "count of 0"),
        ("name,class\nA,Lunar\nship,weapon,range,str\nB,Lance,30,2", r"^Line 4, column A \(ship\): No ship"),
        ("name,class,hull,damage\nA,Omega,6,48", "another game, A Call to Arms"),
        ("name,class\n" + "A,Lunar\n" * 5001, "5,000 lines"),
    ],
    ids=range(16),
)
def test_a_bad_row_is_named_and_nothing_is_added(text, cause):
    game = Importer("bfg")
    with pytest.raises(Refusal, match=cause):
        game.read(text)
    assert not game.names


def test_a_workbook_names_the_sheet():
    with pytest.raises(Refusal, match=r"^Sheet “Two”, line 2, column B \(ld\)"):
        Importer("bfg").read(workbook(One=[["class"], ["Lunar"]], Two=[["class", "ld"], ["Mars", 12]]))


@pytest.mark.parametrize(
    ("key", "text", "classes"),
    [
        ("bfg", "Ship,Qty\nLunar,1\nLunar,1\nSword Frigate,2", {"Lunar 1": "Lunar", "Lunar 2": "Lunar",
                                                          "Sword 1": "Sword", "Sword 2": "Sword"}),
        ("bfg", "Name,Type\nAgrippa,Lunar", {"Agrippa": "Lunar"}),
        ("bfg", "Ship,Name\nLunar,Agrippa", {"Agrippa": "Lunar"}),
        ("bfg", "Type,Model,Points\nCruiser,Lunar,180", {"Lunar": "Lunar"}),
        ("bfg", "Name,Class,Model\nAgrippa,Lunar,Mars", {"Agrippa": "Lunar"}),
        ("bfg", "Name,Type,Hits,Speed,Armour\nA,Strike cruiser,6,25,6", {"A": "custom"}),
        ("acta", "Name,Hull\nAgamemnon,Omega", {"Agamemnon": "Omega"}),
        ("acta", "Ship Type,Qty\nOmega,1", {"Omega": "Omega"}),
        ("mayday", "Ship,Qty\nA2-BS12,1", {"A2-BS12": "A2-BS12"}),
        ("battlestations", "Name,Type\nRedoubt,Scout\nDart,fighter", {"Redoubt": "Scout", "Dart": None}),
    ],
)  # fmt: skip
def test_a_class_is_found_under_any_usual_heading(key, text, classes):
    assert {name: row.get("class") for name, row in Importer(key).read(text).rows.items()} == classes


@pytest.mark.parametrize(
    ("key", "text", "note"),
    [
        ("bfg", "name,class\nA,Lunar Class Cruiser x2", "“x2”, after the class, is not used"),
        ("bfg", "class,Hits (crippled)\nLunar,4", "“Hits (crippled)” as hits"),
        ("bfg", "class,qty\nLunar,1\nMars,0", "A count of 0, and so left out: Mars"),
        ("bfg", "class,type,hits\nLunar,Cruiser/6,7", "“6” under size is not used"),
        ("bfg", "class,type\nLunar,Cruiser (veteran)", "“veteran” under size is not used"),
        ("bfg", "class,armour\nLunar,5+ (4+ against ordnance)", "“4+ against ordnance” under armour is not used"),
        ("bfg", "class,hits left,damage\nLunar,5,1", "Damage 1 is not used"),
        ("bfg", "class,ld\nLunar,8\nship,weapon,range,str,arc\nLunar,Lance,30,2,Left/Rihgt", "“Rihgt” in “Lance”"),
        ("acta", "class,turns,angle\nOmega,2/45,90", "“90” under turn_angle is not used"),
        ("acta", "class,shields,max shields\nOmega,4,10", "“4” under shields is not used"),
        ("acta", "class,crew threshold\nNial,3", "“3” under crew_threshold is not used"),
        ("acta", 'class,weapons\nOmega,"Laser, fore, 18, 4, Beam 2"', "The number in “Beam 2” is not used"),
        ("battlestations", "name,kind,luck\nRedoubt,ship,3", "“3” under luck is not used for a starship"),
    ],
)
def test_every_part_of_a_cell_is_used_or_listed(key, text, note):
    assert note in Importer(key).read(text).text


def test_a_sheet_of_classes_lists_the_columns_of_single_ships():
    found = import_classes(Upload("a.csv", b"name,class,hits,ld\nRefit,Lunar,9,8", "bfg"))
    assert "Columns not used, since they belong to one ship: leadership." in found.assumed


@pytest.mark.parametrize(("ships", "weapons", "cause"), [(1, 51, "than 50 weapons"), (2400, 2400, "20,000 weapons")])
def test_weapons_are_counted_before_they_are_read(ships, weapons, cause):
    text = "name,class\n" + "A,Lunar\n" * ships + "ship,weapon,range,str\n" + "Lunar,battery,30,6\n" * weapons
    with pytest.raises(Refusal, match=cause):
        Importer("bfg").read(text)
