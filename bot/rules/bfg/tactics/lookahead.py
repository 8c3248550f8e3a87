"""What it is worth to end a move somewhere: the ship's fire, the enemy's answer, and its own fire after that."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from bot.rules.bfg.orders import LOCK_ON
from bot.rules.bfg.table.limits import can_move, helm_of
from bot.rules.bfg.table.scenarios import goal_of
from bot.rules.bfg.table.sights import Lookout, arcs_to
from bot.rules.bfg.table.space import MARKER, enemies, nearest_first
from bot.rules.bfg.tactics.duel import WARINESS, Duel, Exchange, duel, extremes
from bot.rules.bfg.tactics.firepower import NOTHING, Blow, Firepower, Trim, firepower
from bot.rules.bfg.tactics.shooting import boarding_worth
from bot.rules.bfg.tactics.stakes import plays_again, stakes_of
from bot.rules.bfg.units import GothicGame, Ship
from bot.rules.core.table.geometry import Point, Pose, distance, touches
from bot.rules.core.table.paths import Leg
from bot.rules.core.table.tabletop import table_of
from bot.rules.core.table.tactics import way_to

_MOST_TARGETS, _MOST_ANSWERING, _MOST_FRIENDS = 6, 3, 4
_DANGER = 0.75  # the enemy has other ships to fire at
_NEXT_TURN = 0.85
_CUNNING = 0.5  # how surely the enemy finds its best answer
_CLOSE, _TOGETHER = 25, 30  # cm from the enemy, and from a friend, beyond which a ship is drawn in
_PULL, _COHESION, _HASTE = 0.015, 0.01, 1 / 60  # for each cm
_CROWDING = 0.25
_CLEAR_LEAD = 2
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
    duel: Duel
    per_hit: float


def _boldness(game: GothicGame, side: int) -> float:
    """A side that leads as time runs out has more to lose than to gain, and one that trails has less."""
    if game.turn_limit is None:
        return 1 + max(game.turn - _PATIENCE, 0) / 4
    lead = min(max(stakes_of(game).lead(side) / _CLEAR_LEAD, -1), 1)
    return float(2 ** (-lead * game.turn / game.turn_limit))


class Lookahead:
    """For one ship, or for a squadron that keeps to its lead's path."""

    def __init__(self, game: GothicGame, ships: list[Ship]) -> None:
        self.game, self.ships, self.ship, self.stakes = game, ships, ships[0], stakes_of(game)
        self.helm = helm_of(game, self.ship.but(ordered=None))
        self.targets = enemies(game, self.ship.side, self.ship.at)[:_MOST_TARGETS]
        self.goal = goal_of(game, self.ship)
        self.has_next_turn = plays_again(game, self.ship.side)
        self._look = Lookout(game)
        others = (each for each in game.of_side(self.ship.side) if each.in_play and each.pose and each not in ships)
        self._friends = nearest_first(others, self.ship.at)[:_MOST_FRIENDS]
        self._support = [self._support_against(target) for target in self.targets]
        self._foes = [self._foe(each) for each in self.targets[:_MOST_ANSWERING] if plays_again(game, each.side)]
        self._boldness = _boldness(game, self.ship.side)
        self._own_per_hit = self._per_hit(self.ship)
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
            self._afterwards[key] = self._exchange(end, stationary) - self.pull(end) - self._crowding(end)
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
        away = min(way_to(self.helm, end, place) for place in self._quarry)
        return _PULL * self._boldness * max(away - _CLOSE, 0) + _COHESION * max(apart - _TOGETHER, 0)

    @cached_property
    def _quarry(self) -> list[Pose | Point]:
        return [each.at.ahead(each.speed() / 2) for each in self.targets] or [table_of(self.game).box.centre]

    @cached_property
    def _friends_ahead(self) -> list[Pose]:
        return [self._likely(each).ahead(each.speed() / 2) for each in self._friends]

    def _crowding(self, end: Pose) -> float:
        """Ships that lie together share blast markers, torpedoes and explosions."""
        settled = (each for each in self._friends if not can_move(self.game, each))
        return _CROWDING * any(touches(end, each.at, self.ship.base + each.base + 2 * MARKER) for each in settled)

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
        paths = [*extremes(helm), *((Leg(helm.most, way * helm.angle),) for way in (-1, 1) if helm.turns)]
        answers = [(end, end.heading == foe.at.heading) for end in (helm.route(path).end for path in paths)]
        fire = {
            (locked, still): firepower(Trim.of(foe, LOCK_ON if locked else None), Trim.of(self.ship, stationary=still))
            for locked in (False, True)
            for still in (False, True)
        }
        per_hit = len(self.ships) * self._per_hit(foe)
        on_table = [answer for answer in answers if box.holds(answer[0])]
        after = plays_again(self.game.but(turn=self.game.turn + 1), foe.side)
        return _Foe(foe, on_table or answers, fire, duel(Trim.of(self.ship), Trim.of(foe), after), per_hit)

    def _per_hit(self, ship: Ship) -> float:
        return self.stakes.harm(ship, Blow(damage=2)) / 2

    def _exchange(self, end: Pose, stationary: bool) -> float:
        taken, given, risked = NOTHING, [0.0], 0.0
        for foe in self._foes:
            blow, later = self._answer(foe, end, stationary)
            share = 0.5 if any(blow) and self._is_screened(foe.ship, end) else 1
            taken, risked = taken.plus(blow, share), risked + share * later.risked
            given.append(share * later.given * foe.per_hit)
        danger = _DANGER * self.stakes.harm(self.ship, taken, self.ship.shields)
        danger += _NEXT_TURN * WARINESS * risked * self._own_per_hit
        return _NEXT_TURN * (0.7 * max(given) + 0.3 * sum(given)) - danger / self._boldness

    def _answer(self, foe: _Foe, end: Pose, stationary: bool) -> tuple[Blow, Exchange]:
        """The fire to expect from one enemy, and how the turn after that would go."""
        cases = [
            (*foe.fire[locked, stationary](at, end), *(foe.duel.next_turn(end, at) if self.has_next_turn else (0, 0)))
            for at, locked in foe.answers
        ]
        worst = max(cases, key=lambda case: Blow(*case[:2]).weight - _NEXT_TURN * case[2])
        hits, damage, given, risked = (
            _CUNNING * own + (1 - _CUNNING) * sum(each) / len(cases) for own, *each in zip(worst, *cases, strict=True)
        )
        return Blow(hits, damage), Exchange(given, risked)
