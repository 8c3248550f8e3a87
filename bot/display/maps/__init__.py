"""Maps of hexes, range bands or a table, as a picture and as text to go with it. All are pure, and `draw` blocks."""

from bot.display.maps import picture, wording
from bot.display.maps.table import picture as table_picture
from bot.display.maps.table import wording as table_wording
from bot.display.maps.tags import tag_key
from bot.rules.core.table_chart import AnyChart, TableChart

__all__ = ["describe", "draw", "tag_key"]


def draw(chart: AnyChart) -> bytes:
    """The map as a PNG."""
    return table_picture.draw(chart) if isinstance(chart, TableChart) else picture.draw(chart)


def describe(chart: AnyChart) -> str:
    """Alt text, for as long as Discord has room."""
    return table_wording.describe(chart) if isinstance(chart, TableChart) else wording.describe(chart)
