"""Clouds, asteroid fields and planets. Shapely is loaded only once something comes near one that has corners."""

from functools import lru_cache
from math import hypot
from typing import TYPE_CHECKING

from bot.rules.core.model import Model
from bot.rules.core.table.geometry import TOUCH, Box, Place, Point, Pose, distance, line_crosses, run_to_contact
from bot.rules.core.table_chart import Terrain, TerrainKind

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry

TITLES: dict[TerrainKind, str] = {"asteroids": "Asteroids", "cloud": "Cloud", "planet": "Planet"}


class Feature(Model):
    """A planet `width` across, whose gravity `well` reaches so far from its edge; or else a rectangle.

    Some games make other terrain a `disc` too, and give asteroids a `density`.
    """

    name: str
    kind: TerrainKind
    at: Point
    width: float
    depth: float
    well: float = 0
    disc: bool = False
    density: int | None = None

    @property
    def is_round(self) -> bool:
        return self.disc or self.kind == "planet"

    @property
    def radius(self) -> float:
        """Of the least circle that holds it."""
        return self.width / 2 if self.is_round else hypot(self.width, self.depth) / 2

    @property
    def box(self) -> Box:
        x, y = self.at
        return Box(x - self.width / 2, y - self.depth / 2, x + self.width / 2, y + self.depth / 2)

    def holds(self, place: Place) -> bool:
        return distance(self.at, place) <= self.radius if self.is_round else self.box.holds(place)

    def within(self, place: Place, reach: float) -> bool:
        """Whether any of it is that near. For a base, `reach` is its radius."""
        if distance(self.at, place) > self.radius + reach + TOUCH:
            return False
        return self.is_round or _shape(self.box).distance(_line(place, place)) <= reach + TOUCH

    def crosses(self, start: Place, end: Place) -> bool:
        if not line_crosses(start, end, self.at, self.radius):
            return False
        return self.is_round or _shape(self.box).intersects(_line(start, end))

    def run_to(self, pose: Pose, run: float, base: float) -> float | None:
        """How far a base goes, on a straight run, before it touches this."""
        rough = run_to_contact(pose, self.at, self.radius + base)
        if self.is_round or rough is None or rough > run + TOUCH:
            return rough if self.is_round else None
        if self.within(pose, base):
            return 0
        inside = _shape(self.box, base).intersection(_line(pose, pose.ahead(run + TOUCH)))
        return None if inside.is_empty else float(inside.distance(_line(pose, pose)))

    def drawn(self) -> Terrain:
        if self.is_round:
            return Terrain(kind=self.kind, at=self.at, radius=self.radius, well=self.well)
        return Terrain(kind=self.kind, corners=self.box.corners)

    def size(self, unit: str) -> str:
        return f"{self.width:g} {unit} across" if self.is_round else f"{self.width:g} by {self.depth:g} {unit}"


@lru_cache(maxsize=256)
def _shape(box: Box, margin: float = 0) -> "BaseGeometry":
    import shapely

    return shapely.box(*box).buffer(margin) if margin else shapely.box(*box)


def _line(start: Place, end: Place) -> "BaseGeometry":
    import shapely

    return shapely.Point(start[:2]) if start[:2] == end[:2] else shapely.LineString([start[:2], end[:2]])
