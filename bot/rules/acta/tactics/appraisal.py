"""What it is worth to end a move somewhere: fire given and taken, this turn and next, and the hazards on the way."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from bot.rules.acta.explosions import BLAST_REACH, explosion_dice
from bot.rules.acta.records import ThisTurn
from bot.rules.acta.state import ActaPlay
from bot.rules.acta.table.limits import can_move, helm_for
from bot.rules.acta.table.sights import blocker
from bot.rules.acta.table.space import afloat
from bot.rules.acta.table.travel import asteroid_check, fields_on, rocks
from bot.rules.acta.tactics.courses import Sketch, Stop
from bot.rules.acta.tactics.goals import Goals, turns_left
from bot.rules.acta.tactics.harm import Guns, harm, stake
from bot.rules.acta.tactics.routine import opponents
from bot.rules.acta.units import Craft
from bot.rules.acta.weapons import Weapon
from bot.rules.core import Play
from bot.rules.core.table.geometry import Pose, distance
from bot.rules.core.table.paths import Leg, Route
from bot.rules.core.table.tabletop import table_of
from bot.rules.core.table.tactics import has_room

_MOST_FOES, _MOST_FORESEEN = 4, 3
_CAUTION_AHEAD, _CAUTION = 1.0, 0.7  # what fire taken counts for, against fire given
_FURTHER_TARGETS = 0.25  # most weapons that bear on a second enemy are wanted for the first
_NEXT_TURN = 0.6
_EAGERNESS = 0.03  # of a ship's stake, for each whole move that it is out of reach


class Exchange(NamedTuple):
    """Fire given and taken, and the enemy that takes most."""

    given: float
    taken: float
    target: Craft | None = None


class Foe(NamedTuple):
    """An enemy, where it may be when fire is resolved, and the `share` of its attention that one ship has."""

    craft: Craft
    stops: Sequence[Stop]
    likely: Pose
    share: float


class Appraisal:
    """One ship's view of the table, before it moves."""

    def __init__(self, play: ActaPlay, ship: Craft) -> None:
        game = play.game
        self.play, self.ship, self.goals = play, ship, Goals(play, ship)
        self._box, self._helm, self._sketch = table_of(game).box, helm_for(_rested(ship)), Sketch(_rested(ship))
        self._share = sum(each.in_play and not each.is_flight for each in game.of_side(ship.side)) ** -0.5
        hostile = opponents(game, ship)
        self.foes = [self._foe(each) for each in ([e for e in hostile if not e.is_flight] or hostile)[:_MOST_FOES]]
        self.caution = _CAUTION_AHEAD if self.goals.lead > 0 or self.goals.way_out else _CAUTION
        self._screened = bool(table_of(game).terrain) or any(each.is_station for each in afloat(game))
        self._fuses = [each for each in afloat(game) if each.fate == "exploding"]
        self._appetite = _EAGERNESS * stake(ship) / max(ship.speed, 1)
        self._reach = 0.7 * max(ship.stats.weapons, key=lambda w: w.dice * w.multiplier, default=_UNARMED).range
        self._grounds: dict[Route, float] = {}
        self._futures: dict[Pose, float] = {}

    def ground(self, route: Route) -> float:
        """All that a route is worth, but for any fire."""
        if route not in self._grounds:
            self._grounds[route] = self._ground(route)
        return self._grounds[route]

    def exit_of(self, route: Route) -> Pose | None:
        return None if (along := route.leaves(self._box)) is None else route.after(along).end

    def is_hidden(self, pose: Pose, foe: Foe) -> bool:
        return self._screened and bool(blocker(self.play.game, pose, foe.likely, (pose, foe.likely)))

    def future(self, end: Pose) -> float:
        if end not in self._futures:
            self._futures[end] = _NEXT_TURN * self._future(end) if turns_left(self.play) else 0
        return self._futures[end]

    def _foe(self, craft: Craft) -> Foe:
        host = self.play.game.units.get(craft.contact or 0) if craft.dance == "dancing" else None
        if not can_move(self.play.game, craft):
            return Foe(craft, [Stop(craft.at)], craft.at, 1 if host or craft.turn.named else self._share**0.5)
        helm = helm_for(craft)
        stops = [stop for stop in Sketch(craft).stops(craft.at) if self._box.holds(stop.pose)] or [Stop(craft.at)]
        return Foe(craft, stops, craft.at.ahead((helm.least + helm.most) / 2), self._share)

    def _ground(self, route: Route) -> float:
        if edge := self.exit_of(route):
            return self.goals.leaving(edge) - self._rocks(route)
        end = route.end
        blasts = (each for each in self._fuses if distance(end, each.at) <= BLAST_REACH)
        burns = sum(harm(_BLAST, self.ship, explosion_dice(each), intercepted=False) for each in blasts)
        worth = self.goals.staying(end) - self._rocks(route) - burns
        if self.goals.way_out or not turns_left(self.play):
            return worth
        onward = end.ahead(self._helm.least)
        gap = min((distance(onward, foe.likely) for foe in self.foes), default=0)
        stranded = not has_room(self._helm, end, self._box)
        return worth - self._appetite * max(gap - self._reach, gap / 10) - stranded * stake(self.ship) / 3

    def _rocks(self, route: Route) -> float:
        met = fields_on(self.play.game, route) if table_of(self.play.game).terrain else ()
        return sum(
            float(1 - asteroid_check(self.ship, field).chance) * harm(rocks(dice), self.ship, dice)
            for field, dice in met
        )

    @cached_property
    def _next_turn(self) -> list[tuple[Foe, list[Stop], Guns, Guns]]:
        game, ship = self.play.game, _rested(self.ship)
        play = Play(self.play.system, game.but(turn=game.turn + 1), self.play.context)
        rested = ((foe, _rested(foe.craft)) for foe in self.foes[:_MOST_FORESEEN])
        return [
            (foe, _stops(play, craft, foe.likely), Guns(play, ship, craft), Guns(play, craft, ship))
            for foe, craft in rested
        ]

    def _future(self, end: Pose) -> float:
        """Against each enemy, the mean of moving first and of moving last."""
        stops = [stop for stop in self._sketch.stops(end) if self._box.holds(stop.pose)] or [Stop(end)]
        nets: list[float] = []
        for _, theirs, ours, hostile in self._next_turn:
            weight = self.caution * self._share
            table = [[_best(ours, a, b.pose) - weight * _best(hostile, b, a.pose) for b in theirs] for a in stops]
            first = max((fmean(row) + min(row)) / 2 for row in table)
            nets.append((first + fmean(map(max, zip(*table, strict=True)))) / 2)
        best, *others = sorted(nets, reverse=True) or [0]
        return best + sum(min(net, 0) for net in others) - self._rocks(Route(end, (Leg(self._helm.least),)))


