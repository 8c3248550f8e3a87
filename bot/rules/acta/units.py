"""Ships, stations and flights in a battle, and what follows from their state."""

from collections.abc import Iterator
from typing import Annotated, Literal

from bot.rules.acta.classes import CraftClass
from bot.rules.acta.table.orders import Mission, Order
from bot.rules.acta.tables import Effect, Status
from bot.rules.acta.traits import Rated, Trait, by_name, rated
from bot.rules.core import Game, Model, Modifier, Option, Play, Units, bonus
from bot.rules.core.table.tabletop import Placed
from bot.rules.core.table_chart import TerrainKind

Dance = Literal["none", "dancing", "failed", "blocked"]
Aid = Literal["lock", "re-roll"]
Special = Literal[
    "all-power",
    "all-stop",
    "pivot",
    "come-about",
    "all-hands",
    "concentrate",
    "intensify",
    "run-silent",
    "scramble",
    "track",
]
MOVE = "move"  # what a craft uses up by moving on a table
SCOUTING = "scouting"  # what a Scout uses up for the turn
INITIATIVE, MOVEMENT, ATTACK, END = "initiative", "movement", "attack", "end"
_OFF_WHEN_CRIPPLED = {Trait.INTERCEPTORS, Trait.SHIELDS, Trait.COMMAND, Trait.FLEET_CARRIER}
_NEVER_LOST = {Trait.LUMBERING, Trait.SPACE_STATION, Trait.IMMOBILE, Trait.SM}


class Critical(Model):
    """A critical hit that a ship carries, with the traits and weapons that it put out of action."""

    name: str
    turn: int
    effect: Effect
    permanent: bool = False
    traits: tuple[str, ...] = ()
    weapons: tuple[str, ...] = ()


class Lock(Model):
    """An attacker that has got past a craft's Stealth, which helps its allies to. A mine's lock is not `rolled`."""

    attacker: int
    side: int | None
    rolled: bool = True


class Screen(Model):
    """Some Interceptor `dice`, how many have `failed`, and how many hits they have tried to stop."""

    dice: int
    failed: int = 0
    tries: int = 0


class Sighting(Model):
    """The help that a side's Scout gives against a craft. A re-roll is `used` by one weapon."""

    side: int | None
    aid: Aid
    used: bool = False


class ThisTurn(Model):
    """All that a craft forgets when the turn ends. Fields named `…_entry` point at the roll that used something up.

    `screens` are the Interceptor dice that a station has given to each attacker. `hindered_for` is the ship for
    which an escort has given a dancer −1. `named` is the target of its Special `action`, and `unmended` are the
    criticals that it has failed to repair. `beamed` has each Beam's targets.
    """

    attempt_entry: int | None = None
    fire_entry: int | None = None
    dogfight_entry: int | None = None
    anti_fighter_entry: int | None = None
    repair_entry: int | None = None
    dice_fired: dict[str, int] = {}
    anti_fighter_fired: int = 0
    interceptors_failed: int = 0
    interceptions: int = 0
    screens: dict[int, Screen] = {}
    locks: tuple[Lock, ...] = ()
    sightings: tuple[Sighting, ...] = ()
    engaged: int | None = None
    fought: tuple[int, ...] = ()
    attack_lost: bool = False
    met_stated_escort: bool = False
    escort_spent: bool = False
    hindered_for: int | None = None
    blast_doors: bool = False
    stationary: bool = False
    action: Special | None = None
    action_failed: bool = False
    named: int | None = None
    unmended: tuple[Critical, ...] = ()
    beamed: dict[str, tuple[int, ...]] = {}
    launches: int = 0


class Wreck(Model):
    """What is known of a ship's end.

    `fuse` is the turn in which a delayed explosion comes. `danced` were dancing on it when it was stricken, and `close`
    when it blew up. `blasted` have taken its blast, which can no longer be resolved once `turns_ended` is 2.
    """

    crashed: bool = False
    fuse: int = 0
    danced: tuple[int, ...] = ()
    close: tuple[int, ...] = ()
    blasted: tuple[int, ...] = ()
    turns_ended: int = 0

    @property
    def is_fresh(self) -> bool:
        return self.turns_ended < 2


