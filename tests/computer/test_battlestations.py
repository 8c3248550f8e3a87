"""The computer in the Fighter Bay: set positions, and whole games."""

import random

import pytest

from bot.computer.search import think
from bot.rules.battlestations import SYSTEM
from bot.rules.battlestations.bay import Board, Disembark, Launch, Repair, RepairBay, Stow
from bot.rules.battlestations.docking import Assault, Dock, Land, Rescue
from bot.rules.battlestations.dogfight import Dogfight
from bot.rules.battlestations.flight import FighterMove, Fly
from bot.rules.battlestations.gunnery import Attack
from bot.rules.battlestations.muster import AddCraft, AddCrew, AddMine, AddShip
from bot.rules.battlestations.queue import Enqueue
from bot.rules.core import Hex, Party, Player
from bot.rules.core.dice import LoadedDice
from bot.rules.core.engine import awaited
from bot.rules.core.phases import Done, JumpToPhase
from tests.support.rules import RandomDice, Rules, any_settings

HEROES, PIRATES = Party(side=0), Party(side=1)


def started(scenario="scramble", **places):
    rules = Rules(SYSTEM, strict=True, scenario=scenario)
    rules.next()
    for unit, at in places.items():
        rules.set(unit, at=at)
    return rules


def user_of(party):
    return party.player.id if party.player else party.side + 1


def given_to_a_player(rules, name):
    crew, player = rules.game.find(name), Player(id=9, name="player9")
    rules.seats[crew.side].append(player)
    rules.game = rules.game.but(units=rules.game.units | {crew.id: crew.but(player=player)})
    return rules.game.find(name).party


def thought(rules, party=HEROES, level="captain"):
    return think(SYSTEM, rules.game, rules.context(by=user_of(party)), party, level)


def phase_of(rules, party=HEROES, level="captain", face=5):
    """All that a party does before it is done, when every die shows that face."""
    actions = []
    while not isinstance(action := thought(rules, party, level).action, Done) and not rules.game.verdict:
        rules.play(action, LoadedDice([face] * 20), user_of(party))
        actions.append(action)
    return actions


def played_out(rules, levels, seed):
    """Each thought until there is a result. The rules must accept them all."""
    dice, thoughts = RandomDice(random.Random(seed)), []
    while not rules.game.verdict:
        assert len(thoughts) < 3000, f"stuck in {rules.game.when}"
        party = awaited(SYSTEM, rules.game)[0][0]
        thoughts.append(thought(rules, party, levels[party.side]))
        rules.play(thoughts[-1].action, dice, user_of(party))
    return thoughts


def own_fleets(rng, fighters=2, **options):
    """Three sides with starships, fighters and crews of every sort, under any settings."""
    rules = Rules(SYSTEM, ("Red", "Blue", "Green"), strict=True, settings=any_settings(rng, SYSTEM), **options)

    def somewhere():
        return f"{rng.randint(1, 7)},{rng.randint(1, 7)}"

    for side in rules.game.sides:
        ship, power = f"{side} Star", {name: rng.randrange(4) for name in ("speed", "ooc", "shields")}
        rules.do(AddShip(name=ship, at=somewhere(), side=side, bays=min(8, fighters), guns=3 * fighters, **power))
        rules.do(AddMine(name=f"{side} Mine", at=somewhere()))
        for number in range(fighters + 1):
            rules.do(AddCraft(name=f"{side} Craft {number}", ship=ship))
        for number in range(2 * fighters + 1):
            skills = {name: rng.randrange(7) for name in ("piloting", "combat", "engineering", "luck")}
            rules.do(AddCrew(name=f"{side} Crew {number}", ship=ship, power_armour=rng.random() < 0.1, **skills))
    rules.next()
    return rules


@pytest.mark.parametrize("level", ["cadet", "captain"])
def test_the_pilot_launches_and_the_gunner_fires_after_the_free_hex(level):
    launch, fly, attack = phase_of(started(), PIRATES, level)
    assert (launch, type(fly), attack) == (Launch(crew="Krait"), Fly, Attack(crew="Sable", target="Valiant"))


@pytest.mark.parametrize("level", ["cadet", "captain"])
def test_a_move_says_what_it_is_for(level):
    rules = started(Hornet="6,3")
    assert thought(rules, PIRATES, level).why == "It closes on Valiant."


def test_the_best_pilot_boards_and_then_the_best_gunner():
    rules = started()
    for crew in ("Vega", "Okoro"):
        rules.set(crew, aboard="Valiant")
    assert phase_of(rules) == [Board(crew="Vega", craft="Wasp"), Board(crew="Okoro", craft="Wasp")]


def test_the_engineer_mends_a_fighter_before_it_launches():
    rules = started()
    rules.set("Wasp", damage=2)
    assert phase_of(rules)[:2] == [Repair(crew="Tamsin", craft="Wasp"), Launch(crew="Vega")]


def test_a_broken_bay_is_mended():
    rules = started()
    rules.set("Valiant", bay="broken")
    assert phase_of(rules)[:2] == [RepairBay(crew="Tamsin"), Launch(crew="Vega")]


@pytest.mark.parametrize(("guns", "brought_out"), [(1, False), (2, True)])
def test_a_spare_leaves_cargo_only_if_there_is_power_to_launch_it(guns, brought_out):
    rules = started(Wasp="6,2")
    rules.set("Valiant", guns=guns)
    assert (Stow(crew="Tamsin", craft="Gnat") in phase_of(rules)) == brought_out


def test_the_one_try_at_a_launch_waits_until_the_starship_is_steady():
    rules = started()
    rules.set("Marauder", ooc=2)
    assert thought(rules, PIRATES).action == Done()


