"""The computer on the Call to Arms table: set positions, and whole games."""

import random
from types import SimpleNamespace

import pytest

from bot.computer.search import think
from bot.rules.acta import SYSTEM
from bot.rules.acta.specials import TakeAction
from bot.rules.acta.table.dancing import TableDance
from bot.rules.acta.table.fire import TableFire
from bot.rules.acta.table.move import Move
from bot.rules.acta.table.sights import bearing_on
from bot.rules.acta.tactics.captain import Captain
from bot.rules.core import Party
from bot.rules.core.phases import Done, JumpToPhase
from bot.rules.core.table.placing import PlaceUnit
from tests.bench.house_rules import dances
from tests.rules.acta.table.tables import EARTH, ISA, Ones, Tabled
from tests.support.rules import RandomDice, Rules, any_settings

ISA_WINS, EARTH_WINS = "6 6 1 1", "1 1 6 6"  # the initiative


class Fives:
    def roll(self, count, sides):
        return (5,) * count


def thought(rules, by=ISA, level="captain"):
    return think(SYSTEM, rules.game, rules.context(by=by), Party(side=by - 1), level)


def played(rules, by=ISA, level="captain", dice=None):
    """All that the computer does before it is done with the phase."""
    actions, when = [], rules.game.when
    while rules.game.when == when and (action := thought(rules, by, level).action) != Done():
        assert action not in actions
        actions.append(action)
        rules.play(action, dice or Fives(), by)
    return actions


def strict(**settings):
    return Tabled(strict=True, settings={"idle_phases": "wait"} | settings)


def moving_last(table):
    table.next(ISA_WINS)
    table.do(Done(), by=EARTH)
    return table


def firing(table):
    moving_last(table).do(Done(), by=ISA)
    return table


def cornered():
    """A White Star must move first, close under the bow of a Primus."""
    table = strict().ours("Alpha", "White Star", 30, 20).ours("Post", "Orion", 70, 2)
    table.theirs("Big", "Primus", 30, 27, 180).next(EARTH_WINS)
    return table


def test_it_dances_on_a_ship_whose_guns_it_cannot_otherwise_escape():
    table = cornered()
    action, why = thought(table)
    assert action == TableDance(dancer="Alpha", target="Big")
    assert why == "66.7% to get under Big's guns, which is worth the risk of a crash."
    assert not isinstance(thought(table, level=Captain(dances=False)).action, TableDance)


def test_it_shoots_from_astern_where_that_is_safer_than_a_dance():
    table = moving_last(strict().ours("Alpha", "White Star", 30, 8).theirs("Talon", "Vorchan", 30, 14))
    assert isinstance(played(table)[-1], Move)
    alpha, talon = table.game.find("Alpha"), table.game.find("Talon")
    assert (len(bearing_on(table.game, alpha, talon)), bearing_on(table.game, talon, alpha)) == (2, [])


@pytest.mark.parametrize(("dice", "outcome"), [("5", "danced"), ("2", "failed"), ("1" + " 1" * 10, "crashed")])
def test_the_benchmark_counts_attempts(dice, outcome):
    ruling = cornered().do(TableDance(dancer="Alpha", target="Big"), dice)
    assert dances([SimpleNamespace(ruling=ruling)]) == {f"ships that {outcome}": 1}


def test_flights_go_in_after_a_dancer():
    table = strict().ours("Alpha", "White Star", 30, 20).theirs("Omega", "Omega", 30, 30, 180)
    table.theirs("Fury", "Aurora Starfury", 35, 30).next(EARTH_WINS)
    table.set("Fury", points=0)
    table.do(TableDance(dancer="Alpha", target="Omega"), "6")
    table.do(Done(), by=ISA)
    mission = played(table, EARTH)[-1]
    assert (mission.flight, mission.mission, mission.target) == ("Fury", "engage", "Alpha")


def test_it_lines_a_boresight_up_when_it_moves_last():
    table = moving_last(strict().ours("Omega", "Omega", 30, 8).theirs("Nova", "Nova", 42, 33, 90))
    played(table)
    bearing = bearing_on(table.game, table.game.find("Omega"), table.game.find("Nova"))
    assert [weapon.label for weapon in bearing] == ["Heavy Laser (boresight)"]


def test_it_tracks_when_it_moves_first():
    table = strict().ours("Omega", "Omega", 30, 8).theirs("Talon", "Vorchan", 30, 44, 180)
    table.next(EARTH_WINS)
    assert thought(table).action == TakeAction(ship="Omega", action="Track That Target", target="Talon")


def test_it_goes_round_asteroids():
    table = strict().ours("Talon", "Vorchan", 30, 5).theirs("Nova", "Nova", 30, 44, 180)
    played(moving_last(table.terrain("asteroids", 30, 16, 4)), dice=Ones())
    assert table.pose("Talon")[1] > 10
    assert not table.rolled("Asteroids")


