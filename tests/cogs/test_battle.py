"""Battles, seats, phases, prompts and endings, through the real cogs."""

import json

import pytest

from bot.ledger.entry import receipt
from bot.referee import Call
from bot.referee.moves.play import GmAction
from bot.rules.core import Batch
from bot.rules.core.edits import SetField
from tests.support.games import CONTACT, DAMAGE, FLEETS, LOOSE, MISS, RAM, SETUP, STRICT, battle_of, hits
from tests.support.table import OVERTAKEN, assert_refused


async def test_a_battle_opens_with_its_seal_and_a_pinned_board(table):
    step = await table.ok("ann> /battle start system:bfg name:Gethsemane")
    assert (await battle_of(table)).chain.seal in step.text
    assert (step.state["turn"], step.state["phase"], step.state["side"], step.dice) == (1, "setup", None, [])
    assert "Gethsemane" in table.board().text
    await table.click("bob", table.board(), "Join Chaos")
    assert "Played by bob" in table.board().text
    await table.refused("ann> /gm next", "Only a GM can do that")  # starting a battle makes nobody a GM
    await table.refused("gm> /battle start system:bfg", "still being fought here")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("sides:Solo", "from 2 to 8 sides"),
        ("sides:A, a", "the same name"),
        ("sides:1,2,3,4,5,6,7,8,9", "from 2 to 8 sides"),
        (f"name:{'x' * 41}", "can have 40 characters"),
        ("scenario:nothing", "scenario called “nothing”"),
        ("map:hexes", "no map of hexes"),
    ],
)
async def test_a_bad_start_changes_nothing(table, options, reason):
    step = await table.refused(f"gm> /battle start system:bfg {options}", reason)
    assert step.state is None


async def test_a_taken_side_needs_approval(table):
    step = await table.ok(f"{LOOSE}cat> /battle join side:navy")
    assert step.pinged == ["ann"]
    await table.refused("cat> /unit set unit:Agrippa field:hits value:1", "Agrippa belongs to Navy")
    for user in ("cat", "bob"):
        await table.refused(f"{user}> [Agree]", "for Navy to answer")
    await table.refused("bob> [Withdraw]", "Only cat can withdraw")
    step = await table.ok("ann> [Agree]\ncat> /unit set unit:Agrippa field:hits value:1")
    assert hits(step, "Agrippa") == 1
    await table.refused("cat> /battle join side:Chaos", "use /battle leave first")
    await table.refused("cat> /battle leave\ncat> /unit set unit:Agrippa field:hits value:2", "Agrippa belongs to Navy")


@pytest.mark.parametrize("ending", ["ann> [Refuse]", "cat> [Withdraw]", "gm> /gm player assign player:cat side:Chaos"])
async def test_a_request_that_is_over_cannot_be_agreed_to(table, ending):
    await table.ok(f"{LOOSE}cat> /battle join side:Navy\n{ending}")
    await table.refused("ann> [Agree]", OVERTAKEN)


async def test_passing_ahead_is_remembered_while_the_other_side_sets_up(table):
    step = await table.ok(f"{SETUP}ann> /battle next to:ordnance")
    assert step.state["phase"] == "setup"
    step = await table.ok("bob> [Done with phase]")
    assert (step.state["phase"], step.state["side"], step.pinged) == ("ordnance", "Navy", ["ann"])


async def test_a_done_button_works_once(table):
    asked = (await table.ok(STRICT)).messages[0]
    assert (await table.click("ann", asked, "Done with phase")).state["phase"] == "shooting"
    step = await table.click("ann", asked, "Done with phase")
    assert assert_refused(step, OVERTAKEN).state["phase"] == "shooting"


async def test_an_action_out_of_turn_names_the_phase_and_who_is_due(table):
    step = await table.do(f"{STRICT}ann> /battle next\n{RAM}")
    assert step.refused
    assert "Navy · shooting, waiting for Navy" in step.text


async def test_a_live_battle_pings_nobody(table):
    step = await table.ok(f"gm> /battle start system:bfg sides:Navy, Chaos pace:live{FLEETS}gm> /gm next")
    assert step.pinged == (await table.ok(CONTACT)).pinged == (await table.do("wait 100h")).pinged == []


