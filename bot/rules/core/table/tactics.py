"""What the computer does alike in any game on a table: laying it out, closing, and keeping clear of its edges."""

from collections.abc import Iterator

from bot.rules.core.state import AnyGame
from bot.rules.core.table.deployment import RollTable
from bot.rules.core.table.geometry import Box, Place, Pose, distance, off_the_bow
from bot.rules.core.table.helm import Helm
from bot.rules.core.table.paths import Path
from bot.rules.core.table.tabletop import is_deploying, table_of
from bot.rules.core.tactics import Plan

_TURNS_AHEAD = 4


def laying_out(game: AnyGame) -> Iterator[Plan]:
    if is_deploying(game) and not table_of(game).rolled:
        yield Plan(1, RollTable(), "nobody can deploy until the table is rolled")


def has_room(helm: Helm, pose: Pose, box: Box) -> bool:
    """Whether a unit with that helm could stay on the table from there, by turning as hard as it can to one side."""
    step = max(helm.least, helm.run)

    def comes_round(angle: int) -> bool:
        at = pose
        for _ in range(_TURNS_AHEAD):
            corner = at.ahead(step if helm.stops else helm.run)
            at = corner.turned(angle).ahead(0 if helm.stops else step - helm.run)
            if not (box.holds(corner) and box.holds(at)):
                return False
        return True

    margin = min(pose.x - box.west, box.east - pose.x, pose.y - box.south, box.north - pose.y)
    return margin >= _TURNS_AHEAD * step or (margin >= 0 and any(map(comes_round, (helm.angle, -helm.angle))))


def way_to(helm: Helm, pose: Pose, place: Place) -> float:
    """Roughly how far a unit with that helm must go to reach a place, with the moves that it takes to come round."""
    moves = abs(off_the_bow(pose, place)) / helm.angle if helm.angle else 0
    return distance(pose, place) + moves * max(helm.least, helm.run) / 2


def closing(helm: Helm, place: Place, box: Box) -> Path:
    """The path that leaves it least far to go, of those that leave room to stay on the table."""

    def worth(end: Pose) -> float:
        return 1e3 * (box.holds(end) + has_room(helm, end, box)) - way_to(helm, end, place)

    return helm.best(worth, [helm.towards(place), *helm.samples()])
