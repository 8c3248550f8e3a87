"""Maps of hexes or range bands, as a picture and as text to go with it. All are pure, and `draw` blocks."""

from bot.display.maps.picture import draw
from bot.display.maps.tags import tag_key
from bot.display.maps.wording import describe

__all__ = ["describe", "draw", "tag_key"]