async def test_a_prompt_holds_its_units_and_the_phase_but_nothing_else(table):
    await table.ok(f"{SETUP}ann> /bfg add name:Uziel class:Dauntless leadership:8\ngm> /gm next\n{CONTACT}")
    for line in ("ann> /battle next", "gm> /gm next"):
        await table.refused(line, "First Chaos must answer")
    await table.refused("bob> /bfg damage ship:Unclean points:1", "Unclean is waiting for Chaos")
    assert hits(await table.ok("dice 1\nann> /bfg damage ship:Uziel points:1"), "Uziel") == 5
    assert list(await table.complete("ann> /unit set unit:")) == ["Uziel"]


async def test_a_button_works_once_even_after_a_restart_and_months(table):
    asked = (await table.ok(LOOSE + CONTACT)).messages[0]
    await table.restart(after=200 * 86400)
    assert not (await table.click("bob", asked, "Take it")).refused
    step = await table.click("bob", asked, "Brace")
    assert assert_refused(step, OVERTAKEN).dice == []


async def test_editing_a_unit_cancels_its_prompt(table):
    await table.ok(f"{LOOSE}{CONTACT}gm> /gm set unit:Unclean field:hits value:7")
    await table.refused("bob> [Take it]", OVERTAKEN)
    await table.ok("gm> /gm undo\nbob> [Take it]")


async def test_a_standing_answer_is_given_until_it_is_cleared_and_survives_the_undo_of_others(table):
    await table.ok(f"{LOOSE}bob> /bfg standing brace:never\n{CONTACT}gm> /gm undo")
    step = await table.ok(CONTACT)
    assert "Navy must choose" in step.text
    assert "take it" not in (await table.ok("ann> /battle answers")).text
    await table.ok("bob> /battle answers\nbob> [Clear: Always take it]\ngm> /gm undo")
    assert (await table.ok(CONTACT)).pinged == ["bob"]


async def test_undoing_the_entry_that_left_a_standing_answer_clears_it(table):
    await table.ok(f"{LOOSE}{CONTACT}bob> [Always take it]")
    assert "Clear: Take it" in (await table.ok("bob> /battle answers")).buttons
    assert "No longer standing" in (await table.ok("gm> /gm undo")).text
    assert (await table.ok(CONTACT)).pinged == ["bob"]


async def test_a_lost_failure_is_shown_again_and_never_rolled_again(table):
    failed = await table.ok(LOOSE + MISS)
    step = await table.do(RAM)
    assert assert_refused(step, "has had its order for this turn").dice == []
    assert step.messages[1].ephemeral
    assert step.embeds[1].footer.text.splitlines()[0] == failed.embeds[0].footer.text


async def test_after_set_up_fleets_are_a_gms_to_change_and_edits_are_announced(table):
    await table.ok(STRICT)
    await table.refused("ann> /bfg add name:Late class:Cobra leadership:7", "Set-up is over")
    await table.refused("ann> /unit remove unit:Agrippa", "Set-up is over")
    assert (await table.ok("ann> /unit set unit:Agrippa field:hits value:5")).pinged == ["bob"]
    step = await table.ok("gm> /bfg add name:Late class:Cobra leadership:7 side:Navy")
    assert "as GM, for Navy" in step.text


async def test_rename_and_remove(table):
    await table.ok(LOOSE)
    await table.refused("ann> /unit rename unit:Agrippa name:unclean", "already a unit called Unclean")
    step = await table.ok("ann> /unit rename unit:Agrippa name:AGRIPPA\nbob> /unit remove unit:Unclean")
    assert list(step.state["units"]) == ["AGRIPPA"]
    assert "Lunar" in (await table.ok("bob> /unit show unit:agrippa")).text


async def test_ending_needs_every_side_and_posts_a_report(table):
    step = await table.ok(f"{LOOSE}ann> /battle end")
    assert (step.pinged, step.state is None) == (["bob"], False)
    await table.refused("ann> [Agree]", "for Chaos to answer")
    step = await table.ok("bob> [Agree]")
    assert (step.state, list(step.files), table.board()) == (None, ["report.html"], None)
    assert "is over" in (await table.ok("ann> /battle log")).text


async def test_conceding_gives_the_other_side_the_win(table):
    step = await table.ok(f"{STRICT}{CONTACT}bob> /battle concede")
    assert "victory for Navy" in step.text
    await table.refused("bob> [Take it]", OVERTAKEN)


