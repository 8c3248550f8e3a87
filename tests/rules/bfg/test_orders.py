"""Special orders, Brace, squadrons and commander re-rolls."""

import pytest

from bot.rules.bfg import SYSTEM
from bot.rules.bfg.damage import TakeDamage
from bot.rules.bfg.fire import Fire
from bot.rules.bfg.leadership import SetCommander, rerolls_left
from bot.rules.bfg.orders import GiveOrder
from bot.rules.core.edits import Remove
from tests.rules.bfg.battles import CHAOS, NAVY, add, advance, battle, ones, ram, roll

BRACE = "brace-for-impact"


def order(name="lock-on", ship="A", **options):
    return GiveOrder(ship=ship, order=name, **options)


@pytest.mark.parametrize("name", ["come-to-new-heading", "burn-retros", "lock-on", "reload-ordnance"])
def test_an_order_lasts_until_the_ships_next_movement(name):
    rules = battle(strict=True)
    rules.next()
    rules.do(order(name), "4 4")
    assert rules.refused(order("burn-retros")).entry == rules.serial
    advance(rules, 1, CHAOS, "end")
    assert rules["A"]["order"] == name
    rules.next()
    assert rules["A"]["order"] is None


def test_all_ahead_full_rolls_the_move():
    rules = battle("Dauntless")
    rules.do(order("all-ahead-full"), "1 1 | 1 2 3 4 5")
    assert "speed 25 + thrust 15 = 40 cm" in rules.text


def test_orks_go_all_ahead_full_unchecked():
    rules = battle("Kill Kroozer")
    rules.do(order("all-ahead-full"), "6 6")
    assert rules["A"]["order"] == "all-ahead-full"


@pytest.mark.parametrize(
    ("ours", "theirs", "need"),
    [
        ({}, {"order": "lock-on"}, 9),
        ({}, {"order": "lock-on", "status": "destroyed"}, 8),
        ({"blast_markers": 2}, {}, 7),
        ({"leadership": 10}, {"braced": True}, 10),
    ],
)
def test_command_check_modifiers(ours, theirs, need):
    rules = battle()
    rules.set("A", **ours)
    rules.set("B", **theirs)
    rules.do(order(), "5 6")
    assert (roll(rules, "command check").need, rules["A"]["order"]) == (need, None)


def test_one_failure_ends_that_fleets_orders_for_the_turn_except_brace():
    rules = battle()
    add(rules, "C", "Lunar")
    rules.do(order(), "6 6")
    assert rules.refused(order(ship="C")).entry == rules.serial
    assert list(SYSTEM.situation(rules.game)) == ["Navy failed a command check this turn."]
    rules.do(order(BRACE, "C"), "1 1")
    rules.do(order(ship="B"), "1 1")
    advance(rules, 2, NAVY, "movement")
    rules.do(order(), "1 1")


@pytest.mark.parametrize("key", ["burn-retros", "come-to-new-heading"])
def test_eldar_cannot_take_the_turning_orders(key):
    rules = battle()
    rules.set("A", traits="eldar")
    assert "is Eldar" in rules.refused(order(key)).message


def test_a_battleship_cannot_come_to_a_new_heading():
    assert "ponderous" in battle("Emperor").refused(order("come-to-new-heading")).message


def test_a_fixed_defence_only_reloads_or_braces():
    rules = battle("Space station")
    assert rules.refused(order()).rule == "BFG11"
    rules.do(order("reload-ordnance"), "1 1")
    rules.do(order(BRACE), "1 1")


@pytest.mark.parametrize(("ship", "side", "turn"), [("A", NAVY, 2), ("B", CHAOS, 1)])
def test_brace_lasts_to_the_end_of_the_ships_next_turn(ship, side, turn):
    rules = battle(strict=True)
    advance(rules, 1, NAVY, "ordnance")
    rules.do(order(BRACE, ship), "1 1")
    advance(rules, turn, side, "movement")
    assert rules.refused(order(ship=ship)).rule == "BFG5"
    advance(rules, turn, side, "end")
    assert rules[ship]["braced"]
    rules.next()
    assert not rules[ship]["braced"]


