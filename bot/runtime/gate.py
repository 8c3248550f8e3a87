"""Counts the moves that are under way, so that background work gives way to them and the bot stops after them."""

import asyncio

from bot.rules.core import Refusal


class Gate:
    """`with gate:` holds it open."""

    def __init__(self) -> None:
        self.inside, self._closing = 0, False
        self._empty = asyncio.Event()

    def __enter__(self) -> None:
        if self._closing:
            raise Refusal("I am restarting. Try again in a minute.")
        self.inside += 1

    def __exit__(self, *error: object) -> None:
        self.inside -= 1
        if self._closing and not self.inside:
            self._empty.set()

    async def close(self, patience: float) -> None:
        """Turn new moves away, and wait for the rest. One that is cut short is saved whole or not at all."""
        self._closing = True
        if self.inside:
            await asyncio.wait([waiting := asyncio.ensure_future(self._empty.wait())], timeout=patience)
            waiting.cancel()
