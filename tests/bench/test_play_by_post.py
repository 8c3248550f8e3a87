"""The counts that docs/performance.md gives for reading and waiting, on fewer games."""

from statistics import median

import pytest

from bot.rules.registry import systems
from tests.bench import handoffs, lengths


@pytest.mark.parametrize("key", ["bfg", "mayday", "battlestations"])
async def test_a_turn_takes_at_most_two_hand_offs(tmp_path, key):
    turns = await handoffs.count(tmp_path, systems()[key], games=6)
    del turns[None]
    assert sum(turns.values()) >= 6
    assert max(turns) <= 2


async def test_rulings_with_dice_are_short():
    shown = sorted(map(len, await lengths.shown_with_dice()))
    assert len(shown) > 70
    assert median(shown) <= 300
    assert shown[-1] <= 900
