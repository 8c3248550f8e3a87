"""A message as the arguments that discord.py sends."""

import asyncio
import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any

import discord

from bot.display import maps
from bot.display.message import Attachment, Message, as_text
from bot.display.style import clip, escape, mention
from bot.ledger.entry import Button
from bot.posting.faults import MISSING_PERMISSIONS, Fault, code_of, fault_of

log = logging.getLogger(__name__)
MAX_CONTENT, MAX_LABEL, MOST_PINGS = 2000, 80, 80

# One thread each: more would starve the event loop, and a queue of boards must not hold up a reply's map.
FOR_REPLIES = ThreadPoolExecutor(1, "reply maps")
FOR_BOARDS = ThreadPoolExecutor(1, "board maps")


async def drawn(message: Message, thread: ThreadPoolExecutor = FOR_REPLIES) -> Message:
    """The message with its map drawn, off the event loop. A map that cannot be drawn never holds back a ruling."""
    if (chart := message.chart) is not None:
        message.chart = None
        try:
            picture = await asyncio.get_running_loop().run_in_executor(thread, maps.draw, chart)
            message.show(Attachment("map.png", picture, maps.describe(chart)))
        except Exception:
            log.exception("Could not draw a map")
    return message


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


async def send(channel: discord.abc.Messageable, message: Message, nonce: str | None = None) -> discord.Message:
    """Send to a channel. Without the permission to attach or to embed, or if it is rejected, send what can be."""
    once: dict[str, Any] = {"nonce": nonce} if nonce else {}
    for form in (arguments, _without_files) if message.files else (arguments,):
        try:
            return await channel.send(**form(message) | once)
        except discord.HTTPException as error:
            if code_of(error) != MISSING_PERMISSIONS and fault_of(error) is not Fault.REJECTED:
                raise
            log.warning("Discord would not take a message (%s); trying a plainer one", error)
    return await channel.send(**_as_text(message) | once)


def _without_files(message: Message) -> dict[str, Any]:
    embed = message.embed.copy().set_image(url=None)
    return {key: value for key, value in arguments(message).items() if key != "files"} | {"embed": embed}


def _as_text(message: Message) -> dict[str, Any]:
    sent = {key: value for key, value in arguments(message).items() if key not in ("embed", "files")}
    pings = clip(sent.get("content", ""), 500)
    footer = (
        f"{escape(message.embed.footer.text or '')}\n-# Shown as text: I may lack Embed Links or Attach Files here."
    )
    body = clip(as_text(message.embed), MAX_CONTENT - len(pings) - 2 * len(footer) - 2)
    return sent | {"content": f"{pings}\n{body}\n{footer}".strip()}
