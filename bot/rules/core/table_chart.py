"""A tabletop as data. Rules measure it and describe it; the display draws it, and measures nothing.

Lengths are in the table's own unit, from its south-west corner. Angles are degrees clockwise from north.
Log entries hold these, so numbers are kept to two decimals.
"""

from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator

from bot.rules.core.chart import Chart
from bot.rules.core.model import Model

Measure = Annotated[float, AfterValidator(lambda number: round(number, 2))]
Spot = tuple[Measure, Measure]
PieceKind = Literal["ship", "station", "craft", "torpedoes"]
Condition = Literal["sound", "crippled", "hulk"]
TerrainKind = Literal["asteroids", "cloud", "planet"]


class Arc(NamedTuple):
    """Where a weapon can shoot. `centre` is from the bow, so port is 270. A turret is 360 wide, a boresight 0."""

    centre: Measure
    width: Measure
    reach: Measure


class Nearest(NamedTuple):
    """A piece's nearest enemy, how far off it is, and the arc that it lies in, in the game's own word."""

    name: str
    range: Measure
    arc: str


class Piece(Model):
    """A ship, a station, a flight or wave of craft, or a salvo. Names are unique, since pieces refer to each other."""

    name: str
    side: int  # its place in the chart's sides
    at: Spot
    heading: Measure = 0
    base: Measure = 0  # the true radius; for torpedoes, half the salvo's width
    kind: PieceKind = "ship"
    condition: Condition = "sound"
    note: str = ""  # a word or two after the name: an order, a strength, "blazing"
    path: tuple[Spot, ...] = ()  # its last move: the start and each corner, without `at`
    course: tuple[Spot, ...] = ()  # where ordnance or a flight goes next: each corner and the end, without `at`
    host: str = ""  # the piece that it is dancing on
    arcs: tuple[Arc, ...] = ()  # one for each arc and range that it has a working weapon for
    targets: tuple[str, ...] = ()  # the enemies that it could shoot as things stand, nearest first; six are plenty
    nearest: Nearest | None = None


class Terrain(Model):
    """A polygon if it has `corners`, and otherwise a disc."""

    kind: TerrainKind
    corners: tuple[Spot, ...] = ()
    at: Spot = (0, 0)
    radius: Measure = 0
    well: Measure = 0  # how far a gravity well reaches beyond the edge


class Zone(Model):
    """Where a side may deploy."""

    side: int
    corners: tuple[Spot, ...]


class Preview(Model):
    """A move that the focus has not made yet. The piece itself stays where it is, and a ghost shows the end."""

    path: tuple[Spot, ...]  # each corner and the end, without the start
    heading: Measure
    targets: tuple[str, ...] = ()  # those that it could then shoot
    threats: tuple[str, ...] = ()  # those that could then shoot it


class TableChart(Model):
    """A whole table. Leave out whatever is sealed, in reserve or gone: all of this is shown and logged."""

    title: str
    sides: tuple[str, ...]
    size: Spot  # west to east, and south to north
    unit: Literal["cm", "in"]
    pieces: tuple[Piece, ...] = ()
    blasts: tuple[Spot, ...] = ()  # blast markers
    blast_radius: Measure = 1.25
    terrain: tuple[Terrain, ...] = ()
    zones: tuple[Zone, ...] = ()  # only while they matter
    focus: str = ""  # the piece to show close up, with its arcs and their ranges
    reach: tuple[tuple[Spot, ...], ...] = ()  # where the focus can end its move: polygons, which may overlap, or lines
    preview: Preview | None = None


AnyChart = Chart | TableChart
