"""Typed stats, custom craft, edits by hand, scenarios and pickup rulings."""

from fractions import Fraction

import pytest

from bot.rules.acta import SYSTEM
from bot.rules.acta.classes import read_track
from bot.rules.acta.dance import SkinDance, crash_chance, dance_check
from bot.rules.acta.flights import Escort
from bot.rules.acta.muster import Add
from bot.rules.acta.traits import is_known, ship_traits, weapon_traits
from bot.rules.acta.weapons import read_weapon, read_weapons
from bot.rules.core import Play, Refusal
from bot.rules.core.edits import SetField
from tests.support.rules import Rules


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Adaptive Armor; Dodge +4; Self-repair 1", "Adaptive Armour, Dodge 4+, Self-Repairing 1"),
        ("Super Maneuverable; Self Repair:3d6", "Super-Manoeuvrable, Self-Repairing 3D6"),
        ("aaf5, stealth (5+), SHIELDS 20/10,", "Advanced Anti-Fighter 5, Stealth 5+, Shields 20/10"),
        ("Dodge 4+, dodge 3", "Dodge 3+"),
    ],
)
def test_ship_traits_take_any_spelling(typed, read):
    assert ", ".join(ship_traits(typed)) == read
    assert ship_traits(read) == ship_traits(typed)


def test_weapons_take_any_spelling():
    weapon = read_weapon("Laser", "Boresight Aft", '18"', "4 AD", "Super Armor Piercing; Mini Beam; Slow Loading")
    assert (weapon.label, weapon.range, weapon.profile) == (
        "Laser (aft boresight)",
        18,
        "4 AD, Super AP, Mini-Beam, Slow-Loading",
    )
    assert [gun.label for gun in read_weapons("Gun, F, 8, 2; gun, front, 8, 2")] == ["Gun (fore)", "gun 2 (fore)"]


@pytest.mark.parametrize(
    ("read", "typed", "advice"),
    [
        (ship_traits, "Agil", "Did you mean Agile"),
        (ship_traits, "Dodge", "from 2 to 6"),
        (ship_traits, "Interceptors 2d6", "needs a score"),
        (weapon_traits, "Presise", "Did you mean Precise"),
        (read_weapons, "Laser 4", "name, arc, range"),
        (read_weapons, "Laser, up, 4, 4", "no arc"),
        (read_track, "10/10", "from 0 to 9"),
        (read_track, "75/20/40", "such as 48/10"),
    ],
)
def test_bad_stats_are_explained(read, typed, advice):
    with pytest.raises(Refusal, match=advice):
        read(typed)


def test_unknown_traits_can_be_kept_but_no_built_in_class_has_one():
    assert [is_known(trait) for trait in ship_traits("Haunted 3, AF 2", keep_unknown=True)] == [False, True]
    for craft in SYSTEM.classes.values():
        assert all(map(is_known, (*craft.traits, *(trait for gun in craft.weapons for trait in gun.traits))))


def test_overrides_amend_a_class_and_are_marked(game):
    game.do(Add(name="Odd", ship_class="white star", side="ISA", hull=5, damage="14", traits="no Agile, Dodge 3"))
    craft = game.game.find("Odd")
    assert (str(craft.stats.damage), craft.dodge, "Agile" in craft.stats.traits) == ("14/3", 3, False)
    assert "* Differs from its class: damage and traits." in SYSTEM.sheet(game.game, craft)


def test_craft_need_no_class(game):
    assert "Choose a class" in game.refused(Add(name="X", side="ISA")).message
    assert "needs damage" in game.refused(Add(name="X", side="ISA", hull=4)).message
    game.do(Add(name="Base", side="ISA", hull=4, damage="40", traits="Space Station"))
    game.do(Add(name="Kite", side="ISA", hull=3, kind="flight", count=2, skin_dancer=True))
    game.do(Add(name="Twin", side="ISA", stats=SYSTEM.classes["Nova"]))
    assert [game[name]["kind"] for name in ("Base", "Kite 2", "Twin")] == ["station", "flight", "ship"]


def test_a_ship_has_four_friendly_escorts_at_most(game):
    game.do(Add(name="Wing", ship_class="Nial", side="ISA", count=4))
    for number in range(1, 5):
        game.do(Escort(flight=f"Wing {number}", ship="Alpha"))
    assert {game.refused(Escort(flight=flight, ship="Alpha")).rule for flight in ("Red", "Fury")} == {"S18"}
    game.do(Escort(flight="Wing 1"))
    assert list(SYSTEM.situation(game.game))[1:] == ["Close escort to Alpha: Wing 2, Wing 3 and Wing 4"]


def test_a_dance_can_be_recorded_by_hand(game):
    assert "contact" in game.refused(SetField(unit="Alpha", field="dance", value="dancing")).message
    game.set("Alpha", contact="Talon", dance="dancing")
    assert list(SYSTEM.situation(game.game))[1:] == ["Skin dancing on Talon: Alpha"]
    game.set("Talon", status="destroyed")
    assert (game["Alpha"]["dance"], game["Alpha"]["contact"]) == ("none", None)


def test_damage_set_by_hand_strikes_and_restores_a_ship(game):
    game.set("Talon", damage=0)
    assert (game["Talon"]["status"], game["Talon"]["crippled"]) == ("adrift", True)
    game.set("Talon", damage=6)
    assert (game["Talon"]["status"], game["Talon"]["crippled"]) == ("active", False)


@pytest.mark.parametrize(
    ("dancer", "target", "escorts", "sixths"),
    [
        ("Alpha", "Lexington", 0, 3),
        ("Alpha", "Agamemnon", 0, 4),
        ("Alpha", "Agamemnon", 2, 2),
        ("Red", "Lexington", 0, 2),
    ],
)
def test_the_odds(game, dancer, target, escorts, sixths):
    check = dance_check(game.game.find(dancer), game.game.find(target), escorts, SYSTEM.defaults.__getitem__)
    assert (check.chance, crash_chance(check)) == (Fraction(sixths, 6), Fraction(1, 6))


@pytest.mark.parametrize("scenario", [key for key, each in SYSTEM.scenarios.items() if not each.map])
def test_each_scenarios_hint_can_be_played(scenario):
    game = Rules(SYSTEM, scenario=scenario)
    dancers, target = SYSTEM.scenarios[scenario].hint.removeprefix("/skindance dancer:").split(" target:")
    game.do(SkinDance(dancer=dancers, target=target), "6 " * len(dancers.split(",")), by=1)
    assert game["Alpha"]["contact"] == target


def test_a_pickup_stages_twins_and_warns_before_the_roll():
    game = Rules(SYSTEM)
    play = Play(SYSTEM, game.game, game.context())
    staged = SkinDance(dancer="white star", target="White Star", escorts=2).stage(play)
    assert (staged.action.dancer, staged.action.target) == ("White Star A", "White Star B")
    assert [box.key for box in staged.form][:3] == ["dancer_cq", "dancer_damage", "target_damage"]
    staged.action.preview(play)
    assert "cannot succeed" in play.written("").model_dump_json()
