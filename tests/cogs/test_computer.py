"""The computer as a side, through the real cogs."""

import json
import random

import pytest

from bot.computer import turns
from bot.computer.search import Thought
from bot.display import turns as shared
from bot.ledger.verify import verify
from bot.referee import Call
from bot.referee.moves.seats import Join
from bot.rules.core import Player, Refusal
from bot.rules.core.phases import JumpToPhase, SkipIdlePhases
from bot.rules.registry import systems
from bot.runtime.gate import Restarting
from bot.runtime.worker import MAX_QUEUE
from tests.support.arena import SCENARIOS
from tests.support.table import OVERTAKEN

CHASE = "ann> /battle start system:mayday scenario:pirate-chase"
# Ann has the Traders, and the computer is about to begin for the Pirates.
SOLO = f"{CHASE}\nann> /battle join side:Traders\nann> /battle computer side:Pirates level:cadet\n"
BOTH = f"{CHASE}\nann> /battle join side:Traders\nbob> /battle join side:Pirates\n"
CLASH = """ann> /battle start system:bfg scenario:cruiser-clash
    ann> /battle join side:Imperium
    ann> /battle computer side:Chaos level:cadet
"""


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr("secrets.token_bytes", random.Random(0).randbytes)


@pytest.fixture
def thinking(table, monkeypatch):
    """Thinks in the test's own process, which is quicker, and lets a test change the thought."""

    class Thinking:
        instead = None

        async def __call__(self, job, *args):
            if self.instead and job is turns.next_thought:
                return await self.instead(*args)
            return job(*args)

    monkeypatch.setattr(table.bot.worker, "run_however_busy", thinking := Thinking())
    return thinking


async def battle_of(table):
    return await table.bot.referee.battle(table.channel.id)


async def log_of(table):
    stub = await table.bot.store.battles.latest(table.server.guild.id, table.channel.id)
    lines = await table.bot.store.log.lines(stub.id)
    assert verify(lines).fault is None
    return [json.loads(line) for line in lines]


def computers(step):
    return [post for post in step.messages if "by Computer" in post.shown]


def labels(post):
    return [button.label for button in post.buttons]


async def pass_once(table):
    """Ann takes the cautious answer or, with no prompt, finishes her phase."""
    for prompt in (await battle_of(table)).game.prompts:
        return await table.ok(f"ann> [{next(c.label for c in prompt.ask.choices if c.key == prompt.ask.cautious)}]")
    return await table.ok("ann> /battle next")


async def until_shared(table):
    """Ann passes until the computer posts a message of several entries, with dice."""
    for _ in range(30):
        for post in computers(step := await pass_once(table)):
            if "Entries" in post.shown and "Seed" in post.text:
                return step, post
    raise AssertionError("the computer never rolled")


@pytest.mark.parametrize("key", SCENARIOS)
async def test_it_plays_each_game_from_the_worker_with_nonces_that_follow_from_the_log(table, key):
    ours, theirs = systems()[key].scenarios[SCENARIOS[key]].sides
    await table.ok(f"ann> /battle start system:{key} scenario:{SCENARIOS[key]} computer:{theirs}")
    step = await table.ok(f"ann> /battle join side:{ours}")
    assert "Played by Computer captain" in table.board().text
    while step.state["turn"] < 2 and not step.result:
        assert step.due == ["ann"], "a step includes all that the computer then does"
        step = await pass_once(table)

    person, count = None, 0
    for entry in (entries := await log_of(table)):
        person, count = (person, count + 1) if "computer" in entry else (entry["nonce"], 0)
        assert entry["nonce"] == (f"{person}{count:04}" if count else person)
        assert (entry["by"]["id"] < 0) == bool(count)
        assert "reason" not in entry
    assert {entry.get("computer") for entry in entries} == {None, "captain"}


