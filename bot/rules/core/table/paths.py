"""A move as runs and turns, and where it leads."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from bot.rules.core.table.geometry import HAIR, TOUCH, Box, Point, Pose


class Leg(NamedTuple):
    """A straight run, and then a turn on the spot; negative is to port."""

    run: float
    turn: int = 0


Path = tuple[Leg, ...]


def length(path: Path) -> float:
    return round(sum(leg.run for leg in path), 6)


def tidied(path: Path) -> Path:
    """The same move with no empty leg, and with runs that no turn parts made one."""
    legs: list[Leg] = []
    for run, turn in path:
        before = legs.pop().run if legs and not legs[-1].turn else 0
        legs.append(Leg(round(before + run, 6), turn))
    return tuple(leg for leg in legs if any(leg))


def turns_joined(path: Path) -> Path:
    """The same move, with turns to one side that no run parts made one."""
    legs: list[Leg] = []
    for leg in path:
        if legs and not leg.run and leg.turn * legs[-1].turn > 0:
            legs[-1] = Leg(legs[-1].run, legs[-1].turn + leg.turn)
        else:
            legs.append(leg)
    return tuple(legs)


def fitted(path: Path, total: float) -> Path:
    """The path cut short, or carried straight on, to be that long."""
    legs, left = [], total
    for leg in path:
        if leg.run > left + HAIR:
            break
        legs.append(leg)
        left = max(left - leg.run, 0)
    return tidied((*legs, Leg(left)))


class Route(NamedTuple):
    """A path from where it starts."""

    start: Pose
    path: Path

    def runs(self) -> Iterator[tuple[float, Pose, float]]:
        """Each straight run: how far along it begins, from what pose, and its length. There is at least one."""
        pose, gone = self.start, 0.0
        for run, turn in self.path or (Leg(0),):
            yield gone, pose, run
            pose, gone = pose.ahead(run).turned(turn), gone + run

    @property
    def end(self) -> Pose:
        pose = self.start
        for run, turn in self.path:
            pose = pose.ahead(run).turned(turn)
        return pose

    @property
    def corners(self) -> tuple[Point, ...]:
        """Where each run begins."""
        return tuple(pose.at.kept() for _, pose, run in self.runs() if run)

    def after(self, along: float) -> "Route":
        """The part of it that is no longer than that."""
        return Route(self.start, fitted(self.path, along))

    def first(self, run_to: Callable[[Pose, float], float | None], since: float = 0) -> float | None:
        """How far along it something is first met. `run_to` says how far off that is on one straight run."""
        for gone, pose, run in self.runs():
            if gone + run >= since - HAIR:
                skipped = max(since - gone, 0)
                found = run_to(pose.ahead(skipped), run - skipped)
                if found is not None and skipped + found <= run + TOUCH:
                    return gone + min(skipped + found, run)
        return None

    def leaves(self, table: Box) -> float | None:
        """How far along it the stem leaves the table, if it does."""
        return self.first(lambda pose, run: None if table.holds(pose.ahead(run)) else table.run_to_edge(pose))
