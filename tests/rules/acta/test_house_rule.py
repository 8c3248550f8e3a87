"""Each clause of Skin Dancing, in the order of the table in docs/acta.md."""

import pytest

from bot.rules.acta import SYSTEM
from bot.rules.acta.crew import CloseBlastDoors
from bot.rules.acta.dance import SkinDance
from bot.rules.acta.explosions import Blast
from bot.rules.acta.fire import Fire
from bot.rules.acta.flights import AntiFighter, Dogfight, Engage, Escort
from bot.rules.acta.muster import Add
from bot.rules.acta.reports import Damage, Moved
from bot.rules.core.edits import Remove
from bot.rules.core.phases import JumpToPhase

DANCERS = {"White Star", "White Star II", "Blue Star", "Nial", "Tishat", "Flyer", "Shial", "White Star Fighter"}


def dance(dancer="Alpha", target="Lexington", **options):
    return SkinDance(dancer=dancer, target=target, **options)


def shot(attacker, target, dice=1, traits=None):
    return Fire(attacker=attacker, target=target, dice=dice, traits=traits)


def needs(game):
    """The face that the first die of the last ruling had to show."""
    roll = game.ruling.rolls[0]
    return roll.need - sum(modifier.amount for modifier in roll.modifiers)


@pytest.mark.parametrize("ship_class", SYSTEM.classes)
def test_only_the_named_classes_may_try(game, ship_class):
    game.do(Add(name="New", ship_class=ship_class, side="ISA"))
    if ship_class in DANCERS:
        game.do(dance("New"), "6")
        assert game["New"]["dance"] == "dancing"
    else:
        assert game.refused(dance("New")).rule == "S1"


@pytest.mark.parametrize(
    ("field", "value"), [("status", "adrift"), ("criticals", "Bridge hit"), ("blast_doors", "yes")]
)
def test_it_is_a_special_action(game, field, value):
    game.set("Alpha", **{field: value})
    assert game.refused(dance()).rule == "S3"


def test_a_flight_computer_covers_a_skeleton_crew_and_crippling_is_no_bar(game):
    game.set("Alpha", crew=2, damage=2)
    game.set("Bravo", crew=2, lost_traits="Flight Computer")
    game.do(dance(), "4")
    assert game["Alpha"]["dance"] == "dancing"
    assert game.refused(dance("Bravo")).rule == "S3"
    assert game.refused(CloseBlastDoors(ship="Alpha")).rule == "ACTA2"


def test_the_target_is_one_enemy_ship(game):
    game.set("Talon", status="hulk")
    assert {game.refused(dance(target=name)).rule for name in ("Fury", "Bravo", "Alpha", "Talon")} == {"S6"}
    game.do(dance(), "4")
    entry = game.serial
    assert game.refused(dance("Captured", "Alpha")).rule == "S7"
    again = game.refused(dance(target="Agamemnon"))
    assert (again.rule, again.entry) == ("S5", entry)


@pytest.mark.parametrize(
    ("dancer", "face", "result"),
    [("Alpha", 4, "dancing"), ("Alpha", 3, "failed"), ("Red", 5, "dancing"), ("Red", 4, "failed")],
)
def test_a_ship_needs_nine_and_a_flight_five(game, dancer, face, result):
    game.do(dance(dancer), str(face))
    assert (game[dancer]["dance"], game[dancer]["contact"]) == (result, "Lexington")
    assert "keeps its heading" in game.text


