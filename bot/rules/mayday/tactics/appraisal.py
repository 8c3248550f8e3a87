"""What each ship is worth to its side, and so what a hit on it is worth. Winning the battle is worth about 1."""

from collections.abc import Iterator
from functools import cached_property
from math import sqrt

from bot.rules.core import Chooser, Play
from bot.rules.core.dice import LoadedDice
from bot.rules.mayday.condition import screened
from bot.rules.mayday.damage import TABLE, inflict
from bot.rules.mayday.groups import Group, groups
from bot.rules.mayday.tactics.forecast import Forecast
from bot.rules.mayday.tasks import engineering_task
from bot.rules.mayday.units import Extra, Piece, Ship, flying, other_side, ship_by_id, ships
from bot.rules.mayday.victory import SIDES, Hunt, hunts, is_crippled, tons_lost

LONG_BATTLE = 12  # turns that are reckoned to be left where there is no limit
_WHOLE_HUNT = 1.2  # the most that the hunters' guns are worth
_CRIPPLING = 0.3  # about how often damage takes a drive
_GUARD = 0.45  # the guns that guard a prize, against those that hunt it
_LIMPING = 0.1  # a prize that has lost only its maneuver drive may yet drift clear and jump
_ADRIFT = 0.5  # what is left of a ship's guns when it cannot steer them into range
_WORN = 0.8  # what is left of a ship for each kind of damage that brings it nearer to being lost
_CAUTION = {-1: 0.35, 0: 0.6, 1: 0.9}  # by `lead`: a side that loses by waiting must force the fight
_AHEAD, _OPENING, _RECKLESS = 0.7, {1: 1, 2: 0.5, 3: 0.25}, 0.03  # wariness; in the opening, by turn
_AT_BAY, _EVEN = 0.2, 0.7
_SAMPLE = 8
_NEARLY_AWAY = 1  # turns from the jump limit
_HOPELESS = 5  # to one, in firepower


def firepower(ship: Ship) -> float:
    """Armour counts, since it keeps the guns firing."""
    if not (ship.weapons and ship.status in {"active", "carried"}):
        return 0
    design = ship.design
    return (design.beams + design.missiles / 2) * (1 + design.armour / 8) * (1 if ship.g else _ADRIFT)


