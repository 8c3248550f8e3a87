"""What fire is worth. The weights are a player's rules of thumb, laid over the damage that the panel expects."""

from bisect import bisect_left
from math import hypot

from bot.rules.acta import victory
from bot.rules.acta.attack import NOT_RE_ROLLED, can_be_intercepted
from bot.rules.acta.gunnery import dice_left, ready, require_shot
from bot.rules.acta.state import ActaPlay
from bot.rules.acta.table.sights import ARCS, BORE, Sight, expected
from bot.rules.acta.table.space import rim
from bot.rules.acta.table.volleys import can_fire
from bot.rules.acta.traits import WeaponTrait
from bot.rules.acta.units import Craft
from bot.rules.acta.weapons import Arc, Weapon
from bot.rules.core import Refusal
from bot.rules.core.table.geometry import Place, Pose, offset

_FOR_A_FLIGHT = 1  # even one that scores nothing is worth being rid of
_PER_INTERCEPTOR = 0.3  # less than they stop of one weapon, since a fleet's fire wears them down
_OVERKILL = 0.15  # of a ship's starting Damage: what the blow that finishes it wastes


def stake(craft: Craft) -> float:
    """What is still to be won by destroying it. One with no points is priced by its size."""
    if not craft.in_play:
        return 0
    if craft.is_flight or craft.stats.damage is None:
        return _FOR_A_FLIGHT + (craft.stats.points or 0) / 2
    return craft.stats.points - victory.given_away(craft) if craft.stats.points else craft.stats.damage.start / 2


def life(ship: Craft) -> int:
    """The Damage or the Crew that it has left, whichever would run out first."""
    return min((each for each in (ship.damage, ship.crew) if each is not None), default=1)


def harm(weapon: Weapon, target: Craft, dice: int, *, intercepted: bool = True) -> float:
    """A ship that is nearly lost is worth more for each hit, which is what concentrates a fleet's fire."""
    damage = expected(weapon, target, dice)
    if target.stats.damage is None:
        return damage * stake(target)
    if intercepted and can_be_intercepted(weapon):
        damage /= 1 + _PER_INTERCEPTOR * target.interceptors * (2 if target.acts("intensify") else 1)
    return stake(target) * min(damage / (life(target) + _OVERKILL * target.stats.damage.start), 1)


def re_rolled(weapon: Weapon) -> Weapon:
    return weapon if weapon.has(*NOT_RE_ROLLED) else weapon.but(traits=(*weapon.traits, WeaponTrait.TWIN_LINKED))


def harm_by(play: ActaPlay, craft: Craft, weapon: Weapon, target: Craft) -> float:
    fired = re_rolled(weapon) if craft.acts("concentrate") else weapon
    return harm(fired, target, dice_left(play.game, craft, weapon), intercepted=craft.dance != "dancing")


class Guns:
    """One craft's fire on another, from any pose. The rules are asked once for each arc and band of range."""

    def __init__(self, play: ActaPlay, craft: Craft, target: Craft) -> None:
        self._play, self._craft, self._target = play, craft, target
        able = craft.stats.weapons if can_fire(play.game, craft) else ()
        self._weapons = [weapon for weapon in able if self._may_use(weapon)]
        self._ranges = sorted({weapon.range for weapon in self._weapons})
        self._rims, self._dances = rim(craft) + rim(target), craft.dance == "dancing"
        self._tracks = craft.acts("track") and craft.turn.named == target.id
        self._bores = any("boresight" in weapon.arc for weapon in self._weapons)
        self._known: dict[tuple[object, ...], float] = {}
        self.reach = self._ranges[-1] if self._ranges else 0

    def at(self, pose: Pose, place: Place) -> float:
        gap = 0 if self._dances else round(hypot(place[0] - pose[0], place[1] - pose[1]) - self._rims, 1)
        if (band := bisect_left(self._ranges, gap)) == len(self._ranges):
            return 0
        lined_up = self._bores and (self._tracks or abs(offset(pose, place)[1]) <= BORE)
        arcs = ARCS.holding(pose, place)
        if (worth := self._known.get(key := (band, lined_up, *arcs))) is None:
            worth = self._known[key] = max(self._worth(band, arc, lined_up) for arc in arcs)
        return worth

    def _worth(self, band: int, arc: Arc, lined_up: bool) -> float:
        sight = Sight(self._ranges[band], arc, 0 if lined_up else 2 * BORE, None, host=self._dances)
        bearing = ready(self._play.game, self._craft, (each for each in self._weapons if not sight.fault(each)))
        return min(sum(harm_by(self._play, self._craft, each, self._target) for each in bearing), stake(self._target))

    def _may_use(self, weapon: Weapon) -> bool:
        try:
            require_shot(self._play, self._craft, self._target, weapon)
        except Refusal:
            return False
        return True
