"""Salvoes and waves, which exist only on a table that the bot holds."""

from collections import Counter
from math import sqrt
from typing import Literal, NamedTuple

from bot.rules.core import Model, listed
from bot.rules.core.table.geometry import Point, Pose

Craft = Literal["fighters", "thunderhawks", "fighta-bommas", "bombers", "assault boats"]
Mission = Literal["strike", "intercept", "patrol", "go", "hold"]

TORPEDO_SPEED = 30
HALF_SALVO = 1.25


class CraftSheet(NamedTuple):
    """Its speed, whether it fights other ordnance, and whether it attacks ships."""

    speed: int
    fights: bool
    strikes: bool


# In the order in which a wave loses them.
CRAFT: dict[Craft, CraftSheet] = {
    "fighters": CraftSheet(30, fights=True, strikes=False),
    "thunderhawks": CraftSheet(20, fights=True, strikes=True),
    "fighta-bommas": CraftSheet(25, fights=True, strikes=True),
    "bombers": CraftSheet(20, fights=False, strikes=True),
    "assault boats": CraftSheet(30, fights=False, strikes=True),
}


class Ordnance(Model):
    """A salvo of so many `torpedoes`, or a wave with one entry in `craft` for each squadron.

    A salvo passes over the ships that it has `struck`, and on its first flight those that it `spares`. A wave with no
    `mission` is waiting for one. `host` is the ship on whose base it patrols. `tested` says that it has had this
    move's roll for blast markers.
    """

    id: int
    name: str
    side: int
    at: Pose
    torpedoes: int = 0
    boarding: bool = False
    marines: bool = False
    craft: tuple[Craft, ...] = ()
    mission: Mission | None = None
    target: int | None = None
    via: tuple[Point, ...] = ()
    host: int | None = None
    struck: tuple[int, ...] = ()
    spares: tuple[int, ...] = ()
    flown: bool = False
    tested: bool = False
    saves: tuple[str, int] | None = None  # a phase, and how many of its Thunderhawks have been saved in it

    @property
    def strength(self) -> int:
        return self.torpedoes or len(self.craft)

    @property
    def speed(self) -> int:
        return min((CRAFT[kind].speed for kind in self.craft), default=TORPEDO_SPEED)

    @property
    def fights(self) -> bool:
        return any(CRAFT[kind].fights for kind in self.craft)

    @property
    def strikes(self) -> bool:
        return any(CRAFT[kind].strikes for kind in self.craft)

    @property
    def radius(self) -> float:
        """A wave is a disc, and a salvo a line with no thickness."""
        return sqrt(len(self.craft))

    @property
    def half_width(self) -> float:
        return HALF_SALVO if self.torpedoes else 0

    @property
    def outline(self) -> list[Point]:
        """The centres of the discs of that radius which cover it: for a salvo, points along its line."""
        steps = (-1, -0.5, 0, 0.5, 1) if self.torpedoes else (0,)
        return [self.at.at.moved(self.at.heading + 90, step * HALF_SALVO) for step in steps]

    @property
    def contents(self) -> str:
        if self.torpedoes:
            return f"strength {self.torpedoes}"
        return listed(f"{count} {kind[:-1] if count == 1 else kind}" for kind, count in Counter(self.craft).items())

    def less(self, lost: int) -> "Ordnance":
        return self.but(torpedoes=max(self.torpedoes - lost, 0), craft=self.craft[lost:])
