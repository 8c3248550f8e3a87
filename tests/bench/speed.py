"""Measures the real process on the loopback Discord, beside a do-nothing bot. Exits 1 if a target is missed.

python -m tests.bench.speed [latency] [choosing] [stream] [crowd] [memory] [disk] [board]
"""

import asyncio
import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from statistics import median, quantiles

from bot.rules.registry import systems
from tests.bench.choosing import choosing
from tests.bench.measuring import QUIET, ROUNDS, Figure, running, timed
from tests.loopback.fake_world import ACK_SECONDS, NoAnswer
from tests.loopback.host import labels, text_of

RAMMERS = 6
CROWD, WAVES = 200, 5


def flush_seconds(folder):
    """What it takes to append a few pages to a file and flush them, as a commit does."""
    times = []
    with (folder / "flush").open("wb", buffering=0) as file:
        for _ in range(200):
            file.write(bytes(4096))
            began = time.perf_counter()
            getattr(os, "fdatasync", os.fsync)(file.fileno())
            times.append(time.perf_counter() - began)
            time.sleep(QUIET)
    return median(times)


async def play_a_turn(host, channel, rams, collisions, pause=QUIET):
    """Six rams. One that connects is fought out and then undone, so that the fleets stay whole."""
    for ship in range(1, RAMMERS + 1):
        reply = await timed(host.ram(channel, ship), pause)
        rams.append(reply.latency)
        if "Take it" in labels(reply.message):
            reply = await host.d.press(host.bob, reply.message, "Take it")
            collisions.append((await timed(host.d.press(host.ann, reply.message, "Take it"))).latency)
            await host.ok(host.gm, "gm undo", channel)
            await asyncio.sleep(0.03)  # three rulings are being marked void
    await host.ok(host.gm, "gm phase", channel, to="movement")
    for user in (host.ann, host.bob):
        await host.ok(user, "battle next", channel, to="movement")


async def latency():
    async with running("tests.bench.nothing") as idle, running() as host:
        small, large, long = (host.d.channel(name) for name in ("small", "large", "long"))
        for channel, ships in ((small, 6), (large, 60), (long, 6)):
            await host.battle(channel, ships=ships, leadership=7)
        for _ in range(5000):
            await host.ok(host.ann, "roll", long, dice="3d6")
        nothing, collisions, rams = [], [], {small.id: [], large.id: [], long.id: []}
        for _ in range(ROUNDS):  # interleaved, so that all meet the same moods of the machine
            nothing += [(await timed(idle.ok(idle.ann, "nothing"))).latency for _ in range(RAMMERS)]
            for channel in (small, large, long):
                await play_a_turn(host, channel, rams[channel.id], collisions if channel is small else [])
        base, flush, ram = median(nothing), flush_seconds(host.folder), median(rams[small.id])
    return [
        Figure("The do-nothing command", base * 1000, "ms"),
        Figure("One disk flush", flush * 1000, "ms"),
        Figure("/ram among 12 ships", ram * 1000, "ms"),
        Figure("  less one flush, against do-nothing", (ram - flush) / base, "x", 2.8),
        Figure("  among 120 ships, against 12", median(rams[large.id]) / ram, "x", 1.3),
        Figure("  after 5,000 entries, against 12", median(rams[long.id]) / ram, "x", 1.2),
        Figure(
            "A whole collision's damage, less one flush, against do-nothing", (median(collisions) - flush) / base, "x"
        ),
    ]


async def stream():
    """Each command is sent the instant that the last is answered, while the bot is still tidying up after it."""
    async with running("tests.bench.nothing") as idle, running() as host:
        await host.battle(ships=RAMMERS, leadership=7)
        nothing, rams, rolls = [], [], []
        for _ in range(ROUNDS):
            nothing += [(await idle.ok(idle.ann, "nothing")).latency for _ in range(2 * RAMMERS)]
            rolls += [(await host.ok(host.ann, "roll", dice="4d6")).latency for _ in range(RAMMERS)]
            await play_a_turn(host, host.table, rams, [], pause=0)
        base, flush = median(nothing), flush_seconds(host.folder)
    return [
        Figure("With no pause between commands: the do-nothing command", base * 1000, "ms"),
        Figure("  /ram, less one flush, against it", (median(rams) - flush) / base, "x", 5),
        Figure("  /roll, likewise", (median(rolls) - flush) / base, "x", 4),
    ]


