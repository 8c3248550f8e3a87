"""What `starmarshal doctor` asks Discord. It only reads, and leaves the gateway alone, so the bot can be running."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import cast

import discord

from bot.client import Starmarshal
from bot.hosting.connection import CONNECTION_ERRORS, explain
from bot.hosting.finding import Finding
from bot.posting.permissions import NEEDED, invite_link, missing
from bot.rules.core import listed, plural
from bot.slash.tree import Tree

SECONDS_TO_LOG_IN = 20
MOST_NAMED = 5


class _Onlooker(Starmarshal):
    """The bot's commands, with no database and no sync."""

    async def setup_hook(self) -> None:
        await self.load_cogs()


async def ask_discord(token: str, live: Mapping[int, Sequence[int]]) -> list[Finding]:
    """`live` has the channels of each server's live battles."""
    found = []
    async with _Onlooker(Path()) as bot:
        try:
            await asyncio.wait_for(bot.login(token), SECONDS_TO_LOG_IN)
            async for finding in _findings(bot, live):
                found.append(finding)  # noqa: PERF401 - those before an error are kept
        except CONNECTION_ERRORS as error:
            found.append(explain(error))
    return found


async def _findings(bot: Starmarshal, live: Mapping[int, Sequence[int]]) -> AsyncIterator[Finding]:
    yield Finding("ok", f"Discord accepts the token, as {bot.user}.")
    for finding in _portal(await bot.application_info()):
        yield finding
    if stale := await cast("Tree", bot.tree).out_of_step():
        names = _some(f"/{name}" for name in stale)
        yield Finding("warning", f"Discord's commands are out of step: {names}. Starting the bot syncs them.")
    else:
        yield Finding("ok", "Discord's commands are in step with this release.")
    servers = [server.id async for server in bot.fetch_guilds(limit=None, with_counts=False)]
    if not servers:
        yield Finding("warning", f"The bot is in no server. Invite it: {invite_link(bot)}")
    for server in servers:
        async for finding in _server(bot, await bot.fetch_guild(server, with_counts=False), live.get(server, ())):
            yield finding
    for server in live.keys() - servers:
        battles = plural(len(live[server]), "live battle")
        yield Finding("warning", f"The bot is not in server {server}, which has {battles}: {invite_link(bot)}")


def _portal(application: discord.AppInfo) -> Iterator[Finding]:
    if application.interactions_endpoint_url:
        yield Finding(
            "problem", "No command reaches the bot. In the developer portal, clear Interactions Endpoint URL."
        )
    if application.bot_require_code_grant:
        yield Finding("problem", "The invite link fails. In the developer portal, turn off Requires OAuth2 Code Grant.")


async def _server(bot: Starmarshal, server: discord.Guild, playing: Sequence[int]) -> AsyncIterator[Finding]:
    """A lack is a problem where a battle is live, or if it leaves nowhere to play."""
    me = await server.fetch_member(bot.user.id if bot.user else 0)
    channels = {channel.id: channel for channel in await server.fetch_channels()}
    visible = [
        c for c in channels.values() if isinstance(c, discord.TextChannel) and c.permissions_for(me).view_channel
    ]
    short = {c: lacks for c in visible if (lacks := missing(c.permissions_for(me), c))}
    if everywhere := missing(me.guild_permissions):
        text = f"In {server}, the bot's roles lack {_named(everywhere)}. Open the invite link again: {invite_link(bot)}"
        yield Finding("warning" if len(short) < len(visible) else "problem", text)
    if places := [f"#{c} ({_named(lacks)})" for c, lacks in short.items() if not set(lacks) <= set(everywhere)]:
        yield Finding("warning", f"In {server}, some channels deny the bot what a battle needs: {_some(places)}.")
    if fit := len(visible) - len(short):
        yield Finding("ok", f"In {server}, the bot has all that it needs in {plural(fit, 'text channel')}.")
    elif not everywhere:
        yield Finding("problem", f"In {server}, no text channel gives the bot all that it needs. Change one.")
    for channel in playing:
        if trouble := await _trouble(me, channel, channels):
            yield Finding("problem", f"In {server}, a battle is live in {trouble}.")


async def _trouble(me: discord.Member, place: int, channels: Mapping[int, discord.abc.GuildChannel]) -> str | None:
    try:
        channel = channels.get(place) or await me.guild.fetch_channel(place)
    except discord.NotFound:
        return f"channel {place}, which is gone. A GM can rescue it with /gm move"
    except discord.Forbidden:
        return f"thread {place}, which the bot cannot open. If it is private, @mention the bot in it"
    parent = channels.get(channel.parent_id) if isinstance(channel, discord.Thread) else channel
    lacks = missing(parent.permissions_for(me), channel) if parent else ["view_channel"]
    return f"#{channel}, where the bot lacks {_named(lacks)}. Grant that in the channel's settings" if lacks else None


def _named(permissions: Iterable[str]) -> str:
    return listed(NEEDED[name].partition(":")[0] for name in permissions)


def _some(items: Iterable[str]) -> str:
    every = list(items)
    return listed([*every[:MOST_NAMED], f"{len(every) - MOST_NAMED} more"] if len(every) > MOST_NAMED else every)
