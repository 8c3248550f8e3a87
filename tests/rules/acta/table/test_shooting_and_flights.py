"""Arcs, sight, blasts, flights, and sealed orders."""

import pytest

from bot.rules.acta.manifest import MANIFEST
from bot.rules.acta.reports import Damage
from bot.rules.acta.specials import TakeAction
from bot.rules.acta.table.filing import TakeBack, hash_of
from bot.rules.acta.table.fire import FireEverything, TableFire
from bot.rules.acta.table.hangars import Launch
from bot.rules.acta.table.missions import SetMission
from bot.rules.acta.table.move import Move
from bot.rules.acta.table.scenarios import raid_points
from bot.rules.acta.table.space import put
from bot.rules.core import Play
from bot.rules.core.phases import Done
from bot.rules.core.table.geometry import Pose
from bot.rules.core.table.tabletop import alter_table
from tests.rules.acta.table.tables import EARTH, ISA, Ones, Tabled
from tests.support.rules import Rules


def missed(table, attacker, **options):
    """The dice of each weapon fired, all of which miss."""
    table.play(TableFire(attacker=attacker, **options), Ones())
    return table.rolled("Attack Dice")


@pytest.mark.parametrize(
    ("x", "y", "dice"),
    [(30, 28, [6, 8]), (31, 28, [8]), (38, 20, [4, 8]), (30, 12, [4, 4]), (35, 25, [4, 8]), (30, 50 - 2, [6])],
)
def test_an_omega_fires_one_arc_at_one_ship(x, y, dice):
    table = Tabled().theirs("O", "Omega", 30, 20).ours("A", "Vorchan", x, y)
    assert missed(table, "O", target="A") == dice
    assert table.refused(TableFire(attacker="O", target="A")).rule in ("AT17", "AT18")


def test_terrain_and_stations_block_sight():
    table = Tabled().theirs("O", "Omega", 30, 10).ours("A", "Vorchan", 30, 30).ours("S", "Orion", 30.9, 20)
    assert "hidden by S" in table.refused(TableFire(attacker="O", target="A")).message
    assert "hidden by Cloud 1" in table.terrain("cloud", 30, 15, 3).refused(TableFire(attacker="O", target="A")).message


@pytest.mark.parametrize(("y", "bonus"), [(18, [1]), (18.1, []), (30, []), (30.1, [-1])])
def test_stealth_goes_by_the_measured_range(y, bonus):
    table = Tabled().theirs("O", "Omega", 30, 10).ours("A", "Sharlin", 30, y)
    assert missed(table, "O") == []
    assert [each.amount for each in table.ruling.rolls[0].modifiers] == bonus


def test_special_actions_change_the_fire():
    def omega(action, **options):
        table = Tabled().theirs("O", "Omega", 30, 10).ours("A", "Vorchan", 33, 20).ours("B", "Vorchan", 38, 10)
        table.do(TakeAction(ship="O", action=action, **options), "" if action == "all-hands" else "6")
        return table

    assert missed(omega("track", target="A"), "O", target="A") == [6, 8]
    assert missed(omega("intensify"), "O", target="A") == [4]
    assert missed(omega("all-hands"), "O") == [8]
    assert "concentrating" in omega("concentrate", target="A").refused(TableFire(attacker="O", target="B")).message
    assert "run silent" in omega("run-silent").refused(TableFire(attacker="O")).message


def test_a_split_beam_keeps_its_targets_close():
    table = Tabled().ours("P", "Primus", 30, 10).theirs("A", "Nova", 27, 24).theirs("B", "Nova", 33, 24)
    assert missed(table, "P", target="A", weapon="Battle Laser", dice=2) == [2]
    assert "6″ apart" in table.refused(TableFire(attacker="P", target="B", weapon="Battle Laser")).message


def test_a_mine_catches_both_sides_round_a_point():
    table = Tabled().ours("G", "G'Quan", 30, 5).ours("F", "Frazi", 33.5, 25).theirs("A", "Nova", 27, 25)
    assert missed(table.theirs("B", "Nova", 30, 28.1), "G", target="30,25", weapon="Energy Mine") == [6, 6]


def test_an_explosion_finds_its_victims():
    table = Tabled().ours("A", "Vorchan", 30, 20).theirs("B", "Nova", 34, 20).theirs("C", "Nova", 30, 24.1)
    table.play(Damage(ship="A", damage=60), Ones())
    assert table.rolled("Attack Dice") == [9]
    assert "catches B within 4″" in table.text


def test_a_strike_stops_at_its_range_and_meets_anti_fighter_dealt_round():
    table = Tabled().theirs("O", "Omega", 30, 20, 90).ours("F", "Frazi", 33.5, 10).ours("G", "Frazi", 33.5, 30)
    for flight in "FG":
        table.do(SetMission(flight=flight, mission="strike", target="O"))
    table.finish("movement", "1 1 1 | 1 1 1 | 1 1 1 1 | 1 1 1 1")
    assert (table.pose("F")[:2], table.rolled("Anti-Fighter"), table.rolled("Attack Dice")) == (
        (33.5, 17.5),
        [3, 3],
        [4, 4],
    )


