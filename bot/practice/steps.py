"""What one step of a script brought about."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Self

import discord
from simcord import InteractionResult
from simcord.backend import Backend
from simcord.backend.models import Message
from simcord.components import walk_components

from bot.display.style import REFUSED
from bot.posting.components import MORE

Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Button:
    """A button on a message or, with a `menu`'s placeholder, one of its choices. A link has no `custom_id`."""

    label: str
    custom_id: str | None
    disabled: bool
    menu: str | None = None
    value: str = ""

    @property
    def written(self) -> str:
        """As a script writes it, without the brackets."""
        return self.label if self.menu is None else f"{self.menu}: {self.label}"

    @property
    def target(self) -> str:
        """The id that the bot judges: the menu under a ruling stands for further buttons."""
        return self.value if self.custom_id == f"{MORE}:" else self.custom_id or ""


@dataclass(frozen=True, slots=True)
class Post:
    """A message from the bot, as it stood when it was looked at. `details` is a short ruling in full."""

    id: int
    channel_id: int
    content: str
    embeds: list[discord.Embed]
    buttons: list[Button]
    files: dict[str, bytes]
    pinged: list[str]
    ephemeral: bool
    direct: bool
    pinned: bool
    details: str = ""

    @classmethod
    def of(cls, message: Message, backend: Backend) -> Self:
        return cls(
            id=message.id,
            channel_id=message.channel_id,
            content=message.content,
            embeds=[discord.Embed.from_dict(embed) for embed in deepcopy(message.embeds)],
            buttons=buttons_on(message, backend),
            files={file["filename"]: backend.cdn.get(file["url"]) or b"" for file in message.attachments},
            pinged=[backend.get_user(user).name for user in _notified(message, backend)],
            ephemeral=message.is_ephemeral,
            direct=backend.get_channel(message.channel_id).guild_id is None,
            pinned=message.pinned,
        )

    @property
    def text(self) -> str:
        return "\n".join(filter(None, [self.content, self.details])) if self.details else self.shown

    @property
    def shown(self) -> str:
        parts = [self.content, *(part for embed in self.embeds for part in embed_text(embed))]
        return "\n".join(filter(None, parts))

    @property
    def is_refusal(self) -> bool:
        return self.ephemeral and any(embed.colour and int(embed.colour) == int(REFUSED) for embed in self.embeds)


@dataclass(frozen=True, slots=True)
class Step:
    """All that followed a command, a button or a `wait`. `reply` is simcord's record of the interaction."""

    messages: list[Post]
    dice: list[int]
    state: Json | None
    reply: InteractionResult | None = None
    due: list[str] = field(default_factory=list)
    result: Json | None = None

    @property
    def refused(self) -> bool:
        return any(post.is_refusal for post in self.messages)

    @property
    def text(self) -> str:
        return "\n".join(filter(None, (post.text for post in self.messages)))

    @property
    def shown(self) -> str:
        return "\n".join(filter(None, (post.shown for post in self.messages if not (post.ephemeral or post.direct))))

    @property
    def controls(self) -> list[str]:
        return [
            f"[{each.written}]"
            for post in self.messages
            if post.ephemeral
            for each in post.buttons
            if not each.disabled
        ]

    @property
    def pinged(self) -> list[str]:
        return list(dict.fromkeys(name for post in self.messages for name in post.pinged))

    @property
    def embeds(self) -> list[discord.Embed]:
        return [embed for post in self.messages for embed in post.embeds]

    @property
    def buttons(self) -> list[str]:
        return [button.label for post in self.messages for button in post.buttons]

    @property
    def files(self) -> dict[str, bytes]:
        return {name: data for post in self.messages for name, data in post.files.items()}

    def as_json(self, line: int) -> Json:
        fields = ("refused", "text", "pinged", "dice", "state", "shown", "controls", "due", "result")
        return {"line": line} | {name: getattr(self, name) for name in fields}


def embed_text(embed: discord.Embed) -> Iterator[str]:
    """An embed's words, from top to bottom."""
    fields = (part for each in embed.fields for part in (each.name, each.value))
    return filter(None, (embed.author.name, embed.title, embed.description, *fields, embed.footer.text))


def buttons_on(message: Message, backend: Backend) -> list[Button]:
    found = []
    for part in walk_components(message.components):
        control = partial(Button, custom_id=part.get("custom_id"), disabled=bool(part.get("disabled")))
        if part["type"] == discord.ComponentType.button.value:
            found.append(control(part.get("label") or ""))
        elif part["type"] == discord.ComponentType.string_select.value:
            found += [control(each["label"], menu=part["placeholder"], value=each["value"]) for each in part["options"]]
        elif part["type"] == discord.ComponentType.user_select.value:
            found += [control(user.name, menu=part["placeholder"]) for user in backend.users.values() if not user.bot]
    return found


def _notified(message: Message, backend: Backend) -> list[int]:
    """Whose phones would buzz: a direct message's reader, or those mentioned by name or by role."""
    channel = backend.get_channel(message.channel_id)
    if message.is_ephemeral or message.flags & discord.MessageFlags.suppress_notifications.flag:
        return []
    if channel.guild_id is None:
        return list(channel.recipient_ids)
    by_role = (
        user
        for user, member in backend.get_guild(channel.guild_id).members.items()
        if message.mention_everyone or set(member.role_ids) & set(message.ping_role_ids)
    )
    return list(dict.fromkeys([*message.ping_user_ids, *by_role]))
