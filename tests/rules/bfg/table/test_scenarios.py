"""Deployment and points. An E number is that of a worked example (docs/bfg-table.md)."""

import random

import pytest

from bot.rules.bfg import SYSTEM
from bot.rules.bfg.muster import AddShips
from bot.rules.bfg.orders import GiveOrder
from bot.rules.bfg.table.fire import TableFire
from bot.rules.bfg.table.launch import Launch
from bot.rules.bfg.table.move import MoveShip
from bot.rules.bfg.table.ramming import TableRam
from bot.rules.bfg.units import members, squadron_of
from bot.rules.core.edits import Remove
from bot.rules.core.legal import begun, candidates
from bot.rules.core.options import options_of
from bot.rules.core.phases import Done
from bot.rules.core.table.deployment import ChooseStart, Deploy, RollTable
from bot.rules.core.table.placing import PlaceUnit
from tests.rules.bfg.battles import add, advance, ones
from tests.rules.bfg.table.tables import Tabled, duel
from tests.support.rules import GM, RandomDice, Rules

EMPTY_SPACE = "1 |" + ones(6)


def laid_out(scenario, dice):
    rules = Rules(SYSTEM, strict=True, scenario=scenario, settings={"idle_phases": "wait"})
    rules.do(RollTable(), dice)
    return rules


def score(rules):
    return list(SYSTEM.score(rules.game))


def test_the_zones_are_rolled_and_the_roll_off_s_winner_has_chosen_ahead():
    rules = laid_out("cruiser-clash", "4")
    assert (rules["Agrippa"]["y"], rules["Agrippa"]["heading"]) == (95, 180)
    assert "x 45 to 135, y 90 to 120" in rules.refused(Deploy(unit="Agrippa", at="50,20")).message
    assert "starts on heading 180" in rules.refused(Deploy(unit="Agrippa", at="50,100", heading=90)).message
    rules.do(ChooseStart(side=0, first=False))
    rules.next("3 3 | 6 1")
    assert rules.game.when == "Turn 1 · Chaos · movement"
    advance(rules, 1, 0, "movement")


@pytest.mark.parametrize(
    ("ship_class", "reason"),
    [("Dominator", "up to 185 points"), ("Strike cruiser", "no launch bays"), ("Sword", "not a cruiser")],
)
def test_cruiser_clash_takes_only_its_own_kind_of_ship(ship_class, reason):
    rules = laid_out("cruiser-clash", "1")
    assert reason in rules.refused(AddShips(name="New", ship_class=ship_class, side="Chaos", leadership=8)).message


def test_players_bring_their_own_fleets_in_equal_numbers():
    rules = laid_out("cruiser-clash", "1")
    rules.do(Remove(unit="Unclean"))
    assert "have 2 and 1" in rules.refused(Done()).message
    add(rules, "Mine", "Slaughter", "Chaos")
    rules.do(Done(), "6 1")
    assert (rules["Mine"]["y"], rules.game.phase) == (95, "movement")


def test_e54_cruiser_clash_scores_hits_and_fates():
    rules = laid_out("cruiser-clash", "1")
    rules.next("6 1")
    rules.set("Unclean", hits=3)
    rules.set("Agrippa", status="destroyed")
    assert score(rules) == [6, 11]
    rules.set("Unclean", status="disengaged")
    rules.set("Deathskull", status="disengaged")
    assert (rules.game.result.winner, rules.game.result.score) == (1, (6, 11))


def test_e55_the_bait_s_friends_enter_further_along_each_turn():
    rules = laid_out("the-bait", EMPTY_SPACE)
    assert (rules["Lure"]["x"], rules["Lure"]["y"], rules["Hammer"]["x"]) == (90, 60, None)
    assert rules["Unclean"]["x"] < 30
    assert "in reserve" in rules.refused(Deploy(unit="Hammer", at="180,60")).message
    rules.next()
    assert "outside the zone" in rules.refused(Deploy(unit="Hammer", at="170,0")).message
    advance(rules, 4, 0, "movement")
    assert "outside the zone" in rules.refused(Deploy(unit="Hammer", at="89.9,0")).message
    rules.do(Deploy(unit="Hammer", at="90,0"))
    rules.do(MoveShip(ship="Hammer"))
    assert rules["Hammer"]["y"] == 10
    rules.do(Deploy(unit="Blade 1", at="180,100", squadron=True))
    assert [(rules[f"Blade {number}"]["x"], rules[f"Blade {number}"]["y"]) for number in (2, 3)] == [
        (180, 90),
        (180, 80),
    ]