@pytest.mark.parametrize("level", ["cadet", "captain"])
def test_it_turns_away_from_the_edge(level):
    table = moving_last(strict().ours("Talon", "Vorchan", 66, 24, 90).theirs("Nova", "Nova", 10, 24, 90))
    played(table, level=level)
    assert table.game.find("Talon").in_play


@pytest.mark.parametrize(
    ("damage", "y", "heading", "stays"), [(2, 6, 180, False), (10, 6, 180, True), (2, 43, 0, True)]
)
def test_only_a_beaten_ship_withdraws_and_never_by_the_enemys_edge(damage, y, heading, stays):
    rules = Rules(SYSTEM, strict=True, scenario="first-contact", settings={"idle_phases": "wait"})
    rules.next(f"{ISA_WINS} {ISA_WINS}")
    rules.do(Done(), by=EARTH)
    rules.do(PlaceUnit(unit="Alpha", at=f"10,{y}", heading=heading))
    rules.set("Alpha", damage=damage)
    played(rules)
    assert rules.game.find("Alpha").in_play == stays


def test_the_captain_finishes_a_hurt_ship_and_the_cadet_fires_at_the_nearest():
    table = strict().ours("Post", "Orion", 30, 10).theirs("Near", "Nova", 30, 25, 180).theirs("Hurt", "Nova", 40, 30)
    table.set("Hurt", damage=10)
    firing(table)
    assert thought(table, level="cadet").action.target == "Near"
    played(table)
    aims = {shot.weapon: table.game.unit_name(shot.target) for each in table.game.extra.orders for shot in each.shots}
    assert aims == {"Pulse Turret": "Near", "Missile Rack": "Hurt"}


def test_a_one_shot_mine_is_not_spent_on_a_flight():
    table = strict().ours("Quan", "G'Quan", 30, 5).theirs("Fly", "Sentri", 35, 25).theirs("Far", "Nova", 60, 44, 180)
    assert played(firing(table)) == []


def test_its_choice_is_the_same_whatever_the_other_side_has_filed():
    def after(*orders):
        table = strict().ours("A", "Orion", 30, 10).ours("B", "Orion", 36, 10)
        firing(table.theirs("V", "Primus", 30, 24, 180).theirs("W", "Primus", 36, 24, 180))
        for order in orders:
            table.do(order, by=ISA)
        table.do(Done(), by=ISA)
        assert len(SYSTEM.known_to(table.game, 0).extra.orders) == len(orders)
        return SYSTEM.known_to(table.game, 1), thought(table, EARTH)

    blind = after()
    assert blind[1].action != Done()
    assert blind == after(TableFire(attacker="A", target="V"))
    assert blind == after(TableFire(attacker="A", target="W"), TableFire(attacker="B", target="W"))


@pytest.mark.parametrize("level", ["cadet", "captain"])
def test_it_launches_for_itself_where_ships_alternate(level):
    table = strict(activation="ships").ours("Omega", "Omega", 30, 5).theirs("Nova", "Nova", 30, 44, 180)
    table.do(JumpToPhase(to="end"))
    played(table, level=level)
    assert table.game.find("Aurora 1").side == 0


def fought(scenario, levels, turns, **settings):
    rules, dice = Rules(SYSTEM, strict=True, scenario=scenario, settings=settings), RandomDice(random.Random(1))
    actions = []
    while not rules.game.verdict and rules.game.turn <= turns:
        assert len(actions) < 50 * turns
        side = (rules.game.prompts[0].ask.party if rules.game.prompts else SYSTEM.due(rules.game)[0]).side
        actions.append(thought(rules, side + 1, levels[side]).action)
        rules.play(actions[-1], dice, side + 1)
    return rules.game, actions


@pytest.mark.parametrize("activation", ["sides", "ships"])
@pytest.mark.parametrize("scenario", ["first-contact", "space-superiority", "outpost-raid"])
def test_fleets_meet_and_fight(scenario, activation):
    settings = any_settings(random.Random(scenario), SYSTEM) | {"activation": activation}
    game, _ = fought(scenario, ("captain", "cadet")[:: 1 if activation == "sides" else -1], 3, **settings)
    assert any(craft.damage < craft.stats.damage.start for craft in game.units.values() if craft.stats.damage)


@pytest.mark.parametrize("activation", ["sides", "ships"])
def test_runners_get_through_a_blockade(activation):
    game, _ = fought("blockade", ("captain", "cadet"), 4, activation=activation)
    assert game.result.winner == 0


def test_the_same_dice_give_the_same_game():
    assert fought("first-contact", ("captain",) * 2, 2) == fought("first-contact", ("captain",) * 2, 2)
