"""The attack sequence, criticals, damage states and dogfights."""

import pytest

from bot.rules.acta import SYSTEM
from bot.rules.acta.attack import MAX_HITS
from bot.rules.acta.crew import CloseBlastDoors, Repair
from bot.rules.acta.dance import SkinDance
from bot.rules.acta.fire import Fire
from bot.rules.acta.flights import AntiFighter, Dogfight, Escort
from bot.rules.acta.reports import Damage
from bot.rules.acta.tables import TABLES
from bot.rules.core.dice import LoadedDice
from bot.rules.core.phases import JumpToPhase


def at(target, dice=1, traits=None, attacker="Alpha", **options):
    return Fire(attacker=attacker, target=target, dice=dice, traits=traits, **options)


def tracks(game, name):
    return game[name]["damage"], game[name]["crew"]


def next_turn(game):
    game.do(JumpToPhase(to="end"))
    game.next("6 6 1 1")


@pytest.mark.parametrize(
    ("traits", "dice", "lost"),
    [
        (None, "4 5 | 2", (1, 1)),
        (None, "5 5 | 1 1", (0, 0)),
        ("AP", "3 4 | 2", (1, 1)),
        ("Super AP", "2 3 | 2", (1, 1)),
        ("Weak", "5 6 | 2", (1, 1)),
        ("DD", "5 5 | 1 2", (3, 2)),
        ("TD", "5 5 | 1 2", (4, 3)),
        ("Quad Damage", "5 5 | 1 2", (6, 4)),
        ("Precise", "5 5 | 1 5 | 5 1", (2, 4)),
        ("Twin-Linked", "5 1 | 5 | 2 2", (2, 2)),
        ("Beam", "4 4 | 4 3 | 3 | 2 2 2", (3, 3)),
        ("Beam, TL", "4 1 | 4 | 1 1 | 2 2", (2, 2)),
        ("Mini-Beam", "4 3 | 2", (1, 1)),
        ("Energy Mine", "5 5 | 6 6", (2, 2)),
        ("DD", "5 1 | 6 | 6 2 | 3 | 4", (8, 10)),
    ],
)
def test_weapon_traits(game, traits, dice, lost):
    game.do(at("Talon", 2, traits), dice)
    assert tracks(game, "Talon") == (19 - lost[0], 24 - lost[1])


def test_a_one_always_misses_and_a_six_always_hits(game):
    game.do(at("Talon", modifier=5), "1")
    game.do(at("Talon", modifier=-5), "6 | 2")
    assert tracks(game, "Talon") == (18, 23)


def test_a_beam_that_never_misses_stops(game):
    game.play(at("Red", 3, "Beam, Accurate", attacker="Talon"), LoadedDice([6] * 1000))
    assert len([face for roll in game.ruling.rolls[1:] for face in roll.faces]) == MAX_HITS
    assert f"stops at {MAX_HITS} hits" in game.text
    assert game.refused(at("Talon", 101)).rule == "ACTA3"


def test_interceptors_wear_down_through_the_turn(game):
    game.do(at("Agamemnon", 2), "6 6 | 2 2 1 | 3 2")
    game.do(at("Agamemnon", 3), "6 6 6 | 3 | 5 6 | 2 2")
    assert tracks(game, "Agamemnon") == (46, 60)
    next_turn(game)
    game.do(at("Agamemnon"), "6 | 1 1 2")
    game.do(at("Agamemnon", traits="Mini-Beam"), "4 | 2")
    assert tracks(game, "Agamemnon") == (45, 59)


@pytest.mark.parametrize(
    ("setting", "ship", "dice", "lost"),
    [
        ("no", "Agamemnon", "6 | 1 1 1 | 2", 1),
        ("no", "Talon", "6 | 2", 1),
        ("yes", "Agamemnon", "6 | 1 1 1 2", 0),
        ("yes", "Talon", "6 | 2", 0),
    ],
)
def test_close_escorts_intercept_only_where_the_table_says_so(battle, setting, ship, dice, lost):
    game = battle(escorts_intercept=setting)
    before = game[ship]["damage"]
    game.do(Escort(flight="Guard", ship=ship))
    game.do(at(ship), dice)
    assert (before - game[ship]["damage"], game.ruling.settings) == (lost, {"escorts_intercept": setting})


@pytest.mark.parametrize(("distance", "need"), [(None, 5), (8, 4), (8.5, 5), (20, 5), (21, 6)])
def test_stealth_depends_on_range(game, distance, need):
    game.do(at("Valen", range=distance), str(need - 1))
    assert game.ruling.headline == "Alpha fails to lock on to Valen"
    game.do(at("Valen", range=distance, attacker="Swift"), f"{need} | 1")
    game.do(at("Valen", range=distance, attacker="Bravo", scout=True), f"{need - 2} | 1")


