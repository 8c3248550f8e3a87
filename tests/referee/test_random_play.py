"""What must hold of the record, whatever is played."""

import re

import pytest

from bot.audit.edits import edits
from bot.referee.controls import of_late, wait_buttons
from bot.reminders.schedule import told
from bot.rules.core import Player
from bot.rules.registry import systems
from tests.referee.melee import OWN_EDITS, Melee
from tests.support.panel import referee_in

STEPS = 120


@pytest.fixture(
    params=[(key, strict, three) for key in OWN_EDITS for strict in (True, False) for three in (False, True)],
    ids=lambda param: f"{param[0]}-{'strict' if param[1] else 'loose'}-{2 + param[2]}",
)
async def melee(request, tmp_path):
    """A game that has only two sides is played twice."""
    key, strict, three = request.param
    system = systems()[key]
    async with referee_in(tmp_path) as referee:
        melee = Melee(referee, f"{request.node.name}")
        await melee.open(system, next(iter(system.scenarios)), strict=strict, three=three and system.max_sides > 2)
        yield melee


async def test_whatever_changes_a_unit_or_a_side_outside_the_rules_is_in_audit_edits(melee):
    async for _ in melee.play(STEPS):
        pass
    lines = await melee.referee.store.log.lines(melee.battle.id)
    listed = {int(re.match(r"`(\d+)`", item)[1]) for item in edits(lines)}
    assert sum(made.outside for made in melee.made) > 5
    for before, _, entry, outside in melee.made:
        assert (entry.seq in listed) == (outside or entry.kind == "undo"), entry.action
        if outside and entry.kind in ("command", "answer") and (own := before.side_of(entry.by.id)) is not None:
            assert set(before.players(set(range(len(before.sides))) - {own})) <= set(entry.pings), entry.action


async def test_undo_restores_everything_that_the_voided_entries_changed(melee):
    async for _ in melee.play(STEPS):
        pass
    undos = [made for made in melee.made if made.entry.voids]
    assert undos
    for undo in undos:
        since = [made for made in melee.made if undo.entry.voids[0] <= made.entry.seq < undo.entry.seq]
        then, talk = since[0].before, [made for made in since if made.entry.kind == "table"]
        assert undo.after.game.model_dump_json() == then.game.model_dump_json()
        if all(made.before.standing == made.after.standing for made in talk):
            assert set(undo.after.standing) == set(then.standing)
        if all(made.before.seats == made.after.seats for made in talk):
            assert undo.after.seats == then.seats
    assert await melee.referee.store.battles.get(melee.battle.id) == melee.battle


async def test_every_battle_that_waits_for_someone_can_be_moved_on_by_someone_who_is_told_so(melee):
    async for _ in melee.play(STEPS // 2):
        battle = melee.battle
        assert battle.waits
        for wait in first_waits(battle):
            for nudge in filter(lambda nudge: nudge.player, wait.nudges):
                button = wait_buttons(battle, wait)[0]
                assert await melee.accepts(Player(id=nudge.player, name="due"), button, gm=False), button
        melee.battle, _ = melee.ignored(battle)
        await assert_others_can_pass(melee, melee.battle)
        melee.battle = battle


def first_waits(battle):
    """No phase can end while a prompt is open."""
    return [wait for wait in battle.waits if wait.prompt] or battle.waits


async def assert_others_can_pass(melee, battle):
    for wait in first_waits(battle):
        late = {nudge.player for nudge in wait.nudges}
        others = set(told(battle, wait, role=None)) - late
        assert others or set(battle.players(battle.game.playing)) <= late
        buttons = [control.button for control in of_late(battle) if control.move.wait == wait.key]
        assert buttons
        for user, button in ((user, button) for user in others for button in buttons):
            assert await melee.accepts(Player(id=user, name="waiting"), button, gm=False), button
