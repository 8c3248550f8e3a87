"""The table, described for the picture."""

from collections.abc import Iterator
from itertools import islice

from bot.rules.bfg.gunnery import present_order
from bot.rules.bfg.ordnance import Ordnance
from bot.rules.bfg.table.arms import guns_of
from bot.rules.bfg.table.flight import course
from bot.rules.bfg.table.limits import can_move, helm_of
from bot.rules.bfg.table.scenarios import zones_in_use
from bot.rules.bfg.table.sights import ARC_ANGLES, Lookout, arcs_to
from bot.rules.bfg.table.space import MARKER, afloat
from bot.rules.bfg.units import GothicGame, Ship
from bot.rules.bfg.weapons import ARCS
from bot.rules.core.table.geometry import Point, distance, range_between
from bot.rules.core.table.moves import MOST_NAMED
from bot.rules.core.table.tabletop import chart_of
from bot.rules.core.table_chart import Arc, Nearest, Piece, TableChart


def chart(game: GothicGame, focus: Ship | None = None) -> TableChart:
    ships, look = afloat(game), Lookout(game)
    pieces = [_ship(look, ship, ships) for ship in ships]
    pieces += (_ordnance(game, each) for each in game.extra.ordnance.values())
    reach = _reach(game, focus) if focus else ()
    return chart_of(
        game, "cm", pieces, zones_in_use(game), focus, reach, blasts=game.extra.markers, blast_radius=MARKER
    )


def _ship(look: Lookout, ship: Ship, ships: list[Ship]) -> Piece:
    at, guns = ship.at, guns_of(ship) if ship.in_play else []
    hostile = [each for each in ships if each.side != ship.side and each.fate is None]
    hostile.sort(key=lambda each: distance(at, each.at))
    furthest = max((gun.range for gun in guns), default=0) + 1
    targets = (each.name for each in hostile if distance(at, each.at) < furthest and look.bears(ship, guns, each))
    arcs = {Arc(*ARC_ANGLES[arc], gun.range): None for gun in guns for arc in ARC_ANGLES if ARCS[arc] in gun.arcs}
    nearest = (Nearest(each.name, range_between(at, each.at), arcs_to(at, each.at)[0]) for each in hostile)
    return Piece(
        name=ship.name,
        side=ship.side,
        at=at.at,
        heading=at.heading,
        base=ship.base,
        kind="station" if ship.is_defence else "ship",
        condition="hulk" if ship.is_hulk else "crippled" if ship.crippled else "sound",
        note=_note(look.game, ship),
        path=ship.trail,
        arcs=tuple(arcs),
        targets=tuple(islice(targets, MOST_NAMED)),
        nearest=next(nearest, None) if ship.in_play else None,
    )


def _note(game: GothicGame, ship: Ship) -> str:
    if ship.is_hulk:
        return "blazing" if ship.fate == "blazing-hulk" else ""
    if ship.grappled or ship.boarding is not None:
        return "boarding"
    order = present_order(game, ship)
    return "braced" if ship.braced else order.title.rstrip("!") if order else ""


def _ordnance(game: GothicGame, ordnance: Ordnance) -> Piece:
    return Piece(
        name=ordnance.name,
        side=ordnance.side,
        at=ordnance.at.at,
        heading=ordnance.at.heading,
        base=ordnance.half_width or ordnance.radius,
        kind="torpedoes" if ordnance.torpedoes else "craft",
        note=f"×{ordnance.strength}",
        course=tuple(course(game, ordnance)),
    )


def _reach(game: GothicGame, ship: Ship) -> Iterator[tuple[Point, ...]]:
    """Where it can end its move: this turn's, or if that is made, a plain one."""
    if ship.in_play and not ship.stats.is_fixed and not ship.grappled:
        yield from helm_of(game, ship if can_move(game, ship) else ship.but(order=None)).outlines()
