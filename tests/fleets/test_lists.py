import pytest

from bot.rules.core import Refusal
from tests.support.fleets import Importer


@pytest.mark.parametrize(
    "line", ["2x Lunar", "2 x lunar", "2×Lunar", "2X LUNAR", "2xLunar", "Lunar x2", "Lunar (x2)", "Lunar, x2",
             "Ships\n2x Lunar",
             "- 2 Lunars", "1. 2x Lunar Class Cruiser (360 pts)", "Cruisers:\nLunar\n\n# spare\nLunar"],
)  # fmt: skip
def test_ways_to_ask_for_two(line):
    assert Importer("bfg").read(line).names == ["Lunar 1", "Lunar 2"]


@pytest.mark.parametrize(
    "line", ["Agrippa, Lunar, Ld 8", "Agrippa;lunar;LD8", "Agrippa\tLunar\tleadership: 8", "Lunar, Agrippa, ld=8",
             "Agrippa (Lunar), Ld 8", "Agrippa - Lunar, Ld 8", '"Agrippa", "Lunar", Ld 8,'],
)  # fmt: skip
def test_ways_to_name_a_ship(line):
    assert Importer("bfg").read(line).cells("Agrippa", "class", "leadership") == ("Lunar", "8")


def test_names_that_look_like_something_else():
    game = Importer("bfg").read(
        'Speed Demon, Cobra\n"Faith, Hope", Mars\nPhoenix 2, Sword\n7 Sins, Murder\nGothic, Mars'
    )
    assert game.names == ["Speed Demon", "Faith, Hope", "Phoenix 2", "7 Sins", "Gothic"]
    assert game["Gothic"]["class"] == "Mars"


def test_unnamed_ships_take_free_names_and_named_ones_must_be_free():
    game = Importer("bfg").read("Lunar\n2x Sword").read("Lunar\n2x Sword\nSword 4, Cobra", side="Blue")
    assert game.names == ["Lunar", "Sword 1", "Sword 2", "Lunar 1", "Sword 3", "Sword 5", "Sword 4"]
    with pytest.raises(Refusal, match=r"^Line 1, item 1 \(name\): .* already in the battle"):
        game.read("Sword 1, Mars")


def test_a_label_takes_the_items_after_it():
    game = Importer("bfg").read("Ram, Lunar, traits power ram, holofields, ld 9")
    assert game.cells("Ram", "traits", "leadership") == ("holofields, power-ram", "9")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Lunar\n2x Lunnar", r"^Line 2, item 1 \(class\): .*Did you mean Lunar"),
        ("A, Lunar, Ld 11", r"^Line 1, item 3 \(leadership\)"),
        ("A, Lunar, veteran", "^Line 1, item 3: “veteran” needs a label"),
        ("A, Lunar, Ld 8, Ld 9", "given twice"),
        ("x" * 1001, "1,000 characters"),
        ("Lunar\n" * 501, "500 lines"),
    ],
    ids=range(6),
)
def test_a_bad_line_is_named(text, cause):
    with pytest.raises(Refusal, match=cause):
        Importer("bfg").read(text)


def test_a_list_as_it_is_posted_in_a_channel():
    game = Importer("bfg").read('- 1x Lunar class cruiser "Agrippa" (180 pts)\n- 2 Swords - 70pts\nMars: “Imperious”')
    assert game.names == ["Agrippa", "Sword 1", "Sword 2", "Imperious"]


def test_an_unknown_class_gets_advice_that_suits_a_file():
    with pytest.raises(Refusal, match=r"no class called “Qqq”\. Use one such as .*, or delete the line\."):
        Importer("bfg").read("Qqq")


@pytest.mark.parametrize(
    "line", ["Lunar Class Cruiser - Agrippa, Ld 8", "Lunar Class Cruiser Agrippa (Ld 8)", "Lunar (Agrippa), Ld 8 - 180",
             "Agrippa (Lunar, Ld 8)", "Lunar Class Cruiser [180pts]: Agrippa (Ldr 8)", "Agrippa, Lunar 180, Ld 8",
             "Agrippa, Lunar, Ld 8, 180", "Agrippa - Lunar Class Cruiser (Nova Cannon) - 200, Ld 8"],
)  # fmt: skip
def test_what_follows_a_class_is_read(line):
    assert Importer("bfg").read(line).cells("Agrippa", "class", "leadership") == ("Lunar", "8")


