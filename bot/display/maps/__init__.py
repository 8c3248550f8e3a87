"""Maps of hexes, range bands or a table, as a picture and as text to go with it. All are pure, and `draw` blocks."""

from bot.display.maps import picture, tags, wording
from bot.rules.core.chart import Chart
from bot.rules.core.table_chart import AnyChart

__all__ = ["describe", "draw", "tag_key"]


def draw(chart: AnyChart) -> bytes:
    """The map as a PNG."""
    return picture.draw(_gridded(chart))


def describe(chart: AnyChart) -> str:
    """Alt text, for as long as Discord has room."""
    return wording.describe(_gridded(chart))


def tag_key(chart: AnyChart) -> list[str]:
    """What each tag stands for, to go beside the picture."""
    return tags.tag_key(_gridded(chart))


def _gridded(chart: AnyChart) -> Chart:
    """Until tables are drawn, one is an empty map under its title."""
    return chart if isinstance(chart, Chart) else Chart(grid="hexes", title=chart.title, sides=chart.sides, markers=())
