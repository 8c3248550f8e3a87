"""What it is worth to end a move somewhere: the ship's fire, the enemy's answer, and its own fire after that."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from bot.rules.bfg.orders import LOCK_ON
from bot.rules.bfg.table.limits import can_move, helm_of
from bot.rules.bfg.table.scenarios import goal_of
from bot.rules.bfg.table.sights import Lookout, arcs_to
from bot.rules.bfg.table.space import enemies, nearest_first
from bot.rules.bfg.tactics.firepower import NOTHING, Blow, Firepower, Trim, firepower
from bot.rules.bfg.tactics.shooting import boarding_worth
from bot.rules.bfg.tactics.stakes import plays_again, stakes_of
from bot.rules.bfg.units import GothicGame, Ship
from bot.rules.core.table.geometry import Point, Pose, distance, touches
from bot.rules.core.table.helm import Helm
from bot.rules.core.table.paths import Leg, Path, Route, fitted
from bot.rules.core.table.tabletop import table_of

_MOST_TARGETS, _MOST_ANSWERING, _MOST_FRIENDS = 6, 3, 4
_DANGER = 0.75  # the enemy has other ships to fire at
_NEXT_TURN = 0.6
_CUNNING = 0.5  # how surely the enemy finds its best answer
_CLOSE, _TOGETHER = 25, 30  # cm from the enemy, and from a friend, beyond which a ship is drawn in
_PULL, _COHESION, _HASTE = 0.015, 0.01, 1 / 60  # for each cm
_PATIENCE = 10  # turns after which a battle with no limit is pressed ever harder


class Shot(NamedTuple):
    """What a ship's fire at one target is worth."""

    worth: float
    target: Ship
    blow: Blow


class _Foe(NamedTuple):
    ship: Ship
    answers: list[tuple[Pose, bool]]  # where it may go, and whether it can lock on there
    fire: dict[tuple[bool, bool], Firepower]  # by that, and whether we lie still
    our_fire: Firepower
    per_hit: float


def _spread(helm: Helm) -> list[Path]:
    """The extremes of a move: slow or fast, and straight or hard over."""
    bends = [helm.bends(way * helm.angle, helm.turns) for way in (0, -1, 1)]
    return list(dict.fromkeys(fitted(legs, total) for legs in bends for total in (helm.least, helm.most)))


