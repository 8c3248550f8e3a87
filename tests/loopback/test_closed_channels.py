"""Channels in which Discord says that all is well, and yet takes less than it is given."""

from bot.posting.permissions import NOT_IN_THREAD
from tests.loopback.fake_world import EMBED
from tests.loopback.host import labels, text_of


async def make_a_reminder_due(host):
    """As if the waits had begun long ago."""
    await host.d.kill()
    host.sql("UPDATE battles SET remind_at = 1, card = json_set(card, '$.waits[0].nudges[0].since', 1)")
    await host.launch()


def without_embeds(host):
    host.d.loses_embeds = True
    return host.d.channel("plain", deny=EMBED)


async def test_a_private_thread_is_warned_once_and_gets_its_board_and_reminder_when_the_bot_is_added(host):
    await host.battle(thread := host.d.channel("secret", parent=host.table, private=True))
    assert (len(host.said(NOT_IN_THREAD, thread)), host.board(thread)) == (1, None)
    await make_a_reminder_due(host)
    await host.d.until(lambda: "Could not send a reminder" in host.d.log())
    host.d.invite(thread)
    await host.board_is_current(thread)
    await host.d.until(lambda: host.said("Reminder 1", thread))
    await host.ok(host.ann, "roll", thread, dice="d6")
    assert len(host.said(NOT_IN_THREAD, thread)) == 1


async def test_a_private_thread_that_the_bot_is_in_gets_no_warning(host):
    await host.battle(thread := host.d.channel("secret", parent=host.table, private=True, invited=True))
    await host.board_is_current(thread)
    assert not host.said(NOT_IN_THREAD, thread)


async def test_a_board_that_loses_its_embed_is_never_blank_and_gets_it_back(host):
    await host.battle(plain := without_embeds(host))
    await host.board_is_current(plain)
    board = host.board(plain)
    assert (board.embeds, "Navy 1" in board.content, "Play" in labels(board)) == ([], True, True)
    edits = [body for method, path, body in host.d.requests if method == "PATCH" and path.endswith(str(board.id))]
    assert {bool(edit["content"]) for edit in edits} == {True}
    plain.deny = 0
    await host.ok(host.ann, "roll", plain, dice="d6")
    await host.d.until(lambda: board.embeds and not board.content)


async def test_a_board_is_put_into_words_when_embed_links_is_taken_away(host):
    await host.battle()
    await host.board_is_current()
    host.d.loses_embeds, host.table.deny = True, EMBED
    await host.ok(host.ann, "roll", dice="d6")
    await host.board_is_current()
    assert (host.board().embeds, host.board().pinned) == ([], True)


async def test_no_ping_is_left_without_its_ruling_or_reminder(host):
    await host.scenario("bfg", "ramming-speed", plain := without_embeds(host))
    before = len(host.d.messages(plain))

    def pings():
        return [message for message in host.d.messages(plain)[before:] if message.content.startswith("<@")]

    host.delay(1.6)  # so that rulings are posted in the channel, not as replies
    while not pings():
        await host.ok(host.gm, "gm next", plain)
    await host.d.until(lambda: "receipt" in pings()[0].content)
    assert labels(pings()[0])
    await make_a_reminder_due(host)
    await host.d.until(lambda: "Reminder 1" in pings()[-1].content)
    assert len(pings()) == 2


async def test_a_void_mark_does_not_blank_its_ruling(host):
    await host.battle(plain := without_embeds(host))
    ruling = (await host.ram(plain)).message
    await host.ok(host.gm, "gm undo", plain)
    await host.d.until(lambda: "VOID" in text_of(ruling) and "receipt" in text_of(ruling))
