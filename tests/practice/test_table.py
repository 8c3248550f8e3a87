"""The table itself, tried with a few commands of this file's own beside the bot's."""

import asyncio
import logging

import discord
import pytest
from click.testing import CliRunner
from discord import app_commands

from bot.display.message import Message
from bot.ledger.cli import verify
from bot.practice.script import ScriptError
from bot.slash import Box, on_form, open_form, tell
from tests.support.table import OVERTAKEN

START = "gm> /battle start system:bfg sides:Navy, Chaos"


@pytest.fixture
def add(table):
    async def register(callback):
        table.bot.tree.add_command(app_commands.command(name="probe", description="A test.")(callback))
        await table.bot.tree.sync()

    return register


async def test_every_kind_of_option(table, add):
    @app_commands.choices(pace=[app_commands.Choice(name="Play by post", value="post")])
    async def probe(
        interaction,
        count: int,
        reach: float,
        sure: bool,
        who: discord.Member,
        role: discord.Role,
        where: discord.TextChannel,
        file: discord.Attachment,
        pace: str,
    ):
        seen = [count, reach, sure, who.name, role.name, where.name, file.filename, await file.read(), pace]
        await tell(interaction, Message(discord.Embed(description=repr(seen))))

    await add(probe)
    step = await table.do(
        "ann> /probe count:+2 reach:1.5 sure:No who:@cat role:Old Hands where:#war file:a/b.csv pace:play by post",
        files={"a/b.csv": b"hi"},
    )
    assert step.text == repr([2, 1.5, False, "cat", "Old Hands", "war", "b.csv", b"hi", "post"])


async def test_a_form_keeps_the_defaults_of_boxes_left_out(table, add):
    @on_form("probe")
    async def submitted(interaction, argument, values):
        await tell(interaction, Message(discord.Embed(description=" ".join(values.values()))))

    async def probe(interaction):
        await open_form(interaction, "probe:", "Ships", [Box("hits", "Hits", "8"), Box("name", "Name", "Woe")])

    await add(probe)
    assert (await table.do("ann> /probe\nann> [Submit] name:Lord Solar")).text == "8 Lord Solar"
    with pytest.raises(ScriptError, match="no box called “hull”"):
        await table.do("ann> /probe\nann> [Submit] hull:3")


async def test_only_wait_moves_the_clock_and_pings_count_roles_and_direct_messages(table, add):
    async def probe(interaction, role: discord.Role):
        await tell(interaction, Message(discord.Embed(title="Private"), pings=[interaction.user.id]))
        await asyncio.sleep(2)
        await interaction.channel.send(role.mention, allowed_mentions=discord.AllowedMentions(roles=True))
        await asyncio.sleep(3600)
        await interaction.user.send(discord.utils.utcnow().strftime("%d %b %H:%M:%S"))

    await add(probe)
    table.server.member("cat", roles=["Referees"])
    assert (await table.do("ann> /probe role:Referees")).pinged == ["cat"]
    assert (await table.do("wait 59m")).messages == []
    step = await table.do("wait 1m")
    assert (step.pinged, step.text) == (["ann"], "01 Jan 01:00:00")


async def test_channels_threads_and_servers_have_battles_of_their_own(table):
    places = [table.server.channel("flank"), table.server.thread("duel"), table.add_server("Away").table]
    for place in places:
        assert await table.state(place) is None
        assert (await table.ok(START, channel=place)).state["phase"] == "setup"
    assert await table.state() is None


async def test_a_battle_survives_a_restart(table):
    before = await table.ok(f"{START}\nann> /battle join side:Navy\ngm> /gm next")
    old = table.bot
    assert (await table.restart(after=60)).state == before.state
    assert table.bot is not old
    assert (await table.ok("ann> /battle next")).state != before.state


async def test_board_edits_are_made_but_are_not_part_of_a_step(table):
    await table.ok(START)
    before = table.board()
    step = await table.ok("gm> /gm next")
    assert table.board().text != before.text
    assert before.id not in [post.id for post in step.messages]


async def test_a_label_finds_a_live_button_before_a_newer_spent_one(table):
    await table.ok(f"{START} phases:loose\nann> /battle join side:Navy\nbob> /battle join side:Chaos")
    for n in (1, 2):
        await table.ok(
            f"""
            ann> /bfg add name:Ram {n} class:Lunar leadership:8
            bob> /bfg add name:Prey {n} class:Murder leadership:7
            dice 1 1 1 1 | 1 1 1
            ann> /ram rammer:Ram {n} target:Prey {n} distance:5 facing:side
            """
        )
    table.queued_dice.faces += [1] * 99
    for braced in ([False, True], [True, True]):
        units = (await table.ok("bob> [Brace]\nann> [Take it]")).state["units"]
        assert [units[name]["braced"] for name in ("Prey 1", "Prey 2")] == braced
    assert (await table.refused("bob> [Brace]", OVERTAKEN)).dice == []


async def test_the_fixture_fails_on_an_exception(table, add):
    async def probe(interaction):
        raise ZeroDivisionError

    await add(probe)
    with pytest.raises(app_commands.CommandInvokeError, match="ZeroDivisionError"):
        await table.do("ann> /probe")


async def test_the_fixture_fails_on_a_logged_error(table):
    logging.getLogger("bot").error("swallowed")
    with pytest.raises(AssertionError, match="swallowed"):
        table.check()


async def test_the_fixture_fails_on_silence(table, add):
    async def probe(interaction):
        pass

    await add(probe)
    with pytest.raises(AssertionError, match="got no answer"):
        await table.do("ann> /probe")


async def test_the_fixture_fails_on_a_limit_that_simcord_misses(table, add):
    async def suggest(interaction, typed: str):
        return [app_commands.Choice(name=f"Ship {n}", value=str(n)) for n in range(int(typed))]

    @app_commands.autocomplete(ship=suggest)
    async def probe(interaction, ship: str):
        pass

    await add(probe)
    assert await table.complete("ann> /probe ship:2") == {"0": "Ship 0", "1": "Ship 1"}
    with pytest.raises(AssertionError, match="choices: length 26"):
        await table.complete("ann> /probe ship:26")


@pytest.mark.parametrize("loaded", [False, True])
async def test_only_a_log_without_loaded_dice_verifies(table, tmp_path, loaded):
    table.queued_dice.faces += [6] * 30 * loaded
    step = await table.ok(f"{START}\ngm> /roll dice:30d6\ngm> /battle export")
    (log := tmp_path / "log.jsonl").write_bytes(step.files["battle.jsonl"])
    assert CliRunner().invoke(verify, [str(log)]).exit_code == int(loaded)
