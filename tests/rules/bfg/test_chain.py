"""Catastrophes in a collision, and their bystanders."""

import pytest

from bot.rules.bfg import SYSTEM
from bot.rules.bfg.blast import ResolveBlast
from bot.rules.core.edits import Remove
from tests.rules.bfg.battles import NAVY, add, advance, battle, ones, ram, roll

GLANCING = "2 2 2 2" + ones(3 + 8 + 4)  # a Lunar moves 28 cm, or 23 if crippled: just 2 automatic hits each
RADIUS = " 2 2 2 "


def wrecks(a=8, b=8, **settings):
    rules = battle(**settings)
    rules.set("A", hits=a)
    rules.set("B", hits=b)
    return rules


@pytest.mark.parametrize(
    ("dice", "status", "rammer"),
    [
        ("2 2", "drifting-hulk", 6),
        ("2 3", "blazing-hulk", 6),
        ("3 3", "blazing-hulk", 6),
        ("3 4" + RADIUS + ones(4), "destroyed", 2),
        ("4 5" + RADIUS + ones(4), "destroyed", 2),
    ],
)
def test_the_roll_adds_the_damage_and_an_overload_hits_with_half_strength(dice, status, rammer):
    rules = wrecks(b=2)
    rules.do(ram(), GLANCING + ones(2) + dice)
    assert (rules["B"]["status"], rules["A"]["hits"]) == (status, rammer)


def test_an_implosion_sets_off_the_rammer_with_its_own_modifier():
    rules = wrecks(b=1)
    ruling = rules.do(ram(), GLANCING + ones(2) + "6 6" + RADIUS + "1 1 | 3 3 3")
    assert [roll.total for roll in ruling.rolls if roll.label == "Catastrophic damage"] == [12 + 2, 2 + 10]
    assert ruling.headline == "A collides with B: both are destroyed"
    titles = [section.title for section in ruling.sections]
    assert titles[-8:-3] == ["Push", "Catastrophe: B", "The blast hits A", "Catastrophe: A", "On the table"]
    assert titles[-3:] == ["Around B", "Around A", "The battle can end"]
    assert "within 6 cm" in rules.text
    assert "within 9 cm" in rules.text


@pytest.mark.parametrize(("setting", "modifier"), [("collision", 2), ("battle", 9), ("overkill", 1)])
def test_which_damage_is_added(setting, modifier):
    rules = wrecks(b=1, catastrophe_modifier=setting)
    rules.do(ram(), GLANCING + ones(2) + "1 1" + (RADIUS + ones(4) if setting == "battle" else ""))
    assert roll(rules, "Catastrophic").total == 2 + modifier


def test_with_both_at_zero_the_first_blast_adds_to_the_second_roll():
    rules = wrecks(a=2, b=2)
    rules.do(ram(), GLANCING + "3 4" + RADIUS + "1 1")
    assert rules.ruling.rolls[-1].total == 2 + 2 + 4
    assert rules["A"]["status"] == "blazing-hulk"


@pytest.mark.parametrize(("again", "status"), [("4 4", "blazing-hulk"), ("6 6" + RADIUS, "destroyed")])
def test_a_fresh_hulk_in_the_blast_rolls_once_more_unmodified(again, status):
    rules = wrecks(a=2, b=2)
    rules.do(ram(), GLANCING + "1 1 | 3 4" + RADIUS + again)
    assert (rules["A"]["status"], rules["B"]["status"]) == ("destroyed", status)


def test_the_rammers_blast_can_finish_the_target():
    rules = wrecks(a=2, b=6)
    rules.do(ram(), GLANCING + ones(2) + "3 4" + RADIUS + "1 1")
    assert (rules.ruling.rolls[-1].total, rules["B"]["status"]) == (2 + 6, "blazing-hulk")


def test_even_an_escort_rolls_and_can_be_a_hulk():
    rules = battle(theirs="Infidel")
    rules.do(ram(), ones(4 + 4 + 8 + 1 + 2) + "1 1")
    assert rules["B"]["status"] == "drifting-hulk"


