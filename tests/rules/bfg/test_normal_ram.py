"""The rulebook's ram, and pickup rulings of either kind."""

import pytest

from bot.rules.bfg import SYSTEM
from bot.rules.bfg.normal_ram import ram_test
from bot.rules.bfg.orders import GiveOrder
from bot.rules.core import Play, Refusal
from tests.rules.bfg.battles import add, battle, ones, ram
from tests.support.rules import Rules

CONTACT = "4 4 | 4 4 | 3 4 3 4 "  # the command check, the ram test, and a move of 34 cm


def normal(distance=20, **options):
    return ram(distance, manoeuvre="normal", **options)


def test_the_rulebooks_example():
    rules = battle()
    rules.do(normal(), CONTACT + "1 2 3 3 4 5 5 6 | 3 3 5 6" + ones(3 + 1))
    assert (rules["B"]["hits"], rules["A"]["hits"]) == (5, 7)
    assert (rules["A"]["moved"], rules["A"]["pushed"], rules["A"]["order"]) == (34, 0, "all-ahead-full")


@pytest.mark.parametrize(("theirs", "dice"), [("Space station", 1), ("Desolator", 1), ("Murder", 2), ("Infidel", 3)])
def test_only_the_direction_of_the_size_gap_matters(theirs, dice):
    assert ram_test(*battle(theirs=theirs).game.units.values()).count == dice


def test_a_ship_sent_all_ahead_full_is_told_how_to_ram():
    rules = battle()
    rules.do(GiveOrder(ship="A", order="All Ahead Full"), "4 4" + ones(4))
    refusal = rules.refused(normal())
    assert ("use /ram alone" in refusal.message, refusal.entry) == (True, rules.serial)


def test_a_rammer_braces_clear_of_its_markers_and_is_warned_what_failure_costs():
    rules = battle(asked=True)
    rules.set("A", blast_markers=1)
    rules.do(normal(), "3 4 | 4 4 | 3 4 3 4")
    assert "Failing ends" not in rules.text
    rules.answer("Take it")
    assert "Failing ends the fleet's orders" in rules.text
    rules.answer("Brace", "4 4" + ones(8 + 4))
    assert (rules["A"]["braced"], rules["A"]["moved"]) == (True, 29)


def test_a_failed_command_check_ends_it_and_halts_the_fleet():
    rules = battle()
    rules.do(normal(), "4 5")
    assert rules["A"]["order"] is None
    assert rules.refused(normal()).entry == rules.serial
    assert rules.refused(ram()).rule == "C1"


@pytest.mark.parametrize(("distance", "dice"), [(20, "4 4 | 4 5 | 3 4 3 4"), (35, CONTACT)])
def test_a_miss_is_an_ordinary_move_all_ahead_full(distance, dice):
    rules = battle()
    rules.do(normal(distance), dice)
    assert (rules["A"]["moved"], rules["A"]["order"], rules["B"]["hits"]) == (34, "all-ahead-full", 8)


def test_holofields_save_against_the_attempt():
    rules = battle()
    rules.set("B", traits="shadowfield")
    assert rules.do(normal(), CONTACT + "2").headline == "Holofields save B from A"


def test_an_escort_does_not_roll_for_catastrophe_and_its_wreck_slows_the_rammer():
    rules = battle(theirs="Infidel")
    rules.do(normal(), "4 4 | 1 1 1 | 3 4 3 4 | 6" + ones(7 + 1))
    assert (rules["B"]["status"], rules["A"]["moved"]) == ("destroyed", 29)


def test_an_explosion_is_unmodified_and_catches_the_other_ship_through_its_shields():
    rules = battle()
    rules.set("B", hits=1)
    rules.do(normal(), CONTACT + "6 6 6" + ones(5 + 4) + "4 5 | 1 1 1 | 4 4 4 1 | 1")
    assert (rules["B"]["status"], rules["A"]["hits"]) == ("destroyed", 7)


def test_orks_need_no_check_and_a_squadron_rolls_its_thrust_once():
    rules = battle()
    add(rules, "Brute", "Brute ram ship", count=2, squadron="Mob")
    rules.do(normal(30, rammer="Brute 1"), "1 | 2 2")
    assert rules["Brute 2"]["order"] == "all-ahead-full"
    assert rules.refused(normal(30, rammer="Brute 2")).rule == "C2"
    assert rules.refused(ram(rammer="Brute 2")).rule == "C1"
    rules.do(normal(29, rammer="Brute 2"), "1 | 5 5 1 1" + ones(4 + 2))
    assert rules["B"]["hits"] == 6
    assert rules.refused(normal(rammer="Brute 2")).entry == rules.serial


def staged(action):
    rules = Rules(SYSTEM)
    play = Play(SYSTEM, rules.game, rules.context())
    stage = action.stage(play)
    rules.game = play.game
    return rules, stage


def odds(rules, action):
    play = Play(SYSTEM, rules.game, rules.context())
    action.preview(play)
    assert play.game == rules.game
    return play.written("").sections[-1].lines


def test_a_pickup_makes_two_ships_and_a_form():
    rules, stage = staged(ram(30, rammer="lunar", target="LUNAR"))
    assert (stage.action.rammer, stage.action.target, rules["Lunar B"]["leadership"]) == ("Lunar A", "Lunar B", 8)
    assert {"rammer_hits", "target_hits", "rammer_leadership", "target_leadership"} < {box.key for box in stage.form}
    assert odds(rules, stage.action) == (
        "Reaching it, on 20 + 4D6 cm: 90.3%",  # 1 − 126/1296
        "The test, 8 or less on 3D6: 25.9%",  # 56/216
        "Impact: 23.4%",
    )


def test_the_odds_of_a_normal_ram_count_every_stage():
    rules, stage = staged(normal(rammer="Lunar", target="Murder"))
    rules.set("Murder", traits="holofields")
    assert odds(rules, stage.action)[-1] == "Impact: 8.7%"  # (26/36)² ÷ 6


def test_a_pickup_needs_classes():
    with pytest.raises(Refusal, match="Did you mean Lunar"):
        staged(ram(rammer="Luna", target="Murder"))
