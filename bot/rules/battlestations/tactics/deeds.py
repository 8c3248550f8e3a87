"""What someone in a flying fighter could do from each hex, and what that is expected to gain."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from heapq import nsmallest
from typing import NamedTuple, TypeVar

from bot.rules.battlestations import checks
from bot.rules.battlestations.acting import CrewAction
from bot.rules.battlestations.bay import LAUNCH_POWER, Patch
from bot.rules.battlestations.docking import Assault, Dock, Land, Rescue
from bot.rules.battlestations.dogfight import Dogfight
from bot.rules.battlestations.gunnery import Attack
from bot.rules.battlestations.places import has_room, is_exposed, pilots, position
from bot.rules.battlestations.tactics import stakes
from bot.rules.battlestations.tactics.stakes import hope
from bot.rules.battlestations.units import BayGame, Crew, Fighter, Ship, every
from bot.rules.battlestations.victory import FOR_A_BOARDER
from bot.rules.core import Hex

MOST_NOTICED = 4  # of each kind of unit, the nearest
_PATCH = 0.6  # of a hit, since the wounds stay
_LAST_CALL = 2  # phases in which to board, so that a miss can be made good
_Noticed = TypeVar("_Noticed", Ship, Fighter, Crew)


class Deed(NamedTuple):
    """An action at a unit that is `at` a hex. `worth` takes the distance from there."""

    kind: type[CrewAction]
    crew: Crew
    aim: Ship | Fighter | Crew
    at: Hex
    worth: Callable[[int], float]


class Scope:
    """The few units that one fighter has to reckon with."""

    def __init__(self, game: BayGame, fighter: Fighter) -> None:
        self.game, self.fighter = game, fighter
        ships = [ship for ship in every(game, Ship) if ship.status == "active"]
        self.homes = self._nearest([ship for ship in ships if ship.side == fighter.side])
        self.ships = self._nearest([ship for ship in ships if self._is_hostile(ship)])
        self.bandits = self._nearest([each for each in every(game, Fighter) if self._is_bandit(each)])
        self.targets: list[Ship | Fighter] = sorted([*self.bandits, *self.ships], key=self._distance)
        self.adrift = self._nearest([crew for crew in every(game, Crew) if self._is_wanted(crew)])
        self.menaces = [
            (bandit, gain)
            for bandit in self.bandits
            for pilot in pilots(game, bandit)[:1]
            if (gain := stakes.of_dogfight(game, pilot, bandit, fighter)) > 0
        ]

    @property
    def has_rivals(self) -> bool:
        return any(pilots(self.game, bandit) for bandit in self.bandits)

    @property
    def is_beaten(self) -> bool:
        return bool(self.menaces) and stakes.hits_left(self.game, self.fighter) == 1

    def deeds(self, crew: Crew) -> Iterator[Deed]:
        game, fighter = self.game, self.fighter
        for target in self.targets:
            yield Deed(Attack, crew, target, position(game, target), cache(partial(self._shot, crew, target)))
        if fighter.damage:
            worth = hope(checks.patch(game, crew), crew) * _PATCH * stakes.of_hit(game, fighter)
            yield Deed(Patch, crew, fighter, fighter.at, lambda distance: worth)
        for bandit in self.bandits:
            yield self._alongside(Dogfight, crew, bandit, stakes.of_dogfight(game, crew, fighter, bandit))
        for walker in self.adrift:
            yield self._alongside(Rescue, crew, walker, self._pick_up(crew, walker))
        for home in self.homes:
            yield from self._homecoming(crew, home)
        for ship in self.ships if self._should_board() else ():
            boarders = FOR_A_BOARDER * len(pilots(game, fighter))
            yield self._alongside(Assault, crew, ship, hope(checks.assault(game, crew, ship), crew) * boarders)

    def _alongside(self, kind: type[CrewAction], crew: Crew, aim: Ship | Fighter | Crew, worth: float) -> Deed:
        return Deed(kind, crew, aim, position(self.game, aim), lambda distance: 0 if distance else worth)

    def _shot(self, crew: Crew, target: Ship | Fighter, distance: int) -> float:
        game, there = self.game, self.fighter.at.plus(Hex(distance, 0))
        if isinstance(target, Ship):
            hit = hope(checks.attack(game, crew, target.but(at=there)), crew)
            return hit * stakes.of_hull_hit(game, target, distance)
        if not distance or not (hit := hope(checks.attack(game, crew, target.but(at=there, ship=None)), crew)):
            return 0
        return hit * of_shot_at(game, target)

    def _pick_up(self, crew: Crew, walker: Crew) -> float:
        chance = hope(checks.rescue(self.game, crew), crew)
        if walker.side != crew.side and walker.status == "active":
            chance *= 1 - hope(checks.dodge_rescue(self.game, walker), walker)
        return chance * of_pick_up(self.game, walker)

    def _homecoming(self, crew: Crew, home: Ship) -> Iterator[Deed]:
        game, fighter = self.game, self.fighter
        if not (prize := self._of_coming_home(home)):
            return
        if any(home.bays[bay].state == "whole" for bay in home.free_bays()):
            kind: type[CrewAction] = Land
            chance = hope(checks.land(game, crew, home), crew)
        elif stakes.carries_castaway(game, fighter):
            kind, chance = Dock, hope(checks.dock(game, crew, home), crew)
        else:
            return
        yield self._alongside(kind, crew, home, chance * prize - (1 - chance) * _PATCH * stakes.of_hit(game, fighter))

    def _of_coming_home(self, home: Ship) -> float:
        """A beaten fighter stays out in a mission, unless it can be repaired and launched again."""
        game, fighter = self.game, self.fighter
        if stakes.carries_castaway(game, fighter):
            return stakes.MISSION
        can_return = fighter.damage and home.guns > LAUNCH_POWER and game.turn != game.turn_limit
        return stakes.FIGHTER / 2 if self.is_beaten and (can_return or not game.extra.goal) else 0

    def _should_board(self) -> bool:
        """Boarders only count on points, so the guns are worth more until time is nearly up."""
        last_call = _LAST_CALL * (3 if self.is_beaten else 1)
        return self.game.extra.goal == "raid" and stakes.phases_left(self.game) < last_call

    def _is_hostile(self, unit: Ship | Fighter) -> bool:
        return unit.side != self.fighter.side and unit.side in self.game.playing

    def _is_bandit(self, fighter: Fighter) -> bool:
        return self._is_hostile(fighter) and is_exposed(self.game, fighter)

    def _is_wanted(self, crew: Crew) -> bool:
        if crew.aboard is not None or crew.status == "dead" or not has_room(self.game, self.fighter, crew):
            return False
        return crew.side == self.fighter.side or crew is stakes.castaway(self.game)

    def _nearest(self, units: list[_Noticed]) -> list[_Noticed]:
        return nsmallest(MOST_NOTICED, units, key=self._distance)

    def _distance(self, unit: Ship | Fighter | Crew) -> int:
        return position(self.game, unit).distance(self.fighter.at)


def of_shot_at(game: BayGame, target: Fighter) -> float:
    """A shot that is on target, and may yet be dodged."""
    dodges = target.status == "flying" and game.settings["dodge_fighter_guns"] == "yes"
    escapes = [hope(checks.dodge_incoming(game, pilot, 1), pilot) for pilot in pilots(game, target) if dodges]
    return (1 - max(escapes, default=0)) * stakes.of_hit(game, target)


def of_pick_up(game: BayGame, walker: Crew) -> float:
    return stakes.MISSION if walker is stakes.castaway(game) else stakes.COMRADE
