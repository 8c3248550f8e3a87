"""Arcs, boresights, range and sight: which weapons bear on what."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.acta.expected import mean_loss
from bot.rules.acta.fire import lock_chance
from bot.rules.acta.gunnery import reaches_dancer
from bot.rules.acta.state import ActaGame
from bot.rules.acta.table.space import anchor, inches, is_afloat, range_of, range_to, rim
from bot.rules.acta.units import Craft
from bot.rules.acta.weapons import Arc, Weapon
from bot.rules.core import Modifier
from bot.rules.core.table.geometry import HAIR, Arcs, Place, Point, line_crosses, offset
from bot.rules.core.table.tabletop import table_of

QUARTERS: dict[Arc, tuple[int, int]] = {"fore": (0, 90), "starboard": (90, 90), "aft": (180, 90), "port": (270, 90)}
ARC_ANGLES: dict[Arc, tuple[int, int]] = {
    **QUARTERS,
    "boresight": (0, 0),
    "aft boresight": (180, 0),
    "turret": (0, 360),
}
ARCS = Arcs(QUARTERS)
BORE = 0.5  # how far off the line a boresight's target may be
_STATION_SHADOW = 1
_BORESIGHTS: dict[Arc, Arc] = {"fore": "boresight", "aft": "aft boresight"}


class Sight(NamedTuple):
    """A place as a craft sees it. `aside` is how far it lies off the keel's line. A dancer sees its `host` whole."""

    range: float
    arc: Arc
    aside: float
    blocked: str | None
    tracked: bool = False
    host: bool = False

    def fault(self, weapon: Weapon) -> str | None:
        """Why a weapon does not bear, as it reads after the target's name."""
        if self.host:
            return None
        if self.range > weapon.range:
            return f"is {inches(self.range)} away, and {weapon.label} reaches {weapon.range}″"
        if weapon.arc == _BORESIGHTS.get(self.arc):
            if self.aside > BORE + HAIR and not self.tracked:
                return f"is {self.aside:.2f}″ off the line of {weapon.label}, which allows {BORE}″"
        elif weapon.arc not in ("turret", self.arc):
            return f"is in the {self.arc} arc, where {weapon.label} does not bear"
        return f"is hidden by {self.blocked}" if self.blocked else None


def sight_of(game: ActaGame, craft: Craft, target: Craft | Point) -> Sight:
    other = target if isinstance(target, Craft) else None
    place: Place = target.at if isinstance(target, Craft) else target
    gap = range_to(craft, place, rim(other) if other else 0)

    def weight(arc: Arc) -> int:
        return sum(each.dice * each.multiplier for each in craft.stats.weapons if each.arc == arc and each.range >= gap)

    arcs = ARCS.holding(craft.at, place)
    return Sight(
        range=gap,
        arc=max(arcs, key=weight) if arcs[1:] else arcs[0],
        aside=round(abs(offset(craft.at, place)[1]), 2),
        blocked=blocker(game, craft.at, place, (anchor(game, craft), anchor(game, other) if other else place)),
        tracked=other is not None and craft.turn.named == other.id and craft.acts("track"),
        host=other is not None and craft.dance == "dancing" and craft.contact == other.id,
    )


def blocker(game: ActaGame, start: Place, place: Place, anchors: tuple[Place, Place]) -> str | None:
    """What hides one place from another. Terrain that holds either of their `anchors` does not."""
    for feature in table_of(game).terrain:
        if feature.crosses(start, place) and not any(map(feature.holds, anchors)):
            return feature.name
    stations = (each for each in game.units.values() if each.is_station and is_afloat(each))
    between = (each for each in stations if each.at.at not in (start[:2], place[:2]))
    return next((each.name for each in between if line_crosses(start, place, each.at, _STATION_SHADOW)), None)


def expected(weapon: Weapon, target: Craft, dice: int) -> float:
    """What a shot is worth, to choose between targets: roughly its Damage, or half a point for a flight.

    Interceptors are left out, since what they stop of one weapon depends on all the others.
    """
    lock = max(7 - target.stealth, 1) / 6 if target.stealth else 1
    fired = weapon if dice == weapon.dice else weapon.but(dice=dice)
    return mean_loss([fired], target, lock, screened=False) / (2 if target.is_flight else 1)


def loss_from(craft: Craft, weapons: Sequence[Weapon], target: Craft, stated: Sequence[Modifier] = ()) -> float:
    """Roughly the Damage that a craft's weapons do together from where it is, or the chance that they kill a flight."""
    gap = 0 if craft.contact == target.id else range_of(craft, target)
    return mean_loss(weapons, target, lock_chance(craft, target, gap), stated, screened=craft.dance != "dancing")


def bearing_on(game: ActaGame, craft: Craft, target: Craft) -> list[Weapon]:
    """The working weapons that bear and that no dance rules out, whether or not they have fired."""
    sight, out = sight_of(game, craft, target), craft.weapons_out
    if craft.dance != "none" and not sight.host:
        return []
    able = (each for each in craft.stats.weapons if each.label not in out and sight.fault(each) is None)
    return [each for each in able if target.dance != "dancing" or reaches_dancer(game, craft, target, each)]
