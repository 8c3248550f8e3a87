"""What earlier releases stored opens whole, and the buttons that they posted still work."""

import gzip
import json

import pytest

from bot.ledger.verify import verify, verify_file
from bot.rules.registry import systems
from tests.loopback.fake_world import Channel, Message
from tests.loopback.host import Host, refused, text_of
from tests.loopback.solo import Solo
from tests.released.keep import GAMES, KEPT, play_on


def test_every_system_is_kept():
    assert GAMES.keys() == systems().keys() == {path.stem for path in KEPT.glob("*/*.jsonl")}


@pytest.mark.parametrize("release", sorted(KEPT.iterdir()), ids=lambda folder: folder.name)
async def test_a_kept_database_opens_and_plays_on(tmp_path, release):
    world = json.loads((release / "world.json").read_text())
    async with Host.open(tmp_path, guild_id=world["guild"]) as host:
        host.database.write_bytes(gzip.decompress((release / "starmarshal.db.gz").read_bytes()))
        for name, user in world["users"].items():
            getattr(host, name).id = user
        host.d.channels |= {game["channel"]: Channel(key, id=game["channel"]) for key, game in world["games"].items()}
        solos = world.get("solos", {})
        host.d.channels |= {channel: Channel(f"{key} alone", id=channel) for key, channel in solos.items()}
        host.pace()
        await host.launch()
        for system, game in world["games"].items():
            channel, log = host.d.channels[game["channel"]], (release / f"{system}.jsonl").read_bytes()
            assert verify_file(log).fault is None
            assert host.lines(channel) == log.decode().splitlines()
            posted = host.d.restore(Message(channel, components=game["components"]))
            assert not refused(await host.d.press(host.gm, posted, game["label"]))
            await host.ok(host.gm, "gm undo", channel, steps=3)
            await host.ok(host.ann, "battle log", channel, entry=3)
            await host.ok(host.gm, "gm phase", channel, to="setup")
            assert verify(host.lines(channel)).fault is None
            await host.ok(host.ann, "fleet export", channel, name=system)
        for system, channel in ((system, host.d.channels[channel]) for system, channel in solos.items()):
            log = (release / "computer" / f"{system}.jsonl").read_bytes()
            assert verify_file(log).fault is None
            assert host.lines(channel) == log.decode().splitlines()
            (solo := Solo(host, system)).channels = [channel]
            await play_on(solo, 1)
            assert verify(host.lines(channel)).fault is None
        assert "Europe/London" in text_of((await host.ok(host.ann, "reminders")).message)
        assert "is whole" in text_of((await host.ok(host.ann, "rules", topic="push_cap")).message)
        assert "Traceback" not in host.d.log()
