"""Starting, stopping and crashing the real process."""

import asyncio
import json
import os
import re
import shutil
import signal
import ssl
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from bot.ledger.dice import LedgerDice
from bot.posting.permissions import INVITE
from tests.loopback import kills
from tests.loopback.fake_world import Refused
from tests.loopback.host import CALLBACK, SEND, labels, refused, text_of

RAM = {"rammer": "Lunar", "target": "Murder", "distance": 10, "facing": "side"}


async def test_a_ram_survives_a_kill_at_its_prompt_and_its_log_verifies(host):
    await host.battle()
    asked = await host.ram_to_contact()
    await host.d.kill()
    await host.launch()
    reply = await host.d.press(host.bob, asked, "Take it")
    reply = await host.d.press(host.ann, reply.message, "Take it")
    assert "Navy 1 collides with Chaos 1" in text_of(reply.message)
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
    tally = await kills.trial(tmp_path, kills=5, seed=1)
    assert tally["entries"] > 20


async def test_kills_in_the_computers_turn_lose_and_repeat_nothing(tmp_path):
    tally = await kills.trial(tmp_path, kills=4, seed=1, computer=True)
    assert tally["entries by the computer"] >= tally["in the computer's turn"] == 4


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
    await host.ok(host.ann, "roll", dice="d6")
    assert "Another copy" in (await host.cli("restore", backup))[1]
    await host.d.kill()
    assert (await host.cli("restore", backup))[0] == 0
    assert host.lines() == saved
    assert len(list(host.folder.glob("*-replaced.db"))) == 1
    await host.launch()
    assert not refused(await host.d.press(host.bob, asked, "Take it"))
    assert len(list(host.folder.glob("backups/*-auto.db"))) == 1


@pytest.mark.parametrize("by_hand", [False, True], ids=["restore", "copied by hand"])
async def test_seeds_shown_before_a_restore_do_not_give_away_the_dice_after_it(host, by_hand):
    async def roll():
        await host.ok(host.ann, "roll", dice="30d6")
        entry = json.loads(host.lines()[-1])
        foreseen = LedgerDice(bytes.fromhex(entry["seed"]), host.d.last_interaction["id"]).roll(30, 6)
        return entry["seed"], foreseen == tuple(face for _, face in entry["dice"])

    await host.battle()
    await host.cli("backup", backup := host.folder / "kept.db")
    shown, foreseen = await roll()
    assert foreseen
    assert "Discord gave the command its id" in text_of((await host.ok(host.ann, "audit entry")).message)
    host.d.process.terminate()
    await host.d.process.wait()
    shutil.copy(backup, host.database) if by_hand else await host.cli("restore", backup)
    await host.launch()
    assert await roll() == (shown, False)
    host.d.deliver_again()
    await host.d.until(lambda: any("delivered twice" in text_of(m) for m in host.d.messages(host.table, host.ann)))
    assert kills.verifies(host.lines())
    assert (await host.cli("doctor"))[0] == 0
    explained = text_of((await host.ok(host.ann, "audit entry")).message)
    assert ("restored from a backup" in explained, "Discord gave" in explained) == (True, False)


@pytest.fixture
async def frozen_worker(host):
    """Stops the worker process in its tracks, as a job that never ends would."""
    if not (tasks := Path(f"/proc/{host.d.process.pid}/task")).exists():
        pytest.skip("finding another process's children needs Linux")
    await host.ok(host.ann, "odds ram", **RAM)
    children = [child for task in tasks.iterdir() for child in (task / "children").read_text().split()]
    (worker,) = [int(child) for child in children if b"spawn_main" in Path(f"/proc/{child}/cmdline").read_bytes()]
    os.kill(worker, signal.SIGSTOP)
    yield worker
    with suppress(ProcessLookupError):
        os.kill(worker, signal.SIGCONT)


async def test_with_the_worker_stuck_others_play_on_and_sigterm_stops_all_and_says_so(host, frozen_worker):
    await host.battle(flank := host.d.channel("flank"))
    asking = asyncio.create_task(host.d.slash(host.bob, host.table, "odds ram", **RAM))
    await host.d.until(lambda: host.d.messages(host.table, host.bob))
    assert not refused(await host.ram(flank))
    host.d.process.send_signal(signal.SIGTERM)
    assert await host.d.process.wait() == 0
    await asyncio.gather(asking, return_exceptions=True)
    assert "I am restarting" in text_of(host.d.messages(host.table, host.bob)[-1])
    assert not Path(f"/proc/{frozen_worker}").exists()


async def test_a_first_gateway_connection_that_fails_is_tried_again(stopped):
    stopped.d.fail("GET /ws", 503)
    await stopped.launch()
    await stopped.ok(stopped.ann, "help")
    assert "Cannot reach Discord's gateway" in stopped.d.log()


@pytest.mark.parametrize(("status", "code", "advice"), [(400, 50240, "Activities"), (403, 50001, "Guild Install")])
async def test_a_first_sync_that_is_refused_is_named(stopped, status, code, advice):
    stopped.d.fail("PUT /applications", status, code)
    exit_code, output = await stopped.cli("run")
    assert (exit_code, len(output.splitlines())) == (1, 1), output
    assert all(words in output for words in ("refused to sync the slash commands", str(code), advice))


async def test_a_later_sync_that_is_refused_leaves_the_old_commands_in_play(host):
    await host.d.kill()
    host.d.commands[0]["description"] = "From an older release"
    host.d.fail("PUT /applications", 429, 30034, times=5)
    await host.launch()
    await host.battle()
    assert "refused to sync" in host.d.log()


@pytest.mark.parametrize("command", ["run", "doctor"])
async def test_a_certificate_that_python_does_not_trust_is_named(stopped, command):
    if not shutil.which("openssl"):
        pytest.skip("making a certificate needs openssl")
    pem = stopped.folder / "self-signed.pem"
    make = ["openssl", "req", "-x509", "-nodes", "-newkey", "rsa:2048", "-subj", "/CN=127.0.0.1"]
    await asyncio.to_thread(subprocess.run, [*make, "-keyout", pem, "-out", pem], check=True, capture_output=True)
    (context := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(pem)
    async with await asyncio.start_server(lambda _, writer: writer.close(), "127.0.0.1", 0, ssl=context) as server:
        url = f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        code, output = await stopped.cli(command, FAKE_DISCORD_URL=url)
    assert (code, "Install Certificates.command" in output, "Check the network" in output) == (1, True, False)


async def test_commands_do_not_follow_a_user_into_a_server_that_the_bot_is_not_in(host):
    away = host.d.channel("away", elsewhere=True)
    with pytest.raises(Refused, match="not in that server"):
        await host.d.slash(host.gm, away, "battle start", system="bfg")
    for command in host.d.commands:  # as an earlier release left them
        command["integration_types"] = [0, 1]
    reply = await host.d.slash(host.gm, away, "battle start", system="bfg")
    assert (reply.message.ephemeral, "not in this server" in text_of(reply.message)) == (True, True)
    assert not host.lines(away)
