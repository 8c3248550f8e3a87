"""What a rule system tells the rest of the bot. Nothing outside a system's own package asks which one it is."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic

from bot.rules.core.data import Rulebook, Scenario, Scenarios, Topic, load
from bot.rules.core.fields import Field
from bot.rules.core.parties import Party, whole_side
from bot.rules.core.procedure import Action, Offer, Steps
from bot.rules.core.state import MAX_SIDES, SETUP, Game, U, UnitClass, Verdict, X
from bot.rules.core.table.state import TABLE
from bot.rules.core.table.tabletop import Tabletop
from bot.rules.core.table_chart import AnyChart

if TYPE_CHECKING:
    from bot.rules.core.odds import Query
    from bot.rules.core.play import Play

Fact = str | int | float | bool | None
TABLE_TOPICS = load("table", "rules", Rulebook).topic


def _nothing(play: "Play[Any, Any]") -> Steps:
    return None


@dataclass(frozen=True, slots=True)
class Phase:
    """A phase of the turn. If it `reacts`, the next side acts.

    `examples` are commands for `/help`, which otherwise makes its own from the system's declared actions. `stops_pass`
    says what a party would give up by passing this phase among others, if that is too much to do unawares.
    `hands_on` is what happens when a party has finished it and another has not.
    """

    name: str
    about: str
    examples: tuple[str, ...] = ()
    reacts: bool = False
    begins: Callable[["Play[Any, Any]"], Steps] = _nothing
    ends: Callable[["Play[Any, Any]"], Steps] = _nothing
    hands_on: Callable[["Play[Any, Any]"], Steps] = _nothing
    skipped: Callable[[Game[Any, Any]], bool] = lambda game: False
    stops_pass: Callable[["Play[Any, Any]", Party], str | None] = lambda play, party: None


class System(ABC, Generic[U, X]):
    """A rule system. Its `key` is also the name of its package, its cog and its data folder."""

    key: str
    title: str
    game_model: type[Game[U, X]]
    extra_model: type[X]
    phases: tuple[Phase, ...]
    setup_examples: tuple[str, ...]
    default_sides: tuple[str, ...]
    takes_turns: bool  # each side plays all the phases in turn, rather than all sides each phase together
    actions: tuple[type[Action], ...] = ()  # those that players are offered, the most usual first
    queries: tuple[type["Query"], ...] = ()  # for /odds
    unit_noun: str = "Unit"  # what the panel asks for first
    max_sides: int = MAX_SIDES
    maps: tuple[str, ...] = ()  # the kinds of map to choose from, default first
    tabletop: Tabletop[Any, X] | None = None  # if the bot can hold the table
    pickup_examples: tuple[str, ...] = ()  # commands that work with no battle, for /help
    classes: Mapping[str, UnitClass] = {}
    quiet_facts: frozenset[str] = frozenset()  # left out of a ruling's before → after
    phrases: Mapping[str, str] = {}  # words for a change, by `field=value` or `field`, with {before} and {after}

    # What a system must say about its units.

    @abstractmethod
    def facts(self, game: Game[U, X], unit: U) -> dict[str, Fact]:
        """The unit's fields, by the names that players use. A ruling shows whichever of these it changed."""

    @abstractmethod
    def fields(self, game: Game[U, X], unit: U) -> Iterable[Field]:
        """The fields that can be set by hand."""

    @abstractmethod
    def glance(self, game: Game[U, X], unit: U) -> str:
        """The unit's state in a few words, for the board and autocomplete."""

    @abstractmethod
    def sheet(self, game: Game[U, X], unit: U) -> Iterable[str]:
        """All about the unit, a line at a time, with any stats that differ from its class marked."""

    @abstractmethod
    def in_play(self, unit: U) -> bool:
        """Whether the unit is still in the fight."""

    # What a system may add.

    def worth_listing(self, unit: U) -> bool:
        """Whether the board and the final summary name the unit. A spent missile is only clutter."""
        return True

    def fate(self, unit: U) -> str:
        """How the unit is lost or crippled, to follow "is"; otherwise nothing. Headlines say so when it changes."""
        return "" if self.in_play(unit) else "lost"

    def class_glance(self, kind: Any) -> str:
        """A class in a few words, for autocomplete."""
        return ""

    def situation(self, game: Game[U, X]) -> Iterable[str]:
        """Lines for the board about more than one unit."""
        return ()

    def chart(self, game: Game[U, X]) -> AnyChart | None:
        return None

    def offers(self, game: Game[U, X]) -> Iterable[Offer]:
        """Buttons for the usual next moves, best first. One is live for as long as it is offered here."""
        return ()

    def parties(self, game: Game[U, X]) -> Sequence[Party]:
        """Who must say that they are done before this phase ends. Never empty."""
        acting = self.acting(game)
        return [whole_side(side) for side in (game.playing if acting is None else [acting])]

    def due(self, game: Game[U, X]) -> Sequence[Party]:
        """Who is pinged and reminded about this phase. Never empty."""
        return self.waiting(game)

    def seals(self, game: Game[U, X]) -> bool:
        """Whether a `sealable` action is now a secret, whose command must not be shown."""
        return False

    def known_to(self, game: Game[U, X], side: int) -> Game[U, X]:
        """The game without what the other sides have sealed."""
        if game.table is None or not game.table.sealed:
            return game
        own = {unit.id for unit in game.of_side(side)}
        return game.but(
            table=game.table.but(sealed={key: each for key, each in game.table.sealed.items() if key in own})
        )

    def setup_ends(self, play: "Play[U, X]") -> Steps:
        return None

    def interrupts(self, play: "Play[U, X]") -> Steps:
        """What the step just run has set off, to come before anything else. It is asked after each: keep it quick."""
        return None

    def turn_ends(self, play: "Play[U, X]") -> Steps:
        """What happens after the last phase of the last side."""
        return None

    def manning(self, game: Game[U, X], unit: U) -> Sequence[U]:
        """The units of its own side that work this one. Only their players may edit it by hand."""
        return ()

    def forget(self, play: "Play[U, X]", unit: U) -> None:
        """Drop every reference to a unit that is about to be removed, or refuse."""

    def decided(self, game: Game[U, X]) -> str | None:
        """Why there is nothing left to play for, if that is so. It is asked after every action: keep it quick."""
        if not game.units or len(self.standing(game)) > 1:
            return None
        return "At most one side has anything left in the fight."

    def winner(self, game: Game[U, X]) -> int | None:
        """The side that has won if the battle ends now; None for a draw. It is not asked once a result is kept."""
        standing = self.standing(game)
        return standing[0] if len(standing) == 1 else self.leader(game)

    def points(self, unit: U) -> int | None:
        """What the unit is worth, in a game that has points."""
        return None

    def score(self, game: Game[U, X]) -> Sequence[int]:
        """Each side's victory points as things stand, or nothing in a game without them."""
        return ()

    def summary(self, game: Game[U, X]) -> Iterable[str]:
        """Lines for the end of the battle, beyond each unit's state."""
        return ()

    # What follows from the above.

    @cached_property
    def topics(self) -> tuple[Topic, ...]:
        return load(self.key, "rules", Rulebook).topic

    @cached_property
    def settings(self) -> Mapping[str, Topic]:
        return {topic.setting: topic for topic in (*self.topics, *TABLE_TOPICS) if topic.setting}

    @cached_property
    def defaults(self) -> Mapping[str, str]:
        return {name: topic.values[0] for name, topic in self.settings.items()}

    @cached_property
    def former_settings(self) -> Mapping[str, str]:
        """What each setting is in a battle that began before it existed."""
        return {name: topic.formerly or topic.values[0] for name, topic in self.settings.items()}

    @cached_property
    def as_written(self) -> Mapping[str, str]:
        """The settings that follow the house rule to the letter."""
        return {name: topic.as_written for name, topic in self.settings.items() if topic.as_written}

    @cached_property
    def scenarios(self) -> Mapping[str, Scenario]:
        return {scenario.id: scenario for scenario in load(self.key, "scenarios", Scenarios).scenario}

    @property
    def map_choices(self) -> tuple[str, ...]:
        return (*self.maps, TABLE) if self.tabletop else self.maps

    @cached_property
    def phase_named(self) -> Mapping[str, Phase]:
        """Every phase, set-up included."""
        setup = Phase(SETUP, "Take a side and add your units.", self.setup_examples, ends=self.setup_ends)
        return {phase.name: phase for phase in (setup, *self.phases)}

    def verdict(self, game: Game[U, X]) -> str | None:
        """Why the battle can end, as things stand. An open prompt may yet take the victor down too."""
        if game.out_of_time:
            return f"Turn {game.turn_limit} was the last."
        return self.decided(game) if self.joined(game) and not game.prompts else None

    def joined(self, game: Game[U, X]) -> bool:
        """Whether there is a fight to win. A loose battle has no set-up to end, so it takes units on two sides."""
        if game.strict:
            return game.phase != SETUP
        return len({unit.side for unit in game.units.values()} - {None}) > 1

    def earned(self, game: Game[U, X]) -> Verdict | None:
        """The result that the units show now, if they show one."""
        return None if (reason := self.verdict(game)) is None else self._worked_out(game, reason)

    def result(self, game: Game[U, X]) -> Verdict | None:
        """The result that stands, once the battle is decided."""
        return game.result or (self._worked_out(game, game.verdict) if game.verdict else None)

    def result_if_ended(self, game: Game[U, X], reason: str) -> Verdict:
        """The result that stands or, if there is none, that of stopping now for this reason."""
        return self.result(game) or self._worked_out(game, reason)

    def standing(self, game: Game[U, X]) -> list[int]:
        """The sides with anything left in the fight."""
        return [side for side in game.playing if any(map(self.in_play, game.of_side(side)))]

    def leader(self, game: Game[U, X]) -> int | None:
        """The side that is ahead on points, if one is."""
        if not (score := self.score(game)):
            return None
        best = max(score[side] for side in game.playing)
        first, *level = (side for side in game.playing if score[side] == best)
        return None if level else first

    def unpriced(self, game: Game[U, X]) -> list[U]:
        """The sides' units that have no points."""
        return [unit for unit in game.units.values() if unit.side is not None and self.points(unit) is None]

    def score_for_losses(self, game: Game[U, X], given_away: Callable[[U], int], alone: int) -> list[int]:
        """A `score`: each side has what the others' units give away, and `alone` more if only it is left.

        There is none while a unit has no points, since its side would lose it for nothing.
        """
        if not self.joined(game) or self.unpriced(game):
            return []
        lost, standing = [sum(map(given_away, game.of_side(s))) for s in range(len(game.sides))], self.standing(game)
        return [sum(lost) - own + alone * (standing == [side]) for side, own in enumerate(lost)]

    def about_phase(self, game: Game[U, X]) -> str:
        if game.phase == SETUP and not game.strict:
            return "Phases are loose: add units and act in any order."
        return self.phase_named[game.phase].about

    def classes_with(self, own: Mapping[str, UnitClass]) -> dict[str, UnitClass]:
        """The built-in classes and a server's own, which outrank them."""
        return {**self.classes, **own}

    def read_class(self, stored: str) -> UnitClass:
        """A class from its JSON. Override this if the system has several kinds of class."""
        return type(next(iter(self.classes.values()))).model_validate_json(stored)

    def acting(self, game: Game[U, X]) -> int | None:
        """The side that may act in this phase, or None if all may."""
        if game.active is None or not self.phase_named[game.phase].reacts:
            return game.active
        return next((side for side in game.playing if side > game.active), game.playing[0])

    def may_act(self, game: Game[U, X], side: int | None, *phases: str) -> bool:
        """Whether it is one of these phases and this side may act in it, or else phases are loose."""
        return not game.strict or (game.phase in phases and self.acting(game) in (None, side))

    def waiting(self, game: Game[U, X]) -> Sequence[Party]:
        """The parties that have yet to finish this phase. If those have all dropped out, any party may close it."""
        parties = self.parties(game)
        return [party for party in parties if party.key not in game.done] or parties

    def _worked_out(self, game: Game[U, X], reason: str) -> Verdict:
        winner = self.winner(game) if self.joined(game) else None
        return Verdict(reason=reason, winner=winner, score=tuple(self.score(game)))


AnySystem = System[Any, Any]
