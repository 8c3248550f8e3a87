"""A ship in a battle, and what else a battle remembers."""

from collections import Counter
from typing import NamedTuple

from bot.rules.bfg.ordnance import Ordnance
from bot.rules.bfg.stats import SIZES, ShipClass, Trait
from bot.rules.bfg.tables import CRITICALS, Fate
from bot.rules.bfg.weapons import Arc, Kind
from bot.rules.core import Game, Model, Modifier, Play, Refusal, Stamp
from bot.rules.core.table.geometry import Point, range_between
from bot.rules.core.table.tabletop import Placed

BRIDGE_PENALTY = 3
MAX_LEADERSHIP = 10
MAX_DISTANCE = 1000
LINK = 15  # cm between neighbours in a squadron
SMALL_BASE, LARGE_BASE = 1.6, 3.0  # radii


def half(amount: int) -> int:
    """Halving rounds up."""
    return (amount + 1) // 2


class Shot(NamedTuple):
    """A kind of gun that has fired at a target this turn, and the arc that the target was put in."""

    target: int
    kind: Kind
    arc: Arc


class HalfSalvo(NamedTuple):
    """The torpedoes `left` of a salvo that was split, and where its first part was sent."""

    left: int
    heading: int
    target: int | None


class Ship(Placed):
    """A ship or a defence.

    `original` is its class as printed, kept only once `stats` differ from it. `leadership` is the crew's, before
    damage; 0 until it is rolled. `braced_until` is the game turn whose own End phase lifts Brace. `shared_thrust`
    is the roll of a squadron-mate's normal ram, with which this ship may ram too. `fired` indexes `stats.weapons`.
    `brace_failed` is the id of the phase in which a Brace order last failed, and the entry. `blast_markers`
    are those that a player has said touch its base; `shields_down` counts the shields hit since it last moved.

    The fields from `last_move` on are kept only on a table, where the bot also counts `blast_markers`.
    """

    side: int
    stats: ShipClass
    original: ShipClass | None = None
    hits: int
    leadership: int
    fate: Fate | None = None
    criticals: tuple[str, ...] = ()
    squadron: str | None = None
    flagship: bool = False
    blast_markers: int = 0
    shields_down: int = 0
    order: str | None = None
    ordered: Stamp | None = None
    shared_thrust: int | None = None
    braced_until: int | None = None
    brace_failed: tuple[int, int] | None = None
    fired: tuple[int, ...] = ()
    last_fired: Stamp | None = None
    priority_failed: Stamp | None = None
    moved: float = 0
    pushed: float = 0

    last_move: Stamp | None = None
    travelled: float | None = None  # in its own last move
    thrust_rolled: int = 0
    met: tuple[str, ...] = ()  # the hazards of its present move, so far
    lag: float = 0  # what asteroids take off the rest of that move
    stayed: Stamp | None = None  # when it failed to disengage
    priority_passed: Stamp | None = None
    shots: tuple[Shot, ...] = ()
    spare: dict[int, int] = {}  # by slot, the strength left in a weapon that fired in part
    emptied: tuple[Kind, ...] = ()
    half_salvo: HalfSalvo | None = None
    turrets_on: tuple[str, str] | None = None  # a phase, and what its turrets fire at in it
    turrets_for: str | None = None  # what they are reserved for
    boarding: int | None = None
    grappled: bool = False
    teleporting: int | None = None
    began_with: int | None = None  # the hits that it brought to the battle

    @property
    def base(self) -> float:
        """Its radius: the smallest that the rules allow (G4)."""
        return LARGE_BASE if self.stats.shields >= 3 or self.stats.hits >= 11 else SMALL_BASE

    def is_mate_of(self, other: "Ship") -> bool:
        return self.squadron is not None and (self.side, self.squadron) == (other.side, other.squadron)

    def has(self, trait: Trait) -> bool:
        return trait in self.stats.traits

    @property
    def in_play(self) -> bool:
        return self.fate is None

    @property
    def is_hulk(self) -> bool:
        return self.fate in {"drifting-hulk", "blazing-hulk"}

    @property
    def on_table(self) -> bool:
        return self.in_play or self.is_hulk

    @property
    def crippled(self) -> bool:
        return self.hits * 2 <= self.stats.hits

    @property
    def braced(self) -> bool:
        return self.braced_until is not None

    @property
    def status(self) -> str:
        return self.fate or ("crippled" if self.crippled else "active")

    @property
    def condition(self) -> str:
        """The status, to follow "is"."""
        return f"a {self.status.replace('-', ' ')}" if self.is_hulk else self.status

    @property
    def squadron_title(self) -> str:
        """What to call the squadron in a sentence."""
        name = self.squadron or self.name
        return name if "squadron" in name.casefold() else f"{name} squadron"

    @property
    def size_step(self) -> int:
        return SIZES.index(self.stats.size)

    @property
    def is_defence(self) -> bool:
        return self.stats.size == "defence"

    @property
    def bridge_penalty(self) -> int:
        return BRIDGE_PENALTY if "bridge" in self.criticals else 0

    @property
    def present_leadership(self) -> int:
        return min(max(self.leadership - self.bridge_penalty, 1), MAX_LEADERSHIP)

    @property
    def shields(self) -> int:
        """The present shield rating, before hits or blast markers take any down."""
        if not self.hits or "shields" in self.criticals:
            return 0
        rating = half(self.stats.shields) if self.crippled else self.stats.shields
        return half(rating) if "reactors" in self.criticals else rating

    @property
    def shields_up(self) -> int:
        return max(self.shields - self.blast_markers - self.shields_down, 0)

    def slowed_by(self, blast_markers: bool = False) -> list[Modifier]:
        """On a table, markers touched at the start slow a ship like any others that it meets (G9)."""
        penalties = []
        if self.crippled:
            penalties.append(Modifier(-5, "crippled"))
        if "thrusters" in self.criticals:
            penalties.append(Modifier(-10, "thrusters"))
        if blast_markers or (self.blast_markers and not self.pose):
            penalties.append(Modifier(-5, "blast markers"))
        return penalties

    def speed(self, blast_markers: bool = False) -> int:
        return max(self.stats.speed + sum(penalty.amount for penalty in self.slowed_by(blast_markers)), 0)

    @property
    def repairable(self) -> list[str]:
        """The criticals that damage control can mend, most urgent first."""
        mendable = (key for key, critical in CRITICALS.items() if critical.lasts == "until-repaired")
        return [key for key in mendable for _ in range(self.criticals.count(key))]

    @property
    def criticals_text(self) -> str:
        if not self.criticals:
            return ""
        return ", ".join(key if count == 1 else f"{key} ×{count}" for key, count in Counter(self.criticals).items())


