"""A message as data, and fitting any amount of text into one."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import discord

from bot.display.style import clip, size
from bot.ledger.entry import Button
from bot.rules.core import AnyChart

MAX_EMBED, MAX_TITLE, MAX_FIELD, MAX_FIELDS = 6000, 256, 1024, 25  # Discord's limits
_UNTITLED = "\N{ZERO WIDTH SPACE}"


class Attachment(NamedTuple):
    """A file, with the alt text of a picture."""

    name: str
    data: bytes
    description: str | None = None


class Block(NamedTuple):
    """Some lines of Markdown under a title."""

    title: str
    lines: Sequence[str]


class MenuChoice(NamedTuple):
    """One line of a menu, in plain text."""

    value: str
    label: str
    note: str = ""


class Menu(NamedTuple):
    """A select menu. With no choices of its own, it picks one of the server's members."""

    id: str
    placeholder: str
    choices: Sequence[MenuChoice] = ()


@dataclass(slots=True)
class Message:
    """What to send. Only `pings` and `role` are ever pinged, and the `quiet` among those with no sound.

    A `chart` is drawn on the way out, into the embed.
    """

    embed: discord.Embed
    buttons: Sequence[Button] = ()
    files: list[Attachment] = field(default_factory=list)
    pings: Sequence[int] = ()
    role: int | None = None
    chart: AnyChart | None = None
    menus: Sequence[Menu] = ()
    quiet: Collection[int] = ()

    def show(self, picture: Attachment) -> "Message":
        """Attach a picture, and show it in the embed."""
        self.files.append(picture)
        self.embed.set_image(url=f"attachment://{picture.name}")
        return self


def chunks(lines: Iterable[str], most: int) -> Iterator[str]:
    """Lines joined into as few pieces as fit. One that is too long by itself is cut.

    discord.py's `as_chunks` counts items, and its `Paginator` neither cuts a line nor counts in UTF-16.
    """
    lines = list(lines)
    if lines and size(whole := "\n".join(lines)) <= most:
        yield whole
        return
    piece: list[str] = []
    room = most + 1
    for line in lines:
        line = clip(line, most)
        if piece and size(line) >= room:
            yield "\n".join(piece)
            piece, room = [], most + 1
        piece.append(line)
        room -= size(line) + 1
    if piece:
        yield "\n".join(piece)


def fields_of(blocks: Iterable[Block]) -> list[tuple[str, str]]:
    """Blocks as embed fields. One that outgrows a field goes on in an untitled one."""
    return [
        (_UNTITLED if number or not title else clip(title, MAX_TITLE), piece)
        for title, lines in blocks
        if lines
        for number, piece in enumerate(chunks(lines, MAX_FIELD))
    ]


def fitting(fields: Sequence[tuple[str, str]], room: int, most: int) -> list[tuple[str, str]]:
    """As many of the fields, from the first, as fit in that many characters and fields."""
    kept: list[tuple[str, str]] = []
    for name, value in fields[: max(most, 0)]:
        if (room := room - size(name) - size(value)) < 0:
            break
        kept.append((name, value))
    return kept


def notice(lines: Sequence[str]) -> list[tuple[str, str]]:
    """Lines of a private answer, as fields. Any that do not fit are dropped, since nothing in it is a record."""
    return fitting(fields_of([Block("", lines)]), 4000, 4)


def weight(fields: Iterable[tuple[str, str]]) -> int:
    return sum(size(name) + size(value) for name, value in fields)


def embed_of(
    title: str, colour: int, fields: Sequence[tuple[str, str]] = (), *, author: str = "", footer: str = ""
) -> discord.Embed:
    """An embed. A first field with no title becomes its description."""
    embed = discord.Embed(title=clip(title, MAX_TITLE), colour=colour)
    if fields and fields[0][0] == _UNTITLED:
        embed.description, fields = fields[0][1], fields[1:]
    for name, value in fields:
        embed.add_field(name=name, value=value, inline=False)
    if author:
        embed.set_author(name=clip(author, MAX_TITLE))
    if footer:
        embed.set_footer(text=footer)
    return embed


def room_beside(title: str, author: str = "", footer: str = "") -> int:
    """The characters that these leave for fields."""
    return MAX_EMBED - min(size(title), MAX_TITLE) - min(size(author), MAX_TITLE) - size(footer)


def as_text(embed: discord.Embed) -> str:
    """An embed as plain message text, for a channel where the bot may not embed."""
    parts = [f"**{embed.title}**", embed.description or ""]
    parts += [f"**{each.name}**\n{each.value}" if each.name != _UNTITLED else str(each.value) for each in embed.fields]
    return "\n".join(filter(None, parts))
