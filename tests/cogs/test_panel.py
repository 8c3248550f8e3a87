"""Playing by taps, through the real cogs."""

from dataclasses import replace

import pytest

from bot.rules.registry import systems
from tests.support.games import CONTACT, LOOSE, STRICT, battle_of
from tests.support.table import OVERTAKEN, assert_refused

TO_DISTANCE = """
    ann> /play
    ann> [Action: Ram]
    ann> [Manoeuvre: Collision]
"""
TO_CONFIRM = f"{TO_DISTANCE}ann> [Distance: 20 cm]\nann> [Facing: side]\n"
HITS = "dice 3 4 3 4 | 2 3 3\n"


async def entries(table):
    return (await battle_of(table)).head.seq


async def use(table, user, post, control):
    """Send a control as a client could, whether or not its message has it."""
    message = table.env.backend.get_message(post.channel_id, post.id)
    step = await table.watch(table.use(table.server.member(user), message, control), table.channel)
    table.check()
    return step


@pytest.mark.parametrize("key", systems())
async def test_play_sets_a_battle_up_in_five_taps(table, key):
    system = systems()[key]
    scenario = next(iter(system.scenarios.values()))
    step = await table.ok(f"""
        ann> /play
        ann> [Game: {system.title}]
        ann> [Scenario: {scenario.title}]
        ann> [Side: {scenario.sides[1]}]
        ann> [Player: bob]
        ann> [Confirm]
    """)
    battle = await battle_of(table)
    assert [[player.name for player in seat] for seat in battle.seats] == [["bob"], ["ann"]]
    assert (battle.game.settings["idle_phases"], step.pinged) == ("skip", ["bob"])
    assert "[Done with phase]" in step.controls


async def test_nothing_is_public_or_logged_until_confirm(table):
    await table.ok(STRICT)
    before = await entries(table)
    step = await table.ok(TO_CONFIRM)
    assert "Agrippa tries to collide with Unclean" in step.text
    assert "% to strike" in step.text
    assert (step.shown, await entries(table)) == ("", before)

    step = await table.ok(f"{HITS}ann> [Confirm]")
    assert "20 cm from Unclean" in step.shown
    assert "Waiting for Chaos" in step.text
    assert (step.due, await entries(table)) == (["bob"], before + 1)


async def test_back_passes_over_a_step_that_had_one_answer(table):
    await table.ok(f"{STRICT}{TO_DISTANCE}")
    assert "[Manoeuvre: Collision]" in (await table.ok("ann> [Back]")).controls


@pytest.mark.parametrize("typed", ["22", "22 cm", "22,0CM"])
async def test_any_other_number_is_typed(table, typed):
    step = await table.ok(f"{STRICT}{TO_DISTANCE}ann> [Other…] distance:{typed}")
    assert "Distance: 22" in step.text


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("far", "Type a number"), ("9in", "in cm"), ("1 5", "Type a number"), ("-3", "Type a number"), ("90", "at best")],
)
async def test_a_bad_number_is_refused_on_its_own_step(table, typed, reason):
    step = await table.refused(f"{STRICT}{TO_DISTANCE}ann> [Other…] distance:{typed}", reason)
    assert "[Distance: 20 cm]" in step.controls


async def test_a_panel_works_after_a_restart_with_a_draft_too_long_for_an_id(table):
    reason = "the admiral insisted " * 8
    await table.ok(f"{STRICT}{TO_CONFIRM}ann> [Options: Modifier]\nann> [Modifier: 1]")
    await table.ok(f"ann> [Options: Reason]\nann> [Type…] reason:{reason}")
    await table.restart()
    assert reason.strip() in (await table.ok(f"{HITS}ann> [Confirm]")).text


async def test_a_panel_that_play_has_overtaken_only_redraws(table):
    (panel,) = (await table.ok(f"{STRICT}{TO_CONFIRM}")).messages
    await table.ok("ann> /battle next")
    before, step = await entries(table), await table.click("ann", panel, "Confirm")
    assert "Play has moved on" in step.text
    assert "shooting" in step.text
    assert (step.refused, step.dice, step.shown, await entries(table)) == (True, [], "", before)


