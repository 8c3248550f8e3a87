"""The loopback Discord's awkward habits, each taken from Discord's own docs or trackers, as discord.py meets them."""

from io import BytesIO

import discord
import pytest
from discord.app_commands import Choice

from tests.loopback.fake_world import EMBED, HISTORY, OLD_EDITS, PIN, SEND, SEND_IN_THREADS, Refused, Suggested
from tests.loopback.puppet import COMMAND

BOARD = discord.Embed(title="Board")


def go(puppet, channel=None, **options):
    return puppet.d.slash(puppet.ann, channel or puppet.table, "go", **options)


def done(interaction):
    return interaction.response.send_message("Done")


def files(count, megabytes):
    return [discord.File(BytesIO(bytes(megabytes << 20)), f"{number}.bin") for number in range(count)]


@pytest.mark.parametrize(("as_label", "sent"), [(False, "Agrippa"), (True, "Agrippa · Lunar")])
async def test_a_suggestion_can_arrive_as_its_label(puppet, as_label, sent):
    def suggest(interaction):
        return interaction.response.autocomplete([Choice(name="Agrippa · Lunar", value="Agrippa")])

    _, command = await puppet.answer(go(puppet, ship=Suggested("agr", as_label)), suggest, done)
    assert command.data["options"][0]["value"] == sent


async def test_a_private_thread_sends_commands_but_takes_no_posts_until_the_bot_is_invited(puppet):
    thread = puppet.d.channel("secret", parent=puppet.table, private=True)
    _, command = await puppet.answer(go(puppet, thread), done)
    assert (command.channel.is_private(), command.app_permissions.send_messages_in_threads) == (True, True)
    with pytest.raises(discord.Forbidden, match="50001"):
        await puppet.at(thread).send("Board")
    thread.invited = True
    await puppet.at(thread).send("Board")
    assert [message.content for message in puppet.d.messages(thread)] == ["Done", "Board"]


async def test_a_thread_has_a_permission_of_its_own_for_posts(puppet):
    d = puppet.d
    await puppet.at(d.channel("open", parent=d.channel("forum", deny=SEND))).send("Board")
    with pytest.raises(discord.Forbidden, match="50013"):
        await puppet.at(d.channel("shut", parent=d.channel("hall", deny=SEND_IN_THREADS))).send("Board")


async def test_without_embed_links_an_embed_can_be_lost_in_silence(puppet):
    plain = puppet.at(channel := puppet.d.channel("plain", deny=EMBED))
    with pytest.raises(discord.Forbidden, match="50013"):
        await plain.send("Ping", embed=BOARD)
    puppet.d.loses_embeds = True
    with pytest.raises(discord.Forbidden, match="50013"):
        await plain.send(embed=BOARD)
    posted = await plain.send("Ping", embed=BOARD)
    edited = await posted.edit(content=None, embed=BOARD)
    assert (posted.content, posted.embeds, edited.content, edited.embeds) == ("Ping", [], "", [])
    reply, _ = await puppet.answer(go(puppet, channel), lambda command: command.response.send_message(embed=BOARD))
    assert reply.message.embeds


async def test_the_first_answer_is_due_in_three_seconds_upload_included(puppet):
    puppet.d.transit, puppet.d.upload_rate = 2.9, 5 << 20
    with pytest.raises(discord.NotFound, match="10062"):
        await puppet.answer(go(puppet), lambda command: command.response.send_message(files=files(1, 1)))
    assert not puppet.d.messages(puppet.table)


@pytest.mark.parametrize("denied", [PIN, HISTORY])
async def test_a_pin_needs_two_permissions_and_leaves_a_notice(puppet, denied):
    with pytest.raises(discord.Forbidden, match="50013"):
        await (await puppet.at(puppet.d.channel("strict", deny=denied)).send("Board")).pin()
    await (board := await puppet.at(puppet.table).send("Board")).pin()
    await board.delete()
    (notice,) = [message async for message in puppet.at(puppet.table).history()]
    assert (notice.type, notice.reference.message_id) == (discord.MessageType.pins_add, board.id)


async def test_edits_of_an_old_message_run_out_with_a_429(puppet):
    board = await puppet.at(puppet.table).send("Board")
    for _ in range(OLD_EDITS + 1):
        await board.edit(content="Young")
    puppet.d.messages(puppet.table)[0].old = True
    for _ in range(OLD_EDITS):
        await board.edit(content="Old")
    with pytest.raises(discord.HTTPException) as raised:
        await board.edit(content="Too many")
    assert (raised.value.status, raised.value.code) == (429, 30046)


async def test_a_request_holds_25_mib_however_it_is_split(puppet):
    await puppet.at(puppet.table).send(files=files(3, 8))
    with pytest.raises(discord.HTTPException, match="40005"):
        await puppet.at(puppet.table).send(files=files(3, 9))


@pytest.mark.parametrize("edits", [True, False])
async def test_a_follow_up_that_stands_in_for_thinking_stays_private_and_is_noted(puppet, edits):
    async def respond(command):
        await command.response.defer(ephemeral=True)
        await (command.edit_original_response(content="Ruling") if edits else command.followup.send("Ruling"))

    reply, _ = await puppet.answer(go(puppet), respond)
    assert [(message.content, message.ephemeral) for message in reply.messages] == [("Ruling", True)]
    assert bool(puppet.d.deprecated) != edits


async def test_commands_follow_a_user_into_other_servers_unless_they_say_not_to(puppet):
    away = puppet.d.channel("away", elsewhere=True)
    _, command = await puppet.answer(go(puppet, away), done)
    assert (command.is_user_integration(), command.is_guild_integration()) == (True, False)
    with pytest.raises(discord.Forbidden, match="50001"):
        await puppet.at(away).send("Board")
    await puppet.http.bulk_upsert_global_commands(puppet.application_id, [COMMAND | {"integration_types": [0]}])
    with pytest.raises(Refused, match="not in that server"):
        await go(puppet, away)
