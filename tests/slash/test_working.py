import asyncio
from types import SimpleNamespace

import pytest

from bot.rules.core import Refusal
from bot.runtime.gate import Gate
from bot.slash import working


class Waiting:
    """An interaction, its reply and a worker in one. The job ends once the player has heard `until`."""

    def __init__(self, monkeypatch, queued, until):
        self.client, self.queued, self.heard = SimpleNamespace(worker=self, gate=Gate()), queued, []
        self._until, self._free = until, asyncio.Event()
        monkeypatch.setattr(working, "reply_to", lambda interaction: self)
        monkeypatch.setattr(working, "tell", lambda interaction, ruling: self._hear(ruling.headline))

    async def run(self, job, *arguments):
        if self._until:
            await self._free.wait()
        return job(*arguments)

    async def defer(self):
        await self._hear("thinking")

    async def _hear(self, words):
        self.heard.append(words)
        if words == self._until:
            self._free.set()


@pytest.mark.parametrize(
    ("queued", "patience", "heard"),
    [(0, 0, []), (1, None, ["thinking"]), (1, 0, ["thinking", "You are in the queue"])],
)
async def test_only_a_player_who_waits_for_others_hears_of_it(monkeypatch, queued, patience, heard):
    monkeypatch.setattr(working, "PATIENCE", patience)
    waiting = Waiting(monkeypatch, queued, heard[-1] if heard else None)
    assert (await working.worked_out(waiting, abs, -3), waiting.heard) == (3, heard)


async def test_a_queued_job_s_refusal_reaches_the_command(monkeypatch):
    def refuse():
        raise Refusal("No.")

    with pytest.raises(Refusal, match="No"):
        await working.worked_out(Waiting(monkeypatch, 1, "thinking"), refuse)


async def test_a_queued_answer_is_as_private_or_as_public_as_ever(table, monkeypatch):
    await table.ok("gm> /battle start system:bfg")
    monkeypatch.setattr(table.bot.worker, "queued", 1)
    odds = await table.ok("ann> /odds beam group:Corvette target:Scout range:3")
    assert [message.ephemeral for message in odds.messages if "Miss: 50%" in message.text] == [True]
    fleet = await table.ok("gm> /gm reinforce side:Chaos list:Murder")
    assert [message.ephemeral for message in fleet.messages if "1 unit joins" in message.text] == [False]
