import re

START = "ann> /battle start system:bfg phases:loose\nann> /battle join side:Imperium\nbob> /battle join side:Chaos\n"
FOUGHT = f"""{START}
    ann> /bfg add name:=Agrippa class:Lunar leadership:8
    ann> /bfg add name:Viper class:Cobra leadership:7
    ann> /unit set unit:=Agrippa field:hits value:3
    ann> /unit set unit:Viper field:hits value:0
    gm> /gm end
    ann> /fleet save name:Home Fleet
"""


async def refusal(table, lines, **how):
    step = await table.do(lines, **how)
    assert step.refused, step.text
    return step.text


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

    assert "costs 45 points, and ann has 0" in await refusal(table, "ann> /fleet repair name:Home Fleet")
    assert await table.complete("gm> /fleet repair name:Home Fleet unit:V") == {"Viper": "Viper · lost"}
    assert "hits_left" in await table.complete("gm> /fleet repair name:Home Fleet field:")
    assert "1 to 8" in await refusal(table, "gm> /fleet repair name:Home Fleet unit:=Agrippa field:hits_left value:9")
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
    assert "no saved fleet" in await refusal(table, "bob> /fleet delete name:Home Fleet")
    assert "Only its owner or a GM" in await refusal(table, "bob> /fleet export name:Home Fleet player:ann")
    assert "belongs to Imperium" in await refusal(table, "bob> /fleet save name:Mine side:Imperium")
    assert "no units" in (await table.do("bob> /fleet save name:Mine")).text
    await table.ok("gm> /fleet save name:Home Fleet side:Imperium player:bob fresh:True")
    assert "Several players" in (await table.do("gm> /fleet list name:Home Fleet")).text
    assert "updates" in (await table.ok("ann> /fleet save name:HOME FLEET")).text
    step = await table.do(
        "ann> /battle start system:mayday\nann> /battle join side:Native\nann> /fleet load name:Home Fleet"
    )
    assert "is for Battlefleet Gothic" in step.text


CARRYING = f"{START}gm> /gm ruling name:carry_over value:yes\n"
LOAD = "ann> /fleet load name:Home Fleet\n"


async def listing(table, name="Home Fleet", by="ann"):
    return (await table.ok(f"{by}> /fleet list name:{name}")).text


async def test_a_second_save_keeps_losses_follows_a_new_name_and_numbers_a_namesake(table):
    await table.ok(f"""{FOUGHT}{START}{LOAD}
        ann> /unit rename unit:=Agrippa name:Phoenix
        ann> /bfg add name:Viper class:Sword leadership:7
        ann> /fleet save name:Home Fleet
        ann> /fleet save name:Home Fleet""")
    text = await listing(table)
    assert "Phoenix: Lunar · hits left 3\nViper: Cobra · lost\nViper 2: Sword · undamaged" in text
    assert "2 units, 1 damaged, 1 lost" in text
    assert "2 units, 1 damaged\n" in (await table.ok("ann> /fleet save name:Home Fleet replace:True")).text


async def test_a_wreck_that_is_cleared_from_the_table_is_still_lost(table):
    await table.ok(f"""{FOUGHT}{CARRYING}{LOAD}
        ann> /unit set unit:=Agrippa field:status value:destroyed
        ann> /unit remove unit:=Agrippa""")
    assert "already in this battle" in await refusal(table, LOAD)
    assert "Home Fleet: 0 units, 2 lost" in (await table.ok("gm> /gm end")).text


async def test_a_loss_that_was_saved_and_then_undone_is_no_loss_though_the_ship_is_taken_off(table):
    step = await table.ok(f"""{FOUGHT}gm> /fleet repair name:Home Fleet
        {CARRYING}{LOAD}
        ann> /unit set unit:=Agrippa field:status value:destroyed
        ann> /fleet save name:Home Fleet
        gm> /gm undo
        ann> /unit remove unit:=Agrippa
        gm> /gm end""")
    assert "Home Fleet: 1 unit, 1 lost" in step.text


async def test_a_fleet_that_is_taken_off_unhurt_is_free_again(table):
    await table.ok(f"""{FOUGHT}gm> /fleet repair name:Home Fleet
        {CARRYING}{LOAD}
        ann> /unit remove unit:=Agrippa
        gm> /fleet repair name:Home Fleet unit:Viper""")
    assert hits(await table.ok(LOAD)) == {"=Agrippa": 8, "Viper": 1}


async def test_a_captured_ship_is_lost_to_its_fleet_and_joins_its_captors(table):
    start = "ann> /battle start system:battlestations sides:Us, Them\nann> [Join Us]\nbob> [Join Them]"
    step = await table.ok(f"""gm> /gm ruling name:carry_over value:yes default:True
        {start}
        ann> /fighter add ship name:Valiant at:1,1
        ann> /fighter add craft name:Wasp ship:Valiant
        gm> /gm end
        {start}
        ann> /fleet load name:Us
        bob> /fighter add ship name:Marauder at:5,5
        gm> /gm set unit:Wasp field:side value:Them
        gm> /gm end""")
    assert "ann's Us: 1 unit, 1 lost" in step.text
    assert "bob's Them: 2 units" in step.text
    step = await table.ok("gm> /gm reopen\ngm> /gm undo\ngm> /gm end")
    assert "ann's Us: 2 units." in step.text
    assert "bob's Them: 1 unit, 1 lost" in step.text, "a prize that is taken back is not in both fleets"