async def test_with_three_sides_one_may_concede_and_the_rest_play_on(table):
    await table.ok(
        f"gm> /battle start system:bfg sides:Navy, Chaos, Orks{FLEETS}cat> /battle join side:Orks\ngm> /gm next"
    )
    assert (await table.ok("ann> /battle concede")).state["side"] == "Chaos"
    step = await table.ok("bob> /battle next to:movement\ncat> /battle next to:movement")
    assert (step.state["turn"], step.state["side"]) == (2, "Chaos")
    assert "victory for Chaos" in (await table.ok("cat> /battle concede")).text


async def test_the_turn_limit_offers_to_end(table):
    await table.ok(
        f"gm> /battle start system:bfg sides:Navy, Chaos turns:1{FLEETS}gm> /gm next\nann> [Done with my turn]"
    )
    assert "Turn 1 was the last" in (await table.ok("bob> [Done with my turn]")).text
    assert (await table.ok("bob> [End the battle]\nann> /battle end")).state is None


async def test_the_export_is_the_log_that_the_footers_pin_and_holds_no_future_seed(table):
    ruled = await table.ok(f"{LOOSE}{CONTACT}bob> [Take it]\n{DAMAGE}ann> [Take it]")
    battle = await battle_of(table)
    exported = await table.ok("cat> /battle export")
    lines = exported.files["battle.jsonl"].decode().splitlines()
    assert receipt(lines[-1]) in ruled.embeds[0].footer.text
    assert [face for _, face in json.loads(lines[-1])["dice"]] == ruled.dice
    for command in ("gm battles", "gm setup", "battle status", "battle log", "gm pause", "gm undo", "gm end"):
        await table.ok(f"gm> /{command}")
    shown = "".join(post.text + "".join(data.decode() for data in post.files.values()) for post in table.history())
    assert [spent for spent in range(1024) if battle.chain.seed(spent).hex() in shown] == [0, 1]


async def test_the_log_pages(table):
    await table.ok(LOOSE + "ann> /roll dice:d6 reason:filler\n" * 8)
    step = await table.ok("ann> /battle log")
    assert "Page 1 of 2" in step.text
    await table.click("ann", step.messages[0], "Next")
    assert "Navy v Chaos begins" in table.history()[-1].text
    assert "Seal" in (await table.ok("ann> /battle log entry:0")).text
    await table.refused("ann> /battle log entry:99", "no entry 99")


async def test_roll_is_logged_in_a_battle_and_marked_outside_one(table):
    assert "Unrecorded" in (await table.ok("ann> /roll dice:4d6+3")).text
    step = await table.ok(f"{LOOSE}cat> /roll dice:1000d6>=5")
    assert " ".join(map(str, step.dice)) in step.files["ruling.txt"].decode()
    assert "receipt" in step.text
    await table.refused("ann> /roll dice:9999999d6", "from 1 to 1,000 dice")


async def test_channels_threads_forum_posts_and_servers_keep_their_own_battles(table):
    places = [table.channel, table.server.thread("duel"), table.server.channel("flank"), table.add_server("Away").table]
    forum = table.server.guild.create_forum_channel("campaign")
    table.env.backend.create_thread(forum.id, "post", table.server.member("gm").id)
    places += forum.threads
    for number, place in enumerate(places, 1):
        await table.ok(f"{LOOSE}ann> /unit set unit:Agrippa field:hits value:{number}", channel=place)
    for number, place in enumerate(places, 1):
        assert (await table.state(place))["units"]["Agrippa"]["hits"] == number
        assert f"{number}/8" in (await table.complete("ann> /unit show unit:agr", channel=place))["Agrippa"]


async def test_names_neither_ping_nor_become_markup(table):
    await table.ok(
        f"{SETUP}ann> /unit rename unit:Agrippa name:@everyone\nbob> /unit rename unit:Unclean name:<@&123> _x_"
    )
    step = await table.ok(
        "gm> /gm next\ndice 3 4 3 4 | 2 3 3\nann> /ram rammer:@everyone target:<@&123> _x_ distance:22 facing:side"
    )
    assert r"\<@&123> \_x\_" in step.text
    assert step.pinged == (await table.do("wait 25h")).pinged == ["bob"]


