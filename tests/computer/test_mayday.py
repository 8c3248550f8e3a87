"""The computer in Mayday: set positions, and whole games."""

import pytest

from bot.computer.search import think
from bot.rules.core import Actor, Batch, Chooser, Context
from bot.rules.core.engine import judge
from bot.rules.core.phases import Done
from bot.rules.mayday import SYSTEM
from bot.rules.mayday.beams import Fire, Volley
from bot.rules.mayday.burn import Burn
from bot.rules.mayday.craft import LaunchCraft
from bot.rules.mayday.groups import Join, Split
from bot.rules.mayday.missiles import LaunchMissile
from bot.rules.mayday.movement import Boost
from bot.rules.mayday.muster import AddBody
from bot.rules.mayday.orders import Jump, OrderStance
from bot.rules.mayday.space import future
from bot.rules.mayday.tactics import MOST_AT_ONCE, TACTICS
from tests.rules.mayday.battles import UNSAVED, Battle
from tests.rules.mayday.players import CAPTAINS, assert_whole, computer, play_out, random_battle
from tests.support.rules import Rules

FAILS = "6 6 6"


def thought(rules, level="captain"):
    party = SYSTEM.due(rules.game)[0]
    return think(SYSTEM, rules.game, rules.context(by=party.side + 1), party, level)


def choice(rules, level="captain"):
    return thought(rules, level).action


def move(rules):
    """Play the captain's movement phase, in which every boost fails."""
    while not isinstance(action := choice(rules), Done):
        parts = action.actions if isinstance(action, Batch) else [action]
        rules.do(action, " ".join(FAILS for part in parts if isinstance(part, Boost)))


def hunt(hunter, prize, grid="bands", **settings):
    battle = Battle(grid, strict=True, turn_limit=8, **settings)
    return battle.red("Hunter", hunter, class_name="Corsair").blue("Prize", prize, class_name="Far Trader", prize=True)


def chase(turn, side, phase, corsair, marigold):
    rules = Battle(strict=True, turn_limit=8, scenario="pirate-chase").until(turn, side, phase)
    for name, (at, velocity) in {"Corsair": corsair, "Marigold": marigold}.items():
        rules.set(name, at=at, velocity=velocity)
    return rules


@pytest.mark.parametrize(
    ("grid", "settings", "start", "goal"),
    [
        ("bands", {}, "0", "30"),
        ("bands", {"band_momentum": "no"}, "0", "14"),
        ("hexes", {}, "0,0", "22,17"),
    ],
)
def test_a_hunter_comes_alongside_and_stays_there(grid, settings, start, goal):
    battle = Battle(grid, strict=True, **settings).red("Hunter", start)
    battle.blue("Prize", goal, class_name="Free Trader", prize=True)
    ranges = []
    for turn in range(1, 8):
        move(battle.until(turn))
        ranges.append(battle.game.find("Hunter").at.distance(battle.game.find("Prize").at))
    assert max(ranges[-3:]) <= 2


def test_a_prize_that_outguns_a_faster_hunter_turns_to_fight():
    rules = chase(1, "Traders", "movement", (-10, 4), (2, 1))
    rules.do(choice(rules), "1 1 1")
    assert thought(rules).why == "Marigold closes on Corsair, at range 11."


def test_a_prize_that_is_outgunned_boosts_and_runs_for_the_jump_limit():
    rules = chase(1, "Traders", "movement", (-10, 4), (2, 1))
    rules.set("Corsair", armour=4)
    assert choice(rules) == Boost(group="Marigold")
    rules.do(choice(rules), "1 1 1")
    assert thought(rules) == (
        Burn(group="Marigold", thrust="+2"),
        "Marigold runs for the jump limit, with 16 bands to go.",
    )


def test_nobody_boosts_who_is_where_they_want_to_be():
    assert choice(hunt(0, 1).until(1)).tag == Burn.tag


def test_it_allows_for_gravity():
    def flyby(gravity):
        battle = Battle("hexes", strict=True, turn_limit=2, gravity=gravity).red(
            "Hunter", "0,0", velocity="5SE", qsp="P-DA12"
        )
        battle.blue("Prize", "10,5", class_name="Free Trader", prize=True)
        battle.do(AddBody(name="World", kind="planet", at="6,4"))
        battle.until(1).do(Boost(group="Hunter"), FAILS)
        return battle

    def miss(burn):
        (battle := flyby("yes")).do(burn)
        return future(battle.game, battle.game.find("Hunter")).distance(battle.game.find("Prize").at)

    assert miss(choice(flyby("yes"))) < miss(choice(flyby("no")))


@pytest.mark.parametrize(("band", "flees"), [(20, False), (21, True)])
def test_a_prize_flees_only_once_it_can_jump(band, flees):
    rules = chase(1, "Traders", "orders", (12, 5), (band, 5))
    assert (choice(rules) == OrderStance(group="Marigold", stance="fleeing")) is flees
    if flees:
        rules.do(choice(rules))
        assert thought(rules) == (Jump(ship="Marigold"), "Marigold is 50% to jump, which gets a prize away.")
        rules.do(choice(rules), FAILS)
        assert choice(rules) == Done()


def test_a_prize_flees_a_turn_early_where_the_jump_must_wait():
    battle = hunt(-20, 8, jump_after_fleeing="next-turn")
    battle.do(AddBody(name="World", kind="planet", at="0", jump_limit=8))
    assert choice(battle.until(1, "Blue", "orders")) == OrderStance(group="Prize", stance="fleeing")


