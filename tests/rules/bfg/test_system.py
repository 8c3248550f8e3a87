"""The system as a whole: its data and its scenarios."""

import re

from bot.rules.bfg import SYSTEM
from bot.rules.bfg.ram import Ram
from tests.support.rules import Rules


def test_every_ruling_is_explained():
    assert {f"C{number}" for number in range(1, 39)} <= {topic.id for topic in SYSTEM.topics}


def test_a_newcomers_first_ram_has_an_even_chance():
    scenario = next(iter(SYSTEM.scenarios.values()))
    rules = Rules(SYSTEM, scenario=scenario.id)
    rules.do(Ram(**dict(re.findall(r"(\w+):(\S+)", scenario.hint))), "1 1 1 1 | 6 6 6", by=1)
    assert "Chance of impact, before any dice: 50%" in rules.text
    assert rules.game.prompts[0].ask.topic == "re-roll"


def test_the_summary_counts_losses():
    rules = Rules(SYSTEM, scenario="ramming-speed")
    rules.set("Unclean", hits=4)
    rules.set("Raider 1", hits=0)
    assert list(SYSTEM.summary(rules.game))[1] == "Chaos: 1 lost and 1 crippled, of 4 ships."
