"""The state of a game: all that undo restores."""

from collections.abc import Iterator
from typing import Any, Generic, TypeVar

from bot.rules.core.model import Model
from bot.rules.core.names import fold, pick, unknown
from bot.rules.core.parties import Party, Player, whole_side
from bot.rules.core.procedure import Prompt
from bot.rules.core.table.state import Table

SETUP = "setup"
MAX_UNITS = 200
MAX_SIDES = 8
MAX_POINTS = 10_000


class Origin(Model):
    """Who brought a unit, and for which side. From a saved `fleet`: its `row`, and the sorties `seen` there."""

    owner: int
    side: int
    fleet: str | None = None
    row: str = ""
    seen: int = 0


class Removed(Model):
    """A unit that was taken out of the battle, as a row, so that its fleet still hears of it."""

    id: int
    side: int
    origin: Origin | None
    cells: dict[str, str]
    unhurt: bool = False


class Stamp(Model):
    """The turn in which something allowed once a turn was done, and the log entry that shows it."""

    turn: int
    entry: int


class Unit(Model):
    """Anything with a name on the table. One with no `side` is scenery; one with a `player` is theirs alone.

    `spent` has what it has used up for a turn, by any name: see `Play.spend` and `Game.spent`.
    """

    id: int
    name: str
    side: int | None
    player: Player | None = None
    spent: dict[str, Stamp] = {}
    origin: Origin | None = None

    @property
    def party(self) -> Party:
        if self.side is None:
            raise ValueError(f"{self.name} is on no side")
        return Party(side=self.side, player=self.player) if self.player else whole_side(self.side)


class UnitClass(Model):
    """The printed stats of a kind of unit. Units keep their own copy, so correcting a class alters no battle."""

    name: str


class Verdict(Model):
    """Why a battle is over, and who has won it: None for a draw. `score` is by side, and empty without points."""

    reason: str
    winner: int | None = None
    score: tuple[int, ...] = ()


S = TypeVar("S", bound=Stamp)
U = TypeVar("U", bound=Unit)
X = TypeVar("X", bound=Model)


class Game(Model, Generic[U, X]):
    """One game. `U` is its system's unit, and `X` whatever else that system must remember.

    `active` is the side whose turn it is, or None where all act together. `done` has the keys of the parties that
    have finished this phase, and `passing` the phase that each has asked to skip ahead to. `phase_id` is the log
    entry that began the phase, and `first_idle` has that of each side's first phase with nothing to do. `result` is
    kept from the moment that the battle is decided, and `verdict` is its reason. An older game may have only the
    reason, so read it with `System.result`. `table` is there if the bot holds one, and `first` is the side that starts.
    """

    sides: tuple[str, ...]
    settings: dict[str, str]
    extra: X
    strict: bool = True
    map: str | None = None
    table: Table | None = None
    first: int = 0
    scenario: str | None = None
    turn_limit: int | None = None
    turn: int = 1
    phase: str = SETUP
    phase_id: int = 0
    active: int | None = None
    done: tuple[str, ...] = ()
    passing: dict[str, str] = {}
    first_idle: dict[int, int] = {}
    conceded: tuple[int, ...] = ()
    verdict: str | None = None
    result: Verdict | None = None
    prompts: tuple[Prompt, ...] = ()
    removed: tuple[Removed, ...] = ()
    last_id: int = 0
    units: dict[int, U] = {}

    @property
    def playing(self) -> list[int]:
        """The sides that have not conceded, in order of play."""
        order = (*range(self.first, len(self.sides)), *range(self.first))
        return [side for side in order if side not in self.conceded]

    def plays_after(self, side: int, other: int) -> bool:
        """Whether one side's turn comes later in the game turn than another's."""
        return (side - self.first) % len(self.sides) > (other - self.first) % len(self.sides)

    @property
    def when(self) -> str:
        """Such as `Turn 2 · Navy · shooting`. A loose battle need never end its set-up, so that is not named."""
        if self.phase == SETUP and not self.strict:
            return f"Turn {self.turn}"
        side = [] if self.active is None else [self.sides[self.active]]
        phase = f"phase {self.phase}" if self.phase.isdigit() else self.phase
        return " · ".join([f"Turn {self.turn}", *side, phase])

    @property
    def setup_closed(self) -> bool:
        """Whether what belongs in set-up now takes a GM. With loose phases it never does."""
        return self.strict and self.phase != SETUP

    @property
    def out_of_time(self) -> bool:
        return self.turn_limit is not None and self.turn > self.turn_limit

    def this_turn(self, stamp: S | None) -> S | None:
        """The stamp, if it is from the present turn."""
        return stamp if stamp and stamp.turn == self.turn else None

    def spent(self, unit: Unit, what: str) -> Stamp | None:
        """When the unit used that up, if it was in the present turn."""
        return self.this_turn(unit.spent.get(what))

    def of_side(self, side: int | None) -> Iterator[U]:
        return (unit for unit in self.units.values() if unit.side == side)

    def named(self, typed: str) -> U | None:
        for unit in self.units.values():  # most names come from a menu, and need no folding
            if unit.name == typed:
                return unit
        key = fold(typed)
        for unit in self.units.values():
            if fold(unit.name) == key:
                return unit
        return None

    def find(self, typed: str) -> U:
        """The unit with that name, or a refusal that lists the candidates."""
        if (unit := self.named(typed)) is None:
            raise unknown(typed, (unit.name for unit in self.units.values()), "unit")
        return unit

    def find_side(self, typed: str) -> int:
        return pick(typed, {name: side for side, name in enumerate(self.sides)}, "side")

    def name_of(self, party: Party) -> str:
        side = self.sides[party.side]
        return f"{party.player.name} ({side})" if party.player else side

    def unit_name(self, unit_id: int | None) -> str | None:
        return None if unit_id is None else self.units[unit_id].name

    def holding(self, unit: Unit) -> Prompt | None:
        """The open prompt that this unit is in."""
        for prompt in self.prompts:
            if unit.id in prompt.units:
                return prompt
        return None


AnyGame = Game[Any, Any]