def test_a_brute_rams_with_four_dice_and_blows_up_with_strength_one():
    rules = battle("Brute ram ship", collision_thrust="own")
    rules.do(ram(), ones(2 + 4) + "5 5 5 5" + ones(4 + 6) + "4 4" + RADIUS + "1")
    assert rules["B"]["hits"] == 8 - 4 - 2 - 1


@pytest.mark.parametrize(("setting", "dice", "hits"), [("no", ones(4), 4), ("yes", "4 1 | 1", 7)])
def test_shields_and_brace_against_a_blast_in_contact(setting, dice, hits):
    rules = wrecks(a=2, contact_blast_shields=setting)
    rules.set("B", braced=True)
    rules.do(ram(), GLANCING + "6 6 | 3 4" + RADIUS + dice)
    assert rules["B"]["hits"] == hits


def test_a_table_can_make_the_target_a_bystander_to_the_rammers_blast():
    rules = wrecks(a=2, contact_blast="rammer")
    rules.do(ram(), GLANCING + ones(2) + "3 4" + RADIUS)
    assert rules["B"]["hits"] == 6
    (offer,) = SYSTEM.offers(rules.game)
    rules.do(offer.action, "4 4 4 1 | 1")
    assert rules["B"]["hits"] == 5
    assert not list(SYSTEM.offers(rules.game))


def test_that_setting_still_lets_the_targets_blast_hit_the_rammer():
    rules = wrecks(b=2, contact_blast="rammer")
    rules.do(ram(), GLANCING + ones(2) + "3 4" + RADIUS + ones(4))
    assert rules["A"]["hits"] == 2


@pytest.fixture
def exploded():
    rules = wrecks(b=2)
    add(rules, "Near", "Lunar")
    add(rules, "Small", "Cobra")
    rules.do(ram(), GLANCING + ones(2) + "3 4" + RADIUS + ones(4))
    return rules


def test_a_bystander_has_shields_and_may_brace(exploded):
    exploded.standing = {}
    exploded.do(ResolveBlast(source="B", target="Near"), by=2)
    exploded.answer("Brace", "1 1 | 4 5 6 6 | 4 1 | 1", by=1)
    assert exploded["Near"]["hits"] == 7


def test_a_bystanding_escort_does_not_roll_and_a_cruiser_rolls_unmodified(exploded):
    exploded.do(ResolveBlast(source="B", target="Small"), "4 4 1 1")
    assert exploded["Small"]["status"] == "destroyed"
    exploded.set("Near", hits=1)
    exploded.do(ResolveBlast(source="B", target="Near"), "4 4 4 4 | 3 3")
    assert exploded["Near"]["status"] == "drifting-hulk"


def test_nobody_braces_against_a_blast_that_shields_must_stop(exploded):
    exploded.standing = {}
    exploded.set("Near", shields=4)
    exploded.do(ResolveBlast(source="B", target="Near"), "6 6 6 6")
    assert exploded["Near"]["hits"] == 8


def test_nobody_is_hit_twice(exploded):
    assert exploded.refused(ResolveBlast(source="B", target="A")).entry == exploded.serial
    exploded.do(ResolveBlast(source="B", target="Near"), ones(4))
    assert exploded.refused(ResolveBlast(source="B", target="Near")).entry == exploded.serial


def test_only_a_recent_explosion_has_bystanders(exploded):
    assert exploded.refused(ResolveBlast(source="A", target="Near")).rule == "C37"
    assert exploded.refused(ResolveBlast(source="B", target="Near"), by=9).rule == "T1"
    advance(exploded, 2, NAVY, "movement")
    exploded.do(ResolveBlast(source="B", target="Small"), ones(4))
    advance(exploded, 3, NAVY, "movement")
    assert exploded.refused(ResolveBlast(source="B", target="Near")).rule == "C37"


def test_removing_or_restoring_the_ship_forgets_its_blast(exploded):
    game = exploded.game
    assert list(SYSTEM.situation(game)) == ["B exploded: strength 4, radius 6 cm."]
    exploded.set("B", hits=3)
    assert not exploded.game.extra.blasts
    exploded.game = game
    exploded.do(Remove(unit="B"))
    assert not exploded.game.extra.blasts
