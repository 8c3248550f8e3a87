"""Races, Discord's errors and the disk's, against the real process."""

import asyncio
import re
import sqlite3
from contextlib import closing, suppress

import pytest

from bot.rules.registry import systems
from tests.loopback import kills
from tests.loopback.fake_world import ATTACH, EMBED, HISTORY, PIN, NoAnswer
from tests.loopback.fake_world import SEND as SEND_MESSAGES
from tests.loopback.host import CALLBACK, EDIT, SEND, refused, text_of


async def roll(host, reason, channel=None):
    """Roll into the log, whether or not the interaction is answered."""
    with suppress(NoAnswer):
        return await host.d.slash(host.ann, channel or host.table, "roll", dice="d6", reason=reason)


def logged(host, reason):
    return sum(f'"{reason}"' in line for line in host.lines())


async def test_a_double_click_has_one_effect(host):
    await host.battle()
    asked = await host.ram_to_contact()
    replies = await asyncio.gather(*(host.d.press(host.bob, asked, "Take it") for _ in range(2)))
    assert sorted((refused(reply), reply.message.ephemeral) for reply in replies) == [(False, False), (True, True)]


async def test_racing_changes_all_count_and_are_posted_in_order(host):
    await host.battle()
    while True:
        hits = (host.d.slash(host.gm, host.table, "bfg damage", ship="Navy 1", points=3) for _ in range(2))
        taken = [reply for reply in await asyncio.gather(*hits) if not refused(reply)]
        if not any("6" in faces for reply in taken for faces in re.findall(r"`([1-6 ]+)`", text_of(reply.message))):
            break
        # A critical adds damage of its own, and may leave no ship for the second hit.
        await host.ok(host.gm, "gm undo", steps=len(taken))
    assert len(taken) == 2
    assert "2/8" in (await host.d.autocomplete(host.ann, host.table, "unit show", "unit", "navy"))[0]["name"]
    await asyncio.gather(*(roll(host, "race") for _ in range(30)))
    order = [int(re.search(r"Entry (\d+) ·", text_of(message))[1]) for message in host.said("receipt")]
    assert order == list(range(len(host.lines())))


async def test_a_repeated_delivery_is_applied_once(host):
    await host.battle()
    await roll(host, "twice")
    host.d.deliver_again()
    await host.d.until(lambda: any("delivered twice" in text_of(m) for m in host.d.messages(host.table, host.ann)))
    assert (logged(host, "twice"), len(host.said("twice"))) == (1, 1)
    assert "second copy" in host.d.log()


async def test_an_interaction_that_expired_on_its_way_is_dropped_before_it_rolls(host):
    await host.battle()
    host.delay(4)
    await roll(host, "late")
    assert (logged(host, "late"), "Dropped an interaction" in host.d.log()) == (0, True)


async def test_a_slow_decision_is_deferred_privately_and_posted_to_the_channel(host):
    await host.battle()
    host.delay(1.6)
    reply = await roll(host, "slow")
    assert reply.message.ephemeral
    assert (logged(host, "slow"), len(host.said("slow"))) == (1, 1)


@pytest.mark.parametrize(
    "faults",
    [
        [(CALLBACK, 429, 0, 2)],
        [(CALLBACK, 500, 0, 1)],
        [(CALLBACK, 404, 10062, 1)],
        [(CALLBACK, 400, 40060, 1)],
        [(CALLBACK, 404, 10015, 1)],
        [(CALLBACK, 401, 50027, 1)],
        [(CALLBACK, 404, 10062, 1), (SEND, 503, 0, 2)],
        [(CALLBACK, 404, 10062, 1), (SEND, 429, 20028, 6)],
    ],
    ids=lambda faults: "-".join(str(code or status) for _, status, code, _ in faults),
)
async def test_a_ruling_reaches_the_channel_once_whatever_fails_first(host, faults):
    await host.battle()
    for fault in faults:
        host.d.fail(*fault)
    await roll(host, "stubborn")
    await host.d.until(lambda: host.said("stubborn"))
    await roll(host, "next")
    assert (logged(host, "stubborn"), len(host.said("stubborn")), len(host.said("next"))) == (1, 1, 1)


async def test_a_ruling_that_discord_will_never_take_does_not_block_those_behind_it(host):
    await host.battle()
    for status, code in ((400, 50035), (400, 50006), (413, 40005), (400, 200000)):
        host.d.fail(CALLBACK, status, code)
        host.d.fail(SEND, status, code, times=2)
        await roll(host, "unwelcome")
        assert host.said(f"/battle log entry:{len(host.lines()) - 1}")
    await roll(host, "next")
    assert (logged(host, "unwelcome"), len(host.said("next"))) == (4, 1)


async def test_nothing_is_rolled_until_the_seal_is_posted(host):
    host.d.fail(CALLBACK, 404, 10062)
    host.d.fail(SEND, 503, times=1000)
    with suppress(NoAnswer):
        await host.d.slash(host.gm, host.table, "battle start", system="bfg")
    assert refused(await roll(host, "early"))
    assert len(host.lines()) == 1


async def test_what_was_for_a_channel_that_is_gone_is_dropped(host):
    await host.battle()
    host.d.fail(CALLBACK, 404, 10062)
    del host.d.channels[host.table.id]
    await roll(host, "gone")
    await host.d.until(lambda: host.sql("SELECT count(*) FROM entries WHERE NOT posted") == [(0,)])
    assert logged(host, "gone") == 1


