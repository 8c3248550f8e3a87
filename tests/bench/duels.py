"""One pairing of players, to read or to tune by. With one game, its rulings and the computer's reasons are printed.

python -m tests.bench.duels SYSTEM LEVEL LEVEL [--games N] [--seed N] [--scenario ID] [--set NAME=VALUE]
"""

import argparse
import asyncio
import tempfile
import time
from collections import Counter
from pathlib import Path

from bot.rules.registry import systems
from tests.support.arena import SCENARIOS, fight
from tests.support.panel import referee_in


async def report(asked):
    system, wins, turns, began = systems()[asked.system], Counter(), [], time.process_time()
    scenario, settings = asked.scenario or SCENARIOS[system.key], dict(each.split("=") for each in asked.set)
    with tempfile.TemporaryDirectory() as folder:
        async with referee_in(Path(folder)) as referee:
            for seed in range(asked.seed, asked.seed + asked.games):
                levels = asked.levels[:: -1 if seed % 2 else 1]
                fought = await fight(referee, system, scenario, levels, seed, settings=settings)
                side = fought.winner
                wins["drawn" if side is None else f"{levels[side]} as {fought.battle.sides[side]}"] += 1
                turns += fought.thinking.values()
    for entry in fought.entries if asked.games == 1 else ():
        yield f"{entry.seq} {entry.when}: {entry.ruling.headline} [{fought.reasons.get(entry.seq, '')}]"
    yield ", ".join(f"{who}: {count}" for who, count in sorted(wins.items()))
    yield f"CPU: {(time.process_time() - began) / asked.games:.2f} s a game, {max(turns):.2f} s in the slowest turn"


async def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("system", choices=SCENARIOS)
    parser.add_argument("levels", nargs=2, choices=("captain", "cadet", "random"), help="an odd seed swaps their sides")
    parser.add_argument("--games", type=int, default=1)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--scenario")
    parser.add_argument("--set", action="append", default=[])
    async for line in report(parser.parse_args()):
        print(line)  # noqa: T201


if __name__ == "__main__":
    asyncio.run(main())
