import pytest

from bot.rules.battlestations import SYSTEM
from bot.rules.battlestations.gunnery import Attack
from bot.rules.core import Verdict
from bot.rules.core.edits import Remove
from tests.support.rules import Rules


def begun(scenario, **settings):
    rules = Rules(SYSTEM, scenario=scenario, strict=True, settings=settings)
    rules.next()
    return rules


def run_out(rules):
    while not rules.game.verdict:
        rules.next()
    return rules.game.result


@pytest.mark.parametrize(
    ("falls_at", "damage", "falls"), [("3x-size", 2, False), ("3x-size", 3, True), ("table", 6, False)]
)
def test_a_starship_falls_to_a_fighters_guns_and_that_wins_a_raid(falls_at, damage, falls):
    rules = begun("scramble", starship_falls_at=falls_at)
    rules.set("Marauder", hull_damage=15)
    rules.set("Hornet", at="9,9")
    rules.set("Wasp", at="6,2")
    rules.do(Attack(crew="Okoro", target="Marauder"), f"6 6 | {damage}", by=1)
    assert rules["Marauder"]["status"] == ("destroyed" if falls else "active")
    won = Verdict(reason="At most one side has a starship left.", winner=0, score=(18, 0))
    assert rules.game.result == (won if falls else None)


def test_on_time_a_raid_goes_to_hull_damage_and_boarders():
    rules = begun("scramble")
    rules.set("Valiant", hull_damage=6)
    rules.set("Marauder", hull_damage=2)
    rules.set("Okoro", aboard="Marauder")
    assert run_out(rules) == Verdict(reason="Turn 4 was the last.", winner=0, score=(7, 6))


@pytest.mark.parametrize(
    ("field", "value", "winner"), [("aboard", "Valiant", 0), ("aboard", "Marauder", 1), ("status", "dead", 1)]
)
def test_the_castaways_fate_decides_a_rescue(field, value, winner):
    rules = begun("overboard")
    rules.set("Tamsin", **{field: value})
    assert (rules.game.result.winner, "Tamsin" in rules.game.verdict) == (winner, True)


def test_a_castaway_who_is_picked_up_but_not_landed_in_time_is_lost():
    rules = begun("overboard")
    rules.set("Tamsin", aboard="Wasp")
    assert run_out(rules) == Verdict(reason="Turn 2 was the last.", winner=1)


def test_removing_the_castaway_leaves_a_battle_with_no_goal():
    rules = begun("overboard")
    rules.do(Remove(unit="Tamsin"))
    assert run_out(rules).winner is None


@pytest.mark.parametrize("scenario", SYSTEM.scenarios)
def test_every_scenario_has_a_goal_and_a_turn_limit(scenario):
    game = begun(scenario).game
    assert (bool(game.extra.goal), bool(game.turn_limit), game.verdict) == (True, True, None)


@pytest.mark.parametrize(("aboard", "winners"), [("Wasp", [0]), ("Hornet", [])])
def test_a_captive_does_not_keep_a_side_in_the_fight(aboard, winners):
    rules = begun("overboard")
    rules.set("Krait", aboard=aboard)
    rules.set("Marauder", status="destroyed")
    assert [result.winner for result in [rules.game.result] if result] == winners
