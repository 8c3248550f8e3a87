"""Counters and tracks. A side has a silhouette as well as a colour, and a mark within it tells the kind of unit."""

from math import cos, dist, sin, tau

from bot.display.canvas import COLOURS, MUTED, PAPER, Box, Canvas, Point, between
from bot.rules.core.chart import Shape

RADIUS = 16


def _star(*radii: float, turn: float = 0) -> tuple[Point, ...]:
    """Corners at these distances from the centre, evenly spaced from the top."""
    angles = [tau * (n / len(radii) + turn) for n in range(len(radii))]
    return tuple((radius * sin(angle), -radius * cos(angle)) for radius, angle in zip(radii, angles, strict=True))


_SILHOUETTES = (
    _star(*[1.25] * 3),
    _star(*[1.15] * 4, turn=1 / 8),
    _star(*[0.95] * 20),
    _star(*[1.2] * 4),
    _star(*[1.25] * 3, turn=1 / 2),
    _star(*[1.3, 0.62] * 5),
    _star(*[1.1, 0.58, 1.1] * 4, turn=1 / 24),
    ((-1, -0.9), (1, -0.9), (0.45, 0), (1, 0.9), (-1, 0.9), (-0.45, 0)),
)
_ROCK = _star(1, 0.7, 1.05, 0.9, 0.6, 1, 0.85, 0.95, 0.65)
_SIZES: dict[Shape, float] = {"craft": 0.85, "missile": 0.6, "mine": 0.85}


def colour(side: int | None) -> str:
    return MUTED if side is None else COLOURS[side % len(COLOURS)]


def counter(canvas: Canvas, at: Point, side: int | None, shape: Shape = "ship", radius: float = RADIUS) -> None:
    """Draw one unit."""
    x, y = at
    if shape == "planet":
        canvas.disc(at, 0.85 * radius, colour(side))
        canvas.line([(x - 1.2 * radius, y + radius / 2), (x + 1.2 * radius, y - radius / 2)], colour(side), 3)
        return
    outline = _ROCK if side is None or shape == "asteroid" else _SILHOUETTES[side % len(_SILHOUETTES)]
    radius *= _SIZES.get(shape, 1)
    for size, fill in ((radius + 3, PAPER), (radius, colour(side))):
        canvas.polygon([(x + dx * size, y + dy * size) for dx, dy in outline], fill)
    _mark(canvas, at, shape, radius)


def trail(canvas: Canvas, now: Point, past: Point, ink: str, within: Box) -> None:
    """A dotted line to a ring where a unit was. One that runs off the map has no ring."""
    end = within.cut(now, past)
    if dist(now, end) > RADIUS:
        dashes(canvas, end, now, ink)
        if end == past:
            canvas.disc(past, 8, ink)
            canvas.disc(past, 5, PAPER)


def arrow(canvas: Canvas, now: Point, future: Point, ink: str, within: Box) -> None:
    """An arrow to where a unit will be. One that runs off the map has no head."""
    if (end := within.cut(now, future)) != future:
        canvas.line([now, end], ink, 4)
    elif dist(now, future) > RADIUS:
        canvas.line([now, towards(future, now, 18)], ink, 4)
        arrowhead(canvas, now, future, ink)


def arrowhead(canvas: Canvas, start: Point, end: Point, ink: str, length: float = 18) -> None:
    x, y = towards(end, start, length)
    dx, dy = (end[0] - x) / 2, (end[1] - y) / 2
    canvas.polygon([end, (x - dy, y + dx), (x + dy, y - dx)], ink)


def dashes(canvas: Canvas, start: Point, end: Point, ink: str) -> None:
    for step in range(0, int(dist(start, end)) - 5, 11):
        canvas.line([towards(start, end, step), towards(start, end, step + 5)], ink, 3)


def _mark(canvas: Canvas, at: Point, shape: Shape, radius: float) -> None:
    x, y = at
    if shape == "craft":
        canvas.disc(at, radius * 0.4, PAPER)
    elif shape == "person":
        canvas.line([(x, y - radius / 2), (x, y + radius / 2)], PAPER, 4)
    elif shape == "mine":
        canvas.line([(x - radius / 2, y), (x + radius / 2, y)], PAPER, 4)
    elif shape == "wreck":
        for lean in (-radius, radius):
            canvas.line([(x - lean, y - radius), (x + lean, y + radius)], PAPER, 3.5)


def towards(start: Point, end: Point, length: float) -> Point:
    return between(start, end, length / dist(start, end))
