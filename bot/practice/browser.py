"""The practice table in a browser, with a scenario loaded and a hint of what to type."""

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

from bot.practice import script
from bot.practice.page import Page
from bot.practice.script import Command, ScriptError, no_such
from bot.practice.server import MANAGER, PLAYERS
from bot.practice.table import Table
from bot.rules.core.data import Scenario
from bot.rules.registry import systems

_TICK = 0.5
_WELCOME = """\
You are **{you}**, on a pretend server with the real bot. Nothing here is kept. Press **Play** above, or paste this \
below and press Enter:
```
{hint}
```
Or type `/` and pick a command. **Viewing as**, at the top, lets you answer as {other} or rule as {manager}. \
`/help` says what to do next."""


def find_scenario(system: str, scenario: str | None) -> Scenario:
    """The scenario with that id, or the system's first."""
    if system not in systems():
        raise no_such(system, systems(), "system")
    scenarios = systems()[system].scenarios
    if scenario is not None and scenario not in scenarios:
        raise no_such(scenario, scenarios, "scenario")
    return scenarios[scenario or next(iter(scenarios))]


@asynccontextmanager
async def opened(system: str, scenario: str | None = None, port: int = 0) -> AsyncIterator[Page]:
    """Serve a table with a loose battle begun and its first two sides taken."""
    chosen = find_scenario(system, scenario)
    async with Table.open(datetime.now(UTC)) as table:
        await _do(table, Command(MANAGER, f"battle start system:{system} scenario:{chosen.id} phases:loose"))
        for player, side in zip(PLAYERS, chosen.sides, strict=False):
            await _do(table, Command(player, f"battle join side:{side}"))
        page = Page(table, [table.server.member(name) for name in (*PLAYERS, MANAGER)], port)
        page.say(_WELCOME.format(you=PLAYERS[0], other=PLAYERS[1], manager=MANAGER, hint=first_command(chosen)))
        async with page:
            yield page


def first_command(scenario: Scenario) -> str:
    """A scenario's hint, without the name of who is to type it."""
    move = script.parse(scenario.hint, PLAYERS[0])
    return f"/{move.text}" if isinstance(move, Command) else scenario.hint


async def serve(system: str, scenario: str | None, port: int, *, launch: bool) -> None:
    """Keep a table open until Ctrl-C, or until its page closes it."""
    with _interruption() as stop:
        async with opened(system, scenario, port) as page:
            click.echo(f"The practice table is at {page.url}")
            click.echo(f"Try: {first_command(find_scenario(system, scenario))}")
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


async def _do(table: Table, command: Command) -> None:
    if (step := await table.play(command)) and step.refused:
        raise ScriptError(f"/{command.text} was refused: {step.text}")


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
