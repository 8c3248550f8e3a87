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
    assert (await table.do("cat> /campaign battle:Fourth")).refused
