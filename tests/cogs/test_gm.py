import pytest

from tests.support.games import CONTACT, FLEETS, LOOSE, SETUP, STRICT, battle_of, hits
from tests.support.table import OVERTAKEN, assert_refused


async def test_the_gm_role_makes_a_gm_but_cannot_hand_itself_on(table):
    table.server.member("cat", roles=["Referees"])
    await table.refused(f"{SETUP}cat> /gm next", "Only a GM can do that")
    assert "Referees" in (await table.ok("gm> /gm setup role:Referees")).text
    await table.restart()
    await table.ok("cat> /gm next")
    await table.refused("cat> /gm setup role:GM", "Only someone with Manage Server")


async def test_an_edit_is_public_validated_and_logged_with_its_reason(table):
    await table.ok(LOOSE)
    for value in ("99", "lots"):
        await table.refused(f"gm> /gm set unit:Agrippa field:hits value:{value}", "a whole number from 0 to 8")
    await table.refused("gm> /gm set unit:Agrippa field:colour value:red", "no field called “colour”")
    step = await table.ok("gm> /gm set unit:Agrippa field:hits value:3 reason:miscounted")
    assert (step.messages[0].ephemeral, step.pinged) == (False, [])
    assert "hits 8 → 3" in step.text
    assert "miscounted" in (await table.bot.store.log.lines((await battle_of(table)).id))[-1]
    assert (await table.complete("gm> /gm set unit:Agrippa field:hi"))["hits"] == "hits · now 3"
    assert "crippled" in await table.complete("gm> /gm set unit:Agrippa field:status value:")


async def test_a_gm_who_plays_cannot_use_their_powers_quietly(table):
    await table.ok(f"{STRICT}gm> /battle join side:Navy")
    assert (await table.ok("gm> /gm set unit:Agrippa field:hits value:8")).pinged == ["bob"]
    await table.refused(f"{CONTACT}gm> [Take it]", "Use your power as a GM?")
    step = await table.ok("gm> [Do it as GM]")
    assert (step.pinged, "as GM, for Chaos" in step.text) == (["bob"], True)


async def test_a_gm_answers_a_prompt(table):
    await table.refused(f"{LOOSE}gm> /gm answer choice:Brace", "No prompt is open")
    await table.ok(CONTACT)
    assert list(await table.complete("gm> /gm answer choice:")) == ["Brace", "Take it"]
    step = await table.ok("dice 1 1\ngm> /gm answer choice:brace reason:bob is away")
    assert step.state["units"]["Unclean"]["braced"]


async def test_phase_jumps_and_runs_nothing(table):
    step = await table.ok(f"{STRICT}gm> /gm phase to:end")
    assert (step.state["phase"], step.state["side"], step.dice) == ("end", "Navy", [])


async def test_players_are_assigned_swapped_and_removed(table):
    async def seats(line):
        await table.ok(line)
        return [[player.name for player in side] for side in (await battle_of(table)).seats]

    assert await seats(f"{LOOSE}gm> /gm player swap player:ann other:bob") == [["bob"], ["ann"]]
    assert await seats("gm> /gm player swap player:ann other:cat") == [["bob"], ["cat"]]
    assert await seats("gm> /gm player assign player:ann side:Navy") == [["bob", "ann"], ["cat"]]
    await table.ok("gm> /gm player unit unit:Agrippa player:bob")
    await table.refused("ann> /unit set unit:Agrippa field:hits value:1", "Agrippa belongs to bob")
    assert await seats("gm> /gm player remove player:bob") == [["ann"], ["cat"]]
    await table.ok("ann> /unit set unit:Agrippa field:hits value:1")


async def test_a_server_default_reaches_new_battles_only(table):
    await table.ok(
        f"{LOOSE}gm> /gm ruling name:push_cap value:whole default:true\ngm> /gm reminders every:3h default:true"
    )
    await table.ok("gm> /gm setup phases:loose")
    assert "push\\_cap is unused" in (await table.ok("ann> /rules topic:C24")).text
    assert (await battle_of(table)).interval == 24 * 3600
    await table.ok(SETUP, channel=(flank := table.server.channel("flank")))
    battle = await battle_of(table, flank)
    assert (battle.game.settings["push_cap"], battle.interval, battle.game.strict) == ("whole", 3 * 3600, False)