@pytest.mark.parametrize(
    ("target", "edits", "bonus"),
    [
        ("Outpost", {}, 2),
        ("Outpost", {"criticals": "Engines dead"}, 2),
        ("Agamemnon", {}, 1),
        ("Agamemnon", {"status": "adrift"}, 1),
        ("Lexington", {"crew": 0}, 1),
        ("Lexington", {"damage": 0}, 1),
        ("Lexington", {"criticals": "Engines dead"}, 1),
        ("Talon", {}, -1),
        ("Talon", {"status": "adrift"}, 0),
        ("Talon", {"lost_traits": "Agile"}, 0),
        ("Captured", {"traits": "SM"}, -1),
        ("Captured", {"lost_traits": "Agile", "stationary": "yes"}, -1),
        ("Lexington", {"traits": "SM"}, -1),
        ("Lexington", {"traits": "SM", "crippled": "yes"}, 0),
    ],
)
def test_each_modifier_line_counts_once(game, target, edits, bonus):
    game.set(target, **edits)
    for dancer, plain in (("Alpha", 4), ("Red", 5)):
        game.do(dance(dancer, target), "6")
        assert needs(game) == plain - bonus


def test_fighters_can_be_denied_the_modifiers(battle):
    game = battle(fighter_modifiers="no")
    game.do(dance("Red", "Outpost"), "4")
    assert (game["Red"]["dance"], game.ruling.settings) == ("failed", {"fighter_modifiers": "no"})


def test_each_escort_blocks_one_flight(game):
    game.do(Escort(flight="Guard", ship="Lexington"))
    game.do(dance("Red, Blue"), "5")
    assert (game["Red"]["dance"], game["Red"]["locked_with"], game["Blue"]["dance"]) == ("blocked", "Guard", "dancing")
    assert game.ruling.headline == "2 go in on Lexington: 1 dancing and 1 blocked"
    game.do(Dogfight(flight="Red", enemy="Guard"), "6 1")
    assert game.refused(dance("Red")).rule == "S5"


def test_stated_escorts_block_and_are_used_up_within_the_command(game):
    game.do(dance("Red, Alpha, Blue", escorts=1), "4 | 5")
    assert [game[name]["dance"] for name in ("Red", "Alpha", "Blue")] == ["blocked", "dancing", "dancing"]


@pytest.mark.parametrize(("spends", "second"), [("no", 6), ("yes", 4)])
def test_each_escort_hinders_a_ship(battle, spends, second):
    game = battle(escort_penalty_spends=spends)
    for flight in ("Guard", "Fury"):
        game.do(Escort(flight=flight, ship="Lexington"))
    game.do(dance(), "6")
    assert needs(game) == 6
    game.do(dance("Bravo"), "6")
    assert needs(game) == second


def test_a_hopeless_roll_is_warned_of_and_can_still_crash(game):
    game.do(dance(escorts=3), "6")
    assert game["Alpha"]["dance"] == "failed"
    assert "cannot succeed" in game.ruling.sections[0].lines[1]
    game.do(dance("Swift", escorts=3), "1 | 1 1 1 1 1")
    assert game["Swift"]["status"] == "destroyed"


@pytest.mark.parametrize(
    ("rule", "dice", "status"), [("always", "1 | 1 1 1 1 1", "destroyed"), ("if-failed", "1", "active")]
)
def test_an_unmodified_one_crashes(battle, rule, dice, status):
    game = battle(natural_one=rule)
    game.set("Swift", cq=6)
    game.do(dance("Swift", "Outpost"), dice)
    assert game["Swift"]["status"] == status


def test_a_ship_hits_with_its_starting_damage_and_is_not_intercepted(game):
    game.set("Swift", damage=2)
    game.do(dance("Swift"), "1 | 5 6 4 4 4 | 2 1")
    assert (game["Lexington"]["damage"], game["Lexington"]["crew"]) == (25, 30)
    assert game.refused(Blast(source="Swift", target="Talon")).rule == "S33"


def test_anti_fighter_may_stop_a_crashing_flight(game):
    game.do(dance("Red"), "1")
    assert game.game.prompts[0].ask.party.side == 1
    game.answer("Hold", "5 | 2")
    assert (game["Red"]["status"], game["Lexington"]["damage"]) == ("destroyed", 26)
    game.do(dance("Blue"), "1")
    game.answer("Fire", "1 4")
    assert (game["Blue"]["status"], game["Lexington"]["damage"]) == ("destroyed", 26)
    assert game.ruling.headline == "Lexington shoots Blue down before it hits"