async def test_its_turn_is_one_message_with_one_map_and_every_roll(table, thinking):
    await table.ok(CLASH)
    step, post = await until_shared(table)
    assert computers(step) == [post]
    first, last = map(int, post.embeds[0].footer.text.split()[1:4:2])
    entries = (await log_of(table))[first : last + 1]
    rolls = [line for e in entries for part in e["ruling"].get("sections", ()) for line in part.get("lines", ())]
    assert all(f"`{' '.join(map(str, roll['faces']))}`" in post.shown for roll in rolls if isinstance(roll, dict))
    assert (list(post.files), post.pinged) == (["map.png"], ["ann"])
    assert {"Play", "Details"} <= set(labels(post))
    assert "Over to Chaos" not in post.shown

    rolled = next(entry for entry in entries if entry["seed"])
    (details,) = (await table.click("bob", post, "Details")).messages
    assert details.ephemeral
    assert rolled["seed"] in details.text
    (other,) = (await table.click("bob", details, entries[0]["ruling"]["headline"])).messages
    assert other.id == details.id
    assert f"Entry {first} ·" in other.text
    audit = (await table.ok(f"bob> /audit entry entry:{rolled['seq']}")).text
    assert f"That is the nonce of entry {first - 1}, the last by a person" in audit
    assert "Computer cadet" in (await table.ok("bob> /audit dice")).text


async def test_a_long_turn_takes_more_messages_and_only_the_last_has_the_map(table, thinking, monkeypatch):
    monkeypatch.setattr(shared, "MOST_ENTRIES", 2)
    await table.ok(CLASH)
    while len(posts := computers(await pass_once(table))) < 2:
        pass
    *earlier, last = posts
    assert not any(post.files or "Play" in labels(post) for post in earlier)
    assert "map.png" in last.files


async def test_undo_goes_back_through_the_persons_command_and_marks_the_computers_message(table, thinking):
    await table.ok(CLASH)
    _, post = await until_shared(table)
    entries = await log_of(table)
    command = max(entry["seq"] for entry in entries if entry["kind"] == "command" and "computer" not in entry)
    step = await table.ok("ann> /battle undo")
    assert (await log_of(table))[-1]["voids"] == list(range(command, len(entries)))
    assert step.due == ["ann"]
    assert "by the computer, with dice" in step.text
    assert "VOID: The computer plays" in next(each for each in table.history() if each.id == post.id).shown
    assert sum(r.method == "PATCH" and r.path.endswith(str(post.id)) for r in table.env.http_requests) <= 2


async def test_its_own_entries_are_nothing_to_undo(table, thinking):
    assert computers(await table.ok(SOLO))
    await table.refused("ann> /battle undo", "There is no game command to undo")


async def test_the_panel_offers_it_and_is_ready_again_once_it_has_played(table, thinking):
    game = "Game: Traveller5: Mayday", "Scenario: The pirate's chase"
    choices = *game, "Side: Traders", "Opponent: The computer, as cadet", "Confirm"
    step = await table.ok("\n".join(["ann> /play", *(f"ann> [{choice}]" for choice in choices)]))
    for _ in range(2):
        assert computers(step)
        assert "[Done with phase]" in step.controls
        (panel,) = (post for post in step.messages if post.ephemeral)
        step = await table.click("ann", panel, "Done with phase")
        assert "Play has moved on" not in step.text

    elsewhere = {"channel": table.server.channel("flank")}
    choices = "Game: Battlefleet Gothic", "Scenario: Ramming Speed", "Side: Chaos"
    step = await table.ok("\n".join(["ann> /play", *(f"ann> [{choice}]" for choice in choices)]), **elsewhere)
    assert "[Opponent: Anyone who joins]" in step.controls
    assert "[Opponent: The computer]" not in step.controls


async def test_it_is_refused_where_it_cannot_play(table):
    start = "ann> /battle start system:"
    await table.refused(f"{start}bfg scenario:ramming-speed computer:Chaos", "cannot see your own table")
    await table.refused(f"{start}mayday scenario:pirate-chase phases:loose computer:Pirates", "With loose phases")
    await table.refused(f"{CHASE} computer:Chaos", "Pirates")
    assert await table.state() is None
    await table.ok("ann> /ram rammer:Lunar target:Murder distance:20 facing:side")
    await table.refused("ann> /battle computer side:Defender", "no part in a pickup ruling")
    await table.refused(f"{start}acta\nann> /battle computer side:Earth", "cannot see your own table")
    assert list(await table.complete(f"{CHASE} computer:")) == ["Pirates", "Traders"]
    assert list(await table.complete(f"{start}bfg sides:Navy, Orks computer:o")) == ["Orks"]
    assert not await table.complete(f"{start}bfg scenario:none computer:")


