from bot.fleets.formats.limits import MAX_UPLOAD
from bot.practice.script import Press

START = "ann> /battle start system:bfg\nann> /battle join side:Imperium\nbob> /battle join side:Chaos\n"
NAVY = {"navy.csv": b"name,class,ld,count\n_Iron_Duke_,Lunar,8\nViper,Cobra,7,2\n"}


async def test_an_import_is_whole_or_nothing_and_undone_in_one_step(table):
    bad = {"navy.csv": NAVY["navy.csv"] + b"Oops,Mars,12\n"}
    step = await table.do(START + "ann> /unit import file:navy.csv", files=bad)
    assert (step.refused, step.state["units"]) == (True, {})
    assert "Line 4, column C (ld)" in step.text
    step = await table.ok("ann> /unit import file:navy.csv", files=NAVY)
    assert list(step.state["units"]) == ["_Iron_Duke_", "Viper 1", "Viper 2"]
    assert "3 units join Imperium from navy.csv" in step.text
    assert r"\_Iron\_Duke\_: Lunar · 8/8 hits · Ld 8" in step.text
    assert (await table.ok("ann> /battle undo")).state["units"] == {}

    await table.ok("bob> /unit paste")
    step = await table.play(Press("bob", "Submit", "list:199x Iconoclast\nUnclean, Murder, Ld 9"))
    assert (len(step.state["units"]), len(step.dice)) == (200, 199)


async def test_who_may_import_and_when(table):
    assert "no battle" in (await table.do("ann> /unit import file:navy.csv", files=NAVY)).text
    await table.ok(START)
    assert "belongs to Chaos" in (await table.do("ann> /unit import file:navy.csv side:Chaos", files=NAVY)).text
    assert "not on a side" in (await table.do("cat> /unit paste")).text
    assert "no positions" in (await table.do("ann> /unit import file:navy.csv at:3", files=NAVY)).text
    assert "5 MB" in (await table.do("ann> /unit import file:big.csv", files={"big.csv": bytes(MAX_UPLOAD + 1)})).text
    await table.ok("gm> /gm next")
    assert "Set-up is over" in (await table.do("ann> /unit import file:navy.csv", files=NAVY)).text
    await table.refused("ann> /gm reinforce side:Imperium list:Lunar", "Only a GM can do that")
    step = await table.ok("gm> /gm reinforce side:Chaos list:2x Murder; Unclean, Carnage, Ld 9 reason:ambush")
    assert list(step.state["units"]) == ["Murder 1", "Murder 2", "Unclean"]
    assert "ambush" in step.text


async def test_the_template_imports_where_the_player_says(table):
    assert "system option" in (await table.do("ann> /unit template")).text
    await table.ok("ann> /battle start system:mayday\nann> /battle join side:Intruder")
    files = (await table.ok("ann> /unit template format:xlsx")).files
    step = await table.ok("ann> /unit import file:mayday-fleet.xlsx at:4", files=files)
    assert step.state["units"]["Harrier"]["at"] == "4"
