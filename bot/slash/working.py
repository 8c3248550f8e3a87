"""Runs a command's heavy work in the worker process, without leaving its player in the dark."""

import asyncio
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from bot.rules.core import Ruling
from bot.slash.answering import tell
from bot.slash.context import Interaction, reply_to

P = ParamSpec("P")
T = TypeVar("T")
QUICK = 0.3  # seconds: an answer within this is spared the round trip of a deferral
PATIENCE = 1.7  # seconds: longer than a few people's odds take, and short of the 2 that odds are promised in
_QUEUED = Ruling.saying("You are in the queue", "I am finishing someone else's request. Your answer will follow.")


async def worked_out(interaction: Interaction, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """A job's result. Unless it is quick, the command is acknowledged early, and a long queue is explained."""
    interaction.client.gate.let_finish()
    behind = interaction.client.worker.queued
    waiting = asyncio.create_task(interaction.client.worker.run(job, *args, **kwargs))
    if not behind:
        await asyncio.wait([waiting], timeout=QUICK)
    if not waiting.done():
        await asyncio.gather(reply_to(interaction).defer(), asyncio.wait([waiting], timeout=PATIENCE))
    if behind and not waiting.done():
        await tell(interaction, _QUEUED)
    return await waiting