class Craft(Placed):
    """A ship, station or flight.

    `altered` names the stats that differ from its class. `contact` is the ship that it touches, and `contact_order`
    says who touched first. `foes` are the flights that it is locked with. `last_fired` has a turn for each weapon.
    `allotment` is the most Interceptor dice that a station gives to one attacker. It `halted` if it stopped last turn.
    On a table it is `inside` some kinds of terrain, `launched` has the class of each empty berth, and a flight that
    has landed is `aboard` a ship. A `carried` flight came with its ship, and is no part of a fleet's list.
    """

    stats: CraftClass
    altered: tuple[str, ...] = ()
    cq: int
    damage: int | None = None
    crew: int | None = None
    shields: int = 0
    fate: Status = "active"
    crippled: bool = False
    criticals: tuple[Critical, ...] = ()
    lost_traits: tuple[str, ...] = ()
    last_fired: dict[str, int] = {}
    dance: Dance = "none"
    contact: int | None = None
    contact_order: int = 0
    escorting: int | None = None
    allotment: int | None = None
    foes: tuple[int, ...] = ()
    turn: ThisTurn = ThisTurn()
    wreck: Wreck = Wreck()
    halted: bool = False
    inside: tuple[TerrainKind, ...] = ()
    mission: Mission | None = None
    launched: tuple[str, ...] = ()
    aboard: int | None = None
    carried: bool = False

    def acts(self, *actions: Special) -> bool:
        """Whether it has the good of one of these Special Actions."""
        return self.turn.action in actions and not self.turn.action_failed and self.barred is None

    @property
    def speed(self) -> float:
        speed = self.stats.speed / (2 if self.crippled else 1)
        return max(speed - max((effect.speed for effect in self.effects), default=0), 0)

    @property
    def turns(self) -> str:
        """Its turn rating as it now stands."""
        count = self.stats.turns.partition("/")[0]
        if not self.crippled or count == "0":
            return self.stats.turns
        return f"{max(int(count) - 1, 1)}/45" if count.isdecimal() else "2/45"

    @property
    def crew_modifiers(self) -> tuple[Modifier, ...]:
        """What it adds to a Crew Quality check."""
        return Modifier(self.cq, "Crew Quality"), *([Modifier(-1, "dust")] if "cloud" in self.inside else [])

    @property
    def stealth(self) -> int:
        """Its own Stealth, or the best that terrain or running silent makes of it; 0 for none."""
        own = self.score(Trait.STEALTH)
        return max(
            own,
            min(max(own + 1, 4), 6) if self.acts("run-silent") else 0,
            (own + 2 if own else 3) if "asteroids" in self.inside else 0,
            (own + 1 if own else 2) if "cloud" in self.inside else 0,
        )

    @property
    def is_flight(self) -> bool:
        return self.stats.kind == "flight"

    @property
    def is_station(self) -> bool:
        return self.stats.kind == "station"

    @property
    def effects(self) -> list[Effect]:
        return [critical.effect for critical in self.criticals]

    @property
    def status(self) -> Status:
        if self.fate != "active" or self.is_station:
            return self.fate
        return "adrift" if self.crew == 0 or any(effect.adrift for effect in self.effects) else "active"

    @property
    def is_adrift(self) -> bool:
        return self.status in ("adrift", "exploding")

    @property
    def is_stricken(self) -> bool:
        """Whether it is wrecked or destroyed."""
        return self.damage == 0 or self.fate in ("hulk", "exploding", "destroyed")

    @property
    def is_lost(self) -> bool:
        """Whether it counts as destroyed. One that has withdrawn is out of the fight, but not lost."""
        return self.is_stricken or self.crew == 0

    @property
    def can_be_attacked(self) -> bool:
        return not (self.is_stricken or self.is_gone)

    @property
    def is_gone(self) -> bool:
        return self.fate in ("destroyed", "withdrawn")

    @property
    def is_hulk_or_gone(self) -> bool:
        """Whether it can no longer move, or be danced on."""
        return self.fate == "hulk" or self.is_gone

    @property
    def thresholds_passed(self) -> int:
        """How many of its Damage thresholds it is at or below. Only a station has two."""
        heavy = self.stats.damage.heavy if self.stats.damage else None
        return self.crippled + (heavy is not None and (self.damage or 0) <= heavy)

    @property
    def interceptors(self) -> int:
        """A station's halve at each threshold. A crippled ship has none."""
        return self.score(Trait.INTERCEPTORS) >> (self.thresholds_passed if self.is_station else 0)

    @property
    def in_play(self) -> bool:
        return not (self.is_lost or self.is_gone)

    @property
    def condition(self) -> str:
        """Its status as it reads after "is"."""
        if self.is_gone:
            return self.fate
        if self.is_stricken:
            return {"hulk": "a hulk", "exploding": "about to explode"}.get(self.fate, "stricken and adrift")
        return "without a crew" if self.crew == 0 else self.status

    @property
    def skeleton_crew(self) -> bool:
        return self.stats.crew is not None and (self.crew or 0) <= self.stats.crew.threshold

    @property
    def short_handed(self) -> bool:
        """Whether it suffers for a skeleton crew, which a Flight Computer makes up for."""
        return self.skeleton_crew and not self.has(Trait.FLIGHT_COMPUTER)

    @property
    def super_manoeuvrable(self) -> bool:
        return (self.stats.turns == "SM" or self.has(Trait.SM)) and not self.crippled

    @property
    def traits(self) -> list[Rated]:
        """The traits that it has not lost."""
        return [trait for trait in map(rated, self.stats.traits) if not self._has_lost(trait.name)]

    def _has_lost(self, name: str) -> bool:
        return name in self.lost_traits or any(name in critical.traits for critical in self.criticals)

    @property
    def losable_traits(self) -> list[str]:
        return [trait.name for trait in self.traits if trait.name not in _NEVER_LOST]

    @property
    def weapons_out(self) -> set[str]:
        return {label for critical in self.criticals for label in critical.weapons}

    def working(self, name: Trait) -> Rated | None:
        """That trait, if it has it and it works."""
        if (found := by_name(self.stats.traits).get(name)) is None or self._has_lost(name):
            return None
        if name in _OFF_WHEN_CRIPPLED and self.crippled and not self.is_station:
            return None
        if name not in (Trait.COMMAND, Trait.FLEET_CARRIER):
            return found
        return None if (self.short_handed if name == Trait.COMMAND else self.skeleton_crew) else found

    def has(self, name: Trait) -> bool:
        return self.working(name) is not None

    def score(self, name: Trait) -> int:
        return trait.score if (trait := self.working(name)) else 0

    @property
    def dodge(self) -> int:
        """The roll that it needs to dodge, or 0 if it cannot."""
        still = self.is_adrift or self.is_stricken or self.is_station or self.turn.stationary
        return 0 if still or self.has(Trait.IMMOBILE) else self.score(Trait.DODGE)

    @property
    def anti_fighter_dice(self) -> int:
        """The Anti-Fighter dice that it has left this turn."""
        dice = self.score(Trait.ADVANCED_ANTI_FIGHTER) or self.score(Trait.ANTI_FIGHTER)
        dice *= 2 if self.acts("intensify") else 1
        return max(dice - self.turn.anti_fighter_fired, 0) if self.in_play else 0

    @property
    def barred(self) -> str | None:
        """Why it can take no Special Action, if that is so."""
        if not self.in_play or self.is_adrift:
            return f"it is {self.condition}"
        if self.short_handed:
            return "it has a skeleton crew"
        return next((f"of its critical, {hit.name}" for hit in self.criticals if hit.effect.no_actions), None)


