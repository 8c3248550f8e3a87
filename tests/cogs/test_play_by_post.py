"""Short rulings, and what keeps hand-offs few: standing answers, idle phases, queues and the "your go" message."""

import pytest

from tests.support.games import CONTACT, DAMAGE, FLEETS, LOOSE, RAM, SETUP, STRICT, battle_of, hits

SCRAMBLE = """
    gm> /battle start system:battlestations scenario:scramble
    ann> /battle join side:Heroes
    bob> /battle join side:Pirates
    gm> /gm next
"""
CHASE = """
    gm> /battle start system:mayday scenario:pirate-chase
    ann> /battle join side:Pirates
    bob> /battle join side:Traders
    gm> /gm next
"""


def buttons_of(post):
    return [button for button in post.buttons if button.menu is None]


async def test_dice_are_public_and_the_working_is_behind_details(table):
    step = await table.ok(f"{STRICT}{CONTACT}")
    assert "`3 4 3 4`" in step.shown
    assert "`2 3 3`" in step.shown
    assert "Leadership 8" not in step.shown
    (details,) = (await table.ok("cat> [Details]")).messages
    assert details.ephemeral
    assert "Leadership 8" in details.text


async def test_a_server_can_have_rulings_in_full(table):
    step = await table.ok(f"{STRICT}gm> /gm ruling name:rulings value:full\n{CONTACT}")
    assert "Leadership 8" in step.shown
    assert "Details" not in step.buttons


async def test_a_headline_names_whoever_is_crippled(table):
    step = await table.ok(f"{STRICT}{CONTACT}bob> [Take it]\n{DAMAGE}ann> [Take it]")
    assert (hits(step, "Unclean"), hits(step, "Agrippa")) == (2, 4)
    assert "crippled" in step.embeds[0].title


@pytest.mark.parametrize("closing", ["bob> [Take it]", "gm> /gm undo"])
async def test_a_closed_prompts_buttons_are_greyed(table, closing):
    (asked,) = (await table.ok(f"{STRICT}{CONTACT}")).messages
    await table.ok(closing)
    now = next(post for post in table.history() if post.id == asked.id)
    assert [each.label for each in buttons_of(now) if each.label in ("Brace", "Take it") and not each.disabled] == []


@pytest.mark.parametrize(("answer", "braces"), [("2", True), ("9", False), ("always", True), ("NEVER", False)])
async def test_a_standing_answer_on_bracing_is_followed(table, answer, braces):
    step = await table.ok(f"{STRICT}bob> /bfg standing brace:{answer}\ndice 3 4 3 4 | 2 3 3 | 1 1\n{RAM}")
    assert (step.due, step.state["units"]["Unclean"]["braced"]) == (["ann"], braces)


async def test_a_ships_own_answer_outranks_its_sides(table):
    await table.ok(f"{STRICT}bob> /bfg standing brace:never\nbob> /bfg standing brace:ask ship:Unclean")
    assert (await table.ok(CONTACT)).due == ["bob"]


async def test_a_standing_answer_also_answers_what_is_open(table):
    assert (await table.ok(f"{STRICT}{CONTACT}bob> /bfg standing brace:never")).due == ["ann"]


@pytest.mark.parametrize(
    ("options", "reason"),
    [("brace:sometimes", "Type never, always, ask"), ("brace:2 ship:Agrippa", "belongs to Navy")],
)
async def test_a_bad_standing_answer_is_refused(table, options, reason):
    await table.refused(f"{LOOSE}bob> /bfg standing {options}", reason)
    assert (await battle_of(table)).standing == ()


async def test_the_first_idle_phase_offers_to_skip_them(table):
    step = await table.ok(f"{STRICT}ann> /battle next\nann> /battle next")
    assert (step.state["phase"], "Skip idle phases" in step.buttons) == ("ordnance", True)
    step = await table.ok("ann> [Skip idle phases]")
    assert (step.state["side"], step.state["phase"], step.due) == ("Chaos", "movement", ["bob"])


@pytest.mark.parametrize(("start", "phase"), [("", "setup"), ("gm> /gm next\n", "movement")])
async def test_a_phase_with_something_to_do_and_set_up_are_never_skipped(table, start, phase):
    skipping = "gm> /gm ruling name:idle_phases value:skip default:True\n"
    step = await table.ok(f"{skipping}gm> /battle start system:bfg sides:Navy, Chaos{FLEETS}{start}")
    assert step.state["phase"] == phase


async def test_an_action_that_ends_the_phase_keeps_its_headline(table):
    await table.ok(f"{SCRAMBLE}gm> /gm ruling name:idle_phases value:skip")
    await table.ok("bob> /fighter queue crew:Sable action:wait repeat:every-phase\nbob> [Done with my turn]")
    step = await table.ok("\n".join(f"ann> /fighter queue crew:{crew} action:wait" for crew in ("Vega", "Okoro")))
    assert (step.embeds[0].title, step.state["phase"]) == ("Okoro waits; then Sable waits", "2")


async def test_a_queued_check_is_retried_until_it_passes(table):
    await table.ok(f"{SCRAMBLE}dice 6 6\nann> /fighter launch crew:Vega\nann> /unit set unit:Okoro field:luck value:0")
    step = await table.ok("dice 1 1\nann> /fighter queue crew:Okoro action:move target:S repeat:until-passed")
    before = step.state["units"]["Wasp"]["at"]
    step = await table.ok("dice 6 6\ngm> /gm next")
    assert (step.dice, step.state["units"]["Wasp"]["at"] != before) == ([6, 6], True)
    assert (await table.ok("gm> /gm next")).dice == []


