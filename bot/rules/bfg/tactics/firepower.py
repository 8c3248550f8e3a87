"""What one ship would do to another from anywhere. The rules are asked once for each arc, aspect and band of range."""

from bisect import bisect_left
from functools import lru_cache
from itertools import product
from math import hypot
from typing import NamedTuple

from bot.rules.bfg.gunnery import LONG_RANGE, SHORT_RANGE, ready_guns
from bot.rules.bfg.ordnance import TORPEDO_SPEED, Ordnance
from bot.rules.bfg.stats import Facing, ShipClass
from bot.rules.bfg.table.aiming import Aim, volleys
from bot.rules.bfg.table.arms import ready_nova, stands_down
from bot.rules.bfg.table.launch import loaded
from bot.rules.bfg.table.nova import DISC, FURTHEST, NEAREST, SCATTER_RANGES, nova_damage
from bot.rules.bfg.table.sights import Lookout, arcs_to, facings_to
from bot.rules.bfg.table.strikes import expected_damage
from bot.rules.bfg.units import Fleets, GothicGame, Ship
from bot.rules.bfg.weapons import Arc, Kind
from bot.rules.core import Stamp
from bot.rules.core.table.geometry import Box, Pose
from bot.rules.core.table.state import Table

OPEN_SPACE = GothicGame(sides=("", ""), settings={}, extra=Fleets(), table=Table(box=Box(0, 0, 0, 0)))
_IN_ITS_PATH, HARD_TO_DODGE = 15, 0.6  # a salvo that stops so near ahead of a closing ship, and its chance
_PAST_SHIELDS = 0.6  # roughly the share of hits that do damage


class Blow(NamedTuple):
    """The mean `hits` of guns, which shields may stop, and the `damage` of what they do not."""

    hits: float = 0
    damage: float = 0

    @property
    def weight(self) -> float:
        return _PAST_SHIELDS * self.hits + self.damage

    def plus(self, other: "Blow", times: float = 1) -> "Blow":
        return Blow(self.hits + times * other.hits, self.damage + times * other.damage)


NOTHING = Blow()


class Trim(NamedTuple):
    """All about a ship that gunnery depends on, but for where it is."""

    stats: ShipClass
    crippled: bool
    criticals: tuple[str, ...]
    braced: bool
    emptied: tuple[Kind, ...]
    order: str | None
    stationary: bool

    @classmethod
    def of(cls, ship: Ship, order: str | None = None, *, stationary: bool = False) -> "Trim":
        return cls(ship.stats, ship.crippled, ship.criticals, ship.braced, ship.emptied, order, stationary)

    def ship(self) -> Ship:
        state = {"criticals": self.criticals, "emptied": self.emptied, "order": self.order, "pose": Pose(0, 0)}
        ship = Ship(id=0, name="", side=0, stats=self.stats, hits=1 if self.crippled else self.stats.hits, leadership=0)
        return ship.but(
            **state,
            ordered=Stamp(turn=OPEN_SPACE.turn, entry=0),
            braced_until=1 if self.braced else None,
            travelled=0 if self.stationary else None,
        )


class Firepower:
    """One ship's weapons against one target, in open space."""

    def __init__(self, firer: Trim, target: Trim) -> None:
        self._ship, self._target = firer.ship(), target.ship()
        self._guns = ready_guns(OPEN_SPACE, self._ship)
        self._torpedoes = 0 if stands_down(OPEN_SPACE, self._ship) else loaded(OPEN_SPACE, self._ship, "torpedoes")
        self._nova = ready_nova(OPEN_SPACE, self._ship)
        self._run = TORPEDO_SPEED + self._target.base
        ranges = (gun.weapon.range for gun in self._guns)
        limits = {SHORT_RANGE, LONG_RANGE, self._run, self._run + _IN_ITS_PATH, *ranges}
        self._bands = sorted(limits.union(DISC + gap for gap in (NEAREST, *SCATTER_RANGES, FURTHEST) if self._nova))
        self.reach = self._bands[-1]
        self._known: dict[object, Blow] = {}

    def __call__(self, at: Pose, target: Pose) -> Blow:
        if (gap := hypot(at[0] - target[0], at[1] - target[1])) > self.reach:
            return NOTHING
        arcs, band = arcs_to(at, target), bisect_left(self._bands, gap)
        if (blow := self._known.get(key := (arcs, arcs_to(target, at), band))) is None:
            ways = (self._blow(arc, facing, self._bands[band]) for arc, facing in product(arcs, facings_to(target, at)))
            blow = self._known[key] = min(ways, key=lambda each: each.weight)  # it does not count on a boundary
        return blow

    def _blow(self, arc: Arc, facing: Facing, gap: float) -> Blow:
        ship, target, hits, damage = self._ship, self._target, 0.0, 0.0
        if guns := tuple(gun for gun in self._guns if gun.weapon.bears(arc, gap)):
            hits = volleys(Lookout(OPEN_SPACE), [Aim(ship, guns, gap, arc, facing)], target)[0].mean_hits(target)
        if arc == "front" and self._torpedoes and gap <= self._run + _IN_ITS_PATH * (facing == "front"):
            salvo = Ordnance(id=0, name="", side=0, at=ship.at, torpedoes=self._torpedoes)
            damage += expected_damage(salvo, target, facing) * (1 if gap <= self._run else HARD_TO_DODGE)
        if arc == "front" and self._nova and gap > NEAREST + DISC:
            damage += nova_damage(target, gap - DISC)
        return Blow(hits, damage)


firepower = lru_cache(maxsize=512)(Firepower)
