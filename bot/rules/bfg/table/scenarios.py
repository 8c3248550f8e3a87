"""Each table scenario's fleets, zones, first turn and points. Their ready-made fleets are in `scenarios.toml`."""

from collections.abc import Iterator, Sequence
from math import ceil

from bot.rules.bfg import victory
from bot.rules.bfg.table.phenomena import SQUARE, asteroid_fields, outer_reaches, roll_sunward
from bot.rules.bfg.units import GothicGame, GothicPlay, Ship, half
from bot.rules.core import SETUP
from bot.rules.core.table.deployment import roll_off
from bot.rules.core.table.geometry import Box, Point, Pose
from bot.rules.core.table.state import Zone
from bot.rules.core.table.tabletop import alter_table, table_of

WIDTH, DEPTH = 180, 120
_CLASH_POINTS, _CLASH_SHIPS = 185, 4


def points(ships: Sequence[Ship]) -> int:
    return sum(ship.stats.points or 0 for ship in ships)


class Scenario:
    """Two fleets face each other across the table, for standard points. Each scenario changes what it needs to."""

    most_points = 750
    is_sealed = False
    has_roll_off = True
    edges = (Box(30, 0, 150, 30), 0), (Box(30, 90, 150, DEPTH), 180)

    def zones(self, game: GothicGame, ship: Ship) -> list[Zone]:
        """Until they are rolled, the first side has the south."""
        zones = table_of(game).zones or self._facing(0)
        return [zone for zone in zones if zone.side == ship.side]

    def roll(self, play: GothicPlay) -> None:
        south = int(play.total(f"Zones: {play.game.sides[0]} has the south on 1 to 3", 1) > 3)
        play.result(f"{play.game.sides[south]} in the south")
        alter_table(play, zones=self._facing(south))

    def station(self, play: GothicPlay) -> list[Ship]:
        """Roll a zone for the ships that need one of their own and have none. Gives those ships."""
        return []

    def first(self, play: GothicPlay) -> int:
        return roll_off(play)

    def goal(self, ship: Ship) -> Point | None:
        """Where off the table a ship is trying to get to, if it is."""
        return None

    def excess(self, game: GothicGame, side: int) -> str | None:
        """What is wrong with a fleet, that adding to it cannot mend."""
        return _over(f"The fleet of {game.sides[side]}", list(game.of_side(side)), self.most_points)

    def imbalance(self, game: GothicGame) -> str | None:
        """What is wrong with the fleets once both are whole."""
        return None

    def score(self, game: GothicGame) -> list[int]:
        lost = [sum(self.given_away(game, ship) for ship in game.of_side(side)) for side in (0, 1)]
        left = [side for side in (0, 1) if any(ship.in_play for ship in game.of_side(side))]
        return [lost[1 - side] + victory.salvage(game) * (left == [side]) for side in (0, 1)]

    def given_away(self, game: GothicGame, ship: Ship) -> int:
        """G50: escorts that disengage with half their number lost count as crippled."""
        mates = (
            [mate for mate in game.of_side(ship.side) if mate.is_mate_of(ship)] if ship.stats.size == "escort" else []
        )
        fled = any(mate.fate == "disengaged" for mate in mates) and not any(mate.in_play for mate in mates)
        if fled and sum(not mate.hits for mate in mates) >= half(len(mates)):
            return ceil(points([ship]) / 4)
        return victory.given_away(game, ship)

    def _facing(self, south: int) -> tuple[Zone, ...]:
        sides = zip((south, 1 - south), self.edges, strict=True)
        return tuple(Zone(side=side, box=box, heading=heading, fixed=self.is_sealed) for side, (box, heading) in sides)


def _over(what: str, ships: Sequence[Ship], most: int) -> str | None:
    return f"{what} comes to {points(ships)} points, and may have {most}" if points(ships) > most else None


class CruiserClash(Scenario):
    """Equal numbers of cruisers, deployed unseen, for a point a hit."""

    is_sealed = True
    edges = (Box(45, 0, 135, 30), 0), (Box(45, 90, 135, DEPTH), 180)

    def excess(self, game: GothicGame, side: int) -> str | None:
        ships = list(game.of_side(side))
        for ship in ships:
            carrier = any(weapon.kind == "bays" for weapon in ship.stats.weapons)
            if ship.stats.size != "cruiser" or carrier or points([ship]) > _CLASH_POINTS:
                return f"{ship.name} is not a cruiser of up to {_CLASH_POINTS} points with no launch bays"
        return f"A side has at most {_CLASH_SHIPS} cruisers" if len(ships) > _CLASH_SHIPS else None

    def imbalance(self, game: GothicGame) -> str | None:
        ours, theirs = (len(list(game.of_side(side))) for side in (0, 1))
        return None if ours == theirs else f"The sides need equal numbers of cruisers, and have {ours} and {theirs}"

    def score(self, game: GothicGame) -> list[int]:
        return [sum(self.given_away(game, ship) for ship in game.of_side(1 - side)) for side in (0, 1)]

    def given_away(self, game: GothicGame, ship: Ship) -> int:
        """G49: only what was done to it in this battle."""
        was = ship.but(hits=ship.stats.hits if ship.began_with is None else min(ship.began_with, ship.stats.hits))
        if ship.hits >= was.hits:
            return 0
        return was.hits - ship.hits + (int(ship.crippled and not was.crippled) if ship.hits else 3)


