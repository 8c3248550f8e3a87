"""Maps of hexes or range bands, as a picture and as its alt text. Both functions are pure, and `draw` blocks."""

from bot.display.maps.picture import draw
from bot.display.maps.wording import describe

__all__ = ["describe", "draw"]
