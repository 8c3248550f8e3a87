"""Reminders, on the practice table's clock, which starts at 00:00 UTC on 1 January 2026."""

import re
from datetime import UTC, datetime

import pytest

from bot.rules.registry import systems
from tests.support.games import CONTACT, FLEETS, SETUP, STRICT, battle_of
from tests.support.table import OVERTAKEN, assert_refused

HOURLY = f"{SETUP}gm> /gm reminders every:1h\ngm> /gm next\n"
SEND = ("POST", "/channels/*/messages")


async def pinged(table, wait):
    return [name for post in (await table.do(f"wait {wait}")).messages for name in post.pinged]


async def test_ones_own_moves_ping_nobody_and_restart_the_clock(table):
    await table.ok(HOURLY)
    for _ in range(5):
        assert await pinged(table, "50m") == []
        assert (await table.ok("ann> /roll dice:d6")).pinged == []
    await table.ok("wait 50m\nbob> /roll dice:d6")
    assert await pinged(table, "11m") == ["ann"]


async def test_a_reminder_says_what_waits_and_its_button_finishes_the_phase(table):
    step = await table.do(f"{HOURLY}wait 61m")
    assert "Navy · movement" in step.text
    assert_refused(await table.click("bob", step.messages[0], "Done with phase"), "waiting for Navy")
    assert (await table.click("ann", step.messages[0], "Done with phase")).state["phase"] == "shooting"


async def test_an_open_prompt_reminds_the_side_that_must_choose(table):
    step = await table.do(f"{HOURLY}{CONTACT}wait 61m")
    assert step.pinged == ["bob"]
    assert (await table.click("bob", step.messages[0], "Take it")).pinged == ["ann"]


async def test_only_those_still_due_are_reminded(table):
    await table.ok(f"{SETUP}ann> /battle next")
    assert await pinged(table, "25h") == ["bob"]


async def test_time_offline_yields_one_reminder(table):
    await table.ok(HOURLY)
    step = await table.restart(after=10 * 3600)
    assert [post.pinged for post in step.messages] == [["ann"]]
    assert await pinged(table, "59m") == []


@pytest.mark.parametrize(
    "stop", ["gm> /gm end", "gm> /gm pause", "gm> /gm reminders every:off", "ann> /battle concede"]
)
async def test_these_stop_reminders(table, stop):
    await table.ok(HOURLY + stop)
    assert (await table.do("wait 100h")).messages == []


@pytest.mark.parametrize("minutes", [61, 110])
async def test_snooze_adds_a_whole_interval_whenever_it_is_pressed(table, minutes):
    await table.do(f"{HOURLY}wait {minutes}m")
    await table.refused("bob> [Snooze]", "someone else's")
    await table.ok("ann> [Snooze]")
    assert (await pinged(table, f"{179 - minutes}m"), await pinged(table, "2m")) == ([], ["ann"])
    await table.refused("ann> /battle next\nann> [Snooze]", OVERTAKEN)


async def test_snoozing_cannot_put_off_the_gm_for_ever(table):
    await table.ok(f"{HOURLY}wait 61m")
    for _ in range(3):
        await table.refused("ann> [Snooze]\nwait 50m\nann> [Snooze]", "snoozed this reminder already")
        told = await pinged(table, "70m")
    assert told == ["gm"]


async def test_after_three_the_gm_is_told_once_and_the_waiting_side_may_pass(table):
    table.server.member("cat", roles=["Referees"])
    await table.ok(f"gm> /gm setup role:Referees\n{HOURLY}")
    assert await pinged(table, "100h") == ["ann", "ann", "ann", "cat"]
    await table.refused("dan> [Pass their phase]", "not in this battle")
    step = await table.ok("bob> [Pass their phase]")
    assert (step.state["phase"], step.pinged) == ("shooting", ["ann"])
    assert await pinged(table, "61m") == ["ann"]


async def test_an_absent_turn_need_not_be_waited_out_phase_by_phase(table):
    await table.ok(f"{HOURLY}wait 5h")
    for phase in ("shooting", "ordnance", "end", "movement"):
        assert (await table.ok("bob> [Pass their phase]")).state["phase"] == phase
    await table.refused("bob> [Done with my turn]\nbob> [Pass their phase]", OVERTAKEN)


