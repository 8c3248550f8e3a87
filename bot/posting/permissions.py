"""The permissions that the bot needs, and naming those that it lacks."""

import discord
from cachetools import LRUCache

from bot.display.rulings import ruling_message
from bot.posting.reply import Reply
from bot.rules.core import Ruling

NEEDED = {
    "view_channel": "View Channel: without it I cannot post boards or reminders",
    "send_messages": "Send Messages: without it I cannot post boards or reminders",
    "send_messages_in_threads": "Send Messages in Threads: without it I cannot post boards or reminders here",
    "embed_links": "Embed Links: without it boards and reminders are plain text",
    "attach_files": "Attach Files: without it there are no maps on boards, and no reports",
    "pin_messages": "Pin Messages: without it the board is not pinned",
}
INVITE = discord.Permissions(**dict.fromkeys(NEEDED, True))


def lacking(interaction: discord.Interaction[discord.Client]) -> tuple[str, ...]:
    """What the bot lacks in the interaction's channel, with what that costs."""
    has = interaction.app_permissions
    if has.administrator or has.is_superset(INVITE):
        return ()
    unused = "send_messages" if isinstance(interaction.channel, discord.Thread) else "send_messages_in_threads"
    return tuple(f"{why}." for name, why in NEEDED.items() if name != unused and not getattr(has, name))


class PermissionWatch:
    """Tells a channel once what is lacking there, and again only if that changes."""

    def __init__(self) -> None:
        self._told: LRUCache[int | None, tuple[str, ...]] = LRUCache(4096)

    async def check(self, interaction: discord.Interaction[discord.Client], reply: Reply) -> None:
        if (missing := lacking(interaction)) != self._told.get(interaction.channel_id, ()):
            self._told[interaction.channel_id] = missing
            if missing:
                advice = "Rulings still work. Someone who manages this channel can grant these to my role."
                await reply.announce(ruling_message(Ruling.saying("I lack a permission here", *missing, advice)))
