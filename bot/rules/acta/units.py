"""Ships, stations and flights in a battle, and what follows from their state."""

from typing import Annotated, Literal

from bot.rules.acta.classes import CraftClass
from bot.rules.acta.records import Critical, Special, ThisTurn, Wreck
from bot.rules.acta.table.orders import Mission
from bot.rules.acta.tables import Effect, Status
from bot.rules.acta.traits import Rated, Trait, by_name, rated
from bot.rules.core import Modifier, Option, Units, bonus
from bot.rules.core.table.tabletop import Placed
from bot.rules.core.table_chart import TerrainKind

Dance = Literal["none", "dancing", "failed", "blocked"]
_OFF_WHEN_CRIPPLED = {Trait.INTERCEPTORS, Trait.SHIELDS, Trait.COMMAND, Trait.FLEET_CARRIER}
_NEVER_LOST = {Trait.LUMBERING, Trait.SPACE_STATION, Trait.IMMOBILE, Trait.SM}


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
