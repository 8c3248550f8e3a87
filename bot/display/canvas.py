"""What every picture is drawn on: smooth shapes, sharp text, and a small PNG.

Pictures are 720 pixels wide and a phone shows them about 300 points wide, so text needs 27 pixels to reach 11 points.
Pillow is loaded by the first picture: a battle with no map never needs it.
"""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from io import BytesIO
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from PIL import Image, ImageFont

WIDTH = 720
MARGIN = 16
TITLE, TEXT = 32, 27
PAPER, PANEL, RULE, MUTED, INK = "#10141f", "#1b2233", "#364059", "#aab4c8", "#f4f6fb"
# Okabe and Ito's colours for the colour-blind, with the darkest lightened to show on a dark ground.
COLOURS = ("#56b4e9", "#f0a010", "#2fcf9f", "#e08fbd", "#f0e442", "#ff7a45", "#9c9cff", "#ffffff")
_FONT = Path(__file__).with_name("fonts") / "DejaVuSansCondensed-Bold.ttf"  # by path, or each size would keep a copy
_OVERSAMPLE = 2  # Pillow smooths text but not shapes
_NO_LETTER = "\uffff"  # drawn as the box that stands for any letter that the font lacks

Point = tuple[float, float]
Align = Literal["left", "centre", "right"]