class Stance:
    """The ship as it would be with some Special Action or none, and what each route is then worth."""

    def __init__(self, appraisal: Appraisal, ship: Craft) -> None:
        self._appraisal, self.ship, play = appraisal, ship, appraisal.play
        self._guns = [(foe, Guns(play, ship, foe.craft), Guns(play, foe.craft, ship)) for foe in appraisal.foes]

    def exchange(self, end: Pose) -> Exchange:
        seen = (each for each in self._guns if each[0].craft.contact == self.ship.id or not self._hidden(end, each[0]))
        fires = sorted((_exchange(end, *each) for each in seen), key=lambda each: -each.given) or [Exchange(0, 0)]
        given = fires[0].given + _FURTHER_TARGETS * sum(each.given for each in fires[1:])
        return Exchange(given, sum(each.taken for each in fires), fires[0].target if given else None)

    def at_once(self, route: Route) -> float:
        """Its worth this turn, which is quick to find."""
        appraisal = self._appraisal
        given, taken, _ = Exchange(0, 0) if appraisal.exit_of(route) else self.exchange(route.end)
        return appraisal.ground(route) + given - appraisal.caution * min(taken, stake(self.ship))

    def worth(self, route: Route) -> float:
        return self.at_once(route) + (0 if self._appraisal.exit_of(route) else self._appraisal.future(route.end))

    def likeliest(self, routes: Iterable[Route]) -> list[Route]:
        return sorted(routes, key=self.at_once, reverse=True)

    def _hidden(self, end: Pose, foe: Foe) -> bool:
        return self.ship.contact != foe.craft.id and self._appraisal.is_hidden(end, foe)


_BLAST = Weapon(name="Explosion", dice=1)
_UNARMED = Weapon(name="None", dice=1)


def _exchange(end: Pose, foe: Foe, ours: Guns, theirs: Guns) -> Exchange:
    """An enemy that has yet to move is as likely to find its best reply as to go anywhere."""
    fires = [(ours.at(end, stop.pose), _best(theirs, stop, end)) for stop in foe.stops]
    given, taken = min(fires, key=lambda fire: fire[0] - fire[1])
    if len(fires) > 1:
        given, taken = (given + fmean([each[0] for each in fires])) / 2, (taken + fmean([f[1] for f in fires])) / 2
    return Exchange(given, taken * foe.share, foe.craft)


def _best(guns: Guns, stop: Stop, place: Pose) -> float:
    if distance(stop.pose, place) > guns.reach + 1 or not stop.pivot:
        return guns.at(stop.pose, place)
    return max(guns.at(stop.pose, place), guns.at(stop.facing(place), place))


def _stops(play: ActaPlay, craft: Craft, start: Pose) -> list[Stop]:
    return Sketch(craft).stops(start) if can_move(play.game, craft) else [Stop(start)]


def _rested(craft: Craft) -> Craft:
    return craft.but(turn=ThisTurn(), dance="none", contact=None)