def test_the_rest_go_in_once_a_crash_is_settled(game):
    game.do(dance("Red, Alpha"), "1")
    assert game["Alpha"]["dance"] == "none"
    game.answer("Fire", "1 1 | 1 | 4")
    assert game.ruling.headline == "2 go in on Lexington: 1 dancing and 1 lost; Red is destroyed"


@pytest.mark.parametrize(
    ("settings", "dice", "status", "damage"),
    [
        ({}, "4", "active", 10),
        ({}, "3 | 5 | 2", "destroyed", 9),
        ({"crash_dodge_by": "crasher"}, "2", "active", 10),
        ({"crash_dodge": "per-hit"}, "5 | 4", "active", 10),
        ({"crash_dodge": "per-hit"}, "5 | 3 | 2", "destroyed", 9),
        ({"crash_dodge": "per-hit"}, "4", "destroyed", 10),
    ],
)
def test_a_dodged_crash_is_a_failure(battle, settings, dice, status, damage):
    game = battle(**settings)
    game.do(dance("Red", "Captured"), f"1 | {dice}")
    assert (game["Red"]["status"], game["Captured"]["damage"]) == (status, damage)
    assert game["Red"]["dance"] == ("failed" if status == "active" else "none")


def test_a_failed_craft_can_be_shot_but_cannot_fire(game):
    game.do(dance("Alpha, Red"), "2 2")
    assert game.refused(shot("Alpha", "Talon")).rule == "S38"
    game.do(shot("Lexington", "Alpha", 2), "5 5 | 4 3 | 2")
    assert game["Alpha"]["damage"] == 9
    game.do(AntiFighter(ship="Lexington", flight="Red", dice=1), "4")
    assert game["Red"]["status"] == "destroyed"


def test_a_failed_flight_dogfights_only_when_attacked(game):
    game.do(dance("Red"), "2")
    assert game.refused(Dogfight(flight="Red", enemy="Fury")).rule == "S39"
    game.do(Dogfight(flight="Fury", enemy="Red"), "3 3")
    assert game["Fury"]["status"] == "destroyed"


@pytest.mark.parametrize(("carried", "contact"), [("no", None), ("yes", "Lexington")])
def test_a_dancer_is_carried_and_takes_the_hosts_heading(battle, carried, contact):
    game = battle(failed_is_carried=carried)
    game.do(dance("Alpha, Bravo"), "4 2")
    game.do(Moved(ship="Lexington"))
    assert "Alpha is carried along, however far that is, and takes Lexington's heading" in game.text
    assert (game["Alpha"]["contact"], game["Bravo"]["contact"]) == ("Lexington", contact)
    assert [game.refused(Moved(ship=name)).rule for name in ("Alpha", "Bravo")] == ["S40", "S36"]


def test_a_dance_lasts_until_the_turn_ends(game):
    game.do(dance(), "4")
    game.do(JumpToPhase(to="attack"))
    game.next()
    assert (game.game.phase, game["Alpha"]["dance"]) == ("end", "dancing")
    game.next("6 6 1 1")
    assert (game["Alpha"]["dance"], game["Alpha"]["contact"]) == ("none", None)
    game.do(dance(), "4")


@pytest.mark.parametrize("leaving", [Moved(ship="Lexington", away=True), Remove(unit="Lexington")])
def test_a_host_that_leaves_ends_the_dance(game, leaving):
    game.do(dance(), "4")
    game.do(leaving)
    assert (game["Alpha"]["dance"], game["Alpha"]["contact"]) == ("none", None)


def test_terrain_affects_both(game):
    game.do(dance("Alpha, Bravo"), "4 2")
    game.do(Moved(ship="Lexington", terrain="asteroids"))
    assert "Terrain: asteroids. Lexington and Alpha must test for it" in game.text