def test_an_attacker_rolls_one_lock_a_turn_for_each_target(game):
    for name in ("Alpha", "Bravo"):
        game.set(name, weapons="Rack, fore, 30, 1, One-Shot; Gun, fore, 30, 1")
    game.do(Fire(attacker="Alpha", target="Valen", weapon="rack"), "4")
    assert "has fired" in game.refused(Fire(attacker="Alpha", target="Talon", weapon="rack")).message
    for again in (Fire(attacker="Alpha", target="Valen", weapon="gun"), at("Valen")):
        assert (game.refused(again).rule, game.refused(again).entry) == ("ACTA5", game.serial)
    game.do(Fire(attacker="Bravo", target="Valen", weapon="rack"), "5 | 1")
    game.do(Fire(attacker="Bravo", target="Valen", weapon="gun"), "1")
    assert [roll.label for roll in game.ruling.rolls] == ["Attack Dice"]
    next_turn(game)
    game.do(Fire(attacker="Alpha", target="Talon", weapon="rack"), "1")
    assert game.refused(Fire(attacker="Bravo", target="Talon", weapon="rack")).rule == "ACTA4"


def test_a_weapon_splits_its_dice_and_reloads(game):
    def laser(**options):
        return Fire(attacker="Agamemnon", target="Alpha", weapon="light laser (port)", **options)

    assert "reaches 15″" in game.refused(laser(range=16)).message
    game.do(laser(dice=3), "1 1 1")
    assert "has 1 AD" in game.refused(laser(dice=2)).message
    game.do(laser(), "1")
    assert "has fired this turn" in game.refused(laser()).message
    next_turn(game)
    assert "Slow-Loading" in game.refused(laser()).message
    next_turn(game)
    game.do(laser(), "1 1 1 1")


def test_a_weapon_is_found_by_words_that_fit_no_other(game):
    game.do(Fire(attacker="Alpha", target="Talon", weapon="pulsar"), "1 1 1 1")
    laser = Fire(attacker="Agamemnon", target="Alpha", weapon="laser")
    assert "Did you mean Heavy Laser (boresight)" in game.refused(laser).message
    assert game.do(laser.but(weapon="port laser"), "1 1 1 1").sections[0].title == "Light Laser (port)"


def test_a_ruling_shows_how_its_losses_add_up(game):
    game.do(at("Talon", 3, "DD"), "5 5 5 | 1 2 6 | 1 5")
    assert game.ruling.sections[-1].lines[-3:] == (
        "The hits cost 5 Damage and 4 Crew (×2), with 1 Damage a bulkhead.",
        "Criticals add 4 Damage and 2 Crew (×2).",
        "Talon loses 9 Damage and 6 Crew.",
    )


def test_a_flight_blocked_by_a_stated_escort_can_fight_it(game):
    game.do(SkinDance(dancer="Red", target="Lexington", escorts=1))
    game.do(Dogfight(flight="Red", enemy="Guard"), "6 1")
    assert (game["Red"]["dance"], game["Guard"]["status"]) == ("blocked", "destroyed")
    assert game.refused(Dogfight(flight="Red", enemy="Fury")).rule == "ACTA13"


def test_a_flight_blocked_by_a_known_escort_fights_no_other(game):
    game.do(Escort(flight="Guard", ship="Lexington"))
    game.do(SkinDance(dancer="Red", target="Lexington"))
    game.do(Dogfight(flight="Blue", enemy="Guard"), "6 1")
    assert game.refused(Dogfight(flight="Red", enemy="Fury")).rule == "ACTA13"


def test_only_a_mine_hits_several_targets(game):
    assert game.refused(at("Talon, Valen")).rule == "ACTA4"
    game.do(at("Valen, Fury, Bravo", traits="Energy Mine"), "5 2 | 5 | 1")
    assert (game["Valen"]["damage"], game["Fury"]["status"]) == (59, "destroyed")
    assert game.ruling.headline == "Alpha fires: its mine harms 2 of 3 craft; Fury is destroyed"


def test_shields_absorb_hits_and_recover(game):
    game.set("Talon", traits="Shields 3/2")
    game.do(at("Talon", 3, "DD"), "5 5 5 | 2")
    assert (game["Talon"]["shields"], game["Talon"]["damage"]) == (0, 17)
    for shields in (2, 3):
        next_turn(game)
        assert game["Talon"]["shields"] == shields


def test_geg_spares_criticals_then_armour_and_doors_apply(game):
    game.set("Talon", traits="GEG 3, Adaptive Armour")
    game.do(CloseBlastDoors(ship="Talon"))
    game.do(at("Talon", 1, "DD"), "5 | 6 | 1 5 | 5 4 | 4")
    assert tracks(game, "Talon") == (18, 23)


def test_the_critical_table_covers_every_roll():
    assert sorted(roll for system in TABLES.system for roll in system.rolls) == [1, 2, 3, 4, 5, 6]
    for system in TABLES.system:
        assert sorted(roll for row in system.result for roll in row.rolls) == [1, 2, 3, 4, 5, 6]


