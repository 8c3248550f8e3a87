"""What a ship is trying to do besides fight: get through, hold ground, or get away. The game's own score says."""

from functools import cached_property

from bot.rules.acta.state import ActaPlay
from bot.rules.acta.table.scenarios import goal_of, is_way_out
from bot.rules.acta.tactics.harm import life, stake
from bot.rules.acta.units import Craft
from bot.rules.core.table.geometry import Point, Pose, distance
from bot.rules.core.table.tabletop import table_of

_ENDLESS = 12  # turns that are planned for, where there is no limit
_LAST_TURNS, _CELL = 3, 6
_HASTE = 0.6  # of a ship's stake, for each whole move towards its way out


def turns_left(play: ActaPlay) -> int:
    """After this one."""
    limit = play.game.turn_limit
    return _ENDLESS if limit is None or play.game.out_of_time else limit - play.game.turn


def lead(play: ActaPlay, ship: Craft) -> float:
    """How far its side would be ahead on points, were the ship as given."""
    score = list(play.system.score(play.game.but(units=play.game.units | {ship.id: ship})))
    return score.pop(ship.party.side) - max(score) if score else 0


class Goals:
    """`way_out` is where off the table a ship is making for, if it is a runner or is `beaten`."""

    def __init__(self, play: ActaPlay, ship: Craft) -> None:
        self._play, self._ship, self._box = play, ship, table_of(play.game).box
        self.lead, self._left, self._speed = lead(play, ship), turns_left(play), max(ship.speed, 1)
        self._ground: dict[Point, float] = {}
        self.way_out, self.beaten = goal_of(play.game, ship), False
        if not self.way_out and self._left and self._is_spent():
            self.way_out = self._nearest_retreat()
            self.beaten = self.way_out is not None

    def leaving(self, edge: Pose) -> float:
        """Leaving the table there. A ship that is still fit to fight is as good as lost."""
        after = self._lead_if_gone(edge)
        retreats = self.beaten and after >= max(self._retreats.values())
        wanted = retreats or is_way_out(self._play.game, self._ship, edge)
        return after - self.lead + stake(self._ship) * (2 if wanted else -2)

    def loss(self) -> float:
        """What its destruction would cost. A side's last ship takes the table with it."""
        return max(stake(self._ship), self.lead - lead(self._play, self._ship.but(fate="destroyed")))

    def staying(self, end: Pose) -> float:
        if self.way_out:
            gained = distance(self._ship.at, self.way_out) - distance(end.ahead(self._speed / 2), self.way_out)
            return _HASTE * stake(self._ship) * gained / (2 * self._speed)
        if self._left >= _LAST_TURNS:
            return 0
        last = end.ahead(min(self._left * self._speed, max(self._box.run_to_edge(end) - 1, 0)))
        cell = Point(*((each // _CELL + 0.5) * _CELL for each in last.at))
        if cell not in self._ground:
            self._ground[cell] = lead(self._play, self._ship.but(pose=Pose(*cell))) - self.lead
        return self._ground[cell] / (1 + self._left)

    def _is_spent(self) -> bool:
        """A crippled ship has already given away all that withdrawing would."""
        ship = self._ship
        return (ship.crippled or ship.skeleton_crew or life(ship) <= 1) and ship.speed > 0

    def _lead_if_gone(self, edge: Pose) -> float:
        return lead(self._play, self._ship.but(fate="withdrawn", pose=edge.kept()))

    @cached_property
    def _retreats(self) -> dict[Pose, float]:
        """The lead that leaving by each edge would give."""
        (x, y, _), box = self._ship.at, self._box
        edges = Pose(x, box.south, 180), Pose(x, box.north, 0), Pose(box.west, y, 270), Pose(box.east, y, 90)
        return {edge: self._lead_if_gone(edge) for edge in edges}

    def _nearest_retreat(self) -> Point | None:
        """Not by an edge that counts as its loss, nor if its going would throw away a lead."""
        leads = self._retreats
        if (best := max(leads.values())) <= 0 <= self.lead and best < self.lead:
            return None
        ahead = self._ship.at.ahead(self._speed)
        edge = min((edge for edge in leads if leads[edge] == best), key=lambda edge: distance(ahead, edge))
        return edge.ahead(2 * self._speed).at