@pytest.mark.parametrize("value", ['"Agrippa"', '"Nobody"', "null", "[1]", "#1", "{"])
async def test_a_forged_target_is_refused(table, value):
    await table.ok(f"{LOOSE}bob> /bfg add name:Deathblade class:Murder")
    (panel,) = (await table.ok(TO_DISTANCE)).messages
    target, before = next(each for each in panel.buttons if each.menu == "Target"), await entries(table)
    step = await use(table, "ann", panel, replace(target, value=value))
    assert "That choice is not open now" in step.text
    assert (step.refused, step.shown, await entries(table)) == (True, "", before)


async def test_a_long_list_is_paged(table):
    step = await table.ok(f"{LOOSE}ann> /bfg add name:Viper class:Cobra count:30 leadership:8\nann> /play")
    first = {each for each in step.controls if each.startswith("[Ship")}
    second = {each for each in (await table.ok("ann> [Next]")).controls if each.startswith("[Ship")}
    assert (len(first), len(second), first & second) == (25, 6, set())


@pytest.mark.parametrize(
    ("before", "ships"), [(STRICT, "rammer:Agrippa target:Unclean"), ("", "rammer:Lunar target:Murder")]
)
async def test_ram_asks_for_the_measurements_that_were_left_out(table, before, ships):
    step = await table.ok(f"{before}ann> /ram {ships}\nann> [Distance: 15 cm]\nann> [Facing: rear]\nann> [Confirm]")
    assert "15 cm" in step.shown
    assert "rear" in step.shown


async def test_an_open_prompt_is_answered_in_the_panel(table):
    await table.ok(f"{STRICT}{TO_CONFIRM}{HITS}ann> [Confirm]")
    assert "[Brace]" not in (await table.ok("ann> /play")).controls
    (panel,) = (await table.ok("bob> /play")).messages
    assert "Unclean does not brace" in (await table.click("bob", panel, "Take it")).shown


async def test_a_watcher_is_offered_seats_and_no_units(table):
    step = await table.ok(f"{STRICT}cat> /play")
    assert step.controls == ["[Join Navy]", "[Join Chaos]", "[Back]"]


async def test_back_keeps_the_options_that_were_typed(table):
    await table.ok(f"{STRICT}ann> /ram rammer:Agrippa target:Unclean modifier:2 reason:admiral")
    step = await table.ok("ann> [Distance: 15 cm]\nann> [Back]\nann> [Distance: 20 cm]\nann> [Facing: side]")
    assert "Modifier: 2 · Reason: admiral" in step.text


@pytest.mark.parametrize(
    "place", ['back:{"$editing":7}', 'show:["ram","Agrippa",{"$page":1000000000000000000000}]', "confirm:[7]", "show:7"]
)
async def test_a_forged_place_is_refused(table, place):
    (panel,) = (await table.ok(f"{STRICT}ann> /play")).messages
    back = next(each for each in panel.buttons if each.label == "Back")
    step = await use(table, "ann", panel, replace(back, custom_id=f"{back.custom_id.partition(':back')[0]}:{place}"))
    assert_refused(step, "That choice is not open now")


@pytest.mark.parametrize("channel", [None, "9" * 30])
async def test_a_forged_further_button_cannot_reach_a_battle_elsewhere(table, channel):
    (asked,) = (await table.ok(f"{STRICT}{CONTACT}")).messages
    more, battle = next(each for each in asked.buttons if each.menu), await battle_of(table)
    step = await use(table, "eve", asked, replace(more, value=f"dm:{channel or battle.channel}:b:{battle.id}:join0"))
    assert_refused(step, OVERTAKEN)
    assert await entries(table) == battle.head.seq


async def test_a_surrender_is_never_chosen_for_the_player(table):
    step = await table.ok("""
        gm> /battle start system:mayday scenario:convoy
        ann> /battle join side:Raiders
        gm> /gm next
        ann> /battle next
        ann> /play
        ann> [Ship: Jackal]
    """)
    assert step.controls == ["[Action: Surrender]", "[Back]"]
    assert "surrender" not in (await table.ok("ann> /help")).text