def test_the_captain_fires_at_the_prize_and_the_cadet_at_the_nearest():
    battle = hunt(0, 2).blue("Guard", 1, class_name="Close Escort").until(1, phase="beams")
    assert choice(battle) == Fire(group="Hunter", target="Prize")
    assert choice(battle, "cadet") == Fire(group="Hunter", target="Guard")


def test_it_holds_a_poor_shot_that_would_draw_a_good_one():
    battle = Battle(strict=True).red("Weak", 0, gunner="6").blue("Strong", 3, gunner="15").until(1, phase="beams")
    assert choice(battle) == Done()
    assert choice(battle, "cadet") == Fire(group="Weak", target="Strong")


def test_a_prize_that_is_nearly_away_stops_the_missile_and_not_the_ship():
    rules = chase(1, "Pirates", "launch", (10, 5), (12, 5))
    rules.do(LaunchMissile(ship="Corsair", target="Marigold"))
    rules.until(2, "Pirates", "movement").do(Burn(group="Corsair", thrust="+2"))
    rules.next()
    rules.do(Fire(group="Corsair", target="Marigold"), f"1 {UNSAVED} 6")
    rules.next()
    assert thought(rules) == (
        Fire(group="Marigold", target="Corsair M1"),
        "Marigold is 100% to hit Corsair M1, which is homing on Marigold.",
    )


@pytest.mark.parametrize("level", TACTICS)
@pytest.mark.parametrize(("band", "expected"), [(4, LaunchMissile(ship="Hunter", target="Prize")), (60, Done())])
def test_it_launches_only_missiles_that_can_arrive(level, band, expected):
    assert choice(hunt(0, band).until(1, phase="launch"), level) == expected


def test_it_launches_fighters_and_keeps_boats_aboard():
    battle = hunt(0, 60).red("Wasp", 0, class_name="Fighter", carrier="Hunter")
    battle.red("Boat", 0, class_name="Launch", carrier="Hunter").until(1, phase="launch")
    assert choice(battle) == LaunchCraft(craft="Wasp")
    battle.do(choice(battle))
    assert choice(battle) == Done()


def test_it_splits_for_more_shots_and_joins_where_that_costs_none():
    def pair(**settings):
        return Battle(strict=True, **settings).red("A", 0, tactics=2).red("B", 0).blue("C", 9)

    assert choice(pair(shots_per="ship")) == Join(ship="B", group="A")
    joined = pair()
    joined.do(Join(ship="B", group="A"))
    assert choice(joined) == Split(ship="B")


def test_a_ship_that_has_lost_its_guns_leaves():
    battle = Battle(strict=True).red("A", 0, count=2).blue("B", 3).until(1, phase="orders")
    battle.do(OrderStance(group="A 2", stance="aggressive"))
    battle.set("A 1", weapons="no")
    assert choice(battle) == OrderStance(group="A 1", stance="fleeing")
    battle.do(choice(battle))
    assert choice(battle) == Jump(ship="A 1")


@pytest.mark.parametrize(("grid", "start", "far"), [("bands", "0", "25"), ("hexes", "0,0", "20,9")])
def test_equal_ships_do_not_wait_for_ever_for_the_first_shot(grid, start, far):
    battle = Battle(grid, strict=True).red("A", start).blue("B", far)
    for turn in range(1, 8):
        for side in ("Red", "Blue"):
            move(battle.until(turn, side))
            if battle.game.find("A").at.distance(battle.game.find("B").at) <= 2:
                return
    pytest.fail("they never came to close range")


def test_it_finishes_off_a_ship_that_has_lost_its_drive():
    battle = Battle(strict=True).red("A", 0, class_name="Fighter").blue("B", 1, class_name="Fighter")
    battle.until(1, phase="beams").set("B", maneuver="no")
    assert choice(battle) == Fire(group="A", target="B")


def test_a_big_fleet_acts_in_few_entries():
    battle = Battle("hexes", strict=True).red("A", "0,0", count=30).blue("B", "2,0", count=30).until(1, phase="beams")
    volley = choice(battle)
    assert isinstance(volley, Volley)
    assert len(volley.shots) == MOST_AT_ONCE
    assert len({shot.target for shot in volley.shots}) > 1


@pytest.mark.parametrize("scenario", SYSTEM.scenarios)
def test_a_state_gets_the_same_choice_after_it_has_been_stored(scenario):
    def checked(rng, game):
        action = CAPTAINS(rng, game)
        assert game.turn > 2 or CAPTAINS(rng, type(game).model_validate_json(game.model_dump_json())) == action
        return action

    game = play_out(Rules(SYSTEM, strict=True, scenario=scenario, turn_limit=4), checked, 0, assert_whole)
    assert any(unit.kind == "ship" and unit.shot for unit in game.units.values())


@pytest.mark.parametrize("seed", range(8))
def test_every_plan_is_legal_with_any_fleet_and_settings(seed):
    """The search would drop an illegal plan, and pass."""
    rules = random_battle(seed, SYSTEM.maps[seed % 2], strict=seed < 6, turns=4)
    levels = ("captain", "cadet") if seed % 4 < 2 else ("cadet", "captain")

    def check(game):
        side, chooser = SYSTEM.due(game)[0].side, Chooser(SYSTEM, game, Context(Actor.for_all(0, game.sides)))
        for plan in TACTICS[levels[side]].plans(chooser, next(game.of_side(side))):
            assert judge(SYSTEM, game, plan.action, chooser.context) is None
            assert plan.why

    assert play_out(rules, computer(*levels), seed, check).verdict
