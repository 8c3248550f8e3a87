"""The paths that are worth weighing, and a sketch of where a craft may get to."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from bot.rules.acta.records import Special
from bot.rules.acta.table.limits import aimed, bores, helm_for, helms_of, steered
from bot.rules.acta.units import Craft
from bot.rules.core.table.geometry import Place, Pose, off_the_bow
from bot.rules.core.table.helm import Helm
from bot.rules.core.table.paths import Leg, Path, Route, fitted, tidied

_MOST_TURNS = 2


def taking(ship: Craft, action: Special, target: Craft | None = None) -> Craft:
    """The ship as it would be with the good of a Special Action."""
    return ship.but(turn=ship.turn.but(action=action, named=target.id if target else None))


class Stop(NamedTuple):
    """Where a move may end, with the angle that it could still `pivot` there."""

    pose: Pose
    pivot: int = 0

    def facing(self, place: Place) -> Pose:
        if not self.pivot:
            return self.pose
        return self.pose.turned(min(max(off_the_bow(self.pose, place), -self.pivot), self.pivot))


class Sketch:
    """A few moves that stand for all that a craft could make."""

    def __init__(self, craft: Craft) -> None:
        helm = helm_for(craft)
        self._moves = [(tidied((Leg(run),)), helm.angle * bool(helm.turns)) for run in (helm.least, helm.most)]
        for share, total in product((1, -1, 2, -2), (helm.least, helm.most)) if helm.turns and not helm.stops else ():
            if total > helm.run:
                self._moves.append((fitted(helm.bends(helm.angle // share, 1), total), helm.angle * (helm.turns > 1)))
        if not (craft.is_flight or craft.barred or craft.turn.action):
            self._moves.append(((Leg(helm_for(taking(craft, "all-power")).most),), 0))
            self._moves += [] if craft.dodge else [((), 0)]

    def stops(self, start: Pose) -> list[Stop]:
        return [Stop(Route(start, path).end, pivot) for path, pivot in self._moves]


def courses(ship: Craft, marks: Sequence[Place]) -> list[Path]:
    """A spread of legal paths, with those that make for each mark or end pointing at it."""
    return list(dict.fromkeys(path for helm in helms_of(ship) for path in _courses(ship, helm, marks)))


def _courses(ship: Craft, helm: Helm, marks: Sequence[Place]) -> Iterator[Path]:
    spread = replace(helm, turns=min(helm.turns, _MOST_TURNS), angle=min(helm.angle + helm.wider, 180)).samples()
    paths = list(dict.fromkeys(map(helm.mended, spread)))
    yield from paths
    yield from (helm.hard_over(way) for way in (-1, 1))
    with_a_turn_left = [path for path in paths if sum(bool(leg.turn) for leg in path) < helm.turns]
    for mark in marks:
        yield (closing := steered(helm, mark))
        for path, bore in product((closing, *with_a_turn_left), bores(ship)):
            if lined_up := aimed(helm, path, mark, bore):
                yield lined_up