def test_criticals_hamper_weapons(game):
    ion = Fire(attacker="Talon", target="Alpha", weapon="Ion Cannon")
    game.do(at("Talon", 3), "5 5 5 | 6 6 6 | 4 1 | 4 4 | 4 5 | 1")
    assert "knocked out" in game.refused(ion.but(weapon="Plasma Accelerator")).message
    game.do(ion, "3")
    next_turn(game)
    game.do(ion, "4 | " + "1 " * 14)


def test_a_lost_trait_returns_with_its_repair(game):
    game.do(at("Talon"), "5 | 6 | 3 3 | 1")
    assert "Agile (lost)" in " ".join(SYSTEM.sheet(game.game, game.game.find("Talon")))
    assert game.refused(Repair(ship="Talon")).rule == "ACTA14"
    next_turn(game)
    game.do(Repair(ship="Talon"), "4")
    failure = game.serial
    assert game.refused(Repair(ship="Talon")).entry == failure
    next_turn(game)
    game.do(Repair(ship="Talon"), "5")
    assert "(lost)" not in " ".join(SYSTEM.sheet(game.game, game.game.find("Talon")))


def test_damage_control_takes_the_worst_first_and_never_a_vital(game):
    game.set("Talon", criticals="Fires spreading, Bridge hit, Engines dead", crew=6, cq=6)
    assert "no repairable critical" in game.refused(Repair(ship="Talon", critical="Bridge hit")).message
    game.do(Repair(ship="Talon"), "6")
    assert (game.ruling.rolls[0].total, game["Talon"]["criticals"]) == (9, "Fires spreading, Bridge hit")


def test_a_crippled_ship_rolls_for_traits_once_and_fires_one_weapon_an_arc(game):
    game.do(Damage(ship="Agamemnon", damage=37))
    game.do(Damage(ship="Agamemnon", damage=1), "4 3 3")
    game.do(at("Agamemnon"), "6 | 2")
    assert (game["Agamemnon"]["lost_traits"], game["Agamemnon"]["damage"]) == ("Anti-Fighter", 9)
    port = Fire(attacker="Agamemnon", target="Alpha", weapon="Light Laser (port)")
    game.do(port, "1 1 1 1")
    assert game.refused(port.but(weapon="Medium Pulse (port)")).rule == "ACTA9"
    game.do(port.but(weapon="Light Laser (starboard)"), "1 1 1 1")


def test_a_skeleton_crew_fires_one_weapon_and_no_crew_none(game):
    game.do(Damage(ship="Talon", damage=0, crew=18))
    game.do(Fire(attacker="Talon", target="Alpha", weapon="all fore"), "1 " * 16)
    assert game.refused(Fire(attacker="Talon", target="Alpha", weapon="Plasma Accelerator")).rule == "ACTA9"
    game.do(Damage(ship="Talon", damage=0, crew=99))
    assert (game["Talon"]["crew"], game["Talon"]["status"]) == (0, "adrift")
    assert game.refused(at("Alpha", attacker="Talon")).rule == "ACTA10"


@pytest.mark.parametrize(
    ("score", "status"),
    [(6, "adrift"), (7, "hulk"), (11, "hulk"), (12, "exploding"), (17, "exploding"), (18, "destroyed")],
)
def test_stricken_ships(game, score, status):
    game.do(Damage(ship="Talon", damage=19 + score - 6), "6")
    assert (game["Talon"]["status"], game["Talon"]["damage"]) == (status, 0)
    assert game.refused(at("Talon")).rule == "ACTA10"


def test_a_station_never_explodes(game):
    game.do(Damage(ship="Outpost", damage=500))
    assert game["Outpost"]["status"] == "hulk"


def test_anti_fighter_dice_are_split_and_spent(game):
    game.do(AntiFighter(ship="Valen", flight="Red", dice=4), "2 2 2 2")
    assert game.refused(AntiFighter(ship="Valen", flight="Blue", dice=2)).rule == "ACTA12"
    game.do(AntiFighter(ship="Valen", flight="Blue"), "3")
    assert (game["Red"]["status"], game["Blue"]["status"]) == ("active", "destroyed")
    assert game.refused(AntiFighter(ship="Valen", flight="Red")).entry == game.serial


def test_a_tied_dogfight_stays_locked(game):
    game.do(Dogfight(flight="Red", enemy="Fury"), "3 4")
    assert "Dogfight: Red against Fury" in SYSTEM.situation(game.game)
    barred = Dogfight(flight="Fury", enemy="Red"), at("Fury"), AntiFighter(ship="Valen", flight="Red")
    assert {game.refused(action).rule for action in barred} == {"ACTA13"}
    next_turn(game)
    game.set("Valen", traits="Fleet Carrier")
    game.do(Dogfight(flight="Fury", enemy="Red", support=1), "3 3")
    assert (game["Red"]["status"], game["Fury"]["locked_with"]) == ("destroyed", None)
