"""Gives simcord a clock that moves only when it is told to.

This file and `page.py` hold every use of simcord's private names, which is why its version is pinned.
"""

import asyncio
from contextvars import Context
from typing import Any

import discord
import simcord
from discord.app_commands import CommandInvokeError
from simcord._runtime import _CallbackRecord
from simcord.actors import _component_interaction
from simcord.backend.models import Message

from bot.referee.powers import NeedsGmPower
from bot.rules.core import Refusal

SHORT_PAUSE = 5.0
_POLL = 0.001  # simcord looks every 50 ms to see whether the bot has finished, and most steps take less
_PATIENCE = 60.0
_MOST_PAUSES = 100


class Simulator(simcord.Env):
    """A simulated Discord in which no timer fires by the wall clock, so a slow machine plays like a quick one."""

    def __init__(self, bot: discord.Client) -> None:
        super().__init__(bot, settle_timeout=_PATIENCE)
        self.backend.bot_user.name = "Starmarshal"
        self._pauses: list[_CallbackRecord] = []

    async def skip_pauses(self) -> None:
        """End the bot's short sleeps, such as the one between edits of a board, without moving the clock."""
        for _ in range(_MOST_PAUSES):
            if not (pauses := self._pending_pauses()):
                return
            min(pauses, key=lambda pause: pause.when or 0).when = self._virtual_time
            await self.settle()

    async def send_component(
        self, actor: Any, message: Message, custom_id: str | None, value: str | None = None
    ) -> simcord.InteractionResult:
        """Send a press or a menu's value unchecked. simcord's own methods would turn away what only the bot should."""
        kind = discord.ComponentType.button if value is None else discord.ComponentType.string_select
        data = {"custom_id": custom_id, "component_type": kind.value} | ({} if value is None else {"values": [value]})
        self._begin_operation("component")
        try:
            return await _component_interaction(actor, message, data)
        finally:
            self._end_operation()

    def _pending_pauses(self) -> list[_CallbackRecord]:
        pending = {id(timer) for timer in self._work.callbacks if timer.handle and not timer.handle.cancelled()}
        self._pauses = [pause for pause in self._pauses if id(pause) in pending]
        return self._pauses

    def _record_error(self, error: BaseException) -> None:
        """A command says no by raising a refusal, which is no fault."""
        if not (isinstance(error, CommandInvokeError) and isinstance(error.original, Refusal | NeedsGmPower)):
            super()._record_error(error)

    def _schedule_timer(
        self, record: _CallbackRecord, callback: Any, args: tuple[Any, ...], schedule_context: Context | None
    ) -> None:
        idling = asyncio.current_task() in self._work.external_waits
        if not idling and (record.when or 0) <= self._virtual_time + SHORT_PAUSE:
            self._pending_pauses().append(record)

    async def _settle_internal(self, *, dispatch: str | None = None, _deadline: float | None = None, **_: Any) -> None:
        await super()._settle_internal(idle=_POLL, dispatch=dispatch, _deadline=_deadline)
