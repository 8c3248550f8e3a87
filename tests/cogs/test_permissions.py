"""Walks the synced command tree, so that a new command is covered without anyone remembering to add it."""

from itertools import product

import pytest
from discord import AppCommandOptionType as Kind

from bot.practice.commands import synced
from bot.rules.registry import systems
from tests.support.games import CONTACT, STRICT, battle_of

# What anyone in the channel may do, though it makes a log entry.
OPEN_TO_ALL = {"roll", "battle join"}
SAMPLES = {Kind.boolean: "true", Kind.user: "ann", Kind.role: "GM", Kind.channel: "flank", Kind.attachment: "fleet.csv"}
FILES = {"fleet.csv": b"name,class\nLate,Lunar\n"}


def sample(option, text="x"):
    if choices := option.get("choices"):
        return choices[0]["value"]
    if Kind(option["type"]) in (Kind.integer, Kind.number):
        return int(max(option.get("min_value", 1), 1))
    return SAMPLES.get(Kind(option["type"]), text)


def line(user, name, values):
    return f"{user}> /{name} " + " ".join(f"{option}:{value}" for option, value in values.items())


def required(command):
    return [option for option in command.get("options", []) if option.get("required")]


async def test_every_gm_command_refuses_an_ordinary_member(table):
    await table.ok(STRICT + CONTACT)
    before, commands = await battle_of(table), {n: c for n, c in synced(table.env).items() if n.startswith("gm ")}
    assert len(commands) >= 20
    for (name, command), user in product(commands.items(), ("ann", "cat")):
        step = await table.do(line(user, name, {o["name"]: sample(o) for o in required(command)}), files=FILES)
        assert step.refused, name
        assert "Only a GM" in step.text, name
        assert all(post.ephemeral for post in step.messages)
    assert await battle_of(table) == before
    assert await table.complete("ann> /gm set unit:") == {}


async def as_the_first_side_would(table, name, command):
    """The command, filled in from what autocomplete offers to ann."""
    values = {}
    for option in required(command):
        offered = (
            await table.complete(line("ann", name, values | {option["name"]: ""})) if option.get("autocomplete") else ()
        )
        values[option["name"]] = next(iter(offered), None) or sample(option)
    return values


@pytest.mark.parametrize("key", systems())
async def test_nobody_outside_a_side_can_act_for_it(table, key):
    system = systems()[key]
    scenario = next(iter(system.scenarios.values()))
    await table.ok(f"gm> /battle start system:{key} scenario:{scenario.id} phases:loose")
    await table.ok(f"ann> /battle join side:{scenario.sides[0]}\nbob> /battle join side:{scenario.sides[1]}")
    before, guarded = await battle_of(table), set()
    for name, command in synced(table.env).items():
        if name.split()[0] in ("gm", "odds", "audit") or name in OPEN_TO_ALL:
            continue
        values = await as_the_first_side_would(table, name, command)
        if any(option["name"] == "side" for option in command.get("options", [])):
            values["side"] = scenario.sides[0]
        actor = before.game.named(str(next(iter(values.values()), "")))
        for outsider in ("cat", "bob") if "side" in values or (actor and actor.side == 0) else ("cat",):
            if (name, outsider) == ("fighter incoming", "bob"):  # any player may record a hit rolled at the table
                continue
            step = await table.do(line(outsider, name, values), files=FILES)
            assert (await battle_of(table)).head == before.head, f"{outsider} could use /{name}"
            guarded |= {name} if "Rule T1" in step.text else set()
    assert len(guarded) >= 10, guarded


async def test_nobody_outside_a_side_can_answer_for_it(table):
    asked = (await table.ok(STRICT + CONTACT)).messages[0]
    answers = [button for button in asked.buttons if ":q" in button.target]
    assert len(answers) >= 8
    for button, outsider in product(answers, ("ann", "cat")):
        assert "belongs to Chaos" in (await table.click(outsider, asked, button.label)).text
    assert (await battle_of(table)).standing == ()