def test_the_better_pilot_starts_a_dogfight():
    assert Dogfight(crew="Vega", target="Hornet") in phase_of(started(Wasp="5,7", Hornet="5,7"))


def test_the_worse_pilot_fires_point_blank_and_then_gets_out_of_reach():
    rules = started(Wasp="5,7", Hornet="5,7")
    assert thought(rules, PIRATES).action == Attack(crew="Sable", target="Valiant")
    phase_of(rules, PIRATES)
    assert rules.game.find("Hornet").at.distance(Hex.parse("5,7")) >= 2


@pytest.mark.parametrize("level", ["cadet", "captain"])
def test_it_goes_round_a_mine(level):
    rules = started(Hornet="5,4")
    rules.set("Wasp", status="destroyed")
    rules.set("Sable", aboard="Marauder")
    phase_of(rules, PIRATES, level, face=1)
    assert (rules["Mine"]["status"], rules["Hornet"]["at"]) in [("armed", "4,4"), ("armed", "6,4")]


@pytest.mark.parametrize(("turn", "boards"), [(1, False), (4, True)])
def test_boarders_go_in_after_the_last_shot(turn, boards):
    rules = started(Wasp="6,2")
    rules.game = rules.game.but(turn=turn)
    rules.do(JumpToPhase(to="6"))
    actions = [action for action in phase_of(rules) if isinstance(action, Attack | Assault)]
    assert [type(action) for action in actions] == [Attack, Assault][: 1 + boards]


def test_with_no_mission_a_beaten_fighter_lands():
    rules = started(Wasp="6,2", Hornet="6,2")
    rules.game = rules.game.but(extra=rules.game.extra.but(goal=None))
    rules.set("Hornet", damage=2)
    assert Land(crew="Krait", ship="Marauder") in phase_of(rules, PIRATES, face=3)


@pytest.mark.parametrize("level", ["cadet", "captain"])
def test_luck_saves_a_launch_even_if_one_point_cannot(level):
    rules = started()
    rules.set("Vega", piloting=2)
    rules.do(Launch(crew="Vega"), "1 2 | 1")
    assert thought(rules, level=level).action.choice == "spend"


def test_luck_is_kept_from_a_long_shot():
    rules = started(Wasp="6,7")
    rules.do(Attack(crew="Okoro", target="Marauder"), "1 3 | 1")
    assert thought(rules).action.choice == "accept"


@pytest.mark.parametrize("level", ["cadet", "captain"])
def test_the_castaway_is_picked_up_before_flying_off(level):
    assert thought(started("overboard"), level=level).action == Rescue(crew="Vega", spacewalker="Tamsin")


def test_with_no_bay_to_land_in_the_castaway_comes_home_by_docking():
    rules = started("overboard", Wasp="3,7")
    rules.set("Tamsin", aboard="Wasp")
    rules.set("Valiant", bay="slagged")
    assert phase_of(rules) == [Dock(crew="Vega", ship="Valiant"), Disembark(crew="Tamsin")]
    assert SYSTEM.result(rules.game).winner == 0


def test_a_side_that_cannot_launch_passes_the_round_in_one_entry():
    rules = started()
    rules.set("Marauder", guns=1)
    assert thought(rules, PIRATES).action == Done(to="1")


def test_a_gunner_leaves_the_flying_to_the_player_who_pilots():
    rules = started(Wasp="6,4")
    rules.set("Valiant", guns=0)
    pilot = given_to_a_player(rules, "Vega")
    assert phase_of(rules) == [Attack(crew="Okoro", target="Marauder")]
    assert {type(action) for action in phase_of(rules, pilot)} == {Fly, FighterMove}


def test_a_seat_is_left_for_a_player_on_foot():
    rules = started()
    for crew in ("Vega", "Okoro"):
        rules.set(crew, aboard="Valiant")
    given_to_a_player(rules, "Okoro")
    assert phase_of(rules) == [Board(crew="Vega", craft="Wasp")]


def test_it_plays_each_phase_against_a_round_that_is_queued():
    rules = started(Wasp="6,5")
    rules.do(Enqueue(crew="Okoro", action="attack", target="Marauder", repeat="every-phase"), "6 6 | 1 1 1", by=1)
    rules.do(Done(to="1"), by=1)
    for _ in range(6):
        assert awaited(SYSTEM, rules.game) == [(PIRATES, None)]
        while not isinstance(action := thought(rules, PIRATES).action, Done):
            rules.play(action, LoadedDice([5, 5, 1, 1, 1] * 4), by=2)
        rules.play(action, LoadedDice([5, 5, 1, 1, 1] * 4), by=2)
    assert (rules.game.turn, rules["Marauder"]["hull_damage"]) == (2, 6)


@pytest.mark.parametrize("scenario", ["scramble", "overboard"])
@pytest.mark.parametrize("levels", [("captain", "cadet"), ("cadet", "captain")])
def test_a_whole_game_is_won_and_goes_the_same_way_twice(scenario, levels):
    first, second = started(scenario), started(scenario)
    assert played_out(first, levels, seed=1) == played_out(second, levels, seed=1)
    assert SYSTEM.result(first.game).winner is not None


@pytest.mark.parametrize("seed", range(2))
def test_any_fleets_fight_under_any_settings(seed):
    rules = own_fleets(random.Random(seed), turn_limit=1)
    done = {type(each.action) for each in played_out(rules, ("captain", "cadet", "captain"), seed)}
    assert {Board, Launch, Fly, Attack} <= done
