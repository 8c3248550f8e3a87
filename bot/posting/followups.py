"""What follows a ruling's post: marking those that it voids or answers, and a battle's report.

They are stored until they are done, and queued apart from rulings, which they never hold up.
"""

import logging
from collections import Counter, defaultdict
from functools import partial

import discord

from bot import report
from bot.display.message import Attachment
from bot.display.rulings import ruling_message
from bot.display.turns import shared_message
from bot.ledger.entry import Entry, StoredEntry
from bot.posting.drawing import drawn
from bot.posting.faults import SEND_ERRORS, UNKNOWN_MESSAGE, Fault, code_of, fault_of
from bot.posting.retries import Retries
from bot.posting.wire import edit, edit_buttons, send
from bot.referee import Referee
from bot.referee.controls import is_live
from bot.rules.core import Refusal, Ruling
from bot.runtime.background import Background
from bot.runtime.locks import KeyedLock
from bot.runtime.worker import Worker
from bot.store.battles import Stub
from bot.store.errors import Damaged, StoreError
from bot.store.outbox import Lane

log = logging.getLogger(__name__)
MOST_RENDERS = 4  # a report that is too slow to make would otherwise take the worker for ever
_OPEN_IT = "Open it in any browser: it tells the battle turn by turn, and checks every die. /battle export has it too."
_NOT_MADE = "I could not make it: I was too busy, or it took too long. /battle export tries again, and has the log."


class FollowUps:
    """Works through each channel's marks, and its reports, in order."""

    def __init__(self, client: discord.Client, referee: Referee, background: Background, worker: Worker) -> None:
        self._client, self._referee, self._background, self._worker = client, referee, background, worker
        self._store, self._retries = referee.store, Retries(background)
        self._locks: defaultdict[str, KeyedLock] = defaultdict(KeyedLock)
        self._unmade: Counter[Lane] = Counter()  # failed tries at making the lane's first report

    def add(self, battle: int, entry: Entry) -> None:
        """Call this as the entry is noted as posted, so that both notes share a commit."""
        if marked := [*entry.voids, *entry.closes]:
            self._store.outbox.follow_up(battle, marked, "mark")
        if entry.kind == "end":
            self._store.outbox.follow_up(battle, [entry.seq], "report")
        if marked or entry.kind == "end":
            self._background.spawn(self.resume(battle), "follow up a ruling")

    async def resume(self, battle: int | None = None) -> None:
        """Take up what is stored for a battle, or else for all."""
        for lane in await self._store.outbox.lanes(battle):
            self._background.spawn(self._work_through(lane), f"follow up with a {lane.kind}")

    async def report(self, battle: int, name: str) -> Attachment:
        """A battle's report, made in the worker process."""
        page = await self._worker.run(report.render, name, await self._store.log.lines(battle))
        return Attachment("report.html", page)

    async def _work_through(self, lane: Lane) -> None:
        async with self._locks[lane.kind](lane.channel):
            try:
                for key, battle, seq in await self._store.outbox.follow_ups(lane):
                    await self._carry_out(lane, battle, seq)
                    self._store.outbox.followed_up(key)
                    self._retries.succeeded(lane)
                    del self._unmade[lane]
            except (Refusal, StoreError, *SEND_ERRORS) as error:
                log.warning("A %s in channel %s must wait: %s", lane.kind, lane.channel, error)
                self._retries.later(lane, fault_of(error), partial(self._work_through, lane))

    async def _carry_out(self, lane: Lane, battle: int, seq: int) -> None:
        """Raises only what is worth another try."""
        try:
            if (stub := await self._store.battles.stub(battle)) and (
                stored := await self._store.log.entry(battle, seq)
            ):
                await (self._mark if lane.kind == "mark" else self._post_report)(lane, stub, stored)
        except (Damaged, ValueError, *SEND_ERRORS) as error:
            lost = isinstance(error, Damaged | ValueError) or code_of(error) == UNKNOWN_MESSAGE
            if not lost and fault_of(error) in (Fault.PASSING, Fault.BARRED):
                raise
            log.warning("Gave up the %s of entry %s of battle %s: %s", lane.kind, seq, battle, error)
        except (Refusal, StoreError):
            raise
        except Exception:  # it is stored, so it would hold up its lane even after a restart
            log.exception("Gave up the %s of entry %s of battle %s", lane.kind, seq, battle)

    async def _mark(self, lane: Lane, stub: Stub, stored: StoredEntry) -> None:
        """Say that a ruling is void, if it is, and grey out those of its buttons that are spent."""
        group = await self._store.log.posted_with(stub.id, stored)
        message, battle = shared_message(stub.id, stub.name, group), await self._referee.battle(stub.channel)
        message.buttons = [button.but(disabled=not is_live(battle, button.id)) for button in message.buttons]
        posted = self._client.get_partial_messageable(lane.channel).get_partial_message(stored.message or 0)
        await (edit_buttons(posted, message) if stored.voided_by is None else edit(posted, await drawn(message)))

    async def _post_report(self, lane: Lane, stub: Stub, stored: StoredEntry) -> None:
        files = []
        if self._unmade[lane] < MOST_RENDERS:
            try:
                files.append(await self.report(stub.id, stub.name))
            except Refusal:
                self._unmade[lane] += 1
                raise
        message = ruling_message(Ruling.saying(f"Battle report: {stub.name}", _OPEN_IT if files else _NOT_MADE))
        message.files += files
        await send(self._client.get_partial_messageable(lane.channel), message, nonce=f"r{stored.entry.nonce}")
