"""Plays a script file, and prints each step as readable text or as a line of JSON."""

import json
import re
import sys
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

import click
import discord
from simcord.backend import Backend

from bot.practice import script
from bot.practice.games import featured
from bot.practice.guide import Guide
from bot.practice.script import ScriptError
from bot.practice.server import PLAYERS
from bot.practice.steps import Post, embed_text
from bot.practice.table import Table

_MARKUP = re.compile(
    r"\\(?P<escaped>[^\w\s]|_)|<(?P<sigil>@&|@|#)(?P<id>\d+)>|<t:(?P<time>\d{1,11})(?::\w)?>"
    r"|\*\*|__|\N{ZERO WIDTH SPACE}|^-# |^#{1,3} ",
    re.MULTILINE,
)


async def play_file(path: Path, *, as_json: bool) -> bool:
    """Play a script on a fresh server, and say whether the bot came through it without a fault.

    With `-` for a path, each line of standard input is answered before the next is read.
    """
    try:
        lines = (
            script.numbered(click.open_file("-", encoding="utf-8-sig", errors="replace"))
            if str(path) == "-"
            else script.lines(script.read(path))
        )
    except ScriptError as error:
        raise ScriptError(f"{path}: {error}") from None
    async with Table.open() as table:
        guide = Guide(table)
        if str(path) == "-" and sys.stdin.isatty() and not as_json:
            click.echo(transcript("games", (await guide.offer_games()).messages, table.env.backend))
            click.echo(f"Choose with a line such as: {PLAYERS[0]}> [{featured()[0].title}]")
        for number, line in lines:
            try:
                step = await guide.play(script.parse(line), files=script.beside(path))
            except ScriptError as error:
                raise ScriptError(f"{path}:{number}: {error}") from None
            if not as_json:
                click.echo(transcript(line, step.messages if step else [], table.env.backend))
            elif step:
                click.echo(json.dumps(step.as_json(number)))
        return not table.env.errors


def transcript(line: str, posts: list[Post], backend: Backend) -> str:
    shown = (f"  {row}" if row else "" for post in posts for row in (*_rows(post, backend), ""))
    return "\n".join([click.style(line, bold=True), *shown])


def _rows(post: Post, backend: Backend) -> Iterator[str]:
    if post.ephemeral or post.direct:
        note = f"direct message to {post.pinged[0]}" if post.pinged else "refused" if post.is_refusal else "private"
        yield click.style(f"({note})", dim=True)
    yield from plain(post.content, backend).splitlines()
    for embed in post.embeds:
        yield from _embed_rows(embed, backend)
    yield from (f"(file: {name}, {len(data):,} bytes)" for name, data in post.files.items())
    if post.buttons:
        yield " ".join(f"[{button.written}]" for button in post.buttons)


def _embed_rows(embed: discord.Embed, backend: Backend) -> Iterator[str]:
    bar = click.style("│", fg=embed.colour.to_rgb() if embed.colour else None)
    headings = {embed.title, *(field.name for field in embed.fields)}
    for part in embed_text(embed):
        for row in plain(part, backend).splitlines():
            yield f"{bar} {click.style(row, bold=part in headings, dim=part == embed.footer.text)}"


def plain(markdown: str, backend: Backend) -> str:
    """Text as Discord would show it: mentions and times spelt out, and bold type and escapes gone."""

    def shown(markup: re.Match[str]) -> str:
        if markup["time"]:
            return f"{datetime.fromtimestamp(int(markup['time']), UTC):%d %b %H:%M} UTC"
        if markup["id"]:
            return f"{markup['sigil'][0]}{_name(int(markup['id']), backend)}"
        return markup["escaped"] or ""

    return _MARKUP.sub(shown, markdown)


def _name(snowflake: int, backend: Backend) -> str:
    roles = {key: role for guild in backend.guilds.values() for key, role in guild.roles.items()}
    named = backend.users.get(snowflake) or roles.get(snowflake) or backend.channels.get(snowflake)
    return (named.name if named else None) or "unknown"
