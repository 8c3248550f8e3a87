"""The bot at a pace that suits tests, so that none waits for long, or fails because the machine is busy.

It starts with its imports done, pauses less, has longer to answer, and says when it is done with each command.
"""

import asyncio
import multiprocessing
import os
import runpy
import signal
from functools import wraps
from unittest.mock import patch

from discord.http import Route

from bot.cli import main
from bot.client import Starmarshal
from bot.posting import boards, reply, retries
from bot.runtime import worker
from bot.slash import acting, tree
from tests.support.processes import LEEWAY, quick_start_method

HASTE = 5  # pauses between edits and before retries are this many times as short


class PacedBot:
    """`starmarshal run` in a process of its own, handled like one of asyncio's."""

    forks_worker = False

    def __init__(self, env, log, redirect):
        context = multiprocessing.get_context(quick_start_method())
        self._process = context.Process(target=_run, args=(env, log, redirect, self.forks_worker))
        self._process.start()
        self.pid = self._process.pid

    @property
    def returncode(self):
        return self._process.exitcode

    def send_signal(self, number):
        os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self._process.kill()

    async def wait(self):
        while self.returncode is None:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        return self.returncode


class ShortLivedBot(PacedBot):
    """For many kills. Its worker too starts with its imports done: it is forked before anything has been opened."""

    forks_worker = True


def _run(env, log, redirect, forks_worker):
    os.environ.clear()
    os.environ.update(env)
    with log.open("ab") as output:
        os.dup2(output.fileno(), 1)
        os.dup2(output.fileno(), 2)
    runpy.run_path(str(redirect))
    _pace()
    if forks_worker:
        with patch.object(worker, "START_METHOD", "fork"):
            process = worker._Process(())  # noqa: SLF001
        worker.Worker.warm = lambda self, *_: setattr(self, "_process", process)
    main(["run"])


def _pace():
    reply.PATIENCE = acting.PATIENCE = reply.PATIENCE * LEEWAY
    reply.DEADLINE *= LEEWAY
    worker.SECONDS *= LEEWAY
    boards.GAPS = tuple(gap / HASTE for gap in boards.GAPS)
    retries.FIRST_PAUSES = {fault: pause / HASTE for fault, pause in retries.FIRST_PAUSES.items()}
    worker.Worker.warm = lambda *_: None  # few tests need it, and its first job starts it
    tree.Tree._call = _reporting(tree.Tree._call, types=(2, 4))  # noqa: SLF001
    Starmarshal.on_interaction = _reporting(Starmarshal.on_interaction, types=(3, 5))


def _reporting(handle, types):
    @wraps(handle)
    async def handle_and_report(self, interaction):
        try:
            await handle(self, interaction)
        finally:
            if interaction.type.value in types and not interaction.client.is_closed():
                await interaction.client.http.request(Route("POST", f"/handled/{interaction.id}"))

    return handle_and_report