def test_a_failed_brace_needs_a_new_attack_and_spares_the_fleets_own_turn():
    rules = battle(strict=True)
    advance(rules, 1, NAVY, "ordnance")
    rules.do(order(BRACE, "B"), "6 6")
    assert rules.refused(order(BRACE, "B")).entry == rules.serial
    rules.do(order(BRACE, "B", reason="the second salvo"), "6 6")
    advance(rules, 1, CHAOS, "movement")
    rules.do(order(ship="B"), "1 1")


def test_a_squadron_shares_one_check_on_its_best_leadership():
    rules = battle()
    add(rules, "C", "Lunar", leadership=6, squadron="Line")
    add(rules, "D", "Dauntless", leadership=9, squadron="line")
    rules.do(order("all-ahead-full", "C"), "4 5 | 1 1 1 1")
    assert [rules[name]["order"] for name in "ACD"] == [None, "all-ahead-full", "all-ahead-full"]
    rules.do(order(BRACE, "D"), "4 5")
    assert [rules[name]["braced"] for name in "ACD"] == [False, True, True]


@pytest.fixture
def admiral():
    rules = battle()
    add(rules, "C", "Lunar")
    rules.do(SetCommander(rerolls=2, flagship="A"), by=1)
    return rules


def test_a_reroll_is_offered_once_per_test(admiral):
    admiral.do(ram(), "1 1 1 1 | 6 6 6")
    admiral.answer("Re-roll", "6 6 5", by=1)
    assert (admiral.game.prompts, rerolls_left(admiral.game, NAVY), admiral["A"]["moved"]) == ((), 1, 24)


def test_a_reroll_can_bring_on_the_collision(admiral):
    admiral.do(ram(), "1 1 1 1 | 6 6 6")
    admiral.answer("Re-roll", ones(3 + 12 + 4))
    assert admiral["B"]["hits"] == 6


def test_a_command_check_that_hangs_on_a_reroll_holds_up_other_orders(admiral):
    admiral.do(order(), "6 6")
    assert admiral.refused(order(ship="C")).rule == admiral.refused(ram(rammer="C")).rule == "BFG3"
    admiral.answer("Let it stand")
    assert rerolls_left(admiral.game, NAVY) == 2
    assert "failed a command check" in admiral.refused(order(ship="C")).message


def test_the_last_reroll_cannot_be_spent_twice(admiral):
    admiral.do(SetCommander(rerolls=1, side="Navy"))
    add(admiral, "D", "Murder", "Chaos")
    admiral.do(ram(), "1 1 1 1 | 6 6 6")
    admiral.do(ram(rammer="C", target="D"), "1 1 1 1 | 6 6 6")
    admiral.answer("Re-roll", "6 6 6")
    admiral.answer("Re-roll")
    assert admiral.game.extra.rerolls[NAVY] == 0


def test_rerolls_go_with_the_flagships_bridge_and_stay_gone(admiral):
    admiral.do(TakeDamage(ship="A", points=1), "6 | 4 5")
    assert admiral.refused(SetCommander(rerolls=1, side="Navy")).rule == "BFG4"
    admiral.do(Remove(unit="A"))
    admiral.do(order(ship="C"), "6 6")
    assert not admiral.game.prompts


def test_a_commander_is_named_in_set_up_for_ones_own_side():
    rules = battle(strict=True)
    assert rules.refused(SetCommander(rerolls=1, flagship="B"), by=1).rule == "T1"
    assert rules.refused(SetCommander(rerolls=1, flagship="B", side="Navy")).rule == "BFG4"
    assert rules.refused(SetCommander(rerolls=-1), by=1).rule == "BFG4"
    rules.next()
    assert rules.refused(SetCommander(rerolls=1), by=1).rule == "T4"


def test_a_squadron_gets_no_second_check_to_brace_through_another_ship():
    rules = battle(asked=True)
    add(rules, "C", "Murder", "Chaos", count=2, squadron="Pack")
    rules.do(Fire(ship="A", target="C 1", distance=20, arc="left", facing="front"))
    assert "C 1 is waiting for Chaos" in rules.refused(order(BRACE, "C 2", reason="that volley")).message


def test_nor_while_its_failed_check_awaits_a_reroll():
    rules = battle()
    add(rules, "C", "Lunar", count=2, squadron="Line")
    rules.do(SetCommander(rerolls=1, side="Navy"))
    rules.do(order(BRACE, "C 1"), "6 6")
    assert "Spend a commander re-roll?" in rules.refused(order(BRACE, "C 2")).message
