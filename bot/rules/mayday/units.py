"""Ships, missiles and bodies, and how to find them."""

from collections.abc import Callable, Iterator
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from bot.rules.core import Game, Hex, Model, Option, Play, Refusal, Stamp, Unit, Units, bonus
from bot.rules.mayday.classes import Config, ShipClass
from bot.rules.mayday.crew import Hand

Status = Literal["active", "carried", "derelict", "jumped", "surrendered", "destroyed"]
Stance = Literal["aggressive", "evading", "screening", "fleeing"]
BodyKind = Literal["asteroid", "planet", "derelict"]
STILL = Hex()
_ON_MAP = frozenset({"active", "derelict"})
_G_CAPS = {"B": 3, "C": 1}
_ABSENCES = {
    "carried": "is aboard its carrier",
    "jumped": "has jumped away",
    "surrendered": "has surrendered",
    "destroyed": "is destroyed",
}


class Attempt(Stamp):
    """A roll that may be made once a turn, and how it went."""

    passed: bool = False


class Mover(Unit):
    """Anything with a place on the map. On bands, a place is `Hex(band, 0)`. `moved` is the turn of its last move."""

    at: Hex
    velocity: Hex = STILL
    past: Hex | None = None
    moved: int = 0
    status: Status = "active"

    @property
    def on_map(self) -> bool:
        return self.status in _ON_MAP


class Ship(Mover):
    """A starship or small craft.

    `printed` is its class, kept only if `design` differs from it. `maneuver`, `jump` and `weapons` are false once
    disabled. `leader` is the ship whose group it has joined, and `screens` the ship that it shields. A `prize` is
    what the other side has come for. `shot_by` has the ships that fired on its group in the turn `shot_in`.
    """

    kind: Literal["ship"] = "ship"
    side: int
    design: ShipClass
    printed: ShipClass | None = None
    pilot: Hand = Hand()
    gunner: Hand = Hand()
    engineer: Hand = Hand()
    astrogator: Hand = Hand()
    tactics: int = 0
    prize: bool = False

    config: Config
    degraded: bool = False
    decompressed: bool = False
    maneuver: bool = True
    jump: bool = True
    weapons: bool = True

    leader: int | None = None
    carrier: int | None = None
    stance: Stance | None = None
    stance_turn: int = 0
    screens: int | None = None

    boost: Attempt | None = None
    shot: Attempt | None = None
    return_shot: Attempt | None = None
    jump_try: Attempt | None = None
    shot_by: tuple[int, ...] = ()
    shot_in: int = 0
    launched: int = 0
    missile_turn: int = 0
    missiles_fired: int = 0

    @property
    def group(self) -> int:
        return self.id if self.leader is None else self.leader

    @property
    def g(self) -> int:
        """The thrust that it has now. A hull's limit binds only once damage has brought it to that shape."""
        if not self.maneuver:
            return 0
        return min(self.design.g, _G_CAPS.get(self.config, self.design.g)) if self.degraded else self.design.g

    @property
    def armed(self) -> bool:
        return self.weapons and self.design.armed

    @property
    def can_jump(self) -> bool:
        return self.jump and self.design.jumps

    @property
    def afloat(self) -> Status:
        """The status that its damage gives it while it is on the map. One built with no drive has only guns to lose."""
        working = self.armed or (self.maneuver and (self.design.g > 0 or self.weapons))
        return "active" if working else "derelict"


class Missile(Mover):
    """A homing missile. `gap` is how far it was from its target after its last move."""

    kind: Literal["missile"] = "missile"
    side: int
    target: int | None
    fuel: int
    launched: int
    gap: int


class Body(Mover):
    """Scenery, on a fixed vector. No ship jumps within `jump_limit` of it."""

    kind: BodyKind
    jump_limit: int | None = None


class Extra(Model):
    """Mayday keeps all that it must remember on its units."""


Piece: TypeAlias = Annotated[Ship | Missile | Body, Field(discriminator="kind")]
Target: TypeAlias = Ship | Missile
MaydayGame: TypeAlias = Game[Piece, Extra]
MaydayPlay: TypeAlias = Play[Piece, Extra]


def ships(game: MaydayGame, side: int | None = None) -> Iterator[Ship]:
    """The ships of one side or of both, lost ones too."""
    return (unit for unit in game.units.values() if unit.kind == "ship" and side in (None, unit.side))


def flying(game: MaydayGame, side: int | None = None) -> Iterator[Ship]:
    """The ships that are on the map."""
    return (u for u in game.units.values() if u.kind == "ship" and u.status in _ON_MAP and side in (None, u.side))


def in_flight(game: MaydayGame, side: int | None = None) -> Iterator[Missile]:
    return (u for u in game.units.values() if u.kind == "missile" and u.on_map and side in (None, u.side))


def bodies(game: MaydayGame) -> Iterator[Body]:
    return (unit for unit in game.units.values() if type(unit) is Body)


def ship_by_id(game: MaydayGame, unit_id: int) -> Ship:
    if not isinstance(ship := game.units[unit_id], Ship):
        raise TypeError(f"{ship.name} is not a ship")
    return ship


def other_side(side: int) -> int:
    return 1 - side


def record(play: MaydayPlay, passed: bool) -> Attempt:
    return Attempt(turn=play.game.turn, entry=play.context.serial, passed=passed)


def as_ship(unit: Piece) -> Ship:
    if not isinstance(unit, Ship):
        advice = "It steers and attacks by itself" if isinstance(unit, Missile) else "It only drifts"
        raise Refusal(f"{unit.name} is not a ship. {advice}; name a ship or small craft.", "MD1")
    return unit


def require_on_map(unit: Mover) -> None:
    if not unit.on_map:
        raise Refusal(f"{unit.name} {_ABSENCES[unit.status]}. Name one that is on the map.", "M47")


def own_ship(play: MaydayPlay, typed: str, *phases: str) -> Ship:
    """The named ship, which must be the actor's, on the map, and free to act in one of these phases."""
    ship = as_ship(play.own(typed))
    play.require_phase(ship.side, *phases)
    require_on_map(ship)
    return ship


def require_friend(ship: Ship, unit: Piece) -> Ship:
    friend = as_ship(unit)
    if friend.side != ship.side:
        raise Refusal(f"{friend.name} is not on the side of {ship.name}. Name a friendly ship.", "MD1")
    require_on_map(friend)
    return friend


def require_enemy(ship: Ship, unit: Piece) -> Target:
    if isinstance(unit, Body) or unit.side == ship.side:
        raise Refusal(f"{unit.name} is not an enemy of {ship.name}. Name one of the other side's units.", "M17")
    require_on_map(unit)
    return unit


def just_launched(game: MaydayGame, unit: Target) -> bool:
    return unit.launched >= game.turn


def require_ready(game: MaydayGame, ship: Ship) -> None:
    if just_launched(game, ship):
        raise Refusal(f"{ship.name} has only just been launched. It can act from the next turn.", "M39")


def is_flying(unit: Piece) -> bool:
    return unit.kind == "ship" and unit.on_map


def own_ships(fit: Callable[[Ship], object] = lambda ship: True) -> Units:
    return Units("own", lambda unit: is_flying(unit) and fit(unit), classes=lambda design: True)


OwnGroup = Annotated[str, Option("Any ship of the group", own_ships())]
Ease = Annotated[int, bonus("Added to the target number")]
