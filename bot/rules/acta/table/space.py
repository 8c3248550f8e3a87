"""Bases, ranges and what is where."""

from collections.abc import Iterable

from bot.rules.acta.state import ActaGame, ActaPlay
from bot.rules.acta.ties import escorts_of, host_of, touching
from bot.rules.acta.units import Craft
from bot.rules.core import Refusal
from bot.rules.core.table.geometry import Place, Pose, distance, overlaps, tenths, touches
from bot.rules.core.table.tabletop import table_of

WIDTH, DEPTH = 72, 48
_RADII = {"ship": 0.8, "station": 1.6, "flight": 0.5}


def base(craft: Craft) -> float:
    return _RADII[craft.stats.kind]


def inches(length: float) -> str:
    return f"{tenths(length):g}″"


def is_afloat(craft: Craft) -> bool:
    return craft.pose is not None and not craft.is_gone


def afloat(game: ActaGame) -> list[Craft]:
    return [craft for craft in game.units.values() if is_afloat(craft)]


def require_afloat(craft: Craft) -> Craft:
    if not is_afloat(craft):
        raise Refusal(f"{craft.name} is not on the table. Choose a craft that is.", "AT10")
    return craft


def enemies(game: ActaGame, craft: Craft) -> list[Craft]:
    """Those still fighting, nearest first."""
    hostile = (each for each in game.units.values() if each.side != craft.side and each.pose and each.in_play)
    return sorted(hostile, key=lambda each: distance(craft.at, each.at))


def rim(craft: Craft) -> float:
    """How far from its centre it is measured: a ship at its stem, and a flight at its edge."""
    return base(craft) if craft.is_flight else 0


def range_to(craft: Craft, place: Place, its_rim: float = 0) -> float:
    return tenths(max(distance(craft.at, place) - rim(craft) - its_rim, 0))


def range_of(craft: Craft, other: Craft) -> float:
    return range_to(craft, other.at, rim(other))


def require_within(craft: Craft, other: Craft, reach: float, rule: str) -> None:
    if (gap := range_of(require_afloat(craft), require_afloat(other))) > reach:
        raise Refusal(f"{other.name} is {inches(gap)} from {craft.name}, and must be within {inches(reach)}.", rule)


def contact_reach(game: ActaGame, flight: Craft, other: Craft) -> float:
    """How near their centres come for a flight to touch another craft. An escort is reached at its ship's base."""
    return base(flight) + base(game.units.get(other.escorting or 0, other))


def require_touching(game: ActaGame, flight: Craft, other: Craft, rule: str) -> None:
    """Where the players hold the table, they are the judges."""
    if not game.table:
        return
    reach = contact_reach(game, require_afloat(flight), require_afloat(other))
    if not touches(flight.at, other.at, reach):
        gap = inches(distance(flight.at, other.at) - reach)
        raise Refusal(f"{flight.name} is {gap} short of touching {other.name}. Send it with /acta mission.", rule)


def obstacles(game: ActaGame, craft: Craft) -> list[Craft]:
    """The ships that this one may not stop on. What it carries is never in its way."""
    if craft.is_flight:
        return []
    carried = game.settings["failed_is_carried"] == "yes"
    riders = {craft.id, *(each.id for each in touching(game, craft) if carried or each.dance == "dancing")}
    return [each for each in afloat(game) if not each.is_flight and each.id not in riders]


def overlapped(craft: Craft, place: Place, others: Iterable[Craft]) -> Craft | None:
    return next((each for each in others if overlaps(place, each.at, base(craft) + base(each))), None)


def caught_by(play: ActaPlay, centre: Place, reach: float) -> list[Craft]:
    """What a mine or an explosion catches, nearest first."""
    near = [each for each in afloat(play.game) if each.can_be_attacked and range_to(each, centre) <= reach]
    exposed = (each for each in near if each.dance != "dancing" or play.setting("area_effects_hit_dancer") != "no")
    return sorted(exposed, key=lambda each: range_to(each, centre))


def anchor(game: ActaGame, craft: Craft) -> Pose:
    """The point that says which terrain it is inside. A dancer is inside whatever its host is."""
    host = host_of(game, craft)
    return host.pose if host and host.pose else craft.at


def put(play: ActaPlay, craft: Craft, pose: Pose | None) -> Craft:
    """Set a craft down with its escorts, and note the terrain that they are in."""
    craft = play.change(craft, pose=pose and pose.kept(), inside=())
    if pose is None:
        return craft
    if craft.escorting is not None and play[craft.escorting].pose != craft.pose:
        play.change(craft, escorting=None)
    for flight in list(escorts_of(play.game, craft)):
        if not flight.foes and flight.dance == "none":
            put(play, flight, pose)
    where = anchor(play.game, craft)
    kinds = (feature.kind for feature in table_of(play.game).terrain if feature.holds(where))
    return play.change(craft, inside=tuple(dict.fromkeys(kinds)))


def survey(play: ActaPlay) -> None:
    """Note afresh the terrain that each craft is in."""
    for craft in afloat(play.game) if table_of(play.game).terrain else filter(_is_inside, afloat(play.game)):
        put(play, craft, play[craft.id].pose)


def _is_inside(craft: Craft) -> bool:
    return bool(craft.inside)
