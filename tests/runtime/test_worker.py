import asyncio
import multiprocessing
import os
import signal
import time

import pytest

from bot import report
from bot.audit import proof
from bot.odds.answer import answer
from bot.rules.core import Refusal
from bot.runtime import worker as module
from bot.runtime.worker import Worker, time_limit

ENDLESS = (pow, 7, 10**12)  # one call in C, which never lets go of the GIL


@pytest.fixture
def worker():
    yield (worker := Worker())
    worker.close()


async def test_a_job_past_its_limit_is_stopped_and_the_next_is_done(worker, monkeypatch):
    first = await worker.run(os.getpid)
    monkeypatch.setattr(module, "time_limit", lambda job: 0.2 if job is pow else 60)
    stopped, after = await asyncio.gather(worker.run(*ENDLESS), worker.run(os.getpid), return_exceptions=True)
    assert "more than 0.2 seconds, so I stopped it" in stopped.message
    assert after != first
    with pytest.raises(ProcessLookupError):
        os.kill(first, 0)


def test_only_jobs_that_read_a_whole_log_get_longer():
    assert time_limit(answer) < 10 < time_limit(report.render) == time_limit(proof.check)


async def test_a_worker_that_died_while_idle_costs_nobody_a_job(worker):
    os.kill(await worker.run(os.getpid), signal.SIGKILL)
    assert await worker.run(abs, -3) == 3


async def test_a_job_that_kills_the_worker_fails_alone(worker):
    lost, after = await asyncio.gather(worker.run(os._exit, 1), worker.run(abs, -3), return_exceptions=True)
    assert ("cut short" in lost.message, after) == (True, 3)


async def test_a_job_s_own_errors_come_back_as_they_are(worker):
    with pytest.raises(FileNotFoundError) as raised:
        await worker.run(os.stat, "no such file")
    assert "Traceback" in raised.value.__notes__[0]
    with pytest.raises(Refusal, match="more memory"):
        await worker.run(bytes, 2**62)


@pytest.mark.parametrize("started", [True, False])
async def test_closing_refuses_the_job_under_way_and_those_behind_it(worker, started):
    if started:
        await worker.run(os.getpid)
    jobs = asyncio.gather(worker.run(time.sleep, 600), worker.run(abs, -3), return_exceptions=True)
    await asyncio.sleep(0.05 * started)
    worker.close()
    assert [refusal.message for refusal in await jobs] == ["I am restarting. Try again in a minute."] * 2
    with pytest.raises(Refusal, match="restarting"):
        await worker.run(abs, -3)


async def test_warming_has_started_the_process_by_the_time_it_returns(worker):
    """Or a bot that is killed just after it connects leaves the process half started, to die with a traceback."""
    worker.warm("bot.report")
    started = {child.pid for child in multiprocessing.active_children()}
    assert await worker.run(os.getpid) in started