def test_the_host_cannot_touch_a_dancer(game):
    game.do(dance("Alpha, Red"), "4 5")
    assert game.refused(shot("Lexington", "Alpha", traits="Precise, Accurate")).rule == "S45"
    assert {game.refused(AntiFighter(ship=ship, flight="Red")).rule for ship in ("Lexington", "Valen")} == {"S44"}
    game.do(AntiFighter(ship="Lexington", flight="Blue"), "1 4")
    assert game["Blue"]["status"] == "destroyed"


def test_other_ships_need_precise_or_accurate(game):
    game.do(dance(), "4")
    refusal = game.refused(Fire(attacker="Valen", target="Alpha", weapon="Fusion Cannon (fore)"))
    assert refusal.rule == "S46"
    assert "Use Neutron Laser (fore) or Neutron Laser (aft)" in refusal.message
    game.do(shot("Talon", "Alpha", traits="Precise"), "5 | 4")
    game.do(shot("Talon", "Alpha", traits="Accurate"), "5 | 2")
    assert game["Alpha"]["damage"] == 9


def test_area_effects_reach_a_dancer_unless_ruled_otherwise(battle):
    for setting in ("yes", "no"):
        game = battle(area_effects_hit_dancer=setting)
        game.do(dance(), "4")
        game.set("Swift", status="destroyed")
        for action, dice in (
            (shot("Talon", "Alpha", traits="Energy Mine"), "5 6"),
            (Blast(source="Swift", target="Alpha"), "5 1 1 2"),
        ):
            if setting == "yes":
                game.do(action, dice)
            else:
                assert game.refused(action).rule == "S47"
        assert game["Alpha"]["damage"] == (8 if setting == "yes" else 10)


def test_a_flight_must_engage_and_fails_like_a_dancer(game):
    game.do(dance("Alpha, Red", "Agamemnon"), "4 5")
    assert game.refused(shot("Fury", "Alpha", traits="Accurate")).rule == "S54"
    assert game.refused(Dogfight(flight="Fury", enemy="Red")).rule == "S53"
    game.do(Engage(flight="Fury", dancer="Alpha"), "4")
    assert (game["Fury"]["dance"], game["Alpha"]["dance"]) == ("failed", "dancing")
    assert game.refused(Engage(flight="Fury", dancer="Red")).rule == "S55"


def test_engaging_can_be_waived_for_accurate_guns(battle):
    game = battle(engage_to_shoot="no")
    game.do(dance(), "4")
    assert game.refused(shot("Fury", "Alpha")).rule == "S54"
    game.do(shot("Fury", "Alpha", traits="Accurate"), "5 | 2")
    assert game["Alpha"]["damage"] == 9


def test_a_one_to_engage_rams_the_host(game):
    game.do(dance(target="Talon"), "5")
    game.do(Engage(flight="Fury", dancer="Alpha"), "1 | 5 | 2")
    assert (game["Fury"]["status"], game["Talon"]["damage"], game["Alpha"]["damage"]) == ("destroyed", 17, 10)


def test_an_engaged_flight_stops_dancing_but_a_ship_does_not(game):
    game.do(dance("Alpha, Red"), "4 5")
    game.do(Engage(flight="Fury", dancer="Alpha"), "5")
    game.do(Fire(attacker="Fury", target="Alpha"), "5 1 | 1 | 3 | 2")
    assert (game["Alpha"]["dance"], game["Alpha"]["damage"]) == ("dancing", 9)
    game.do(Engage(flight="Guard", dancer="Red"), "5")
    game.do(Dogfight(flight="Guard", enemy="Red"), "1 6")
    assert (game["Red"]["dance"], game.refused(shot("Red", "Lexington")).rule) == ("none", "S57")