async def test_with_carry_over_only_a_gm_turns_a_fleet_back_to_an_earlier_battle(table):
    await table.ok(f"""{FOUGHT}{CARRYING.replace("phases:loose", "phases:loose name:First")}{LOAD}
        gm> /gm end
        {CARRYING}{LOAD}
        ann> /unit set unit:=Agrippa field:hits value:1
        gm> /gm end""")
    back = "/fleet save name:Home Fleet battle:First replace:True"
    await table.refused(f"ann> {back}", "have a GM use replace:True")
    assert "hits left 1" in await listing(table)
    assert "hits left 3" in (await table.ok(f"gm> {back} side:Imperium")).text


async def test_another_games_fleet_is_not_saved_over(table):
    mayday = "ann> /battle start system:mayday scenario:pirate-chase\nann> [Join Pirates]\n"
    assert "is a fleet for Battlefleet Gothic" in await refusal(
        table, f"{FOUGHT}{mayday}ann> /fleet save name:home fleet"
    )
    assert "Viper: Cobra" in await listing(table)


async def test_team_mates_save_their_own_ships_and_a_gm_saves_for_the_player(table):
    await table.ok(f"""{START}
        gm> /gm player assign player:cat side:Imperium
        ann> /bfg add name:Agrippa class:Lunar leadership:8
        cat> /bfg add name:Viper class:Cobra leadership:7
        gm> /bfg add name:Spare class:Sword leadership:7 side:Imperium
        bob> /bfg add name:Unclean class:Murder leadership:7
        cat> /fleet save name:Mine
        ann> /fleet save name:Mine
        gm> /fleet save name:Mine side:Chaos""")
    for player, ships in {"ann": ["Agrippa"], "cat": ["Viper", "Spare"], "bob": ["Unclean"]}.items():
        assert re.findall(r"(\w+): \w+ · undamaged", await listing(table, "Mine", player)) == ships
    assert "ann and cat share that side" in await refusal(table, "gm> /fleet save name:Both side:Imperium")


async def test_an_earlier_battle_can_be_saved_but_not_over_what_came_after(table):
    await table.ok(FOUGHT.replace("phases:loose", "phases:loose name:First"))
    await table.ok(f"{START}{LOAD}ann> /unit set unit:=Agrippa field:hits value:1\nann> /fleet save name:Home Fleet")
    assert "has fought since" in await refusal(table, "ann> /fleet save name:Home Fleet battle:First")
    assert "hits left 3" in (await table.ok("ann> /fleet save name:Then battle:First")).text
    assert "hits left 1" in await listing(table)


async def test_the_summarys_button_saves_once_and_does_not_undo_a_repair(table):
    await table.ok(f"{FOUGHT}{START}{LOAD}ann> /unit set unit:=Agrippa field:hits value:1\ngm> /gm end")
    summary = [post for post in table.history() if "is over" in post.text][-1]
    assert "hits left 3" in await listing(table)
    await table.restart()
    assert "yours to save" in (await table.click("bob", summary, "Save my fleet")).text
    for _ in range(2):
        assert "Home Fleet: 1 unit, 1 damaged, 1 lost" in (await table.click("ann", summary, "Save my fleet")).text
    assert "hits left 1" in await listing(table)
    await table.ok("gm> /fleet repair name:Home Fleet")
    assert "has been repaired" in (await table.click("ann", summary, "Save my fleet")).text
    assert "=Agrippa: Lunar · undamaged" in await listing(table)


async def test_with_carry_over_a_fleet_is_in_one_battle_and_fresh_takes_a_gm(table):
    await table.ok(FOUGHT + CARRYING)
    assert "fresh takes a GM" in await refusal(table, "ann> /fleet load name:Home Fleet fresh:True")
    await table.ok(LOAD)
    assert "fresh takes a GM" in await refusal(table, "ann> /fleet save name:Home Fleet fresh:True")
    other = table.server.channel("other")
    await table.ok(START, channel=other)
    for line in (LOAD, "gm> /fleet repair name:Home Fleet", "ann> /fleet delete name:Home Fleet"):
        assert "still fighting in Imperium v Chaos" in await refusal(table, line, channel=other)
    await table.ok("ann> /battle undo")
    assert hits(await table.ok(LOAD, channel=other)) == {"=Agrippa": 3}


async def test_ending_a_reopened_battle_does_not_undo_a_repair(table):
    await table.ok(f"{FOUGHT}{CARRYING}{LOAD}gm> /gm end\ngm> /fleet repair name:Home Fleet\ngm> /gm reopen")
    assert "Home Fleet is left as it is" in (await table.ok("gm> /gm end")).text
    assert "=Agrippa: Lunar · undamaged" in await listing(table)


async def test_only_a_gm_gives_points_or_edits_a_fleet(table):
    await table.ok(FOUGHT + "gm> /fleet grant player:ann points:40")
    assert "Only a GM" in await refusal(table, "ann> /fleet grant player:ann points:500")
    assert "Only a GM" in await refusal(table, "ann> /fleet repair name:Home Fleet unit:Viper field:hits value:9")
    assert "ann has 40 points" in await refusal(table, "gm> /fleet grant player:ann points:-41")
    assert (
        "cost 30 points, which leaves 10"
        in (await table.ok("gm> /fleet repair name:Home Fleet unit:Viper pay:True")).text
    )
    assert "10 points to spend" in (await table.ok("ann> /fleet list")).text