class Lookahead:
    """For one ship, or for a squadron that keeps to its lead's path."""

    def __init__(self, game: GothicGame, ships: list[Ship]) -> None:
        self.game, self.ships, self.ship, self.stakes = game, ships, ships[0], stakes_of(game)
        self.helm = helm_of(game, self.ship.but(ordered=None))
        self.targets = enemies(game, self.ship.side, self.ship.at)[:_MOST_TARGETS]
        self.goal = goal_of(game, self.ship)
        self.has_next_turn = plays_again(game, self.ship.side)
        self._look, self._next_paths = Lookout(game), _spread(self.helm) if self.has_next_turn else []
        others = (each for each in game.of_side(self.ship.side) if each.in_play and each.pose and each not in ships)
        self._friends = nearest_first(others, self.ship.at)[:_MOST_FRIENDS]
        self._support = [self._support_against(target) for target in self.targets]
        self._foes = [self._foe(each) for each in self.targets[:_MOST_ANSWERING] if plays_again(game, each.side)]
        self._boldness = 1 + max(game.turn - _PATIENCE, 0) / 4 if game.turn_limit is None else 1
        self._afterwards: dict[tuple[Pose, bool], float] = {}

    def guns(self, ship: Ship, order: str | None) -> list[Firepower]:
        """Against each target, on that order."""
        return [firepower(Trim.of(ship, order), Trim.of(target)) for target in self.targets]

    def shots(self, guns: list[Firepower], end: Pose) -> list[Shot]:
        """The best in each arc, and the best of those first."""
        best: dict[str, Shot] = {}
        for shot in sorted(self._shots(guns, end), key=lambda each: -each.worth):
            best.setdefault(arcs_to(end, shot.target.at)[0], shot)
        return list(best.values())

    def fire(self, guns: list[Firepower], end: Pose) -> float:
        """Some guns serve several arcs, so all but the best count for less."""
        worths = [shot.worth for shot in self.shots(guns, end)] or [0]
        touching = (each for each in self.targets if touches(end, each.at, self.ship.base + each.base))
        return max(
            [worths[0] + 0.6 * sum(worths[1:]), *(boarding_worth(self.game, self.ship, each) for each in touching)]
        )

    def afterwards(self, end: Pose, *, stationary: bool = False) -> float:
        """All that does not depend on this turn's order."""
        if (key := (end, stationary)) not in self._afterwards:
            self._afterwards[key] = self._exchange(end, stationary) - self.pull(end)
        return self._afterwards[key]

    def pull(self, end: Pose) -> float:
        """The cost of being far from where it is wanted. Its heading counts, by where that leads."""
        if not self.has_next_turn:
            return 0
        ahead = end.ahead(self.helm.least)
        if self.goal:
            to_go = distance(ahead, Point(end.x, self.goal.y))
            return _HASTE * to_go * sum(map(self.stakes.worth, self.ships))
        apart = min((distance(ahead, place) for place in self._friends_ahead), default=0)
        away = min(distance(ahead, place) for place in self._quarry)
        return _PULL * self._boldness * max(away - _CLOSE, 0) + _COHESION * max(apart - _TOGETHER, 0)

    @cached_property
    def _quarry(self) -> list[Pose | Point]:
        return [each.at.ahead(each.speed() / 2) for each in self.targets] or [table_of(self.game).box.centre]

    @cached_property
    def _friends_ahead(self) -> list[Pose]:
        return [self._likely(each).ahead(each.speed() / 2) for each in self._friends]

    def _likely(self, friend: Ship) -> Pose:
        return friend.at.ahead(0.75 * friend.speed()) if can_move(self.game, friend) else friend.at

    def _support_against(self, target: Ship) -> Blow:
        total = NOTHING
        for friend in self._friends:
            order = friend.order if self.game.this_turn(friend.ordered) else None
            total = total.plus(firepower(Trim.of(friend, order), Trim.of(target))(self._likely(friend), target.at))
        return total

    def _shots(self, guns: list[Firepower], end: Pose) -> Iterator[Shot]:
        harm = self.stakes.harm
        for fire, target, support in zip(guns, self.targets, self._support, strict=True):
            if any(blow := fire(end, target.at)) and not self._is_screened(target, end):
                blow = NOTHING.plus(blow, len(self.ships))
                added = harm(target, support.plus(blow)) - harm(target, support)
                yield Shot((2 * added + harm(target, blow)) / 3, target, blow)

    def _is_screened(self, foe: Ship, end: Pose) -> bool:
        return self._look.blocker(foe, end, foe.id) is not None

    def _foe(self, foe: Ship) -> _Foe:
        helm, box = helm_of(self.game, foe.but(ordered=None)), table_of(self.game).box
        paths = [*_spread(helm), *((Leg(helm.most, way * helm.angle),) for way in (-1, 1) if helm.turns)]
        answers = [(end, end.heading == foe.at.heading) for end in (helm.route(path).end for path in paths)]
        fire = {
            (locked, still): firepower(Trim.of(foe, LOCK_ON if locked else None), Trim.of(self.ship, stationary=still))
            for locked in (False, True)
            for still in (False, True)
        }
        per_hit = len(self.ships) * self.stakes.harm(foe, Blow(damage=2)) / 2
        on_table = [answer for answer in answers if box.holds(answer[0])]
        return _Foe(foe, on_table or answers, fire, firepower(Trim.of(self.ship), Trim.of(foe)), per_hit)

    def _exchange(self, end: Pose, stationary: bool) -> float:
        nexts = [Route(end, path).end for path in self._next_paths]
        taken, given = NOTHING, [0.0]
        for foe in self._foes:
            blow, reply = self._answer(foe, end, nexts, stationary)
            share = 0.5 if any(blow) and self._is_screened(foe.ship, end) else 1
            taken = taken.plus(blow, share)
            given.append(share * reply)
        danger = self.stakes.harm(self.ship, taken, self.ship.shields)
        return _NEXT_TURN * (0.8 * max(given) + 0.2 * sum(given)) - _DANGER * danger / self._boldness

    def _answer(self, foe: _Foe, end: Pose, nexts: list[Pose], stationary: bool) -> tuple[Blow, float]:
        """The fire to expect from one enemy, and the worth of the best reply to it."""
        ours, cases = foe.our_fire, []
        for at, locked in foe.answers:
            near = distance(at, end) <= ours.reach + self.helm.most
            reply = max((ours(pose, at).weight for pose in nexts), default=0) if near else 0
            cases.append((foe.fire[locked, stationary](at, end), reply * foe.per_hit))
        worst = max(cases, key=lambda case: case[0].weight - _NEXT_TURN * case[1])
        blow, reply, share = NOTHING.plus(worst[0], _CUNNING), _CUNNING * worst[1], (1 - _CUNNING) / len(cases)
        for each, worth in cases:
            blow, reply = blow.plus(each, share), reply + share * worth
        return blow, reply
