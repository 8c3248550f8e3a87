"""Gothic, as the shared table sees it."""

from collections.abc import Iterable, Sequence

from bot.rules.bfg.table import arrivals, views
from bot.rules.bfg.table.chart import chart
from bot.rules.bfg.table.phenomena import gravity_well
from bot.rules.bfg.table.scenarios import DEPTH, SCENARIOS, WIDTH, Scenario
from bot.rules.bfg.table.space import ordnance_named, put_at, recount
from bot.rules.bfg.units import Fleets, GothicGame, GothicPlay, Ship, members
from bot.rules.core import TableChart
from bot.rules.core.table.geometry import Box, Pose
from bot.rules.core.table.state import Zone
from bot.rules.core.table.tabletop import Tabletop


def _scenario(game: GothicGame) -> Scenario:
    return SCENARIOS[game.scenario or ""]


class GothicTable(Tabletop[Ship, Fleets]):
    """180 by 120 cm (G1)."""

    box, unit, spacing, rule = Box(0, 0, WIDTH, DEPTH), "cm", 10, "G48"

    def is_present(self, unit: Ship) -> bool:
        return unit.on_table

    def put(self, play: GothicPlay, unit: Ship, pose: Pose | None) -> None:
        put_at(play, unit, pose)

    def measure(self, game: GothicGame, unit: Ship, target: str) -> Iterable[str]:
        return views.measure(game, unit, target)

    def chart(self, game: GothicGame, focus: Ship | None = None) -> TableChart:
        return chart(game, focus)

    def zones(self, game: GothicGame, unit: Ship) -> Sequence[Zone]:
        return _scenario(game).zones(game, unit)

    def roll(self, play: GothicPlay) -> None:
        _scenario(play.game).roll(play)

    def choose_first(self, play: GothicPlay) -> int:
        return _scenario(play.game).first(play)

    def companions(self, game: GothicGame, unit: Ship) -> Iterable[Ship]:
        return members(game, unit)[1:]

    def in_flight(self, game: GothicGame, typed: str) -> str | None:
        return found.name if (found := ordnance_named(game, typed)) else None

    def is_sealed(self, game: GothicGame) -> bool:
        return _scenario(game).is_sealed

    def has_roll_off(self, game: GothicGame) -> bool:
        return _scenario(game).has_roll_off

    def check_fleets(self, game: GothicGame) -> None:
        arrivals.check_fleets(game)

    def terrain_changed(self, play: GothicPlay) -> None:
        recount(play)

    def well(self, across: float) -> float:
        return gravity_well(across)
