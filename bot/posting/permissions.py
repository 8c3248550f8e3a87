"""The permissions that the bot needs, and naming those that it lacks."""

import discord
from cachetools import LRUCache

from bot.display.rulings import ruling_message
from bot.posting.faults import NO_ACCESS, SEND_ERRORS, code_of
from bot.posting.reply import Reply
from bot.rules.core import Ruling

NEEDED = {
    "view_channel": "View Channel: without it I cannot post boards or reminders",
    "send_messages": "Send Messages: without it I cannot post boards or reminders",
    "send_messages_in_threads": "Send Messages in Threads: without it I cannot post boards or reminders in a thread",
    "embed_links": "Embed Links: without it boards and reminders are plain text",
    "attach_files": "Attach Files: without it there are no maps on boards, and no reports",
    "pin_messages": "Pin Messages: without it the board is not pinned",
    "read_message_history": "Read Message History: without it the board is not pinned",
}
INVITE = discord.Permissions(**dict.fromkeys(NEEDED, True))
NOT_IN_THREAD = "I am not in this private thread, so I cannot post boards or reminders. @mention me in it to add me."
_MEANWHILE = "Until then, /battle status shows the board."
_GRANT = "Someone who manages this channel can grant these to my role."


def invite_link(client: discord.Client) -> str:
    return discord.utils.oauth_url(client.application_id or 0, permissions=INVITE)


def sending(channel: object) -> str:
    """The permission that a post in this channel needs."""
    return "send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages"


def missing(has: discord.Permissions, channel: object = None) -> list[str]:
    """The keys of `NEEDED` that are not among these, for one channel or else for a whole server."""
    if has.administrator or has.is_superset(INVITE):
        return []
    unused = {"send_messages", "send_messages_in_threads"} - {sending(channel)} if channel else set()
    return [name for name in NEEDED if name not in unused and not getattr(has, name)]


async def _is_shut_out(interaction: discord.Interaction[discord.Client]) -> bool:
    """Commands reach the bot from a private thread that it is not in, with permissions that say all is well."""
    thread = interaction.channel
    if not (isinstance(thread, discord.Thread) and thread.is_private()) or interaction.client.get_channel(thread.id):
        return False
    try:
        await interaction.client.fetch_channel(thread.id)
    except SEND_ERRORS as error:
        return code_of(error) == NO_ACCESS
    return False


async def lacking(interaction: discord.Interaction[discord.Client]) -> tuple[str, ...]:
    """What the bot lacks in the interaction's channel, with what that costs."""
    names = missing(interaction.app_permissions, interaction.channel)
    outside = "view_channel" not in names and await _is_shut_out(interaction)
    return (*([NOT_IN_THREAD] if outside else []), *(f"{NEEDED[name]}." for name in names))


class PermissionWatch:
    """Tells a channel once what is lacking there, and again only if that changes."""

    def __init__(self) -> None:
        self._told: LRUCache[int | None, tuple[str, ...]] = LRUCache(4096)

    async def check(self, interaction: discord.Interaction[discord.Client], reply: Reply) -> None:
        if (lacks := await lacking(interaction)) != self._told.get(interaction.channel_id, ()):
            self._told[interaction.channel_id] = lacks
            if lacks:
                advice = "Rulings still work. " + (_MEANWHILE if lacks == (NOT_IN_THREAD,) else _GRANT)
                await reply.announce(ruling_message(Ruling.saying("I lack a permission here", *lacks, advice)))
