"""Each table scenario's points, zones, terrain and score. Their ready-made fleets are in `scenarios.toml`."""

from collections import Counter
from collections.abc import Iterable
from itertools import product
from math import ceil

from bot.rules.acta import victory
from bot.rules.acta.state import ActaGame, ActaPlay
from bot.rules.acta.table.space import DEPTH, WIDTH, is_afloat
from bot.rules.acta.units import Craft
from bot.rules.core.table.geometry import Box, Point, Pose
from bot.rules.core.table.scenery import feature_at, lay
from bot.rules.core.table.state import Zone
from bot.rules.core.table.tabletop import table_of

_ZONE, _SQUARE, _SECTOR, _PIECE = 12, 12, 24, 6
_DENSITIES = (6, 6, 7, 8, 9, 10)
_FOR_A_SECTOR = 5
_PATROL, _SKIRMISH, _RAID = 3, 5, 10  # what a ship of each level is worth in a Raid
_WINGS = {"Aurora Starfury": 4, "Flyer": 4, "Sentri": 4, "Frazi": 5}  # any other comes in twos
_SOUTH = Zone(side=0, box=Box(0, 0, WIDTH, _ZONE), heading=0)
_NORTH = Zone(side=1, box=Box(0, DEPTH - _ZONE, WIDTH, DEPTH), heading=180)


def raid_points(fleet: Iterable[Craft]) -> int:
    """What a fleet costs. A point buys two Skirmish ships, three Patrol ships or wings, or one and two."""
    bought = [craft for craft in fleet if craft.stats.points]
    flights = Counter(craft.stats.name for craft in bought if craft.is_flight)
    ships = [craft.stats.points or 0 for craft in bought if not craft.is_flight]
    patrol = sum(each <= _PATROL for each in ships) + sum(ceil(n / _WINGS.get(name, 2)) for name, n in flights.items())
    skirmish = sum(_PATROL < each <= _SKIRMISH for each in ships)
    small = min(k + ceil((skirmish - k) / 2) + ceil(max(patrol - 2 * k, 0) / 3) for k in range(skirmish + 1))
    return small + sum(2 ** (ceil(each / _RAID) - 1) for each in ships if each > _SKIRMISH)


class Scenario:
    """Fleets face each other across empty space, for standard points. Each scenario changes what it needs to."""

    points = (3, 3)
    zones = (_SOUTH, _NORTH)
    has_terrain = False

    def roll(self, play: ActaPlay) -> None:
        """AT23: each square outside the zones, by rows from the south-west."""
        for y, x in product(range(0, DEPTH, _SQUARE), range(0, WIDTH, _SQUARE)) if self.has_terrain else ():
            centre = Point(x + _SQUARE / 2, y + _SQUARE / 2)
            if any(zone.box.holds(centre) for zone in self.zones) or play.total(f"Terrain at {centre}", 1) < 6:
                continue
            while (kind := play.total("Its kind", 1)) == 6:
                play.result("a planet, so roll again")
            piece = feature_at(play, "asteroids" if kind <= 3 else "cloud", centre, _PIECE, _PIECE).but(disc=True)
            play.result(piece.name)
            if piece.kind == "asteroids":
                piece = piece.but(density=_DENSITIES[play.total("Its density", 1) - 1])
                play.result(str(piece.density))
            lay(play, (*table_of(play.game).terrain, piece))

    def goal(self, craft: Craft) -> Point | None:
        """Where off the table a ship is trying to get to, if it is."""
        return None

    def sits_out(self, game: ActaGame, craft: Craft) -> bool:
        return False

    def score(self, game: ActaGame) -> list[int]:
        left = [side for side in (0, 1) if has_ships(game, side)]
        return [self.taken(game, side) + victory.FOR_HOLDING_THE_TABLE * (left == [side]) for side in (0, 1)]

    def taken(self, game: ActaGame, side: int) -> int:
        return sum(map(self.given_away, game.of_side(1 - side)))

    def given_away(self, craft: Craft) -> int:
        """AT33: a ship that steers off the enemy's edge counts as destroyed."""
        fled = self.crossed(craft) and not craft.is_flight and not any(effect.adrift for effect in craft.effects)
        return (craft.stats.points or 0) if fled else victory.given_away(craft)

    def crossed(self, craft: Craft) -> bool:
        """Whether it left by the enemy's edge."""
        if craft.fate != "withdrawn" or craft.pose is None:
            return False
        x, y, _ = craft.pose
        return {0: y <= 0, 90: x <= 0, 180: y >= DEPTH, 270: x >= WIDTH}[self.zones[1 - craft.party.side].heading]


