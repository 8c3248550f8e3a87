import asyncio

import pytest

from bot.posting.faults import Fault
from bot.posting.retries import MOST_WHEN_BARRED, Retries
from bot.runtime.background import Background
from bot.runtime.gate import Gate


async def no_wait(sleeping):
    sleeping.close()


@pytest.mark.parametrize(
    ("fault", "tries"), [(Fault.BARRED, MOST_WHEN_BARRED), (Fault.PASSING, 1000), (Fault.REJECTED, 0), (Fault.GONE, 0)]
)
async def test_only_a_passing_fault_is_tried_again_without_end(fault, tries):
    retries, made = Retries(Background(Gate(), no_wait)), []

    async def fail():
        made.append(fault)
        retries.later("channel", fault, fail)

    retries.later("channel", fault, fail)
    for _ in range(1000):
        await asyncio.sleep(0)
    assert len(made) == tries
    retries.succeeded("channel")  # or the last retry would go on