async def test_two_hundred_long_names_can_all_be_reached(table):
    stem = "*" * 36
    await table.ok(f"{LOOSE}ann> /bfg add name:{stem} class:Lunar leadership:8 count:99")
    await table.ok(f"bob> /bfg add name:{'_' * 36} class:Murder leadership:8 count:99")
    await table.refused("bob> /bfg add name:One more class:Cobra leadership:7", "has room for 0")
    await table.ok("ann> /unit set unit:Agrippa field:hits value:3\nann> /battle status")
    assert "3/8" in table.board().text
    seen = (page := table.history()[-1]).text
    while "Next" in [button.label for button in page.buttons]:
        await table.click("ann", page, "Next")
        seen += (page := table.history()[-1]).text
    assert all(name in seen.replace("\\", "") for name in (await table.state())["units"])
    assert "ruling.txt" in (await table.ok("gm> /gm end")).files


async def test_a_player_cannot_edit_their_way_out_of_a_ram(table):
    await table.ok(LOOSE + CONTACT)
    for line in ("bob> /unit set unit:Unclean field:hits value:8", "bob> /unit remove unit:Unclean"):
        await table.refused(line, "Unclean is waiting for Chaos")
    await table.ok("bob> /unit rename unit:Unclean name:Filthy\nbob> [Take it]")


@pytest.mark.parametrize(
    ("conceder", "answers", "then"),
    [("cat", ["bob", "ann"], "Navy"), ("bob", ["ann"], "Navy"), ("ann", ["bob"], "Chaos")],
)
async def test_any_of_three_sides_may_concede_while_a_prompt_is_open(table, conceder, answers, then):
    await table.ok(f"gm> /battle start system:bfg sides:Navy, Chaos, Orks{FLEETS}cat> /battle join side:Orks")
    await table.ok(f"gm> /gm next\n{CONTACT}{conceder}> /battle concede")
    for user in answers:
        step = await table.ok(f"{user}> [Take it]")
    assert (step.state["side"], (await battle_of(table)).game.prompts) == (then, ())
    assert step.state["units"]["Agrippa"]["moved"] >= 22


async def test_nobody_can_agree_to_their_own_request_by_changing_sides(table):
    await table.ok(
        f"{LOOSE}bob> /battle leave\n{MISS}ann> /battle undo\nann> /battle leave\nann> /battle join side:Chaos"
    )
    await table.refused("ann> [Agree]", OVERTAKEN)


async def test_earlier_battles_stay_within_reach_of_their_own_channel(table):
    await table.ok(f"{LOOSE}gm> /gm end\nann> /ram rammer:Lunar target:Murder distance:22 facing:side")
    assert "Log of Navy v Chaos" in (await table.ok("ann> /battle export battle:navy v chaos")).text
    await table.refused(
        "ann> /battle log battle:Navy v Chaos", "No battle here has that name", channel=table.server.channel("flank")
    )
    assert "Log of Navy v Chaos" in (await table.ok("gm> /gm reopen\ngm> /gm end\nann> /battle log")).text


async def test_status_fits_however_many_buttons_are_open(table):
    await table.ok("gm> /battle start system:acta sides:A,B,C,D,E,F,G,H phases:loose\nann> /battle join side:A")
    await table.ok("ann> /acta add name:Star class:White Star count:15\ngm> /acta add name:Host class:Omega side:B")
    for number in range(1, 16):
        await table.ok(f"dice 6\nann> /skindance dancer:Star {number} target:Host")
    await table.ok("ann> /battle undo")
    for command in ("battle status", "help"):
        assert "Agree" in (await table.ok(f"ann> /{command}")).buttons


async def test_a_board_of_battered_ships_keeps_updating(table):
    await table.ok(f"{LOOSE}ann> /bfg add name:{'W' * 36} class:Lunar leadership:8 count:198")
    wounds = "fire, engine room, thrusters, port, prow"
    edits = [SetField(unit=name, field="criticals", value=wounds) for name in (await table.state())["units"]]
    battle = await battle_of(table)
    call = Call(1, battle.guild, battle.channel, battle.starter, True, battle.started)
    await table.bot.referee.rule(call, GmAction(action=Batch(headline="Battered", actions=edits)))
    await table.ok("ann> /unit set unit:Agrippa field:hits value:3")
    assert "3/8" in table.board().text
    assert "/battle status has every page" in table.board().text
    assert "ruling.txt" in (await table.ok(f"ann> /battle log entry:{battle.head.seq}")).files
