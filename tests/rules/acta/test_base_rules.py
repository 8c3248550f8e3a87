"""Special Actions, Stealth, escorts, stations, Scouts and leaving the table."""

import re

import pytest

from bot.rules.acta import SYSTEM
from bot.rules.acta.crew import CloseBlastDoors, Repair, repair_check
from bot.rules.acta.dance import SkinDance
from bot.rules.acta.explosions import Blast
from bot.rules.acta.fire import Fire
from bot.rules.acta.flights import Engage, Escort
from bot.rules.acta.initiative import SetBonus, fleet_bonus
from bot.rules.acta.muster import Add
from bot.rules.acta.reports import Damage, Moved
from bot.rules.acta.scouts import Scout
from bot.rules.acta.stations import Allot
from bot.rules.acta.ties import free_escorts
from tests.rules.acta.test_attacks import at, next_turn
from tests.support.rules import Rules


def fire(attacker, target, weapon=None, **options):
    return Fire(attacker=attacker, target=target, weapon=weapon, **options)


def pools(game, label):
    return [len(roll.faces) for roll in game.ruling.rolls if roll.label == label]


def test_closed_blast_doors_leave_one_weapon_and_none_to_a_ship_with_one(game):
    for name in ("Alpha", "Swift"):
        game.do(CloseBlastDoors(ship=name))
    assert "blast doors" in game.refused(fire("Alpha", "Talon", "laser, pulsar")).message
    game.do(fire("Alpha", "Talon", "all fore"), "1 1 1 1")
    assert "Left out, as unable to fire: Neutron Laser (fore)." in game.text
    assert "blast doors" in game.refused(fire("Alpha", "Talon", "laser")).message
    for shot in (fire("Swift", "Talon"), at("Talon", attacker="Swift")):
        assert "only one weapon" in game.refused(shot).message


def test_the_doors_cannot_be_closed_after_firing_what_they_forbid(game):
    game.do(fire("Alpha", "Talon", "all fore"), "1 1 | 1 1 1 1")
    assert game.refused(CloseBlastDoors(ship="Alpha")).entry == game.serial


@pytest.mark.parametrize(("ship", "fires", "need"), [("Alpha", 1, 4), ("Alpha", 2, 4), ("Talon", 2, 6)])
def test_self_repair_helps_damage_control_and_fires_hinder_it_once(game, ship, fires, need):
    game.set(ship, criticals=", ".join(["Fires spreading"] * fires))
    assert repair_check(game.game.find(ship)).on_dice == need
    game.do(Repair(ship=ship), str(need))
    assert len(game.game.find(ship).criticals) == fires - 1


@pytest.mark.parametrize(("dice", "lost"), [("6 1", "Guard"), ("1 6", "Red"), ("2 3", None)])
def test_an_escort_dogfights_a_flight_that_attacks_its_ship(game, dice, lost):
    game.do(Escort(flight="Guard", ship="Talon"))
    game.do(fire("Red", "Talon"), dice)
    assert [name for name in ("Guard", "Red") if game[name]["status"] == "destroyed"] == ([lost] if lost else [])
    assert game.refused(fire("Red", "Lexington")).rule == ("ACTA10" if lost == "Red" else "ACTA13")
    game.do(fire("Blue", "Talon"), "1 1 1")
    assert (game["Talon"]["damage"], pools(game, "Attack Dice")) == (19, [3])


def test_a_dancer_is_already_past_the_escorts(game):
    game.do(SkinDance(dancer="Red", target="Lexington"), "6")
    game.do(Escort(flight="Guard", ship="Lexington"))
    game.do(fire("Red", "Lexington"), "1 1 1")
    assert pools(game, "Attack Dice") == [3]


def test_an_escort_that_fails_to_engage_is_back_next_turn(game):
    game.do(SkinDance(dancer="Alpha", target="Lexington"), "6")
    game.do(Escort(flight="Guard", ship="Lexington"))
    game.do(Engage(flight="Guard", dancer="Alpha"), "3")
    assert free_escorts(game.game, game.game.find("Lexington")) == []
    next_turn(game)
    assert free_escorts(game.game, game.game.find("Lexington")) == [game.game.find("Guard")]


