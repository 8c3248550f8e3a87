"""Save, then post: every entry reaches its channel at least once, and in order."""

import logging
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import discord

from bot import report
from bot.battle.model import Battle
from bot.display.message import Attachment, Message
from bot.display.rulings import posted_message, ruling_message
from bot.ledger.entry import StoredEntry
from bot.posting.drawing import drawn
from bot.posting.faults import SEND_ERRORS, Fault, fault_of
from bot.posting.reply import Reply
from bot.posting.wire import send, view_of
from bot.referee import Referee
from bot.referee.controls import is_live
from bot.rules.core import Refusal, Ruling
from bot.runtime.background import Background, back_off
from bot.runtime.locks import KeyedLock
from bot.runtime.worker import Worker
from bot.store.errors import StoreError

log = logging.getLogger(__name__)
_HELD = {
    Fault.BARRED: "I may not post here: I need View Channel and Send Messages, and a thread must not be locked.",
    Fault.PASSING: "Discord is not taking messages just now.",
}


@dataclass(slots=True)
class _Post:
    battle: int
    guild: int
    name: str
    stored: StoredEntry
    reply: Reply | None = None  # the interaction that it answers
    repeat: bool = False  # it may have been posted already
    posted: bool = False


@dataclass(slots=True)
class _Queue:
    posts: deque[_Post] = field(default_factory=deque)
    failures: int = 0
    stuck: bool = False
    retrying: bool = False


