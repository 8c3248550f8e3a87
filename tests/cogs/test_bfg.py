"""/ram and /bfg through the real cogs."""

import pytest

from bot.rules.bfg import SYSTEM

START = """
    gm> /battle start system:bfg scenario:ramming-speed phases:{phases}
    ann> /battle join side:Imperium
    bob> /battle join side:Chaos
"""


@pytest.fixture
async def loose(table):
    await table.ok(START.format(phases="loose"))
    return table


def ship(step, name):
    return step.state["units"][name]


@pytest.mark.parametrize("scenario", SYSTEM.scenarios.values(), ids=SYSTEM.scenarios)
async def test_each_scenarios_hint_rolls_dice_or_shows_its_table(table, scenario):
    step = await table.ok(f"""
        gm> /battle start system:bfg scenario:{scenario.id} phases:loose
        ann> /battle join side:{scenario.sides[0]}
        ann> {scenario.hint}
    """)
    assert step.messages[0].files if scenario.map else step.dice


async def test_add_takes_every_stat(loose):
    step = await loose.ok(
        "dice 6\nbob> /bfg add name:Shade count:2 squadron:Shades size:escort hits:2 speed:35 armour:6/4 shields:0 "
        "turrets:1 turn:90 thrust:3 ram_dice:2 weapons:prow lance 1@30 traits:Holofields, power ram"
    )
    expected = {"size": "escort", "hits": 2, "speed": 35, "armour": "6/4/4", "shields": 0, "turrets": 1, "turn": 90}
    expected |= {"thrust": 3, "ram_dice": 2, "traits": "holofields, power-ram", "leadership": 9, "squadron": "Shades"}
    assert expected.items() <= ship(step, "Shade 2").items()
    assert "prow lance 1" in (await loose.ok("ann> /unit show unit:Shade 1")).text


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ("class:Lunr", "Did you mean Lunar"),
        ("class:Lunar hits:0", "from 1 to 60"),
        ("class:Lunar armour:9", "6/5/4"),
        ("class:Lunar side:Chaos", "belongs to Chaos"),
        ("hits:3", "size, speed and armour"),
    ],
)
async def test_a_bad_ship_is_refused_with_advice(loose, options, advice):
    step = await loose.do(f"ann> /bfg add name:Odd {options}")
    assert step.refused
    assert advice in step.text
    assert "Odd" not in step.state["units"]


async def test_a_normal_ram_takes_every_option(loose):
    step = await loose.ok(
        "dice 1 1 | 6 4 | 1 1 1 1 1\nann> /ram rammer:Uziel target:Unclean distance:40.5 facing:rear "
        "manoeuvre:normal blast_markers:True modifier:1 reason:zeal"
    )
    assert ship(step, "Uziel")["moved"] == 25
    assert "zeal" in step.text
    assert "falls 15.5 cm short" in step.text


async def test_a_commander_reroll_is_a_button(loose):
    step = await loose.ok("""
        bob> /bfg commander rerolls:2 flagship:Killfrenzy
        dice 6 6
        bob> /bfg order ship:Raider 1 order:Lock On! modifier:-1 reason:mutiny
    """)
    assert {"Re-roll", "Let it stand"} <= set(step.buttons)
    step = await loose.ok("dice 3 3\nbob> [Re-roll]")
    assert ship(step, "Raider 2")["order"] == "lock-on"
    assert "Chaos: 1 commander re-roll" in loose.board().text.replace("\\", "")


async def test_fire_asks_the_target_to_brace(loose):
    step = await loose.ok("bob> /bfg fire ship:Unclean target:Uziel distance:40 arc:left facing:front")
    assert (step.pinged, step.dice) == (["ann"], [])
    step = await loose.ok("dice 5 5 5 1 1 | 1 1\nann> [Take it]")
    assert ship(step, "Uziel")["hits"] == 4


async def test_fire_takes_every_option(loose):
    await loose.ok(
        "dice 1 1\nbob> /bfg fire ship:Raider 1 target:Uziel distance:20 arc:front facing:side weapons:batteries "
        "squadron:True blast_markers:True stationary:True nearest:False modifier:-1 reason:glare"
    )
    step = await loose.ok("dice 1 1\nann> [Take it]")
    assert "Firepower 4 in column C: 2 dice" in step.text


