from tests.cogs.test_fleet import START, hits, refusal


def battle(name, ann, bob, ending):
    start = f"ann> /battle start system:bfg name:{name}\n"
    return f"{start}ann> /battle join side:{ann}\nbob> /battle join side:{bob}\n{ending}\nwait 1h"


async def test_standings_links_and_reports(table):
    assert "No battle has ended" in (await table.ok("cat> /campaign")).text
    await table.ok(battle("First", "Imperium", "Chaos", "bob> /battle concede"))
    await table.ok(battle("Second", "Chaos", "Imperium", "gm> /gm end winner:Chaos"))
    await table.ok(battle("Third", "Chaos", "Imperium", "gm> /gm end draw:True"))
    await table.ok("ann> /ram rammer:Lunar target:Murder distance:20 facing:side\nann> /battle start system:bfg")

    step = await table.ok("cat> /campaign")
    assert "Campaign: 3 battles" in step.text
    assert "`1` ann: **7 points** · 2 won, 1 drawn, 0 lost\n`2` bob: **1 point** · 0 won, 1 drawn, 2 lost" in step.text
    assert "`1` Chaos: **4 points** · 1 won, 1 drawn, 1 lost\n`1` Imperium: **4 points**" in step.text
    assert step.text.index("Third: a draw") < step.text.index("First: Imperium won")
    ending = next(post for post in table.history() if "First is over" in post.text)
    assert f"/{ending.channel_id}/{ending.id})" in step.text
    assert not step.pinged

    assert "No battle has ended" in (await table.ok("cat> /campaign system:acta")).text
    (chosen,) = await table.complete("cat> /campaign battle:sec")
    assert b"Second" in (await table.ok(f"cat> /campaign battle:{chosen}")).files["report.html"]
    assert "No past battle has that name" in await refusal(table, "cat> /campaign battle:Fourth")


async def test_three_battles_with_points_and_repairs_need_no_command_to_save(table):
    step = await table.ok(f"""gm> /gm ruling name:carry_over value:yes default:True
        {START}
        ann> /bfg add name:Agrippa class:Lunar leadership:8
        ann> /bfg add name:Viper class:Cobra leadership:7
        bob> /bfg add name:Unclean class:Murder leadership:7
        ann> /unit set unit:Agrippa field:hits value:3
        ann> /unit set unit:Viper field:hits value:0
        bob> /unit set unit:Unclean field:hits value:6
        ann> /battle end
        bob> [Agree]""")
    assert step.result == {"winner": "Chaos", "score": {"Imperium": 0, "Chaos": 75}}
    assert "ann's Imperium: 1 unit, 1 damaged, 1 lost" in step.text
    assert "Save my fleet" not in [button.label for post in step.messages for button in post.buttons]

    again = f"{START}ann> /fleet load name:Imperium\nbob> /fleet load name:Chaos\n"
    await table.ok("gm> /fleet grant player:ann points:50\nann> /fleet repair name:Imperium")
    assert "costs 30 points, and ann has 5" in await refusal(table, "ann> /fleet repair name:Imperium unit:Viper")
    await table.restart()
    assert hits(await table.ok(again)) == {"Agrippa": 8, "Unclean": 6}
    await table.ok("""bob> /bfg add name:Raider class:Infidel leadership:7
        bob> /unit set unit:Unclean field:hits value:2
        bob> /battle concede
        gm> /fleet grant player:ann points:25
        ann> /fleet repair name:Imperium unit:Viper""")

    assert hits(await table.ok(again)) == {"Agrippa": 8, "Viper": 1, "Unclean": 2, "Raider": 1}
    step = await table.ok("""bob> /unit set unit:Unclean field:status value:destroyed
        bob> /unit set unit:Raider field:hits value:0
        ann> [End the battle]
        bob> [Agree]""")
    assert step.result == {"winner": "Imperium", "score": {"Imperium": 210, "Chaos": 0}}
    assert "bob's Chaos: 0 units, 2 lost" in step.text
    assert "ann: **6 points** · 2 won, 0 drawn, 1 lost" in (await table.ok("cat> /campaign")).text


