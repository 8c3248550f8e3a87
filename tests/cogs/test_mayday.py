import pytest

from bot.rules.mayday import SYSTEM

START = """
    gm> /battle start system:mayday sides:Raiders, Navy phases:{phases} map:{grid}
    ann> /battle join side:Raiders
    bob> /battle join side:Navy
"""


async def start(table, phases="loose", grid="bands"):
    await table.ok(START.format(phases=phases, grid=grid))


async def test_a_ship_takes_every_option(table):
    await start(table)
    step = await table.ok(
        "gm> /mayday add name:Jack at:-2 class:Scout side:Navy velocity:+1 armour:3 beams:false missiles:true "
        "escort:true pilot:998C7B Pilot-2 gunner:8 engineer:9 crew:12 tactics:2 prize:true count:2"
    )
    wanted = {"at": "-2", "velocity": "+1", "armour": 3, "beams": False, "missiles": True, "escort": True}
    wanted |= {"pilot": 11, "gunner": 8, "engineer": 9, "astrogator": 12, "tactics": 2, "prize": True}
    assert wanted.items() <= step.state["units"]["Jack 2"].items()
    assert "100 tons" in (await table.complete("ann> /mayday add name:X at:0 class:sco"))["Scout"]


async def test_groups_craft_and_bodies(table):
    await start(table)
    await table.ok("""
        ann> /mayday add name:Mother at:1 class:Corvette tactics:2
        ann> /mayday add name:Far at:5 class:Corvette
        ann> /mayday add name:Wasp at:0 class:Fighter carrier:Mother
        bob> /mayday body name:Rock kind:asteroid at:4 velocity:-1 jump_limit:2
    """)
    assert list(await table.complete("ann> /mayday launch craft:")) == ["Wasp"]
    await table.ok("ann> /mayday launch craft:Wasp")
    assert list(await table.complete("ann> /mayday join ship:Wasp group:")) == ["Mother"]
    assert (await table.ok("ann> /mayday join ship:Wasp group:Mother")).state["units"]["Wasp"]["group"] == "Mother"
    assert list(await table.complete("ann> /mayday split ship:")) == ["Mother", "Wasp"]
    assert (await table.ok("ann> /mayday split ship:Wasp")).state["units"]["Wasp"]["group"] is None
    assert list(await table.complete("ann> /mayday recover craft:Wasp carrier:")) == ["Mother"]
    await table.ok("ann> /mayday recover craft:Wasp carrier:Mother")
    units = (await table.ok("ann> /mayday surrender ship:Mother")).state["units"]
    assert (units["Wasp"]["status"], units["Rock"]["jump_limit"]) == ("surrendered", 2)


async def test_autocomplete_shows_where_each_burn_ends(table):
    await start(table, grid="hexes")
    await table.ok("ann> /mayday add name:A at:5,3 qsp:S-AL22 velocity:S\nbob> /mayday add name:B at:5,9 qsp:A-BS11")
    burns = await table.complete("ann> /mayday move group:A thrust:")
    assert (len(burns), burns["2S"]) == (19, "2S · ends at 5,6 · 3 from B · close")
    assert next(iter(await table.complete("ann> /mayday move group:A thrust:6,3"))) == "NE"
    assert "50%" in (await table.complete("ann> /mayday boost group:"))["A"]
    await table.ok("dice 4 4 4\nann> /mayday boost group:A modifier:2 reason:a fine ship")
    assert "3S" in await table.complete("ann> /mayday move group:A thrust:3")
    await table.ok("ann> /mayday move group:A thrust:3S")
    assert await table.complete("ann> /mayday move group:") == {}


async def test_autocomplete_shows_each_targets_chance(table):
    await start(table)
    await table.ok("""
        ann> /mayday add name:A at:0 class:Corsair
        bob> /mayday add name:Far at:9 qsp:A-BS11
        bob> /mayday add name:Mid at:3 qsp:A-BS11
        bob> /mayday add name:Near at:2 qsp:EC-DU55
        bob> /mayday stance group:Mid stance:fleeing
    """)
    assert list(await table.complete("ann> /mayday fire group:")) == ["A"]
    targets = await table.complete("ann> /mayday fire group:A target:")
    assert set(targets) == {"Mid", "Near"}
    assert targets["Mid"].startswith("Mid · 91.7% to hit (2D ≤ 10)")
    assert list(await table.complete("ann> /mayday missile ship:A target:")) == ["Near", "Mid", "Far"]
    assert list(await table.complete("bob> /mayday jump ship:")) == ["Mid"]
    assert await table.complete("ann> /mayday fire group:Nobody target:") == {}


@pytest.mark.parametrize("order", ["", "chance:10", "ship:B"])
async def test_a_standing_order_given_during_return_fire_takes_the_open_shot(table, order):
    await start(table, "strict")
    step = await table.ok("""
        ann> /mayday add name:A at:0 qsp:P-DA42
        bob> /mayday add name:B at:2 qsp:P-DA42
        gm> /gm next
        ann> /battle next
        dice 6 6
        ann> /mayday fire group:A target:B
        ann> /battle next
    """)
    assert step.state["phase"] == "return-fire"
    step = await table.ok(f"dice 6 5\nbob> /mayday standing {order}")
    assert (step.state["phase"], step.dice) == ("launch", [6, 5])


async def test_a_standing_order_returns_fire_without_a_ping(table):
    await start(table, "strict")
    await table.ok("""
        ann> /mayday add name:A at:0 qsp:P-DA42
        bob> /mayday add name:B at:2 qsp:P-DA42
        bob> /mayday standing
        gm> /gm next
        ann> /battle next
        dice 6 6
        ann> [A → B 91.7%]
    """)
    step = await table.ok("dice 6 5\nann> [Done with phase]")
    assert (step.state["phase"], step.dice, list(step.pinged)) == ("launch", [6, 5], [])
    assert "no standing answer" in (await table.ok("bob> /mayday standing return_fire:ask")).text


@pytest.mark.parametrize("scenario", SYSTEM.scenarios)
async def test_a_scenario_opens_with_a_map_and_its_hint_works(table, scenario):
    await table.ok(f"ann> /battle start system:mayday scenario:{scenario} phases:loose")
    await table.ok(f"ann> /battle join side:{SYSTEM.scenarios[scenario].sides[0]}")
    assert "burns" in (await table.ok(f"ann> {SYSTEM.scenarios[scenario].hint}")).text
    assert table.board().files["map.png"].startswith(b"\x89PNG")


async def test_the_chase_can_be_finished_with_buttons_alone(table):
    table.queued_dice.faces.extend([4] * 500)  # point-blank shots hit, and disable the jump drive
    await table.ok("ann> /battle start system:mayday scenario:pirate-chase\nann> [Join Pirates]\nbob> [Join Traders]")
    await table.ok("ann> [Done with phase]\nbob> [Done with phase]")
    for _ in range(200):
        state, labels = await table.state(), [button.label for button in table.board().buttons]
        if "End the battle" in labels:
            break
        player = "ann" if (state["side"] == "Pirates") != (state["phase"] == "return-fire") else "bob"
        useful = (label for label in labels if "→" in label or "jump" in label)
        await table.ok(f"{player}> [{next(useful, 'Done with phase')}]")
    await table.ok("ann> [End the battle]")
    assert "victory for Pirates" in (await table.ok("bob> [Agree]")).text
