"""Doing things in another order gets round no rule."""

from tests.support.games import LOOSE


async def test_a_ship_that_has_fired_takes_no_order_that_halves_its_guns(table):
    await table.ok(f"{LOOSE}bob> /bfg standing brace:never")
    await table.ok("dice 1 1 1 1 1\nann> /bfg fire ship:Agrippa target:Unclean distance:20 arc:left facing:side")
    await table.refused("ann> /bfg order ship:Agrippa order:aaf", "halves its guns")


async def test_a_craft_is_not_launched_in_the_turn_that_it_is_recovered(table):
    await table.ok("""
        gm> /battle start system:mayday scenario:fleet-action phases:loose
        gm> /mayday launch craft:Wasp 1
        gm> /mayday recover craft:Wasp 1 carrier:Zenith
    """)
    await table.refused("gm> /mayday launch craft:Wasp 1", "only just come aboard")


async def test_a_dancer_fires_no_anti_fighter(table):
    await table.ok("""
        gm> /battle start system:acta scenario:close-quarters phases:loose
        gm> /acta add name:Flak class:White Star side:ISA traits:Anti-Fighter 2
        dice 6
        gm> /skindance dancer:Flak target:Lexington
    """)
    await table.refused("gm> /acta antifighter ship:Flak flight:Fury 1", "only its host")
