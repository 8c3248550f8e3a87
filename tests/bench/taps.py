"""Random taps on the panel, and nothing else, play whole games through the real cogs. Exits 1 on a refusal.

python -m tests.bench.taps [GAMES] [SYSTEM ...]
"""

import asyncio
import random
import sys

from bot.rules.registry import systems
from tests.support.rules import RandomDice
from tests.support.table import CheckedTable


async def tap_a_game(system, seed):
    """Set a battle up with /play and tap until it has a result. Returns the number of taps."""
    rng, scenarios, taps = random.Random(seed), list(system.scenarios.values()), 0
    scenario = scenarios[seed % len(scenarios)]
    async with CheckedTable.checked() as table:
        seeded = table.bot.referee.load_dice
        table.bot.referee.load_dice = lambda dice: seeded(RandomDice(rng))
        step = await table.ok(f"""
            ann> /play
            ann> [Game: {system.title}]
            ann> [Scenario: {scenario.title}]
            ann> [Side: {scenario.sides[0]}]
            ann> [Player: bob]
            ann> [Confirm]
        """)
        player = "ann"
        while step.result is None:
            if player not in step.due:
                step = await table.ok(f"{(player := rng.choice(step.due))}> [Play]")
            control = rng.choice([each for each in step.controls if not each.endswith(("…]", "[Suggest]"))])
            step, taps = await table.ok(f"{player}> {control}"), taps + 1
    return taps


async def main(games="50", *keys):
    for key in keys or systems():
        taps = [await tap_a_game(systems()[key], seed) for seed in range(int(games))]
        print(f"{key}: {len(taps)} games ended after {sum(taps):,} taps, and none was refused", flush=True)  # noqa: T201


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
