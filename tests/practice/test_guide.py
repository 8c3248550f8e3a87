"""The choice of games, as a script meets it."""

import pytest

from bot.ledger.verify import verify
from bot.practice import script
from bot.practice.games import featured
from bot.practice.guide import Guide
from bot.practice.script import ScriptError
from tests.support.games import battle_of


@pytest.fixture
def play(table):
    guide = Guide(table)

    async def play(*lines):
        return [await guide.play(script.parse(line)) for line in lines][-1]

    return play


@pytest.mark.parametrize("game", featured(), ids=lambda game: game.scenario)
async def test_each_game_is_against_the_computer_and_its_third_tap_is_a_move(table, play, game):
    step = await play("games", f"ann> [{game.title}]")
    battle = await battle_of(table)
    assert (battle.game.scenario, battle.computer_sides, step.due) == (game.scenario, [1], ["ann"])
    assert "map.png" in step.messages[-1].files
    assert verify(await table.bot.store.log.lines(battle.id)).fault is None

    await play(f"ann> [{game.opener}]")
    assert (await battle_of(table)).head == battle.head
    step = await play("ann> [Confirm]")
    made = await table.bot.store.log.entry(battle.id, battle.head.seq)
    assert game.opener.split()[0].lower() in made.entry.action["tag"]


@pytest.mark.parametrize("roll_off", ["6 1", "1 6"])
async def test_the_player_starts_cruiser_clash_whoever_wins_the_roll_off(play, roll_off):
    step = await play("games", f"dice 1 {roll_off}", "ann> [Cruiser Clash]")
    assert step.dice == [1, *map(int, roll_off.split())]
    assert (step.state["turn"], step.state["side"], step.state["phase"]) == (1, "Imperium", "movement")


async def test_the_first_move_pressed_again_only_opens_the_panel(play):
    await play("games", "ann> [Cruiser Clash]", "ann> [Move Agrippa]", "ann> [Confirm]")
    step = await play("ann> [Move Agrippa]")
    assert "[Suggest]" in step.controls
    assert "[Confirm]" not in step.controls


async def test_another_game_takes_the_place_of_the_last_and_of_the_choice(table, play):
    await play("games", "ann> [Cruiser Clash]")
    step = await play("games", "ann> [Or play both sides: Overboard]")
    assert "/fighter" in step.messages[-1].text
    assert [stub.name for stub in await table.bot.store.battles.stubs(table.server.guild.id)] == ["Overboard"]
    assert not any("Cruiser Clash" in post.text for post in table.history())
    with pytest.raises(ScriptError, match="no button called “Scramble”"):
        await play("ann> [Scramble]")