async def test_who_may_give_it_a_side_and_take_one_back(table, thinking):
    await table.ok(f"{BOTH}cat> /battle join side:Pirates\nbob> [Agree]\nann> /battle end")
    await table.refused("dan> /battle computer side:Pirates", "You are not in this battle")
    await table.refused("ann> /battle computer side:Pirates", "played by bob and cat. Leave it to them")
    await table.refused("bob> /battle computer side:Pirates", "played by cat. To leave it to them, use /battle leave")
    step = await table.ok("gm> /battle computer side:Pirates")
    assert "It takes over from bob and cat" in step.text
    assert "Done by gm, as GM" in step.text
    assert "ann may now end the battle" in step.text
    await table.refused("ann> /battle computer side:Pirates", "already plays Pirates as captain")
    await table.ok("ann> /battle computer side:Pirates level:cadet")
    assert "Computer cadet gives it up" in (await table.ok("bob> /battle join side:Pirates")).text
    assert not computers(await table.ok("ann> /battle next"))
    assert computers(await table.ok("bob> /battle computer side:Pirates level:cadet"))
    assert "as cadet" not in (await table.ok("ann> /audit edits")).text, "one's own side is one's own to give"
    await table.ok("gm> /gm player assign player:cat side:Pirates")
    assert [player.name for player in (await battle_of(table)).seats[0]] == ["cat"]


async def test_it_takes_over_from_a_late_player_who_still_answers_for_the_result(table, thinking):
    await table.ok(f"{BOTH}gm> /gm next")
    assert "Hand to the computer" in (await table.ok("wait 5 days")).text
    await table.refused("dan> [Hand to the computer]", "You are not in this battle")
    step = await table.ok("ann> [Hand to the computer]")
    assert computers(step)
    assert "bob" in step.pinged
    assert step.due == ["ann"]
    assert "It takes over from bob" in (await table.ok("bob> /audit edits")).text
    await table.refused("ann> /battle computer side:Pirates level:cadet", "stands in for bob, so it plays as captain")
    await table.refused("ann> /battle end winner:Traders", "the computer will not agree to that for Pirates")
    assert "as GM" in (await table.ok("gm> /battle computer side:Pirates level:cadet")).text
    await table.ok("ann> /battle computer side:Pirates")
    text = (await table.ok("gm> /battle end winner:Traders\nann> /campaign")).text
    assert "bob: **0 points** · 0 won, 0 drawn, 1 lost" in text
    assert "Computer captain: **" not in text, "no GM has put it in the standings"


async def test_it_agrees_to_any_result_that_does_not_count_and_to_none_unearned_that_does(table, thinking):
    assert "victory for Traders" in (await table.ok(f"{SOLO}ann> /battle end winner:Traders")).text
    await table.ok(f"gm> /gm setup computer_counts:True\n{SOLO}")
    await table.refused("ann> /battle end winner:Traders", "This battle counts in the standings")
    assert "victory for Pirates" in (await table.ok("ann> /battle end winner:Pirates")).text


async def test_battles_against_it_are_in_the_standings_only_if_a_gm_says_so(table, thinking):
    step = await table.ok(f"gm> /gm ruling name:carry_over value:yes default:True\n{SOLO}ann> /battle concede")
    assert "ann's Traders" in step.text
    assert "Computer cadet's" not in step.text
    assert b"Computer cadet" in step.files["report.html"]
    text = (await table.ok("ann> /campaign")).text
    assert "Against the computer, so not counted" in text
    assert "Players" not in text
    text = (await table.ok("gm> /gm setup computer_counts:True\nann> /campaign")).text
    assert "Computer cadet: **3 points**" in text
    assert "ann: **0 points**" in text