class Initiative(Model):
    """Each side's standing bonus, who won this turn, who moves `first`, and who is `up` since log entry `handed`."""

    bonuses: dict[int, int] = {}
    winner: int | None = None
    first: int | None = None
    up: int | None = None
    handed: int = 0
    flights_last: bool = False


class Extra(Model):
    """What the battle remembers besides its craft. `contacts` counts them, so that their order is known.

    `orders` are sealed until they are `revealed`.
    """

    initiative: Initiative = Initiative()
    contacts: int = 0
    orders: tuple[Order, ...] = ()
    revealed: bool = False


ActaGame = Game[Craft, Extra]
ActaPlay = Play[Craft, Extra]


def note(play: ActaPlay, craft: Craft, **changes: object) -> Craft:
    """Record something that lasts until the turn ends."""
    return play.change(craft, turn=play[craft.id].turn.but(**changes))


def note_wreck(play: ActaPlay, craft: Craft, **changes: object) -> Craft:
    return play.change(craft, wreck=play[craft.id].wreck.but(**changes))


def touching(game: ActaGame, ship: Craft) -> list[Craft]:
    """The craft that went in against this ship and are still there, in the order that they made contact."""
    return sorted((craft for craft in game.units.values() if craft.contact == ship.id), key=lambda c: c.contact_order)