class Box(NamedTuple):
    """A rectangle."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, centre: Point, half_width: float, half_height: float) -> "Box":
        x, y = centre
        return cls(x - half_width, y - half_height, x + half_width, y + half_height)

    @classmethod
    def bounding(cls, points: Iterable[Point]) -> "Box":
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def inset(self, by: float) -> "Box":
        return Box(self.left + by, self.top + by, self.right - by, self.bottom - by)

    def nearest(self, point: Point) -> Point:
        """The point itself if it is inside, or else the closest one on the edge."""
        return min(max(point[0], self.left), self.right), min(max(point[1], self.top), self.bottom)

    def holds(self, point: Point) -> bool:
        return self.nearest(point) == point

    def cut(self, start: Point, end: Point) -> Point:
        """Where a line from inside the box ends, or leaves it."""
        if (nearest := self.nearest(end)) == end:
            return end
        share = min(1 if b == a else (edge - a) / (b - a) for a, b, edge in zip(start, end, nearest, strict=True))
        return between(start, end, share)

    def meets(self, other: "Box") -> bool:
        return self[0] < other[2] and other[0] < self[2] and self[1] < other[3] and other[1] < self[3]


class Canvas:
    """A picture being drawn. Text always lies above shapes."""

    def __init__(self, height: float) -> None:
        from PIL import Image, ImageDraw

        self._image = Image.new("RGB", (WIDTH * _OVERSAMPLE, ceil(height) * _OVERSAMPLE), PAPER)
        self._pen, self._wash = ImageDraw.Draw(self._image), ImageDraw.Draw(self._image, "RGBA")
        self._texts: list[tuple[str, tuple[int, int], Image.Image]] = []

    def line(self, points: Iterable[Point], colour: str, width: float = 1) -> None:
        self._pen.line(_enlarged(points), colour, round(width * _OVERSAMPLE))

    def polygon(self, points: Iterable[Point], colour: str) -> None:
        self._pen.polygon(_enlarged(points), colour)

    def tint(self, points: Iterable[Point], colour: str, strength: float) -> None:
        """A polygon that lets what is beneath show through."""
        self._wash.polygon(_enlarged(points), (*_rgb(colour), round(255 * strength)))

    def box(self, box: Box, colour: str, radius: float = 0) -> None:
        self._pen.rounded_rectangle(_enlarged([box[:2], box[2:]]), radius * _OVERSAMPLE, colour)

    def clear_around(self, box: Box) -> None:
        """Wipe out the shapes that spill from a box."""
        height = self._image.height / _OVERSAMPLE
        for edge in ((0, 0, WIDTH, box.top), (0, box.bottom, WIDTH, height)):
            self.box(Box(*edge), PAPER)
        for left, right in ((0, box.left), (box.right, WIDTH)):
            self.box(Box(left, box.top, right, box.bottom), PAPER)

    def disc(self, centre: Point, radius: float, colour: str) -> None:
        self._pen.circle(_enlarged([centre])[0], radius * _OVERSAMPLE, colour)

    def ring(self, centre: Point, radius: float, colour: str, width: float = 1) -> None:
        self._pen.circle(_enlarged([centre])[0], radius * _OVERSAMPLE, None, colour, round(width * _OVERSAMPLE))

    def text(self, at: Point, text: str, colour: str = INK, size: int = TEXT, align: Align = "left") -> None:
        """Write one line, centred on the height of `at`."""
        stencil = _stencil(text, size)
        left = at[0] - stencil.width * {"left": 0, "centre": 0.5, "right": 1}[align]
        left = min(max(left, 0), WIDTH - stencil.width)
        self._texts.append((colour, (round(left), round(at[1] - stencil.height / 2)), stencil))

    def png(self) -> bytes:
        from PIL import Image

        image, file = self._image.reduce(_OVERSAMPLE), BytesIO()
        for colour, corner, stencil in self._texts:
            image.paste(colour, corner, stencil)
        image.quantize(128, Image.Quantize.FASTOCTREE).save(file, "PNG", compress_level=2)
        return file.getvalue()


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


@lru_cache(maxsize=256)
def faded(colour: str, strength: float) -> str:
    """The colour as it would look tinted onto bare paper."""
    mixed = (round(paper + (ink - paper) * strength) for ink, paper in zip(_rgb(colour), _rgb(PAPER), strict=True))
    return f"#{bytes(mixed).hex()}"


@lru_cache(maxsize=4096)
def text_width(text: str, size: int = TEXT) -> float:
    return sum(_advance(letter, size) for letter in _plain(text))


@lru_cache(maxsize=4096)
def can_draw(letter: str) -> bool:
    """Whether the font has the letter, and it belongs to a script that runs from left to right."""
    return unicodedata.bidirectional(letter) not in ("R", "AL") and _glyph(letter) != _glyph(_NO_LETTER)


def shortened(text: str, room: float, size: int = TEXT) -> str:
    """The text, cut to fit. The cut is in the middle, since ships of a kind differ by how their names end."""
    if text_width(text, size) <= room:
        return text
    text = _plain(text)
    tail = text[-min(4, len(text) // 3) :].strip()
    room -= text_width(f"…{tail}", size)
    kept = 0
    while (room := room - _advance(text[kept], size)) >= 0:
        kept += 1
    return f"{text[:kept].rstrip()}…{tail}"


def wrapped(text: str, room: float, size: int = TEXT) -> Iterator[str]:
    """The text as lines that fit."""
    line = ""
    for word in text.split():
        if line and text_width(f"{line} {word}", size) > room:
            yield line
            line = ""
        line = f"{line} {word}" if line else shortened(word, room, size)
    if line:
        yield line


def _rgb(colour: str) -> bytes:
    return bytes.fromhex(colour.removeprefix("#"))


def _enlarged(points: Iterable[Point]) -> list[Point]:
    return [(x * _OVERSAMPLE, y * _OVERSAMPLE) for x, y in points]


def _plain(text: str) -> str:
    """One line, with each accent joined to its letter."""
    return unicodedata.normalize("NFC", text.replace("\n", " "))


@cache
def _font(size: int) -> "ImageFont.FreeTypeFont":
    from PIL import ImageFont

    return ImageFont.truetype(_FONT, size, layout_engine=ImageFont.Layout.BASIC)


def _glyph(letter: str) -> bytes:
    return bytes(_font(TEXT).getmask(letter))


@lru_cache(maxsize=4096)
def _advance(letter: str, size: int) -> float:
    return _font(size).getlength(letter)


@lru_cache(maxsize=2048)
def _stencil(text: str, size: int) -> "Image.Image":
    """Setting text is the slow part of a picture, and the same names and numbers recur turn after turn."""
    from PIL import Image, ImageDraw

    stencil = Image.new("L", (ceil(text_width(text, size)) + 1, ceil(size * 1.4)))
    ImageDraw.Draw(stencil).text((0, stencil.height / 2), _plain(text), 255, _font(size), "lm")
    return stencil
