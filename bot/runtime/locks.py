"""Locks keyed by resource."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from weakref import WeakValueDictionary


class KeyedLock:
    """A lock for each id, which exists only while someone holds or awaits it."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def __call__(self, key: int) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())

    def all_of(self, keys: Iterable[int]) -> AbstractAsyncContextManager[None]:
        """Hold several. They are always taken in the same order, so two callers cannot deadlock."""
        locks = [self(key) for key in sorted(set(keys))]
        return locks[0] if len(locks) == 1 else _holding(locks)


@asynccontextmanager
async def _holding(locks: list[asyncio.Lock]) -> AsyncIterator[None]:
    async with AsyncExitStack() as stack:
        for lock in locks:
            await stack.enter_async_context(lock)
        yield
