"""A table that the bot holds, on the loopback Discord, beside a do-nothing bot. Exits 1 if a target is missed.

python -m tests.bench.table [commands] [pictures] [taps] [approaches] [acta]

A time to answer is less one disk flush. CPU is that of all the bot's threads, from a command until it is quiet again.
Medians leave out the board's picture, which is redrawn every few seconds at most.
"""

import asyncio
import gc
import random
import sys
import time
from collections import defaultdict
from itertools import product
from pathlib import Path
from statistics import median

from bot.display import maps
from bot.rules.acta.table.approach import approach
from bot.rules.bfg import SYSTEM
from tests.bench.speed import QUIET, Figure, flush_seconds, report, running, timed
from tests.rules.acta.table.tables import approach_puzzle
from tests.rules.bfg.table.tables import Tabled
from tests.support.table import CheckedTable
from tests.support.tapping import play_sensibly

ROUNDS = 60
AT_WILL = "Two shots at will"
FLEETS = {"Navy": "Lunar", "Chaos": "Murder"}


def melee(ships):
    """Pairs of enemies 7 cm abeam of each other, in ranks across the table: a side, a number, a place, a heading."""
    for number in range(ships // 2):
        x, y = 10 + 17 * (number % 10), 25 + 14 * (number // 10)
        yield from (("Navy", number + 1, (x, y), 0), ("Chaos", number + 1, (x + 7, y), 180))


def markers(count):
    rng = random.Random(0)
    return [(rng.randint(5, 175), rng.randint(5, 115)) for _ in range(count)]


async def laid_out(host, name, ships, blasts):
    channel = host.d.channel(name)
    await host.ok(host.gm, "battle start", channel, system="bfg", sides="Navy, Chaos", map="table")
    for user, (side, kind) in zip((host.ann, host.bob), FLEETS.items(), strict=True):
        await host.ok(user, "battle join", channel, side=side)
        await host.ok(user, "bfg add", channel, name=side, count=ships // 2, leadership=8, **{"class": kind})
    for side, number, (x, y), heading in melee(ships):
        await host.ok(host.gm, "unit place", channel, unit=f"{side} {number}", at=f"{x},{y}", heading=heading)
    for x, y in markers(blasts):  # a dead escort leaves one
        await host.ok(host.ann, "bfg add", channel, name="Wreck", leadership=8, **{"class": "Sword"})
        await host.ok(host.ann, "unit place", channel, unit="Wreck", at=f"{x},{y}")
        await host.ok(host.ann, "bfg damage", channel, ship="Wreck", points=1)
        await host.ok(host.ann, "unit remove", channel, unit="Wreck")
    await host.ok(host.gm, "gm next", channel)
    return channel


def cpu_seconds(host):
    threads = Path(f"/proc/{host.d.process.pid}/task").iterdir()
    return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e9


async def measured(host, *command, **options):
    """The time to the answer, and the CPU."""
    await asyncio.sleep(5 * QUIET)
    before = cpu_seconds(host)
    reply = await timed(host.ok(host.ann, *command, **options))
    await asyncio.sleep(5 * QUIET)
    return reply.latency, cpu_seconds(host) - before


def plays(number):
    return {
        "A move": ("move", "movement", {"path": "10 R20 2"}),
        "A shot": ("fire", "shooting", {"target": f"Chaos {number}"}),
        AT_WILL: ("fire", "shooting", {}),
    }


async def commands():
    async with running("tests.bench.nothing") as idle, running() as host:
        tables = {12: await laid_out(host, "small", 12, 0), 120: await laid_out(host, "large", 120, 200)}
        times = defaultdict(list)
        for turn in range(ROUNDS):  # interleaved, so that all meet the same moods of the machine
            number = turn % 6 + 1
            times["nothing"].append(await measured(idle, "nothing"))
            for size, channel in tables.items():
                for what, (verb, phase, options) in plays(number).items():
                    await host.ok(host.gm, "gm phase", channel, to=phase)
                    times[what, size].append(
                        await measured(host, f"bfg {verb}", channel, ship=f"Navy {number}", **options)
                    )
                    await host.ok(host.gm, "gm undo", channel)
        flush = flush_seconds(host.folder)
    figures = []
    for index, (what, less) in enumerate((("time to answer", flush), ("CPU", 0))):
        took = {key: median(each[index] for each in found) for key, found in times.items()}
        figures.append(Figure(f"The do-nothing command: {what}", took["nothing"] * 1000, "ms"))
        for play in plays(1):
            small, large = took[play, 12] - less, took[play, 120] - less
            most = None if play == AT_WILL or index else 5
            figures += [
                Figure(f"  {play} among 12 ships, against it", small / took["nothing"], "x", most),
                Figure(
                    "    among 120 ships and 200 markers, against it", large / took["nothing"], "x", most and 2 * most
                ),
                Figure("    and against 12 ships", large / small, "x"),
            ]
    return figures


async def pictures():
    """Measuring the table and drawing it."""
    figures = []
    for ships, blasts in (12, 20), (120, 200):
        rules, times = (
            Tabled().mark(*markers(blasts)).terrain("asteroids", 60, 40, 15).terrain("planet", 120, 50, 25),
            [],
        )
        for side, number, at, heading in melee(ships):
            rules.ours(f"{side} {number}", FLEETS[side], *at, heading, side)
        for _ in range(15):
            began = time.process_time()
            picture = maps.draw(SYSTEM.chart(rules.game))
            times.append(time.process_time() - began)
        figures += [
            Figure(f"A picture of {ships} ships and {blasts} markers: CPU", median(times) * 1000, "ms", 150),
            Figure("  size", len(picture) / 1000, "KB", 150),
        ]
    return figures


async def taps():
    """Each scenario is played to its end through the real cogs, by a player who takes the panel's first choices."""
    figures = []
    for scenario in (each for each in SYSTEM.scenarios.values() if each.map):
        async with CheckedTable.checked() as table:
            _, turns = await play_sensibly(table, scenario, seed=1)
        figures += [
            Figure(
                f"{scenario.title}: taps a ship, over {len(turns)} sides' turns",
                sum(each.taps for each in turns) / sum(each.ships for each in turns),
                "",
                5,
            ),
            Figure("  most visits in a side's turn", max(each.visits for each in turns), "", 1),
        ]
    return figures


async def acta_laid_out(host, name, ships):
    """Hyperions in pairs 3″ abeam of each other. They alternate as in the book, so that a shot is rolled at once."""
    channel = host.d.channel(name)
    await host.ok(host.gm, "battle start", channel, system="acta", sides="ISA, Earth", map="table")
    await host.ok(host.gm, "gm ruling", channel, name="activation", value="ships")
    for east, (user, side) in enumerate(((host.ann, "ISA"), (host.bob, "Earth"))):
        await host.ok(user, "battle join", channel, side=side)
        await host.ok(user, "acta add", channel, name=side, count=ships // 2, **{"class": "Hyperion"})
        for number in range(ships // 2):
            at = f"{2 + 7 * (number % 10) + 3 * east},{3 + 7 * (number // 10)}"
            await host.ok(host.gm, "unit place", channel, unit=f"{side} {number + 1}", at=at, heading=0)
    return channel


async def acta():
    """A move and a shot in A Call to Arms, timed as Gothic's are."""
    async with running("tests.bench.nothing") as idle, running() as host:
        tables = {size: await acta_laid_out(host, f"acta-{size}", size) for size in (12, 120)}
        times = defaultdict(list)
        for turn in range(ROUNDS // 3):
            ours, theirs = (f"{side} {turn % 6 + 1}" for side in ("ISA", "Earth"))
            verbs = {"move": ("movement", {"craft": ours, "path": "4 R20"})}
            verbs["fire"] = "attack", {"attacker": ours, "target": theirs}
            times["nothing"].append((await measured(idle, "nothing"))[0])
            for (size, channel), (verb, (phase, options)) in product(tables.items(), verbs.items()):
                await host.ok(host.gm, "gm phase", channel, to=phase)
                times[verb, size].append((await measured(host, f"acta {verb}", channel, **options))[0])
                await host.ok(host.gm, "gm undo", channel)
        flush, nothing = flush_seconds(host.folder), median(times.pop("nothing"))
    return [
        Figure(f"/acta {verb} among {size} ships, against do-nothing", (median(took) - flush) / nothing, "x", most)
        for (verb, size), took in times.items()
        for most in [5 if size == 12 else 10]
    ]


async def approaches():
    """A skin dancer's way in, from seeded places round a target that other ships crowd."""
    times = []
    gc.freeze()  # as the bot does once it has started
    for seed in range(500):
        helm, centre, is_free = approach_puzzle(seed)
        began = time.process_time()
        approach(helm, centre, 1.6, is_free, lambda path: True)
        times.append((time.process_time() - began) * 1000)
    return [
        Figure("Solving an approach: CPU", median(times), "ms"),
        Figure("  the slowest of 500", max(times), "ms", 50),
    ]


if __name__ == "__main__":
    sys.exit(asyncio.run(report((commands, pictures, taps, approaches, acta), sys.argv[1:])))
