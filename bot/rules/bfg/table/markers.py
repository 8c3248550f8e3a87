"""Putting blast markers down, and running into them."""

from collections.abc import Iterable
from itertools import repeat

from bot.rules.bfg.table.space import MARKER, afloat, in_contact, markers_near, recount, terrain
from bot.rules.bfg.units import GothicGame, GothicPlay, Ship
from bot.rules.core.table.geometry import (
    Place,
    Point,
    Pose,
    bearing,
    distance,
    overlaps,
    run_to_contact,
    swing,
    touches,
)
from bot.rules.core.table.paths import Route, length

SLOWING = 5  # cm
_SEARCH = (0, *(way * angle for angle in range(5, 181, 5) for way in (1, -1)))
_RINGS = ((0, 0), *((angle, 2.5) for angle in range(0, 360, 60)), *((angle, 4.4) for angle in range(30, 360, 60)))


def add_markers(play: GothicPlay, points: Iterable[Point]) -> None:
    if not (added := [point.kept() for point in points]):
        return
    play.remember(markers=(*play.game.extra.markers, *added))
    recount(play, added)


def mark_base(play: GothicPlay, ship: Ship, count: int, source: Place | None) -> None:
    """G21: put markers against a base, as near the line of fire as there is room."""
    at, gap = ship.at, ship.base + MARKER
    line = bearing(at, source) if source and distance(at, source) else at.heading
    others = [other for other in afloat(play.game) if other.id != ship.id and distance(at, other.at) < 10]
    touching = [bearing(at, other.at) for other in others if in_contact(ship, other) and distance(at, other.at)]
    start = min(touching, key=lambda way: abs(swing(line, way)), default=line)
    clear = [other for other in others if not in_contact(ship, other)]
    there, placed = [marker for _, marker in markers_near(play.game, at, gap + 2 * MARKER)], list[Point]()

    def is_free(spot: Point) -> bool:
        crowded = any(overlaps(spot, marker, 2 * MARKER) for marker in (*placed, *there))
        return not crowded and not any(touches(spot, other.at, other.base + MARKER) for other in clear)

    spots = filter(is_free, map(at.at.moved, (start + angle for angle in _SEARCH), repeat(gap)))
    for _ in range(count):  # a spot that was no good for one marker is no good for the next
        placed.append(next(spots, at.at.moved(start, gap)))  # each is placed before the next is sought
    add_markers(play, placed)


def mark_wreck(play: GothicPlay, at: Pose, count: int = 1) -> None:
    """G26: one on the stem, a ring of six, and the rest in the gaps."""
    rings = (_RINGS[number % len(_RINGS)] for number in range(count))
    add_markers(play, (at.at.moved(at.heading + angle, gap) for angle, gap in rings))


def first_marker(
    game: GothicGame, route: Route, radius: float, since: float = 0, half_width: float = 0
) -> float | None:
    """How far along a route a disc first touches a marker or a cloud."""
    near = [at for _, at in markers_near(game, route.start, length(route.path) + radius + half_width + MARKER + 1)]
    clouds = terrain(game, "cloud")

    def run_to(pose: Pose, run: float) -> float | None:
        runs = [run_to_contact(pose, marker, radius + MARKER, half_width) for marker in near]
        runs += [cloud.run_to(pose, run, radius + half_width) for cloud in clouds]
        return min((each for each in runs if each is not None), default=None)

    return route.first(run_to, since) if near or clouds else None


def reach(allowance: float, marker: float | None) -> float:
    """G9: how far a ship gets if it touches its first marker after so many cm."""
    return allowance if marker is None or marker > allowance else max(allowance - SLOWING, marker)
