"""The practice table in a browser, on a choice of games or with a scenario loaded."""

import asyncio
import os
import signal
import sys
import threading
import time
import webbrowser
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from datetime import UTC, datetime

import click

from bot.practice.games import find_scenario, first_command
from bot.practice.page import Page
from bot.practice.server import MANAGER, PLAYERS
from bot.practice.table import Table

_TICK = 0.5


@asynccontextmanager
async def opened(system: str | None = None, scenario: str | None = None, port: int = 0) -> AsyncIterator[Page]:
    """Serve a table: with a loose battle of that system begun or, with none, on the choice of games."""
    async with Table.open(datetime.now(UTC)) as table:
        page = Page(table, [table.server.member(name) for name in (*PLAYERS, MANAGER)], port)
        await (page.guide.start_loose(system, scenario) if system is not None else page.guide.offer_games())
        async with page:
            yield page


async def serve(system: str | None, scenario: str | None, port: int, *, launch: bool) -> None:
    """Keep a table open until Ctrl-C, or until its page closes it."""
    hint = f"Try: {first_command(find_scenario(system, scenario))}" if system is not None else "Choose a game there."
    with _interruption() as stop:
        async with opened(system, scenario, port) as page:
            click.echo(f"The practice table is at {page.url}")
            click.echo(hint)
            click.echo("Press Ctrl-C to close it. Nothing is kept.")
            if launch and has_display():
                threading.Thread(target=webbrowser.open, args=[page.url], daemon=True).start()
            await keep_time(page, stop)


async def keep_time(page: Page, stop: threading.Event) -> None:
    """Move the table's clock along with the real one, so that reminders arrive."""
    then = time.perf_counter()
    while not (stop.is_set() or page.closed):
        now = time.perf_counter()
        await page.pass_time(now - then)
        then = now
        await asyncio.sleep(_TICK)


def has_display() -> bool:
    """Whether a browser would open in a window. Without one, Python would start a text browser in the terminal."""
    return sys.platform in {"win32", "darwin"} or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


@contextmanager
def _interruption() -> Iterator[threading.Event]:
    """An event that Ctrl-C sets. The event loop's own signal handlers do not exist on Windows."""
    stop = threading.Event()
    before = {number: signal.signal(number, lambda *_: stop.set()) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield stop
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
