"""The workspace in which one action is played out."""

import itertools
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeVar

from bot.rules.core.checks import Modifier
from bot.rules.core.dice import Dice, NoDice
from bot.rules.core.fields import Field
from bot.rules.core.names import fold, pick, tidy, valid_name
from bot.rules.core.narrator import Narrator
from bot.rules.core.parties import Actor, Party
from bot.rules.core.procedure import Answers
from bot.rules.core.refusal import Refusal
from bot.rules.core.ruling import Tone
from bot.rules.core.standing import Standing
from bot.rules.core.state import MAX_UNITS, SETUP, Game, Stamp, U, Unit, UnitClass, X
from bot.rules.core.system import System
from bot.rules.core.table.tabletop import is_deploying, table_of
from bot.rules.core.words import listed

C = TypeVar("C", bound=UnitClass)
V = TypeVar("V", bound=Unit)

# Undo takes back the latest command with the answers since. Table talk leaves the game as it was.
ActionKind = Literal["command", "answer", "table"]


@dataclass(frozen=True, slots=True)
class Context:
    """What the rules are handed besides the state and the action.

    `serial` is the number of the log entry that this action will make, and `classes` the server's own, by name.
    `answers` settles questions for /odds, ahead of the players' own `standing` answers. `salt` is a fresh secret,
    for whatever is sealed.
    """

    actor: Actor
    dice: Dice = field(default_factory=NoDice)
    serial: int = 0
    answers: Answers = lambda party, topic: None
    classes: Mapping[str, UnitClass] = field(default_factory=dict)
    standing: tuple[Standing, ...] = ()
    salt: str = ""


