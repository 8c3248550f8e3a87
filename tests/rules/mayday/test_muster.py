import pytest

from bot.rules.core import Refusal
from bot.rules.mayday import SYSTEM
from bot.rules.mayday.classes import CLASSES, ShipClass
from bot.rules.mayday.crew import read_hand
from bot.rules.mayday.muster import AddBody, AddShip
from tests.rules.mayday.battles import Battle


@pytest.mark.parametrize(
    ("qsp", "tons", "size", "config", "g", "jump", "escort"),
    [
        ("A2-BS12", 200, 7, "S", 1, 2, False),
        (" ec–du55", 400, 7, "U", 5, 5, True),
        ("VEKU64", 1000, 7, "U", 6, 4, True),
        ("V-ZC11", 2400, 7, "C", 1, 1, False),
        ("Q-3S60", 30, 6, "S", 6, 0, False),
    ],
)
def test_a_qsp_is_a_whole_ship(qsp, tons, size, config, g, jump, escort):
    ship = ShipClass.from_qsp(qsp)
    assert (ship.tons, ship.size, ship.config, ship.g, ship.jump, ship.escort) == (tons, size, config, g, jump, escort)
    assert (ship.armour, ship.beams, ship.missiles) == (1, True, False)


@pytest.mark.parametrize("qsp", ["", "A-IS11", "A-0S11", "A-BX11", "A-BS1", "Scout"])
def test_a_bad_qsp_is_refused_with_an_example(qsp):
    with pytest.raises(Refusal, match="A2-BS12"):
        ShipClass.from_qsp(qsp)


@pytest.mark.parametrize("design", [design for design in CLASSES.values() if design.qsp], ids=lambda d: d.name)
def test_each_class_agrees_with_its_qsp(design):
    bare = ShipClass.from_qsp(design.qsp)
    assert (bare.tons, bare.config, bare.jump, bare.escort) == (design.tons, design.config, design.jump, design.escort)
    assert bare.g in (0, design.g)


@pytest.mark.parametrize(
    ("typed", "role", "target", "skill"),
    [
        ("12", "pilot", 12, 5),
        ("5", "pilot", 5, 0),
        ("998C7B Pilot-2 Gunner-1", "pilot", 11, 2),
        ("998C7B, Pilot-2, Gunnery 1", "gunner", 10, 1),
        ("998c7b pilot-2", "engineer", 12, 0),
        ("998C7B Astrogation-1 Jack-of-all-Trades-2", "astrogator", 13, 3),
        ("777777", "gunner", 10, 3),
        ("7A7777-4", "gunner", 14, 4),
    ],
)
def test_crew_are_numbers_or_characters(typed, role, target, skill):
    hand = read_hand(typed, role)
    assert (hand.target, hand.skill) == (target, skill)


@pytest.mark.parametrize(
    "typed", ["0", "-3", "expert", "998C7", "998C7B Pilot", "777777 Pilot-16", "123", "998C7B" + "a" * 90]
)
def test_unreadable_crew_are_refused(typed):
    with pytest.raises(Refusal, match="Skills stop at 15" if "-16" in typed else "will not do for the pilot"):
        read_hand(typed, "pilot")


def test_one_character_can_crew_every_post():
    battle = Battle().red("Solo", 0, crew="798C7B Pilot-2 Fleet Tactics-3", gunner="8")
    assert [battle["Solo"][key] for key in ("pilot", "gunner", "engineer", "tactics")] == [11, 8, 12, 3]


def test_changes_to_a_class_are_marked():
    battle = Battle().red("Tough", 0, class_name="scout", armour=3)
    assert "Differs from its class: armour 3, not 1." in SYSTEM.sheet(battle.game, battle.game.find("Tough"))


def test_a_whole_class_can_be_added_several_times():
    battle = Battle()
    battle.do(AddShip(name="Hulk", side="Red", at="2", count=2, design=ShipClass(name="H", tons=2500, config="P", g=1)))
    assert battle.game.find("Hulk 2").design.size == 8


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"at": "0"}, "Say what the ship is"),
        ({"qsp": "S-AL22"}, "Say where the ship starts"),
        ({"at": "5,3", "qsp": "S-AL22"}, "is not a band"),
        ({"at": "0", "qsp": "S-AL22", "velocity": "NE"}, "“NE” will not do"),
        ({"at": "0", "qsp": "S-AL22", "armour": 0}, "from 1 to 30"),
        ({"at": "0", "qsp": "S-AL22", "carrier": "Mother"}, "too big to be carried"),
        ({"at": "0", "class_name": "Fighter", "carrier": "Enemy"}, "not on the side of New"),
    ],
)
def test_bad_ships_are_refused(options, why):
    battle = Battle().red("Mother", 0).blue("Enemy", 0)
    assert why in battle.refused(AddShip(name="New", side="Red", **options)).message


def test_only_a_gm_adds_after_set_up():
    battle = Battle(strict=True).red("A", 0).blue("B", 3).until(1)
    assert battle.refused(AddShip(name="C", at="0", qsp="S-AL22"), by=1).rule == "T4"
    assert battle.refused(AddBody(name="Rock", kind="asteroid", at="0"), by=1).rule == "T4"
