import random

import pytest

from bot.rules.battlestations import SYSTEM

START = """
    gm> /battle start system:battlestations scenario:{}
    ann> /battle join side:Heroes
    bob> /battle join side:Pirates
    gm> /gm next
"""


@pytest.fixture
async def scramble(table):
    await table.ok(START.format("scramble"))
    return table


@pytest.fixture
async def overboard(table):
    await table.ok(START.format("overboard"))
    return table


def field(step, unit, name):
    return step.state["units"][unit][name]


@pytest.mark.parametrize("scenario", SYSTEM.scenarios.values(), ids=SYSTEM.scenarios)
async def test_a_scenarios_hint_works_at_once(table, scenario):
    await table.ok(f"gm> /battle start system:battlestations scenario:{scenario.id} phases:loose")
    step = await table.ok(f"ann> /battle join side:Heroes\nann> {scenario.hint}")
    assert step.dice


async def test_the_bay_commands(scramble):
    step = await scramble.ok("""
        ann> /fighter ship ship:Valiant bay:broken
        ann> /fighter disembark crew:Vega
        ann> /fighter disembark crew:Okoro
        dice 4 3
        ann> /fighter repair-bay crew:Tamsin
    """)
    assert (field(step, "Valiant", "bay"), field(step, "Wasp", "damage")) == ("whole", 1)
    step = await scramble.ok("""
        dice 4 3 | 6 5
        gm> /gm next
        ann> /fighter repair crew:Tamsin craft:Wasp
        ann> /fighter stow crew:Okoro craft:Wasp remote:true modifier:1 reason:Vega assists
    """)
    assert (field(step, "Wasp", "damage"), field(step, "Wasp", "status")) == (0, "cargo")
    assert "Vega assists" in step.text


async def test_rescue_dock_undock_and_assault(overboard):
    step = await overboard.ok("""
        dice 2 2 | 6 6
        ann> /fighter rescue crew:Vega spacewalker:tamsin
        gm> /gm set unit:Wasp field:at value:9,2
        ann> /fighter dock crew:Tamsin ship:Marauder
    """)
    assert field(step, "Wasp", "status") == "docked"
    step = await overboard.ok("""
        gm> /gm next
        ann> /fighter undock crew:Tamsin
        dice 1 2
        ann> /fighter assault crew:Vega ship:Marauder
    """)
    assert (field(step, "Wasp", "status"), field(step, "Tamsin", "aboard")) == ("destroyed", "Marauder")


async def test_a_button_launches_and_the_map_is_drawn(scramble):
    step = await scramble.ok("dice 6 6\nann> [Vega: launch Wasp (80.6%)]")
    assert field(step, "Wasp", "status") == "flying"
    assert "the chance in all is 80.6%" in step.text
    assert step.files["map.png"].startswith(b"\x89PNG")


async def test_a_luck_prompt_survives_a_restart_in_mid_dogfight(overboard):
    await overboard.ok("dice 4 4 | 1 3 | 2\nann> /fighter dogfight crew:Vega target:Hornet")
    await overboard.restart(after=3600)
    await overboard.refused("bob> [Spend Luck]", "belongs to Heroes")
    step = await overboard.ok("dice 6 | 1 | 4\nann> [Spend Luck]")
    assert (field(step, "Hornet", "damage"), field(step, "Krait", "hp"), field(step, "Vega", "luck")) == (1, 4, 2)


async def test_only_those_waited_for_are_pinged_and_reminded(table):
    step = await table.ok("""
        gm> /battle start system:battlestations
        gm> /fighter add ship name:Valiant at:0505 side:Heroes class:Scout
        gm> /fighter add craft name:Wasp ship:Valiant
        gm> /fighter add crew name:Ace ship:Wasp player:ann
        gm> /fighter add crew name:Cog ship:Valiant player:bob
        gm> /fighter add crew name:Doc ship:Valiant player:cat
        cat> /fighter wait
        gm> /gm next
    """)
    assert set(step.pinged) - {"gm"} == {"ann", "cat"}
    await table.refused("bob> /fighter disembark crew:Ace", "Ace belongs to ann")
    step = await table.do("ann> /battle next\nwait 25h")
    assert set(step.pinged) - {"gm"} == {"cat"}
    step = await table.ok("cat> /battle next\ngm> /battle next")
    assert step.state["phase"] == "2"
    step = await table.ok("cat> /fighter wait wanted:false\ngm> /gm next")
    assert set(step.pinged) - {"gm"} == {"ann"}


async def test_a_character_cannot_go_to_an_opponent(table):
    await table.ok(START.format("scramble"))
    step = await table.do("gm> /fighter add crew name:Spy ship:Valiant player:bob")
    assert step.refused
    assert "another side" in step.text