async def _one_of_a_crowd(host, channel, number, wave):
    """Of every twenty battles, one asks for odds, three end a phase or draw a map, and the rest ram."""
    with suppress(NoAnswer):
        if number % 20 == 0:
            ram = {"rammer": "Navy 1", "target": "Chaos 1", "distance": 10, "facing": "side"}
            return (await host.d.slash(host.ann, channel, "odds ram", **ram)).latency
        if number % 20 < 4:
            return (await host.ok(host.gm, "battle map" if wave else "gm next", channel)).latency
        return (await host.ram(channel, wave + 1)).latency
    return ACK_SECONDS


async def crowd():
    figures = []
    for module, disk, most in (("bot", "this disk", 600), ("tests.bench.slow_disk", "a 10 ms disk", 1500)):
        async with running(module) as host:
            channels = [host.d.channel(f"table{number}") for number in range(CROWD)]
            for number, channel in enumerate(channels):
                if 0 < number % 20 < 4:
                    fleet_action = list(systems()["mayday"].scenarios)[-1]
                    await host.ok(host.gm, "battle start", channel, system="mayday", scenario=fleet_action)
                    await host.ok(host.gm, "gm next", channel)
                else:
                    await host.battle(channel, ships=RAMMERS)
            times = []
            for wave in range(WAVES):
                times += await asyncio.gather(*(_one_of_a_crowd(host, c, n, wave) for n, c in enumerate(channels)))
        figures += [
            Figure(f"{CROWD} battles at once on {disk}: late answers", sum(t >= ACK_SECONDS for t in times), "", 0),
            Figure("  median", median(times) * 1000, "ms"),
            Figure("  p99", quantiles(times, n=100)[-1] * 1000, "ms", most),
        ]
    return figures


def resident_mb(host):
    return int(Path(f"/proc/{host.d.process.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


async def memory():
    async with running("tests.bench.nothing") as idle, running() as host:
        channels = [host.d.channel(f"table{number}") for number in range(1000)]
        for channel in channels:
            await host.battle(channel, ships=20)
        await host.ok(host.gm, "battle start", system="mayday", scenario=list(systems()["mayday"].scenarios)[-1])
        for channel in channels:  # each is read back from disk, and played
            await host.ram(channel)
            await idle.ok(idle.ann, "nothing", idle.d.channel(channel.name))
        await host.d.until(
            lambda: (
                host.sql("SELECT count(*) FROM boards JOIN battles ON id = battle WHERE boards.seq = battles.seq")
                == [(1001,)]
            )
        )
        return [
            Figure("Memory of the do-nothing bot", resident_mb(idle), "MB"),
            Figure(
                "  with 1,000 live battles of 40 units, against it", resident_mb(host) / resident_mb(idle), "x", 2.5
            ),
        ]


async def disk():
    async with running() as host:
        await host.battle(ships=20, leadership=7)

        def used():
            return host.sql("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")[0][0]

        size, entries = used(), len(host.lines())
        for _ in range(ROUNDS):
            await play_a_turn(host, host.table, [], [])
        return [
            Figure("Disk for an action among 40 units", (used() - size) / (len(host.lines()) - entries) / 1000, "KB", 5)
        ]


async def board():
    async with running() as host:
        await host.battle()
        await asyncio.sleep(8)
        seen = len(host.d.requests)
        for _ in range(20):
            await host.ok(host.ann, "roll", dice="d6")
            await asyncio.sleep(0.25)
        await asyncio.sleep(8)
        edits = sum(method == "PATCH" for method, _, _ in host.d.requests[seen:])
        behind = f"up to entry {len(host.lines()) - 1}" not in text_of(host.board())
        return [
            Figure("Board edits for 20 actions in 5 s", edits, "", 5),
            Figure("  boards left behind", behind, "", 0),
        ]


async def report(measures, names):
    if unknown := set(names) - set(known := [measure.__name__ for measure in measures]):
        sys.exit(f"There is no section called {', '.join(sorted(unknown))}. Choose from: {', '.join(known)}.")
    missed = False
    for measure in measures:
        for name, value, unit, most in await measure() if measure.__name__ in names or not names else ():
            missed |= (over := most is not None and value > most)
            target = "" if most is None else f"at most {most:g}{' MISSED' if over else ''}"
            sys.stdout.write(f"{name:66}{round(value, 2):8g} {unit:3} {target}\n")
            sys.stdout.flush()
    return missed


if __name__ == "__main__":
    sys.exit(asyncio.run(report((latency, choosing, stream, crowd, memory, disk, board), sys.argv[1:])))