def dancers_on(game: ActaGame, ship: Craft) -> list[Craft]:
    return [craft for craft in touching(game, ship) if craft.dance == "dancing"]


def escorts_of(game: ActaGame, ship: Craft) -> Iterator[Craft]:
    return (craft for craft in game.units.values() if craft.escorting == ship.id)


def free_escorts(game: ActaGame, ship: Craft) -> list[Craft]:
    """The close escorts that are not used up, in a dogfight, or left against a hull."""
    escorts = escorts_of(game, ship)
    return [flight for flight in escorts if not (flight.foes or flight.turn.escort_spent) and flight.dance == "none"]


def escorts_against(game: ActaGame, dancer: Craft, ship: Craft) -> list[Craft]:
    """Those that meet a dancer. Ships move before flights, so no escort can hinder ships at two places in a turn."""
    free = free_escorts(game, ship)
    return free if dancer.is_flight else [flight for flight in free if flight.turn.hindered_for in (None, ship.id)]


def special_action_taken(game: ActaGame, craft: Craft) -> str | None:
    """What a craft has spent this turn's Special Action on, if anything."""
    taken = {
        "close blast doors": craft.turn.blast_doors,
        "skin dance": craft.turn.attempt_entry is not None or craft.dance != "none",
        "scout": game.spent(craft, SCOUTING),
        f"try {craft.turn.action}": craft.turn.action,
    }
    return next((f"it has used this turn's to {what}" for what, used in taken.items() if used), None)


def sighting_of(attacker: Craft, target: Craft, aid: Aid) -> Sighting | None:
    return next((seen for seen in target.turn.sightings if (seen.side, seen.aid) == (attacker.side, aid)), None)


def host_of(game: ActaGame, craft: Craft) -> Craft | None:
    """The ship on which this craft is skin dancing."""
    return game.units[craft.contact] if craft.dance == "dancing" and craft.contact is not None else None


def by_sides(game: ActaGame) -> bool:
    """Whether each side moves all its ships at once, and files its fire (AT3)."""
    return game.table is not None and game.strict and game.settings["activation"] == "sides"


def is_fighting(craft: Craft) -> bool:
    return craft.in_play


def is_flying(craft: Craft) -> bool:
    return craft.is_flight and craft.in_play


def is_hull(craft: Craft) -> bool:
    return not craft.is_flight


def is_whole(craft: Craft) -> bool:
    return craft.can_be_attacked


OwnShip = Annotated[str, Option("Your ship", Units("own", is_hull))]
Ease = Annotated[int, bonus("Added to the roll; plus makes it easier")]