async def test_a_side_that_conceded_loses_though_the_others_draw(table):
    step = await table.ok("""ann> /battle start system:bfg sides:Navy, Chaos, Orks
        ann> /battle join side:Navy
        bob> /battle join side:Chaos
        cat> /battle join side:Orks
        cat> /battle concede""")
    assert "Orks conceded, and so cannot win" in await refusal(table, "ann> /battle end winner:Orks")
    step = await table.ok("gm> /gm end draw:True\ncat> /campaign")
    assert "cat: **0 points** · 0 won, 0 drawn, 1 lost" in step.text
    assert "ann: **1 point**" in step.text


async def test_a_player_who_leaves_takes_the_loss_even_from_the_winning_side(table):
    step = await table.ok("""ann> /battle start system:bfg scenario:line-of-battle phases:loose
        ann> /battle join side:Imperium
        bob> /battle join side:Chaos
        bob> /battle leave
        bob> /battle join side:Imperium
        ann> [Agree]
        gm> /gm end winner:Imperium
        cat> /campaign""")
    assert "ann: **3 points** · 1 won" in step.text
    assert "bob: **0 points** · 0 won, 0 drawn, 1 lost" in step.text


async def test_changing_sides_in_set_up_costs_nothing(table):
    step = await table.ok("""ann> /battle start system:bfg
        ann> /battle join side:Chaos
        ann> /battle leave
        ann> /battle join side:Imperium
        bob> /battle join side:Chaos
        bob> /battle concede
        cat> /campaign""")
    assert "ann: **3 points** · 1 won, 0 drawn, 0 lost" in step.text


async def test_a_battle_against_nobody_earns_nothing(table):
    step = await table.ok("ann> /battle start system:bfg\nann> [Join Imperium]\nann> /battle end\ncat> /campaign")
    assert "Unopposed, so not counted" in step.text
    assert "point**" not in step.text


async def test_players_can_agree_on_a_winner(table):
    step = await table.ok(START + "ann> /battle end winner:Imperium")
    assert "end the battle with victory for Imperium" in step.text
    step = await table.ok("bob> /battle end winner:Chaos")
    assert step.result is None, "other terms are a new request, and no agreement"
    assert (await table.ok("ann> [Agree]")).result == {"winner": "Chaos", "score": {}}


async def test_players_cannot_agree_or_concede_a_decided_result_away(table):
    await table.ok(f"""{START}
        ann> /bfg add name:Agrippa class:Lunar leadership:8
        bob> /bfg add name:Unclean class:Murder leadership:7
        bob> /battle end draw:True
        bob> /unit set unit:Unclean field:status value:destroyed""")
    assert "Victory for Imperium. Score: Imperium 170, Chaos 0" in (await table.ok("cat> /battle status")).text
    for line in ("ann> /battle end draw:True", "bob> /battle end winner:Chaos", "ann> /battle concede"):
        assert "already decided" in await refusal(table, line)
    step = await table.ok("gm> /gm end winner:Chaos")
    assert "A GM changed the result" in step.text
    assert step.result["winner"] == "Chaos"


async def test_a_battle_can_be_audited_once_the_next_has_begun(table):
    await table.ok(battle("First", "Imperium", "Chaos", "ann> /roll dice:2d6\ngm> /gm end") + "\n" + START)
    for command in ("check", "entry", "edits", "dice"):
        assert "First" in (await table.ok(f"cat> /audit {command} battle:First")).text
    assert "No battle here has that name" in await refusal(table, "cat> /audit check battle:Second")


async def test_a_battle_against_oneself_earns_nothing(table):
    step = await table.ok("""ann> /battle start system:bfg
        ann> /battle join side:Imperium
        ann> /battle next
        ann> /battle leave
        ann> /battle join side:Chaos
        ann> /battle next
        ann> /battle leave
        ann> /battle join side:Imperium
        ann> /battle end
        cat> /campaign""")
    assert "Unopposed, so not counted" in step.text
