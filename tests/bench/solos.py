"""Twenty battles against the computer at once, beside people who want the worker. Exits 1 if a target is missed.

python -m tests.bench.solos [SECONDS]
"""

import asyncio
import json
import re
import sys
import time
from functools import partial
from statistics import median

from bot.battle.computer import computer_due
from tests.bench.measuring import Figure, running
from tests.bench.speed import report
from tests.loopback.fake_world import ACK_SECONDS, NoAnswer
from tests.loopback.host import refused, text_of
from tests.loopback.solo import Solo
from tests.support.arena import SCENARIOS

BATTLES = 20
RAM = {"rammer": "Navy 1", "target": "Chaos 1", "distance": 10, "facing": "side"}


async def _play(solo, until, answers, turns):
    """She answers the moment that it is her go, so the computer is nearly always due."""
    while time.perf_counter() < until:
        if (battle := solo.battle()) and computer_due(battle):
            began = time.perf_counter()
            while computer_due(solo.battle()):  # noqa: ASYNC110
                await asyncio.sleep(0.5)
            turns.append(time.perf_counter() - began)
            continue
        try:
            answers.append((await solo.act(battle)).latency)
        except NoAnswer:
            answers.append(ACK_SECONDS)


async def _ask(host, until, answers, command, done, options):
    """How long each took to its whole answer, which matches the pattern `done`."""
    times = []
    while time.perf_counter() < until:
        reply = await host.d.slash(host.ann, host.table, command, **options(len(times)))
        await host.d.until(partial(_answered, reply, done))
        assert not refused(reply), text_of(reply.messages[-1])
        times.append(time.perf_counter() - reply.sent)
        answers.append(reply.latency)
        await asyncio.sleep(2)
    return times


def _answered(reply, done):
    return refused(reply) or any(re.search(done, text_of(each)) for each in reply.messages)


def _sheet(number):
    return {"file": ("fleet.csv", f"name,class\nArrival {number},Lunar\n".encode())}


async def solos():
    seconds = float(sys.argv[1]) if sys.argv[1:] else 60
    async with running() as host:
        await host.battle()
        games = [Solo(host, key) for key in SCENARIOS for _ in range(BATTLES // len(SCENARIOS))]
        answers, turns, until = [], [], time.perf_counter() + seconds
        odds, imports, *_ = await asyncio.gather(
            _ask(host, until, answers, "odds ram", "%", lambda number: RAM),
            _ask(host, until, answers, "unit import", "joins|posted in the channel", _sheet),
            *(_play(game, until, answers, turns) for game in games),
        )
        made = [json.loads(line) for (line,) in host.sql("SELECT line FROM entries WHERE by_computer")]
        ((starved,),) = host.sql("SELECT ? - count(DISTINCT battle) FROM entries WHERE by_computer", BATTLES)
    return [
        Figure(f"{BATTLES} battles against the computer: people's commands", len(answers), ""),
        Figure("  answered late", sum(each >= ACK_SECONDS for each in answers), "", 0),
        Figure("  median", median(answers) * 1000, "ms"),
        Figure("  slowest", max(answers) * 1000, "ms"),
        Figure(f"/odds to its whole answer, {len(odds)} times: median", median(odds), "s"),
        Figure("  slowest", max(odds), "s", 5),
        Figure(f"An import, {len(imports)} times: median", median(imports), "s"),
        Figure("  slowest", max(imports), "s", 5),
        Figure("Entries by the computer", len(made), ""),
        Figure("  in which it had to pass", sum("reason" in entry for entry in made), "", 0),
        Figure("  battles in which it never played", max(starved, 0), "", 0),
        Figure("A person's wait for it: median", median(turns), "s"),
        Figure("  longest", max(turns), "s"),
    ]


if __name__ == "__main__":
    sys.exit(asyncio.run(report([solos], ())))