class Play(Narrator, Generic[U, X]):
    """A private copy of the game, and the ruling being written. A refusal throws it all away."""

    def __init__(self, system: System[U, X], game: Game[U, X], context: Context) -> None:
        super().__init__()
        self.system, self.context, self.actor = system, context, context.actor
        self.game = game.but(units=dict(game.units))
        self.touched: dict[int, None] = {}  # the units written or removed, in order
        self.involved: set[int] = set()  # the units that a prompt would hold
        self.acted_for: set[int] = set()  # the sides that this action speaks for
        self.events: set[str] = set()  # what has come to pass, for /odds to read
        self.fates_told: dict[int, str] = {}  # by the headline
        self.kept_title = ""  # the headline that the present one will follow
        self.first_turn = game.turn
        self.skipped: list[str] = []  # the idle phases passed over since that was last said
        self.standing = context.standing
        self.kind: ActionKind = "command"
        self.by_gm_power = False
        self.mustering = False
        self.settings_used: dict[str, str] = {}
        self.shows_chart = False
        self.logged_as: dict[str, Any] | None = None  # what stands in the log for an action that is sealed

    def headline(self, text: str, tone: Tone = "plain", tells: Iterable[Unit] = ()) -> None:
        """Any unit lost or crippled is added to it, but for those whose fate it already `tells`."""
        super().headline(text, tone)
        self.fates_told = {unit.id: self.system.fate(self[unit.id]) for unit in tells}

    @contextmanager
    def headline_kept(self) -> Iterator[None]:
        """A headline set within this block follows the present one, and does not replace it."""
        first, tone, told = self.title, self._tone, self.fates_told
        self.kept_title = first
        self.headline("")
        yield
        self.kept_title, title = "", "; then ".join(dict.fromkeys(filter(None, (first, self.title))))
        super().headline(title, tone if self._tone == "plain" else self._tone)
        self.fates_told = told | self.fates_told

    def conceal(self, logged_as: dict[str, Any]) -> None:
        """Log this in place of the action, and unsay whatever judging it has put in the ruling."""
        self.logged_as = logged_as
        self.settings_used.clear()
        self.unsay()

    # Reading and changing the state.

    def __getitem__(self, unit_id: int) -> U:
        return self.game.units[unit_id]

    def put(self, unit: V) -> V:
        """Write a unit, new or changed."""
        self.game.units[unit.id] = unit  # type: ignore[assignment]  # V lets a caller keep its own kind of unit
        self.touched[unit.id] = None
        return unit

    def change(self, unit: V, **changes: Any) -> V:
        """Change some fields of a unit as it stands now, even if `unit` is an older copy."""
        current: Any = self[unit.id]
        changed: V = current.but(**changes)
        return self.put(changed)

    def remove(self, unit: Unit) -> None:
        del self.game.units[unit.id]
        self.touched[unit.id] = None

    def update(self, **changes: Any) -> None:
        """Change fields of the game itself."""
        self.game = self.game.but(**changes)

    def remember(self, **changes: Any) -> None:
        """Change fields of the system's own `extra` state."""
        self.update(extra=self.game.extra.but(**changes))

    def setting(self, name: str) -> str:
        """A setting that has a say in this result, which the ruling therefore shows."""
        value = self.settings_used[name] = self.game.settings[name]
        return value

    def stamp(self) -> Stamp:
        return Stamp(turn=self.game.turn, entry=self.context.serial)

    def spend(self, unit: V, what: str) -> V:
        """Use something up until the turn ends. It goes with the unit, whatever group, bay or target it turns to."""
        still = {name: stamp for name, stamp in self[unit.id].spent.items() if self.game.this_turn(stamp)}
        return self.change(unit, spent=still | {what: self.stamp()})

    def field_named(self, unit: U, typed: str) -> Field:
        return pick(typed, {each.name: each for each in self.system.fields(self.game, unit)}, "field")

    def names_a_class(self, typed: str) -> bool:
        return fold(typed) in map(fold, (*self.system.classes, *self.context.classes))

    def unit_class(self, typed: str, kind: type[C]) -> C:
        """The class with that name: the server's own if it has one, or else the built-in one."""
        known = self.system.classes_with(self.context.classes)
        return pick(typed, {name: found for name, found in known.items() if isinstance(found, kind)}, "class")

    # Who may do what, and when. These refuse, so they belong in `Action.begin`.

    def speak_for(self, party: Party, what: str = "That") -> None:
        """Refuse unless the actor is of this party, or a GM."""
        if not self.actor.speaks_for(party) and not self._musters_for_computer(party):
            if not self.actor.gm:
                advice = "Leave it to them" if self.actor.sides else "Take a side with /battle join"
                raise Refusal(f"{what} belongs to {self.game.name_of(party)}. {advice}, or ask a GM.", "T1")
            self.by_gm_power = True
        self.acted_for.add(party.side)

    def _musters_for_computer(self, party: Party) -> bool:
        """It cannot choose a fleet, so where no scenario has, any player may do that for it during set-up."""
        if not (self.mustering and self.game.phase == SETUP and self.game.scenario is None and self.actor.sides):
            return False
        return any(player.is_computer for player in self.actor.seats[party.side])

    def require_player(self) -> None:
        """Refuse unless the actor has a seat, on any side, or is a GM."""
        if not self.actor.sides and not self.actor.gm:
            raise Refusal("You are not in this battle. Take a side with /battle join.", "T1")
        self.by_gm_power |= not self.actor.sides

    def command(self, unit: Unit) -> None:
        """Refuse unless the actor commands this unit. Any player may arrange scenery."""
        if unit.side is None:
            self.require_player()
        else:
            self.speak_for(unit.party, unit.name)

    def involve(self, unit: V) -> V:
        """Bring a unit into this action, unless a prompt is holding it."""
        if prompt := self.game.holding(unit):
            who = self.game.name_of(prompt.ask.party)
            raise Refusal(f"{unit.name} is waiting for {who} to answer: “{prompt.ask.text}” Try again after.", "T3")
        self.involved.add(unit.id)
        return unit

    def require_no_prompt(self, advice: str = "Try again after.") -> None:
        """For an action that names none of the units that it may reach, and so could reach one that a prompt holds."""
        for prompt in self.game.prompts:
            who = self.game.name_of(prompt.ask.party)
            raise Refusal(f"First {who} must answer: “{prompt.ask.text}” {advice}", "T3")

    def own(self, typed: str) -> U:
        """The named unit, which the actor must command."""
        self.command(unit := self.game.find(typed))
        return self.involve(unit)

    def other(self, typed: str) -> U:
        """The named unit, whoever commands it."""
        return self.involve(self.game.find(typed))

    def require_phase(self, side: int | None, *phases: str) -> None:
        """With strict phases, refuse unless it is one of these phases and this side may act in it."""
        game = self.game
        if side in game.conceded:
            raise Refusal(f"{game.sides[side]} conceded, so those units no longer act.", "T2")
        if not game.strict and SETUP not in phases and is_deploying(game) and not table_of(game).rolled:
            raise Refusal("The table is not laid out yet. Press Roll the table first: it is under /play.", "T2")
        if self.system.may_act(game, side, *phases):
            return
        due = listed(game.name_of(party) for party in self.system.waiting(game))
        if game.phase in phases and not self.system.takes_turns:
            raise Refusal(f"It is {game.when}, and {due} must go first. You will be told when it is your go.", "T2")
        whose = "your own" if self.system.takes_turns else "the"
        raise Refusal(
            f"That is done in {whose} {listed(phases, 'or')} phase. It is {game.when}, waiting for {due}. "
            "A side finishes its phase with /battle next.",
            "T2",
        )

    def require_unspent(self, unit: Unit, what: str, message: str, rule: str) -> None:
        """Refuse if the unit has used that up this turn, and point at the ruling in which it did."""
        if stamp := self.game.spent(self[unit.id], what):
            raise Refusal(message, rule, entry=stamp.entry)

    def require_muster(self) -> None:
        """Refuse unless the actor may add or remove units now."""
        self.mustering = True
        if self.game.setup_closed:
            if not self.actor.gm:
                raise Refusal("Set-up is over, so only a GM can add or remove units, or change a fleet. Ask one.", "T4")
            self.by_gm_power = True

    # Adding units.

    def side_named(self, typed: str | None) -> int:
        """The named side or, by default, the actor's own; the actor must speak for it."""
        if typed is not None:
            side = self.game.find_side(typed)
        elif self.actor.sides:
            side = self.actor.sides[0]
        else:
            option = f", or give the side option: {listed(self.game.sides, 'or')}" if self.actor.gm else ""
            raise Refusal(f"You are not on a side. Take one with /battle join{option}.", "T1")
        self.speak_for(Party(side=side), "That side")
        return side

    def free_name(self, typed: str) -> str:
        name = valid_name(typed)
        if taken := self.game.named(name):
            raise Refusal(f"There is already a unit called {taken.name}. Choose another name.")
        if flying := self._in_flight(name):
            raise Refusal(f"{flying} is the name of ordnance in flight. Choose another name.")
        return name

    def _in_flight(self, name: str) -> str | None:
        return self.system.tabletop.in_flight(self.game, name) if self.system.tabletop else None

    def new_names(self, typed: str, count: int = 1) -> list[str]:
        """Names for `count` new units: the name itself, or the first free ones of `Name 1`, `Name 2`, …."""
        if count < 1 or len(self.game.units) + count > MAX_UNITS:
            room = MAX_UNITS - len(self.game.units)
            raise Refusal(f"A battle holds {MAX_UNITS} units, and this one has room for {room}. Add fewer.", "T8")
        if count == 1:
            return [self.free_name(typed)]
        stem = valid_name(typed)
        numbered = (f"{stem} {number}" for number in itertools.count(1))
        free = (name for name in numbered if not self.game.named(name) and not self._in_flight(name))
        return [valid_name(name) for name in itertools.islice(free, count)]

    def new_id(self) -> int:
        self.update(last_id=self.game.last_id + 1)
        return self.game.last_id

    # Phases.

    def finish_for(self, party: Party) -> None:
        """Mark a party as done with this phase. From a phase's `begins`, this can end the phase at once."""
        if party.key not in self.game.done:
            self.update(done=(*self.game.done, party.key))

    @property
    def upkeep(self) -> bool:
        """Whether the bot makes its own rolls as phases pass. Ask only when there is something to roll."""
        return self.game.settings["upkeep"] == "bot" or self.setting("upkeep") == "bot"


AnyPlay = Play[Any, Any]


def stated(modifier: int, reason: str | None) -> tuple[Modifier, ...]:
    """The modifier, if any, that the table gave through a command's `modifier` and `reason` options."""
    return (Modifier(modifier, f"stated: {tidy(reason or '') or 'no reason given'}"),) if modifier else ()