@pytest.mark.parametrize("key", systems())
async def test_one_press_passes_an_absent_players_turn_and_is_audited(table, key):
    scenario = next(iter(systems()[key].scenarios.values()))
    await table.ok(f"gm> /battle start system:{key} scenario:{scenario.id}")
    await table.ok(f"ann> /battle join side:{scenario.sides[0]}\nbob> /battle join side:{scenario.sides[1]}")
    await table.ok("gm> /gm next\ngm> /gm phase to:movement" if key == "acta" else "gm> /gm next")
    if not systems()[key].takes_turns:
        await table.ok("bob> [Done with my turn]")
    step = await table.ok("wait 5 days\nbob> [Pass their turn]")
    assert (step.state["turn"], step.state["side"]) in [(1, scenario.sides[1]), (2, None)]
    assert "ann" in step.pinged
    assert "bob, as a player" in (await table.ok("ann> /audit edits")).text


async def test_the_board_and_todo_have_the_buttons_that_pass(table):
    await table.ok(f"{HOURLY}wait 5h")
    assert (await table.click("bob", table.board(), "Pass their phase")).state["phase"] == "shooting"
    assert (await table.ok("ann> /todo")).buttons == []
    (todo,) = (await table.ok("bob> /todo", channel=table.server.channel("flank"))).messages
    assert "Navy is late" in todo.text
    await table.click("bob", todo, "Pass their turn")
    assert (await table.state())["side"] == "Chaos"
    assert "Pass their turn" not in [button.label for button in table.board().buttons]


async def test_when_the_late_player_started_the_battle_the_others_are_told(table):
    await table.ok(f"ann> /battle start system:bfg sides:Navy, Chaos{FLEETS}gm> /gm next\nwait 73h")
    assert sorted(await pinged(table, "24h")) == ["ann", "bob"]


async def test_a_starter_who_is_told_can_pass_without_a_seat(table):
    await table.ok(f"cat> /battle start system:bfg sides:Navy, Chaos{FLEETS}gm> /gm next\nwait 97h")
    assert (await table.ok("cat> [Pass their phase]")).state["phase"] == "shooting"


async def test_with_no_gm_role_the_starter_is_told_and_a_prompt_takes_its_cautious_answer(table):
    await table.ok(f"cat> /battle start system:bfg sides:Navy, Chaos{FLEETS}gm> /gm next\n{CONTACT}")
    assert await pinged(table, "200h") == ["bob", "bob", "bob", "cat"]
    ask = (await battle_of(table)).game.prompts[0].ask
    cautious = next(choice.label for choice in ask.choices if choice.key == ask.cautious)
    assert f"chose: {cautious}" in (await table.ok("ann> [Take the cautious answer]")).text


@pytest.mark.parametrize("change", ["ann> /roll dice:d6", "gm> /gm pause", "gm> /gm player swap player:ann other:cat"])
async def test_the_pass_button_dies_when_nobody_is_ignoring_reminders_any_more(table, change):
    await table.ok(f"{HOURLY}wait 10h\n{change}")
    await table.refused("bob> [Pass their phase]", OVERTAKEN)


async def test_a_player_who_is_given_a_side_that_is_due_is_pinged(table):
    assert (await table.ok(f"{STRICT}gm> /gm player swap player:ann other:cat")).pinged == ["cat"]


async def test_quiet_hours_end_on_time_across_a_change_of_clocks(table):
    start = datetime(2027, 3, 28, 0, 30, tzinfo=UTC)
    await table.restart(after=(start - table.env.now()).total_seconds())
    await table.ok(f"ann> /reminders timezone:Europe/London quiet:22:00-08:00\n{HOURLY}")
    assert await pinged(table, "389m") == []  # 06:59 UTC
    step = await table.do("wait 2m")
    assert (step.pinged, "Reminder 1 of 3" in step.text) == (["ann"], True)


async def test_a_holiday_holds_one_players_reminders_and_nobody_is_reported_for_it(table):
    await table.ok(f"ann> /reminders away:10 days\n{STRICT}")
    assert await pinged(table, "239h") == []
    assert await pinged(table, "2h") == ["ann"]


