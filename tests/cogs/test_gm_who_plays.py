"""A GM with a seat is asked, privately, before anything outside /gm uses their powers."""

import pytest

from tests.support.games import CONTACT, FLEETS, MISS, battle_of
from tests.support.table import OVERTAKEN, assert_refused

START = "cat> /battle start system:bfg sides:Navy, Chaos"
PLAYING = f"{START}{FLEETS}gm> /gm next\n".replace("ann>", "gm>")
ASKS = "Use your power as a GM?"


def by_gm(script):
    return script.replace("ann>", "gm>")


@pytest.mark.parametrize(
    ("before", "line"),
    [
        (by_gm(CONTACT), "[Take it]"),
        (by_gm(CONTACT), "[Always take it]"),
        (f"{by_gm(MISS)}gm> /battle undo\n", "[Agree]"),
        ("gm> /battle end\n", "[Agree]"),
        ("dan> /battle join side:Chaos\n", "[Refuse]"),
        ("", "/unit set unit:Unclean field:hits value:1"),
        ("", "/bfg damage ship:Unclean points:1"),
        ("", "/bfg add name:Late class:Cobra"),
        ("", "/bfg standing brace:never side:Chaos"),
        ("", "/unit import file:fleet.csv"),
    ],
)
async def test_nothing_happens_until_they_say_so_and_then_only_once(table, before, line):
    await table.ok(PLAYING + before, files={"fleet.csv": b"name,class\nLate,Lunar\n"})
    battle = await battle_of(table)
    asked = await table.refused(f"gm> {line}", ASKS)
    assert (await battle_of(table), asked.dice) == (battle, [])
    assert all(post.ephemeral for post in asked.messages)

    await table.restart()
    done = await table.ok("gm> [Do it as GM]")
    assert "Done by gm, as GM" in done.text
    assert not done.messages[0].ephemeral
    assert_refused(await table.click("gm", asked.messages[-1], "Do it as GM"), OVERTAKEN)


async def test_the_question_lapses_when_anything_else_happens(table):
    await table.refused(f"{PLAYING}gm> /bfg damage ship:Unclean points:1", ASKS)
    await table.refused("bob> /roll dice:d6\ngm> [Do it as GM]", OVERTAKEN)


async def test_what_a_player_may_do_is_done_as_a_player(table):
    assert "as GM" not in (await table.ok(PLAYING + by_gm(MISS))).text
    assert "gm asks to end the battle" in (await table.ok("gm> /battle end")).text


async def test_what_no_gm_could_do_is_refused_for_its_own_reason(table):
    step = await table.refused(f"{PLAYING}gm> /unit set unit:Unclean field:hits value:banana", "Type a whole number")
    assert step.buttons == []


async def test_gm_commands_and_a_gm_with_no_seat_are_never_asked(table):
    await table.ok(f"{PLAYING}gm> /gm set unit:Unclean field:hits value:7")
    await table.ok("gm> /battle leave\ngm> /unit set unit:Unclean field:hits value:6")


async def test_the_panel_asks_too(table):
    await table.ok(f"{PLAYING}bob> /battle leave\ngm> /battle next to:movement\ngm> /play")
    await table.refused("gm> [Done with phase]", ASKS)
    assert (await table.ok("gm> [Do it as GM]")).state["phase"] == "shooting"
