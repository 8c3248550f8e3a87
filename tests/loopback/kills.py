"""Kills the bot at random moments of concurrent play, then holds the channels against the logs.

python -m tests.loopback.kills [KILLS] [--computer]

In each of its lives, two people play Gothic on their own table, and one plays the next of the four games against the
computer. With --computer only she plays, and only kills that fall in the computer's turn are counted.
"""

import argparse
import asyncio
import json
import random
import re
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from itertools import cycle

from bot.battle.computer import computer_due
from bot.ledger.entry import receipt
from bot.ledger.verify import verify
from bot.store.examination import examine
from tests.loopback.fake_world import NoAnswer, Refused
from tests.loopback.host import Host, labels, text_of
from tests.loopback.paced import ShortLivedBot
from tests.loopback.solo import Solo
from tests.support.arena import SCENARIOS
from tests.support.browser import chromium, verdicts_in_a_report
from tests.support.processes import PRELOADED

CHANNELS = 4
IN_ITS_TURN = "in the computer's turn"
_FOOTER = re.compile(r"Entr(?:y|ies) (\d+)(?: to (\d+))? · receipt (\w{16})")


def verifies(lines):
    return verify(lines).fault is None


async def play(host, channel, rng):
    """Until the bot dies: rolls, rams, answers, phases and repairs."""
    with suppress(NoAnswer, Refused):
        while True:
            await asyncio.sleep(rng.uniform(0, 0.05))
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


async def play_solo(solo, rng, began):
    """Until the bot dies. Now and then she undoes, or rolls in the midst of the computer's turn."""
    host = solo.host
    with suppress(NoAnswer, Refused):
        while host.d.process.returncode is None:
            battle, luck = solo.battle(), rng.random()
            if battle and computer_due(battle):
                began.set()
                await (host.d.slash(host.ann, solo.channel, "roll", dice="d6") if luck < 0.02 else asyncio.sleep(0.03))
            elif battle and luck < 0.05:
                await host.d.slash(host.ann, solo.channel, "battle undo")
            else:
                await solo.act(battle)
    began.set()


async def more_entries(host, count, player):
    query = "SELECT total(seq) FROM battles"
    enough = host.sql(query)[0][0] + count
    while host.sql(query)[0][0] < enough and not player.done():  # noqa: ASYNC110
        await asyncio.sleep(0.02)


async def one_life(host, solo, channel, rng):
    """The kill comes a few entries after the computer is due, and then a moment: so a slow machine tests as much."""
    began = asyncio.Event()
    players = [asyncio.create_task(play_solo(solo, rng, began))]
    await began.wait()
    await more_entries(host, rng.randint(0, 3), players[0])
    if channel:
        players += [asyncio.create_task(play(host, channel, rng)) for _ in range(2)]
        await more_entries(host, rng.randint(0, 4), players[0])
    await asyncio.sleep(rng.uniform(0, 0.06))
    assert not players[0].done(), f"the game against the computer is stuck: {host.d.log()[-3000:]}"
    await host.d.kill()
    for player in players:
        player.cancel()
    for outcome in await asyncio.gather(*players, return_exceptions=True):
        assert not isinstance(outcome, Exception), outcome


def check_posts(host, channel):
    """Every entry is posted, in order. A person's may be repeated, if it says so; the computer's never is."""
    lines, shown = host.lines(channel), []
    entries = [json.loads(line) for line in lines]
    for message in host.said("· receipt", channel):
        first, last, pinned = _FOOTER.search(text := text_of(message)).groups()
        span = range(int(first), int(last or first) + 1)
        assert pinned == receipt(lines[span[-1]]), "a receipt is not the log's"
        if span[0] in shown:
            # An undo rewrites the later copy, whose note then gives way to the VOID mark.
            assert "may be a repeat" in text or "Undone by entry" in text, f"a repeat is not marked: {text}"
            assert "computer" not in entries[span[0]], f"the computer's entry {first} is repeated"
        else:
            shown += span
    assert shown == list(range(len(lines))), "the channel and the log differ"
    return entries


def check_phases(host, channel, entries):
    """Each /gm next moves on one phase: were one applied twice, or lost, the state would not match the log."""
    ((game,),) = host.sql("SELECT game FROM battles WHERE channel = ?", channel.id)
    game, nexts = json.loads(game), sum(entry["action"]["tag"] == "force-next" for entry in entries)
    phase = ["setup", "movement", "shooting", "ordnance", "end"].index(game["phase"])
    assert nexts == 8 * (game["turn"] - 1) + 4 * (game["active"] or 0) + phase


def check_computer(entries):
    """No kill made it pass, or gave it another nonce than the log does."""
    person, count = None, 0
    for entry in entries:
        person, count = (person, count + 1) if "computer" in entry else (entry["nonce"], 0)
        assert entry["nonce"] == (f"{person}{count:04}" if count else person)
        assert not count or ("reason" not in entry and entry["action"]["tag"] != "computer-stops"), entry
    return sum("computer" in entry for entry in entries)


async def check(host, channels, solos):
    assert "Traceback" not in host.d.log(), host.d.log()[-3000:]
    assert examine(host.database).damage == []  # every log verifies, and ends where its battle's state says
    tally, logs = Counter(), []
    for channel in (*channels, *(channel for solo in solos for channel in solo.channels)):
        entries = check_posts(host, channel)
        if channel in channels:
            check_phases(host, channel, entries)
        tally.update({"entries": len(entries), "entries by the computer": check_computer(entries)})
        logs += [host.lines(channel)] if entries else []
    if chromium():
        for verdict in await verdicts_in_a_report(logs, host.folder):
            assert "Every die and link checks out" in verdict, verdict
            tally["logs verified in a browser too"] += 1
    return tally


async def trial(folder, kills, seed, *, computer=False):
    """Returns counts of what was done and checked."""
    rng, tally = random.Random(seed), Counter()
    async with Host.open(folder) as host:
        host.pace(ShortLivedBot)
        channels = [host.d.channel(f"table{number}") for number in range(0 if computer else CHANNELS)]
        solos = [Solo(host, key) for key in SCENARIOS]
        await host.launch(LOG_LEVEL="warning")
        for channel in channels:
            await host.battle(channel, ships=6)
        for solo in cycle(solos):
            if tally[IN_ITS_TURN if computer else "kills"] == kills:
                break
            async with asyncio.timeout(2 * host.d.timeout):
                await one_life(host, solo, rng.choice(channels or [None]), rng)
            tally.update({"kills": 1, IN_ITS_TURN: int(solo.is_computers_turn())})
            await host.launch(LOG_LEVEL="warning")
        await host.d.until(
            lambda: (
                not any(solo.is_computers_turn() for solo in solos)
                and not host.sql("SELECT 1 FROM entries WHERE NOT posted")
            )
        )
        return tally + await check(host, channels, solos)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("kills", type=int, nargs="?", default=200)
    parser.add_argument("--computer", action="store_true")
    asked = parser.parse_args()
    PRELOADED.append("tests.loopback.warmed")
    with tempfile.TemporaryDirectory() as scratch:
        counts = asyncio.run(trial(scratch, asked.kills, seed=0, computer=asked.computer))
    sys.stdout.write("".join(f"{count:7} {what}\n" for what, count in counts.items()))
    sys.stdout.write("All were posted, in order, applied once, and verified.\n")
