"""Rolling a scenario's terrain (G47)."""

from bot.rules.bfg.units import GothicPlay
from bot.rules.core.table.geometry import Box
from bot.rules.core.table.scenery import scatter
from bot.rules.core.table.tabletop import table_of

SQUARE = 60
_SUNWARD = ("west", "north", "north", "south", "south", "east")


def gravity_well(across: float) -> float:
    return 10 if across <= 15 else 15 if across <= 25 else 30


def roll_sunward(play: GothicPlay) -> bool:
    """Whether clouds and fields lie north to south, along the sunward edge."""
    edge = _SUNWARD[play.total("Sunward edge", 1) - 1]
    play.result(edge)
    return edge in ("west", "east")


def outer_reaches(play: GothicPlay) -> None:
    """Each square holds something on 4+."""
    upright, (_, _, east, north) = roll_sunward(play), table_of(play.game).box
    for y in range(0, int(north), SQUARE):
        for x in range(0, int(east), SQUARE):
            if play.pool(f"Terrain from {x},{y}", 1, 4, "find"):
                _fill(play, Box(x, y, x + SQUARE, y + SQUARE), upright)


def _fill(play: GothicPlay, square: Box, upright: bool) -> None:
    has_planet = any(feature.kind == "planet" for feature in table_of(play.game).terrain)
    while (roll := play.total("What it is", 1)) > 4 and has_planet:
        play.result("a second planet: roll again")
    if roll <= 2:
        asteroid_fields(play, square, play.total("Fields", 1, sides=3) + (roll == 1), upright)
    elif roll <= 4:
        for _ in range(play.total("Clouds", 1, sides=3) if roll == 3 else 1):
            across, along = play.faces("Cloud", 2)
            thick, long = 2 * across, 5 * along
            play.result(f"{thick} by {long} cm")
            scatter(play, "cloud", square, *((thick, long) if upright else (long, thick)))
    else:
        across = 15 if play.total("Planet's size", 1) <= 3 else 30
        scatter(play, "planet", square, across, across)


def asteroid_fields(play: GothicPlay, area: Box, count: int, upright: bool) -> None:
    for _ in range(count):
        thick, long = sorted(5 * face for face in play.faces("Field", 2, sides=3))
        play.result(f"{thick} by {long} cm")
        scatter(play, "asteroids", area, *((thick, long) if upright else (long, thick)))
