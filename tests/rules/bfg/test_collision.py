"""The house rule, clause by clause. `Rules.do` also proves that exactly the given dice are drawn."""

import pytest

from bot.rules.bfg.collision import collision_test
from bot.rules.bfg.damage import TakeDamage
from bot.rules.bfg.fire import Fire
from bot.rules.bfg.orders import GiveOrder
from bot.rules.core.edits import Remove
from tests.rules.bfg.battles import CHAOS, NAVY, add, advance, battle, ones, ram, roll

HIT = "3 4 3 4 | 2 3 3 "  # a Lunar moves 34 cm and passes its test
GLANCING = HIT + ones(8 + 4)  # and no ram die hits, so each ship takes its 3 automatic hits


def test_cruisers_trade_automatic_hits_and_ram_dice():
    rules = battle()
    ruling = rules.do(ram(22), HIT + "1 2 3 3 4 5 5 6 | 3 3 5 6" + ones(6 + 4))
    assert (rules["B"]["hits"], rules["A"]["hits"]) == (2, 4)
    assert (rules["A"]["moved"], rules["A"]["pushed"], rules["B"]["pushed"]) == (28, 6, 6)
    assert ruling.headline == "A collides with B: both are crippled"
    assert "Move A 22 cm into contact, then both ships 6 cm straight on" in rules.text


@pytest.mark.parametrize(
    ("ours", "theirs", "dice", "chance"),
    [
        ("Cobra", "Infidel", 3, 25.93),
        ("Dauntless", "Repulsive", 3, 25.93),
        ("Cobra", "Murder", 4, 5.40),
        ("Lunar", "Infidel", 4, 5.40),
        ("Cobra", "Desolator", 5, 0.72),
        ("Emperor", "Infidel", 5, 0.72),
        ("Cobra", "Space station", 6, 0.06),
    ],
)
def test_each_size_step_adds_a_die_either_way(ours, theirs, dice, chance):
    check = collision_test(*battle(ours, theirs).game.units.values())
    assert (check.count, round(float(check.chance) * 100, 2)) == (dice, chance)


def test_falling_short_takes_no_test():
    rules = battle()
    assert rules.do(ram(24.5), "1 1 1 1").headline == "A falls 0.5 cm short of B"
    assert rules["A"]["moved"] == 24


def test_a_move_that_just_touches_is_tested_and_failure_moves_it_all():
    rules = battle()
    rules.do(ram(24), "1 1 1 1 | 3 3 3")
    assert (rules["A"]["moved"], rules["A"]["hits"], rules["B"]["hits"]) == (24, 8, 8)


def test_a_failed_test_stands_but_does_not_halt_the_fleet():
    rules = battle()
    add(rules, "C", "Lunar")
    rules.do(ram(), "1 1 1 1 | 6 6 6")
    assert rules.refused(ram()).entry == rules.serial
    rules.do(GiveOrder(ship="C", order="lock-on"), "1 1")
    assert rules["C"]["order"] == "lock-on"


def test_it_may_try_again_next_turn_and_no_sooner():
    rules = battle()
    rules.do(ram(44), "1 1 1 1")
    advance(rules, 1, NAVY, "movement")
    assert rules.refused(ram()).rule == "C1"
    advance(rules, 2, NAVY, "movement")
    assert rules["A"]["order"] is None
    rules.do(ram(44), "1 1 1 2")


def test_no_weapons_before_or_after_even_when_braced():
    fire = Fire(ship="A", target="B", distance=20, arc="left", facing="side", weapons="lances")
    rules = battle()
    rules.do(ram(44), "1 1 1 1")
    rules.set("A", braced=True)
    assert rules.refused(fire).rule == "C10"
    rules = battle()
    rules.do(fire, "1 1")
    assert rules.refused(ram()).rule == "C10"


def test_the_test_ignores_command_modifiers_but_takes_ram_bonuses_and_stated_ones():
    rules = battle()
    rules.set("A", blast_markers=1, traits="goffs, prow ram")
    rules.set("B", order="lock-on")
    rules.do(ram(10, modifier=1, reason="zeal"), "1 1 1 1 | 6 4 1")
    test = roll(rules, "collision test")
    assert [reason for _, reason in test.modifiers] == ["Goffs", "prow ram", "stated: zeal", "capped at 10"]
    assert (test.need, test.result) == (10, "failed")


