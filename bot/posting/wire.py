"""A message as the arguments that discord.py sends."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from io import BytesIO
from typing import Any

import discord

from bot.display.message import Message, as_text, chunks
from bot.display.style import clip, escape, mention, size
from bot.ledger.entry import Button
from bot.posting.faults import MISSING_PERMISSIONS, Fault, code_of, fault_of

log = logging.getLogger(__name__)
MAX_CONTENT, MAX_LABEL, MOST_PINGS = 2000, 80, 50
_MENTION = len(f"<@&{2**63}> ")


def arguments(message: Message) -> dict[str, Any]:
    """For any of discord.py's `send` methods. Files are read as they are sent, so call this for each attempt."""
    sent: dict[str, Any] = {"embed": message.embed}
    if message.buttons:
        sent["view"] = view_of(message.buttons)
    if message.files:
        sent["files"] = files_of(message)
    if message.pings or message.role:
        users, roles = message.pings[:MOST_PINGS], [message.role] if message.role else []
        sent["content"] = " ".join([*(f"<@&{role}>" for role in roles), *map(mention, users)])
        sent["allowed_mentions"] = discord.AllowedMentions(
            everyone=False, users=[*map(discord.Object, users)], roles=[*map(discord.Object, roles)], replied_user=False
        )
    return sent


def files_of(message: Message) -> list[discord.File]:
    return [discord.File(BytesIO(data), name, description=about) for name, data, about in message.files]


def view_of(buttons: Sequence[Button]) -> discord.ui.View:
    """Buttons that discord.py will not keep in memory: presses are routed by id, so they outlive the process."""
    view = discord.ui.View(timeout=None)
    for button in buttons:
        style = discord.ButtonStyle[button.style]
        view.add_item(discord.ui.Button(custom_id=button.id, label=clip(button.label, MAX_LABEL), style=style))
    view.stop()
    return view


async def send(
    channel: discord.abc.Messageable, message: Message, nonce: str | None = None, *, in_one: bool = False
) -> discord.Message:
    """Send to a channel, as plainly as Discord insists on. Plain text may take several messages, unless `in_one`."""
    once: dict[str, Any] = {"nonce": nonce} if nonce else {}

    async def as_given(form: Message) -> discord.Message:
        return await channel.send(**arguments(form) | once)

    async def in_words() -> discord.Message:
        *leading, last = _texts(message)[: 1 if in_one else None]
        for text in leading:
            await channel.send(text)
        options = arguments(replace(message, files=[]))
        del options["embed"]
        options["content"] = f"{options.get('content', '')}\n{last}".strip()
        return await channel.send(**options)

    return await _plainer_until_taken(message, as_given, in_words)


async def edit(posted: discord.PartialMessage, message: Message) -> discord.Message:
    """Rewrite a message, as plainly as Discord insists on."""
    view = view_of(message.buttons)
    return await _plainer_until_taken(
        message,
        lambda form: posted.edit(content=None, embed=form.embed, view=view, attachments=files_of(form)),
        lambda: posted.edit(content=_texts(message)[0], embed=None, view=view, attachments=[]),
    )


async def _plainer_until_taken(
    message: Message,
    as_given: Callable[[Message], Awaitable[discord.Message]],
    in_words: Callable[[], Awaitable[discord.Message]],
) -> discord.Message:
    """Try it whole, then without its files, then as text: the bot may lack Attach Files or Embed Links."""
    bare = [replace(message, embed=message.embed.copy().set_image(url=None), files=[])] if message.files else []
    for form in (message, *bare):
        try:
            return await as_given(form)
        except discord.HTTPException as error:
            if code_of(error) != MISSING_PERMISSIONS and fault_of(error) is not Fault.REJECTED:
                raise
            log.warning("Discord would not take a message (%s); trying a plainer one", error)
    return await in_words()


def _texts(message: Message) -> list[str]:
    """Each leaves room for the pings, and ends with the footer."""
    footer = f"{escape(message.embed.footer.text or '')}\n-# Shown as text: I may lack Embed Links here."
    room = MAX_CONTENT - size(footer) - _MENTION * (len(message.pings[:MOST_PINGS]) + 1) - 2
    return [f"{piece}\n{footer}" for piece in chunks(as_text(message.embed).splitlines(), room)]
