import random

import pytest

from bot.rules.registry import systems
from tests.support.games import CONTACT, DAMAGE, LOOSE, MISS, STRICT, battle_of, hits
from tests.support.table import OVERTAKEN, assert_refused

EDIT = "ann> /unit set unit:Agrippa field:hits value:5\n"


async def test_ones_own_command_without_dice_goes_at_once(table):
    step = await table.ok(
        f"{LOOSE}{EDIT}bob> /roll dice:d6\ncat> /battle join side:Chaos\nbob> [Agree]\nann> /battle undo"
    )
    assert hits(step, "Agrippa") == 8
    assert len((await battle_of(table)).seats[1]) == 2


@pytest.mark.parametrize("done", [MISS, "bob> /unit set unit:Unclean field:hits value:5\n"])
async def test_dice_or_anothers_command_need_agreement(table, done):
    before = (await table.ok(LOOSE)).state
    after = (await table.ok(done)).state
    step = await table.ok("ann> /battle undo")
    assert (step.state, step.pinged) == (after, ["bob"])
    assert (await table.ok("bob> [Refuse]")).state == after
    assert (await table.ok("ann> /battle undo\nbob> [Agree]")).state == before


async def test_answers_go_with_their_command_and_all_are_marked_void(table):
    before = (await table.ok(LOOSE)).state
    step = await table.ok(f"{CONTACT}bob> [Take it]\n{DAMAGE}ann> [Take it]\nbob> /battle undo\nann> [Agree]")
    assert step.state == before
    assert all(f"Entry {seq}," in step.text for seq in (5, 6, 7))
    assert sum(post.embeds[0].title.startswith("VOID") for post in table.history()) == 3


async def test_a_request_lapses_when_play_goes_on(table):
    await table.ok(f"{LOOSE}{MISS}ann> /battle undo\n{EDIT}")
    await table.refused("bob> [Agree]", OVERTAKEN)


async def test_an_earlier_prompt_reopens_with_new_buttons(table):
    asked = (await table.ok(f"{LOOSE}ann> /bfg add name:Uziel class:Dauntless leadership:8\n{CONTACT}")).messages[0]
    step = await table.ok("ann> /unit set unit:Uziel field:hits value:1\nbob> [Take it]\ngm> /gm undo")
    assert "Chaos must choose" in step.text
    assert step.pinged == ["bob"]
    assert_refused(await table.click("bob", asked, "Take it"), OVERTAKEN)
    await table.ok("bob> [Take it]")


async def test_a_button_never_comes_round_again(table):
    asked = (await table.ok(LOOSE + CONTACT)).messages[0]
    await table.ok(f"gm> /gm undo\n{CONTACT}")
    assert_refused(await table.click("bob", asked, "Brace"), OVERTAKEN)


async def test_undo_never_rewinds_the_chain(table):
    first = await table.ok(f"{LOOSE}{MISS}")
    second = await table.ok(f"gm> /gm undo\n{MISS}")
    seeds = [step.messages[0].details.rpartition(" ")[2] for step in (first, second)]
    assert seeds == [(await battle_of(table)).chain.seed(spent).hex() for spent in (0, 1)]


async def test_a_gm_undoes_several_steps_but_no_more_than_there_are(table):
    await table.ok(f"{STRICT}{EDIT}ann> /battle next")
    await table.refused("gm> /gm undo steps:6", "Only 5 commands can be undone")
    step = await table.ok("gm> /gm undo steps:4 reason:wrong fleet")
    assert (step.state["phase"], list(step.state["units"])) == ("setup", ["Agrippa"])
    assert "wrong fleet" in step.text


def random_command(rng, battle):
    units = list(battle.game.units.values())
    one, other = rng.choice(units), rng.choice(units)
    field = rng.choice(list(battle.system.fields(battle.game, one)))
    commands = [
        "/gm next",
        "/gm next",
        f"/gm set unit:{one.name} field:{field.name} value:{rng.choice([*field.value.examples, '-1'])}",
        f"/unit rename unit:{one.name} name:N{rng.randrange(9)}",
        f"/unit remove unit:{one.name}" if len(units) > 3 else "/gm next",
        f"/bfg add name:N{rng.randrange(9)} class:Cobra side:{battle.sides[0]}",
        f"/bfg damage ship:{one.name} points:{rng.randint(1, 4)}",
        *[f"/ram rammer:{one.name} target:{other.name} distance:10 facing:side"] * 3,
    ]
    return f"gm> {rng.choice(commands)}"


@pytest.mark.parametrize(("system", "seed"), [*((key, 0) for key in systems()), ("bfg", 1), ("bfg", 2)])
async def test_in_random_play_refusals_change_nothing_and_undo_restores_exactly(table, system, seed):
    rng, history = random.Random(seed), []
    table.queued_dice.faces.extend(rng.choice([1, 1, 2, 3]) for _ in range(20_000))
    await table.ok(f"gm> /battle start system:{system} scenario:{next(iter(systems()[system].scenarios))} phases:loose")
    for _ in range(30):
        before = await battle_of(table)
        if prompts := before.game.prompts:
            choice = rng.choice(prompts[0].ask.choices).label
            await table.ok(f"gm> /gm answer choice:{choice} unit:{before.game.units[prompts[0].units[0]].name}")
        elif (step := await table.do(random_command(rng, before))).refused:
            assert (await table.bot.store.battles.get(before.id), step.dice) == (before, [])
        else:
            history.append(before.game)
    assert len(history) > 5
    for game in reversed(history):
        await table.ok("gm> /gm undo")
        battle = await battle_of(table)
        assert battle.game.model_dump_json() == game.model_dump_json()
        assert await table.bot.store.battles.get(battle.id) == battle


async def standing(table):
    return [(left.label, left.unit) for left in (await battle_of(table)).standing]


ASK_FOR_UNCLEAN = "bob> /bfg standing brace:always\nbob> /bfg standing brace:ask ship:Unclean\n"


async def test_the_standing_answers_that_an_entry_replaced_stand_again(table):
    await table.ok(LOOSE + ASK_FOR_UNCLEAN)
    before = await standing(table)
    step = await table.ok(f"{CONTACT}bob> [Always take it]\ngm> /gm undo")
    assert (await standing(table), len(before)) == (before, 2)
    assert "Standing again" in step.text


async def test_undoing_a_standing_answer_brings_back_the_one_before(table):
    await table.ok(f"{LOOSE}{ASK_FOR_UNCLEAN}{CONTACT}bob> [Always take it]")
    before = await standing(table)
    await table.ok("bob> /bfg standing brace:2")
    assert await standing(table) != before
    await table.ok("gm> /gm undo")
    assert await standing(table) == before


async def test_the_next_unit_does_not_inherit_the_answers_of_one_that_was_undone(table):
    await table.ok(f"{LOOSE}bob> /bfg standing brace:never ship:Unclean\nbob> /battle undo")
    assert await standing(table) == []


async def test_a_seat_that_came_with_a_unit_goes_with_it(table):
    step = await table.ok(f"{LOOSE}gm> /gm player unit unit:Agrippa player:cat\ngm> /gm undo")
    assert "cat leaves Navy" in step.text
    assert [player.name for player in (await battle_of(table)).seats[0]] == ["ann"]
