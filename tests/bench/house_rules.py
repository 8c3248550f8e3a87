"""How often captains skin dance, and how much allowing it changes who wins. Each seed is played with it and without.

python -m tests.bench.house_rules_acta [--games N] [--seed N] [--scenario ID] [--set NAME=VALUE]
"""

import argparse
import asyncio
import tempfile
from collections import Counter
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev

from bot.rules.acta import SYSTEM
from bot.rules.acta.dance import ROLL, SHIP_NEEDS
from bot.rules.acta.tactics.captain import Captain
from tests.support.arena import SCENARIOS, fight
from tests.support.panel import referee_in

ALLOWED, BARRED = Captain(), Captain(dances=False)


def attempts(entries):
    """The rolls to skin dance, by who made them and how they fell. A flight that an escort blocks makes none."""
    rolls = (roll for entry in entries for roll in entry.ruling.rolls if roll.label.endswith(f": {ROLL}"))
    return Counter(("ship" if roll.need == SHIP_NEEDS else "flight", _outcome(roll)) for roll in rolls)


def _outcome(roll):
    """A 1 is a crash under the default `natural_one`, though the target may yet dodge it."""
    return "crashed" if roll.faces == (1,) else "danced" if roll.total >= roll.need else "failed"


def _mean(values):
    return f"{fmean(values):.2f} ± {stdev(values) / sqrt(len(values)):.2f}"


async def report(asked):
    settings, seeds = dict(each.split("=") for each in asked.set), range(asked.seed, asked.seed + asked.games)
    counts, wins = [], {ALLOWED: [], BARRED: []}
    with tempfile.TemporaryDirectory() as folder:
        async with referee_in(Path(folder)) as referee:
            for seed, captain in ((seed, captain) for seed in seeds for captain in wins):
                fought = await fight(referee, SYSTEM, asked.scenario, (captain, captain), seed, settings=settings)
                wins[captain].append({0: 1, 1: 0, None: 0.5}[fought.winner])
                counts += [attempts(fought.entries)] if captain.dances else []
    yield f"Battles with an attempt: {_mean([bool(each) for each in counts])}"
    yield f"Attempts in a battle: {_mean([each.total() for each in counts])}"
    yield ", ".join(f"{who} {how}: {count}" for (who, how), count in sorted(sum(counts, Counter()).items()))
    yield f"Share won by {fought.battle.sides[0]}, with a draw as half (± is one standard error):"
    yield f"  with Skin Dancing {_mean(wins[ALLOWED])}, without {_mean(wins[BARRED])}"
    yield f"  difference {_mean([one - other for one, other in zip(wins[ALLOWED], wins[BARRED], strict=True)])}"


async def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--scenario", default=SCENARIOS["acta"])
    parser.add_argument("--set", action="append", default=[])
    async for line in report(parser.parse_args()):
        print(line)  # noqa: T201


if __name__ == "__main__":
    asyncio.run(main())
