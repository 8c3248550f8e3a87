"""Answers that carry files."""

import pytest

from bot.display.message import Attachment
from bot.display.rulings import ruling_message
from bot.posting.reply import Reply
from bot.rules.core import Ruling
from bot.runtime.background import Background
from bot.runtime.gate import Gate
from tests.loopback.host import text_of

THINKING = 5


def carrying(*megabytes, pings=()):
    message = ruling_message(Ruling(headline="Files"))
    message.files = [Attachment(f"{number}.bin", bytes(size << 20)) for number, size in enumerate(megabytes)]
    message.pings = pings
    return message


async def answered(puppet, answer):
    def respond(interaction):
        return answer(Reply(interaction, Background(Gate())))

    reply, _ = await puppet.answer(puppet.d.slash(puppet.ann, puppet.table, "go"), respond)
    assert (puppet.d.rejected, puppet.d.deprecated) == ([], [])
    return reply


async def test_an_export_is_acknowledged_before_it_is_uploaded(unpaced_host):
    host = unpaced_host
    await host.battle()
    size = sum(map(len, (await host.ok(host.ann, "battle export")).message.files.values()))
    host.d.upload_rate = size / 3.5
    reply = await host.ok(host.ann, "battle export")
    assert (reply.response, reply.message.ephemeral) == (THINKING, False)
    assert (set(reply.message.files), host.d.rejected) == ({"battle.jsonl", "report.html"}, [])


@pytest.mark.parametrize("private", [True, False])
async def test_a_large_answer_is_deferred_and_shared_among_requests_of_25_mib(puppet, private):
    reply = await answered(puppet, lambda reply: (reply.tell if private else reply.announce)(carrying(9, 9, 9)))
    assert [list(message.files) for message in reply.messages] == [["0.bin", "1.bin"], ["2.bin"]]
    assert (reply.response, {message.ephemeral for message in reply.messages}) == (THINKING, {private})


async def test_a_chart_comes_with_the_key_to_names_that_it_cannot_draw(host):
    host.ann.name = "李明"
    await host.battle()
    await host.ok(host.ann, "roll", dice="6d6")
    assert "[A] is 李明" in text_of((await host.ok(host.ann, "audit dice")).message).replace("\\", "")
    await host.ok(host.bob, "unit rename", unit="Chaos 1", name="龍")
    odds = await host.ok(host.ann, "odds ram", rammer="Navy 1", target="龍", distance=10, facing="side")
    assert "[A] is 龍" in text_of(odds.message).replace("\\", "")


async def test_a_large_ruling_still_pings(puppet):
    reply = await answered(puppet, lambda reply: reply.respond(carrying(1, pings=[puppet.ann.id])))
    (public,) = puppet.d.messages(puppet.table)
    assert (reply.response, list(public.files)) == (THINKING, ["0.bin"])
    assert public.allowed_mentions["users"] == [puppet.ann.id]


async def test_a_private_answer_stays_private_after_thinking_aloud(puppet):
    async def refuse(reply):
        reply.public = True
        await reply.defer()
        await reply.tell(carrying())

    reply = await answered(puppet, refuse)
    assert [(message.ephemeral, bool(message.embeds)) for message in reply.messages] == [(False, False), (True, True)]
