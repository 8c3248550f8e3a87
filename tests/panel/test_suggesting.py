"""Suggestions on the panel's screens, with no Discord in between."""

from dataclasses import replace

import pytest

from bot.computer.advice import advise
from bot.computer.search import Thought
from bot.panel.place import Place
from bot.panel.screen import screen_message
from bot.panel.suggesting import ending_screen, followed, suggestion_screen
from bot.referee.moves.play import PlayAction
from bot.referee.moves.start import Start
from bot.rules.acta.table.fire import FireEverything
from bot.rules.core.phases import Done
from bot.rules.core.table.deployment import Deploy, RollTable
from bot.rules.registry import systems
from tests.support.arena import SCENARIOS
from tests.support.limits import assert_message_fits
from tests.support.panel import PLAYERS, Sitting, panel_of, referee_in, taps_on


@pytest.fixture
async def sitting(tmp_path):
    async with referee_in(tmp_path) as referee:
        yield Sitting(referee, 1)


def advice(panel):
    battle, context = panel.battle, panel.chooser.context
    return advise(battle.system_key, battle.game, context.actor, panel.advised(), {}, context.standing)


def confirm(panel, screen, action=None):
    assert_message_fits(screen_message(screen, lambda verb, place: f"{verb}:{hash(str(place))}"))
    verb, place, _ = next(tap for label, *tap in taps_on(screen) if label == "Confirm")
    return followed(panel, action, place) if verb == "follow" else panel.tap(verb, place)


@pytest.mark.parametrize(("key", "scenario"), SCENARIOS.items())
async def test_suggest_and_confirm_alone_play_a_battle_to_its_end(sitting, key, scenario):
    await sitting.start(systems()[key], scenario, turns=1)
    while sitting.battle.live:
        assert sitting.battle.head.seq < 200, "the game is going nowhere"
        player = sitting.due[0]
        if requests := sitting.battle.requests:
            player = PLAYERS[requests[0].needs[0]]
        panel = replace(panel_of(sitting.battle, player), suggests=True)
        if ending := ending_screen(panel):
            await sitting.make(player, confirm(panel, ending))
            continue
        first = panel.show(Place())
        assert (first.keys[0].label, first.fits) == ("Suggest", True)
        action, why = advice(panel)
        screen = suggestion_screen(panel, action, why)
        assert f"Suggested. {why}" in (*screen.lines, screen.caption)
        entry = await sitting.make(player, confirm(panel, screen, action))
        assert entry.action == action.pack() or {"hash", "hashes"} & set(entry.action), "unless it is sealed"


async def test_a_value_on_no_menu_and_an_option_that_is_no_step_are_kept_and_can_be_changed(sitting):
    await sitting.start(systems()["acta"], "first-contact")
    await sitting.make(PLAYERS[0], PlayAction(action=RollTable()))
    panel, unit = panel_of(sitting.battle, PLAYERS[0]), next(iter(sitting.battle.game.of_side(0)))
    action = Deploy(unit=unit.name, at=f"{unit.pose.x + 0.3:g},{unit.pose.y:g}", heading=unit.pose.heading + 7)
    screen = suggestion_screen(panel, action, "Why not.")
    assert screen.chart is not None
    assert [key.label for key in screen.keys] == ["Options", "Confirm", "Back"]
    assert confirm(panel, screen).move.action == action


async def test_one_who_plays_both_sides_is_told_to_pass_only_when_neither_has_more_to_do(sitting, monkeypatch):
    ann = PLAYERS[0]
    await sitting.make(ann, Start(system="bfg", scenario="cruiser-clash", seats=((ann,), (ann,))))
    thoughts = [(Done(), "Nothing."), (RollTable(), "Something.")]
    monkeypatch.setattr("bot.computer.advice.think", lambda *given: Thought(*thoughts[given[3].side]))
    assert advice(panel_of(sitting.battle, ann)).action == RollTable()


async def test_a_preview_of_sealed_fire_shows_the_orders_and_not_their_hashes(sitting):
    await sitting.start(systems()["acta"], "first-contact")
    while not isinstance((thought := advice(panel := panel_of(sitting.battle, sitting.due[0]))).action, FireEverything):
        assert sitting.battle.head.seq < 200, "nobody fired everything"
        await sitting.make(sitting.due[0], PlayAction(action=thought.action))
    _, *orders = suggestion_screen(panel, *thought).lines
    assert orders
    assert all(" fires " in line for line in orders)
