"""Points, headings and discs. The origin is the south-west corner, and angles are degrees clockwise from north."""

from collections.abc import Mapping
from math import atan2, cos, degrees, hypot, radians, sin, sqrt
from typing import Generic, NamedTuple, TypeVar

A = TypeVar("A")
TOUCH = 0.05  # a gap of this or less is contact
HAIR = 1e-6  # what floating point may be out by


class Point(NamedTuple):
    """A place on the table."""

    x: float
    y: float

    def moved(self, heading: float, length: float) -> "Point":
        angle = radians(heading)
        return Point(self.x + length * sin(angle), self.y + length * cos(angle))

    def kept(self) -> "Point":
        """As it is stored. Adding 0 turns −0.0 into 0.0."""
        return Point(round(self.x, 2) + 0, round(self.y, 2) + 0)

    def __str__(self) -> str:
        return f"{tenths(self.x):g},{tenths(self.y):g}"


class Pose(NamedTuple):
    """A place and a heading."""

    x: float
    y: float
    heading: int = 0

    @property
    def at(self) -> Point:
        return Point(self.x, self.y)

    def ahead(self, length: float) -> "Pose":
        angle = radians(self.heading)
        return Pose(self.x + length * sin(angle), self.y + length * cos(angle), self.heading)

    def turned(self, angle: int) -> "Pose":
        return Pose(self.x, self.y, (self.heading + angle) % 360)

    def kept(self) -> "Pose":
        return Pose(*self.at.kept(), self.heading)


Place = Point | Pose


def tenths(length: float) -> float:
    """A length as it is shown, or compared with a range."""
    return round(length + HAIR, 1)


def distance(one: Place, other: Place) -> float:
    return hypot(one[0] - other[0], one[1] - other[1])


def range_between(one: Place, other: Place) -> float:
    return tenths(distance(one, other))


def touches(one: Place, other: Place, radii: float) -> bool:
    """Whether two discs touch or overlap. `radii` is the sum of theirs."""
    return distance(one, other) <= radii + TOUCH + HAIR


def overlaps(one: Place, other: Place, radii: float) -> bool:
    return distance(one, other) < radii - TOUCH - HAIR


def bearing(origin: Place, to: Place) -> float:
    return degrees(atan2(to[0] - origin[0], to[1] - origin[1])) % 360


def swing(heading: float, to: float) -> float:
    """The shorter turn from one heading to another; negative is to port."""
    return (to - heading + 180) % 360 - 180


def off_the_bow(pose: Pose, to: Place) -> int:
    """The turn that would face a place, in whole degrees."""
    return round(swing(pose.heading, bearing(pose, to))) if distance(pose, to) > HAIR else 0


def offset(pose: Pose, to: Place) -> tuple[float, float]:
    """How far a place is ahead, and how far to starboard."""
    angle, east, north = radians(pose.heading), to[0] - pose.x, to[1] - pose.y
    return east * sin(angle) + north * cos(angle), east * cos(angle) - north * sin(angle)


class Arcs(Generic[A]):
    """A game's arcs, each a centre and a width."""

    def __init__(self, angles: Mapping[A, tuple[int, int]]) -> None:
        self._all = tuple(angles)
        self._by_turn = [
            tuple(arc for arc, (centre, width) in angles.items() if abs(swing(centre, turn)) <= width / 2)
            for turn in range(360)
        ]

    def holding(self, pose: Pose, to: Place) -> tuple[A, ...]:
        """Those that a place lies in: two on a boundary, and all at the stem itself."""
        east, north = to[0] - pose[0], to[1] - pose[1]
        if hypot(east, north) <= HAIR:
            return self._all
        return self._by_turn[round(degrees(atan2(east, north)) - pose[2]) % 360]


def run_to_contact(pose: Pose, centre: Place, radii: float, half_width: float = 0) -> float | None:
    """How far a disc goes straight ahead before it touches another, if it ever does.

    With `half_width`, what moves is a line square to its course.
    """
    ahead, aside = offset(pose, centre)
    aside = max(abs(aside) - half_width, 0)
    if hypot(ahead, aside) <= radii + TOUCH + HAIR:
        return 0
    if ahead < 0 or aside > radii + TOUCH + HAIR:
        return None
    return ahead - sqrt(max(radii * radii - aside * aside, 0))


def line_crosses(start: Place, end: Place, centre: Place, radius: float) -> bool:
    """Whether the line between two places passes over a disc."""
    east, north = end[0] - start[0], end[1] - start[1]
    to_east, to_north = centre[0] - start[0], centre[1] - start[1]
    square = east * east + north * north
    share = min(max((to_east * east + to_north * north) / square, 0), 1) if square else 0
    return hypot(to_east - share * east, to_north - share * north) <= radius + HAIR


class Box(NamedTuple):
    """A rectangle square to the table."""

    west: float
    south: float
    east: float
    north: float

    @property
    def centre(self) -> Point:
        return Point((self.west + self.east) / 2, (self.south + self.north) / 2)

    @property
    def corners(self) -> tuple[Point, ...]:
        west, south, east, north = self
        return Point(west, south), Point(east, south), Point(east, north), Point(west, north)

    def holds(self, place: Place) -> bool:
        x, y = round(place[0], 2), round(place[1], 2)
        return self.west <= x <= self.east and self.south <= y <= self.north

    def run_to_edge(self, pose: Pose) -> float:
        """How far it is, straight ahead from inside, to the edge."""
        east, north = sin(radians(pose.heading)), cos(radians(pose.heading))
        axes = (east, self.west - pose.x, self.east - pose.x), (north, self.south - pose.y, self.north - pose.y)
        return max(min((high if rate > 0 else low) / rate for rate, low, high in axes if abs(rate) > HAIR), 0)

    def __str__(self) -> str:
        spans = ("x", self.west, self.east), ("y", self.south, self.north)
        return ", ".join(f"{axis} {low:g}" + (f" to {high:g}" if high > low else "") for axis, low, high in spans)
