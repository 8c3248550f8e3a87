"""Where things are likely to be some moves from now, and how far a drive can alter that."""

from bot.rules.core import Hex
from bot.rules.mayday.helm import running_burn
from bot.rules.mayday.missiles import MISSILE_G, passes_through
from bot.rules.mayday.space import drift, jump_barrier, keeps_momentum, short_of_jump
from bot.rules.mayday.units import STILL, MaydayGame, Ship, bodies

FURTHEST = 8  # moves ahead
_MISSILE_MOVES = 3


def ahead(at: Hex, velocity: Hex, moves: int) -> Hex:
    return Hex(at.q + velocity.q * moves, at.r + velocity.r * moves)


class Forecast:
    """Guesses from one state. They leave out gravity, and boosts that are yet to be rolled."""

    def __init__(self, game: MaydayGame) -> None:
        self._game, self._momentum = game, keeps_momentum(game)
        self._barriers = [body for body in bodies(game) if body.jump_limit is not None]
        self._burns: dict[int, Hex] = {}

    def reach(self, g: int, moves: int) -> int:
        """How far from its coasting place a ship can get."""
        return g * moves * (moves + 1) // 2 if self._momentum else g * moves

    def place(self, ship: Ship, moves: int) -> Hex:
        """A prize is expected to run for the jump limit, and any other ship to coast."""
        if ship.id not in self._burns:
            body = jump_barrier(self._game, ship.at) if ship.prize and ship.g else None
            self._burns[ship.id] = running_burn(self._game, [ship.but(boost=None)], body) if body else STILL
        return ahead(ahead(ship.at, drift(self._game, ship), moves), self._burns[ship.id], self.reach(1, moves))

    def shortfall(self, at: Hex, velocity: Hex, g: int, moves: int) -> int:
        """How far inside a jump limit a ship must still be after so many moves."""
        places = ((body, ahead(at, velocity.minus(body.velocity), moves)) for body in self._barriers)
        return max(max((short_of_jump(*each) for each in places), default=0) - self.reach(g, moves), 0)

    def turns_to_clear(self, ship: Ship) -> int:
        velocity = drift(self._game, ship)
        return next((n for n in range(FURTHEST) if not self.shortfall(ship.at, velocity, ship.g, n)), FURTHEST)

    def arrival(self, at: Hex, velocity: Hex, fuel: int, target: Ship, turns: int, head_start: int = 1) -> float:
        """A rough chance that a missile arrives within some turns, if its target has that many moves' start."""

        def within(moves: int) -> float:
            goal, end = self.place(target, moves - 1 + head_start), ahead(at, velocity, moves)
            miss = 0 if passes_through(ahead(at, velocity, moves - 1), end, goal) else end.distance(goal)
            spare = min(fuel * moves if self._momentum else fuel, self.reach(MISSILE_G, moves)) - miss
            doubt = self.reach(target.g, moves - 1 + head_start) + 1
            return min(max((spare + doubt) / (2 * doubt - 1), 0), 1) * 0.7 ** (moves - 1)

        return max(map(within, range(1, min(turns, _MISSILE_MOVES) + 1)), default=0)
