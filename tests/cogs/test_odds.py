import pytest

from cogs.odds import asking

BEAM = "ann> /odds beam group:Corvette target:Scout range:3"


async def test_every_command_answers_privately_with_a_chart_and_needs_no_battle(table):
    for command, expected in {
        "ram rammer:Cobra target:Iconoclast distance:5 facing:side manoeuvre:normal": "Impact: 52.2%",
        "fire bfg ship:Gothic target:Sword distance:20 arc:left facing:side": "Target lost: 68.8%",
        "skindance dancer:White Star target:Omega escorts:2": "It dances: 33.3%",
        "fire acta attacker:Omega target:Aurora Starfury dice:2": "Target lost",
        "dogfight acta flight:Nial enemy:Nial": "They stay locked: 16.7%",
        "dogfight battlestations skill:2 enemy_skill:2": "To tie: 11.3%",
        "fighter check:move path:2N skill:4": "It passes: 16.7%",
        "beam group:Corvette target:Scout range:3": "Miss: 50%",
        "missile ship:Corsair target:Scout": "Miss: 41.7%",
    }.items():
        step = await table.ok(f"ann> /odds {command}")
        (message,) = step.messages
        assert expected in step.text
        assert (message.ephemeral, step.buttons) == (True, ["Share"])
        assert step.files["odds.png"].startswith(b"\x89PNG")


async def test_share_posts_the_same_figures_even_once_they_are_forgotten(table):
    private = await table.ok(BEAM)
    shared = await table.ok("ann> [Share]")
    assert not shared.messages[0].ephemeral
    assert (shared.embeds[0].fields, shared.files) == (private.embeds[0].fields, private.files)
    await table.restart()
    asking._RECENT.clear()  # noqa: SLF001
    late = await table.click("ann", private.messages[0], "Share")
    assert (late.embeds[0].fields, late.files, late.messages[0].ephemeral) == (private.embeds[0].fields, {}, False)


async def test_a_battle_lends_its_units_in_any_phase_and_nothing_is_rolled_or_logged(table):
    await table.ok("gm> /battle start system:mayday scenario:pirate-chase")
    battle = await table.bot.referee.battle(table.channel.id)
    ours, theirs = (next(battle.game.of_side(side)).name for side in (0, 1))
    state, log = await table.state(), await table.bot.store.log.lines(battle.id)
    step = await table.ok(f"dice 1 2 3\ncat> /odds beam group:{ours} target:{theirs} range:2")
    assert f"fires on {theirs}" in step.text
    assert list(table.queued_dice.faces) == [1, 2, 3]
    assert (await table.state(), await table.bot.store.log.lines(battle.id)) == (state, log)
    offered = await table.complete(f"ann> /odds beam group:{ours} target:")
    assert [name for name, label in offered.items() if not label.endswith("class")] == [theirs]
    assert "Scout" in offered
    assert "fires on Scout" in (await table.ok(f"ann> /odds beam group:{ours} target:Scout range:2")).text
    assert "Nial A" in (await table.ok("ann> /odds dogfight acta flight:Nial enemy:Nial")).text


async def test_refusals_come_back_from_the_worker_and_say_what_to_do(table):
    for command, advice in {
        "ram rammer:Lunr target:Murder distance:20 facing:side": "Lunar",
        "beam group:Corvette target:Scout": "range option",
        "skindance dancer:Omega target:Nova": "cannot skin dance",
        "fighter check:attack target:Hulk": "Name the crew",
        "fighter check:launch crew:Nobody": "Nobody",
    }.items():
        step = await table.do(f"ann> /odds {command}")
        assert step.refused
        assert advice in step.text


@pytest.mark.parametrize(
    ("typing", "offered", "left_out"),
    [
        ("skindance dancer:", "White Star", "Omega"),
        ("skindance dancer:Nial target:", "Omega", "Nial"),
        ("dogfight acta flight:", "Nial", "Omega"),
        ("fire acta attacker:sharlin weapon:neu", "Neutron Laser (fore)", "Fusion Cannon (fore)"),
    ],
)
async def test_autocomplete_offers_the_classes_that_suit(table, typing, offered, left_out):
    found = await table.complete(f"ann> /odds {typing}")
    assert (offered in found, left_out in found) == (True, False)


@pytest.mark.parametrize(
    ("key", "scenario", "asked", "answer"),
    [
        ("bfg", "ramming-speed", "order ship:Agrippa order:lock-on", "91.7%"),
        ("mayday", "pirate-chase", "boost group:Corsair", "%"),
    ],
)
async def test_an_action_that_rolls_has_a_twin_made_from_its_declaration(table, key, scenario, asked, answer):
    step = await table.ok(f"gm> /battle start system:{key} scenario:{scenario}\ncat> /odds {asked}")
    assert answer in step.text
    assert (step.shown, step.dice) == ("", [])
