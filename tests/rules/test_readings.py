"""Playing the house rules to the letter, and what battles from before a setting get."""

import json

import pytest

from bot.rules.core.edits import SetSetting
from bot.rules.registry import systems
from bot.store.battles import read_game
from tests.support.games import battle_of
from tests.support.rules import Rules

STRETCHED = {
    "bfg": {"catastrophe_modifier": "battle", "contact_blast": "rammer"},
    "acta": {"escort_penalty_spends": "yes", "area_effects_hit_dancer": "no"},
    "mayday": {"return_fire": "all"},
    "battlestations": {
        "free_hex": "compulsory",
        "dodge_costs_action": "yes",
        "dodge_fighter_guns": "no",
        "disembark_together": "no",
    },
}
FORMERLY = {
    "bfg": {"rulings": "full"},
    "acta": {"initiative_bonus": "stated", "station_modifiers": "station-only", "crippled_dancer": "one-an-arc"},
    "mayday": {"hull_degrades": "each-time"},
    "battlestations": {"docked_targets": "no", "mine_dodges": "one-a-phase"},
}


def reading(value):
    return SetSetting(name="reading", value=value)


@pytest.mark.parametrize("key", systems())
def test_as_written_changes_just_the_stretched_readings_and_usual_puts_them_back(key):
    rules = Rules(system := systems()[key])
    ruling = rules.do(reading("As written"))
    assert rules.game.settings == {**system.defaults, **STRETCHED[key]}
    assert sum(len(section.told) for section in ruling.sections) == len(STRETCHED[key])
    rules.do(reading("usual"))
    assert rules.game.settings == system.defaults
    assert "as-written or usual" in rules.refused(reading("loose")).message
    for topic in system.settings.values():
        assert {topic.as_written, topic.formerly} <= {None, *topic.values}


def test_the_usual_reading_of_a_scenario_is_its_own():
    rules = Rules(systems()["mayday"], scenario="convoy")
    rules.do(reading("as-written"))
    assert rules.game.settings["repeat_damage"] == "none"
    rules.do(reading("default"))
    assert rules.game.settings["repeat_damage"] == "destroys"


def test_one_mayday_scenario_plays_the_damage_rule_as_written():
    settings = Rules(systems()["mayday"], scenario="pirate-chase").game.settings
    assert (settings["repeat_damage"], settings["hull_degrades"]) == ("none", "once")


@pytest.mark.parametrize("key", FORMERLY)
def test_a_battle_from_before_a_setting_plays_as_it_did(key):
    system = systems()[key]
    stored = Rules(system).game.model_dump(mode="json")
    stored["settings"] = {name: value for name, value in stored["settings"].items() if name not in FORMERLY[key]}
    assert read_game(system, json.dumps(stored)).settings == {**system.defaults, **FORMERLY[key]}
    assert read_game(system, Rules(system).game.model_dump_json()).settings == system.defaults


async def test_a_server_plays_new_battles_as_written_until_it_goes_back(table):
    async def next_battle():
        await table.ok("gm> /gm end\ngm> /battle start system:bfg")
        settings = (await battle_of(table)).game.settings
        return settings["contact_blast"], settings["push_cap"]

    await table.ok("gm> /gm ruling name:push_cap value:whole default:True\ngm> /battle start system:bfg")
    assert list(await table.complete("gm> /gm ruling name:reading value:")) == ["as-written", "usual"]
    await table.ok("gm> /gm ruling name:reading value:as-written default:True")
    assert (await battle_of(table)).game.settings["contact_blast"] == "both"
    assert await next_battle() == ("rammer", "whole")
    assert "contact_blast is both" in (await table.ok("gm> /gm ruling name:reading value:usual")).text.replace("\\", "")
    await table.ok("gm> /gm ruling name:reading value:usual default:True")
    assert await next_battle() == ("both", "whole")