def test_flights_that_touch_fight_with_the_spare_in_support():
    table = Tabled().ours("F", "Frazi", 30, 10).ours("G", "Frazi", 30, 28).theirs("S", "Frazi", 30, 20)
    for flight in "FG":
        table.do(SetMission(flight=flight, mission="dogfight", target="S"))
    table.finish("movement", "3 3")
    assert table["S"]["status"] == "destroyed"


def test_an_outrun_escort_drops_off():
    table = Tabled().ours("A", "White Star", 30, 10).ours("F", "Frazi", 30, 2)
    table.do(SetMission(flight="F", mission="escort", target="A"))
    table.do(TakeAction(ship="A", action="all-stop"))
    table.finish("movement")
    assert (table["F"]["escorting"], table.pose("F")) == ("A", (30, 10, 0))
    table.finish("end", "6 6 1 1")
    table.move("A", "15")
    assert (table["F"]["escorting"], table.pose("F")) == (None, (30, 20, 0))


def test_a_carried_flight_is_launched_and_recovered():
    table = Tabled().theirs("H", "Hyperion", 30, 20)
    table.do(Launch(ship="H"))
    assert (table.pose("Aurora 1"), table["Aurora 1"]["points"]) == ((30, 18.7, 0), 0)
    assert [row["name"] for row in MANIFEST.of_side(table.game, 1)] == ["H"]
    assert "no flight aboard" in table.refused(Launch(ship="H")).message
    table.do(SetMission(flight="Aurora 1", mission="land", target="H"))
    table.finish("attack")
    table.next("6 6 1 1")
    table.finish("attack")
    assert "1 flight aboard" in table.system.glance(table.game, table.game.find("H"))


def filing():
    """ISA has won the initiative, and everyone has moved."""
    table = Tabled(strict=True).ours("A", "Vorchan", 30, 5).ours("B", "Vorchan", 33, 5)
    table.theirs("V", "Vorchan", 30, 28, 180).theirs("W", "Vorchan", 33, 28, 180).next("6 6 1 1")
    assert "Earth must go first" in table.refused(Move(craft="A"), by=ISA).message
    table.do(Done(), by=EARTH)
    assert table.pose("V") == (30, 21, 180)
    table.do(Done(), by=ISA)
    return table


def test_sealed_fire_alternates_from_the_winner():
    table = filing()
    table.do(TableFire(attacker="B", target="V"), by=ISA)
    assert "has fired" in table.refused(TableFire(attacker="B"), by=ISA).message
    assert "only its own players" in table.refused(TableFire(attacker="B")).message
    key = hash_of(table.game.extra.orders[0])[:8]
    assert "no such sealed order" in table.refused(TakeBack(withdraw=key), by=EARTH).message
    table.do(TakeBack(withdraw=key), by=ISA)
    table.do(TableFire(attacker="B", target="W"), by=ISA)
    table.do(TableFire(attacker="A", target="V"), by=ISA)
    table.do(Done(), by=ISA)
    table.do(FireEverything(side=1), by=EARTH)
    table.play(Done(), Ones(), by=EARTH)
    firers = [section.title[0] for section in table.ruling.sections if " fires at " in section.title]
    assert (firers, table.game.when) == (list("BVAW"), "Turn 2 · movement")


def test_a_volley_whose_target_is_gone_takes_another():
    table = filing()
    table.do(TableFire(attacker="A", target="V"), by=ISA)
    table.do(Done(), by=ISA)
    table.set("V", status="hulk")
    table.play(Done(), Ones(), by=EARTH)
    assert "A fires at W" in table.text


def test_ships_alternate_one_by_one_in_the_book():
    table = Tabled(strict=True, settings={"activation": "ships"}).ours("A", "Nova", 30, 5).ours("B", "Nova", 35, 5)
    table.theirs("V", "Nova", 30, 40, 180).theirs("W", "Nova", 35, 40, 180).next("6 6 1 1")
    table.next()
    table.move("V")
    assert "ISA must go first" in table.refused(Move(craft="W")).message
    table.move("A")
    table.move("W")


def test_scenarios_fit_their_points_and_score_their_own_way():
    system = Tabled().system
    costs = {
        key: [raid_points(Rules(system, scenario=key).game.of_side(side)) for side in (0, 1)]
        for key, scenario in system.scenarios.items()
        if scenario.map
    }
    assert costs == {"first-contact": [3, 3], "space-superiority": [5, 5], "blockade": [2, 5], "outpost-raid": [3, 3]}
    for key, score in ("blockade", [10, 0]), ("first-contact", [0, 10]):
        rules = Rules(system, scenario=key)
        put(play := Play(system, rules.game, rules.context()), rules.game.find("Alpha"), Pose(5, 47))
        alter_table(play, rolled=True)
        rules.game = play.game
        rules.do(Move(craft="Alpha"))
        assert system.score(rules.game) == score


def test_an_escort_moves_with_its_ship_or_by_its_mission_and_never_both():
    table = Tabled().ours("A", "Nova", 30, 10).ours("F", "Frazi", 30, 10).ours("G", "Frazi", 30, 10)
    for flight in "FG":
        table.set(flight, escorting="A")
    table.do(SetMission(flight="F", mission="go-to", target="60,10"))
    table.move("A", "5")
    table.do(SetMission(flight="G", mission="go-to", target="60,10"))
    table.finish("movement")
    assert (table.pose("F"), table.pose("G")) == ((40, 10, 90), (30, 15, 0))
