from tests.support.files import as_xml, catalogue, chosen, hull

START = "ann> /battle start system:bfg\nann> /battle join side:Imperium\n"
FILES = {"navy.cat": as_xml(catalogue(chosen("Pike Class Frigate", hull("Escort;1;35cm;90°;1;5+;1"))))}


async def test_a_catalogue_s_classes_serve_this_server_alone(table):
    await table.refused("ann> /gm class import file:navy.cat", "Only a GM can do that", files=FILES)
    assert (
        "1 Battlefleet Gothic class imported"
        in (await table.ok("gm> /gm class import file:navy.cat", files=FILES)).text
    )
    await table.ok(START)
    assert list(await table.complete("ann> /bfg add name:A class:pik")) == ["Pike Class Frigate"]
    assert (await table.ok("ann> /unit import file:a.txt", files={"a.txt": b"A, Pike"})).state["units"]["A"][
        "speed"
    ] == 35
    assert not await table.complete("ann> /bfg add name:A class:pik", channel=table.add_server("Away").table)

    files = (await table.ok("gm> /gm class list")).files
    await table.ok("gm> /gm class remove class:all")
    assert "no classes of its own" in (await table.do("gm> /gm class list")).text
    await table.ok("gm> /gm class import file:bfg-classes.csv", files=files)
    assert (await table.ok("gm> /gm class list")).files == files


async def test_a_correction_holds_for_new_ships_until_it_is_removed(table):
    await table.ok(START + "ann> /bfg add name:Old class:Lunar")
    assert "Lunar" in await table.complete("gm> /gm class set class:lun")
    assert (await table.complete("gm> /gm class set class:Lunar stat:tur"))["turrets"] == "turrets · now 2"
    assert "2 → 3" in (await table.ok("gm> /gm class set class:lunar stat:Turrets value:3")).text.replace("*", "")
    for wrong, reason in {
        "stat:turrets value:many": "Type a whole number",
        "stat:turrets value:3": "already has that",
        "stat:colour value:3": "no stat called “colour”",
        "stat:name value:x": "no stat called “name”",
    }.items():
        await table.refused(f"gm> /gm class set class:Lunar {wrong}", reason)
    await table.restart()
    await table.ok("ann> /bfg add name:New class:Lunar\ngm> /gm class remove class:Lunar")
    units = (await table.ok("ann> /bfg add name:Last class:Lunar")).state["units"]
    assert [unit["turrets"] for unit in units.values()] == [2, 3, 2]
    assert "built in" in (await table.do("gm> /gm class remove class:Lunar")).text


async def test_a_class_that_two_games_have_needs_the_system(table):
    assert "system option" in (await table.do("gm> /gm class set class:Scout stat:armour value:2")).text
    await table.ok("gm> /gm class set class:Scout stat:armour value:2 system:mayday")
    assert "empty" in (await table.do("gm> /gm class import file:a.csv", files={"a.csv": b" "})).text