def test_an_escort_that_goes_skin_dancing_leaves_its_post(game):
    game.do(Escort(flight="Red", ship="Alpha"))
    game.do(SkinDance(dancer="Red", target="Lexington"), "3")
    assert game["Red"]["escorting"] is None


def test_a_mine_helps_allies_to_lock_on_but_not_its_own_ship(game):
    game.do(at("Valen", traits="Energy Mine"), "1")
    assert game.do(at("Valen"), "4").headline == "Alpha fails to lock on to Valen"
    game.do(at("Valen", attacker="Bravo"), "4 | 1")
    assert pools(game, "Attack Dice") == [1]


def test_a_station_wears_down_at_each_threshold(game):
    game.do(Damage(ship="Outpost", damage=36), "5 5 | 6")
    assert (game.game.find("Outpost").interceptors, game["Outpost"]["lost_traits"]) == (2, "Anti-Fighter")
    game.do(Damage(ship="Outpost", damage=20), "5 5")
    assert (game.game.find("Outpost").interceptors, game["Outpost"]["crippled"]) == (1, True)
    game.do(fire("Outpost", "Alpha", "all turret"), "1 " * 15)
    assert pools(game, "Attack Dice") == [5, 5]


def test_one_blow_can_pass_both_of_a_stations_thresholds(game):
    game.do(Damage(ship="Outpost", damage=60), "6 1 | 1 | 1 | 6")
    assert re.findall(r"Interceptors are down to (\d)", game.ruling.model_dump_json()) == ["2", "1"]
    assert game["Outpost"]["lost_traits"] == "Anti-Fighter"
    assert "knocked out" in game.refused(fire("Outpost", "Alpha", "pulse")).message


def test_a_stations_interceptors_are_shared_out_and_spent(game):
    game.do(Allot(station="Outpost", dice=3))
    for attacker, dice, rolled in (("Alpha", "2 2 1", [3]), ("Bravo", "2 2", [2]), ("Alpha", "3 3", [2])):
        game.do(at("Outpost", attacker=attacker), f"6 | {dice}")
        assert (pools(game, "Interceptors"), game["Outpost"]["damage"]) == (rolled, 75)
    game.do(at("Outpost", attacker="Swift"), "6 | 2")
    assert game["Outpost"]["damage"] == 74
    assert game.refused(Allot(station="Agamemnon", dice=1)).rule == "ACTA20"


def test_a_wrecked_weapon_is_picked_by_arc_and_then_within_it(game):
    game.do(at("Agamemnon", traits="Mini-Beam"), "6 | 6 | 4 5 | 4 | 2")
    assert [roll.sides for roll in game.ruling.rolls[-2:]] == [6, 2]
    assert game.game.find("Agamemnon").weapons_out == {"Medium Pulse (port)"}


@pytest.mark.parametrize("setting", ["kept", "lost"])
def test_criticals_take_a_weapons_last_die_only_where_set(battle, setting):
    game = battle(last_attack_die=setting)
    game.set("Alpha", criticals="Targeting hit, Targeting hit")
    if setting == "lost":
        assert "lost all its Attack Dice" in game.refused(fire("Alpha", "Talon", "laser")).message
    game.do(fire("Alpha", "Talon", "all fore"), "1 1 1" if setting == "kept" else "1 1")


def test_a_fleets_initiative_comes_from_its_ships_or_else_its_name():
    game = Rules(SYSTEM, ("Red", "Narn", "Blue", "Minbari"))
    for side, ship_class in (("Red", "Sharlin"), ("Red", "Primus"), ("Minbari", "Omega")):
        game.do(Add(name=ship_class, side=side))
    assert [fleet_bonus(game.game, side) for side in range(4)] == [3, 2, 0, 1]
    game.do(SetBonus(bonus=0, side="Red"))
    assert fleet_bonus(game.game, 0) == 0
    assert fleet_bonus(Rules(SYSTEM, ("Narn", "ISA"), settings={"initiative_bonus": "stated"}).game, 0) == 0


