"""Runs the bot on Discord until it is told to stop."""

import asyncio
import gc
import signal
import sys
from contextlib import suppress

import aiohttp
import click
import discord

from bot.client import Starmarshal
from bot.hosting.rotation import keep_backing_up
from bot.posting.permissions import INVITE
from bot.settings import Settings


async def serve(settings: Settings, token: str) -> None:
    async with Starmarshal(settings.database_path) as bot:
        await bot.store.database.open(settings.backups)
        try:
            await bot.login(token)
            invite = discord.utils.oauth_url(bot.application_id or 0, permissions=INVITE)
            click.echo(f"Invite the bot to a server: {invite}")
            _tune_interpreter()
            bot.worker.warm("bot.odds.answer", "bot.report")
            bot.background.spawn(keep_backing_up(settings), "automatic backups")
            await _connect_until_signalled(bot)
        except discord.LoginFailure:
            raise click.ClickException(_BAD_TOKEN) from None
        except discord.PrivilegedIntentsRequired:
            raise click.ClickException("Discord refused the bot's intents. Check it in the developer portal.") from None
        except discord.ConnectionClosed as error:
            closed = f"Discord closed the connection for good, with code {error.code}."
            raise click.ClickException(_BAD_TOKEN if error.code == 4004 else closed) from None
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            raise click.ClickException(f"Cannot reach Discord ({error}). Check the network, and try again.") from None


_BAD_TOKEN = "Discord refused DISCORD_TOKEN. In the developer portal choose Bot, Reset Token, and copy it to .env."


def _tune_interpreter() -> None:
    # The event loop gives up the GIL at every socket call, and would wait 5 ms for a map's thread to give it back.
    sys.setswitchinterval(0.0005)
    # All that has been imported lives for ever, and need not be scanned by every full collection.
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000)  # by default, a collection falls within nearly every command


async def _connect_until_signalled(bot: Starmarshal) -> None:
    stop = asyncio.Event()
    with suppress(NotImplementedError):  # on Windows, Ctrl-C cancels the task instead
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    connection, stopping = asyncio.create_task(bot.connect()), asyncio.create_task(stop.wait())
    await asyncio.wait([connection, stopping], return_when=asyncio.FIRST_COMPLETED)
    stopping.cancel()
    if connection.done():
        connection.result()
    else:
        await bot.close()
        connection.cancel()
