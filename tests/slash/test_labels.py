"""Every option that autocompletes reads a suggestion's label as its value."""

from collections import defaultdict

import pytest
from discord import app_commands

from bot.practice.commands import synced
from bot.rules.registry import systems

ANYTHING = {3: "x", 4: 1, 5: True, 10: 1.0, 11: ("fleet.csv", b"")}


class Walk:
    """Sends commands that are only recorded, to see the options that each would have been given."""

    def __init__(self, table, monkeypatch):
        self.table, self.monkeypatch, self.tried = table, monkeypatch, defaultdict(int)
        self.commands = {name: leaf.get("options", []) for name, leaf in synced(table.env).items()}

    def completing(self):
        return {
            (name, each["name"])
            for name, options in self.commands.items()
            for each in options
            if each.get("autocomplete")
        }

    async def check(self, name):
        """Fill a command's options in turn with labels, as a client that has lost their values does."""
        gm, channel = self.table.server.member("gm"), self.table.channel
        values = {
            each["name"]: each["choices"][0]["value"]
            for each in self.commands[name]
            if each.get("choices") and each.get("required")
        }
        labels = dict(values)
        for option in (each["name"] for each in self.commands[name] if each.get("autocomplete")):
            offered = await gm.autocomplete(channel, name, option, "", **values)
            assert await gm.autocomplete(channel, name, option, "", **labels) == offered, (name, option)
            for choice in offered[-1:] + offered[:1] if len(offered) > 1 else offered:
                received = await self.received(name, labels | {option: choice["name"]})
                assert received.items() >= (values | {option: choice["value"]}).items(), name
                self.tried[name, option] += 1
            if offered:
                labels[option], values[option] = offered[0]["name"], offered[0]["value"]

    async def received(self, name, given):
        seen, server = {}, self.table.server

        async def record(command, interaction, namespace):
            seen.update(iter(namespace))
            await interaction.extras["reply"].finish("Recorded")

        anything = ANYTHING | {6: server.member("ann"), 7: self.table.channel}
        rest = {
            each["name"]: each["choices"][0]["value"]
            if each.get("choices")
            else each.get("min_value") or anything[each["type"]]
            for each in self.commands[name]
            if each.get("required")
        }
        with self.monkeypatch.context() as patch:
            patch.setattr(app_commands.Command, "_invoke_with_namespace", record)
            await server.member("gm").slash(self.table.channel, name, **rest | given)
        return seen


@pytest.fixture
def walk(table, monkeypatch):
    return Walk(table, monkeypatch)


async def test_every_option_has_room_for_a_label_and_reads_it(table, walk, monkeypatch):
    """Many suggest nothing until a battle is in some rare state, so here each is given one awkward suggestion."""

    async def suggest(interaction, typed):
        return [app_commands.Choice(name="Red · One, Two · 8/8 hits", value="Red · One, Two")]

    for command in table.bot.tree.walk_commands():
        for parameter in getattr(command, "_params", {}).values():
            if parameter.autocomplete:
                assert (parameter.max_value or 100) >= 100
                monkeypatch.setattr(parameter, "autocomplete", suggest)
    for name in walk.commands:
        await walk.check(name)
    assert set(walk.tried) == walk.completing()


@pytest.mark.parametrize("key", systems())
async def test_what_is_really_suggested_is_read_back(table, walk, key):
    start = f"gm> /battle start system:{key} scenario:{next(iter(systems()[key].scenarios))}"
    await table.ok(f"{start}\ngm> /gm end\n{start}")
    side = next(iter(await table.complete("gm> /battle join side:")))
    await table.ok(f"gm> /fleet save name:Home side:{side}")
    for name in walk.commands:
        await walk.check(name)
    own = {kind.command.path for kind in systems()[key].actions if kind.command}
    for _ in systems()[key].phases:
        await table.do("gm> /gm next")
        for name in own:
            await walk.check(name)
    assert {name for name, _ in walk.tried} >= {
        "campaign",
        "rules",
        "fleet repair",
        "gm reopen",
        "audit entry",
        "gm set",
    }
    assert len({name for name, _ in walk.tried} & own) >= 3


async def test_a_list_can_be_picked_added_to_and_clipped(table, walk):
    await table.ok("gm> /battle start system:acta phases:loose sides:Red, Blue")
    first, second, third = (f"{letter} · {letter * 27}" for letter in "ABC")
    for name, side in (first, "Red"), (second, "Red"), (third, "Red"), ("Foe", "Blue"):
        await table.ok(f"gm> /acta add name:{name} class:White Star side:{side}")
    value = ""
    for name in first, second, third:
        typed = f"{value}, {name[:5]}".lstrip(", ")
        ((value, label),) = (await table.complete(f"gm> /skindance dancer:{typed}")).items()
        assert (await walk.received("skindance", {"dancer": label}))["dancer"] == value
        if name is first:
            assert list(await table.complete(f"gm> /skindance dancer:{label}, B ·")) == [f"{first}, {second}"]
            added_to = await walk.received("skindance", {"dancer": f"{label}, {second}"})
            assert added_to["dancer"] == f"{first}, {second}"
        if name is second:
            assert label.endswith("…")
    assert value == f"{first}, {second}, {third}"


async def test_two_battles_with_one_label_are_not_guessed_between(table):
    await table.ok("gm> /battle start system:bfg\ngm> /gm end\n" * 2)
    (label,) = set((await table.complete("gm> /gm reopen battle:")).values())
    step = await table.do(f"gm> /gm reopen battle:{label}")
    assert (step.refused, "Several suggestions read" in step.text) == (True, True)


async def test_words_after_a_value_that_is_suggested_bare_are_not_dropped(table):
    await table.refused("gm> /gm setup reminders:24h · weekdays", "Give a time")


async def test_a_fleet_named_after_a_ship_and_its_class_is_not_taken_for_the_ships_label(table):
    await table.ok("gm> /battle start system:bfg sides:Navy, Chaos\ngm> /bfg add name:Agrippa class:Lunar side:Navy")
    for name in "Agrippa", "Agrippa · Lunar":
        await table.ok(f"gm> /fleet save name:{name} side:Navy")
    assert list(await table.complete("gm> /fleet load name:")) == ["Agrippa", "Agrippa · Lunar"]
