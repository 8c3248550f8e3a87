"""Decide first, answer once: the reply to one interaction, within Discord's three seconds."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import Any

import discord

from bot.display.message import Message
from bot.posting.drawing import MAP_THREAD, drawn
from bot.posting.faults import ALREADY_ACKNOWLEDGED, SEND_ERRORS, code_of
from bot.posting.wire import arguments, files_of, view_of
from bot.runtime.background import Background

log = logging.getLogger(__name__)
PATIENCE, DEADLINE = 1.5, 3.0
MOST_MAPS_AHEAD = 2


class Reply:
    """If nothing has been said after 1.5 s it defers, privately, since visibility is fixed at that moment.

    No method raises for a fault of Discord's: each says whether the message arrived.
    """

    def __init__(self, interaction: discord.Interaction[discord.Client], background: Background) -> None:
        self._background = background
        self._interaction, self._arrived = interaction, time.monotonic()
        self._first = asyncio.Lock()  # held over the first response, of which there can be only one
        self._timer = asyncio.get_running_loop().call_later(PATIENCE, self._run_out_of_patience)
        self.acknowledged = self.thinking = self.dead = False
        self.public = False  # set once the answer is sure to be for the whole channel, so that a deferral is too
        self.in_place = False  # it answers by rewriting the message that was pressed, so anything else follows up
        self.unsure = False  # a response failed in a way that may not have stopped it arriving
        self.deferred_at: float | None = None  # by Discord's clock
        self._thinking_aloud = False

    @property
    def channel(self) -> int | None:
        return self._interaction.channel_id

    def expired(self) -> bool:
        """Whether its user has been shown a failure."""
        return self.dead or (not self.acknowledged and time.monotonic() - self._arrived > DEADLINE)

    async def defer(self) -> bool:
        async def think() -> None:
            self._thinking_aloud = self.public
            sent = await self._interaction.response.defer(ephemeral=not self.public, thinking=True)
            self.thinking = True
            if sent and sent.message_id:
                self.deferred_at = discord.utils.snowflake_time(sent.message_id).timestamp()

        await self._first_response(self._interaction.response.defer if self.in_place else think)
        return self.acknowledged

    async def respond(self, message: Message, *, private: bool = False) -> int | None:
        """Make this the first response, if that is still to be made. Gives the message's id.

        If other maps are waiting to be drawn, the words go at once and the map is added when it is ready.
        """
        if self.in_place:
            return await self._follow_up(message, private=private)
        sent = 0

        async def say() -> None:
            nonlocal sent
            try:
                response = await self._interaction.response.send_message(**arguments(message), ephemeral=private)
            except SEND_ERRORS as error:
                self.unsure = _may_have_arrived(error)
                raise
            sent = response.message_id or 0

        if MAP_THREAD.waiting < MOST_MAPS_AHEAD:
            await drawn(message)
        if not await self._first_response(say):
            return None
        if message.chart is not None:
            self._background.spawn(self._add_map(message), "add a map to a reply")
        return sent

    async def tell(self, message: Message) -> bool:
        """Say something to the user alone."""
        if await self.respond(message, private=True) is not None:
            return True
        return await self._follow_up(message, private=True) is not None

    async def announce(self, message: Message) -> int | None:
        """Say something to the channel through the interaction, which needs no permission there."""
        if (sent := await self.respond(message)) is not None:
            return sent
        if not self._thinking_aloud:
            await self.finish("Here it is.")
        return await self._follow_up(message, private=False)

    async def finish(self, note: str) -> None:
        """Answer with a private line, if the user is still waiting for an answer."""
        if await self.defer() and self.thinking:
            self.thinking = False
            try:
                await self._interaction.edit_original_response(content=note)
            except SEND_ERRORS as error:
                log.warning("Could not finish a reply: %s", error)

    async def replace(self, message: Message) -> None:
        """Answer a button or menu by rewriting the private message that it is on."""
        if self.in_place and message.chart:
            await self.defer()
        await drawn(message)

        def form() -> dict[str, Any]:
            return {"embed": message.embed, "view": view_of(message), "attachments": files_of(message)}

        if await self._first_response(lambda: self._interaction.response.edit_message(**form())):
            return
        if self.in_place and self.acknowledged:
            try:
                await self._interaction.edit_original_response(**form())
            except SEND_ERRORS as error:
                log.warning("Could not rewrite a private message: %s", error)
            else:
                return
        await self.tell(message)

    async def open_form(self, form: discord.ui.Modal) -> bool:
        too_late = self.acknowledged
        await self._first_response(lambda: self._interaction.response.send_modal(form))
        return self.acknowledged and not too_late

    async def _first_response(self, make: Callable[[], Awaitable[object]]) -> bool:
        """Make the first response, unless it has been made or can no longer be. Says whether this call made it."""
        self._timer.cancel()
        async with self._first:
            if self.acknowledged or self.dead:
                return False
            try:
                await make()
            except SEND_ERRORS as error:
                self._failed(error)
                return False
            self.acknowledged = True
            return True

    async def _add_map(self, message: Message) -> None:
        async with self._background.in_turn():
            await drawn(message)
        try:
            await self._interaction.edit_original_response(embed=message.embed, attachments=files_of(message))
        except SEND_ERRORS as error:
            log.warning("Could not add a map to a reply: %s", error)

    async def _follow_up(self, message: Message, *, private: bool) -> int | None:
        if not await self.defer():
            return None
        await drawn(message)
        try:
            sent = await self._interaction.followup.send(**arguments(message), ephemeral=private, wait=True)
        except SEND_ERRORS as error:
            log.warning("Could not follow up an interaction: %s", error)
            self.unsure = _may_have_arrived(error)
            return None
        self.thinking = False
        return int(sent.id)

    def _run_out_of_patience(self) -> None:
        self._background.spawn(self.defer(), "defer a reply")

    def _failed(self, error: BaseException) -> None:
        if code_of(error) == ALREADY_ACKNOWLEDGED:
            log.warning("An interaction was already answered. Is a second copy of the bot running with this token?")
            self.acknowledged = True
        else:
            log.warning("Could not answer an interaction: %s", error)
            self.dead = isinstance(error, discord.NotFound)


def _may_have_arrived(error: BaseException) -> bool:
    return not isinstance(error, discord.HTTPException) or error.status >= 500
