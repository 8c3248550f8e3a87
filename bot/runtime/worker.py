"""One worker process for heavy Python. In a thread it would starve the event loop."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from importlib import import_module
from typing import ParamSpec, TypeVar

from bot.rules.core import Refusal
from bot.rules.registry import systems

P = ParamSpec("P")
T = TypeVar("T")
MAX_QUEUE = 24


class Worker:
    """Runs one job at a time, and turns jobs away when too many are waiting."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self.queued = 0

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a module-level function. Its arguments, its result and any exception must pickle."""
        if self.queued >= MAX_QUEUE:
            raise Refusal("I am working through other people's requests. Try again in a few seconds.")
        pool = self._started()
        self.queued += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, partial(job, *args, **kwargs))
        except BrokenExecutor:
            self._pool = None if self._pool is pool else self._pool
            raise Refusal("That job was cut short, and nothing has changed. Try it again.") from None
        finally:
            self.queued -= 1

    def warm(self, *modules: str) -> None:
        """Start the process and have it import these now, so that the first job does not wait for either."""
        self._started().submit(_load, modules)

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None

    def _started(self) -> ProcessPoolExecutor:
        if self._pool is None:
            # Spawned, not forked: a fork would inherit the database's locks and threads.
            self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare)
        return self._pool


def _prepare() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the bot's to handle
    threading.Thread(target=_die_with_parent, daemon=True).start()
    systems()
    if hasattr(os, "nice"):
        os.nice(5)  # on a small machine, answering commands comes first


def _load(modules: tuple[str, ...]) -> None:
    for module in modules:
        import_module(module)


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