async def test_with_every_side_it_plays_a_turn_for_each_press_and_stops_at_the_result(table, thinking):
    await table.ok(f"{CHASE} turns:2\nann> /battle computer side:Pirates level:cadet")
    assert not computers(await table.ok("ann> /battle computer side:Traders level:cadet"))
    assert (step := await table.ok("dan> [Next turn]")).state["turn"] == 2
    assert not (await table.ok("wait 9 days")).messages, "it is never reminded"
    assert "Computer cadet" in (await table.ok("gm> /gm battles")).text
    step = await table.ok("gm> /gm undo")
    assert step.state["phase"] == "setup"
    assert not computers(step)
    assert (step := await table.ok("dan> [Next turn]\ndan> [Next turn]")).result
    assert labels(last := computers(step)[-1])[:2] == ["End the battle", "Next turn"]
    assert sum(entry["action"]["tag"] == "next-turn" for entry in await log_of(table)) == 3
    assert "is over" in (await table.click("dan", last, "End the battle")).text
    assert OVERTAKEN in (await table.click("dan", last, "Next turn")).text


async def test_it_stops_at_a_result_and_says_so_to_the_person(table, thinking):
    step = await table.ok(SOLO.replace(CHASE, f"{CHASE} turns:1"))
    while not step.result:
        step = await pass_once(table)
    assert step.due == ["Computer cadet"]
    assert "Next turn" in labels(step.messages[-1])
    await table.refused("ann> /battle next", "The result is decided, so end the battle with /battle end")
    assert "End the battle" in labels((await table.ok("ann> /play")).messages[-1])
    assert not computers(await table.ok("ann> /roll dice:d6"))
    assert computers(await table.ok("ann> [Next turn]"))
    assert "is over" in (await table.ok("ann> /battle end")).text


async def test_a_player_brings_its_fleet_and_it_sets_up_last(table, thinking):
    step = await table.ok("ann> /battle start system:bfg sides:Navy, Chaos computer:Chaos")
    assert "on a table that I hold" in step.text
    assert "The computer needs a fleet" in step.text
    await table.ok("ann> /battle join side:Navy\nann> /bfg add name:Agrippa class:Lunar")
    await table.refused("dan> /bfg add name:Pest class:Murder side:Chaos", "belongs to Chaos")
    assert not computers(await table.ok("ann> /bfg add name:Unclean class:Murder side:Chaos"))
    await table.refused("ann> /unit set unit:Unclean field:hits value:1", "belongs to Chaos")
    step = await table.ok("ann> /battle next")
    assert computers(step)
    assert step.state["phase"] != "setup"


async def test_when_the_last_person_of_three_sides_concedes_it_waits_for_next_turn(table, thinking):
    await table.ok("ann> /battle start system:battlestations sides:A, B, C computer:B\nann> /battle join side:A")
    await table.ok("ann> /battle computer side:C level:cadet")
    for place, side in enumerate("ABC", 1):
        await table.ok(f"ann> /fighter add ship name:{side}1 side:{side} at:{place},1")
        await table.ok(f"ann> /fighter add crew name:{side}2 ship:{side}1")
    assert (await table.ok("ann> /battle next")).due == ["ann"]
    step = await table.ok("ann> /battle concede")
    assert not computers(step)
    assert "Next turn" in labels(step.messages[0])
    await table.refused("ann> /battle computer side:A", "has conceded")
    assert computers(await table.ok("ann> [Next turn]"))


async def broken(position):
    raise ZeroDivisionError


async def too_slow(position):
    raise Refusal("That took more than 8 seconds.")


async def illegal(position):
    return Thought(JumpToPhase(to="nowhere"), "")


