"""The shortest legal move that ends touching a disc (AT26).

Every place from which the last run could start is tried, on a grid and most promising first. From each, the last turn
is tried at every whole degree that could reach the disc, and the last run is worked out.
"""

from collections.abc import Callable, Iterator
from itertools import pairwise, repeat
from math import acos, ceil, cos, degrees, dist, floor, hypot, radians, sin, sqrt
from typing import NamedTuple

from bot.rules.core.table.geometry import HAIR, TOUCH, Place, Point, Pose, bearing, distance, swing
from bot.rules.core.table.helm import Helm
from bot.rules.core.table.paths import Leg, Path, length, tidied

_RUN_STEP, _TURN_STEPS = 0.5, 6
_RIM_POINTS, _SPARSE = 180, 5  # how finely the disc's edge is looked at for room, and how coarsely from afar
_MOST_AFTER_A_FIND = 20  # further corners tried for a shorter way


class _Corner(NamedTuple):
    """Where the last turn is made, after `legs` and then a `run`. No way on from here is shorter than `bound`."""

    bound: float
    turns: int
    legs: Path
    run: float
    pose: Pose
    gone: float


def approach(
    helm: Helm, centre: Place, radii: float, is_free: Callable[[Place], bool], suits: Callable[[Path], bool]
) -> Path | None:
    """`is_free` says where it may stop, and `suits` has the last word on a path."""
    rim = (Point(*centre[:2]).moved(angle, radii) for angle in range(0, 360, 360 // _RIM_POINTS))
    if distance(helm.start, centre) - radii - TOUCH > helm.most or not (free := list(filter(is_free, rim))):
        return None
    landmarks = [] if len(free) == _RIM_POINTS else [*free[::_SPARSE], *_ends(free, radii)]
    best, shortest, patience = None, helm.most + 1, _MOST_AFTER_A_FIND
    for corner in sorted(_corners(helm, centre, radii), key=lambda each: each[:2]):
        if corner.bound > shortest - TOUCH or not patience:
            break
        spare = min(helm.most, shortest) - corner.gone + radians(_SPARSE) * radii + 2 * TOUCH
        if landmarks and min(map(dist, landmarks, repeat(corner.pose[:2]))) > spare:
            continue
        patience -= best is not None
        for turn, run in _last_legs(helm, corner, centre, radii):
            if corner.gone + run < shortest - TOUCH and is_free(corner.pose.turned(turn).ahead(run)):
                path = tidied((*corner.legs, Leg(corner.run, turn), Leg(run)))
                if helm.fault(path) is None and suits(path):
                    best, shortest = path, length(path)
    return best


def _ends(free: list[Point], radii: float) -> Iterator[Point]:
    """Where each stretch of free edge begins and ends."""
    step = radians(360 / _RIM_POINTS) * radii
    return (point for pair in pairwise((*free, free[0])) if distance(*pair) > 1.5 * step for point in pair)


def _corners(helm: Helm, centre: Place, radii: float) -> Iterator[_Corner]:
    def along(legs: Path, step: float) -> Iterator[_Corner]:
        pose, gone, owed = helm.route(legs).end, length(legs), helm.run_before(len(legs))
        east, north = sin(radians(pose.heading)), cos(radians(pose.heading))
        for number in range(floor((helm.most - gone - owed) / step + HAIR) + 1):
            run = round(owed + number * step, 1)
            x, y = pose.x + run * east, pose.y + run * north
            gap = hypot(centre[0] - x, centre[1] - y)
            if (bound := gone + run + abs(gap - radii)) > helm.most + TOUCH:
                if gap > radii:
                    return
            elif gone + run + gap + radii + TOUCH >= helm.least:
                bound = round(max(bound, helm.least), 1)
                yield _Corner(bound, len(legs) + 1, legs, run, Pose(x, y, pose.heading), gone + run)

    yield _Corner(0, 0, (), 0, helm.start, 0)
    if not helm.turns or helm.stops:  # it may not pivot on arrival
        return
    yield from along((), 0.1)
    angles = {round(helm.angle * step / _TURN_STEPS) for step in range(-_TURN_STEPS, _TURN_STEPS + 1)} - {0}
    for number in range(floor((helm.most - helm.run_before(0)) / _RUN_STEP) + 1) if helm.turns > 1 else ():
        first = round(helm.run_before(0) + number * _RUN_STEP, 1)
        for angle in sorted(angles):
            yield from along((Leg(first, angle),), _RUN_STEP)
            for more in range(1, min(helm.turns - 1, 3)) if abs(angle) == helm.angle else ():
                yield from along((Leg(first, angle), *[Leg(helm.run_before(1), angle)] * more), _RUN_STEP)


def _last_legs(helm: Helm, corner: _Corner, centre: Place, radii: float) -> Iterator[tuple[int, float]]:
    """Each turn at a corner, the smallest first, with a run after it that ends on the disc's edge."""
    gap, off = distance(corner.pose, centre), swing(corner.pose.heading, bearing(corner.pose, centre))
    angle = helm.angle if corner.turns else 0
    least = max(ceil((helm.least - corner.gone) * 10 - HAIR), 1) / 10
    most = floor((helm.most - corner.gone) * 10 + HAIR) / 10
    outside = gap * gap - (radii + TOUCH) ** 2
    widest = min(max(sqrt(max(outside, 0)), least), most)  # the run that can be furthest off the bearing, and arrive
    if least > most or (cosine := (outside + widest * widest) / max(2 * gap * widest, HAIR)) > 1:
        return
    spread = degrees(acos(cosine)) if cosine > -1 else 360
    for turn in sorted(range(max(ceil(off - spread), -angle), min(floor(off + spread), angle) + 1), key=abs):
        ahead, aside = gap * cos(radians(off - turn)), gap * sin(radians(off - turn))
        half = sqrt(max(radii * radii - aside * aside, 0))
        for exact in ahead - half, ahead + half:
            run = min(max(round(exact, 1), least), most)
            if abs(hypot(ahead - run, aside) - radii) <= TOUCH:
                yield turn, run
