"""Making a move: the table's edge, whatever rides along, and asteroids."""

from math import ceil

from bot.rules.acta.attack import strike
from bot.rules.acta.contact import end_dance, unlock
from bot.rules.acta.damage import outcome
from bot.rules.acta.explosions import aftermath
from bot.rules.acta.reports import carry, leave_table
from bot.rules.acta.state import MOVE, ActaGame, ActaPlay, note
from bot.rules.acta.table.space import afloat, base, contact_reach, inches, overlapped, put
from bot.rules.acta.ties import escorts_of, touching
from bot.rules.acta.traits import WeaponTrait
from bot.rules.acta.units import Craft
from bot.rules.acta.weapons import Weapon
from bot.rules.core import Check, Modifier, Step, Steps
from bot.rules.core.table.geometry import HAIR, Pose, bearing, distance, touches
from bot.rules.core.table.paths import Route, length
from bot.rules.core.table.tabletop import table_of
from bot.rules.core.table.terrain import Feature

FLIGHT_CQ = 6
USUAL_DENSITY = 7  # of a field that a GM adds
_PACE = 0.05  # inches between the points of a route that are looked at
_SHUFFLE = sorted(range(-175, 181, 5), key=lambda angle: (abs(angle), angle < 0))


def fields_on(game: ActaGame, route: Route) -> list[tuple[Feature, int]]:
    """The asteroid fields that a route runs through, in order, each with the whole inches inside it."""
    fields, paces = [each for each in table_of(game).terrain if each.kind == "asteroids"], dict[Feature, float]()
    for _, pose, run in route.runs():
        if crossed := [each for each in fields if run and each.crosses(pose, pose.ahead(run))]:
            count = ceil(run / _PACE)
            for point in (pose.ahead((number + 0.5) * run / count) for number in range(count)):
                paces |= {each: paces.get(each, 0) + run / count for each in crossed if each.holds(point)}
    return [(field, max(ceil(inside - _PACE), 1)) for field, inside in paces.items()]


def riding_at(game: ActaGame, rider: Craft, host: Craft, was: Pose) -> Pose:
    """AT28: on the same bearing from the host's bow, or as near to that as there is room."""
    angle, reach = bearing(was, rider.at) - was.heading + host.at.heading, base(host) + base(rider)
    others = [
        each for each in afloat(game) if not (each.is_flight or rider.is_flight or each.id in (rider.id, host.id))
    ]
    spots = [host.at.at.moved(angle + shift, reach) for shift in _SHUFFLE]
    on_table = list(filter(table_of(game).box.holds, spots))
    free = (spot for spot in on_table if not overlapped(rider, spot, others))
    return Pose(*next(free, on_table[0]), host.at.heading)


def set_down(play: ActaPlay, craft: Craft, pose: Pose) -> None:
    """Move a craft by hand. Its dancers go with it, and it is tied to nothing that it no longer touches."""
    was, craft = craft.at, put(play, craft, pose)
    for other in touching(play.game, craft):
        if other.dance == "dancing":
            set_down(play, other, spot := riding_at(play.game, other, craft, was))
            play.tell(f"{other.name} is carried to {spot.at}, heading {spot.heading}°.")
        elif not touches(other.at, pose, base(other) + base(craft)):
            play.change(other, contact=None)
    if (host := play.game.units.get(craft.contact or 0)) and not touches(pose, host.at, base(craft) + base(host)):
        if craft.dance == "dancing":
            end_dance(play, craft)
            play.tell(f"{craft.name} no longer touches {host.name}, so its dance is over.")
        play.change(craft, contact=None)
    foes = [play[each] for each in craft.foes]
    if foes and not any(touches(pose, foe.at, contact_reach(play.game, craft, foe)) for foe in foes):
        unlock(play, craft)


