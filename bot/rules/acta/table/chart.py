"""The table, described for the picture."""

from bot.rules.acta.gunnery import ready
from bot.rules.acta.state import ActaGame
from bot.rules.acta.table.limits import can_move, helm_for
from bot.rules.acta.table.scenarios import scenario_of
from bot.rules.acta.table.sights import ARC_ANGLES, ARCS, bearing_on, loss_from
from bot.rules.acta.table.sorties import course
from bot.rules.acta.table.space import afloat, base, enemies, range_of
from bot.rules.acta.ties import host_of
from bot.rules.acta.units import Craft
from bot.rules.core import SETUP
from bot.rules.core.table.moves import MOST_NAMED, Prospect
from bot.rules.core.table.paths import Route
from bot.rules.core.table.tabletop import chart_of
from bot.rules.core.table_chart import Arc, Nearest, Piece, TableChart


def prospect(game: ActaGame, craft: Craft, route: Route) -> Prospect:
    """Its figures are the Damage to expect of a ship."""
    there = craft.but(pose=route.end)
    hostile = sorted(enemies(game, there), key=lambda each: each.is_flight)[:MOST_NAMED]
    targets = {
        each.name: 0 if each.is_flight else loss_from(there, ready(game, there, weapons), each)
        for each in hostile
        if (weapons := bearing_on(game, there, each))
    }
    threats = [each.name for each in hostile if bearing_on(game, each, there)]
    return Prospect(route, targets, threats, next(iter(hostile), None))


def preview(game: ActaGame, craft: Craft, route: Route) -> TableChart:
    return chart(game, craft).but(preview=prospect(game, craft, route).preview)


def chart(game: ActaGame, focus: Craft | None = None) -> TableChart:
    scenario = scenario_of(game)
    zones = scenario.zones if scenario and game.phase == SETUP else ()
    mobile = focus and focus.in_play and not (focus.is_station or focus.is_adrift or focus.is_flight)
    pieces = (_piece(game, craft) for craft in afloat(game))
    return chart_of(game, "in", pieces, zones, focus, helm_for(focus).outlines() if focus and mobile else ())


def _piece(game: ActaGame, craft: Craft) -> Piece:
    hostile, host = enemies(game, craft)[:MOST_NAMED] if craft.in_play else [], host_of(game, craft)
    weapons = [each for each in craft.stats.weapons if craft.in_play and each.label not in craft.weapons_out]
    nearest = (Nearest(each.name, range_of(craft, each), ARCS.holding(craft.at, each.at)[0]) for each in hostile)
    route = course(game, craft) if craft.mission and can_move(game, craft) else Route(craft.at, ())
    return Piece(
        name=craft.name,
        side=craft.party.side,
        at=craft.at.at,
        heading=craft.at.heading,
        base=base(craft),
        kind="craft" if craft.is_flight else "station" if craft.is_station else "ship",
        condition="hulk" if craft.is_lost else "crippled" if craft.crippled else "sound",
        note=_note(craft),
        path=craft.trail,
        course=(*route.corners[1:], route.end.at) if route.path else (),
        host=host.name if host else "",
        arcs=tuple(dict.fromkeys(Arc(*ARC_ANGLES[each.arc], each.range) for each in weapons)),
        targets=tuple(each.name for each in hostile if bearing_on(game, craft, each)),
        nearest=next(nearest, None),
    )


def _note(craft: Craft) -> str:
    notes = (
        (craft.fate == "exploding", "exploding"),
        (craft.is_adrift, "adrift"),
        (craft.dance == "failed", "failed"),
        (craft.foes, "dogfight"),
        (craft.escorting, "escort"),
        (craft.turn.action and not craft.turn.action_failed, craft.turn.action or ""),
    )
    return next((text for applies, text in notes if applies), "")
