"""The nova cannon."""

from collections.abc import Iterator

from bot.rules.bfg.brace import OfferBrace
from bot.rules.bfg.damage import strike, through_shields
from bot.rules.bfg.expected import beyond_a_die
from bot.rules.bfg.gunnery import Gun
from bot.rules.bfg.impact import evades
from bot.rules.bfg.table.markers import add_markers
from bot.rules.bfg.table.sights import Lookout, arcs_to
from bot.rules.bfg.table.space import afloat, cm, nearest_first, remove_ordnance
from bot.rules.bfg.units import GothicPlay, Ship
from bot.rules.bfg.volley import spend
from bot.rules.core import Check, Step, Steps, listed
from bot.rules.core.table.geometry import Place, Point, distance, tenths, touches

DISC, HOLE = 2.5, 0.6  # radii
NEAREST, FURTHEST = 30, 150
ON_TARGET = Check(1, 5, basis="the scatter die")


def nova_range(ship: Ship, place: Place) -> float:
    """G23: to the near edge of the disc."""
    return tenths(distance(ship.at, place) - DISC)


def nova_fault(look: Lookout, ship: Ship, place: Place, target: int | None = None) -> str | None:
    """Why the shell cannot be aimed there, if it cannot."""
    if not NEAREST <= (gap := nova_range(ship, place)) <= FURTHEST:
        return f"it reaches from {NEAREST} to {FURTHEST} cm, and the disc's near edge would be {cm(gap)} off"
    if "front" not in (arcs := arcs_to(ship.at, place)):
        return f"it fires ahead, and that is in the {arcs[0]} arc"
    return look.blocker(ship, place, target)


def scatter_dice(gap: float) -> int:
    return 1 + (gap > 45) + (gap > 60)


def nova_damage(ship: Ship) -> float:
    """The mean for the ship that is aimed at, leaving aside a lucky miss."""
    return float(ON_TARGET.chance) * beyond_a_die(ship.shields_up)


def fire_nova(play: GothicPlay, gun: Gun, place: Place, at: str) -> Iterator[Step]:
    """Spend the shot, and let every ship that it could reach brace."""
    ship, point = spend(play, gun.ship.id, [gun.slot]), Point(place[0], place[1])
    gap = nova_range(ship, point)
    play.section("")
    play.tell(f"Nova cannon of {ship.name} to {at}: {cm(gap)}.")
    stray = 6 * scatter_dice(gap) + DISC
    for each in nearest_first(
        (each for each in afloat(play.game) if touches(point, each.at, stray + each.base)), point
    ):
        play.involved.add(each.id)
        expected = nova_damage(each) if touches(point, each.at, HOLE + each.base) else 0
        yield OfferBrace(ship=each.id, threat=f"the nova cannon of {ship.name}", expected=expected)
    yield NovaShell(origin=ship.at.at, aim=point, dice=scatter_dice(gap))


class NovaShell(Step, tag="bfg.nova-shell"):
    """Where it lands, and what is under it."""

    origin: Point
    aim: Point
    dice: int

    def run(self, play: GothicPlay) -> Steps:
        centre = self.aim
        if not play.check("Scatter die", ON_TARGET).passed:
            heading = play.total("Scatter direction", 1, sides=360)
            centre = centre.moved(heading, play.total("Scatter, cm", self.dice))
            play.result(f"it lands at {centre}")
        ships = nearest_first(
            (each for each in afloat(play.game) if touches(centre, each.at, DISC + each.base)), centre
        )
        flying = play.game.extra.ordnance.values()
        swept = [each for each in flying if any(touches(centre, at, DISC + each.radius) for at in each.outline)]
        for ordnance in swept:
            remove_ordnance(play, ordnance)
        if swept:
            play.tell(f"Destroyed: {listed(each.name for each in swept)}.")
        elif not ships:
            play.tell("It touches nothing, and leaves a blast marker.")
            add_markers(play, [centre])
        holed = [each.id for each in ships if touches(centre, each.at, HOLE + each.base)]
        return [NovaHit(ship=each.id, origin=self.origin, direct=each.id in holed) for each in ships]


class NovaHit(Step, tag="bfg.nova-hit"):
    """A D6 of hits under the hole, and one elsewhere under the disc. Armour is no help."""

    ship: int
    origin: Point
    direct: bool

    def run(self, play: GothicPlay) -> None:
        if not (ship := play[self.ship]).on_table:
            return
        play.section(f"The shell bursts on {ship.name}", ship.name)
        if ship.in_play and evades(play, ship, self.origin):
            return
        hits = play.total("Nova cannon hits", 1) if self.direct else 1
        strike(play, ship.id, through_shields(play, ship, hits, self.origin))
