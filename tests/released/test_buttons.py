"""Buttons that are already posted keep working.

`buttons.json` has the ids that the first release posted after each `/gm next` of each scenario. It is never made again.
"""

import json
from pathlib import Path

import pytest

from bot.referee.controls import is_live
from bot.rules.registry import systems
from tests.support.games import battle_of

POSTED = json.loads(Path(__file__).with_name("buttons.json").read_text())


@pytest.mark.parametrize("game", POSTED)
async def test_each_released_id_still_makes_a_move(table, game):
    key, scenario = game.split()
    first, second = systems()[key].scenarios[scenario].sides
    await table.ok(f"gm> /battle start system:{key} scenario:{scenario}")
    await table.ok(f"ann> /battle join side:{first}\nbob> /battle join side:{second}")
    await table.do(f"dice {'2 3 1 1 ' * 20}")
    for ids in POSTED[game]:
        await table.ok("gm> /gm next")
        battle = await battle_of(table)
        assert [each for each in ids.split() if not is_live(battle, f"b:{battle.id}:{each}")] == [], battle.game.when
