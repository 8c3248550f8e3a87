"""What damage to each ship is worth. The unit of every value here is an average hit of this battle's ships."""

from functools import lru_cache, partial
from itertools import pairwise
from math import ceil, exp

from bot.rules.bfg import victory
from bot.rules.bfg.expected import Pool, beyond
from bot.rules.bfg.table.scenarios import goal_of, scenario_of
from bot.rules.bfg.tactics.firepower import Blow
from bot.rules.bfg.units import GothicGame, Ship, squadron_of
from bot.rules.core.indexes import per_state

_POINTS_A_HIT = 20  # for a ship that has no points
_FOR_THE_FIGHT, _IN_THE_LAST_TURN = 0.6, 0.15  # how much a ship's strength counts, against what it scores
_CRIPPLED = 0.7


def plays_again(game: GothicGame, side: int) -> bool:
    """Whether the side has a turn still to begin."""
    later = game.active is not None and game.plays_after(side, game.active)
    return later or game.turn_limit is None or game.turn < game.turn_limit


def strength(ship: Ship) -> float:
    """How much of a fighting ship is left of it."""
    return ship.hits / ship.stats.hits * (_CRIPPLED if ship.crippled else 1)


class Stakes:
    """The values in one state of a game."""

    def __init__(self, game: GothicGame) -> None:
        self._game, self._scenario = game, scenario_of(game)
        self._given_away = partial(self._scenario.given_away if self._scenario else victory.given_away, game)
        ships = game.units.values()
        self._prices = {ship.id: self._price(ship) for ship in ships}
        self._unit = sum(self._prices.values()) / sum(ship.stats.hits for ship in ships)
        self._losses: dict[int, tuple[float, ...]] = {}

    def worth(self, ship: Ship) -> float:
        """Of the ship when whole."""
        return self._prices[ship.id] / self._unit

    def harm(self, ship: Ship, blow: Blow, shields: int | None = None) -> float:
        """What a blow is expected to cost the ship's side."""
        damage = _past(round(blow.hits, 1), ship.shields_up if shields is None else shields) + blow.damage
        return _mean_loss(self.losses(ship), round(damage, 2)) if damage else 0

    def losses(self, ship: Ship) -> tuple[float, ...]:
        """The cost of each amount of damage, from none. What kills an escort goes on to its mates' shields."""
        if ship.id not in self._losses:
            own = [self._loss(ship, ship.but(hits=left, squadron=None)) for left in range(ship.hits, -1, -1)]
            for _ in squadron_of(self._game, ship)[1:] if ship.stats.size == "escort" else ():
                own += [own[-1]] * ship.shields + [own[-1] + own[ship.hits]]
            self._losses[ship.id] = tuple(own)
        return self._losses[ship.id]

    def cost_of_leaving(self, ship: Ship) -> float:
        return (self._given_away(ship.but(fate="disengaged")) - self._given_away(ship)) / self._unit

    def lead(self, side: int, leaving: list[Ship] | None = None) -> float:
        """How far ahead the side is in a scenario, or would be once those ships had disengaged."""
        if self._scenario is None:
            return 0
        gone = {ship.id: ship.but(fate="disengaged") for ship in leaving or ()}
        score = self._scenario.score(self._game.but(units=self._game.units | gone))
        return (score[side] - score[1 - side]) / self._unit

    def _price(self, ship: Ship) -> int:
        wreck = ship.but(hits=0, fate="destroyed", squadron=None, began_with=None)
        return self._given_away(wreck) or _POINTS_A_HIT * ship.stats.hits

    def _loss(self, ship: Ship, after: Ship) -> float:
        fight = _FOR_THE_FIGHT if plays_again(self._game, ship.side) else _IN_THE_LAST_TURN
        points = (self._given_away(after) - self._given_away(ship)) / self._unit
        loss = (1 - fight) * points + fight * self.worth(ship) * (strength(ship) - strength(after))
        return 2 * loss if goal_of(self._game, ship) else loss  # it also forgoes what it would have scored


stakes_of = per_state(Stakes)


@lru_cache(maxsize=1024)
def _past(hits: float, shields: int) -> float:
    dice = ceil(2.5 * hits)
    return beyond(shields, [[Pool(dice, hits / dice)]]) if dice else 0


@lru_cache(maxsize=4096)
def _mean_loss(losses: tuple[float, ...], damage: float) -> float:
    """Damage is taken to fall as a Poisson count does."""
    mean, exactly, more = 0.0, exp(-damage), 1.0
    for amount, (loss, next_loss) in enumerate(pairwise(losses), 1):
        more -= exactly
        mean += more * (next_loss - loss)
        exactly *= damage / amount
    return mean
