"""Starships, fighters, characters and mines."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal, TypeAlias, TypeVar

from pydantic import Field

from bot.rules.core import Game, Hex, Model, Party, Play, Unit, UnitClass

Skill = Literal["piloting", "combat", "engineering", "athletics"]
Profession = Literal["pilot", "marine", "engineer", "scientist"]
BayState = Literal["whole", "broken", "slagged"]
ShipStatus = Literal["active", "destroyed", "warped"]
FighterStatus = Literal["bay", "cargo", "flying", "docked", "destroyed"]
CrewStatus = Literal["active", "unconscious", "dead"]
Repeat = Literal["once", "until-passed", "every-phase"]

SEATS = 2
DEAD_AT = -6
SPECIALITY: dict[Profession | None, Skill] = {"pilot": "piloting", "marine": "combat", "engineer": "engineering"}
MOST_LEVEL, MOST_SKILL, MOST_BAYS, MOST_HP = 30, 20, 8, 99
# The least and most of every number that players type.
RANGES = {
    **dict.fromkeys(("speed", "ooc", "guns", "shields", "luck", "success"), (0, MOST_LEVEL)),
    **dict.fromkeys(("piloting", "combat", "engineering", "athletics", "helm"), (0, MOST_SKILL)),
    "size": (1, MOST_LEVEL),
    "bays": (0, MOST_BAYS),
    "hull_damage": (0, 9999),
    "damage": (0, 9),
    "hp": (-MOST_HP, MOST_HP),
    "max_hp": (1, MOST_HP),
}


class Use(Model):
    """When a limited thing was last done, as a phase's id or a round, and the log entry that did it.

    Phases that pass in one entry share an id, so `phase` tells them apart.
    """

    when: int
    entry: int
    phase: str | None = None

    def is_this_phase(self, game: "BayGame") -> bool:
        return self.when == game.phase_id and self.phase in (None, game.phase)


class Bay(Model):
    """A Fighter Bay module, the fighter that it `holds`, and what has been tried with it, by round."""

    state: BayState = "whole"
    holds: int | None = None
    used: dict[str, Use] = {}


class ShipClass(UnitClass):
    """As much of a starship's design as matters to fighters. `helm` is the Piloting of whoever dodges for it."""

    size: int = Field(5, ge=1, le=MOST_LEVEL)
    bays: int = Field(1, ge=0, le=MOST_BAYS)
    helm: int = Field(0, ge=0, le=MOST_SKILL)


class Ship(Unit):
    """A starship, seen from outside. `stats` is its class as printed, if it has one."""

    noun: ClassVar[str] = "starship"
    kind: Literal["ship"] = "ship"
    at: Hex
    stats: ShipClass | None = None
    size: int = 5
    helm: int = 0
    speed: int = 0
    ooc: int = 0
    guns: int = 0
    shields: int = 0
    hull_damage: int = 0
    bays: tuple[Bay, ...] = (Bay(),)
    status: ShipStatus = "active"

    def bay_of(self, fighter: Unit) -> int:
        return next(number for number, bay in enumerate(self.bays) if bay.holds == fighter.id)

    def free_bays(self) -> list[int]:
        """The empty bays, whole ones first."""
        empty = (number for number, bay in enumerate(self.bays) if bay.holds is None)
        return sorted(empty, key=lambda number: self.bays[number].state != "whole")

    def bay_name(self, number: int) -> str:
        return f"{self.name}'s bay {number + 1}" if len(self.bays) > 1 else f"{self.name}'s bay"


class Fighter(Unit):
    """A fighter. It is wherever its `ship` is or, with none, `at`. `seats` has its occupants in boarding order.

    `heading` is the step by which it last entered a hex.
    """

    noun: ClassVar[str] = "fighter"
    kind: Literal["fighter"] = "fighter"
    at: Hex
    ship: int | None = None
    status: FighterStatus = "flying"
    damage: int = 0
    seats: tuple[int, ...] = ()
    heading: Hex | None = None
    used: dict[str, Use] = {}


class Queued(Model):
    """Something that a character will do as soon as they can: a word of /fighter, and whatever it is aimed at.

    If that is a `unit`, its id is kept too, since its name can change.
    """

    verb: str
    target: str | None = None
    repeat: Repeat = "once"
    unit: int = 0

    def __str__(self) -> str:
        return " ".join(
            filter(
                None,
                [
                    self.verb.replace("-", " "),
                    self.target,
                    None if self.repeat == "once" else self.repeat.replace("-", " "),
                ],
            )
        )


class Crew(Unit):
    """A character: `aboard` a starship or a fighter or, with neither, spacewalking `at` a hex.

    `stood_down` is the `moment` at which they last left a fighter, or fell unconscious in one.
    """

    noun: ClassVar[str] = "character"
    kind: Literal["crew"] = "crew"
    at: Hex
    aboard: int | None = None
    piloting: int = 0
    combat: int = 0
    engineering: int = 0
    athletics: int = 0
    hp: int = 8
    max_hp: int = 8
    luck: int = 0
    max_luck: int = 0
    profession: Profession | None = None
    power_armour: bool = False
    status: CrewStatus = "active"
    acted: Use | None = None
    stood_down: tuple[int, int] | None = None
    queue: tuple[Queued, ...] = ()

    @property
    def seats_needed(self) -> int:
        return SEATS if self.power_armour else 1

    def skill(self, skill: Skill) -> int:
        level: int = getattr(self, skill)
        return level

    def rerolls(self, skill: Skill) -> bool:
        """Whether this character's profession gives a free re-roll in that skill."""
        return SPECIALITY.get(self.profession) == skill


class Mine(Unit):
    """A mine. It is on no side, and attacks any fighter that enters its hex."""

    noun: ClassVar[str] = "mine"
    kind: Literal["mine"] = "mine"
    at: Hex
    status: Literal["armed", "gone"] = "armed"


class Extra(Model):
    """The players who have asked to be waited for, and a scenario's goal. `castaway` is whom a rescue is for."""

    waited_for: tuple[Party, ...] = ()
    goal: Literal["raid", "rescue"] | None = None
    castaway: int | None = None


Piece: TypeAlias = Annotated[Ship | Fighter | Crew | Mine, Field(discriminator="kind")]
BayGame: TypeAlias = Game[Piece, Extra]
BayPlay: TypeAlias = Play[Piece, Extra]
P = TypeVar("P", Ship, Fighter, Crew, Mine)


def get(game: BayGame, unit_id: int | None, kind: type[P]) -> P:
    """The unit with that id, which is known to be of that kind."""
    unit = None if unit_id is None else game.units[unit_id]
    if not isinstance(unit, kind):
        raise TypeError(f"unit {unit_id} is not a {kind.noun}")
    return unit


def every(game: BayGame, kind: type[P]) -> Iterator[P]:
    # Not `isinstance`, which is several times slower when a pydantic model fails it.
    return (unit for unit in game.units.values() if type(unit) is kind)


def status_at(hp: int) -> CrewStatus:
    return "active" if hp > 0 else "unconscious" if hp > DEAD_AT else "dead"


def moment(game: BayGame) -> tuple[int, int]:
    """The phase, and how many have finished it."""
    return game.phase_id, len(game.done)


def has_acted(game: BayGame, crew: Crew) -> bool:
    return crew.acted is not None and crew.acted.is_this_phase(game)
