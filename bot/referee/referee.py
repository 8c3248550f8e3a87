"""Takes every move down the same path."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AsyncExitStack

from cachetools import LRUCache

from bot.battle import Battle, Result
from bot.ledger.entry import StoredEntry
from bot.referee import powers
from bot.referee.campaign import for_the_campaign
from bot.referee.entries import DiceLoader, EntryWriter
from bot.referee.followup import follow_up
from bot.referee.move import Call, Decision, GmMove, Move, MoveContext, not_a_gm
from bot.referee.moves.pickup import require_replaceable
from bot.rules.core import Refusal, tidy
from bot.runtime.locks import KeyedLock
from bot.store import Store
from bot.store.battles import Stub, saving
from bot.store.database import Statement
from bot.store.errors import Conflict
from bot.store.fleets import putting
from bot.store.log import appending, undo_data

CACHED_UNITS = 4000  # units, not battles, since they are what takes the memory


class Expired(Exception):
    """Discord has given up on the interaction, so its user will try again: it must not take effect."""


class Referee:
    """Owns the live battles. Its cache changes only after a commit, and its locks never span a call to Discord."""

    def __init__(self, store: Store, load_dice: DiceLoader | None = None) -> None:
        self.store = store
        self.load_dice: DiceLoader = load_dice or (lambda dice: dice)
        self.unposted_seals: set[int] = set()  # battles that may not roll yet
        self.on_timer: Callable[[float], None] = lambda at: None
        self._locks = KeyedLock()
        self._cache: LRUCache[int, Battle] = LRUCache(CACHED_UNITS, lambda battle: 4 + len(battle.game.units))

    async def battle(self, channel: int) -> Battle | None:
        """The channel's live battle."""
        if (battle := self._cache.get(channel)) is not None:
            return battle
        async with self._locks(channel):
            return await self._live(channel)

    async def rule(
        self, call: Call, move: Move, subject: Stub | None = None, into: int | None = None
    ) -> tuple[Battle, StoredEntry]:
        """Make a move in the call's channel, or else in the battle `subject`, which it may take `into` a channel.

        When this returns, the battle and its new entry are on disk, and have yet to be posted.
        """
        if move.gm_only and not call.gm:
            raise not_a_gm()
        server = await self.store.servers.get(call.guild)
        channels = [call.channel, into or call.channel, subject.channel if subject else call.channel]
        async with self._locks.all_of(channels), AsyncExitStack() as held:
            found = await self._subject(subject) if subject else await self._live(call.channel)
            if call.expired():  # asked only now, since waiting for the lock may be what made it late
                raise Expired
            sealed = found is not None and found.id not in self.unposted_seals
            writer = EntryWriter(call, found if sealed else None, self.load_dice)
            ctx = MoveContext(call, found, writer, self.store, server)
            decision = await powers.decide(move, ctx)
            if isinstance(move, GmMove):
                decision.gm, decision.reason = decision.gm or "as GM", tidy(move.reason or "") or None
            before = found if found and found.id == decision.battle.id else None
            decision = await for_the_campaign(ctx, before, decision, held)
            battle, stored = writer.write(before, await follow_up(ctx, before, decision), move)
            cleared = await self._clear_channel(call, before, battle)
            await self._commit(before, battle, [*cleared, *_recording(before, battle, decision, stored)])
            if stored.entry.seal:
                self.unposted_seals.add(battle.id)
            return battle, stored

    async def amend(self, channel: int, battle: int, change: Callable[[Battle], Battle]) -> Battle | None:
        """Change a live battle's reminders, which are no part of its log."""
        async with self._locks(channel):
            if (before := await self._live(channel)) is None or before.id != battle:
                return None
            if (after := change(before)) is not before:
                await self._commit(before, after, saving(before, after))
            return after

    async def delete(self, stub: Stub) -> None:
        """Delete a battle and its log, even if its state is damaged."""
        async with self._locks(stub.channel):
            await self.store.battles.delete(stub.id)
            self._forget({stub.id})

    async def erase(self, guild: int) -> None:
        """Delete all that is kept for a server."""
        stubs = await self.store.battles.stubs(guild)
        async with self._locks.all_of(stub.channel for stub in stubs):
            await self.store.servers.erase(guild)
            self._forget({battle.id for battle in self._cache.values() if battle.guild == guild})

    async def _live(self, channel: int) -> Battle | None:
        battle = self._cache.get(channel)
        if battle is None and (battle := await self.store.battles.live(channel)) is not None:
            self._cache[channel] = battle
        return battle

    async def _subject(self, stub: Stub) -> Battle:
        battle = await self.store.battles.get(stub.id)
        if battle is None or battle.channel != stub.channel:
            raise Refusal("That battle has just been moved or deleted. Choose it again from the list.")
        return battle

    async def _clear_channel(self, call: Call, before: Battle | None, battle: Battle) -> list[Statement]:
        """Make room for a battle that arrives in a channel. A pickup gives way; a real battle does not."""
        if not battle.live or (before and before.live and before.channel == battle.channel):
            return []
        if (there := await self._live(battle.channel)) is None:
            return []
        if not there.pickup:
            raise Refusal(
                f"That channel already has a live battle, {there.name}. End it first, or use another channel."
            )
        require_replaceable(there, call)
        return list(saving(there, there.but(result=Result(winner=None, how="Replaced.", at=call.now), waits=())))

    async def _commit(self, before: Battle | None, battle: Battle, statements: Iterable[Statement]) -> None:
        channels = {battle.channel, before.channel} if before else {battle.channel}
        try:
            await self.store.database.write(*statements)
        except BaseException as error:
            for channel in channels:  # the disk is the truth
                self._cache.pop(channel, None)
            if isinstance(error, Conflict):
                raise Refusal("That was delivered twice, and has already been applied once.") from error
            raise
        if before and before.live:
            self._cache.pop(before.channel, None)
        if battle.live:
            self._cache[battle.channel] = battle
        if (at := battle.remind_at) is not None:
            self.on_timer(at)

    def _forget(self, battles: set[int]) -> None:
        for channel in [channel for channel, battle in self._cache.items() if battle.id in battles]:
            del self._cache[channel]


def _recording(before: Battle | None, battle: Battle, decision: Decision, stored: StoredEntry) -> Iterator[Statement]:
    undoable = before is not None and decision.kind in ("command", "answer")
    yield from saving(before, battle, decision.touched)
    yield from (putting(battle.guild, fleet) for fleet in decision.saves)
    yield from appending(
        battle.id, stored, undo_data(before, battle, decision.touched) if before and undoable else None
    )