class Travel(Step, tag="acta.travel"):
    """A craft goes the whole of a route, whatever happens to it on the way."""

    craft: int
    route: Route
    drifts: bool = False

    def run(self, play: ActaPlay) -> Steps:
        craft, route = play.spend(play[self.craft], MOVE), self.route
        if not (length(route.path) or craft.is_flight):
            note(play, craft, stationary=True)
        if (edge := route.leaves(table_of(play.game).box)) is not None:
            route = route.after(edge)
        before = {each.id: each.at for each in afloat(play.game)}
        routes = {craft.id: route} | self._escorts(play, craft, route)
        riders = carry(play, craft) if route.path else []
        put(play, play.change(craft, trail=route.corners, contact=None), route.end)
        for rider in riders:
            host = play[rider.contact or craft.id]
            left = edge is not None and host.id == craft.id
            pose = _dropped(play.game, rider, route) if left else riding_at(play.game, rider, host, before[host.id])
            put(play, play.change(rider, trail=()), pose)
            play.tell(f"{rider.name} is carried to {pose.at}, heading {pose.heading}°.")
        routes |= {rider.id: route for rider in riders}
        met = {each: dict(fields_on(play.game, its)) for each, its in routes.items()}
        tests = [
            Asteroids(craft=each, field=field, dice=its[field], unrolled=self.drifts and each == craft.id)
            for field in met[craft.id]
            for each, its in met.items()
            if field in its
        ]
        return [*tests, *([Leave(craft=craft.id)] if edge is not None else [])]

    def _escorts(self, play: ActaPlay, ship: Craft, route: Route) -> dict[int, Route]:
        """How far each goes with its ship. One that is outrun drops off where its Speed ends."""
        routes = {}
        for flight in list(escorts_of(play.game, ship)):
            if flight.foes or flight.dance != "none" or _is_sent_away(play.game, flight):
                play.change(flight, escorting=None)
                continue
            routes[flight.id] = route
            if length(route.path):
                play.spend(flight, MOVE)
            if flight.speed < length(route.path) - HAIR:
                routes[flight.id] = route.after(flight.speed)
                put(play, play.change(flight, escorting=None), routes[flight.id].end)
                play.tell(f"{flight.name} is outrun, and drops off after {inches(flight.speed)}.")
        return routes


def _is_sent_away(game: ActaGame, escort: Craft) -> bool:
    """Whether its mission is about something other than its ship, or what dances on that."""
    if (mission := escort.mission) is None or mission.task == "hold":
        return False
    target = game.units.get(mission.target or 0)
    return target is None or escort.escorting not in (target.id, target.contact)


def _dropped(game: ActaGame, rider: Craft, route: Route) -> Pose:
    """The last point at which a rider was on the table, as its host left it."""
    angle, reach = bearing(route.start, rider.at) - route.start.heading, distance(route.start, rider.at)
    for tenth in range(round(length(route.path) * 10), 0, -1):
        pose = route.after(tenth / 10).end
        if table_of(game).box.holds(spot := pose.at.moved(angle + pose.heading, reach)):
            return Pose(*spot, pose.heading)
    return rider.at


class Leave(Step, tag="acta.leave"):
    """A craft has reached the edge. One that withdraws keeps the place where it crossed."""

    craft: int

    def run(self, play: ActaPlay) -> None:
        if (craft := play[self.craft]).is_gone:
            return
        play.tell(f"{craft.name} crosses the table's edge at {craft.at.at}.")
        with play.headline_kept():
            leave_table(play, craft)
        if not craft.in_play:
            put(play, craft, None)


def asteroid_check(craft: Craft, field: Feature) -> Check:
    crew = (Modifier(FLIGHT_CQ, "a flight"),) if craft.is_flight else craft.crew_modifiers
    density = field.density or USUAL_DENSITY
    return Check(1, density, crew, basis=f"density {density}")


def rocks(dice: int) -> Weapon:
    return Weapon(name="Asteroids", dice=dice, traits=(WeaponTrait.SUPER_AP, WeaponTrait.TRIPLE_DAMAGE))


class Asteroids(Step, tag="acta.asteroids"):
    """AT24: one craft's test for one field."""

    craft: int
    field: Feature
    dice: int
    unrolled: bool = False

    def run(self, play: ActaPlay) -> Steps:
        if not (craft := play[self.craft]).can_be_attacked:
            return None
        play.section(f"{craft.name} in {self.field.name}", craft.name)
        if not self.unrolled and play.check("Asteroids", asteroid_check(craft, self.field)).passed:
            return None
        strike(play, rocks(self.dice), craft, attacker=craft.but(dance="none"))  # with an attacker, Interceptors work
        play.tell(f"After {self.dice}″ in {self.field.name}, {craft.name} {outcome(craft, play[craft.id])}.")
        return aftermath(play, craft)