class TheBait(Scenario):
    """The first side's first ship, with its squadron, is the bait. The rest of that side waits to the east."""

    has_roll_off = False

    def zones(self, game: GothicGame, ship: Ship) -> list[Zone]:
        if ship.side:
            return [Zone(side=1, box=Box(0, 0, WIDTH / 2 - 60.1, DEPTH), heading=90)]
        if game.phase != SETUP:
            return list(_entries(game.turn))
        bait, x, y = _bait(game), WIDTH / 2, DEPTH / 2
        box = Box(x, y - 5 * (len(bait) - 1) * 2, x, y + 5 * (len(bait) - 1) * 2)
        return [Zone(side=0, box=box, heading=90, fixed=True)] if any(each.id == ship.id for each in bait) else []

    def roll(self, play: GothicPlay) -> None:
        outer_reaches(play)

    def first(self, play: GothicPlay) -> int:
        return 0

    def excess(self, game: GothicGame, side: int) -> str | None:
        ships, bait = list(game.of_side(side)), _bait(game)
        if side:
            return _over("The pursuit", ships, 500)
        return _over("The bait", bait, 250) or _over("The ambush", [each for each in ships if each not in bait], 500)


def _bait(game: GothicGame) -> list[Ship]:
    ships = list(game.of_side(0))
    return [ship for ship in ships if ship is ships[0] or ship.is_mate_of(ships[0])]


def _entries(turn: int) -> Iterator[Zone]:
    yield Zone(side=0, box=Box(WIDTH, 0, WIDTH, DEPTH), heading=270)
    if along := min(30 * (turn - 1), WIDTH):
        yield Zone(side=0, box=Box(WIDTH - along, 0, WIDTH, 0), heading=0)
        yield Zone(side=0, box=Box(WIDTH - along, DEPTH, WIDTH, DEPTH), heading=180)


class BlockadeRun(Scenario):
    """The first side runs from the south edge to the north, through twice its points."""

    most_points = 1500

    def zones(self, game: GothicGame, ship: Ship) -> list[Zone]:
        if not ship.side:
            return [Zone(side=0, box=Box(0, 0, WIDTH, 15), heading=0)]
        group = _group(game, ship)
        return [_station_of(game, group) or _third(group[0] % 3)]  # the second stands in until its D6 is rolled

    def roll(self, play: GothicPlay) -> None:
        outer_reaches(play)
        self.station(play)

    def station(self, play: GothicPlay) -> list[Ship]:
        zones, stationed = [], []
        for group, ship in {_group(play.game, ship): ship for ship in play.game.of_side(1)}.items():
            if (zone := _station_of(play.game, group)) is None:
                third = (play.total(f"Station of {ship.squadron or ship.name}", 1) - 1) // 2
                play.result(f"the {('west', 'middle', 'east')[third]} third")
                zone = _third(third)
                stationed += [play[each] for each in group]
            zones.append(zone.but(units=group))
        alter_table(play, zones=tuple(zones))
        return stationed

    def goal(self, ship: Ship) -> Point | None:
        return None if ship.side else Point(ship.at.x, DEPTH + SQUARE)

    def imbalance(self, game: GothicGame) -> str | None:
        return _over("The runner", list(game.of_side(0)), points(list(game.of_side(1))) // 2)

    def score(self, game: GothicGame) -> list[int]:
        runner, blockader = super().score(game)
        through = (ceil(points([ship]) / (4 if ship.crippled else 1)) for ship in game.of_side(0) if _escaped(ship))
        return [runner + sum(through), blockader]

    def given_away(self, game: GothicGame, ship: Ship) -> int:
        return 0 if not ship.side and _escaped(ship) else super().given_away(game, ship)


def _group(game: GothicGame, ship: Ship) -> tuple[int, ...]:
    return tuple(each.id for each in game.of_side(ship.side) if each.id == ship.id or each.is_mate_of(ship))


def _station_of(game: GothicGame, group: tuple[int, ...]) -> Zone | None:
    return next((zone for zone in table_of(game).zones if set(group).intersection(zone.units)), None)


def _third(number: int) -> Zone:
    return Zone(side=1, box=Box(number * SQUARE, 60, (number + 1) * SQUARE, DEPTH), heading=180)


def _escaped(ship: Ship) -> bool:
    """A ship that leaves the table is kept where it crossed the edge."""
    return ship.fate == "disengaged" and ship.pose is not None and ship.pose.y >= DEPTH


class TheShoals(Scenario):
    """Carriers, with a belt of asteroids between them."""

    def roll(self, play: GothicPlay) -> None:
        upright = roll_sunward(play)
        for x in range(0, WIDTH, SQUARE):
            asteroid_fields(play, Box(x, 45, x + SQUARE, 75), play.total("Fields", 1, sides=3), upright)
        super().roll(play)


SCENARIOS = {
    "cruiser-clash": CruiserClash(),
    "the-bait": TheBait(),
    "blockade-run": BlockadeRun(),
    "the-shoals": TheShoals(),
}


def scenario_of(game: GothicGame) -> Scenario | None:
    return SCENARIOS.get(game.scenario or "") if game.table else None


def goal_of(game: GothicGame, ship: Ship) -> Point | None:
    return scenario.goal(ship) if (scenario := scenario_of(game)) else None


def is_way_out(game: GothicGame, ship: Ship, edge: Pose) -> bool:
    """Whether leaving the table there is what the ship is for."""
    return goal_of(game, ship) is not None and _escaped(ship.but(fate="disengaged", pose=edge.kept()))


def zones_in_use(game: GothicGame) -> list[Zone]:
    """The zones that something can still be put down in."""
    if (scenario := scenario_of(game)) is None or not table_of(game).rolled:
        return []
    waiting = (ship for ship in game.units.values() if game.phase == SETUP or (ship.pose is None and ship.in_play))
    return list({zone.box: zone for ship in waiting for zone in scenario.zones(game, ship)}.values())
