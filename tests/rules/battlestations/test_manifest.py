import pytest

from bot.fleets.export import sheet
from bot.rules.core import Refusal
from tests.support.fleets import Importer

LIST = "Ace, pilot, piloting 4, luck 3\nHome, Scout, at 3,5, bays 2, guns 2\n3x Fighter\nAway, ship\nDoc, hp 9"


def test_fighters_and_crew_go_aboard_the_ship_above_them():
    game = Importer("battlestations").read(LIST)
    assert [game[f"Fighter {n}"]["status"] for n in (1, 2, 3)] == ["bay", "bay", "cargo"]
    assert (game["Home"]["at"], game["Home"]["guns"], game["Doc"]["aboard"]) == ("3,5", 2, "Away")
    assert game.cells("Ace", "aboard", "profession", "piloting", "luck") == ("Home", "pilot", "4", "3")


def test_a_word_alone_must_be_a_class():
    with pytest.raises(Refusal, match="Did you mean Scout"):
        Importer("battlestations").read("2x Scuot")


def test_crew_board_their_sides_starship_or_else_start_in_space():
    assert "With no starship, in space at 1,1" in Importer("battlestations").read("Ace, pilot").text
    assert Importer("battlestations").read("Home, ship").read("Ace, pilot")["Ace"]["aboard"] == "Home"


def test_damage_and_losses_are_carried_and_survivors_find_a_ship():
    game = Importer("battlestations").read(LIST)
    game.set("Home", hull_damage=7, bay_2="slagged")
    game.set("Fighter 1", damage=2)
    game.set("Ace", hp=-1)
    game.set("Away", status="destroyed")
    again = Importer("battlestations").read(sheet("battlestations", "Fleet", list(game.rows.values()), "csv")[1])
    assert "Away" not in again.names
    assert (again["Home"]["hull_damage"], again["Home"]["bay_2"], again["Fighter 1"]["damage"]) == (7, "slagged", 2)
    assert (again["Ace"], again["Doc"]["aboard"]) == (game["Ace"], "Home")
