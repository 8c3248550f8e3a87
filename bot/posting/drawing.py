"""Draws a message's map on its way out, off the event loop."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

from bot.display import maps
from bot.display.message import MAX_EMBED, MAX_FIELDS, Attachment, Block, Message, as_text, fields_of, fitting
from bot.display.style import escape, size
from bot.rules.core import AnyChart

log = logging.getLogger(__name__)

_MARGIN = 600  # for an embed's author and footer


class MapThread:
    """A thread that draws maps, and how many it has in hand."""

    def __init__(self) -> None:
        self._thread, self.waiting = ThreadPoolExecutor(1, "maps"), 0

    async def draw(self, chart: AnyChart) -> Attachment:
        self.waiting += 1
        try:
            picture = await asyncio.get_running_loop().run_in_executor(self._thread, maps.draw, chart)
        finally:
            self.waiting -= 1
        return Attachment("map.png", picture, maps.describe(chart))


MAP_THREAD = MapThread()  # only one: more threads would starve the event loop


async def drawn(message: Message) -> Message:
    """The message with its map drawn, off the event loop. A map that cannot be drawn never holds back a ruling."""
    if (chart := message.chart) is not None:
        message.chart = None
        try:
            message.show(await MAP_THREAD.draw(chart))
            key = fields_of([Block("On the map", [escape(line) for line in maps.tag_key(chart)])])
            for name, value in fitting(
                key, MAX_EMBED - size(as_text(message.embed)) - _MARGIN, MAX_FIELDS - len(message.embed.fields)
            ):
                message.embed.add_field(name=name, value=value, inline=False)
        except Exception:
            log.exception("Could not draw a map")
    return message
