"""Nothing that belongs in a channel is tried only once."""

import pytest

from tests.loopback import fake_discord
from tests.loopback.fake_world import SEND as SEND_MESSAGES
from tests.loopback.host import EDIT, SEND, text_of


def reports(host):
    return [message for message in host.d.messages(host.table) if "report.html" in message.files]


def failing(host, pattern, killed):
    """Fail a request once or, if the bot is to be killed, until then. Gives what to await after causing it."""
    host.d.fail(pattern, 503, times=1000 if killed else 1)

    async def recover():
        await host.d.until(lambda: any(": 503" in line for line in host.d.rejected), "try")
        if killed:
            await host.d.kill()
            host.d.heal()
            await host.launch()

    return recover


async def test_an_ending_and_its_board_come_after_one_403_with_no_further_move(host):
    await host.battle()
    await host.board_is_current()
    host.d.fail(SEND, 403, 50001)
    host.d.fail(EDIT, 403, 50001)
    await host.unanswered(host.gm, "gm end")
    await host.d.until(lambda: reports(host) and not host.board().pinned)
    await host.board_is_current()
    assert (len(host.said("It ended in")), sum(": 403" in line for line in host.d.rejected)) == (1, 2)


@pytest.mark.parametrize("killed", [False, True], ids=["503", "kill"])
async def test_the_report_is_posted_once_in_the_end(host, killed):
    await host.battle()
    await host.board_is_current()
    recover = failing(host, SEND, killed)
    await host.ok(host.gm, "gm end")
    await recover()
    await host.d.until(lambda: reports(host) and not host.sql("SELECT * FROM follow_ups"))
    assert len(reports(host)) == 1


@pytest.mark.parametrize("killed", [False, True], ids=["503", "kill"])
async def test_an_undone_ruling_is_marked_void_in_the_end(host, killed):
    await host.battle()
    ruling = (await host.ram()).message
    recover = failing(host, f"{EDIT}.*/{ruling.id}", killed)
    await host.ok(host.gm, "gm undo")
    await recover()
    await host.d.until(lambda: "VOID" in text_of(ruling))


@pytest.mark.parametrize("killed", [False, True], ids=["503", "kill"])
async def test_an_answered_prompt_is_greyed_in_the_end(host, killed):
    await host.battle()
    asked = await host.ram_to_contact()
    recover = failing(host, f"{EDIT}.*/{asked.id}", killed)
    await host.d.press(host.bob, asked, "Take it")
    await recover()
    await host.d.until(lambda: {"Brace", "Take it"} <= {b["label"] for b in asked.buttons if b.get("disabled")})
    assert not any(button.get("disabled") for button in asked.buttons if button["label"] == "Details")


async def test_the_mark_of_a_deleted_message_holds_up_no_other(host):
    await host.battle()
    first, second = [(await host.ok(host.gm, "gm set", unit="Navy 1", field="hits", value=n)).message for n in "76"]
    host.d.delete(second)
    await host.ok(host.gm, "gm undo")
    await host.ok(host.gm, "gm undo")
    await host.d.until(lambda: "VOID" in text_of(first) and not host.sql("SELECT * FROM follow_ups"))


@pytest.mark.parametrize("what", ["battle", "server"])
async def test_a_deleted_battles_held_ruling_is_never_posted(host, what):
    await host.battle()
    host.table.deny = SEND_MESSAGES
    await host.unanswered(host.ann, "roll", dice="d6", reason="held back")
    await host.d.press(host.gm, (await host.ok(host.gm, f"gm delete {what}")).message, "Delete")
    host.table.deny = 0
    await host.battle()
    assert not host.said("held back")


@pytest.mark.parametrize("retry_after", [0.2, 3600])
async def test_an_old_board_whose_edits_have_run_out_is_replaced(host, monkeypatch, retry_after):
    monkeypatch.setattr(fake_discord, "OLD_EDITS", 0)
    await host.battle()
    await host.board_is_current()
    (old := host.board()).old, host.d.retry_after = True, retry_after
    await host.ok(host.ann, "roll", dice="d6")
    await host.board_is_current()
    await host.d.until(lambda: old not in host.d.messages(host.table) and host.board().pinned)
    assert any(": 429" in line and "30046" in line for line in host.d.rejected)
