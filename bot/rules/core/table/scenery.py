"""Adding and removing terrain."""

from collections.abc import Iterable
from itertools import count

from bot.rules.core.names import pick
from bot.rules.core.play import AnyPlay
from bot.rules.core.procedure import Action
from bot.rules.core.refusal import Refusal
from bot.rules.core.table.geometry import Box, Point, distance
from bot.rules.core.table.placing import point_on_table
from bot.rules.core.table.tabletop import alter_table, table_of, tabletop_of
from bot.rules.core.table.terrain import TITLES, Feature
from bot.rules.core.table_chart import TerrainKind

MAX_FEATURES = 40
_GRID = 12


def feature_at(play: AnyPlay, kind: TerrainKind, at: Point, width: float, depth: float) -> Feature:
    """A feature with the first free name of its kind."""
    taken = {feature.name for feature in table_of(play.game).terrain}
    name = next(name for number in count(1) if (name := f"{TITLES[kind]} {number}") not in taken)
    well = tabletop_of(play).well(width) if kind == "planet" else 0
    return Feature(name=name, kind=kind, at=at, width=width, depth=width if kind == "planet" else depth, well=well)


def lay(play: AnyPlay, terrain: Iterable[Feature]) -> None:
    alter_table(play, terrain=tuple(terrain))
    tabletop_of(play).terrain_changed(play)
    play.shows_chart = True


def scatter(play: AnyPlay, kind: TerrainKind, area: Box, width: float, depth: float) -> None:
    """Put a feature in an area, as near its middle as it can be without overlapping another."""
    west, south, east, north = area
    terrain, steps = table_of(play.game).terrain, [step / _GRID for step in range(_GRID + 1)]
    points = (Point(west + (east - west) * x, south + (north - south) * y).kept() for x in steps for y in steps)
    for point in sorted(points, key=lambda point: distance(point, area.centre)):
        feature = feature_at(play, kind, point, width, depth)
        fits = all(map(table_of(play.game).box.holds, feature.box.corners))
        if fits and all(distance(point, other.at) > feature.radius + other.radius for other in terrain):
            lay(play, (*terrain, feature))
            play.say(f"{feature.name}: {feature.size(tabletop_of(play).unit)}, at {point}.")
            return
    play.say(f"There is no room for more {TITLES[kind].lower()} there.")


class AddTerrain(Action, tag="add-terrain"):
    """Put terrain on the table. The referee decides who may."""

    edit, where = "record", "table"

    kind: TerrainKind
    at: str
    width: float
    depth: float | None = None

    def begin(self, play: AnyPlay) -> None:
        table, unit, depth = table_of(play.game), tabletop_of(play).unit, self.depth or self.width
        if len(table.terrain) >= MAX_FEATURES:
            raise Refusal(f"A table holds {MAX_FEATURES} pieces of terrain. Remove one first.")
        if not (0 < self.width <= table.box.east and 0 < depth <= table.box.north):
            raise Refusal(
                f"The table is {table.box.east:g} by {table.box.north:g} {unit}. Give a size that fits on it."
            )
        if self.kind == "planet" and depth != self.width:
            raise Refusal("A planet is round, so it has only a width. Leave depth out.")
        feature = feature_at(play, self.kind, point_on_table(play.game, self.at), self.width, depth)
        lay(play, (*table.terrain, feature))
        play.headline(f"{feature.name} is put at {feature.at}, {feature.size(unit)}")


class RemoveTerrain(Action, tag="remove-terrain"):
    """Take terrain off the table. The referee decides who may."""

    edit, where = "record", "table"

    name: str

    def begin(self, play: AnyPlay) -> None:
        terrain = table_of(play.game).terrain
        gone = pick(self.name, {feature.name: feature for feature in terrain}, "terrain")
        lay(play, (feature for feature in terrain if feature is not gone))
        play.headline(f"{gone.name} is taken off the table")
