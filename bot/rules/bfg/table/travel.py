"""A ship on its way: each hazard in the order that the path meets it, and then the arrival."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from bot.rules.bfg.brace import OfferBrace
from bot.rules.bfg.damage import strike
from bot.rules.bfg.ordnance import Ordnance
from bot.rules.bfg.table.asteroids import AsteroidTest
from bot.rules.bfg.table.markers import first_marker
from bot.rules.bfg.table.space import cm, put_at, recount, terrain
from bot.rules.bfg.table.strikes import Assault, attacks
from bot.rules.bfg.tables import Fate
from bot.rules.bfg.units import GothicGame, GothicPlay, Ship, fighting
from bot.rules.core import Step, Steps
from bot.rules.core.table.geometry import Pose, run_to_contact
from bot.rules.core.table.paths import Leg, Route, length
from bot.rules.core.table.tabletop import table_of

_MARKERS = "blast markers"


class Hazard(NamedTuple):
    """Something that a route meets, so far along it. It is met once a move, by its `name`."""

    along: float
    name: str
    step: Step


def set_out(play: GothicPlay, ship: Ship) -> Ship:
    """This is the ship's move for the turn."""
    return play.change(ship, last_move=play.stamp(), met=(), lag=0)


def hazards(game: GothicGame, ship: Ship, route: Route, since: float = 0) -> list[Hazard]:
    """What the ship has still to meet on a route, nearest first."""
    found = _hazards(game, ship, route, since) if length(route.path) > since else ()
    met = (Hazard(along, name, step) for along, name, step in found if along is not None and name not in ship.met)
    return sorted(met, key=lambda hazard: round(hazard.along, 2))


def _hazards(game: GothicGame, ship: Ship, route: Route, since: float) -> Iterator[tuple[float | None, str, Step]]:
    for feature in terrain(game, "asteroids", "planet") if ship.is_hulk else terrain(game, "asteroids"):
        along = route.first(partial(feature.run_to, base=ship.base), since)
        key = f"{game.when}/{feature.name}/{ship.side}/{ship.squadron or ship.id}"
        test = AsteroidTest(ship=ship.id, field=feature.name, key=key)
        yield along, feature.name, Founder(ship=ship.id, on=feature.name) if ship.is_hulk else test
    if ship.in_play and not ship.shields:
        yield first_marker(game, route, ship.base, since), _MARKERS, Unshielded(ship=ship.id)
    for ordnance in game.extra.ordnance.values():
        if attacks(ordnance, ship) and (along := route.first(partial(_run_to, ordnance, ship), since)) is not None:
            yield along, ordnance.name, Assault(ordnance=ordnance.id, ship=ship.id, moving=True)


def _run_to(ordnance: Ordnance, ship: Ship, pose: Pose, run: float) -> float | None:
    runs = (run_to_contact(pose, point, ship.base + ordnance.radius) for point in ordnance.outline)
    return min((each for each in runs if each is not None), default=None)


class Travel(Step, tag="bfg.travel"):
    """Take a ship along the rest of a route. It stops where its `fate` changes.

    A `firm` stretch is not shortened by asteroids, and stops short of the table's edge for nothing. A ship that was
    `pushed` is at the end already, and only meets what it crossed.
    """

    ship: int
    route: Route
    since: float = 0
    fate: Fate | None = None
    firm: bool = False
    pushed: bool = False

    def run(self, play: GothicPlay) -> Steps:
        ship = play.game.units.get(self.ship)
        if ship is None or not ship.on_table or (ship.fate != self.fate and not self.pushed):
            return None
        route, box = self.route, table_of(play.game).box
        if ship.lag and not (self.firm or self.pushed):
            route = route.after(max(length(route.path) - ship.lag, self.since))
            ship = play.change(ship, lag=0)
        edge = None if self.pushed else route.leaves(box)
        within = route if edge is None else route.after(edge)
        for hazard in hazards(play.game, ship, within, self.since)[:1]:
            self._reach(play, play.change(ship, met=(*ship.met, hazard.name)), route.after(hazard.along), moving=True)
            play.say(f"After {cm(hazard.along)}, {ship.name} meets {hazard.name}.")
            return [hazard.step, self.but(route=route, since=hazard.along)]
        ship = self._reach(play, ship, within, moving=self.firm)
        if edge is not None or not box.holds(ship.at):
            leave(play, ship, f"{ship.name} leaves the table" + (", and has disengaged." if ship.in_play else "."))
        return None

    def _reach(self, play: GothicPlay, ship: Ship, so_far: Route, moving: bool) -> Ship:
        if self.pushed:
            return ship
        ship = play.change(ship, trail=so_far.corners, travelled=length(so_far.path))
        return put_at(play, ship, so_far.end, moving=moving)


def straight(start: Pose, run: float) -> Route:
    return Route(start, (Leg(run),))


def leave(play: GothicPlay, ship: Ship, why: str) -> None:
    """Take a ship out of the battle as disengaged, or a hulk as destroyed."""
    play.change(ship, fate="disengaged" if ship.in_play else "destroyed", braced_until=None, blast_markers=0)
    recount(play, [ship.at])
    play.tell(why)


class Founder(Step, tag="bfg.founder"):
    """A hulk that meets terrain is lost, and does not explode (G46)."""

    ship: int
    on: str

    def run(self, play: GothicPlay) -> None:
        leave(play, play[self.ship], f"The hulk of {play[self.ship].name} breaks up on {self.on}.")


class Unshielded(Step, tag="bfg.unshielded"):
    """A ship with no shields at all risks a point of damage among blast markers."""

    ship: int
    offered: bool = False

    def run(self, play: GothicPlay) -> Steps:
        if not self.offered:
            offer = OfferBrace(ship=self.ship, threat="blast markers, with no shields", expected=1 / 6, moving=True)
            return [offer, self.but(offered=True)]
        if fighting(play, self.ship) and play.pool(f"{play[self.ship].name} among blast markers", 1, 6):
            strike(play, self.ship, 1)
        return None
