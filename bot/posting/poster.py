"""Save, then post: every entry reaches its channel at least once, and in order."""

import logging
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import islice, takewhile

import discord

from bot.battle.model import Battle
from bot.display.message import Attachment, Message
from bot.display.rulings import ruling_message
from bot.display.turns import MOST_ENTRIES, shared_message, sharing
from bot.ledger.entry import StoredEntry
from bot.posting.drawing import drawn
from bot.posting.faults import SEND_ERRORS, Fault, fault_of
from bot.posting.followups import FollowUps
from bot.posting.reply import Reply
from bot.posting.retries import Retries
from bot.posting.wire import send
from bot.referee import Referee
from bot.rules.core import Ruling
from bot.runtime.background import Background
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
    released: bool = False  # nothing more will come to share its message


@dataclass(slots=True)
class _Queue:
    posts: deque[_Post] = field(default_factory=deque)
    stuck: bool = False

    def next_message(self) -> list[_Post]:
        """The posts that go out next, together. There are none while the computer has more to add to them."""
        own = list(takewhile(lambda post: post.battle == self.posts[0].battle, islice(self.posts, MOST_ENTRIES + 1)))
        count = sharing(post.stored.entry for post in own)
        if count is None and own and (own[-1].released or len(self.posts) > len(own)):
            return own
        return own[: count or 0]


class Poster:
    """Posts from the log. What fails stays at the head of its channel's queue, and is never rolled again."""

    def __init__(self, client: discord.Client, referee: Referee, background: Background, worker: Worker) -> None:
        self._client, self._referee, self._background = client, referee, background
        self._store, self._retries = referee.store, Retries(background)
        self._follow_ups = FollowUps(client, referee, background, worker)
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
        await self._follow_ups.resume()

    async def resume(self, battle: Battle) -> None:
        """Try at once what is held for a battle, now that its channel is open to the bot."""
        await self.drain(battle.channel)
        await self._follow_ups.resume(battle.id)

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
            while (queue := self._queues.get(channel)) and (posts := queue.next_message()):
                waited = queue.stuck or posts[0].repeat or posts[0].stored.entry.computer
                try:
                    deleted = waited and await self._is_deleted(posts[0].battle)
                    message = None if deleted else await self._post(channel, posts, via)
                except SEND_ERRORS as error:
                    if (fault := self._failed(channel, queue, error)) is not Fault.GONE:
                        return fault
                    message = None
                for _ in posts:
                    self._arrived(channel, queue.posts.popleft(), message)
                self._retries.succeeded(channel)
            if queue and not queue.posts:
                del self._queues[channel]
            return None

    async def release(self, channel: int) -> None:
        """Post what was held for the computer to add to. It has stopped short, as when its battle has moved."""
        if (queue := self._queues.get(channel)) and queue.posts and queue.posts[-1].stored.entry.continues:
            queue.posts[-1].released = True
            await self.drain(channel)

    async def report(self, battle: int, name: str) -> Attachment:
        return await self._follow_ups.report(battle, name)

    async def _is_deleted(self, battle: int) -> bool:
        with suppress(StoreError):
            return await self._store.battles.stub(battle) is None
        return False

    def _take_stranded(self, battle: int, channel: int) -> list[_Post]:
        """A battle that has moved takes with it whatever could not be posted where it was."""
        stranded: list[_Post] = []
        for other, queue in self._queues.items():
            if queue.stuck and other != channel and not self._locks(other).locked():
                stranded += [post for post in queue.posts if post.battle == battle]
                queue.posts = deque(post for post in queue.posts if post.battle != battle)
        return stranded

    async def _message(self, posts: list[_Post], *, repeat: bool) -> Message:
        post, now = posts[-1], discord.utils.utcnow()
        message = shared_message(post.battle, post.name, [each.stored for each in posts], repeat=repeat)
        with suppress(StoreError):  # a ping at night is better than no ruling
            servers = self._store.servers
            message.quiet = [
                user for user in message.pings if (await servers.preferences(post.guild, user)).is_quiet(now)
            ]
        return message

    async def _post(self, channel: int, posts: list[_Post], via: Reply | None) -> int:
        post = posts[-1]
        message = await self._message(posts, repeat=all(each.repeat for each in posts))
        if post.reply and (sent := await post.reply.respond(message)) is not None:
            return sent
        if post.reply and post.reply.unsure:
            message = await self._message(posts, repeat=True)
        destination, entry = self._client.get_partial_messageable(channel), post.stored.entry
        try:
            return (await send(destination, await drawn(message), nonce=f"e{entry.nonce}")).id
        except discord.HTTPException as error:
            if fault_of(error) is Fault.REJECTED:
                log.error("Discord rejected entry %s of battle %s: %s", entry.seq, post.battle, error)
                return (await send(destination, _stand_in(posts[0].stored.entry.seq, post.stored))).id
            if fault_of(error) is Fault.BARRED and via and (sent := await via.announce(message)) is not None:
                return sent
            raise

    def _arrived(self, channel: int, post: _Post, message: int | None) -> None:
        entry, post.posted = post.stored.entry, True
        if entry.seal:
            self._referee.unposted_seals.discard(post.battle)
        self._store.outbox.posted(post.battle, entry.seq, channel, message or None)
        if message is not None:
            self._follow_ups.add(post.battle, entry)

    def _failed(self, channel: int, queue: _Queue, error: BaseException) -> Fault:
        log.warning("Could not post in channel %s: %s", channel, error)
        queue.stuck = True
        if (fault := fault_of(error)) is Fault.PASSING:
            for post in queue.next_message():
                post.repeat = True
        self._retries.later(channel, fault, partial(self.drain, channel))  # after a battle's ending, no move would
        return fault


def _stand_in(first: int, stored: StoredEntry) -> Message:
    """Keeps a channel's queue moving when Discord will not take a ruling's words, as when AutoMod dislikes a name."""
    entry = stored.entry
    note = f"Discord would not take its text. Read it with /battle log entry:{first}."
    ruled = f"Entry {first} has" if first == entry.seq else f"Entries {first} to {entry.seq} have"
    ruling = Ruling.saying(f"{ruled} been ruled", note, f"Seal: {entry.seal}" if entry.seal else "")
    message = ruling_message(ruling, footer=f"Entry {entry.seq} · receipt {stored.receipt}")
    message.pings, message.buttons = entry.pings, entry.buttons
    return message