@pytest.mark.parametrize(
    ("key", "line", "names", "note"),
    [
        ("bfg", "Lunar, 180", ["Lunar"], "“180” is read as points"),
        ("bfg", "Lunar, Nova Cannon", ["Nova Cannon"], "“Nova Cannon” is read as a name, and not as a refit"),
        ("bfg", "Lunar (180)", ["Lunar"], "“180” is read as points"),
        ("bfg", "Gothic Class Cruiser x2 - 360", ["Gothic 1", "Gothic 2"], "“360” is read as points"),
        ("bfg", "Sword Class Frigates (2) 70 pts", ["Sword 1", "Sword 2"], "35 points each"),
        ("bfg", "Lunar (180 pts) - 200", ["Lunar"], "“200” is read as points, which are not used"),
        ("acta", "Omega - 2 pts", ["Omega"], "“2 points” is read as points, which are not used"),
        ("bfg", "Lunar Class Cruiser with Nova Cannon", ["Lunar"], "“with Nova Cannon” is not used"),
        ("bfg", "Lunar (Power Ram) (🚀)", ["🚀"], "“Power Ram” is not used"),
        ("bfg", "Gothic - Mars", ["Gothic"], "“Gothic” is read as a name"),
        ("bfg", "Cruisers:\nLunar: Faith - Hope", ["Faith - Hope"], "not ships: “Cruisers:”"),
        ("bfg", "Sword 2, size escort, hits 1, speed 20, armour 5", ["Sword 2"], "Turn 45"),
        ("acta", "Omega Class Destroyer - Agamemnon (refitted) (CQ 5) 2", ["Agamemnon (refitted)"], "“2” is read as"),
        ("mayday", "Scout Class Courier x2", ["Scout 1", "Scout 2"], "“Courier” is not used"),
        ("battlestations", "Scout (Redoubt)\nFighter (2), size 4", ["Redoubt", "Fighter 1", "Fighter 2"], "“4” under"),
    ],
)
def test_every_part_of_a_line_is_used_or_listed(key, line, names, note):
    game = Importer(key).read(line)
    assert game.names == names
    assert note in game.text


@pytest.mark.parametrize(
    "line",
    ["Lunar Class Cruiser and 3 Swords", "Lunar Class Cruiser, Gothic Class Cruiser", "Lunar (2) Gothic (1)",
     "Lunar, 3x Sword", "Lunar + Gothic"],
)  # fmt: skip
def test_a_second_ship_on_a_line_is_refused(line):
    with pytest.raises(Refusal, match="looks like a second ship"):
        Importer("bfg").read(line)


@pytest.mark.parametrize(
    "text",
    ["++ Fleet (Imperial Navy) [215pts] ++\n+ Cruisers +\nLunar Class Cruiser [180pts]: Ldr 8",
     "Lunar Class Cruiser [180pts]\n\nCreated with BattleScribe (https://battlescribe.net)",
     "# ++ Main Force ++ [180 pts]\n## Cruisers\nLunar Class Cruiser [180 pts]"],
)  # fmt: skip
def test_a_builder_s_text_export_is_named_with_the_file_to_send(text):
    with pytest.raises(Refusal, match=r"builder's text export.*\.rosz"):
        Importer("bfg").read(text)


@pytest.mark.parametrize(
    ("line", "points"),
    [("Lunar 200", "200"), ("Lunar, 200", "200"), ("Lunar [200pts]", "200"), ("Lunar, cost 200", "200"),
     ("Lunar, Ld 8 - 200", "200"), ("2x Lunar - 400", "200"), ("2x Sword, 50 pts each", "50"), ("Lunar", "180")],
)  # fmt: skip
def test_a_line_s_points_are_what_its_ships_are_worth(line, points):
    assert {row["points"] for row in Importer("bfg").read(line).rows.values()} == {points}


def test_points_in_a_label_are_not_a_cost():
    assert Importer("bfg").read("A, Lunar, points 180, hit points 6").cells("A", "hits") == ("6",)


def test_a_yaml_design_under_another_name_is_not_taken_for_a_list():
    with pytest.raises(Refusal, match=r"YAML design.*ends in \.yml"):
        Importer("mayday").read("---\ncomponents:\n  - type: Hull\nheader:\n  qsp: S-AL22", "message.txt")


@pytest.mark.parametrize(
    "line", ["+ Agrippa, Lunar", "> - Agrippa, Lunar", "•Agrippa, Lunar", "◦ Agrippa, Lunar", "- [x] Agrippa, Lunar",
             "a) Agrippa, Lunar", "`Agrippa, Lunar`", "```Agrippa, Lunar```", "Lunar / Agrippa", "Agrippa / Lunar"],
)  # fmt: skip
def test_a_list_s_own_marks_are_no_part_of_a_name(line):
    assert Importer("bfg").read(line).cells("Agrippa", "class") == ("Lunar",)


@pytest.mark.parametrize(
    ("line", "points"),
    [
        ("A, Lunar 1,080 pts", "1080"),
        ("A, Lunar, points 1,080", "1080"),
        ("A,Lunar,shields 2,190 pts", "190"),
        ("A - Lunar Ld 8,190 pts", "190"),
    ],
)
def test_points_with_a_comma_in_them(line, points):
    assert Importer("bfg").read(line).cells("A", "points") == (points,)
