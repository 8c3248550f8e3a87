"""The nova cannon."""

from collections.abc import Iterator
from functools import lru_cache

from bot.rules.bfg.brace import OfferBrace
from bot.rules.bfg.damage import strike, through_shields
from bot.rules.bfg.expected import A_DIE, Pool, beyond, hull_lost
from bot.rules.bfg.gunnery import Gun
from bot.rules.bfg.impact import HOLOFIELD_SAVE, evades
from bot.rules.bfg.table.markers import add_markers
from bot.rules.bfg.table.sights import Lookout, arcs_to
from bot.rules.bfg.table.space import afloat, cm, nearest_first, remove_ordnance
from bot.rules.bfg.units import GothicPlay, Ship
from bot.rules.bfg.volley import spend
from bot.rules.core import Check, Step, Steps, listed
from bot.rules.core.checks import total_ways
from bot.rules.core.table.geometry import Place, Point, distance, tenths, touches

DISC, HOLE = 2.5, 0.6  # radii
NEAREST, FURTHEST = 30, 150
SCATTER_RANGES = 45, 60  # past each, a miss scatters by another D6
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
    return 1 + sum(gap > limit for limit in SCATTER_RANGES)


def nova_damage(ship: Ship, gap: float) -> float:
    """The mean of the hits that get past the shields of the ship that is aimed at, from that range."""
    return beyond(ship.shields_up, [_shell(ship, 0, scatter_dice(gap))])


def nova_loss(ship: Ship, firer: Ship) -> float:
    """The mean of the hits that it loses."""
    return hull_lost([ship], [_shell(ship, 0, scatter_dice(nova_range(firer, ship.at)))])


def _shell(ship: Ship, aside: float, dice: int) -> list[Pool]:
    """The hits on a ship that stands so far `aside` of the aim."""
    direct, near = (_chance_within(radius + ship.base, tenths(aside), dice) for radius in (HOLE, DISC))
    unsaved = float(1 - HOLOFIELD_SAVE.chance) if ship.has("holofields") and ship.in_play else 1
    pools = [Pool(1, 1, share=(near - direct) * unsaved)]
    pools += [pool._replace(share=pool.share * direct * unsaved) for pool in A_DIE]
    return [*pools, Pool(0, 1, share=1 - near * unsaved)]


@lru_cache(maxsize=256)
def _chance_within(reach: float, aside: float, dice: int) -> float:
    """That the shell lands within `reach` of a point so far `aside` of the aim."""
    aim, point, stays = Point(0, 0), Point(0, aside), float(ON_TARGET.chance)
    headings = range(0, 360, 10 if aside else 360)
    strays = ((aim.moved(heading, gap), ways) for gap, ways in total_ways(dice).items() for heading in headings)
    lucky = sum(ways for centre, ways in strays if touches(centre, point, reach)) / len(headings) / 6**dice
    return stays * touches(aim, point, reach) + (1 - stays) * float(lucky)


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
        expected = beyond(each.shields_up, [_shell(each, distance(point, each.at), scatter_dice(gap))])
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
