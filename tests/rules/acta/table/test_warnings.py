"""What a side is told, or waited for, so that nothing is lost unawares."""

from bot.rules.acta.crew import Repair
from bot.rules.acta.scouts import Scout
from bot.rules.acta.specials import TakeAction
from bot.rules.acta.table.hangars import Launch
from bot.rules.acta.table.missions import SetMission
from bot.rules.core.phases import Done
from tests.rules.acta.table.tables import EARTH, ISA, Ones, Tabled


def begun(ship_class, y=10, idle="skip"):
    """ISA is to move, last."""
    table = Tabled(strict=True, settings={"idle_phases": idle}).ours("A", ship_class, 10, y)
    table.theirs("V", "Primus", 40, 20, 180).next("6 6 1 1")
    return table


def test_a_ship_that_would_coast_off_is_warned_of():
    table = begun("Vorchan", y=43)
    assert "A will leave the table unless given a move." in table.text
    assert "V will leave" not in table.text
    assert "will leave the table" in table.system.glance(table.game, table.game.find("A"))
    table.do(Done(), by=EARTH)
    assert "A will leave the table" in table.refused(Done(to="end"), by=ISA).message


def test_a_filed_launch_that_cannot_happen_is_explained():
    table = begun("Omega", idle="wait")
    table.do(Done(), by=EARTH)
    table.do(Launch(ship="A"), by=ISA)
    table.do(TakeAction(ship="A", action="All Stop"), by=ISA)
    table.next()
    table.play(Done(), Ones(), by=ISA)
    table.play(Done(), Ones(), by=EARTH)
    assert "A cannot launch as it was ordered to, because it has taken a Special Action." in table.text


def test_a_side_with_no_shot_is_waited_for_only_if_it_has_a_repair_to_choose():
    for criticals, when in ("Fire", "Turn 2 · movement"), ("Fire, Thrusters hit", "Turn 1 · attack"):
        table = begun("Vorchan")
        table.set("A", criticals=criticals)
        table.do(Done(), by=EARTH)
        table.play(Done(), Ones(), by=ISA)
        assert table.game.when == when
    table.do(Repair(ship="A", critical="Fire"), by=ISA)


def test_a_scout_with_no_shot_is_waited_for_if_its_flights_are_striking():
    table = begun("White Star").ours("F", "Nial", 40, 30)
    table.do(Done(), by=EARTH)
    table.do(SetMission(flight="F", mission="strike", target="V"), by=ISA)
    table.play(Done(), Ones(), by=ISA)
    assert table.game.when == "Turn 1 · attack"
    table.do(Scout(ship="A", target="V", aid="re-roll"), by=ISA)
