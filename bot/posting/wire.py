"""A message as the arguments that discord.py sends."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from io import BytesIO
from typing import Any

import discord

from bot.display.message import Message, as_text, chunks
from bot.display.style import escape, mention, size
from bot.posting.components import Components
from bot.posting.faults import MISSING_PERMISSIONS, Fault, code_of, fault_of

log = logging.getLogger(__name__)
MAX_CONTENT, MOST_PINGS = 2000, 50  # more mentions would leave a text-only message little room for its words
_AS_TEXT = "-# Shown as text: I may lack Embed Links here."
_MENTION = len(f"<@&{2**63}> ")


def arguments(message: Message) -> dict[str, Any]:
    """For any of discord.py's `send` methods. Files are read as they are sent, so call this for each attempt."""
    sent: dict[str, Any] = {"embed": message.embed}
    if message.buttons or message.menus:
        sent["view"] = Components(message)
    if message.files:
        sent["files"] = files_of(message)
    if message.pings or message.role:
        users, roles = message.pings[:MOST_PINGS], [message.role] if message.role else []
        sent["content"] = _pings(message)
        # Silence is for a whole message. If some readers are awake, the sleepers are named but not pinged.
        awake = [user for user in users if user not in message.quiet]
        sent["silent"], users = not (awake or roles), awake or users
        sent["allowed_mentions"] = discord.AllowedMentions(
            everyone=False, users=[*map(discord.Object, users)], roles=[*map(discord.Object, roles)], replied_user=False
        )
    return sent


def files_of(message: Message) -> list[discord.File]:
    return [discord.File(BytesIO(data), name, description=about) for name, data, about in message.files]


async def send(
    channel: discord.abc.Messageable, message: Message, nonce: str | None = None, *, in_one: bool = False
) -> discord.Message:
    """Send to a channel, as plainly as Discord insists on. Plain text may take several messages, unless `in_one`."""
    once: dict[str, Any] = {"nonce": nonce} if nonce else {}

    async def as_given(form: Message) -> discord.Message:
        return await channel.send(**arguments(form) | once)

    async def put_into_words(bare: discord.Message) -> discord.Message:
        """Its pings have sounded, so it is mended where it stands."""
        first, *rest = _texts(message)[: 1 if in_one else None]
        mended = await bare.edit(content=_after_pings(message, first))
        for text in rest:
            await channel.send(text)
        return mended

    async def in_words() -> discord.Message:
        *leading, last = _texts(message)[: 1 if in_one else None]
        for text in leading:
            await channel.send(text)
        options = arguments(replace(message, files=[]))
        del options["embed"]
        options["content"] = _after_pings(message, last)
        return await channel.send(**options)

    posted = await _plainer_until_taken(message, as_given, in_words)
    return await put_into_words(posted) if _is_bare(posted) else posted


async def edit(posted: discord.PartialMessage, message: Message, *, was_text: bool = False) -> discord.Message:
    """Rewrite a message, as plainly as Discord insists on.

    One that `was_text` keeps its words until an embed is seen to stay, so that it is not blank for a moment each time.
    """
    view, words = Components(message), _texts(message)[0] if was_text else None

    async def in_words() -> discord.Message:
        return await posted.edit(content=_texts(message)[0], embed=None, view=view, attachments=[])

    edited = await _plainer_until_taken(
        message,
        lambda form: posted.edit(content=words, embed=form.embed, view=view, attachments=files_of(form)),
        in_words,
    )
    if _is_bare(edited):
        return await in_words()
    return await posted.edit(content=None) if was_text and edited.embeds else edited


async def edit_buttons(posted: discord.PartialMessage, message: Message) -> discord.Message:
    edited = await posted.edit(view=Components(message))
    return await posted.edit(content=_after_pings(message, _texts(message)[0])) if _is_bare(edited) else edited


def _is_bare(posted: discord.Message) -> bool:
    """Without Embed Links, Discord may drop the embed of an edit, or of a post with pings, and report success."""
    return not posted.embeds and not posted.content.endswith(_AS_TEXT)


def _after_pings(message: Message, text: str) -> str:
    return f"{_pings(message)}\n{text}".strip()


def _pings(message: Message) -> str:
    return " ".join([*([f"<@&{message.role}>"] if message.role else []), *map(mention, message.pings[:MOST_PINGS])])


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
    footer = f"{escape(message.embed.footer.text or '')}\n{_AS_TEXT}"
    room = MAX_CONTENT - size(footer) - _MENTION * (len(message.pings[:MOST_PINGS]) + 1) - 2
    return [f"{piece}\n{footer}" for piece in chunks(as_text(message.embed).splitlines(), room)]
