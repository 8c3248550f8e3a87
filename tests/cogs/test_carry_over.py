"""Ways in which a fleet could be copied, mended for nothing, or be in two places at once."""

import pytest

from tests.cogs.test_fleet import CARRYING, FOUGHT, LOAD, START, hits, listing

FIRST = CARRYING.replace("phases:loose", "phases:loose name:First")
HURT = "ann> /unit set unit:=Agrippa field:hits value:1\n"


@pytest.mark.parametrize("ending", ["", "gm> /gm end\n"])
async def test_only_a_gm_copies_a_fleet(table, ending):
    await table.ok(FOUGHT + CARRYING + LOAD + ending)
    await table.refused("ann> /fleet save name:Copy", "=Agrippa belongs to ann's Home Fleet")
    assert "Copy" not in (await table.ok("ann> /fleet list")).text
    assert "gm did this as GM" in (await table.ok("gm> /fleet save name:Copy side:Imperium")).text


async def test_new_ships_can_be_saved_under_any_name(table):
    await table.ok(f"{CARRYING}ann> /bfg add name:Viper class:Cobra leadership:7\nann> /fleet save name:Mine")
    assert "ann's Mine: 1 unit" in (await table.ok("gm> /gm end")).text
    await table.refused("ann> /fleet save name:Ours", "delete that fleet first")
    assert "Viper" in (await table.ok("ann> /fleet delete name:Mine\nann> /fleet save name:Ours")).text


async def test_replacing_a_fleet_does_not_let_an_earlier_battle_mend_it(table):
    await table.ok(f"{FOUGHT}{FIRST}{LOAD}gm> /gm end\n{CARRYING}{LOAD}{HURT}gm> /gm end")
    await table.ok("ann> /fleet save name:Home Fleet replace:True")
    await table.refused("ann> /fleet save name:Home Fleet battle:First", "has fought since")
    assert "hits left 1" in await listing(table)


async def test_a_battles_second_save_is_not_covered_by_one_that_loaded_its_first(table):
    other = table.server.channel("other")
    await table.ok(f"{FOUGHT}{START}{LOAD}ann> /fleet save name:Home Fleet")
    await table.ok(START + LOAD, channel=other)
    await table.ok(f"{HURT}ann> /fleet save name:Home Fleet")
    await table.refused("ann> /fleet save name:Home Fleet", "has fought since", channel=other)
    assert "hits left 1" in await listing(table)


@pytest.mark.parametrize(
    ("away", "back"),
    [("gm> /gm end", "gm> /gm reopen"), ("ann> /unit remove unit:=Agrippa", "ann> /battle undo")],
)
async def test_a_fleet_is_not_brought_back_while_it_fights_elsewhere(table, away, back):
    other = table.server.channel("other")
    await table.ok(f"{FOUGHT}gm> /fleet repair name:Home Fleet\n{FIRST}{LOAD}{away}")
    await table.ok(CARRYING + LOAD, channel=other)
    await table.refused(back, "Home Fleet is still fighting in Imperium v Chaos")
    await table.ok("ann> /battle undo", channel=other)
    assert hits(await table.ok(back)) == {"=Agrippa": 8}


async def test_a_gm_who_plays_is_asked_before_loading_another_players_fleet(table):
    await table.ok(FOUGHT + CARRYING.replace("ann>", "gm>"))
    await table.refused("gm> /fleet load name:Home Fleet", "Use your power as a GM?")
    assert hits(await table.ok("gm> [Do it as GM]")) == {"=Agrippa": 3}
    assert "from the fleet Home Fleet" in (await table.ok("bob> /audit edits")).text
