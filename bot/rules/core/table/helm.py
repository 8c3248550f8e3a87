"""What a unit's move may be: why a path is illegal, the nearest legal one, and the path that serves an intent."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from math import floor

from bot.rules.core.refusal import Refusal
from bot.rules.core.table.geometry import HAIR, Place, Point, Pose, distance, off_the_bow, offset, tenths
from bot.rules.core.table.paths import Leg, Path, Route, fitted, length, tidied, turns_joined
from bot.rules.core.table.reading import read_path, write_path
from bot.rules.core.words import plural

_FAN = 6  # steps to each side, in the outline of a turn
_MOST_MENDED = 4  # of the paths that look best; mending one is what costs


@dataclass(frozen=True, slots=True)
class Helm:
    """One unit's limits for one move. It makes up to `turns` turns of up to `angle`, each after a `run`.

    `slowed` gives how far it can get on a route that is `most` long. `free_turn` is one that it may add at a pose,
    before or after the move, with no run. `under` says what limits it, and `rule` explains. `later_run` comes before
    each turn but the first, if that differs. One turn may be `wider` by so much. If it `stops`, a turn ends its move.
    """

    name: str
    start: Pose
    unit: str
    least: float
    most: float
    turns: int = 0
    angle: int = 0
    run: float = 0
    under: str = ""
    rule: str | None = None
    slowed: Callable[[Route], float] | None = None
    free_turn: Callable[[Pose], int] | None = None
    may_stand: bool = False
    later_run: float | None = None
    wider: int = 0
    stops: bool = False

    def run_before(self, made: int) -> float:
        """The least run before a turn, once it has made so many, as a path can give it."""
        return _up(self._owed(made))

    def bends(self, angle: int, turns: int) -> Path:
        """So many like turns, each as soon as it may be made."""
        return tuple(Leg(self.run_before(made), angle) for made in range(turns))

    def route(self, path: Path) -> Route:
        return Route(self.start, path)

    def reach(self, path: Path) -> float:
        """How far it could go along this path, and straight on from there."""
        return self.slowed(self.route(fitted(path, self.most))) if self.slowed else self.most

    def read(self, typed: str) -> Path:
        """The path that was typed; or a refusal, with the rule and a legal path."""
        try:
            path = read_path(typed, self.unit)
        except Refusal as refusal:
            raise Refusal(f"{refusal.message} A legal path is: {write_path(self.mended(()))}", self.rule) from None
        if self.fault(path):  # two turns on one spot may be legal as they stand, where one is free
            path = turns_joined(path)
        if fault := self.fault(path):
            raise Refusal(f"{fault} The nearest legal path is: {write_path(self.mended(path))}", self.rule)
        return path

    def fault(self, path: Path) -> str | None:
        """Why a path is illegal, if it is."""
        who, total = f"{self.name}{self.under}", length(path)
        if fault := self._fault_in_turns(who, tidied(self._own_turns(path))):
            return fault
        if total > (reach := self.reach(path)) + HAIR:
            slowed = f", slowed from {self._long(self.most)} on that path" if reach < self.most else ""
            return f"{who} can move {self._long(_down(reach))}{slowed}, and that is {self._long(total)}."
        if total < (least := min(self.least, _down(reach))) - HAIR and (total or not self.may_stand):
            return f"{who} must move at least {self._long(least)}, and that is {self._long(total)}."
        return None

    def mended(self, path: Path) -> Path:
        """The legal path that is most like this one. For no path at all, that is the least move straight ahead."""
        if self.fault(path) is None:
            return path
        legs, left, wider = [], self.turns, self.wider
        for run, turn in path:
            turning = bool(turn and left)
            if turning:
                run, turn = max(run, self.run_before(self.turns - left)), self._within(turn, wider)
                wider *= abs(turn) <= self.angle
            legs.append(Leg(run, turn * turning))
            if turning and self.stops:
                return (Leg(min(max(length(tuple(legs)), _up(self.least)), _down(self.most)), turn),)
            left -= turning
        path = fitted(tuple(legs), min(max(length(tuple(legs)), _up(self.least)), _down(self.most)))
        for _ in range(2):  # cutting off a turn changes what lies straight on
            path = fitted(path, min(max(length(path), _up(self.least)), _down(self.reach(path))))
        return path

    def straight(self) -> Path:
        """All the way ahead, unrounded."""
        return tidied((Leg(self.reach(())),))

    def hard_over(self, way: int) -> Path:
        """Every turn at once, to port for −1, and on as far as it can."""
        return self.mended(fitted(self.bends(way * (self.angle + self.wider), self.turns), self.most))

    def towards(self, point: Place) -> Path:
        """The path that ends nearest a point; of those that do, the one that turns first."""
        runs = range(floor(self.most - self.run) + 1) if self.turns else ()
        paths = [self._steered(point, self.run_before(0) + extra, self.turns) for extra in runs]
        return self.best(lambda end: -round(distance(end, point), 1), [self._steered(point, 0, 0), *paths])

    def best(self, worth: Callable[[Pose], float], among: Iterable[Path] | None = None) -> Path:
        """The legal path whose end is worth most."""

        def of(path: Path) -> float:
            return worth(self.route(path).end)

        paths = self.samples() if among is None else among
        likeliest = sorted(dict.fromkeys(map(self.mended, paths) if self.stops else paths), key=of, reverse=True)
        return max(map(self.mended, likeliest[:_MOST_MENDED]), key=of)

    def samples(self) -> Iterator[Path]:
        """A spread of the paths that it could take."""
        for total in map(_down, (self.most, (self.least + self.most) / 2, _up(self.least))):
            yield tidied((Leg(total),))
            for turns in range(1, self.turns + 1):
                if (spare := total - length(self.bends(0, turns))) >= 0:
                    for share in (1, -1, 2, -2, 3, -3):
                        legs = self.bends(round(self.angle * share / 3), turns)
                        yield fitted(legs, total)
                        yield tidied((Leg(spare), *legs))

    def outlines(self) -> Iterator[tuple[Point, ...]]:
        """Where it could end its move, were nothing to slow it: a line straight ahead, and a fan for each turn."""
        yield self.start.ahead(self.least).at, self.start.ahead(self.most).at
        angles = [round(self.angle * step / _FAN) for step in range(-_FAN, _FAN + 1)]
        for turns in range(1, self.turns + 1):
            if length(self.bends(0, turns)) < self.most and not self.stops:
                bends = [self.bends(angle, turns) for angle in angles]
                far = [fitted(legs, self.most) for legs in bends]
                near = [fitted(legs, max(self.least, length(legs))) for legs in reversed(bends)]
                yield tuple(self.route(path).end.at for path in (*far, *near))

    def nudged(self, path: Path, run: float = 0, turn: int = 0) -> Path:
        """The nearest legal path to one that is so much longer, or whose last turn is so much more to starboard."""
        legs = list(path)
        if turn and (last := max((n for n, leg in enumerate(legs) if leg.turn), default=None)) is not None:
            legs[last] = Leg(legs[last].run, legs[last].turn + turn)
        elif turn:
            legs = [Leg(length(path) if self.stops else self.run_before(0), turn)]
        total = max(length(path) + run, 0)
        turning = tuple(legs[:-1] if legs and not legs[-1].turn else legs)
        if turning and self.stops:
            return self.mended((Leg(total, turning[0].turn),))
        if run < 0 and length(turning) > total:  # the turn stays, and comes sooner
            turning = (Leg(max(turning[0].run - (length(turning) - total), 0), turning[0].turn), *turning[1:])
        return self.mended(fitted(turning, max(total, length(turning))))

    def nudges(self, path: Path, step: float) -> Iterator[tuple[str, Path]]:
        """The legal paths that differ a little from this one, each with the label of its button."""
        seen, long = {write_path(path)}, self._long(step)
        ways = {f"−{long}": (-step, 0), f"+{long}": (step, 0), "Port 15°": (0, -15), "Starboard 15°": (0, 15)}
        for label, (run, turn) in ways.items():
            if (written := write_path(nudged := self.nudged(path, run, turn))) not in seen:
                seen.add(written)
                yield label, nudged

    def _steered(self, point: Place, first_run: float, turns: int) -> Path:
        legs: Path = ()
        for run in (first_run, *[self.run_before(1)] * turns)[:turns]:
            turn = self._within(off_the_bow(self.route(legs).end.ahead(run), point))
            if not turn or length(legs) + run > self.most:
                break
            legs = (*legs, Leg(run, turn))
        ahead, _ = offset(self.route(legs).end, point)
        return fitted(legs, min(max(tenths(length(legs) + max(ahead, 0)), _up(self.least)), _down(self.most)))

    def _own_turns(self, path: Path) -> Path:
        """The path without whatever of its first and last turns is free."""
        if not self.free_turn or not path:
            return path
        legs = list(path)
        if not legs[0].run:
            legs[0] = _less(legs[0], self.free_turn(self.start))
        legs[-1] = _less(legs[-1], self.free_turn(self.route(path).end.turned(-legs[-1].turn)))
        return tuple(legs)

    def _fault_in_turns(self, who: str, path: Path) -> str | None:
        turning = [leg for leg in path if leg.turn]
        if len(turning) > self.turns:
            allowed = f"can make {plural(self.turns, 'turn')}" if self.turns else "cannot turn"
            return f"{who} {allowed}, and that path has {plural(len(turning), 'turn')}."
        wider = self.wider
        for made, (run, turn) in enumerate(turning):
            if abs(turn) > self.angle + wider:
                return f"{who} can turn {self.angle + wider}°, and that is {abs(turn)}°."
            if run < (owed := self._owed(made)) - HAIR:
                return f"{who} must run {self._long(owed)} before a turn, and that is {self._long(run)}."
            wider *= abs(turn) <= self.angle
        if self.stops and turning and not path[-1].turn:
            return f"{who} cannot move on after its turn, and that path runs {self._long(path[-1].run)} more."
        return None

    def _owed(self, made: int) -> float:
        return self.later_run if made and self.later_run is not None else self.run

    def _within(self, turn: int, wider: int = 0) -> int:
        return min(max(turn, -self.angle - wider), self.angle + wider)

    def _long(self, amount: float) -> str:
        return f"{tenths(amount):g} {self.unit}"


def _down(amount: float) -> float:
    return floor(amount * 10 + HAIR) / 10


def _up(amount: float) -> float:
    return -_down(-amount)


def _less(leg: Leg, free: int) -> Leg:
    if leg.turn * free <= 0:
        return leg
    return Leg(leg.run, leg.turn - free if abs(leg.turn) > abs(free) else 0)