@pytest.mark.parametrize(
    ("ours", "setting", "dice"),
    [
        ("Dauntless", "own", 5),
        ("Slaughter", "own", 5),
        ("Slaughter", "flat", 5),
        ("Kill Kroozer", "own", 2),
        ("Kill Kroozer", "flat", 4),
    ],
)
def test_thrust_dice(ours, setting, dice):
    rules = battle(ours, collision_thrust=setting)
    speed = rules["A"]["speed"]
    assert rules.refused(ram(speed + 6 * dice + 1)).rule == "C2"
    rules.do(ram(speed + 6 * dice), ones(dice))
    assert rules["A"]["moved"] == speed + dice


def test_an_inertialess_drive_rolls_tens():
    rules = battle(collision_thrust="own")
    rules.set("A", traits="inertialess", thrust=1)
    rules.do(ram(80), "5")
    assert rules["A"]["moved"] == 70


def test_the_move_starts_from_present_speed():
    rules = battle("Slaughter")
    rules.set("A", hits=4, criticals="thrusters x2")
    rules.do(ram(40, blast_markers=True), ones(5))
    assert "speed 10 (30, −5 crippled, −10 thrusters, −5 blast markers) + thrust 5 = 15 cm" in rules.text


@pytest.mark.parametrize(
    ("ship", "fields", "rule"),
    [
        ("A", {"traits": "eldar"}, "C9"),
        ("A", {"size": "defence", "speed": 0}, "C9"),
        ("A", {"status": "drifting-hulk"}, "BFG7"),
        ("A", {"braced": True}, "BFG5"),
        ("A", {"order": "lock-on"}, "C1"),
        ("B", {"status": "blazing-hulk"}, "C9"),
        ("B", {"status": "disengaged"}, "C9"),
        ("B", {"traits": "spectral"}, "C9"),
    ],
)
def test_who_may_collide_with_what(ship, fields, rule):
    rules = battle()
    rules.set(ship, **fields)
    assert rules.refused(ram(10)).rule == rule


def test_other_refusals():
    rules = battle(strict=True)
    assert rules.refused(ram()).rule == "T2"
    rules.next()
    assert rules.refused(ram(), by=2).rule == "T1"
    assert rules.refused(ram(target="A")).rule == "C9"
    for distance in (-1, float("nan"), float("inf")):
        assert "distance" in rules.refused(ram(distance)).message


def test_a_table_can_ask_for_a_command_check_first():
    rules = battle(collision_command_check="yes")
    rules.do(ram(44), "4 4 | 1 1 1 1")
    assert rules["A"]["moved"] == 24
    add(rules, "Ork", "Kill Kroozer")
    rules.do(ram(32, rammer="Ork"), ones(4))
    add(rules, "C", "Lunar", count=2)
    rules.do(ram(rammer="C 1"), "4 5")
    assert rules["C 1"]["order"] is None
    assert "failed a command check" in rules.refused(ram(rammer="C 2")).message


@pytest.mark.parametrize(
    ("rounding", "thrust", "hits"),
    [
        ("down", "6 6 6 1", 3),
        ("up", "3 3 3 2", 4),
        ("up", "3 3 3 1", 3),
        ("nearest", "3 4 3 4", 3),
        ("nearest", "4 4 3 4", 4),
    ],
)
def test_rounding(rounding, thrust, hits):
    rules = battle(collision_rounding=rounding)
    rules.do(ram(), thrust + ones(3 + 12 + 2 * hits))
    assert rules["A"]["hits"] == rules["B"]["hits"] == 8 - hits


@pytest.mark.parametrize(("save", "hits"), [("2", 8), ("1" + ones(12 + 6), 5)])
def test_holofields_have_one_save(save, hits):
    rules = battle()
    rules.set("B", traits="holofields")
    rules.do(ram(), HIT + save)
    assert (rules["B"]["hits"], rules["A"]["moved"]) == (hits, 34 if hits == 8 else 23)


@pytest.mark.parametrize(
    ("facing", "reply", "hits"), [("front", 10, 10 - 3), ("side", 5, 10 - 3 - 1), ("rear", 5, 10 - 3 - 2)]
)
def test_facing_gives_the_armour_and_the_reply(facing, reply, hits):
    rules = battle(theirs="Kill Kroozer")
    rules.do(ram(facing=facing), HIT + "4 5" + ones(6 + reply + 10 - hits + 3))
    assert rules["B"]["hits"] == hits