async def test_damage_then_a_blast_on_a_bystander(loose):
    step = await loose.ok("dice 6 6 | 1 2 3\nbob> /bfg damage ship:Unclean points:5 reason:torpedoes saves:False")
    assert "/bfg blast source:Unclean" in step.text
    assert await loose.complete("ann> /bfg blast source:") == {"Unclean": "Unclean · strength 8, radius 6 cm"}
    step = await loose.ok("""
        bob> /bfg blast source:Unclean target:Agrippa
        dice 4 4 4 1 1 1 1 1 | 1
        ann> [Take it]
    """)
    assert ship(step, "Agrippa")["hits"] == 7
    assert {"Agrippa", "Unclean", "Uziel"} & set(await loose.complete("ann> /bfg blast source:Unclean target:")) == {
        "Uziel"
    }


async def test_a_pickup_is_edited_and_then_answered_by_the_opponent(table):
    assert "Space station" not in await table.complete("ann> /ram rammer:S")
    assert "Space station" in await table.complete("ann> /ram rammer:Lunar target:S")
    step = await table.ok("ann> /ram rammer:Lunar target:Murder distance:22 facing:side opponent:bob")
    assert "Impact: 25.9%" in step.text
    step = await table.ok("ann> [Edit ships] rammer_hits:7 target_hits:3 rammer_leadership:10 target_leadership:6")
    assert "Impact: 50%" in step.text
    assert [ship(step, name)["hits"] for name in ("Lunar", "Murder")] == [7, 3]
    step = await table.ok("dice 1 1 1 1 | 3 3 4\nann> [Roll]")
    assert step.pinged == ["bob"]


async def test_autocomplete_offers_only_what_is_legal_now(table):
    await table.ok(START.format(phases="strict"))
    assert not await table.complete("ann> /ram rammer:")
    await table.ok("""
        gm> /gm next
        dice 1 1 1 1
        ann> /ram rammer:Agrippa target:Unclean distance:40 facing:side
        gm> /gm set unit:Raider 1 field:status value:drifting-hulk
    """)
    assert list(await table.complete("ann> /ram rammer:")) == ["Uziel", "Viper 1", "Viper 2"]
    assert list(await table.complete("ann> /ram rammer:Uziel target:R")) == ["Raider 2", "Killfrenzy"]
    assert list(await table.complete("ann> /bfg order ship:Agrippa order:")) == ["brace-for-impact"]
    assert len(await table.complete("ann> /bfg order ship:Uziel order:")) == 6
    assert list(await table.complete("bob> /bfg order ship:Unclean order:")) == ["brace-for-impact"]
    assert list(await table.complete("bob> /bfg add name:New squadron:")) == ["Raiders"]
    assert "Raider 1" in await table.complete("bob> /bfg damage ship:")
    assert not await table.complete("ann> /bfg fire ship:")
    await table.ok("ann> /battle next")
    assert list(await table.complete("ann> /bfg fire ship:")) == ["Uziel", "Viper 1", "Viper 2"]
    assert list(await table.complete("ann> /bfg fire ship:Uziel target:Ra")) == ["Raider 1", "Raider 2"]


async def test_the_largest_collision_fits_with_every_die_attached(loose):
    step = await loose.ok(f"""
        ann> /bfg add name:{"A" * 40} class:Emperor leadership:10 hits:60
        bob> /bfg add name:{"B" * 40} class:Emperor leadership:10 hits:60
        gm> /gm ruling name:collision_brace value:no
        dice {"1 " * 7} {("6 " * 28 + "1 " * 32) * 2} {("6 " * 29 + "3 4 " * 29) * 2}
        ann> /ram rammer:{"A" * 40} target:{"B" * 40} distance:1 facing:front
    """)
    assert ship(step, "B" * 40)["criticals"] == "fire ×29"
    assert (await loose.ok("bob> [Details]")).files["ruling.txt"].count(b"Critical table") == 58
