"""Suggest, through the real cogs and the worker."""

from dataclasses import replace

import pytest

from bot.computer.search import Thought
from bot.rules.core import Refusal
from bot.rules.core.procedure import Batch
from bot.rules.core.table.deployment import ChooseStart
from tests.cogs.test_panel import use
from tests.support.games import STRICT, battle_of
from tests.support.table import assert_refused

START = "gm> /battle start system:bfg scenario:cruiser-clash\nann> /battle join side:Imperium\n"
SEATED = f"{START}bob> /battle join side:Chaos\n"
MOVING = f"{SEATED}dice 1 6 1\ngm> /gm next\n"  # the Imperium's movement
SUGGEST = "ann> /play\nann> [Suggest]"


def thinking(table, monkeypatch, *outcomes):
    """The worker gives these in turn."""
    left = list(outcomes)

    async def run(*_):
        if isinstance(outcome := left.pop(0), Exception):
            raise outcome
        return outcome

    monkeypatch.setattr(table.bot.worker, "run", run)


async def test_a_suggestion_changes_nothing_until_it_is_confirmed(table):
    await table.ok(MOVING)
    before = await battle_of(table)
    step = await table.ok(SUGGEST)
    assert ("Suggested. " in step.text, step.shown) == (True, "")
    assert {"[Confirm]", "[Back]"} <= set(step.controls)
    assert await battle_of(table) == before

    step = await table.ok("ann> [Confirm]")
    assert (await battle_of(table)).head.seq == before.head.seq + 1
    assert "[Suggest]" in step.controls


@pytest.mark.parametrize(("game", "user"), [(MOVING, "bob"), (MOVING, "cat"), (MOVING, "gm"), (STRICT, "ann")])
async def test_it_is_only_for_whoever_is_due_where_the_computer_can_play(table, game, user):
    step = await table.ok(f"{game}{user}> /play")
    assert "[Suggest]" not in step.controls
    back = next(each for each in step.messages[0].buttons if each.label == "Back")
    forged = replace(back, custom_id=back.custom_id.replace(":back:", ":suggest:"))
    assert_refused(await use(table, user, step.messages[0], forged), "I have no move to suggest")


async def test_a_gm_may_ask_for_an_empty_side(table):
    await table.ok(f"{START}dice 1 1 6\ngm> /gm next")
    assert "Suggested. " in (await table.ok("gm> /play\ngm> [Suggest]")).text


async def test_one_that_play_has_overtaken_is_refused(table):
    await table.ok(f"{MOVING}{SUGGEST}\ngm> /gm next")
    await table.refused("ann> [Confirm]", "Play has moved on")


async def test_a_gm_turns_it_off_in_a_running_battle_and_on_again(table):
    await table.ok(f"{MOVING}ann> /play")
    assert "Suggest is off" in (await table.ok("gm> /gm setup suggest:False")).text
    step = await table.refused("ann> [Suggest]", "A GM has turned Suggest off")
    assert "[Suggest]" not in step.controls
    assert "[Suggest]" in (await table.ok("gm> /gm setup suggest:True\nann> /play")).controls


async def test_a_busy_worker_is_explained(table, monkeypatch):
    await table.ok(MOVING)
    monkeypatch.setattr(table.bot.worker, "queued", 24)
    step = await table.refused(SUGGEST, "too busy to suggest")
    assert (step.shown, "[Suggest]" in step.controls) == ("", True)


async def test_a_fault_in_the_thinking_is_explained_and_logged(table, monkeypatch):
    await table.ok(f"{MOVING}ann> /play")
    thinking(table, monkeypatch, fault := ValueError("no idea"))
    await table.refused("ann> [Suggest]", "could not work out a move", faulty=True)
    assert table.take_errors() == [fault]


async def test_an_action_with_no_steps_or_button_is_confirmed_only_as_it_was_shown(table, monkeypatch):
    shown, other = (
        Thought(Batch(headline=name, actions=(ChooseStart(side=0, first=False),)), "Why not.") for name in "AB"
    )
    await table.ok(SEATED)
    thinking(table, monkeypatch, shown, other, shown, Refusal("Busy."), shown, shown)
    await table.refused(f"{SUGGEST}\nann> [Confirm]", "not open now")
    await table.refused(f"{SUGGEST}\nann> [Confirm]", "too busy")
    assert (await battle_of(table)).game.table.second == ()
    await table.ok(f"{SUGGEST}\nann> [Confirm]")
    assert (await battle_of(table)).game.table.second == (0,)
