"""What a game tells the shared table."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from bot.rules.core import table_chart
from bot.rules.core.state import SETUP, Game, Unit, X
from bot.rules.core.table.geometry import Box, Point, Pose
from bot.rules.core.table.state import Table, Zone
from bot.rules.core.table_chart import TableChart

if TYPE_CHECKING:
    from bot.rules.core.play import Play


class Placed(Unit):
    """A unit that can stand on the table. With no `pose` it is in reserve. `trail` is its last move, up to there."""

    pose: Pose | None = None
    trail: tuple[Point, ...] = ()

    @property
    def at(self) -> Pose:
        if self.pose is None:
            raise ValueError(f"{self.name} is not on a table")
        return self.pose


P = TypeVar("P", bound=Placed)


class Tabletop(ABC, Generic[P, X]):
    """A game's units of measure, its zones and its picture. `rule` is the topic that explains deployment."""

    box: Box
    unit: Literal["cm", "in"]
    spacing: float  # between units in a suggested line
    rule: str

    @abstractmethod
    def is_present(self, unit: P) -> bool:
        """Whether it is on the table or in reserve, rather than gone."""

    @abstractmethod
    def put(self, play: "Play[P, X]", unit: P, pose: Pose | None) -> None:
        """Set a unit down, or lift it into reserve, with all that its place decides."""

    @abstractmethod
    def measure(self, game: Game[P, X], unit: P, target: str) -> Iterable[str]:
        """Range, arc, aspect and what would bear, a line at a time."""

    @abstractmethod
    def chart(self, game: Game[P, X], focus: P | None = None) -> TableChart:
        """The picture; with `focus`, close up."""

    @abstractmethod
    def zones(self, game: Game[P, X], unit: P) -> Sequence[Zone]:
        """Where a scenario lets a unit be put down now, in set-up or from reserve."""

    @abstractmethod
    def roll(self, play: "Play[P, X]") -> None:
        """Roll a scenario's terrain and zones."""

    @abstractmethod
    def choose_first(self, play: "Play[P, X]") -> int:
        """The side that starts a scenario."""

    def companions(self, game: Game[P, X], unit: P) -> Iterable[P]:
        """Those that it should stand next to, in a suggested line."""
        return ()

    def in_flight(self, game: Game[P, X], typed: str) -> str | None:
        """The name of the ordnance that is called that, if any is. It is no unit, but shares their names."""
        return None

    def is_sealed(self, game: Game[P, X]) -> bool:
        """Whether the scenario's deployments are revealed together."""
        return False

    def has_roll_off(self, game: Game[P, X]) -> bool:
        """Whether a roll-off's winner chooses who starts."""
        return True

    def check_fleets(self, game: Game[P, X]) -> None:
        """Refuse to end set-up with fleets that the scenario does not allow."""

    def terrain_changed(self, play: "Play[P, X]") -> None:
        """Bring up to date whatever depends on the terrain."""

    def well(self, across: float) -> float:
        """How far the gravity of a planet of that size reaches."""
        return 0


def table_of(game: Game[Any, Any]) -> Table:
    if game.table is None:
        raise ValueError("this battle has no table")
    return game.table


def chart_of(
    game: Game[Any, Any],
    unit: Literal["cm", "in"],
    pieces: Iterable[table_chart.Piece],
    zones: Iterable[Zone],
    focus: Placed | None,
    reach: Iterable[tuple[Point, ...]],
    **more: Any,
) -> TableChart:
    """The table and its terrain, with what a game has put on it."""
    table = table_of(game)
    return TableChart(
        title=game.when,
        sides=game.sides,
        size=(table.box.east, table.box.north),
        unit=unit,
        pieces=tuple(pieces),
        terrain=tuple(feature.drawn() for feature in table.terrain),
        zones=tuple(table_chart.Zone(side=zone.side, corners=zone.box.corners) for zone in zones),
        focus=focus.name if focus else "",
        reach=tuple(reach),
        **more,
    )


def tabletop_of(play: "Play[Any, Any]") -> Tabletop[Any, Any]:
    if play.system.tabletop is None:
        raise ValueError(f"{play.system.title} has no table")
    return play.system.tabletop


def alter_table(play: "Play[Any, Any]", **changes: Any) -> None:
    play.update(table=table_of(play.game).but(**changes))


def is_deploying(game: Game[Any, Any]) -> bool:
    """Whether a scenario is being set up on the table."""
    return game.table is not None and game.scenario is not None and game.phase == SETUP
