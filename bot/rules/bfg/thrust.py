"""The extra move of All Ahead Full."""

from collections.abc import Iterable
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from bot.rules.bfg.units import GothicPlay, Ship
from bot.rules.core import Check, signed


class Thrust(NamedTuple):
    """Some D6, each pip worth `scale` cm; or, with no dice, the cm that a squadron has already `rolled`."""

    dice: int
    scale: int = 1
    rolled: int = 0

    @property
    def best(self) -> int:
        return self.dice * 6 * self.scale + self.rolled

    def chance(self, gap: float) -> Fraction:
        """The chance of adding at least `gap` cm."""
        return Check(self.dice, ceil((gap - self.rolled) / self.scale)).chance

    def roll(self, play: GothicPlay) -> int:
        if not self.dice:
            return self.rolled
        thrust = play.total("Thrust", self.dice) * self.scale
        if self.scale > 1:
            play.result(f"× {self.scale} for the inertialess drive = {thrust} cm")
        return thrust

    def __str__(self) -> str:
        return f"{self.dice}D6{f' × {self.scale}' if self.scale > 1 else ''}" if self.dice else str(self.rolled)


def thrust_of(ships: Iterable[Ship]) -> Thrust:
    """Ships that go All Ahead Full together make one roll, on the dice of the weakest."""
    each = (Thrust(ship.stats.thrust, 10 if ship.has("inertialess") else 1) for ship in ships)
    return min(each, key=lambda thrust: thrust.best)


def move_sum(ship: Ship, thrust: int, blast_markers: bool = False) -> str:
    """Such as `speed 15 (20, −5 crippled) + thrust 14 = 29 cm`."""
    speed = ship.speed(blast_markers)
    penalties = ", ".join(f"{signed(amount)} {reason}" for amount, reason in ship.slowed_by(blast_markers))
    working = f" ({ship.stats.speed}, {penalties})" if penalties else ""
    return f"speed {speed}{working} + thrust {thrust} = {speed + thrust} cm"
