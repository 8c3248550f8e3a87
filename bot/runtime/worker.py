"""One worker process for heavy Python. In a thread it would starve the event loop, and could not be stopped."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from importlib import import_module
from multiprocessing.connection import Connection
from typing import Any, Final, ParamSpec, TypeVar, cast

from bot.rules.core import Refusal
from bot.rules.registry import systems
from bot.runtime.gate import Restarting

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")
MAX_QUEUE = 24
SECONDS = 8.0  # for one job, since everyone else waits behind it
# Jobs in these packages read a whole log, which is as long as the battle was: nobody can ask for less.
LOG_READERS, SECONDS_FOR_A_LOG = ("bot.audit", "bot.report"), 30.0
SECONDS_TO_START = 30.0
START_METHOD: Final = "spawn"  # a fork would inherit the database's locks and threads
_LOST = (EOFError, OSError)  # how a pipe says that the other end has died


def time_limit(job: Callable[..., object]) -> float:
    return SECONDS_FOR_A_LOG if job.__module__.startswith(LOG_READERS) else SECONDS


class Worker:
    """Runs one job at a time, each within a time limit, and turns jobs away when too many are waiting."""

    def __init__(self) -> None:
        self.queued = 0
        self._thread = ThreadPoolExecutor(1, "worker")  # its queue is ours; it only ever waits on the process
        self._process: _Process | None = None
        self._modules: tuple[str, ...] = ()
        self._closed = False

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a module-level function. Its arguments, its result and any exception must pickle."""
        if self.queued >= MAX_QUEUE and not self._closed:
            raise Refusal("I am working through other people's requests. Try again in a few seconds.")
        return await self.run_however_busy(job, *args, **kwargs)

    async def run_however_busy(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """For a caller that sends one job at a time, and must not be turned away."""
        if self._closed:
            raise Restarting
        self.queued += 1
        try:
            call = partial(job, *args, **kwargs)
            result, error = await asyncio.get_running_loop().run_in_executor(self._thread, self._attempt, call)
        finally:
            self.queued -= 1
        if error:
            raise error
        return cast("T", result)

    def warm(self, *modules: str) -> None:
        """Start the process and have it import these now, so that the first job does not wait for either."""
        self._modules = modules
        self._process = _Process(modules)

    def close(self) -> None:
        """Stop at once. The job under way and those that wait are refused."""
        self._closed = True
        self._kill()
        self._thread.shutdown(wait=False)

    def _attempt(self, call: partial[T]) -> tuple[T | None, Exception | None]:
        try:
            process = self._ready()
        except _LOST as error:
            raise self._cut_short(error) from None
        seconds = time_limit(call.func)
        try:
            return process.ask(call, seconds)
        except TimeoutError:
            log.warning("Stopped %s after %g s", call.func.__qualname__, seconds)
            self._kill()
            raise Refusal(
                f"That took more than {seconds:g} seconds, so I stopped it. "
                "Try a smaller file or question; if it is small already, tell the bot's host."
            ) from None
        except _LOST as error:
            raise self._cut_short(error) from None

    def _ready(self) -> "_Process":
        """A process that has just answered, so that one which died while idle costs nobody a job."""
        if process := self._process:
            with suppress(*_LOST):
                process.ask(os.getpid, SECONDS if process.has_answered else SECONDS_TO_START)
                return process
        self._kill()
        if self._closed:
            raise EOFError
        process = self._process = _Process(self._modules)
        if self._closed:  # since the check above, when there was no process for `close` to kill
            self._kill()
        process.ask(os.getpid, SECONDS_TO_START)
        return process

    def _cut_short(self, error: Exception) -> Refusal:
        self._kill()
        if self._closed:
            return Restarting()
        log.warning("The worker process was lost (%r). Is the machine short of memory?", error)
        return Refusal("That job was cut short, and nothing has changed. Try it again.")

    def _kill(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()


class _Process:
    """The process and the pipe to it. The standard library's pools cannot stop one job."""

    def __init__(self, modules: tuple[str, ...]) -> None:
        context = multiprocessing.get_context(START_METHOD)
        self.has_answered = False
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, modules), daemon=True)
        with theirs:
            self._process.start()

    def kill(self) -> None:
        self._process.kill()
        self._process.join(1)

    def ask(self, call: Callable[[], T], seconds: float) -> tuple[T | None, Exception | None]:
        self._pipe.send(call)
        if not self._pipe.poll(seconds):
            self.kill()  # or its late answer would be taken for the next one
            raise TimeoutError
        outcome: tuple[T | None, Exception | None] = self._pipe.recv()
        self.has_answered = True
        return outcome


def _serve(pipe: "Connection[Any, Any]", modules: tuple[str, ...]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the bot's to handle
    threading.Thread(target=_die_with_parent, daemon=True).start()
    systems()
    for module in modules:
        import_module(module)
    if hasattr(os, "nice"):
        os.nice(5)  # on a small machine, answering commands comes first
    with suppress(*_LOST):
        while True:
            pipe.send(_outcome(pipe.recv()))


def _outcome(call: Callable[[], T]) -> tuple[T | None, Exception | None]:
    try:
        return call(), None
    except MemoryError:
        return None, Refusal("That needs more memory than I have. Try a smaller file or question.")
    except Exception as error:  # noqa: BLE001 - raised again in the bot
        error.add_note(traceback.format_exc())  # a traceback does not pickle
        return None, error


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
