"""What the bot does on the table as the phases pass."""

from bot.rules.bfg.table.disengage import Disengage, must_disengage
from bot.rules.bfg.table.limits import can_move
from bot.rules.bfg.table.markers import add_markers
from bot.rules.bfg.table.move import Coast
from bot.rules.bfg.table.space import MARKER, put_at, terrain
from bot.rules.bfg.table.tally import Tally
from bot.rules.bfg.table.travel import Travel, leave, set_out, straight
from bot.rules.bfg.units import GothicPlay, Ship
from bot.rules.core import Step, Steps
from bot.rules.core.table.geometry import Pose, bearing, distance


def finish_moves(play: GothicPlay) -> Steps:
    """Unmoved ships go straight on, and the side's moves are shown in one picture."""
    game, play.shows_chart = play.game, True
    coasting = [Coast(ship=ship.id) for ship in game.of_side(game.active) if can_move(game, ship)]
    return [*coasting, *([Tally.from_now(play, cause="going straight on")] if coasting else []), Stragglers()]


class Stragglers(Step, tag="bfg.rest-disengage"):
    """Escorts whose squadron has begun to leave try to follow."""

    def run(self, play: GothicPlay) -> Steps:
        play.remember(asteroid_hits={})
        ships = [ship for ship in play.game.of_side(play.game.active) if ship.in_play and ship.pose and ship.squadron]
        leaders = {ship.squadron: ship for ship in reversed(ships) if must_disengage(play.game, ship)}
        return [Disengage(ship=ship.id) for ship in leaders.values()]


def drift(play: GothicPlay, ship: Ship) -> list[Step]:
    """G14: a hulk goes exactly as far as is rolled. A defence that has lost its orbit falls to the nearest planet."""
    if ship.in_play:
        for planet in sorted(terrain(play.game, "planet"), key=lambda each: distance(each.at, ship.at))[:1]:
            fallen = ship.at.at.moved(bearing(ship.at, planet.at), play.total("Orbit lost, cm", 1))
            if planet.holds(put_at(play, ship, Pose(*fallen, ship.at.heading)).at):
                leave(play, play.change(ship, hits=0, fate="drifting-hulk"), f"{ship.name} falls to {planet.name}.")
        return []
    if ship.is_defence:
        return []
    route = straight(set_out(play, ship).at, play.total("Drift, cm", 4))
    return [Travel(ship=ship.id, route=route, fate=ship.fate), Wake(ship=ship.id)]


class Wake(Step, tag="bfg.wake"):
    """A hulk's new marker touches its base astern."""

    ship: int

    def run(self, play: GothicPlay) -> None:
        if (ship := play.game.units.get(self.ship)) and ship.is_hulk:
            add_markers(play, [ship.at.ahead(-ship.base - MARKER).at])
