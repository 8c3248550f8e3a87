"""Decide first, answer once: the reply to one interaction, within Discord's three seconds."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import Any

import discord

from bot.display.message import Attachment, Message
from bot.posting.components import Components
from bot.posting.drawing import MAP_THREAD, drawn
from bot.posting.faults import ALREADY_ACKNOWLEDGED, SEND_ERRORS, code_of
from bot.posting.wire import arguments, files_of
from bot.runtime.background import Background

log = logging.getLogger(__name__)
PATIENCE, DEADLINE = 1.5, 3.0  # seconds. Discord sets the deadline, and a deferral needs time to reach it.
MOST_MAPS_AHEAD = 2
LARGE_UPLOAD = 64_000  # bytes; the three seconds run until the last of them has arrived
MOST_UPLOADED = 24 << 20  # a request holds 25 MiB, words included, whatever a server allows for one file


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
        """Make this the first response, if that is still to be made. Gives the message's id."""
        if self.in_place or (not self.acknowledged and await self._defers_for(message, private=private)):
            return await self._follow_up(message, private=private)
        return await self._say_first(message, private=private)

    async def _defers_for(self, message: Message, *, private: bool) -> bool:
        """Whether there is so much to upload that the answer had to be deferred."""
        if message.chart and MAP_THREAD.waiting < MOST_MAPS_AHEAD and not self._background.rushed:
            await drawn(message)
        if not _is_large(message):
            return False
        self.public = not (private or message.pings)
        return await self.defer()

    async def _say_first(self, message: Message, *, private: bool) -> int | None:
        """In a rush, or behind other maps, the words go at once and the map is added when it is ready."""
        sent = 0

        async def say() -> None:
            nonlocal sent
            try:
                response = await self._interaction.response.send_message(**arguments(message), ephemeral=private)
            except SEND_ERRORS as error:
                self.unsure = _may_have_arrived(error)
                raise
            sent = response.message_id or 0

        if not await self._first_response(say):
            return None
        if message.chart is not None:
            self._background.spawn(self._add_map(message), "add a map to a reply")
        return sent

    async def tell(self, message: Message) -> bool:
        """Say something to the user alone."""
        return await self._say(message, private=True) is not None

    async def announce(self, message: Message) -> int | None:
        """Say something to the channel through the interaction, which needs no permission there."""
        return await self._say(message, private=False)

    async def finish(self, note: str) -> None:
        """Answer with one line, if the user is still waiting for an answer."""
        if await self.defer() and self.thinking:
            try:
                await self._interaction.edit_original_response(content=note)
                self.thinking = False
            except SEND_ERRORS as error:
                log.warning("Could not finish a reply: %s", error)

    async def replace(self, message: Message) -> None:
        """Answer a button or menu by rewriting the private message that it is on."""
        self.in_place |= _is_large(message) and not self.acknowledged
        if self.in_place and (message.chart or _is_large(message)):
            await self.defer()
        await drawn(message)
        if await self._first_response(lambda: self._interaction.response.edit_message(**_rewriting(message))):
            return
        if self.in_place and self.acknowledged:
            try:
                await self._interaction.edit_original_response(**_rewriting(message))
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

    async def _say(self, message: Message, *, private: bool) -> int | None:
        at_once = not (self.in_place or self.acknowledged or await self._defers_for(message, private=private))
        if at_once and (sent := await self._say_first(message, private=private)) is not None:
            return sent
        return await self._follow_up(message, private=private)

    async def _follow_up(self, message: Message, *, private: bool) -> int | None:
        """Answer after the first response. "Thinking" is always ended by an edit, as Discord asks."""
        if not await self.defer():
            return None
        await drawn(message)
        if self.thinking and (self._thinking_aloud == private or message.pings):
            # An edit can neither ping, nor change who sees the message.
            await self.finish("I have answered privately." if private else "Here it is.")
            if self.thinking:
                return None
        files, *more = _requests(message.files)
        first, followup = replace(message, files=files), self._interaction.followup
        try:
            if self.thinking:
                sent: discord.Message = await self._interaction.edit_original_response(**_rewriting(first))
            else:
                sent = await followup.send(**arguments(first), ephemeral=private, wait=True)
            self.thinking = False
            for files in more:
                await followup.send(files=files_of(replace(message, files=files)), ephemeral=private)
        except SEND_ERRORS as error:
            log.warning("Could not follow up an interaction: %s", error)
            self.unsure = _may_have_arrived(error)
            return None
        return sent.id

    def _run_out_of_patience(self) -> None:
        self._background.spawn(self.defer(), "defer a reply")

    def _failed(self, error: BaseException) -> None:
        if code_of(error) == ALREADY_ACKNOWLEDGED:
            log.warning("An interaction was already answered. Is a second copy of the bot running with this token?")
            self.acknowledged = True
        else:
            log.warning("Could not answer an interaction: %s", error)
            self.dead = isinstance(error, discord.NotFound)


def upload_limit(interaction: discord.Interaction[discord.Client]) -> int:
    """The bytes that one file may have here."""
    return min(interaction.filesize_limit, MOST_UPLOADED)


def _is_large(message: Message) -> bool:
    return sum(len(file.data) for file in message.files) > LARGE_UPLOAD


def _requests(files: Sequence[Attachment]) -> list[list[Attachment]]:
    """The files in order, shared among as few requests as will hold them."""
    requests: list[list[Attachment]] = [[]]
    for file in files:
        if requests[-1] and sum(len(each.data) for each in (*requests[-1], file)) > MOST_UPLOADED:
            requests.append([])
        requests[-1].append(file)
    return requests


def _rewriting(message: Message) -> dict[str, Any]:
    return {"embed": message.embed, "view": Components(message), "attachments": files_of(message)}


def _may_have_arrived(error: BaseException) -> bool:
    return not isinstance(error, discord.HTTPException) or error.status >= 500
