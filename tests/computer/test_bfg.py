"""The computer on the Gothic table: set positions, and whole games."""

from types import SimpleNamespace

import pytest

from bot.computer.search import think
from bot.rules.bfg import SYSTEM
from bot.rules.bfg.orders import LOCK_ON, RELOAD, GiveOrder
from bot.rules.bfg.table.move import MoveShip
from bot.rules.bfg.table.ramming import TableRam
from bot.rules.bfg.table.sights import arcs_to
from bot.rules.bfg.tactics.captain import Captain
from bot.rules.core import SETUP, Party
from bot.rules.core.phases import Done
from bot.rules.core.table.geometry import distance
from tests.bench.house_rules import COLLISIONS, rams
from tests.rules.bfg.battles import NAVY
from tests.rules.bfg.table.tables import Tabled
from tests.support.arena import series


class Twos:
    """Every command check passes."""

    def roll(self, count, sides):
        return (2,) * count


def strict():
    return Tabled(strict=True, settings={"idle_phases": "wait"})


def thought(table, level="captain"):
    side = SYSTEM.due(table.game)[0].side
    return think(SYSTEM, table.game, table.context(by=side + 1), Party(side=side), level)


def begun(table):
    while table.game.phase == SETUP:
        table.play(thought(table, "cadet").action, Twos(), SYSTEM.due(table.game)[0].side + 1)
    return table


def played(table, level="captain"):
    """All that the computer does for the Navy before it is done with the phase."""
    actions = []
    while (action := thought(table, level).action) != Done():
        assert action not in actions
        actions.append(action)
        table.play(action, Twos(), NAVY + 1)
    return actions


def bearing(table):
    return arcs_to(table.game.find("A").at, table.game.find("B").at)


def test_the_captain_keeps_a_broadside_on_and_locks_on():
    table = begun(strict().ours("A", "Carnage", 60, 30).theirs("B", "Lunar", 80, 50))
    assert played(table)[0] == GiveOrder(ship="A", order=LOCK_ON)
    assert bearing(table) == ("right",)


def test_the_cadet_only_closes():
    table = begun(strict().ours("A", "Carnage", 60, 30).theirs("B", "Lunar", 110, 80))
    assert [type(action) for action in played(table, "cadet")] == [MoveShip]
    assert distance(table.game.find("A").at, table.game.find("B").at) < 50


def test_it_reloads_before_the_enemy_is_in_range():
    table = begun(strict().ours("A", "Lunar", 60, 20).theirs("B", "Murder", 60, 95, 180))
    ship = table.game.find("A")
    table.game = table.game.but(units=table.game.units | {ship.id: ship.but(emptied=("torpedoes",))})
    assert played(table)[0] == GiveOrder(ship="A", order=RELOAD)


def test_a_crippled_ship_leaves_and_a_whole_one_stays():
    table = strict().ours("A", "Lunar", 60, 30).ours("C", "Lunar", 150, 10).theirs("B", "Murder", 60, 95, 180)
    table.set("A", hits=1)
    moves = (action for action in played(begun(table)) if isinstance(action, MoveShip))
    assert {move.ship: move.disengage for move in moves} == {"A": True, "C": False}


@pytest.mark.parametrize(("hits", "it_rams"), [(2, True), (8, False)])
def test_a_cruiser_rams_a_ship_that_the_blow_would_finish(hits, it_rams):
    table = strict().ours("A", "Murder", 60, 30).theirs("B", "Lunar", 60, 62, 90)
    table.set("B", hits=hits)
    assert isinstance(thought(begun(table)).action, TableRam) is it_rams
    assert not isinstance(thought(table, Captain(manoeuvres=())).action, TableRam)


def test_the_benchmark_tells_a_collision_from_a_normal_ram():
    kinds = ("collision", "normal", "normal")
    entries = [SimpleNamespace(action=TableRam(rammer="A", target="B", manoeuvre=kind).pack()) for kind in kinds]
    assert rams(entries) == {COLLISIONS: 1, "normal rams tried": 2}


@pytest.mark.parametrize("scenario", ["the-bait", "the-shoals"])
def test_fleets_meet_and_fight(scenario):
    (fought,) = series("bfg", ("captain", "cadet"), [0], scenario, turns=4)
    assert any(ship.hits < ship.stats.hits for ship in fought.battle.game.units.values())


def test_runners_get_through_a_blockade():
    (fought,) = series("bfg", ("captain", "cadet"), [0], "blockade-run")
    assert fought.won("captain")
    assert any(ship.status == "disengaged" for ship in fought.battle.game.of_side(0))
