"""A Call to Arms on the bot's table, by random taps alone. `test_random_taps.py` plays each scenario out."""

from collections import Counter

from bot.rules.acta import SYSTEM
from bot.rules.core import SETUP
from tests.support.panel import Sitting, referee_in


async def test_ships_can_alternate_to_the_end(tmp_path):
    async with referee_in(tmp_path) as referee:
        sitting = Sitting(referee, 1)
        await sitting.start(SYSTEM, "first-contact", settings={"activation": "ships"})
        await sitting.tap_to_the_end()
    assert len(sitting.battle.game.result.score) == 2
    assert "acta.move" in sitting.played


async def test_a_turn_of_first_contact_has_three_hand_offs_at_most(tmp_path):
    async with referee_in(tmp_path) as referee:
        sitting, changes, player = Sitting(referee, 2), Counter(), None
        await sitting.start(SYSTEM, "first-contact")
        while not (game := sitting.battle.game).verdict:
            if game.phase != SETUP:
                (due,) = sitting.due
                changes[game.turn] += due != player
                player = due
            await sitting.tap_at_random()
    assert len(changes) > 1
    assert max(changes.values()) <= 3