async def test_the_board_is_replaced_when_it_cannot_be_edited(host):
    await host.battle(thread := host.d.channel("duel", parent=host.table))
    for spoil in (
        host.d.delete,
        lambda board: host.d.fail(EDIT, 400, 50083),
        lambda board: host.d.fail(EDIT, 400, 30046),
    ):
        await host.board_is_current(thread)
        spoil(old := host.board(thread))
        await roll(host, "again", thread)
        await host.d.until(lambda old=old: old not in host.d.messages(thread))
        await host.board_is_current(thread)
        await host.d.until(lambda: host.board(thread).pinned)
        assert len(host.said("up to entry", thread)) == 1


async def test_with_pins_full_and_edits_failing_the_board_still_catches_up(host):
    host.d.fail("PUT /channels", 400, 30003)
    host.d.fail(EDIT, 503, times=2)
    await host.battle()
    await host.board_is_current()
    assert not host.board().pinned


@pytest.mark.parametrize(
    ("denied", "name"),
    [
        (EMBED, "Embed Links"),
        (ATTACH, "Attach Files"),
        (PIN, "Pin Messages"),
        (HISTORY, "Read Message History"),
        (SEND_MESSAGES, "Send Messages"),
    ],
)
async def test_a_missing_permission_is_named_once_and_play_goes_on(host, denied, name):
    channel = host.d.channel("strict", deny=denied)
    await host.ok(host.gm, "battle start", channel, system="mayday", scenario=next(iter(systems()["mayday"].scenarios)))
    for _ in range(3):
        await roll(host, "on we go", channel)
    if denied != SEND_MESSAGES:
        await host.board_is_current(channel)
    assert (len(host.said(f"{name}: without it", channel)), len(host.said("on we go", channel))) == (1, 3)
    assert len(host.d.rejected) <= 15
    assert sum("/pins/" in path for _, path, _ in host.d.requests) <= 1


async def test_a_full_disk_refuses_cleanly_and_play_resumes_when_there_is_room(host):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("limiting another process's files needs Linux")
    await host.battle()
    await host.board_is_current()
    before = host.lines()
    _, most = resource.prlimit(host.d.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(host.d.process.pid, resource.RLIMIT_FSIZE, (20_000, most))
    assert "could not use my database" in text_of((await roll(host, "no room")).message)
    resource.prlimit(host.d.process.pid, resource.RLIMIT_FSIZE, (most, most))
    assert not refused(await roll(host, "room"))
    assert host.lines()[:-1] == before
    assert kills.verifies(host.lines())


async def test_a_locked_database_refuses_in_time_and_loses_nothing(unpaced_host):
    host = unpaced_host
    await host.battle()
    with closing(sqlite3.connect(host.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "locked" in text_of((await roll(host, "locked out")).message)
    assert not refused(await roll(host, "let in"))
    assert (logged(host, "locked out"), logged(host, "let in")) == (0, 1)


@pytest.mark.parametrize(
    "damage",
    ["UPDATE battles SET card = '{', remind_at = 1 WHERE id = ?", "UPDATE units SET state = '[]' WHERE battle = ?"],
)
async def test_one_damaged_battle_leaves_the_others_playing(host, damage):
    await host.battle()
    await host.battle(flank := host.d.channel("flank"))
    await host.d.kill()
    host.sql(damage, host.sql("SELECT id FROM battles WHERE channel = ?", host.table.id)[0][0])
    code, output = await host.cli("doctor")
    assert (code, "is damaged" in output) == (1, True)
    await host.launch()
    assert "damaged" in text_of((await roll(host, "here")).message)
    assert not refused(await roll(host, "there", flank))
    await host.ok(host.gm, "gm battles")
    assert "battle.jsonl" in (await host.ok(host.ann, "battle export")).message.files
    await host.d.press(host.gm, (await host.ok(host.gm, "gm delete battle")).message, "Delete")
    await host.battle()


async def test_without_embed_links_a_long_ruling_is_posted_whole_as_text(host):
    channel = host.d.channel("plain", deny=EMBED)
    await host.battle(channel, ships=40)
    host.d.fail(CALLBACK, 404, 10062)
    with suppress(NoAnswer):
        await host.d.slash(host.gm, channel, "gm end")
    assert all(host.said(f"{side} {number}: ", channel) for side in ("Navy", "Chaos") for number in range(1, 41))


async def test_a_battle_that_moves_takes_its_unposted_rulings_along(host):
    await host.battle()
    host.table.deny = SEND_MESSAGES
    host.d.fail(CALLBACK, 404, 10062)
    await roll(host, "stranded")
    flank = host.d.channel("flank")
    await host.d.slash(host.gm, flank, "gm move", channel=flank, battle="Navy v Chaos")
    assert len(host.said("stranded", flank)) == 1


async def test_in_a_rush_of_maps_every_reply_still_gets_its_own(host):
    await host.ok(host.gm, "battle start", system="mayday", scenario=next(iter(systems()["mayday"].scenarios)))
    replies = await asyncio.gather(*(host.ok(host.ann, "battle map") for _ in range(8)))
    await host.d.until(lambda: all(any("map.png" in m.files for m in reply.messages) for reply in replies))