def running():
    rules = laid_out("blockade-run", EMPTY_SPACE + "1 3 5 6")
    rules.next("6 1")
    return rules


def test_blockaders_are_given_thirds_and_a_runner_scores_by_the_far_edge_alone():
    rules = running()
    assert [rules[name]["x"] // 60 for name in ("Unclean", "Deathskull", "Killfrenzy", "Jackal 1")] == [0, 1, 2, 2]
    rules.set("Abdiel", hits=3)
    for name, at, heading in ("Uziel", "5,115", 0), ("Abdiel", "10,115", 0), ("Viper 1", "5,5", 270):
        rules.do(PlaceUnit(unit=name, at=at, heading=heading))
        rules.do(MoveShip(ship=name))
    assert score(rules) == [110 + 28, 3]


def test_escorts_that_flee_with_half_their_number_lost_count_as_crippled():
    rules = running()
    rules.set("Jackal 1", status="destroyed")
    assert score(rules) == [0, 0]
    rules.set("Jackal 2", status="disengaged")
    assert score(rules) == [16, 0]


@pytest.mark.parametrize("scenario", ["the-bait", "blockade-run", "the-shoals"])
def test_rolled_terrain_lies_on_the_table_and_apart(scenario):
    found = 0
    for seed in range(10):
        rules = Rules(SYSTEM, strict=True, scenario=scenario)
        rules.play(RollTable(), RandomDice(random.Random(seed)))
        boxes = [feature.box for feature in rules.game.table.terrain if not feature.is_round]
        assert all(rules.game.table.box.holds(corner) for box in boxes for corner in box.corners)
        assert not any(
            one is not other and one.holds(corner) for one in boxes for other in boxes for corner in other.corners
        )
        assert sum(feature.is_round for feature in rules.game.table.terrain) <= 1
        found += len(boxes)
    assert found > 10


def test_a_table_with_no_scenario_never_ends_by_itself():
    rules = duel()
    rules.set("B", status="destroyed")
    assert (rules.game.verdict, SYSTEM.winner(rules.game)) == (None, 0)


def test_added_ships_stand_in_a_line_and_the_emperor_adds_to_its_leadership():
    rules = Tabled()
    add(rules, "Flag", "Emperor", leadership=None, dice="4")
    add(rules, "S", "Sword", count=2)
    assert [rules.pose(name) for name in ("Flag", "S 1", "S 2")] == [(90, 25, 0), (100, 25, 0), (80, 25, 0)]
    assert rules["Flag"]["leadership"] == 9


@pytest.mark.parametrize("scenario", ["the-bait", "blockade-run", "the-shoals"])
def test_a_suggested_line_keeps_each_squadron_in_formation(scenario):
    rules = Rules(SYSTEM, strict=True, scenario=scenario)
    rules.play(RollTable(), RandomDice(random.Random(0)))
    assert all(squadron_of(rules.game, ship) == members(rules.game, ship) for ship in rules.game.units.values())


def test_only_a_side_s_own_players_are_shown_its_sealed_places():
    def seen(by):
        draft = rules.chooser(by).draft(Deploy, unit="Iron Duke", squadron=False)
        deploy, play, steps = begun(draft.filled("at", "50,5"))
        drawn = {piece.name: piece.at for piece in deploy.picture(play, steps).pieces}
        return (
            drawn["Agrippa"],
            drawn["Iron Duke"],
            [each.value for each in candidates(draft, options_of(Deploy)["at"])],
        )

    rules = laid_out("cruiser-clash", "1")
    before = seen(GM)
    rules.do(Deploy(unit="Agrippa", at="100,15"), by=1)
    assert seen(GM) == before
    assert before[:2] == ((90, 25), (50, 5))
    assert seen(1)[0] == (100, 15)
    assert "100,15" in set(before[2]) - set(seen(1)[2])
    rules.seats[0] = []
    assert seen(GM)[0] == (100, 15), "a GM runs a side that has no players"


def test_a_ship_that_becomes_the_bait_is_on_the_table_when_set_up_ends():
    rules = laid_out("the-bait", EMPTY_SPACE)
    rules.do(Remove(unit="Lure"))
    rules.do(Done())
    assert (rules["Hammer"]["x"], rules["Hammer"]["y"], rules["Agrippa"]["x"]) == (90, 60, None)


def test_under_loose_phases_a_ship_that_has_moved_cannot_deploy_again():
    rules = Rules(SYSTEM, scenario="cruiser-clash")
    rules.do(RollTable(), "1")
    rules.do(MoveShip(ship="Agrippa"))
    assert "Agrippa has moved" in rules.refused(Deploy(unit="Agrippa", at="50,5")).message
    rules.do(Deploy(unit="Iron Duke", at="50,5"))


@pytest.mark.parametrize(
    "action",
    [
        MoveShip(ship="Agrippa"),
        GiveOrder(ship="Agrippa", order="lock-on"),
        TableRam(rammer="Agrippa", target="Unclean"),
        TableFire(ship="Agrippa"),
        Launch(ship="Agrippa", ordnance="torpedoes"),
    ],
    ids=lambda action: action.tag,
)
def test_under_loose_phases_play_waits_for_the_table_to_be_rolled(action):
    assert "Press Roll the table first" in Rules(SYSTEM, scenario="cruiser-clash").refused(action).message


def bait_gone():
    """Lure has disengaged in turn 1, and its side's next Movement phase has begun."""
    rules = laid_out("the-bait", EMPTY_SPACE)
    rules.next()
    rules.do(MoveShip(ship="Lure", disengage=True), "1 1")
    advance(rules, 2, 0, "movement")
    assert "or the reserves disengage" in rules.text
    assert rules.game.result is None
    return rules


def test_reserves_that_leave_the_table_empty_disengage_and_the_bait_ends():
    rules = bait_gone()
    rules.next()
    assert rules["Hammer"]["status"] == "disengaged"
    assert (rules.game.result.winner, rules.game.result.score) == (1, (0, 11 + 19 + 18 + 3 * 4))


def test_one_reserve_on_the_table_lets_the_rest_wait():
    rules = bait_gone()
    rules.do(Deploy(unit="Hammer", at="180,60"))
    advance(rules, 3, 0, "shooting")
    assert (rules["Agrippa"]["status"], rules.game.result) == ("active", None)


def test_cruiser_clash_scores_no_damage_from_before_the_battle():
    rules = laid_out("cruiser-clash", "1")
    rules.do(Remove(unit="Unclean"))
    add(rules, "Veteran", "Murder", "Chaos", hits_left=3)
    rules.set("Agrippa", hits=6)
    rules.next("6 1")
    assert score(rules) == [0, 0]
    rules.set("Veteran", hits=2)
    rules.set("Agrippa", hits=4)
    assert score(rules) == [1, 2 + 1]
    rules.set("Veteran", status="destroyed")
    assert score(rules) == [3 + 3, 3]


def test_a_loose_cruiser_clash_scores_damage_from_the_first_move_on():
    rules = Rules(SYSTEM, scenario="cruiser-clash")
    rules.do(RollTable(), "1")
    rules.set("Unclean", hits=6)
    rules.do(MoveShip(ship="Agrippa"))
    rules.set("Unclean", hits=5)
    assert score(rules) == [1, 0]


@pytest.mark.parametrize(("die", "third"), [("1", 0), ("4", 1), ("6", 2)])
def test_a_blockader_that_is_added_after_the_roll_rolls_for_its_third(die, third):
    rules = laid_out("blockade-run", EMPTY_SPACE + "1 3 5 6")
    add(rules, "Late", "Iconoclast", "Chaos", squadron="Latecomers", dice=die)
    add(rules, "Later", "Iconoclast", "Chaos", squadron="Latecomers")
    assert rules["Late"]["x"] // 60 == rules["Later"]["x"] // 60 == third
    rules.do(Remove(unit="Late"))
    rules.do(Deploy(unit="Later", at=f"{third * 60 + 30},70"))
