"""What must hold of the record, whatever is played."""

import re

import pytest

from bot.audit.edits import edits
from bot.referee.layout import wait_buttons
from bot.reminders.schedule import told
from bot.rules.core import Player
from bot.rules.registry import systems
from tests.support.panel import referee_in
from tests.support.random_play import RandomPlay, passes

STEPS = 100
WAYS = {"tap": 8, "fumble": 3, "press": 5, "finish": 3, "undo": 3, "stay_away": 1, "change_seats": 1}
WAYS |= {"edit": 5, "add": 2, "hand_over": 1, "capture": 0.5, "force_next": 0.5, "jump": 0.5}


@pytest.fixture(
    params=[(key, strict, three) for key in systems() for strict in (True, False) for three in (False, True)],
    ids=lambda param: f"{param[0]}-{'strict' if param[1] else 'loose'}-{2 + param[2]}",
)
async def play(request, tmp_path):
    """A game that has only two sides is played twice."""
    key, strict, three = request.param
    async with referee_in(tmp_path) as referee:
        play = RandomPlay(referee, systems()[key], request.node.name, three=three)
        await play.begin(strict=strict)
        await play.add_units()
        await play.end_set_up()
        yield play


async def test_whatever_changes_a_unit_or_a_side_outside_the_rules_is_in_audit_edits(play):
    async for _ in play.play(STEPS, **WAYS):
        pass
    lines = await play.referee.store.log.lines(play.battle.id)
    listed = {int(re.match(r"`(\d+)`", item)[1]) for item in edits(lines)}
    assert sum(made.outside for made in play.made) > 5
    for before, _, entry, outside in play.made:
        assert (entry.seq in listed) == (outside or entry.kind == "undo"), entry.action
        if outside and entry.kind in ("command", "answer") and (own := before.side_of(entry.by.id)) is not None:
            assert set(before.players(set(range(len(before.sides))) - {own})) <= set(entry.pings), entry.action


async def test_undo_restores_everything_that_the_voided_entries_changed(play):
    for _ in range(3):
        async for _ in play.play(STEPS * 2 // 3, regret=6, **WAYS):
            pass
        if undos := [made for made in play.made if made.entry.voids]:
            break
    assert undos
    for undo in undos:
        since = [made for made in play.made if undo.entry.voids[0] <= made.entry.seq < undo.entry.seq]
        then, talk = since[0].before, [made for made in since if made.entry.kind == "table"]
        assert undo.after.game.model_dump_json() == then.game.model_dump_json()
        if all(made.before.standing == made.after.standing for made in talk):
            assert set(undo.after.standing) == set(then.standing)
        if all(made.before.seats == made.after.seats for made in talk):
            assert undo.after.seats == then.seats
    assert await play.referee.store.battles.get(play.battle.id) == play.battle


async def test_every_battle_that_waits_for_someone_can_be_moved_on_by_someone_who_is_told_so(play):
    async for _ in play.play(STEPS // 2, **WAYS):
        battle = play.battle
        assert battle.waits
        for wait in first_waits(battle):
            for nudge in filter(lambda nudge: nudge.player, wait.nudges):
                button = wait_buttons(battle, wait)[0]
                assert await play.accepts(Player(id=nudge.player, name="due"), button, gm=False), button
        play.battle, _ = play.ignored(battle)
        await assert_others_can_pass(play, play.battle)
        play.battle = battle


def first_waits(battle):
    """No phase can end while a prompt is open."""
    return [wait for wait in battle.waits if wait.prompt] or battle.waits


async def assert_others_can_pass(play, battle):
    for wait in first_waits(battle):
        late = {nudge.player for nudge in wait.nudges}
        others = set(told(battle, wait, role=None)) - late
        assert others or set(battle.players(battle.game.playing)) <= late
        buttons = [control.button for control in passes(battle) if control.move.wait == wait.key]
        assert buttons
        for user, button in ((user, button) for user in others for button in buttons):
            assert await play.accepts(Player(id=user, name="waiting"), button, gm=False), button
