"""Arcs, aspects and lines of fire. Everything that shoots, rams or is drawn measures here."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from bot.rules.bfg.stats import Facing
from bot.rules.bfg.table.space import MARKER, Target, enemies, markers_near, terrain
from bot.rules.bfg.units import GothicGame, Ship
from bot.rules.bfg.weapons import Arc, Weapon
from bot.rules.core.table.geometry import Arcs, Place, Point, Pose, distance, line_crosses, range_between
from bot.rules.core.table.terrain import Feature

ARC_ANGLES: dict[Arc, tuple[int, int]] = {"front": (0, 90), "right": (90, 90), "left": (270, 90), "rear": (180, 90)}
RANGE_AMONG_ROCKS = 10
_ARCS = Arcs(ARC_ANGLES)
_FACINGS: dict[Arc, Facing] = {"front": "front", "left": "side", "right": "side", "rear": "rear"}
_Rival = tuple[Target, float, tuple[Arc, ...]]


def arcs_to(pose: Pose, place: Place) -> tuple[Arc, ...]:
    """The arc that holds a place; on a boundary, both (G15)."""
    return _ARCS.holding(pose, place)


def facings_to(pose: Pose, place: Place) -> tuple[Facing, ...]:
    """What a ship shows to a place."""
    return tuple(dict.fromkeys(_FACINGS[arc] for arc in arcs_to(pose, place)))


def weakest_facing(ship: Ship, place: Place) -> Facing:
    """Where a blow from there lands. On a boundary that is the lower armour, and then the side (G31, G42)."""
    return min(facings_to(ship.at, place), key=lambda facing: (ship.stats.armour.on(facing), facing != "side"))


class Lookout:
    """What blocks and hinders fire in one state of the game."""

    def __init__(self, game: GothicGame) -> None:
        self.game = game
        self._rivals: dict[tuple[int, int], list[_Rival]] = {}  # each of a ship's guns asks for the same ones

    @cached_property
    def _hulks(self) -> list[Ship]:
        return [ship for ship in self.game.units.values() if ship.fate and ship.is_hulk and ship.pose]

    @cached_property
    def _solid(self) -> list[Feature]:
        return terrain(self.game, "asteroids", "planet")

    def among_rocks(self, one: Place, other: Place) -> Feature | None:
        """The asteroid field that both are inside."""
        fields = (each for each in self._solid if each.kind == "asteroids")
        return next((field for field in fields if field.holds(one) and field.holds(other)), None)

    def blocker(self, ship: Ship, place: Place, target: int | None = None) -> str | None:
        """What stops a ship from firing at a place, in words."""
        at, shared = ship.at, self.among_rocks(ship.at, place)
        if shared and (range_between(at, place) > RANGE_AMONG_ROCKS or ship.crippled or ship.braced):
            return f"inside {shared.name} only a sound, unbraced ship fires, and only to {RANGE_AMONG_ROCKS} cm"
        for feature in self._solid:
            overflown = feature.kind == "planet" and (feature.holds(at) or feature.holds(place))
            if feature is not shared and not overflown and feature.crosses(at, place):
                return f"{feature.name} is in the way"
        for hulk in self._hulks:
            if hulk.id != target and line_crosses(at, place, hulk.at, hulk.base):
                return f"the hulk of {hulk.name} is in the way"
        return None

    def is_obscured(self, one: Place, other: Place) -> bool:
        """Whether the line of fire crosses a marker or a cloud."""
        middle = Point((one[0] + other[0]) / 2, (one[1] + other[1]) / 2)
        near = markers_near(self.game, middle, distance(one, other) / 2 + MARKER)
        if any(line_crosses(one, other, marker, MARKER) for _, marker in near):
            return True
        return any(cloud.crosses(one, other) for cloud in terrain(self.game, "cloud"))

    def bears(self, ship: Ship, weapons: Iterable[Weapon], target: Target) -> bool:
        """Whether any of these guns has the target in arc, range and line of fire."""
        gap = range_between(ship.at, target.at)
        if not (reaching := [weapon for weapon in weapons if gap <= weapon.range]):
            return False
        in_arc = any(weapon.bears(arc, gap) for arc in arcs_to(ship.at, target.at) for weapon in reaching)
        return in_arc and self.blocker(ship, target.at, target.id) is None

    def nearer(self, ship: Ship, weapon: Weapon, target: Target) -> Target | None:
        """G16: an enemy that this gun would have to pass over. The firer puts one on a boundary in the other arc."""
        if (key := (ship.id, target.id)) not in self._rivals:
            self._rivals[key] = list(self._nearer_than(ship, target))
        for rival, gap, arcs in self._rivals[key]:
            if all(weapon.bears(arc, gap) for arc in arcs) and self.blocker(ship, rival.at, rival.id) is None:
                return rival
        return None

    def _nearer_than(self, ship: Ship, target: Target) -> Iterator[_Rival]:
        gap = range_between(ship.at, target.at)
        rivals: Iterable[Target] = self.game.extra.ordnance.values()
        if isinstance(target, Ship):
            rivals = (enemy for enemy in enemies(self.game, ship.side, ship.at, gap) if not enemy.is_mate_of(target))
        for rival in rivals:
            if rival.side != ship.side and (near := range_between(ship.at, rival.at)) < gap:
                yield rival, near, arcs_to(ship.at, rival.at)
