import re
from pathlib import Path

import pytest

from bot.rules.acta.traits import Trait, WeaponTrait
from bot.rules.lookup import cited, search
from bot.rules.registry import systems


def test_ids_and_settings_are_unique_across_systems():
    topics = [topic for system in systems().values() for topic in system.topics]
    assert all(cited(topic.id).topic is topic for topic in topics)
    assert all(cited(topic.setting).topic is topic for topic in topics if topic.setting)


def test_every_rule_that_the_source_cites_can_be_looked_up():
    source = "".join(path.read_text(encoding="utf-8") for root in ("bot", "cogs") for path in Path(root).rglob("*.py"))
    ids = set(re.findall(r'"((?:[CSMFT]|BFG)[0-9]{1,2})"', source))
    assert len(ids) > 30
    assert not [rule for rule in ids if cited(rule) is None]


def test_search_takes_questions_and_misspellings():
    assert search("how do I undo", None, 3)[0].topic.id == "T5"
    assert search("remnders", None, 3)[0].topic.id == "T7"
    assert not search("zzzzqqq", None, 3)


ANSWERS = {
    "bfg": "win=BFG15, how do I win the game?=BFG15, Victory=BFG15, movement=BFG1, shooting=BFG8, ordnance=BFG17, "
    "end phase=BFG12, /bfg fire=BFG8, fires=BFG12, lock-on=BFG16, Burn Retros!=BFG16, brace=BFG5, ramming=BFG9, "
    "leadership=BFG2, torpedoes=BFG17, ponderous=BFG18, blast=C37, blast markers=BFG14, undo=T5, mayday victory=MD5",
    "acta": "win=ACTA16, who wins=ACTA16, victory=ACTA16, initiative=ACTA1, movement=ACTA17, attack=ACTA3, end=ACTA14, "
    "/skindance=S9, skin dancing=S9, antifighter=ACTA12, doors=ACTA2, stealth=ACTA5, shields=ACTA7, dodge=ACTA6, "
    "Twin-Linked=ACTA4, lumbering=ACTA17, dogfight=ACTA13, undo=T5",
    "battlestations": "win=BS7, winning=BS7, victory=BS7, phases=BS2, /fighter launch=F8, dogfight=F13, docking=F25, "
    "assault=F35, patch=F38, rescue=F34, stow=F40, luck=F45, OOC=BS1, mines=F32, repair=F39, undo=T5",
    "mayday": "win=MD5, victory=MD5, vicotry=MD5, interphase=MD7, movement=M4, beams=MD3, return-fire=M23, launch=MD9, "
    "orders=MD8, stances=MD8, aggressive=M18, fleeing=M19, evading=M22, screening=M26, boost=M6, jump=M49, "
    "jump limit=M52, surrender=M47, damage=MD4, skin dancing=S9, reminders=T7",
}


@pytest.mark.parametrize("key", ANSWERS)
def test_the_words_of_a_game_find_its_own_topic_first(key):
    expected = dict(pair.split("=") for pair in ANSWERS[key].split(", "))
    assert {query: search(query, systems()[key], 1)[0].topic.id for query in expected} == expected


@pytest.mark.parametrize("key", ANSWERS)
def test_a_keyword_finds_its_topic_first(key):
    system = systems()[key]
    pairs = [(word, topic.id) for topic in system.topics for word in topic.keywords]
    assert [(word, search(word, system, 1)[0].topic.id) for word, _ in pairs] == pairs


@pytest.mark.parametrize(
    ("key", "group"), [("bfg", "bfg"), ("acta", "acta"), ("battlestations", "fighter"), ("mayday", "mayday")]
)
def test_every_command_and_named_phase_is_explained_by_its_own_game(key, group):
    system = systems()[key]
    commands = re.findall(rf"(?m)^`/{group} ([\w-]+)", Path("docs/commands.md").read_text(encoding="utf-8"))
    words = [*commands, *(phase.name for phase in system.phases if not phase.name.isdigit())]
    assert len(words) > 8
    assert [word for word in words if [found.system for found in search(word, system, 1)] != [system]] == []


def test_every_trait_of_a_call_to_arms_is_named_by_the_topic_that_it_finds():
    for trait in (*Trait, *WeaponTrait):
        (found,) = search(trait, systems()["acta"], 1)
        assert found.system.key == "acta"
        assert max(
            trait.lower().replace("ing", "").split(), key=len
        ) in f"{found.topic.title} {found.topic.text}".lower().replace("ing", ""), trait