def test_ram_dice_come_from_starting_hits_and_upgrades_add_damage():
    rules = battle()
    rules.set("A", hits=5, traits="power-ram")
    rules.set("B", hits=6)
    rules.do(ram(), GLANCING + ones(4 + 3))
    assert (rules["B"]["hits"], rules["A"]["hits"]) == (2, 2)


def test_a_station_replies_in_full_and_is_not_pushed():
    rules = battle("Emperor", "Space station")
    rules.do(ram(10), ones(4 + 4 + 12 + 8 + 1 + 1))
    assert (rules["A"]["moved"], rules["A"]["pushed"]) == (10, 0)


def test_the_target_is_asked_to_brace_and_then_the_rammer():
    rules = battle(asked=True)
    rules.do(ram(), HIT)
    assert "3 automatic hits and 8 ram dice hitting on 5+" in rules.game.prompts[0].ask.text
    rules.answer("Brace", "4 4", by=2)  # 7, +1 because the rammer is on special orders
    rules.answer("Brace", "4 5" + ones(12) + "4 5 6 | 4 1 1 | 1 1", by=1)  # 8, +1 because the target has just braced
    assert (rules["B"]["hits"], rules["A"]["hits"], rules["A"]["pushed"]) == (8, 6, 0)


def test_the_rammer_has_no_bonus_against_a_target_that_takes_it():
    rules = battle(asked=True)
    rules.do(ram(), HIT)
    rules.answer("Take it")
    rules.answer("Brace", "4 5" + ones(12 + 6))
    assert not rules["A"]["braced"]
    assert "Navy can give no more special orders" in rules.text


def test_a_braced_ship_is_not_asked():
    rules = battle(asked=True)
    rules.set("B", braced=True)
    rules.do(ram(), HIT)
    assert rules.game.prompts[0].ask.party.side == NAVY


def test_a_table_can_forbid_bracing():
    rules = battle(asked=True, collision_brace="no")
    rules.set("B", braced=True)
    rules.do(ram(), GLANCING + ones(6))
    assert rules["B"]["hits"] == 5


def test_ships_in_a_prompt_are_held_until_one_is_removed():
    rules = battle(asked=True)
    rules.do(ram(), HIT)
    assert rules.refused(TakeDamage(ship="A", points=1)).rule == "T3"
    rules.do(Remove(unit="B"))
    assert not rules.game.prompts
    assert rules["A"]["order"] == "collision"


@pytest.mark.parametrize(
    ("settings", "distance", "push"),
    [
        ({}, 10, 4 * 3),
        ({"push_hits": "remaining"}, 10, 2 * 3),
        ({"push_damage": "both"}, 5, 4 * 6),
        ({}, 29.5, 4.5),
        ({"push_cap": "whole"}, 30, 12),
    ],
)
def test_push(settings, distance, push):
    rules = battle("Retribution", **settings)
    rules.set("A", hits=10)
    ruling = rules.do(ram(distance), "3 4 3 4" + ones(4 + 12 + 4 + 6))
    assert (rules["A"]["pushed"], rules["A"]["moved"]) == (push, distance + push)
    assert settings.items() <= ruling.settings.items()


def test_the_whole_move_is_still_a_cap_and_overkill_counts():
    rules = battle("Retribution", "Infidel", push_cap="whole")
    rules.do(ram(), ones(4 + 5) + "6 6" + ones(10 + 1 + 2) + "1 1")
    assert "11 × 4 damage to B = 44 cm" in rules.text
    assert rules["A"]["pushed"] == 24


def test_extra_damage_from_criticals_counts_towards_the_push():
    rules = battle()
    rules.do(ram(), GLANCING + "6 1 1 | 5 6 | 2" + ones(3))
    assert (rules["B"]["hits"], rules["A"]["pushed"]) == (3, 5)


def test_a_squadron_collides_ship_by_ship():
    rules = battle()
    add(rules, "Raider", "Infidel", "Chaos", count=2, squadron="Pack")
    advance(rules, 1, CHAOS, "movement")
    rules.do(ram(50, rammer="Raider 1", target="A"), "1 1 1 1")
    assert rules["Raider 2"]["order"] is None
    rules.do(ram(50, rammer="Raider 2", target="A"), "2 2 2 2")
    assert (rules["Raider 1"]["moved"], rules["Raider 2"]["moved"]) == (34, 38)
