"""How a craft may move, and where it may stop."""

from dataclasses import replace
from itertools import chain

from bot.rules.acta.state import MOVE, ActaGame
from bot.rules.acta.table.scenarios import sits_out
from bot.rules.acta.table.space import is_afloat, obstacles, overlapped
from bot.rules.acta.traits import Trait
from bot.rules.acta.units import Craft
from bot.rules.core.table.geometry import HAIR, Place, Pose, distance, off_the_bow, tenths
from bot.rules.core.table.helm import Helm
from bot.rules.core.table.paths import Leg, Path, length, tidied
from bot.rules.core.table.tabletop import table_of

_FREE_TURNS = 8  # of a Super-Manoeuvrable craft; no path needs more
_COME_ABOUT = 45


def can_move(game: ActaGame, craft: Craft) -> bool:
    fixed = craft.is_station or craft.is_adrift or craft.has(Trait.IMMOBILE) or craft.foes or craft.dance != "none"
    return is_afloat(craft) and craft.in_play and not (fixed or game.spent(craft, MOVE) or sits_out(game, craft))


def can_steer(game: ActaGame, craft: Craft) -> bool:
    """With strict phases, flights fly their missions after the ships have moved."""
    return not (craft.is_flight and game.strict) and can_move(game, craft)


def helms_of(craft: Craft) -> tuple[Helm, ...]:
    """The limits that it may move under. Come About gives a choice: one turn more, or one turn wider."""
    helm, speed = _plain(craft), craft.speed
    if craft.acts("come-about"):
        wide = replace(helm, wider=_COME_ABOUT, under=", coming about,")
        return (wide,) if helm.stops else (wide, replace(helm, turns=helm.turns + 1, under=wide.under))
    if craft.acts("all-power"):
        return (replace(helm, most=speed * 1.5, turns=0, under=", on All Power to Engines,"),)
    if craft.acts("all-stop"):
        return (replace(helm, least=0, most=speed / 2, turns=0, under=", at All Stop,"),)
    if craft.acts("pivot"):
        angle = min(2 * helm.angle, 180)
        return (replace(helm, least=0, most=0, turns=1, angle=angle, run=0, under=", pivoting,"),)
    if craft.turn.action == "run-silent":
        return (replace(helm, least=min(helm.least, speed / 4), most=speed / 2, turns=0, under=", running silent,"),)
    return (helm,)


def helm_for(craft: Craft, path: Path = ()) -> Helm:
    """The limits that allow a path or, failing that, the first."""
    helms = helms_of(craft)
    return next((helm for helm in helms if helm.fault(path) is None), helms[0])


def _plain(craft: Craft) -> Helm:
    speed = craft.speed
    helm = Helm(name=craft.name, start=craft.at, unit="in", least=speed / 2, most=speed, rule="AT7")
    if craft.is_flight or craft.super_manoeuvrable:
        return replace(helm, least=0, turns=_FREE_TURNS, angle=180)
    count, _, angle = craft.turns.partition("/")
    turns, agile, lumbering = int(count or 0), craft.has(Trait.AGILE), craft.has(Trait.LUMBERING)
    return replace(
        helm,
        turns=min(turns, 1) if lumbering else turns,
        angle=min(int(angle or 0), 180),
        run=speed / (4 if agile else 2),
        later_run=1 if agile else 2,
        stops=lumbering,
    )


def least_move(helm: Helm) -> Path:
    return helm.mended(())


def in_the_way(game: ActaGame, craft: Craft, helm: Helm, path: Path) -> Craft | None:
    """The ship that it would stop on. One that stays put, or leaves the table, stops on nothing new."""
    route = helm.route(path)
    if not length(path) or route.leaves(table_of(game).box) is not None:
        return None
    return overlapped(craft, route.end, obstacles(game, craft))


def cleared(game: ActaGame, craft: Craft, helm: Helm, path: Path) -> Path:
    """AT9: the legal path nearest this one that stops clear of other ships or, with none, straight on until clear."""
    if not in_the_way(game, craft, helm, path):
        return path
    *first, last = path
    changes = sorted(range(-round(helm.most * 10), round(helm.most * 10) + 1), key=abs)
    stretched = (tidied((*first, Leg(run, last.turn))) for each in changes if (run := last.run + each / 10) >= 0)
    for each in chain(stretched, map(helm.mended, helm.samples())):
        if helm.fault(each) is None and not in_the_way(game, craft, helm, each):
            return each
    return until_clear(game, craft, helm.most)


def until_clear(game: ActaGame, craft: Craft, run: float) -> Path:
    others = obstacles(game, craft)
    while run and overlapped(craft, craft.at.ahead(run), others):
        run += 0.1
    return tidied((Leg(run),))


def bores(craft: Craft) -> list[int]:
    """Where its boresights point, in degrees from the bow. With none, it can still point its bow."""
    arcs = {weapon.arc for weapon in craft.stats.weapons}
    return [angle for arc, angle in (("boresight", 0), ("aft boresight", 180)) if arc in arcs] or [0]


def aimed(helm: Helm, path: Path, place: Place, bore: int) -> Path | None:
    """AT18: the path with a last pivot that lines a boresight up on a place, if that is legal."""

    def off(pose: Pose) -> int:
        return off_the_bow(pose.turned(bore), place)

    ending = tidied((*path, Leg(0, off(helm.route(path).end))))
    tries = [ending]
    if turns := [number for number, leg in enumerate(path) if leg.turn]:
        before, (run, _), after = path[: turns[-1]], path[turns[-1]], path[turns[-1] + 1 :]
        corner = helm.route((*before, Leg(run))).end
        tries.append(tidied((*before, Leg(run, off(corner)), *after)))
    lined_up = (each for each in tries if abs(off(helm.route(each).end)) <= 1 + HAIR)
    return next((each for each in lined_up if helm.fault(each) is None), None)


def steered(helm: Helm, place: Place) -> Path:
    """As near a place as it can get. A ship whose turn ends its move then turns towards it."""
    if helm.turns >= _FREE_TURNS:
        return helm.mended(tidied((Leg(0, off_the_bow(helm.start, place)), Leg(tenths(distance(helm.start, place))))))
    path = helm.towards(place)
    if not (helm.stops and helm.turns):
        return path
    run = length(path)
    return helm.mended(tidied((Leg(run, off_the_bow(helm.start.ahead(run), place)),)))