class SpaceSuperiority(Scenario):
    """From the short edges, for the sectors that each side holds alone."""

    points, has_terrain = (5, 5), True
    zones = (
        Zone(side=0, box=Box(0, 0, _ZONE, DEPTH), heading=90),
        Zone(side=1, box=Box(WIDTH - _ZONE, 0, WIDTH, DEPTH), heading=270),
    )

    def score(self, game: ActaGame) -> list[int]:
        ships = [each for each in game.units.values() if is_afloat(each) and each.in_play and not each.is_flight]
        sound = [each for each in ships if not (each.crippled or each.skeleton_crew)]
        held = [{_sector(each.at) for each in sound if each.side == side} for side in (0, 1)]
        return [
            base + _FOR_A_SECTOR * len(held[side] - held[1 - side]) for side, base in enumerate(super().score(game))
        ]


def _sector(pose: Pose) -> tuple[float, float]:
    return min(pose.x, WIDTH - 1) // _SECTOR, min(pose.y, DEPTH - 1) // _SECTOR


class Blockade(Scenario):
    """The first side runs from the south edge to the north, and scores only what gets through."""

    points, has_terrain = (2, 5), True
    zones = (_SOUTH.but(box=Box(0, 0, WIDTH, 0)), _NORTH.but(fixed=True))

    def goal(self, craft: Craft) -> Point | None:
        return None if craft.side or craft.is_flight else Point(craft.at.x, DEPTH + _SECTOR)

    def sits_out(self, game: ActaGame, craft: Craft) -> bool:
        return game.turn == 1 and craft.side == 1 and game.strict and game.setup_closed

    def score(self, game: ActaGame) -> list[int]:
        through = [craft for craft in game.of_side(0) if self.crossed(craft) and not craft.is_flight]
        stopped = (craft for craft in game.of_side(0) if craft not in through)
        return [sum(craft.stats.points or 0 for craft in through), sum(map(self.given_away, stopped))]


class OutpostRaid(Scenario):
    """A raid on a station, through random terrain."""

    has_terrain = True


SCENARIOS = {
    "first-contact": Scenario(),
    "space-superiority": SpaceSuperiority(),
    "blockade": Blockade(),
    "outpost-raid": OutpostRaid(),
}


def scenario_of(game: ActaGame) -> Scenario | None:
    return SCENARIOS.get(game.scenario or "") if game.table else None


def has_ships(game: ActaGame, side: int) -> bool:
    return any(craft.in_play and not craft.is_flight for craft in game.of_side(side))


def sits_out(game: ActaGame, craft: Craft) -> bool:
    return (scenario := scenario_of(game)) is not None and scenario.sits_out(game, craft)


def goal_of(game: ActaGame, craft: Craft) -> Point | None:
    return scenario.goal(craft) if (scenario := scenario_of(game)) else None


def is_way_out(game: ActaGame, craft: Craft, edge: Pose) -> bool:
    """Whether leaving the table there is what the ship is for."""
    scenario = scenario_of(game)
    return bool(scenario and scenario.goal(craft) and scenario.crossed(craft.but(fate="withdrawn", pose=edge.kept())))
