import json

import pytest

from tests.released.commands import PAGE, SNAPSHOT, breaks, contract, page, tree


async def test_nothing_released_has_gone_and_the_reference_is_current():
    commands, released = await tree(), json.loads(SNAPSHOT.read_text())
    assert list(breaks(released, contract(commands))) == []
    assert contract(commands) == released, "run python -m tests.released.commands"
    assert PAGE.read_text(encoding="utf-8") == page(commands), "run python -m tests.released.commands"


async def test_everything_is_described():
    described = [(name, node) for name, command in (await tree()).items() for node in (command, *command["options"])]
    assert [(name, node["name"]) for name, node in described if node["description"].endswith("…")] == []


@pytest.mark.parametrize(
    "now",
    [
        {},
        {"roll": {}},
        {"roll": {}, "roll n:": {"type": 3, "max_value": 9}},
        {"roll": {}, "roll n:": {"type": 4, "max_value": 8}},
        {"roll": {}, "roll n:": {"type": 4, "required": True}},
        {"roll": {}, "roll n:": {"type": 4, "choices": [1]}},
        {"roll": {}, "roll n:": {"type": 4}, "roll why:": {"type": 3, "required": True}},
    ],
)
def test_each_kind_of_break_is_noticed(now):
    released = {"roll": {}, "roll n:": {"type": 4, "max_value": 9}}
    assert list(breaks(released, now))
    assert not list(breaks(released, {"roll": {}, "roll n:": {"type": 4}, "roll why:": {"type": 3}}))
