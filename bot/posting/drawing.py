"""Draws a message's map on its way out, off the event loop."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

from bot.display import maps
from bot.display.message import Attachment, Message
from bot.rules.core import Chart

log = logging.getLogger(__name__)


class Easel:
    """A thread that draws maps, and how many it has in hand."""

    def __init__(self, name: str) -> None:
        self._thread, self.waiting = ThreadPoolExecutor(1, name), 0

    async def draw(self, chart: Chart) -> Attachment:
        self.waiting += 1
        try:
            picture = await asyncio.get_running_loop().run_in_executor(self._thread, maps.draw, chart)
        finally:
            self.waiting -= 1
        return Attachment("map.png", picture, maps.describe(chart))


# One thread each: more would starve the event loop, and a queue of boards must not hold up a reply's map.
FOR_REPLIES, FOR_BOARDS = Easel("reply maps"), Easel("board maps")


async def drawn(message: Message, easel: Easel = FOR_REPLIES) -> Message:
    """The message with its map drawn, off the event loop. A map that cannot be drawn never holds back a ruling."""
    if (chart := message.chart) is not None:
        message.chart = None
        try:
            message.show(await easel.draw(chart))
        except Exception:
            log.exception("Could not draw a map")
    return message