async def test_autocomplete_offers_who_can_act_with_the_chance(scramble):
    offered = await scramble.complete("ann> /fighter launch crew:")
    assert list(offered) == ["Vega", "Okoro"]
    assert offered["Vega"].startswith("Vega · 80.6% · in Wasp")
    assert "16.7%" in offered["Okoro"]
    assert "41.7%" in (await scramble.complete("ann> /fighter launch modifier:2 crew:ok"))["Okoro"]
    assert "no roll" in (await scramble.complete("bob> /fighter disembark crew:"))["Krait"]
    assert await scramble.complete("ann> /fighter dogfight crew:") == {}
    assert list(await scramble.complete("ann> /fighter ship ship:")) == ["Valiant"]
    assert list(await scramble.complete("gm> /fighter add crew ship:")) == ["Valiant", "Marauder"]


async def test_autocomplete_offers_targets_with_the_chance(overboard):
    assert "36.6%" in (await overboard.complete("ann> /fighter dogfight crew:Vega target:"))["Hornet"]
    attacks = await overboard.complete("ann> /fighter attack target:")
    assert list(attacks) == ["Marauder"]
    assert "(Vega)" in attacks["Marauder"]
    assert list(await overboard.complete("ann> /fighter rescue crew:Vega spacewalker:")) == ["Tamsin"]
    assert list(await overboard.complete("ann> /fighter fly craft:")) == ["Wasp"]
    assert list(await overboard.complete("ann> /fighter incoming craft:")) == ["Wasp", "Hornet"]


async def test_autocomplete_shows_where_a_path_ends_and_its_mines(overboard):
    assert list(await overboard.complete("ann> /fighter move crew:Vega path:"))[-1] == "2NW"
    onward = await overboard.complete("ann> /fighter move crew:Vega path:sw")
    assert onward["SW"] == "SW · 80.6% · to 5,5"
    assert onward["SW S"] == "SW S · 35.6% · to 5,6 · mined: Mine"
    assert await overboard.complete("ann> /fighter move crew:Vega path:up") == {}
    assert (await overboard.complete("ann> /fighter fly craft:Wasp direction:"))["SW"] == "SW · to 5,5"


async def test_the_longest_ruling_fits(table):
    def long(name):
        return name.ljust(40, "_")

    ship, craft = long("Ship"), long("Craft")
    mines = "\n".join(f"gm> /fighter add mine name:{long(f'Mine{n}')} at:5,4" for n in range(8))
    crews = "\n".join(f"gm> /fighter add crew name:{long(name)} ship:{craft} hp:99 piloting:20" for name in "AB")
    step = await table.ok(f"""
        gm> /battle start system:battlestations phases:loose
        gm> /gm ruling name:fighter_destroyed_at value:survival-check
        gm> /gm ruling name:mine_dodges value:one-a-phase
        gm> /fighter add ship name:{ship} at:5,5 side:Heroes
        gm> /fighter add craft name:{craft} ship:{ship}
        {crews}
        {mines}
        gm> /gm set unit:{craft} field:status value:flying
        dice {"6 " * 28}
        gm> /fighter move crew:{long("A")} path:N modifier:1 reason:{"*" * 200}
    """)
    assert (field(step, craft, "damage"), field(step, craft, "status")) == (6, "destroyed")
    assert len(step.dice) == 28


SORTIE = {
    **dict.fromkeys(("launch", "patch", "undock"), ("crew",)),
    **dict.fromkeys(("dogfight", "attack"), ("crew", "target")),
    **dict.fromkeys(("land", "dock"), ("crew", "ship")),
    "rescue": ("crew", "spacewalker"),
    "move": ("crew", "path"),
    "fly": ("craft", "direction"),
}


async def suggested_command(table, rng):
    """A command made only of what autocomplete offers, or the end of the phase if it offers nothing."""
    for name in rng.sample(list(SORTIE), 5):
        line = f"gm> /fighter {name}"
        if await table.complete(f"{line} {SORTIE[name][0]}:"):
            for option in SORTIE[name]:
                line += f" {option}:{rng.choice(list(await table.complete(f'{line} {option}:')))}"
            return line
    return "gm> /gm next"


@pytest.mark.parametrize(("scenario", "seed"), [("scramble", 1), ("overboard", 2)])
async def test_a_random_sortie_is_never_refused_and_always_fits_discord(table, scenario, seed):
    rng, step = random.Random(seed), await table.ok(START.format(scenario))
    for name in step.state["units"]:
        step = await table.ok(f"gm> /unit rename unit:{name} name:{name.ljust(40, '_')}")
    for _ in range(25):
        table.queued_dice.faces.extend(rng.choices(range(1, 7), k=12))
        answers = [label for label in step.buttons if label in {"Spend Luck", "Accept", "Dodge", "Allow"}]
        step = await table.ok(f"gm> [{rng.choice(answers)}]" if answers else await suggested_command(table, rng))
    assert step.state["phase"] != "1"
