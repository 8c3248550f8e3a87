"""One task sleeps until the earliest timer. Each battle that is due is then served by a task of its own."""

import asyncio
import logging
import math
from contextlib import suppress

import discord

from bot.battle import Battle, Preferences
from bot.posting.boards import Boards
from bot.posting.faults import SEND_ERRORS, Fault, fault_of
from bot.referee import Referee
from bot.reminders.messenger import Messenger
from bot.reminders.schedule import Round, carried_out, due, plan
from bot.runtime.background import Background, back_off
from bot.store.errors import Damaged, StoreError

log = logging.getLogger(__name__)
BATCH = 50
AFTER_A_FAULT = 60.0


def now() -> float:
    return discord.utils.utcnow().timestamp()


class ReminderClock:
    """A reminder is counted only after it has been sent, so a crash can repeat one but never lose it."""

    def __init__(self, client: discord.Client, referee: Referee, boards: Boards, background: Background) -> None:
        self._referee, self._store, self._background = referee, referee.store, background
        self._boards = boards
        self._messenger = Messenger(client, referee.store)
        self._changed = asyncio.Event()
        self._alarm = math.inf
        self._serving: set[int] = set()

    def start(self) -> None:
        self._referee.on_timer = self._timer_set
        self._background.spawn(self._run(), "reminder clock")

    def _timer_set(self, at: float) -> None:
        if at < self._alarm:
            self._changed.set()

    async def _run(self) -> None:
        while True:
            self._changed.clear()
            self._alarm = math.inf
            try:
                self._alarm = await self._serve_those_due()
            except StoreError as error:
                log.error("Could not read the reminder timers: %s", error)
                self._alarm = now() + AFTER_A_FAULT
            await self._background.idle(self._sleep())

    async def _sleep(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(None if self._alarm == math.inf else max(self._alarm - now(), 0.001)):
                await self._changed.wait()

    async def _serve_those_due(self) -> float:
        """Gives the time of the next timer. Each task that finishes wakes the clock, which then takes up any others."""
        for at, battle, channel in await self._store.battles.timers(len(self._serving) + BATCH):
            if battle not in self._serving:
                if at > now():
                    return at
                self._serving.add(battle)
                self._background.spawn(self._serve(battle, channel), "remind a battle")
        return math.inf

    async def _serve(self, battle_id: int, channel: int) -> None:
        try:
            await self._remind(battle_id, channel)
        except Exception:
            log.exception("Could not remind battle %s", battle_id)
            await self._background.sleep(AFTER_A_FAULT)
        finally:
            self._serving.discard(battle_id)
            self._changed.set()

    async def _remind(self, battle_id: int, channel: int) -> None:
        try:
            battle = await self._referee.battle(channel)
        except Damaged as error:
            log.error("%s Its reminders are off.", error)
            await self._store.battles.drop_timer(battle_id)
            return
        if battle is None or battle.id != battle_id:
            return
        for wait, nudges in due(battle, now()):
            preferences = {nudge.player: await self._preferences(battle, nudge.player) for nudge in nudges}
            if not await self._carry_out(battle, plan(wait, nudges, preferences, now()), preferences):
                return

    async def _carry_out(self, battle: Battle, todo: Round, preferences: dict[int | None, Preferences]) -> bool:
        try:
            await self._messenger.deliver(battle, todo, preferences)
        except SEND_ERRORS as error:
            log.warning("Could not send a reminder to channel %s: %s", battle.channel, error)
            fault = fault_of(error)
            await self._referee.amend(battle.channel, battle.id, lambda latest: _after_failure(latest, fault))
            return False
        await self._referee.amend(battle.channel, battle.id, lambda latest: carried_out(latest, todo, now()))
        if todo.escalate:  # the board now has the buttons that pass
            self._boards.refresh(battle.id, battle.channel)
        return True

    async def _preferences(self, battle: Battle, player: int | None) -> Preferences:
        return Preferences() if player is None else await self._store.servers.preferences(battle.guild, player)


def _after_failure(battle: Battle, fault: Fault) -> Battle:
    """Back off from a passing fault. From any other, stop until the battle's next move shows that it can be reached."""
    failures = battle.failures + 1
    return battle.but(failures=failures, retry=now() + back_off(failures, first=15) if fault is Fault.PASSING else None)
