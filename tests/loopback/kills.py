"""Kills the bot at random moments of concurrent play, then holds the channels against the logs.

python -m tests.loopback.kills [KILLS]
"""

import asyncio
import json
import random
import re
import sys
import tempfile
from contextlib import suppress

from bot.ledger.entry import receipt
from bot.ledger.verify import verify
from tests.loopback.fake_world import NoAnswer, Refused
from tests.loopback.host import Host, labels, text_of

CHANNELS = 4


def verifies(lines):
    return verify(lines).fault is None


async def play(host, channel, rng):
    """Until the bot dies: rolls, rams, answers, phases and repairs."""
    with suppress(NoAnswer, Refused):
        while True:
            match rng.randrange(5):
                case 0:
                    await host.d.slash(host.ann, channel, "roll", dice="3d6")
                case 1:
                    await host.ram(channel, rng.randint(1, 6))
                case 2:
                    for message in [m for m in host.d.messages(channel)[-20:] if "Take it" in labels(m)][-1:]:
                        await host.d.press(host.gm, message, "Take it")
                case 3:
                    await host.d.slash(host.gm, channel, "gm next")
                case 4:
                    ship = f"{rng.choice(['Navy', 'Chaos'])} {rng.randint(1, 6)}"
                    await host.d.slash(host.gm, channel, "gm set", unit=ship, field="hits", value="8")


def check(host, channel):
    lines = host.lines(channel)
    entries = [json.loads(line) for line in lines]
    posted = [re.search(r"receipt (\w{16})", text_of(message))[1] for message in host.said("· receipt", channel)]
    assert list(dict.fromkeys(posted)) == [receipt(line) for line in lines], "the channel and the log differ"
    repeats = len(posted) - len(set(posted))
    assert len(host.said("may be a repeat", channel)) >= repeats, "a repeat is not marked"
    assert verifies(lines)
    # Each /gm next moves on one phase: were one applied twice, or lost, the state would not match the log.
    ((game,),) = host.sql("SELECT game FROM battles WHERE channel = ?", channel.id)
    game, nexts = json.loads(game), sum(entry["action"]["tag"] == "force-next" for entry in entries)
    phase = ["setup", "movement", "shooting", "ordnance", "end"].index(game["phase"])
    assert nexts == 8 * (game["turn"] - 1) + 4 * (game["active"] or 0) + phase
    return len(lines)


async def trial(folder, kills, seed):
    """Returns the number of entries checked."""
    rng = random.Random(seed)
    async with Host.open(folder, settle=0) as host:
        channels = [host.d.channel(f"table{number}") for number in range(CHANNELS)]
        await host.launch()
        for channel in channels:
            await host.battle(channel, ships=6)
        for _ in range(kills):
            players = [asyncio.create_task(play(host, channel, rng)) for channel in channels * 2]
            await asyncio.sleep(rng.uniform(0, 0.4))
            await host.d.kill()
            await asyncio.gather(*players)
            await host.launch()
        await host.d.until(lambda: host.sql("SELECT count(*) FROM entries WHERE NOT posted") == [(0,)])
        assert "Traceback" not in host.d.log(), host.d.log()[-3000:]
        return sum(check(host, channel) for channel in channels)


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 200
    with tempfile.TemporaryDirectory() as scratch:
        checked = asyncio.run(trial(scratch, count, seed=0))
    sys.stdout.write(f"{count} kills, {checked} entries: all posted, in order, applied once, and verified.\n")
