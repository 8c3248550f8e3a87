import re
from pathlib import Path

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
