"""Random taps, and nothing else, play whole games. `python -m tests.bench.taps` plays them through the cogs."""

import pytest

from bot.panel.screen import screen_message
from bot.rules.core import Action
from bot.rules.core.legal import playable
from bot.rules.registry import systems
from tests.support.limits import assert_message_fits
from tests.support.panel import Sitting, referee_in

GAMES = 50


def fits(screen):
    assert_message_fits(screen_message(screen, lambda verb, place: f"{verb}:{hash(str(place))}"))
    assert "Back" in [key.label for key in screen.keys]


@pytest.mark.parametrize("key", systems())
async def test_random_taps_reach_the_end_and_nothing_offered_is_refused(tmp_path, key):
    system, played = systems()[key], set()
    async with referee_in(tmp_path) as referee:
        for seed in range(GAMES):
            sitting, scenarios = Sitting(referee, seed), list(system.scenarios)
            settings = {"idle_phases": "skip" if seed % 3 else "wait"}
            brief = key == "battlestations" or (
                key == "acta" and system.scenarios[scenarios[seed % len(scenarios)]].map
            )
            await sitting.start(
                system,
                scenarios[seed % len(scenarios)],
                settings=settings,
                turns=None if seed < len(scenarios) else 1 if brief else 2,
            )
            await sitting.tap_to_the_end(fits if seed < 2 else lambda screen: None)
            played |= sitting.played
    kinds = list(filter(None, map(Action.tagged, played)))
    assert [kind.tag for kind in kinds if kind.edit] == []
    offered = playable(system, "")
    assert len(set(kinds) & set(offered)) >= 0.6 * len(offered), [kind.tag for kind in offered if kind not in kinds]
