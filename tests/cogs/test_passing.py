"""Passing several phases at once gives up nothing silently."""

import pytest

from bot.rules.registry import systems


async def opened(table, key, phase):
    scenario = next(iter(systems()[key].scenarios.values()))
    await table.ok(f"gm> /battle start system:{key} scenario:{scenario.id}")
    await table.ok(f"ann> /battle join side:{scenario.sides[0]}\nbob> /battle join side:{scenario.sides[1]}")
    await table.ok(f"gm> /gm next\ngm> /gm phase to:{phase}")


@pytest.mark.parametrize(
    ("key", "phase", "passed"),
    [
        ("acta", "movement", "movement, attack and end"),
        ("battlestations", "1", "1, 2, 3, 4, 5 and 6"),
        ("bfg", "movement", "movement, shooting, ordnance and end"),
        ("mayday", "movement", "movement, beams, launch and orders"),
    ],
)
async def test_the_channel_is_told_which_phases_are_given_up(table, key, phase, passed):
    await opened(table, key, phase)
    assert f"phases {passed}." in (await table.ok("ann> [Done with my turn]")).shown


async def test_the_board_shows_a_pass_until_acting_takes_it_back(table):
    await opened(table, "battlestations", "1")
    await table.ok("ann> [Done with my turn]")
    assert "Heroes, until phase 1" in table.board().text
    offer = next(button for button in table.board().buttons if ":o" in button.target)
    assert "takes back the pass of Heroes" in (await table.click("ann", table.board(), offer.label)).shown
    assert "until phase" not in table.board().text
