"""What every benchmark of the real process needs."""

import asyncio
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

from tests.loopback.host import Host, refused, text_of

ROUNDS, QUIET = 100, 0.004


class Figure(NamedTuple):
    name: str
    value: float
    unit: str
    most: float | None = None


@asynccontextmanager
async def running(module="bot"):
    # In the working directory, because a temporary folder may be in memory, where a flush is free.
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=".") as folder:
        async with Host.open(Path(folder).resolve(), settle=0) as host:
            await host.launch(module, LOG_LEVEL="warning")
            await asyncio.sleep(3)  # discord.py's own start-up timer, and the worker process
            yield host


async def timed(doing, pause=QUIET, check=True):
    """The reply to one interaction, sent once the last has been dealt with."""
    await asyncio.sleep(pause)
    reply = await doing
    assert not (check and refused(reply)), text_of(reply.message)
    return reply