async def test_a_launch_cannot_be_queued_for_a_second_try(table):
    await table.refused(f"{SCRAMBLE}ann> /fighter queue crew:Vega action:launch repeat:until-passed", "one try")


async def test_a_queued_action_that_has_become_illegal_stops_the_pass(table):
    await table.ok(f"{SCRAMBLE}ann> /fighter queue crew:Vega action:wait")
    await table.ok("ann> /fighter queue crew:Vega action:attack target:Marauder\nann> [Done with my turn]")
    step = await table.ok("bob> [Done with my turn]")
    assert "so the queue stops" in step.shown
    assert (step.state["phase"], step.due, step.pinged) == ("2", ["ann"], ["ann"])


async def test_a_pass_stops_where_a_dancer_has_yet_to_fire(table):
    step = await table.ok("""
        gm> /battle start system:acta sides:ISA, Earth
        ann> /battle join side:ISA
        bob> /battle join side:Earth
        ann> /acta add name:Alpha class:White Star cq:5
        bob> /acta add name:Agamemnon class:Omega
        gm> /gm next
        gm> /gm phase to:movement
        dice 6
        ann> /skindance dancer:Alpha target:Agamemnon
        ann> [Done with my turn]
        bob> [Done with my turn]
    """)
    assert "Alpha is skin dancing, and has yet to fire" in step.shown
    assert (step.state["phase"], step.due) == ("attack", ["ann"])


async def test_your_go_tells_what_was_missed_and_shows_the_map(table):
    await table.ok(f"{CHASE}bob> /roll dice:d6\nann> /mayday move group:Corsair thrust:+4\nann> /battle next")
    (post,) = (await table.ok("ann> [Done with my turn]")).messages
    news = next(field.value for field in post.embeds[0].fields if field.name == "Since you last acted")
    assert news.splitlines()[0].startswith("Corsair burns +4")
    assert "Turn 1" not in news
    assert (post.pinged, len(post.files), len(buttons_of(post)) <= 5) == (["bob"], 1, True)


async def test_offers_beyond_five_buttons_are_in_one_menu_where_a_script_finds_them(table):
    step = await table.ok(
        CHASE.replace("pirate-chase", "convoy").replace("Pirates", "Raiders").replace("Traders", "Convoy")
    )
    (post,) = step.messages
    further = [button for button in post.buttons if button.menu]
    assert (len(buttons_of(post)) <= 5, {button.menu for button in further}) == (True, {"More"})
    assert further[0].label.partition(":")[0] in (await table.ok(f"ann> [{further[0].label}]")).shown


OVERBOARD = """
    gm> /battle start system:battlestations scenario:overboard
    ann> /battle join side:Heroes
    bob> /battle join side:Pirates
    gm> /gm set unit:Krait field:luck value:3
    gm> /gm set unit:Hornet field:at value:8,4
    gm> /gm next
    ann> /fighter queue crew:Vega action:wait
"""


async def test_a_unit_with_its_own_player_keeps_its_side_from_being_idle(table):
    await table.ok(f"{SETUP}gm> /gm ruling name:idle_phases value:skip\ngm> /gm player unit unit:Agrippa player:ann")
    step = await table.ok("gm> /gm next")
    assert (step.state["side"], step.state["phase"]) == ("Navy", "movement")


async def test_a_phase_does_not_end_over_an_open_prompt(table):
    await table.ok(f"""{OVERBOARD}
        ann> /fighter queue crew:Vega action:move target:N
        ann> [Done with my turn]
        dice 1 1 1
        bob> /battle next
        dice 1 1 1
        bob> /fighter move crew:Krait path:N
        bob> /battle next
    """)
    (panel,) = (await table.ok("ann> /play")).messages
    step = await table.click("ann", panel, "Accept")
    assert (step.state["phase"], step.due) == ("2", ["bob"])
    assert (await table.ok("bob> [Accept]")).state["phase"] == "3"


async def test_one_queues_prompt_holds_nobody_else(table):
    step = await table.ok(f"""{OVERBOARD}
        ann> /fighter queue crew:Vega action:fly target:N
        ann> /fighter queue crew:Vega action:fly target:N
        bob> /fighter queue crew:Krait action:wait
        bob> /fighter queue crew:Krait action:move target:N
        ann> /battle next
        dice 1 1 1
        bob> /battle next
        dice 6 6
        ann> /fighter move crew:Vega path:N
    """)
    assert (step.dice, step.due) == ([6, 6], ["bob"])


async def test_a_queue_follows_its_target_through_a_change_of_name(table):
    await table.ok(f"{OVERBOARD}ann> /fighter queue crew:Vega action:attack target:Marauder")
    step = await table.ok("bob> /unit rename unit:Marauder name:Bee\ndice 6 6\ngm> /gm next")
    assert "Bee" in step.embeds[0].title


async def test_undo_takes_back_a_standing_answer(table):
    await table.ok(f"{STRICT}bob> /bfg standing brace:never\nbob> /battle undo")
    assert (await table.ok(CONTACT)).due == ["bob"]


async def test_a_pass_that_return_fire_cuts_short_says_so(table):
    step = await table.ok(f"""{CHASE}
        gm> /gm set unit:Corsair field:at value:1
        gm> /gm phase to:beams
        dice 6 6 6 6
        ann> /mayday fire group:Corsair target:Marigold modifier:-9
        ann> [Done with my turn]
    """)
    assert "The pass of Pirates stops here" in step.shown
