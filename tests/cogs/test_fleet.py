START = "ann> /battle start system:bfg phases:loose\nann> /battle join side:Imperium\nbob> /battle join side:Chaos\n"
FOUGHT = f"""{START}
    ann> /bfg add name:=Agrippa class:Lunar leadership:8
    ann> /bfg add name:Viper class:Cobra leadership:7
    ann> /unit set unit:=Agrippa field:hits value:3
    ann> /unit set unit:Viper field:hits value:0
    gm> /gm end
    ann> /fleet save name:Home Fleet
"""


def hits(step):
    return {name: unit["hits"] for name, unit in step.state["units"].items()}


async def test_a_fleet_carries_its_damage_until_a_gm_repairs_it(table):
    assert "1 unit, 1 damaged, 1 lost" in (await table.ok(FOUGHT)).text
    await table.restart()
    step = await table.ok(START + "ann> /fleet load name:home fleet")
    assert hits(step) == {"=Agrippa": 3}
    assert "left out: Viper" in step.text
    again = "ann> /battle undo\nann> /fleet load name:Home Fleet"
    assert hits(await table.ok(f"{again} fresh:True")) == {"=Agrippa": 8, "Viper": 1}

    assert (await table.do("ann> /fleet repair name:Home Fleet")).refused
    assert await table.complete("gm> /fleet repair name:Home Fleet unit:V") == {"Viper": "Viper · lost"}
    assert "hits_left" in await table.complete("gm> /fleet repair name:Home Fleet field:")
    assert (await table.do("gm> /fleet repair name:Home Fleet unit:=Agrippa field:hits_left value:9")).refused
    step = await table.ok("gm> /fleet repair name:Home Fleet unit:=Agrippa field:hits left value:5")
    assert "hits left 3 → hits left 5" in step.text
    assert hits(await table.ok(again)) == {"=Agrippa": 5}
    assert hits(await table.ok(f"gm> /fleet repair name:Home Fleet\n{again}")) == {"=Agrippa": 8}
    assert hits(await table.ok(f"gm> /fleet repair name:Home Fleet unit:Viper\n{again}")) == {"=Agrippa": 8, "Viper": 1}


async def test_an_export_imports_again_and_so_does_a_deleted_fleet(table):
    exported = (await table.ok(FOUGHT + "ann> /fleet export name:Home Fleet")).files
    assert b'"\'=Agrippa"' in exported["home-fleet.csv"]
    assert (await table.ok("ann> /fleet delete name:Home Fleet")).files == exported
    assert "None yet" in (await table.ok("ann> /fleet list")).text
    assert hits(await table.ok(START + "ann> /unit import file:home-fleet.csv", files=exported)) == {"=Agrippa": 3}


async def test_a_fleet_is_its_owner_s_on_one_server_and_for_one_game(table):
    await table.ok(FOUGHT)
    assert list(await table.complete("ann> /fleet load name:")) == ["Home Fleet"]
    assert not await table.complete("bob> /fleet load name:")
    assert "Viper: Cobra · lost" in (await table.ok("gm> /fleet list name:Home Fleet")).text
    assert "Home Fleet" in (await table.ok("gm> /fleet list player:ann")).text
    assert "None yet" in (await table.ok("ann> /fleet list", channel=table.add_server("Away").table)).text
    for line in ("delete name:Home Fleet", "export name:Home Fleet player:ann", "save name:Mine side:Imperium"):
        assert (await table.do(f"bob> /fleet {line}")).refused
    assert "no units" in (await table.do("bob> /fleet save name:Mine")).text
    await table.ok("gm> /fleet save name:Home Fleet side:Imperium player:bob fresh:True")
    assert "Several players" in (await table.do("gm> /fleet list name:Home Fleet")).text
    assert "replaces" in (await table.ok("ann> /fleet save name:HOME FLEET")).text
    step = await table.do(
        "ann> /battle start system:mayday\nann> /battle join side:Native\nann> /fleet load name:Home Fleet"
    )
    assert "is for Battlefleet Gothic" in step.text
