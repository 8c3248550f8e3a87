import re

import pytest

from bot.practice.commands import invocation
from bot.rules.registry import systems
from tests.support.games import CONTACT, LOOSE, RAM, STRICT, battle_of


async def test_help_follows_the_phase_and_the_reader(table):
    assert "/battle start system:bfg" in (await table.ok("ann> /help")).text
    await table.ok(STRICT)
    ann, bob, cat, gm = [(await table.ok(f"{user}> /help")).text for user in ("ann", "bob", "cat", "gm")]
    assert "It is your go" in ann
    assert "/ram rammer:" in ann
    assert "waiting for Navy" in bob
    assert "/battle join" in cat
    assert ("/gm set" in gm, "/gm set" in ann) == (True, False)
    assert "Brace" in (await table.ok(f"{CONTACT}bob> /help")).buttons


@pytest.mark.parametrize("key", systems())
async def test_every_example_is_a_real_command(table, key):
    system = systems()[key]
    examples = [
        *system.pickup_examples,
        *(example for phase in system.phase_named.values() for example in phase.examples),
    ]
    assert all(invocation(example.removeprefix("/"), table.server)[0] for example in examples)


async def test_a_refusals_citation_can_be_looked_up(table):
    refused = await table.do(f"{STRICT}ann> /battle next\n{RAM}")
    command = re.search(r"/rules (\w+)", refused.text)[1]
    assert "strict phases" in (await table.ok(f"ann> /rules topic:{command.lower()}")).text


async def test_rules_gives_the_value_in_force(table):
    assert "For new battles here, push\\_cap is unused" in (await table.ok("ann> /rules topic:push cap")).text
    step = await table.ok(f"{LOOSE}gm> /gm ruling name:push_cap value:whole\nann> /rules topic:push_cap share:true")
    assert "In this battle, push\\_cap is whole" in step.text
    assert not step.messages[0].ephemeral
    assert "C24" in await table.complete("ann> /rules topic:push")
    await table.refused("ann> /rules topic:zzzzqqq", "No rule matches")


@pytest.mark.parametrize("key", systems())
async def test_the_first_example_can_be_played_as_it_stands(table, key):
    scenario = next(iter(systems()[key].scenarios.values()))
    await table.ok(f"gm> /battle start system:{key} scenario:{scenario.id} phases:loose")
    await table.ok(f"ann> /battle join side:{scenario.sides[0]}\nbob> /battle join side:{scenario.sides[1]}")
    examples = re.findall(r"^/[^:\n]+:\S.*", (await table.ok("bob> /help")).text, re.MULTILINE)
    before = (await battle_of(table)).head.seq
    await table.ok(f"bob> {examples[0]}")
    assert (await battle_of(table)).head.seq == before + 1
