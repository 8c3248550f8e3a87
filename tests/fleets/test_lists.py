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
        ("A, Lunar, 8", "^Line 1, item 3: “8” needs a label"),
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