async def test_an_ended_battle_reopens_where_it_stopped(table):
    step = await table.ok(f"{LOOSE}{CONTACT}gm> /gm end winner:Chaos")
    assert "victory for Chaos" in step.text
    await table.ok("gm> /battle start system:bfg name:Second")
    await table.refused("gm> /gm reopen battle:Navy v Chaos", "already has a live battle, Second")
    await table.ok("gm> /gm end\ngm> /gm reopen battle:Navy v Chaos\nbob> [Take it]")
    assert "Navy v Chaos" in table.board().text


async def test_a_battle_moves_with_its_board_prompts_and_reminders(table):
    flank, busy = table.server.channel("flank"), table.server.channel("busy")
    await table.ok(LOOSE, channel=busy)
    await table.ok("gm> /gm pause", channel=busy)
    asked = (await table.ok(STRICT + CONTACT)).messages[0]
    await table.refused("gm> /gm move channel:busy", "already has a live battle")
    step = await table.ok("gm> /gm move channel:flank")
    assert (step.state, table.board()) == (None, None)
    assert "Agrippa" in table.board(flank).text
    assert_refused(await table.click("bob", asked, "Take it"), OVERTAKEN)
    assert [post.channel_id for post in (await table.do("wait 25h")).messages] == [flank.id]
    await table.ok("bob> [Take it]", channel=flank)


async def test_the_overview_says_who_is_holding_each_battle_up(table):
    await table.ok(STRICT + CONTACT)
    await table.ok(
        f"gm> /battle start system:bfg name:Elsewhere sides:Navy, Chaos{FLEETS}", channel=table.add_server("Away").table
    )
    step = await table.ok("gm> /gm battles")
    assert "**Chaos** (bob) to answer" in step.text
    assert "Elsewhere" not in step.text


async def test_deleting_a_battle_waits_for_a_fresh_confirmation(table):
    assert (await table.ok(f"{LOOSE}gm> /gm delete battle")).state
    await table.refused("wait 6m\ngm> [Delete]", OVERTAKEN)
    step = await table.ok("gm> /gm delete battle reason:a test game\ngm> [Delete]")
    assert (step.state, table.board(), step.messages[-1].ephemeral) == (None, None, False)
    assert "a test game" in step.text
    assert await table.bot.store.database.read("SELECT count(*) FROM entries") == [(0,)]
    await table.refused("gm> [Delete]", OVERTAKEN)


async def test_deleting_a_servers_data_leaves_other_servers_alone(table):
    away = table.add_server("Away").table
    await table.ok(LOOSE, channel=away)
    await table.ok(f"{LOOSE}gm> /gm setup phases:loose\nann> /reminders dm:true\ngm> /gm delete server\ngm> [Delete]")
    read = table.bot.store.database.read
    counts = [
        (await read(f"SELECT count(*) FROM {name}"))[0][0] for name in ("battles", "chains", "servers", "members")
    ]
    assert (counts, await table.state()) == ([1, 1, 0, 0], None)
    assert hits(await table.ok("ann> /unit set unit:Agrippa field:hits value:2", channel=away), "Agrippa") == 2


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("gm> /gm resume", "not paused"),
        ("gm> /gm reminders every:soon", "Give a time"),
        ("gm> /gm ruling name:push_cap value:x", "no value called “x”"),
    ],
)
async def test_bad_input_makes_no_entry(table, line, reason):
    await table.ok(LOOSE)
    before = await battle_of(table)
    await table.refused(line, reason)
    assert await battle_of(table) == before


async def test_a_player_who_has_left_is_not_seated_again_by_their_unit(table):
    await table.refused(f"{LOOSE}gm> /gm player unit unit:Unclean player:ann", "ann plays Navy")
    await table.ok("gm> /gm player unit unit:Unclean player:bob\ngm> /gm player swap player:bob other:cat")
    await table.ok("cat> /unit set unit:Unclean field:hits value:7\ncat> /unit set unit:Unclean field:hits value:6")
    assert [player.name for player in (await battle_of(table)).seats[1]] == ["cat"]


async def test_a_gm_who_plays_cannot_quietly_unseat_an_opponent(table):
    assert (await table.ok(f"{STRICT}gm> /battle join side:Navy\ngm> /gm player remove player:bob")).pinged == ["bob"]
