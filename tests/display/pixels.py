"""Looking at a picture."""

from io import BytesIO
from math import dist

from PIL import Image, ImageColor

from bot.display.canvas import Box


def shows(png, ink, at, within=4):
    """Whether the picture has that colour near a point."""
    patch = Image.open(BytesIO(png)).convert("RGB").crop(Box.around(at, within, within))
    return any(dist(found, ImageColor.getrgb(ink)) < 30 for _, found in patch.getcolors())