def test_a_scout_checks_once_in_place_of_a_special_action(game):
    scout = Scout(ship="Alpha", target="Valen", aid="lock")
    assert game.do(scout, "2").headline == "Alpha fails to scout Valen"
    for action in (scout, CloseBlastDoors(ship="Alpha"), SkinDance(dancer="Alpha", target="Talon")):
        assert "used this turn's to scout" in game.refused(action).message
    assert "no working Scout" in game.refused(scout.but(ship="Swift")).message
    assert "no Stealth" in game.refused(scout.but(ship="Bravo", target="Talon")).message
    game.do(scout.but(ship="Bravo"), "3")
    game.do(at("Valen", scout=True), "4 | 1")
    assert game.ruling.rolls[0].total == 4 + 1


def test_a_scouts_re_roll_goes_to_one_weapon_that_can_use_it(game):
    game.do(Scout(ship="Alpha", target="Talon", aid="re-roll"), "3")
    assert "has given that help" in game.refused(Scout(ship="Bravo", target="Talon", aid="re-roll")).message
    game.do(fire("Bravo", "Talon", "all fore"), "1 " * 10)
    assert pools(game, "Scout's re-rolls") == [4]
    game.do(fire("Swift", "Talon"), "1 1 1 1")


def test_a_group_fires_what_can_be_used_and_is_refused_if_nothing_can(game):
    assert "reaches 15″" in game.refused(fire("Agamemnon", "Alpha", "all port", range=16)).message
    game.set("Agamemnon", damage=5)
    game.do(fire("Agamemnon", "Alpha", "all port", range=12), "1 1 1 1")
    assert game.game.find("Agamemnon").turn.dice_fired == {"Light Laser (port)": 4}
    game.do(Add(name="Primus", side="Earth"))
    game.do(SkinDance(dancer="Alpha", target="Lexington"), "6")
    game.do(fire("Primus", "Alpha", "all fore"), "1 " * 6)
    assert game.game.find("Primus").turn.dice_fired == {"Battle Laser (fore)": 6}


def test_a_blast_is_resolved_in_its_turn_or_the_next(game):
    game.set("Swift", status="destroyed")
    next_turn(game)
    game.do(Blast(source="Swift", target="Talon"), "1 1")
    next_turn(game)
    assert "this turn or last" in game.refused(Blast(source="Swift", target="Valen")).message


def test_a_craft_that_leaves_the_table_is_out_of_the_fight(game):
    game.do(SkinDance(dancer="Alpha", target="Lexington"), "6")
    game.do(Escort(flight="Guard", ship="Lexington"))
    game.do(Moved(ship="Lexington", away=True))
    game.set("Fury", status="withdrawn")
    assert (game["Lexington"]["status"], game["Guard"]["escorting"], game["Alpha"]["dance"]) == (
        "withdrawn",
        None,
        "none",
    )
    assert not any(SYSTEM.in_play(game.game.find(name)) for name in ("Lexington", "Fury"))
    assert not game.game.find("Lexington").is_lost
    for action in (
        at("Bravo", attacker="Lexington"),
        at("Lexington", attacker="Bravo"),
        at("Fury", attacker="Bravo"),
        SkinDance(dancer="Bravo", target="Lexington"),
        Moved(ship="Lexington"),
    ):
        assert "is withdrawn" in game.refused(action).message


def test_a_wreck_that_drifts_off_is_still_lost(game):
    game.set("Talon", damage=0)
    game.do(Moved(ship="Talon", away=True))
    assert game["Talon"]["status"] == "adrift"


def test_older_readings_hold_a_crippled_dancer_to_one_weapon_and_a_station_to_plus_two(battle):
    game = battle(crippled_dancer="one-an-arc", station_modifiers="station-only")
    game.set("Alpha", damage=3)
    game.set("Outpost", traits="Lumbering")
    game.do(SkinDance(dancer="Alpha", target="Outpost"), "2")
    assert game.ruling.rolls[0].total == 2 + 5 + 2
    assert game.refused(fire("Alpha", "Outpost", "laser, pulsar")).rule == "ACTA9"


def test_splitting_a_damaged_weapon_buys_no_second_roll(game):
    game.set("Alpha", criticals="Guns faltering")
    game.do(fire("Alpha", "Talon", "pulsar", dice=1), "3")
    assert "has fired this turn" in game.refused(fire("Alpha", "Talon", "pulsar", dice=1)).message
    game.do(fire("Alpha", "Talon", "laser", dice=1), "4 | 1")
    assert [roll.label for roll in game.do(fire("Alpha", "Talon", "laser"), "1").rolls] == ["Attack Dice"]