class Appraisal:
    """One state of the battle, as the side that is choosing sees it."""

    def __init__(self, chooser: Chooser[Piece, Extra], side: int) -> None:
        self.chooser, self.game, self.side = chooser, chooser.game, side
        self.groups = [group for group in groups(self.game, self.side) if all(map(chooser.commands, group))]
        self.enemies = groups(self.game, other_side(self.side))
        self.screens = screened(self.game)
        self.forecast = Forecast(self.game)
        self.hunts = {hunt.side: hunt for hunt in hunts(self.game)}
        limit = None if self.game.out_of_time else self.game.turn_limit
        self.turns_left = LONG_BATTLE if limit is None else limit - self.game.turn
        self._stakes: dict[int, float] = {}

    def trial(self) -> Play[Piece, Extra]:
        """A copy of the game to try things on."""
        return Play(self.chooser.system, self.game, self.chooser.context)

    @cached_property
    def _firepower(self) -> list[float]:
        return [sum(map(firepower, ships(self.game, side))) for side in SIDES]

    @cached_property
    def _gun_worth(self) -> list[float]:
        if not self.hunts:
            return [2 / (sum(self._firepower) or 1)] * len(SIDES)
        hunting = min(max(map(self._hunt_worth, self.hunts.values())), _WHOLE_HUNT)
        shares = (1 if other_side(side) in self.hunts else _GUARD for side in SIDES)
        return [hunting * share / (power or 1) for share, power in zip(shares, self._firepower, strict=True)]

    def _hunt_worth(self, hunt: Hunt) -> float:
        """What the hunters can do to the prizes, at a hit each for every turn until those are likely to be gone."""
        prizes = [ship for ship in flying(self.game, hunt.side) if ship.prize and not is_crippled(ship)]
        stay = min(max(map(self.forecast.turns_to_clear, prizes), default=0), self.turns_left) + 1
        harmed = max((1 - engineering_task(self.game.settings, ship).check.chance for ship in prizes), default=0)
        hunters = sum(firepower(ship) > 0 for ship in ships(self.game, other_side(hunt.side)))
        return hunters * stay * float(harmed) * _CRIPPLING / max(hunt.needed - hunt.crippled, 1)

    @cached_property
    def _ton_worth(self) -> float:
        """Tons decide a battle only when time runs out, so until then guns matter more."""
        weight = 0.05 if self.hunts else 3 / (1 + self.turns_left)
        return weight / sum(ship.design.tons for ship in ships(self.game))

    def worth(self, ship: Ship) -> float:
        worth = firepower(ship) * self._gun_worth[ship.side]
        if ship.status == "active":
            worth += ship.design.tons * self._ton_worth * _WORN ** (2 - ship.maneuver - ship.weapons)
        if self.game.settings["repeat_damage"] == "destroys":
            worth *= _WORN ** (sum(getattr(ship, result.flag) == result.harmed for result in TABLE.values()) / 2)
        if ship.prize and (not is_crippled(ship) or (ship.can_jump and ship.on_map)):
            hunt = self.hunts[ship.side]
            worth += (_LIMPING if is_crippled(ship) else 1) / max(hunt.needed - hunt.crippled, 1)
        return worth

    def stake(self, ship: Ship) -> float:
        """The worth that one hit is expected to take from a ship."""
        if ship.id not in self._stakes:
            check = engineering_task(self.game.settings, ship).check
            losses = [self.worth(ship) - self.worth(hit) for hit in self._damaged(ship, check.count)]
            self._stakes[ship.id] = float(1 - check.chance) * sum(losses) / len(losses)
        return self._stakes[ship.id]

    def _damaged(self, ship: Ship, engineer_dice: int) -> Iterator[Ship]:
        """The ship after each roll on the damage table."""
        for face in range(1, 7):
            play = self.trial()
            play.dice = LoadedDice([*[6] * engineer_dice, face])
            inflict(play, ship)
            yield ship_by_id(play.game, ship.id)

    def mark(self, group: Group) -> Ship:
        """The ship of a group that is best worth hitting."""
        return group[0] if len(group) == 1 else max(group, key=lambda ship: self.stake(ship) / (9 + ship.design.armour))

    @cached_property
    def lead(self) -> int:
        """1 if the side wins by waiting, -1 if it loses, and 0 if neither."""
        if self.hunts:
            return (self.side in self.hunts) - (other_side(self.side) in self.hunts)
        margin = tons_lost(self.game, other_side(self.side)) - tons_lost(self.game, self.side)
        return 0 if self.game.turn_limit is None else (margin > 0) - (margin < 0)

    def wariness(self, group: Group) -> float:
        """How much it minds giving the enemy the first shot. Two sides that both waited for it would never meet."""
        if self.is_shy(group):
            return 1
        if self.lead > 0:
            return _AT_BAY if any(map(self._is_at_bay, group)) else _AHEAD
        return _OPENING.get(self.game.turn, _RECKLESS) if self.lead == 0 else _RECKLESS

    def risk(self, group: Group) -> float:
        """What a hit on a group counts for against its own. Had it kept away, another of the fleet would be hit."""
        stake = self.stake(self.mark(group))
        if self.is_shy(group):
            return stake
        return sqrt(stake * self._usual_stake / len(self.groups)) * _CAUTION[self.lead]

    def price(self, group: Group, target: Ship) -> float:
        """The same, for a hit that it draws by firing. A side that must fight to win takes any even trade."""
        risk = self.risk(group)
        return risk if self.lead > 0 or self.is_shy(group) else min(risk, _EVEN * self.stake(target))

    @cached_property
    def _usual_stake(self) -> float:
        fighting = [group for group in self.groups if not self.is_shy(group)][:_SAMPLE]
        return sum(self.stake(self.mark(group)) for group in fighting) / (len(fighting) or 1)

    @cached_property
    def _is_beaten(self) -> bool:
        if self.game.result:
            return self.game.result.winner == other_side(self.side)
        outgunned = self._firepower[other_side(self.side)] >= _HOPELESS * self._firepower[self.side]
        return outgunned and not self.hunts and self.lead <= 0 and any(tons_lost(self.game, side) for side in SIDES)

    def _can_be_caught(self, ship: Ship) -> bool:
        return any(each.armed and each.g > ship.g for group in self.enemies for each in group)

    def _is_at_bay(self, ship: Ship) -> bool:
        """A prize that cannot outrun its hunters, but alone outguns them, does better to turn and fight."""
        if not ship.prize or firepower(ship) < self._firepower[other_side(ship.side)]:
            return False
        return self._can_be_caught(ship) and self.forecast.turns_to_clear(ship) > _NEARLY_AWAY

    def is_leaving(self, ship: Ship) -> bool:
        """Whether the ship should jump away. On tonnage that costs half of it, which a ship that can run may save."""
        if not ship.can_jump or self._is_at_bay(ship):
            return False
        if ship.prize or ship.status == "derelict" or self._is_beaten:
            return True
        if ship.armed or ship.screens is not None:
            return False
        if self.hunts or self.game.turn_limit is None:
            return True
        return self.turns_left > 2 and self._can_be_caught(ship)

    def is_shy(self, group: Group) -> bool:
        """Whether a group has better things to do than to seek a fight."""
        guarded = any(ship.prize and not (is_crippled(ship) or self._is_at_bay(ship)) for ship in group)
        return guarded or any(map(self.is_leaving, group)) or not any(ship.armed for ship in group)
