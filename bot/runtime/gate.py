"""Counts the moves that are under way, so that background work gives way to them and the bot stops after them."""

import asyncio

from bot.rules.core import Refusal

RUSH = 10


class Gate:
    """`with gate:` holds it open."""

    def __init__(self) -> None:
        self._inside, self._closing = 0, False
        self._empty = asyncio.Event()

    def __enter__(self) -> None:
        if self._closing:
            raise Refusal("I am restarting. Try again in a minute.")
        self._inside += 1

    def __exit__(self, *error: object) -> None:
        self._inside -= 1
        if self._closing and not self._inside:
            self._empty.set()

    async def lull(self) -> None:
        """Wait out a rush of moves, but never for long."""
        for _ in range(10):
            if self._inside < RUSH:
                return
            await asyncio.sleep(0.1)

    async def close(self, patience: float) -> None:
        """Turn new moves away, and wait for the rest. One that is cut short is saved whole or not at all."""
        self._closing = True
        if self._inside:
            await asyncio.wait([waiting := asyncio.ensure_future(self._empty.wait())], timeout=patience)
            waiting.cancel()
