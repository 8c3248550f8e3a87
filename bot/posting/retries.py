"""Trying again later, less and less often."""

from collections import Counter
from collections.abc import Awaitable, Callable, Hashable

from bot.posting.faults import Fault
from bot.runtime.background import Background, back_off

# Seconds to the first retry. A permission can come back unannounced, but Discord bans a bot that is refused too often.
FIRST_PAUSES = {Fault.PASSING: 1.0, Fault.BARRED: 5.0}
MOST_WHEN_BARRED = 350  # about a week. After that, only a move or a restart tries a channel that is still shut


class Retries:
    """At most one retry waits for each key."""

    def __init__(self, background: Background) -> None:
        self._background = background
        self._failures: Counter[Hashable] = Counter()
        self._waiting: dict[Hashable, object] = {}

    def later(self, key: Hashable, fault: Fault, again: Callable[[], Awaitable[object]]) -> None:
        """Try again after a pause, unless it is a fault that waiting cannot mend."""
        if fault is Fault.BARRED and self._failures[key] >= MOST_WHEN_BARRED:
            return
        if fault in FIRST_PAUSES and key not in self._waiting:
            self._failures[key] += 1
            self._waiting[key] = ticket = object()
            pause = back_off(self._failures[key], FIRST_PAUSES[fault])
            self._background.spawn(self._after(pause, key, ticket, again), "try again")

    def succeeded(self, key: Hashable) -> None:
        del self._failures[key]
        self._waiting.pop(key, None)

    async def _after(self, pause: float, key: Hashable, ticket: object, again: Callable[[], Awaitable[object]]) -> None:
        await self._background.sleep(pause)
        if self._waiting.get(key) is ticket:
            del self._waiting[key]
            await again()
