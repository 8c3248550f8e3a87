"""Counts the moves that are under way, so that background work gives way to them and the bot stops after them."""

import asyncio
from weakref import WeakSet

from bot.rules.core import Refusal


class Restarting(Refusal):
    """The bot is closing."""

    def __init__(self) -> None:
        super().__init__("I am restarting. Try again in a minute.")


class Gate:
    """`with gate:` holds it open."""

    def __init__(self) -> None:
        self.inside, self._closing = 0, False
        self._empty = asyncio.Event()
        self._commands: WeakSet[asyncio.Task[object]] = WeakSet()

    def __enter__(self) -> None:
        if self._closing:
            raise Restarting
        self.inside += 1

    def __exit__(self, *error: object) -> None:
        self.inside -= 1
        if self._closing and not self.inside:
            self._empty.set()

    def let_finish(self) -> None:
        """Have `close` wait for the calling command too, which is no move, so that its user gets an answer."""
        if task := asyncio.current_task():
            self._commands.add(task)

    async def close(self, patience: float) -> None:
        """Turn new moves away, and wait for the rest. One that is cut short is saved whole or not at all."""
        self._closing = True
        if not self.inside:
            self._empty.set()
        moves = asyncio.create_task(self._empty.wait())
        await asyncio.wait([moves, *self._commands], timeout=patience)
        moves.cancel()
