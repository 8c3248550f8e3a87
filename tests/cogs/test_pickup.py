import pytest

from tests.support.games import LOOSE, battle_of, hits
from tests.support.table import OVERTAKEN, assert_refused

PICKUP = "ann> /ram rammer:Lunar target:Murder distance:22 facing:side"


async def test_the_seal_and_the_odds_come_before_any_roll(table):
    step = await table.ok(PICKUP)
    assert (step.dice, step.buttons, table.board()) == ([], ["Roll", "Edit ships"], None)
    assert "Seal" in step.text
    assert "25.9%" in step.text
    await table.refused("bob> [Roll]", "Lunar belongs to Attacker")
    await table.ok("dice 1 1 1 1 | 6 6 6\nann> [Roll]")
    await table.refused("ann> [Roll]", OVERTAKEN)
    await table.refused("ann> [Edit ships] target_hits:3", "rolled or replaced")


async def test_the_form_edits_the_ships_all_or_nothing(table):
    step = await table.do(f"{PICKUP}\nann> [Edit ships] target_hits:3 rammer_leadership:banana")
    assert hits(assert_refused(step, "“banana” will not do"), "Murder") == 8
    step = await table.ok("ann> [Edit ships] target_hits:3 rammer_leadership:10")
    assert hits(step, "Murder") == 3
    assert "50%" in step.text


async def test_the_opponent_answers_for_the_target_and_is_never_reminded(table):
    step = await table.ok(f"{PICKUP} opponent:bob\ndice 3 4 3 4 | 2 3 3\nann> [Roll]")
    assert step.pinged == ["bob"]
    await table.refused("ann> [Take it]", "belongs to Defender")
    assert (await table.do("wait 100h")).pinged == []
    await table.ok("bob> [Take it]")


async def test_twins_are_lettered(table):
    step = await table.ok("ann> /ram rammer:lunar target:LUNAR distance:22 facing:side")
    assert list(step.state["units"]) == ["Lunar A", "Lunar B"]


async def test_a_repeat_within_the_hour_links_to_the_earlier_attempt(table):
    first = await table.ok(f"{PICKUP}\ndice 1 1 1 1 | 6 6 6\nann> [Roll]")
    assert f"/{first.messages[0].id})" in (await table.ok(f"wait 59m\n{PICKUP}")).text
    assert "Earlier attempts" not in (await table.ok(f"wait 61m\n{PICKUP}")).text


async def test_a_battle_replaces_a_pickup(table):
    offered = (await table.ok(PICKUP)).messages[0]
    assert "Lunar" not in (await table.ok(LOOSE)).state["units"]
    assert_refused(await table.click("ann", offered, "Roll"), OVERTAKEN)
    await table.refused(PICKUP, "no unit called “Lunar”")


async def test_undoing_a_pickup_does_not_hide_its_rolls(table):
    await table.ok(PICKUP)
    rolls = [
        await table.ok("dice 1 1 1 1 | 6 6 6\nann> [Roll]"),
        await table.ok("ann> /battle undo\ndice 1 1 1 1 | 6 6 6\nann> [Roll]"),
    ]
    assert "(undone)" in rolls[1].text
    step = await table.ok(f"ann> /roll dice:d6\n{PICKUP}")
    assert all(f"/{roll.messages[0].id})" in step.text for roll in rolls)


ASKED = f"{PICKUP} opponent:bob\ndice 3 4 3 4 | 2 3 3\nann> [Roll]\n"


@pytest.mark.parametrize("line", ["cat> /skindance dancer:Nial target:Omega", "gm> /battle start system:mayday"])
async def test_one_that_awaits_an_answer_stands_for_an_hour_against_strangers(table, line):
    await table.refused(f"{ASKED}wait 59m\n{line}", "waiting for Defender to answer, and stands for 1 more minute.")
    assert "Lunar" not in (await table.ok(f"wait 2m\n{line}")).state["units"]


async def test_its_own_players_may_replace_it_at_once(table):
    assert "Nial" in (await table.ok(f"{ASKED}bob> /skindance dancer:Nial target:Omega")).state["units"]


@pytest.mark.parametrize("side", ["Attacker", "Defender"])
@pytest.mark.parametrize("how", ["bob> /battle join side:{}\nann> [Agree]", "gm> /gm player assign player:bob side:{}"])
async def test_a_caller_who_holds_both_sides_gives_up_the_one_that_is_joined(table, how, side):
    assert "ann gives it up" in (await table.ok(f"{PICKUP}\n{how.format(side)}")).text
    seats = [[player.name for player in players] for players in (await battle_of(table)).seats]
    assert seats == ([["bob"], ["ann"]] if side == "Attacker" else [["ann"], ["bob"]])
