"""How long rulings are, as the channel sees them, over the worked games that roll dice.

python -m tests.bench.lengths
"""

import asyncio
from pathlib import Path
from statistics import median

from bot.practice import script
from tests.support.table import CheckedTable

CASES = Path(__file__).parents[1] / "cases"
WORKED_GAMES = """
    fighter-bay fighter-dogfight fighter-sortie mayday-beams mayday-missile mayday-turn ram-brace ram-chain ram-cruisers
    ram-escort ram-misses ram-pickup ram-settings ram-turns skindance-check skindance-crash skindance-explosion
    skindance-fighters skindance-fire skindance-other-rulings
"""


async def shown_with_dice():
    """The public text of every step that rolls."""
    texts = []
    for case in (CASES / f"{name}.txt" for name in WORKED_GAMES.split()):
        async with CheckedTable.checked() as table:
            for _, line in script.lines(script.read(case)):
                if (step := await table.play(script.parse(line), files=script.beside(case))) and step.dice:
                    texts.append(step.shown)
    return texts


if __name__ == "__main__":
    lengths = sorted(map(len, asyncio.run(shown_with_dice())))
    print(f"{len(lengths)} steps: median {median(lengths):g} characters, longest {lengths[-1]}")  # noqa: T201
