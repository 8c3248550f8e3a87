"""Two ships in open space, a turn from now. That far ahead a coarse grid will do, and its cells can be remembered."""

from functools import lru_cache
from typing import NamedTuple

from bot.rules.bfg.orders import LOCK_ON
from bot.rules.bfg.table.limits import helm_of
from bot.rules.bfg.tactics.firepower import OPEN_SPACE, Trim, firepower
from bot.rules.core.table.geometry import Pose, offset
from bot.rules.core.table.helm import Helm
from bot.rules.core.table.paths import Path, Route, fitted

_CELL, _SECTOR = 5, 30  # cm, and degrees
_ORIGIN = Pose(0, 0)
_LOCKS_ON = 0.7  # about how often the check is passed
WARINESS = 0.4  # how much the fire that a ship would draw counts against its own


class Exchange(NamedTuple):
    """The weight of a ship's fire after its best move, and of what that move exposes it to."""

    given: float
    risked: float


def extremes(helm: Helm) -> list[Path]:
    """Slow or fast, and straight or hard over."""
    bends = [helm.bends(way * helm.angle, helm.turns) for way in (0, -1, 1)]
    return list(dict.fromkeys(fitted(legs, total) for legs in bends for total in (helm.least, helm.most)))


class Duel:
    """Our ship against one enemy, which may have a turn `after` ours."""

    def __init__(self, ours: Trim, theirs: Trim, after: bool) -> None:
        self.our_fire, self.their_fire, self.after = firepower(ours, theirs), firepower(theirs, ours), after
        self.locked_on = firepower(ours._replace(order=LOCK_ON), theirs)
        our_helm, their_helm = (helm_of(OPEN_SPACE, each.ship()) for each in (ours, theirs))
        self.our_paths, self.their_ends = extremes(our_helm), [their_helm.route(p).end for p in extremes(their_helm)]

    def next_turn(self, at: Pose, enemy: Pose) -> Exchange:
        return _best_move(self, _cell(enemy, at))


duel = lru_cache(maxsize=256)(Duel)


def _cell(enemy: Pose, at: Pose) -> tuple[int, int, int]:
    """Roughly where a ship is, with the enemy at the origin and heading north."""
    ahead, aside = offset(enemy, at)
    heading = round((at.heading - enemy.heading) / _SECTOR) * _SECTOR % 360
    return round(aside / _CELL) * _CELL, round(ahead / _CELL) * _CELL, heading


@lru_cache(maxsize=20_000)
def _best_move(duel: Duel, cell: tuple[int, int, int]) -> Exchange:
    def exchange(end: Pose) -> Exchange:
        given = duel.our_fire(end, _ORIGIN).weight
        if given and end.heading == start.heading:
            given += _LOCKS_ON * (duel.locked_on(end, _ORIGIN).weight - given)
        return Exchange(given, _threat(duel, _cell(_ORIGIN, end)) if duel.after else 0)

    start = Pose(*cell)
    exchanges = (exchange(Route(start, path).end) for path in duel.our_paths)
    return max(exchanges, key=lambda each: each.given - WARINESS * each.risked)


@lru_cache(maxsize=20_000)
def _threat(duel: Duel, cell: tuple[int, int, int]) -> float:
    """Between the enemy's best move and its average one."""
    at = Pose(*cell)
    weights = [duel.their_fire(end, at).weight for end in duel.their_ends]
    return (max(weights) + sum(weights) / len(weights)) / 2
