"""Playing by taps, against the real process."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from tests.loopback.fake_world import Message
from tests.loopback.host import labels, refused, text_of

SILENT = 1 << 12


async def tap_to_confirm(host, panel):
    """Take the first choice of each menu."""
    while "Confirm" not in labels(panel):
        menu = panel.menus[0]
        assert not refused(await host.d.choose(host.ann, panel, menu["placeholder"], menu["options"][0]["label"]))


@pytest.mark.parametrize("killed", [False, True], ids=["unbroken", "killed between taps"])
async def test_a_turn_is_played_by_taps_and_its_ruling_is_a_public_follow_up(host, killed):
    await host.battle()
    panel, entries = (await host.ok(host.ann, "play")).message, len(host.lines())
    await host.d.choose(host.ann, panel, "Action", "Ram")
    if killed:
        await host.restart()
    await tap_to_confirm(host, panel)
    if killed:
        await host.restart()
    assert len(host.lines()) == entries
    same, ruling = (await host.d.press(host.ann, panel, "Confirm")).messages
    assert (same is panel, panel.ephemeral, ruling.ephemeral) == (True, True, False)
    assert (f"Entry {entries} ·" in text_of(ruling), "Navy 1" in text_of(ruling)) == (True, True)
    await host.d.until(lambda: "Confirm" not in labels(panel))
    while "Take it" in labels(ruling):
        ruling = (await host.d.press(host.gm, ruling, "Take it")).message
    done = await host.d.press(host.ann, (await host.ok(host.ann, "play")).message, "Done with phase")
    assert (refused(done), done.messages[-1].ephemeral, host.d.rejected) == (False, False, [])


@pytest.mark.parametrize("forged", ["nonsense", '"bfg.add"', "[", "b:1:2"])
async def test_a_forged_menu_value_is_refused_privately(host, forged):
    await host.battle()
    panel, before = (await host.ok(host.ann, "play")).message, host.lines()
    reply = await host.d.choose(host.ann, panel, "Action", value=forged)
    assert "That choice is not open now" in text_of(reply.message)
    assert ([message.ephemeral for message in reply.messages], host.lines()) == ([True], before)


async def test_a_control_that_is_unknown_or_has_left_its_message_is_refused_privately(host):
    await host.battle()
    posted = host.d.restore(Message(host.table, content="Old"))
    for control in ("forgotten:1", "b:gone"):
        row = {"type": 1, "components": [{"type": 2, "style": 2, "label": "Go", "custom_id": control}]}
        seen = replace(posted, components=[row])
        reply = await host.d.press(host.ann, seen, "Go")
        assert (refused(reply), reply.message.ephemeral) == (True, True)
        assert "overtaken" in text_of(reply.message)


@pytest.mark.parametrize("asleep", [True, False])
async def test_your_go_is_silent_in_quiet_hours(host, asleep):
    start = datetime.now(UTC) + timedelta(hours=-1 if asleep else 2)
    await host.ok(host.bob, "reminders", timezone="UTC", quiet=f"{start:%H:%M}-{start + timedelta(hours=3):%H:%M}")
    await host.scenario("bfg", "ramming-speed")
    await host.d.press(host.bob, (await host.ok(host.bob, "play")).message, "Done with phase")
    while not (pings := host.said(f"<@{host.bob.id}>")):
        assert not refused(await host.d.press(host.ann, (await host.ok(host.ann, "play")).message, "Done with phase"))
    assert [(bool(ping.flags & SILENT), ping.ephemeral) for ping in pings] == [(asleep, False)]
