"""Runs the bot on Discord until it is told to stop."""

import asyncio
import gc
import logging
import signal
import sys
from contextlib import suppress
from itertools import count

import click

from bot.client import Starmarshal
from bot.hosting.connection import CONNECTION_ERRORS, explain
from bot.hosting.rotation import keep_backing_up
from bot.posting.permissions import invite_link
from bot.runtime.background import back_off
from bot.settings import Settings
from bot.slash.tree import SyncRefused

log = logging.getLogger(__name__)


async def serve(settings: Settings, token: str) -> None:
    async with Starmarshal(settings.database_path) as bot:
        await bot.store.database.open(settings.backups)
        bot.worker.warm("bot.odds.answer", "bot.report")  # before logging in, when the computer takes up its turns
        try:
            await bot.login(token)
            click.echo(f"Invite the bot to a server: {invite_link(bot)}")
            _tune_interpreter()
            bot.background.spawn(keep_backing_up(settings), "automatic backups")
            await _connect_until_signalled(bot)
        except SyncRefused as error:
            raise click.ClickException(str(error)) from None
        except CONNECTION_ERRORS as error:
            raise click.ClickException(explain(error).text) from None


def _tune_interpreter() -> None:
    # The event loop gives up the GIL at every socket call, and would wait 5 ms for a map's thread to give it back.
    sys.setswitchinterval(0.0005)
    # All that has been imported lives for ever, and need not be scanned by every full collection.
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000)  # by default, a collection falls within nearly every command


async def _connect(bot: Starmarshal) -> None:
    """discord.py reconnects by itself, but if it has never connected it trips over the socket that it lacks."""
    for failures in count(1):
        try:
            await bot.connect()
            return
        except AttributeError:
            if bot.ws is not None:
                raise
        wait = min(back_off(failures, first=1), 120)
        log.warning("Cannot reach Discord's gateway. Check that a firewall allows WebSockets. Trying in %d s", wait)
        await asyncio.sleep(wait)


async def _connect_until_signalled(bot: Starmarshal) -> None:
    stop = asyncio.Event()
    with suppress(NotImplementedError):  # on Windows, Ctrl-C cancels the task instead
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    connection, stopping = asyncio.create_task(_connect(bot)), asyncio.create_task(stop.wait())
    await asyncio.wait([connection, stopping], return_when=asyncio.FIRST_COMPLETED)
    stopping.cancel()
    if connection.done():
        connection.result()
    else:
        await bot.close()
        connection.cancel()
