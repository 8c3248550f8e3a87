"""What a group stands to gain or lose by the range at which it meets each enemy."""

from collections.abc import Collection, Sequence
from functools import cached_property

from bot.rules.core import Hex
from bot.rules.mayday.groups import Group
from bot.rules.mayday.gunnery import BEST_STANCES, MOST_DICE, Battery
from bot.rules.mayday.helm import quarry
from bot.rules.mayday.tactics.appraisal import Appraisal
from bot.rules.mayday.tactics.forecast import ahead
from bot.rules.mayday.tasks import missile_task
from bot.rules.mayday.units import MaydayGame, Ship, Target

MOVES_AHEAD = 3
_FOES = 4  # the enemy groups that one group reckons with
_LATER = 0.7  # what a turn's delay leaves of a gain
_MISSILE_SHARE, _MISSILE_RANGE = 0.25, 8  # most missiles are shot down, and more of them from further off
_SLIGHT = 0.002


def batteries(game: MaydayGame, group: Group) -> list[Battery]:
    """The shots that a group has in a turn, whether or not it has taken them."""
    firing = group[:1] if game.settings["shots_per"] == "group" else group
    return [battery for ship in firing if (battery := Battery.of(game, ship, group)).ships]


def hit_chance(battery: Battery, target: Target, screens: Collection[int | None], apart: int) -> float:
    if apart > (MOST_DICE + BEST_STANCES) * int(battery.game.settings["range_per_die"]):
        return 0
    check = battery.task(target.but(at=battery.gunner.at.plus(Hex(apart, 0))), screens).check
    return float(check.chance) if check.count <= MOST_DICE else 0


def _hits_by_range(game: MaydayGame, group: Group, target: Ship, screens: Collection[int | None]) -> list[float]:
    """The beam hits to expect at each range, as far as any are likely."""
    guns, hits = batteries(game, group), list[float]()
    while (expected := sum(hit_chance(gun, target, screens, len(hits)) for gun in guns)) > _SLIGHT:
        hits.append(expected)
    return hits


def _at(by_range: Sequence[float], apart: int) -> float:
    return by_range[apart] if apart < len(by_range) else 0


class Exchange:
    """One group against one enemy group. Whoever fires draws return fire, so each side fires only if that pays."""

    def __init__(self, appraisal: Appraisal, group: Group, foe: Group, screens: Collection[int | None]) -> None:
        game, own, self._mark = appraisal.game, appraisal.mark(group), appraisal.mark(foe)
        self._forecast, self._g, self._foe_g = appraisal.forecast, _thrust(group), _thrust(foe)
        stake, self._price = appraisal.stake(self._mark), appraisal.price(group, self._mark)
        self._dealt = [hits * stake for hits in _hits_by_range(game, group, self._mark, screens)]
        self._taken = _hits_by_range(game, foe, own, screens)
        self._risk = appraisal.risk(group) * appraisal.wariness(group)
        launchers = sum(ship.weapons and ship.design.missiles for ship in group)
        self._salvo = launchers * float(missile_task(self._mark).check.chance) * stake * _MISSILE_SHARE
        self._ranges = range(max(len(self._dealt), len(self._taken), _MISSILE_RANGE) + 1)
        self._places = [self._forecast.place(self._mark, moves) for moves in range(MOVES_AHEAD + 2)]
        self._known: dict[tuple[bool, int, int], float] = {}

    @cached_property
    def _gains(self) -> list[float]:
        def gain(apart: int) -> float:
            beams = max(_at(self._dealt, apart) - _at(self._taken, apart) * self._price, 0)
            return beams + self._salvo * max(1 - apart / _MISSILE_RANGE, 0)

        return list(map(gain, self._ranges))

    @cached_property
    def _losses(self) -> list[float]:
        return [_at(self._taken, apart) * self._risk for apart in self._ranges]

    def gain(self, at: Hex, moves: int) -> float:
        """In the group's own turn, so many moves after the present one, if it would then coast to this place."""
        apart = at.distance(self._places[moves])
        if (key := (True, moves, apart)) not in self._known:
            reach, doubt = self._forecast.reach(self._g, moves), self._foe_g * moves
            self._known[key] = _best(self._gains, apart - reach, apart + reach, doubt)
        return self._known[key]

    def loss(self, at: Hex, moves: int) -> float:
        """Likewise, in the enemy's turn that follows."""
        apart = at.distance(self._places[moves + 1])
        if (key := (False, moves, apart)) not in self._known:
            reach, dodge = self._forecast.reach(self._foe_g, moves + 1), self._forecast.reach(self._g, moves)
            self._known[key] = _best(self._losses, apart - reach + dodge, apart + reach + dodge, self._foe_g // 2)
        return self._known[key]


def _thrust(group: Group) -> int:
    return min(ship.g for ship in group)


def _best(by_range: Sequence[float], nearest: int, furthest: int, doubt: int) -> float:
    """The most that a choice of ranges offers, where the nearest of them may turn out further by `doubt`."""
    starts = (min(max(nearest + more, 0), furthest) for more in (0, doubt // 2, doubt))
    return sum(max(by_range[start : furthest + 1], default=0) for start in starts) / 3


class Prospects:
    """One group against the enemies that matter to it."""

    def __init__(self, appraisal: Appraisal, group: Group, screens: Collection[int | None] | None = None) -> None:
        ship, forecast = group[0], appraisal.forecast
        aim, at = quarry(appraisal.game, ship), forecast.place(ship, 1)

        def remoteness(foe: Group) -> tuple[bool, bool, int]:
            return aim not in foe, foe[0].status == "derelict", at.distance(forecast.place(foe[0], 1))

        foes, screens = (
            sorted(appraisal.enemies, key=remoteness)[:_FOES],
            appraisal.screens if screens is None else screens,
        )
        self._exchanges = [Exchange(appraisal, group, foe, screens) for foe in foes]
        self._turns_left = appraisal.turns_left
        self._enemy_follows = appraisal.game.playing[0] == appraisal.side

    def of_course(self, at: Hex, velocity: Hex) -> float:
        """The worth of ending this turn's move so."""
        places = [ahead(at, velocity, moves) for moves in range(min(MOVES_AHEAD, self._turns_left) + 1)]
        return sum((self.gain(place, n) - self.loss(place, n)) * _LATER**n for n, place in enumerate(places))

    def gain(self, at: Hex, moves: int) -> float:
        return max((each.gain(at, moves) for each in self._exchanges), default=0) if moves <= self._turns_left else 0

    def loss(self, at: Hex, moves: int) -> float:
        in_time = moves < self._turns_left + self._enemy_follows
        return sum(each.loss(at, moves) for each in self._exchanges) if in_time else 0


def screen_worth(appraisal: Appraisal, ward: Ship, at: Hex) -> float:
    """The harm that a screen would spare a ship that ends its move there. It can also jump without fleeing."""
    bare, shielded = (Prospects(appraisal, [ward], screens).loss(at, 0) for screens in ((), (ward.id,)))
    return bare - shielded + (bare / 4 if appraisal.is_leaving(ward) else 0)
