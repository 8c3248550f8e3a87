"""Tries in a channel what a battle will need there. The permission bits can say yes where Discord says no."""

import logging
from collections.abc import AsyncIterator
from io import BytesIO
from typing import Any

import discord

from bot.posting.faults import MISSING_PERMISSIONS, NO_ACCESS, SEND_ERRORS, code_of
from bot.posting.permissions import NEEDED, NOT_IN_THREAD, missing, sending

log = logging.getLogger(__name__)
PINS_FULL, THREAD_LOCKED = 30003, 160005
_WORDS = "Checking what I can do here. This goes in a moment."
_PINNING = ("pin_messages", "read_message_history")


async def probe(interaction: discord.Interaction[discord.Client]) -> list[str]:
    """A sentence for each thing that did not work. What it posts, it deletes."""
    trial, faults = _Trial(interaction), []
    try:
        async for fault in trial.faults():
            faults.append(fault)  # noqa: PERF401 - those before an error are kept
    except SEND_ERRORS as error:
        faults += trial.explained(error)
    finally:
        tidied = await trial.clean_up()
    return faults if tidied else [*faults, "I could not delete all my test messages. Delete them by hand."]


class _Trial:
    def __init__(self, interaction: discord.Interaction[discord.Client]) -> None:
        self._place, self._lacks = interaction.channel, missing(interaction.app_permissions, interaction.channel)
        self._channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)
        self._made: list[discord.Message] = []
        self._pinned: discord.Message | None = None

    async def faults(self) -> AsyncIterator[str]:
        if (plain := await self._post()) is None:
            for name in dict.fromkeys([sending(self._place), *self._lacks]):  # the rest cannot be tried
                yield f"{NEEDED[name]}."
            return
        # Without the permission, Discord may take the post and drop the embed.
        if not (sent := await self._post(embed=discord.Embed(description="An embed"))) or not sent.embeds:
            yield f"{NEEDED['embed_links']}."
        if not (sent := await self._post(file=discord.File(BytesIO(b"A file"), "test.txt"))) or not sent.attachments:
            yield f"{NEEDED['attach_files']}."
        try:
            await plain.pin()
            self._pinned = plain
        except discord.Forbidden:
            for name in [name for name in _PINNING if name in self._lacks] or _PINNING:
                yield f"{NEEDED[name]}."

    def explained(self, error: BaseException) -> list[str]:
        """What stopped the trial."""
        code, private = code_of(error), isinstance(self._place, discord.Thread) and self._place.is_private()
        if code == NO_ACCESS:
            hidden = not private or "view_channel" in self._lacks
            others = [f"{NEEDED[name]}." for name in self._lacks if name != "view_channel"]
            return [f"{NEEDED['view_channel']}." if hidden else NOT_IN_THREAD, *others]
        if code == PINS_FULL:
            return ["This channel's pins are full, so the board is not pinned. Unpin something."]
        if code == THREAD_LOCKED:
            return ["This thread is locked, so I cannot post boards or reminders. Unlock it."]
        log.warning("Could not try a channel: %s", error)
        return ["Discord did not let me finish checking. Try /gm setup again."]

    async def clean_up(self) -> bool:
        """Delete each post, and Discord's own notice of the pin. Says whether all went."""
        tidied = True
        try:
            self._made += await self._pin_notices()
        except SEND_ERRORS:
            tidied = False
        for message in self._made:
            try:
                await message.delete()
            except SEND_ERRORS as error:
                tidied &= isinstance(error, discord.NotFound)
        return tidied

    async def _pin_notices(self) -> list[discord.Message]:
        if (pinned := self._pinned) is None:
            return []
        notices = [m async for m in self._channel.history(after=pinned) if m.type is discord.MessageType.pins_add]
        return [notice for notice in notices if notice.reference and notice.reference.message_id == pinned.id]

    async def _post(self, **extra: Any) -> discord.Message | None:
        try:
            self._made.append(await self._channel.send(_WORDS, silent=True, **extra))
        except discord.Forbidden as error:
            if error.code != MISSING_PERMISSIONS:
                raise
            return None
        return self._made[-1]
