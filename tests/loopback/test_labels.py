"""Discord's clients often send a suggestion's label in place of its value."""

import json

from tests.loopback.fake_world import Suggested
from tests.loopback.host import refused, text_of


def label(typed):
    return Suggested(typed, as_label=True)


async def label_of(host, user, command, option, typed, **filled):
    return (await host.d.autocomplete(user, host.table, command, option, typed, **filled))[0]["name"]


async def test_labels_play_as_their_values_do(host):
    await host.battle()
    ram = await host.ok(host.ann, "ram", rammer=label("nav"), target=label(""), distance=10, facing="side")
    assert ("Navy 1" in text_of(ram.message), "Chaos 1" in text_of(ram.message)) == (True, True)
    action = json.loads(host.lines()[-1])["action"]
    assert (action["rammer"], action["target"]) == ("Navy 1", "Chaos 1")
    assert "battle.jsonl" in (await host.ok(host.ann, "battle export", battle=label("navy"))).message.files
    by_label, by_value = [await host.ok(host.ann, "rules", topic=Suggested("brace", sent)) for sent in (True, False)]
    assert text_of(by_label.message) == text_of(by_value.message)


async def test_a_label_outlasts_a_restart_and_a_change_to_its_unit(host):
    await host.battle()
    old = await label_of(host, host.ann, "unit show", "unit", "navy")
    await host.ok(host.gm, "gm set", unit=old, field=label("hits"), value="2")
    await host.restart()
    assert "2/8" in text_of((await host.ok(host.ann, "unit show", unit=old)).message)
    assert "2/8" in await label_of(host, host.ann, "unit show", "unit", old)


async def test_a_label_that_is_no_longer_suggested_is_refused_as_its_value_is(host):
    await host.battle()
    ship = await label_of(host, host.ann, "bfg order", "ship", "navy")
    order = await label_of(host, host.ann, "bfg order", "order", "lock", ship=ship)
    await host.ok(host.ann, "bfg order", ship=ship, order=order)
    by_label = await host.d.slash(host.ann, host.table, "bfg order", ship=ship, order=order)
    by_value = await host.d.slash(host.ann, host.table, "bfg order", ship="Navy 1", order="lock-on")
    assert refused(by_label)
    assert text_of(by_label.message) == text_of(by_value.message)


async def test_a_name_that_holds_the_separator_is_not_cut(host):
    await host.battle()
    await host.ok(host.ann, "bfg add", **{"name": "Navy 1 · Lunar", "class": label("gothic")})
    for unit in ("Navy 1 · Lunar", label("Navy 1 · L")):
        assert "Gothic" in text_of((await host.ok(host.ann, "unit show", unit=unit)).message)
    misspelt = await host.d.slash(host.ann, host.table, "unit remove", unit="Navy 1 · Lunatic")
    assert "There is no unit called" in text_of(misspelt.message)


async def test_saving_under_a_label_makes_no_second_fleet_and_a_new_name_replaces_none(host):
    await host.battle()
    await host.ok(host.ann, "fleet save", name="Home")
    old = await label_of(host, host.ann, "fleet save", "name", "home")
    await host.ok(host.ann, "bfg add", **{"name": "Navy 2", "class": "Lunar"})
    for name in (old, old, "Home · Guard", label("Home · G")):
        await host.ok(host.ann, "fleet save", name=name)
    fleets = await host.d.autocomplete(host.ann, host.table, "fleet load", "name", "")
    assert sorted(fleet["value"] for fleet in fleets) == ["Home", "Home · Guard"]
