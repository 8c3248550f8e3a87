"""A battle's report, when it cannot be made or sent at the first try."""

from unittest.mock import AsyncMock

import pytest

from bot.posting import followups
from bot.rules.core import Refusal

BATTLE = "gm> /battle start system:bfg\ngm> /gm end"
BUSY, DOWN = Refusal("I am busy."), OSError("No network")


@pytest.fixture
def render(table, monkeypatch):
    monkeypatch.setattr(table.bot.worker, "run", render := AsyncMock(return_value=b"The page"))
    return render


def fail_to_send(monkeypatch, times):
    faults, send = [DOWN] * times, followups.send

    async def failing(*args, **kwargs):
        if faults:
            raise faults.pop()
        return await send(*args, **kwargs)

    monkeypatch.setattr(followups, "send", failing)


def reports(table):
    return [list(post.files) for post in table.history() if "Battle report" in post.text]


async def test_discords_faults_do_not_use_up_the_tries_at_making_it(table, render, monkeypatch):
    fail_to_send(monkeypatch, followups.MOST_RENDERS)
    render.side_effect = [*[b"The page"] * followups.MOST_RENDERS, BUSY, b"The page"]
    await table.ok(f"{BATTLE}\nwait 10m")
    assert reports(table) == [["report.html"]]


async def test_one_that_cannot_be_made_is_not_tried_again_while_discord_is_down(table, render, monkeypatch):
    fail_to_send(monkeypatch, 3)
    render.side_effect = BUSY
    await table.ok(f"{BATTLE}\nwait 10m")
    assert (reports(table), render.await_count) == ([[]], followups.MOST_RENDERS)


async def test_a_fault_of_the_bots_own_holds_up_no_later_report(table, render):
    async def broken_for_the_first(job, name, lines):
        if name == "First":
            raise fault
        return b"The page"

    fault, render.side_effect = KeyError("turn"), broken_for_the_first
    await table.do("gm> /battle start system:bfg name:First\ngm> /gm end", faulty=True)
    await table.do(BATTLE, faulty=True)
    assert (table.take_errors(), reports(table)) == ([fault], [["report.html"]])
