"""A Call to Arms, as the shared table sees it."""

from collections.abc import Iterable, Sequence

from bot.rules.acta import initiative
from bot.rules.acta.state import ActaGame, ActaPlay, Extra
from bot.rules.acta.table import views
from bot.rules.acta.table.chart import chart
from bot.rules.acta.table.scenarios import SCENARIOS, raid_points, scenario_of
from bot.rules.acta.table.space import DEPTH, WIDTH, put, survey
from bot.rules.acta.table.travel import set_down
from bot.rules.acta.units import Craft
from bot.rules.core import Refusal, TableChart, listed
from bot.rules.core.table.geometry import Box, Pose
from bot.rules.core.table.state import Zone
from bot.rules.core.table.tabletop import Tabletop, table_of


class ActaTable(Tabletop[Craft, Extra]):
    """72″ by 48″ (AT1)."""

    box, unit, spacing, rule = Box(0, 0, WIDTH, DEPTH), "in", 5, "AT32"

    def is_present(self, unit: Craft) -> bool:
        return not unit.is_gone and (unit.in_play or unit.pose is not None)

    def put(self, play: ActaPlay, unit: Craft, pose: Pose | None) -> None:
        if pose and play[unit.id].pose:
            set_down(play, play[unit.id], pose)
        else:
            put(play, unit, pose)

    def measure(self, game: ActaGame, unit: Craft, target: str) -> Iterable[str]:
        return views.measure(game, unit, target)

    def chart(self, game: ActaGame, focus: Craft | None = None) -> TableChart:
        return chart(game, focus)

    def zones(self, game: ActaGame, unit: Craft) -> Sequence[Zone]:
        scenario = scenario_of(game)
        return [zone for zone in scenario.zones if zone.side == unit.side] if scenario else []

    def roll(self, play: ActaPlay) -> None:
        SCENARIOS[play.game.scenario or ""].roll(play)
        loser = initiative.side_after(play.game, initiative.roll_for_initiative(play))
        initiative.give_go(play, loser)
        play.tell(f"{play.game.sides[loser]} loses the roll, and deploys first.")

    def choose_first(self, play: ActaPlay) -> int:
        return 0

    def has_roll_off(self, game: ActaGame) -> bool:
        return False

    def check_fleets(self, game: ActaGame) -> None:
        if unpriced := listed(craft.name for craft in game.units.values() if craft.stats.points is None):
            raise Refusal(f"A scenario needs every craft's points. Set them for {unpriced} with /unit set.", "AT32")
        for side, most in enumerate(SCENARIOS[game.scenario or ""].points):
            if (cost := raid_points(game.of_side(side))) > most:
                message = f"The fleet of {game.sides[side]} costs {cost} Raid points, and may have {most}."
                raise Refusal(f"{message} Remove something with /unit remove.", "AT32")

    def terrain_changed(self, play: ActaPlay) -> None:
        if any(feature.kind == "planet" for feature in table_of(play.game).terrain):
            raise Refusal("Planets are left out of this game's table. Add asteroids or a cloud.", "AT22")
        survey(play)
