"""Work that goes on after a reply."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any

from bot.runtime.gate import Gate

log = logging.getLogger(__name__)

# Wraps a long wait. The simulator needs to be told of those; on Discord it is simply awaited.
Idle = Callable[[Coroutine[Any, Any, Any]], Awaitable[Any]]
LONGEST_BACK_OFF = 30 * 60
RUSH = 10  # moves under way at once


def back_off(failures: int, first: float) -> float:
    """Seconds to wait after that many failures in a row."""
    return float(min(first * 2 ** min(failures - 1, 20), LONGEST_BACK_OFF))


class Background:
    """Holds tasks until they finish, logs their failures, and ends them when the bot closes."""

    def __init__(self, gate: Gate, idle: Idle | None = None) -> None:
        self._gate, self._turn = gate, asyncio.Lock()
        self.idle: Idle = idle or (lambda waiting: waiting)
        self._tasks: set[asyncio.Task[Any]] = set()

    @property
    def rushed(self) -> bool:
        return self._gate.inside >= RUSH

    def spawn(self, work: Coroutine[Any, Any, Any], name: str) -> None:
        task = asyncio.create_task(work, name=name)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    async def sleep(self, seconds: float) -> None:
        await self.idle(asyncio.sleep(seconds))

    @asynccontextmanager
    async def in_turn(self) -> AsyncIterator[None]:
        """For work that uses the processor: one piece at a time, each giving way to a rush of moves for up to 2 s."""
        async with self._turn:
            for _ in range(20):
                if not self.rushed:
                    break
                await asyncio.sleep(0.1)
            yield

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("Background work failed: %s", task.get_name(), exc_info=error)
