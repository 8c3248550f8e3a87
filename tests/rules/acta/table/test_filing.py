"""What filing an order gives away, and who may file it."""

import pytest

from bot.rules.acta.scouts import Scout
from bot.rules.acta.table import filing
from bot.rules.acta.table.fire import TableFire
from bot.rules.acta.table.hangars import Launch
from bot.rules.core.phases import Done, JumpToPhase
from tests.rules.acta.table.tables import EARTH, ISA, Tabled


def attacking():
    """ISA files first, with an enemy dancing on its White Star."""
    table = Tabled(strict=True).ours("Star", "White Star", 30, 10).ours("Quan", "G'Quan", 40, 5)
    table.theirs("Omega", "Omega", 30, 20, 90).theirs("Raider", "White Star", 40, 35, 180).next("6 6 1 1")
    table.do(Done(), by=EARTH)
    table.do(Done(), by=ISA)
    table.set("Raider", contact="Star", dance="dancing")
    return table


def filed(action):
    """The ruling, but for the hash."""
    table = attacking()
    table.do(action, by=ISA)
    return table.ruling.model_dump_json().replace(filing.hash_of(table.game.extra.orders[0]), "")


@pytest.mark.parametrize(
    "action",
    [
        pytest.param(TableFire(attacker="Quan", target="Omega", weapon="all fore"), id="weapons left out"),
        pytest.param(TableFire(attacker="Quan", target="Raider", weapon="Energy Mine"), id="a setting has a say"),
        pytest.param(Scout(ship="Star", target="Omega", aid="re-roll"), id="scouting"),
    ],
)
def test_every_filing_reads_the_same(action):
    assert filed(action) == filed(Launch(ship="Quan"))


@pytest.mark.parametrize("action", [Launch(ship="Quan"), Scout(ship="Star", target="Omega", aid="re-roll")])
def test_a_gm_cannot_replace_a_players_order(action):
    table = attacking()
    table.do(action, by=ISA)
    assert "only its own players" in table.refused(action).message


def test_one_side_cannot_use_up_the_others_orders(monkeypatch):
    monkeypatch.setattr(filing, "MOST_ORDERS", 1)
    table = attacking()
    table.do(Launch(ship="Quan"), by=ISA)
    assert "Take some back" in table.refused(Scout(ship="Star", target="Omega", aid="re-roll"), by=ISA).message
    table.do(Done(), by=ISA)
    table.do(Launch(ship="Omega"), by=EARTH)
    assert len(table.game.extra.orders) == 2


def test_after_a_jump_to_the_end_phase_a_ship_launches_at_once():
    table = attacking()
    table.do(JumpToPhase(to="end"))
    table.do(Launch(ship="Quan"), by=ISA)
    assert "Quan launches Frazi 1" in table.text


def test_only_its_own_side_is_warned_that_a_dancer_has_filed_no_fire():
    table = attacking()
    table.set("Star", contact="Omega", dance="dancing")
    assert "has yet to fire" in table.refused(Done(to="end"), by=ISA).message
    table.do(Done(to="end"))
    assert "yet to fire" not in table.text