class Poster:
    """Posts from the log. What fails stays at the head of its channel's queue, and is never rolled again."""

    def __init__(self, client: discord.Client, referee: Referee, background: Background, worker: Worker) -> None:
        self._client, self._referee, self._background, self._worker = client, referee, background, worker
        self._store = referee.store
        self._queues: dict[int, _Queue] = {}
        self._locks = KeyedLock()

    async def recover(self) -> None:
        """Queue whatever an earlier run saved and is not known to have posted."""
        for battle, guild, channel, name, stored in await self._store.outbox.unposted():
            self._queues.setdefault(channel, _Queue()).posts.append(_Post(battle, guild, name, stored, repeat=True))
            if stored.entry.seal:
                self._referee.unposted_seals.add(battle)
        for channel in self._queues:
            self._background.spawn(self.drain(channel), "post recovered rulings")

    async def deliver(self, battle: Battle, stored: StoredEntry, reply: Reply | None) -> None:
        """Post a new entry, as the reply if it can be. Call this straight after the commit, to keep the order."""
        channel, seq = battle.channel, stored.entry.seq
        post = _Post(
            battle.id, battle.guild, battle.name, stored, reply if reply and reply.channel == channel else None
        )
        stranded = self._take_stranded(post.battle, channel)
        self._queues.setdefault(channel, _Queue()).posts.extend([*stranded, post])
        fault = await self.drain(channel, post.reply)
        post.reply = None
        if reply is None:
            return
        if not post.posted:
            why = _HELD.get(fault or Fault.PASSING, "")
            saved = f"It is saved as entry {seq}, and will be posted as soon as I can. Do not repeat it."
            await reply.tell(ruling_message(Ruling.saying("Done, but not yet posted", why, saved)))
        elif reply.channel != channel:
            pointer = ruling_message(Ruling(headline=stored.entry.ruling.headline))
            pointer.embed.description = f"See <#{channel}>."
            await reply.announce(pointer)
        elif reply.thinking or not reply.acknowledged:
            await reply.finish(f"Done: it is posted in the channel as entry {seq}.")

    async def drain(self, channel: int, via: Reply | None = None) -> Fault | None:
        """Post the channel's queue in order, until it is empty or something fails."""
        async with self._locks(channel):
            while (queue := self._queues.get(channel)) and queue.posts:
                post = queue.posts[0]
                try:
                    self._arrived(channel, post, await self._post(channel, post, via))
                except SEND_ERRORS as error:
                    if (fault := self._failed(channel, queue, error)) is not Fault.GONE:
                        return fault
                    self._arrived(channel, post, None)
                queue.posts.popleft()
                queue.failures = 0
            self._queues.pop(channel, None)
            return None

    async def report(self, battle: int, name: str) -> Attachment:
        """A battle's report, made in the worker process."""
        page = await self._worker.run(report.render, name, await self._store.log.lines(battle))
        return Attachment("report.html", page)

    def _take_stranded(self, battle: int, channel: int) -> list[_Post]:
        """A battle that has moved takes with it whatever could not be posted where it was."""
        stranded: list[_Post] = []
        for other, queue in self._queues.items():
            if queue.stuck and other != channel and not self._locks(other).locked():
                stranded += [post for post in queue.posts if post.battle == battle]
                queue.posts = deque(post for post in queue.posts if post.battle != battle)
        return stranded

    async def _message(self, post: _Post, *, repeat: bool) -> Message:
        message, now = posted_message(post.battle, post.name, post.stored, repeat=repeat), discord.utils.utcnow()
        with suppress(StoreError):  # a ping at night is better than no ruling
            servers = self._store.servers
            message.quiet = [
                user for user in message.pings if (await servers.preferences(post.guild, user)).is_quiet(now)
            ]
        return message

    async def _post(self, channel: int, post: _Post, via: Reply | None) -> int:
        message = await self._message(post, repeat=post.repeat)
        if post.reply and (sent := await post.reply.respond(message)) is not None:
            return sent
        if post.reply and post.reply.unsure:
            message = await self._message(post, repeat=True)
        destination, entry = self._client.get_partial_messageable(channel), post.stored.entry
        try:
            return (await send(destination, await drawn(message), nonce=f"e{entry.nonce}")).id
        except discord.HTTPException as error:
            if fault_of(error) is Fault.REJECTED:
                log.error("Discord rejected entry %s of battle %s: %s", entry.seq, post.battle, error)
                return (await send(destination, _stand_in(post.stored))).id
            if fault_of(error) is Fault.BARRED and via and (sent := await via.announce(message)) is not None:
                return sent
            raise

    def _arrived(self, channel: int, post: _Post, message: int | None) -> None:
        entry, post.posted = post.stored.entry, True
        if entry.seal:
            self._referee.unposted_seals.discard(post.battle)
        self._store.outbox.posted(post.battle, entry.seq, channel, message or None)
        if message is not None and (entry.voids or entry.closes):
            self._background.spawn(self._retire(channel, post), "mark answered and voided rulings")
        if message is not None and entry.kind == "end":
            self._background.spawn(self._post_report(channel, post), "post a report")

    def _failed(self, channel: int, queue: _Queue, error: BaseException) -> Fault:
        log.warning("Could not post in channel %s: %s", channel, error)
        queue.stuck = True
        if (fault := fault_of(error)) is Fault.PASSING:
            queue.posts[0].repeat = True
            queue.failures += 1
            if not queue.retrying:
                queue.retrying = True
                self._background.spawn(self._retry(channel, queue), "post again")
        return fault  # where it is barred, the next command in the channel carries the queue instead

    async def _retry(self, channel: int, queue: _Queue) -> None:
        await self._background.sleep(back_off(queue.failures, first=1))
        queue.retrying = False
        await self.drain(channel)

    async def _retire(self, channel: int, post: _Post) -> None:
        """Mark the rulings that an entry has voided, and grey out the buttons of the prompts that it has closed."""
        entry = post.stored.entry
        for seq in dict.fromkeys([*entry.voids, *entry.closes]):
            if (stored := await self._posted(post.battle, seq)) and stored.channel and stored.message:
                message, battle = posted_message(post.battle, post.name, stored), await self._referee.battle(channel)
                message.buttons = [button.but(disabled=not is_live(battle, button.id)) for button in message.buttons]
                voided: dict[str, Any] = {"embed": (await drawn(message)).embed} if seq in entry.voids else {}
                try:
                    posted = self._client.get_partial_messageable(stored.channel).get_partial_message(stored.message)
                    await posted.edit(view=view_of(message), **voided)
                except SEND_ERRORS as error:
                    log.warning("Could not mark entry %s as void or answered: %s", seq, error)

    async def _posted(self, battle: int, seq: int) -> StoredEntry | None:
        """An entry with where it was posted, which is noted lazily."""
        stored = await self._store.log.entry(battle, seq)
        if stored and not stored.message:
            await self._store.database.flush()
            stored = await self._store.log.entry(battle, seq)
        return stored

    async def _post_report(self, channel: int, post: _Post) -> None:
        note = (
            "Open it in any browser: it tells the battle turn by turn, and checks every die. /battle export has it too."
        )
        message = ruling_message(Ruling.saying(f"Battle report: {post.name}", note))
        try:
            message.files.append(await self.report(post.battle, post.name))
            await send(self._client.get_partial_messageable(channel), message)
        except (Refusal, *SEND_ERRORS) as error:
            log.warning("Could not post the report of battle %s: %s", post.battle, error)


def _stand_in(stored: StoredEntry) -> Message:
    """Keeps a channel's queue moving when Discord will not take a ruling's words, as when AutoMod dislikes a name."""
    entry = stored.entry
    note = f"Discord would not take its text. Read it with /battle log entry:{entry.seq}."
    ruling = Ruling.saying(f"Entry {entry.seq} has been ruled", note, f"Seal: {entry.seal}" if entry.seal else "")
    message = ruling_message(ruling, footer=f"Entry {entry.seq} · receipt {stored.receipt}")
    message.pings, message.buttons = entry.pings, entry.buttons
    return message