async def test_a_team_mate_is_reminded_meanwhile_and_coming_home_early_counts(table):
    await table.ok(f"ann> /reminders away:2026-02-01\n{STRICT}gm> /gm player assign player:cat side:Navy")
    assert await pinged(table, "25h") == ["cat"]
    assert (await table.ok("ann> /reminders away:off")).pinged == ["ann"]


async def test_by_dm_with_a_link_and_buttons_that_work_there(table):
    (post,) = (await table.do(f"ann> /reminders dm:true\n{HOURLY}wait 61m")).messages
    assert post.direct
    assert f"/{table.channel.id})" in post.text
    assert "Snoozed" in (await table.click("ann", post, "Snooze")).text
    step = await table.click("ann", post, "Done with my turn")
    assert [post.pinged for post in step.messages if post.channel_id == table.channel.id] == [["bob"]]
    assert_refused(await table.click("ann", post, "Done with my turn"), OVERTAKEN)


async def test_closed_dms_fall_back_to_the_channel(table):
    await table.ok(f"ann> /reminders dm:true\n{HOURLY}")
    table.env.inject_error(*SEND, status=403, code=50007)
    (post,) = (await table.do("wait 61m")).messages
    assert (post.direct, post.pinged) == (False, ["ann"])
    assert "could not reach you by DM" in post.text


async def test_a_failed_send_backs_off_without_delaying_another_battle(table):
    await table.ok(HOURLY)
    await table.ok(HOURLY, channel=(flank := table.server.channel("flank")))
    table.env.inject_error("POST", f"/channels/{table.channel.id}/messages", status=500, times=3)
    assert [post.channel_id for post in (await table.do("wait 3601s")).messages] == [flank.id]
    assert await pinged(table, "100s") == []  # tried again after 15, 30 and 60 seconds
    assert "Reminder 1 of 3" in (await table.do("wait 10s")).text


@pytest.mark.parametrize(("status", "code"), [(404, 10003), (404, 10004), (403, 50001), (403, 160005)])
async def test_a_channel_that_is_gone_or_barred_is_dropped(table, status, code):
    await table.ok(HOURLY)
    table.env.inject_error(*SEND, status=status, code=code)
    assert (await table.do("wait 100h")).messages == []
    assert "I cannot post there" in (await table.ok("gm> /gm battles")).text
    await table.ok("ann> /battle next")
    assert await pinged(table, "61m") == ["ann"]


async def test_reminders_reach_an_archived_thread(table):
    await table.ok(HOURLY, channel=(thread := table.server.thread("duel")))
    await table.bot.get_channel(thread.id).edit(archived=True)
    await table.restart()
    assert [(post.channel_id, post.pinged) for post in (await table.do("wait 61m")).messages] == [(thread.id, ["ann"])]


async def test_todo_lists_what_waits_for_me_on_this_server(table):
    flank = table.server.channel("flank")
    await table.ok(STRICT)
    await table.ok(STRICT + CONTACT, channel=flank)
    await table.ok(STRICT, channel=table.add_server("Away").table)
    ann, bob, cat = [await table.ok(f"{user}> /todo") for user in ("ann", "bob", "cat")]
    assert (ann.text.count("[open]"), f"/{table.channel.id})" in ann.text, ann.messages[0].ephemeral) == (1, True, True)
    assert (bob.text.count("[open]"), f"/{flank.id})" in bob.text) == (1, True)
    assert "Nothing is waiting" in cat.text


async def test_bad_preferences_change_nothing(table):
    await table.refused("ann> /reminders timezone:Londn dm:true", "no time zone called “Londn”")
    assert "in the channel" in (step := await table.ok("ann> /reminders")).text
    assert "UTC" in step.text
    assert "America/New York" in await table.complete("ann> /reminders timezone:new y")


@pytest.mark.parametrize("key", systems())
async def test_every_system_reminds_exactly_those_whom_the_board_names(table, key):
    scenario = next(iter(systems()[key].scenarios.values()))
    await table.ok(f"gm> /battle start system:{key} scenario:{scenario.id}")
    await table.ok(f"ann> /battle join side:{scenario.sides[0]}\nbob> /battle join side:{scenario.sides[1]}")
    for _ in range(4):
        await table.ok("gm> /gm next")
        due = re.findall(r"\((ann|bob)\) to ", table.board().text)
        assert due
        assert sorted(await pinged(table, "25h")) == sorted(due)
