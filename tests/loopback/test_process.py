"""Starting, stopping and crashing the real process."""

import asyncio
import re
import signal

import pytest

from bot.posting.permissions import INVITE
from tests.loopback import kills
from tests.loopback.host import CALLBACK, SEND, labels, refused, text_of


async def test_a_ram_survives_a_kill_at_its_prompt_and_its_log_verifies(host):
    await host.battle()
    asked = await host.ram_to_contact()
    await host.d.kill()
    await host.launch()
    reply = await host.d.press(host.bob, asked, "Take it")
    reply = await host.d.press(host.ann, reply.message, "Take it")
    assert "Consequences" in text_of(reply.message)
    (log := host.folder / "battle.jsonl").write_bytes(
        (await host.ok(host.bob, "battle export")).message.files[log.name]
    )
    receipt = re.search(r"receipt (\w+)", text_of(reply.message))[1]
    assert (await host.cli("verify", log, "--receipt", receipt))[0] == 0
    assert not host.d.rejected
    assert f"permissions={INVITE.value}" in host.d.log()
    assert sum(method == "PUT" and path.endswith("/commands") for method, path, _ in host.d.requests) == 1


async def test_commands_are_synced_again_if_discord_has_lost_them(host):
    await host.d.kill()
    host.d.commands = []
    await host.launch()
    assert not refused(await host.ok(host.ann, "help"))


async def test_kills_at_random_moments_lose_nothing(tmp_path):
    assert await kills.trial(tmp_path, kills=5, seed=1) > 20


async def test_a_ruling_that_a_crash_kept_from_the_channel_is_posted_from_the_log(host):
    await host.battle()
    host.d.fail(CALLBACK, 404, 10062)
    host.d.fail(SEND, 403, 50001, times=1)
    rolling = asyncio.create_task(host.d.slash(host.ann, host.table, "roll", dice="3d6", reason="lost"))
    await host.d.until(lambda: len(host.d.rejected) >= 2)
    await host.d.kill()
    await asyncio.gather(rolling, return_exceptions=True)
    assert not host.said("lost")
    await host.launch()
    await host.d.until(lambda: host.said("lost"))
    assert "may be a repeat" in text_of(host.said("lost")[0])
    assert sum('"lost"' in line for line in host.lines()) == 1


async def test_sigterm_in_the_middle_of_play_finishes_what_was_begun(host):
    await host.battle()
    rolls = [
        asyncio.create_task(host.d.slash(host.ann, host.table, "roll", dice="d6", reason="busy")) for _ in range(40)
    ]
    await host.d.until(lambda: host.said("busy"))
    host.d.process.send_signal(signal.SIGTERM)
    assert await host.d.process.wait() == 0
    await asyncio.gather(*rolls, return_exceptions=True)
    assert len(host.said("busy")) == sum('"busy"' in line for line in host.lines())
    assert host.sql("SELECT count(*) FROM entries WHERE NOT posted") == [(0,)]


async def test_play_goes_on_after_a_dropped_gateway(host):
    await host.battle()
    asked = await host.ram_to_contact()
    await host.d.drop_gateway()
    await host.d.connected()
    assert "Take it" in labels((await host.d.press(host.bob, asked, "Take it")).message)


@pytest.mark.parametrize(("code", "advice"), [(4004, "Reset Token"), (4014, "intents")])
async def test_a_gateway_that_closes_for_good_gets_one_line(host, code, advice):
    await host.d.drop_gateway(code)
    assert await host.d.process.wait() == 1
    assert advice in host.d.log().splitlines()[-1]


@pytest.mark.parametrize(
    ("env", "advice"),
    [
        ({"DISCORD_TOKEN": ""}, "no DISCORD_TOKEN"),
        ({}, "Reset Token"),
        ({"DATABASE_PATH": "."}, "Check DATABASE_PATH"),
        ({"DATABASE_PATH": "notes.txt"}, "Check DATABASE_PATH"),
        ({"DATABASE_PATH": "notes.txt/inside.db"}, "Check DATABASE_PATH"),
        ({"BACKUP_HOURS": "daily"}, "BACKUP_HOURS"),
    ],
)
async def test_what_stops_it_starting_gets_one_line(stopped, env, advice):
    (stopped.folder / "notes.txt").write_text("This is not a database. " * 20)
    stopped.d.fail("GET /users/@me", 401)
    code, output = await stopped.cli("run", **env)
    assert (code, len(output.splitlines())) == (1, 1), output
    assert advice in output


async def test_a_second_copy_refuses_to_start(host):
    code, output = await host.cli("run")
    assert (code, "Another copy" in output) == (1, True)
    await host.battle()


async def test_a_backup_taken_while_running_restores_and_plays_on(host):
    await host.battle()
    asked = await host.ram_to_contact()
    backup, saved = host.folder / "kept.db", host.lines()
    assert (await host.cli("backup", backup))[0] == 0
    assert backup.stat().st_mode & 0o777 == 0o600
    await host.ok(host.gm, "gm end")
    assert "Another copy" in (await host.cli("restore", backup))[1]
    await host.d.kill()
    assert (await host.cli("restore", backup))[0] == 0
    assert host.lines() == saved
    assert len(list(host.folder.glob("*-replaced.db"))) == 1
    await host.launch()
    assert not refused(await host.d.press(host.bob, asked, "Take it"))
    assert len(list(host.folder.glob("backups/*-auto.db"))) == 1