class Blast(Model):
    """An explosion. `caught` has the entry that settled each ship's share; `touching` is a ship in base contact."""

    source: int
    strength: int
    radius: int
    turn: int
    caught: dict[int, int] = {}
    touching: int | None = None


class Fleets(Model):
    """By side: commander re-rolls left, and the last failed command check. By source: recent explosions.

    The fields from `markers` on are kept only on a table.
    """

    rerolls: dict[int, int] = {}
    failed_check: dict[int, Stamp] = {}
    blasts: dict[int, Blast] = {}

    markers: tuple[Point, ...] = ()  # oldest first
    to_clear: tuple[Point, ...] = ()  # those that the active side wants removed first
    ordnance: dict[int, Ordnance] = {}
    exploding: tuple[int, ...] = ()  # the wrecks whose blasts have yet to find their victims
    asteroid_hits: dict[str, int] = {}
    last_call: int | None = None  # the side whose reserves come on in this Movement phase, or never


GothicGame = Game[Ship, Fleets]
GothicPlay = Play[Ship, Fleets]


def members(game: GothicGame, ship: Ship) -> list[Ship]:
    """The ship, then the rest of its squadron that is still in the fight."""
    if ship.squadron is None:
        return [ship]
    mates = (mate for mate in game.of_side(ship.side) if mate.squadron == ship.squadron and mate.id != ship.id)
    return [ship, *(mate for mate in mates if mate.in_play)]


def squadron_of(game: GothicGame, ship: Ship) -> list[Ship]:
    """The ship, then the members that act with it: on a table, those in formation (G37)."""
    ships = members(game, ship)
    if ship.pose is None or len(ships) == 1:
        return ships
    placed = sorted((each for each in ships if each.pose), key=lambda each: each.id)
    largest = max((_chain(each, placed) for each in placed), key=len)
    return [each for each in ships if each.id in largest] if ship.id in largest else [ship]


def _chain(first: Ship, ships: list[Ship]) -> set[int]:
    linked, reached = {first.id}, [first]
    while reached:
        at = reached.pop().at
        near = [each for each in ships if each.id not in linked and range_between(at, each.at) <= LINK]
        linked.update(each.id for each in near)
        reached += near
    return linked


def clear_base(play: GothicPlay, ship: Ship) -> Ship:
    """A ship that has moved, or is wrecked, is rid of its blast markers. On a table they stay where they are."""
    return play[ship.id] if ship.pose else play.change(ship, blast_markers=0, shields_down=0)


def fighting(play: GothicPlay, *ships: int) -> bool:
    """Whether these ships are all still in the fight. A step that has waited on a prompt cannot assume so."""
    return all(ship in play.game.units and play[ship].in_play for ship in ships)


def require_in_play(ship: Ship) -> Ship:
    if not ship.in_play:
        raise Refusal(f"{ship.name} is {ship.condition}. Choose a ship that is still in the fight.", "BFG7")
    return ship


def require_on_table(ship: Ship) -> Ship:
    if not ship.on_table:
        raise Refusal(f"{ship.name} is {ship.condition}. Choose a ship that is still on the table.", "BFG7")
    return ship


def measured(distance: float) -> float:
    """A distance that a player stated, to the millimetre."""
    if not 0 <= distance <= MAX_DISTANCE:
        raise Refusal(f"Give the distance in cm, from 0 to {MAX_DISTANCE}.")
    return round(distance, 1)


def any_class(kind: ShipClass) -> bool:
    return True


def is_fighting(ship: Ship) -> bool:
    return ship.in_play


def is_on_table(ship: Ship) -> bool:
    return ship.on_table