def test_a_dancer_attacks_only_its_host_with_everything_past_interceptors(game):
    game.set("Alpha", weapons="Nose, fore, 4, 1; Tail, aft, 4, 1")
    assert game.refused(Fire(attacker="Alpha", target="Lexington")).rule == "S48"
    game.do(dance(), "4")
    assert game.refused(shot("Alpha", "Talon")).rule == "S48"
    game.do(next(iter(SYSTEM.offers(game.game))).action, "5 | 2 | 5 | 2")
    assert (game["Lexington"]["damage"], list(SYSTEM.offers(game.game))) == (26, [])
    game.do(shot("Bravo", "Lexington"), "5 | 2 2")
    assert game["Lexington"]["damage"] == 26


def test_a_disabled_dancer_has_failed(game):
    game.do(dance(), "4")
    game.do(shot("Talon", "Alpha", traits="Accurate"), "5 | 6 | 1 6")
    assert (game["Alpha"]["status"], game["Alpha"]["dance"]) == ("adrift", "failed")


def test_a_wreck_still_gives_cover_but_cannot_be_shot(game):
    game.do(dance(), "4")
    game.do(Damage(ship="Lexington", damage=30), "5")
    assert game["Lexington"]["status"] == "hulk"
    assert [game.refused(action).rule for action in (shot("Alpha", "Lexington"), shot("Talon", "Alpha"))] == [
        "S51",
        "S46",
    ]


def test_an_explosion_adds_a_die_of_dice_for_dancers_alone(game):
    game.do(dance("Bravo, Alpha", "Agamemnon"), "2 4")
    game.do(Damage(ship="Agamemnon", damage=65), f"1 | {'1 ' * 15} | 6 | {'1 ' * 20} 5 | 3 | 2")
    assert (game["Agamemnon"]["status"], game["Alpha"]["damage"], game["Alpha"]["dance"]) == ("destroyed", 9, "none")
    assert game.refused(Blast(source="Agamemnon", target="Alpha")).rule == "ACTA11"
    game.do(Blast(source="Agamemnon", target="Lexington"), f"5 {'1 ' * 14} | 2")
    assert game["Lexington"]["damage"] == 27


def test_an_exploding_dancer_blasts_its_host(game):
    game.do(dance("Swift"), "4")
    game.do(Damage(ship="Swift", damage=22), "1 | 5 5 | 2 2")
    assert game["Lexington"]["damage"] == 26


@pytest.mark.parametrize(("bonus", "dice"), [("no", "1 " * 9), ("yes", "2 | " + "1 " * 11)])
def test_a_delayed_explosion_comes_after_the_dance(battle, bonus, dice):
    game = battle(delayed_blast_bonus=bonus)
    game.do(JumpToPhase(to="movement"))
    game.do(dance(target="Talon"), "5")
    game.do(Damage(ship="Talon", damage=25), "6")
    for faces in ("", "", "6 6 1 1", ""):
        game.next(faces)
    assert (game.game.when, game["Talon"]["status"]) == ("Turn 2 · movement", "exploding")
    game.next()
    game.do(Blast(source="Talon", target="Alpha"), dice)
    assert game.ruling.settings == {"delayed_blast_bonus": bonus}


@pytest.mark.parametrize(
    ("dancer", "attack", "dice"),
    [
        ("Alpha", Fire(attacker="Alpha", target="Agamemnon", weapon="pulsar"), "1 1 1 1"),
        ("Red", Dogfight(flight="Red", enemy="Fury"), "6 1"),
    ],
)
def test_a_craft_cannot_attack_elsewhere_and_then_dance(game, dancer, attack, dice):
    game.do(attack, dice)
    refusal = game.refused(dance(dancer))
    assert ("has attacked this turn" in refusal.message, refusal.entry) == (True, game.serial)


def test_an_escort_hinders_ships_for_one_ward_a_turn(game):
    game.do(Escort(flight="Guard", ship="Agamemnon"))
    game.do(dance("Bravo", "Agamemnon"), "6")
    game.do(Escort(flight="Guard", ship="Lexington"))
    game.do(dance(), "6")
    assert needs(game) == 4
    game.do(dance("Red"))
    assert game["Red"]["dance"] == "blocked"