@pytest.mark.parametrize(
    ("thought", "why"), [(broken, "thinking failed"), (too_slow, "thinking failed"), (illegal, "refused")]
)
async def test_when_its_thought_comes_to_nothing_it_passes_and_says_so(table, thinking, thought, why):
    thinking.instead = thought
    step = await table.do(SOLO, faulty=True)
    assert why in step.shown
    assert "so it passed" in step.shown
    assert step.due == ["ann"]
    assert [type(error) for error in table.take_errors()] == [ZeroDivisionError] * (thought is broken)


async def test_it_is_stopped_from_going_round_in_circles(table, thinking, monkeypatch):
    async def dither(position):
        return Thought(SkipIdlePhases(side=position.party.side), "")

    monkeypatch.setattr(turns, "_MORE_FOR_A_UNIT", 0)
    monkeypatch.setattr(turns, "_MOST_IN_A_PHASE", 3)
    thinking.instead = dither
    assert "going round in circles, so it passed" in (await table.ok(SOLO)).shown

    monkeypatch.setattr(turns, "MOST_FOLLOWING", 3)
    step = await table.ok("ann> /battle next")
    assert "The computer cannot go on for Pirates" in step.shown
    assert "Next turn" in labels(step.messages[-1])
    assert (await log_of(table))[-1]["nonce"].endswith("0003")


async def test_a_thought_that_play_has_overtaken_is_dropped(table, thinking):
    async def overtaken(position):
        thinking.instead = None
        call = Call(1, table.server.guild.id, table.channel.id, Player(id=7, name="bob"), False, 0)
        await table.bot.moves.run(call, Join(side="Pirates"))
        return turns.next_thought(position)

    thinking.instead = overtaken
    step = await table.ok(SOLO)
    assert "bob joins Pirates" in step.text
    assert not computers(step)


async def test_a_full_queue_does_not_make_it_pass(table):
    table.bot.worker.queued += MAX_QUEUE
    (post,) = computers(await table.ok(SOLO))
    assert "passed" not in post.shown


async def test_a_turn_that_is_cut_short_by_a_restart_is_finished_in_the_same_message(table, thinking):
    async def stop_at_the_second(position):
        if (await battle_of(table)).head.following:
            raise Restarting
        return turns.next_thought(position)

    await table.ok(f"{CLASH}gm> /gm next")
    thinking.instead = stop_at_the_second
    while (await table.ok("ann> /roll dice:d6")).due == ["ann"]:
        await pass_once(table)
    before = len(await log_of(table))
    (post,) = computers(await table.restart())
    assert f"Entries {before - 1} to {len(await log_of(table)) - 1}" in post.shown
    assert "repeat" not in post.shown


async def test_it_follows_its_battle_to_another_channel(table, thinking):
    flank = table.server.channel("flank")
    await table.ok(f"{SOLO}gm> /gm move channel:flank")
    step = await table.ok("ann> /battle next", channel=flank)
    assert {post.channel_id for post in computers(step)} == {flank.id}


@pytest.mark.parametrize("then", ["", "ann> /battle leave\nbob> /battle join side:Narn\n"])
async def test_a_flight_launched_from_a_former_players_ship_does_not_take_the_side_from_it(table, thinking, then):
    await table.ok(f"""gm> /battle start system:acta scenario:space-superiority
        ann> /battle join side:Narn
        gm> /gm player unit unit:Valerius player:bob
        gm> /gm next
        bob> /battle computer side:Centauri level:cadet
        {then}""")
    while (battle := await battle_of(table)).game.turn < 2:
        await table.ok(f"{battle.seats[0][0].name}> /battle next")
    assert battle.game.find("Valerius").launched
    assert battle.computer_sides == [1]
    assert not any("reason" in entry for entry in await log_of(table))


async def test_naming_a_player_for_one_of_its_units_does_not_unseat_it(table, thinking):
    await table.ok("ann> /battle start system:battlestations sides:A, B computer:B\nann> /battle join side:A")
    await table.ok("ann> /fighter add ship name:Raider side:B at:3,1")
    await table.refused("ann> /fighter add crew name:Red ship:Raider player:bob", "The computer plays B")
    await table.refused("gm> /gm player unit unit:Raider player:bob", "The computer plays B")
    assert (await battle_of(table)).computer_sides == [1]
