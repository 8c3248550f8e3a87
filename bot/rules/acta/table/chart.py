"""The table, described for the picture."""

from typing import NamedTuple

from bot.rules.acta.gunnery import ready
from bot.rules.acta.table.limits import can_move, helm_for
from bot.rules.acta.table.scenarios import scenario_of
from bot.rules.acta.table.sights import ARC_ANGLES, ARCS, bearing_on, loss_from
from bot.rules.acta.table.sorties import course
from bot.rules.acta.table.space import afloat, base, enemies, range_of
from bot.rules.acta.units import ActaGame, Craft, host_of
from bot.rules.core import SETUP
from bot.rules.core.table.geometry import Pose
from bot.rules.core.table.paths import Route
from bot.rules.core.table.tabletop import table_of
from bot.rules.core.table_chart import Arc, Nearest, Piece, Preview, TableChart, Zone

_MOST_NAMED = 6


class Prospect(NamedTuple):
    """From some pose: whom a craft could fire on, with the Damage to expect of a ship, and who could fire on it."""

    targets: dict[str, float]
    threats: list[str]
    nearest: Craft | None


def prospect(game: ActaGame, craft: Craft, pose: Pose) -> Prospect:
    there = craft.but(pose=pose)
    hostile = sorted(enemies(game, there), key=lambda each: each.is_flight)[:_MOST_NAMED]
    guns = ((each, bearing_on(game, there, each)) for each in hostile)
    targets = {
        each.name: 0 if each.is_flight else loss_from(there, ready(game, there, weapons), each)
        for each, weapons in guns
        if weapons
    }
    return Prospect(
        targets, [each.name for each in hostile if bearing_on(game, each, there)], next(iter(hostile), None)
    )


def preview(game: ActaGame, craft: Craft, route: Route) -> TableChart:
    targets, threats, _ = prospect(game, craft, end := route.end)
    path = (*route.corners[1:], end.at)
    ghost = Preview(path=path, heading=end.heading, targets=tuple(targets), threats=tuple(threats))
    return chart(game, craft).but(preview=ghost)


def chart(game: ActaGame, focus: Craft | None = None) -> TableChart:
    table, scenario = table_of(game), scenario_of(game)
    zones = scenario.zones if scenario and game.phase == SETUP else ()
    mobile = focus and focus.in_play and not (focus.is_station or focus.is_adrift or focus.is_flight)
    return TableChart(
        title=game.when,
        sides=game.sides,
        size=(table.box.east, table.box.north),
        unit="in",
        pieces=tuple(_piece(game, craft) for craft in afloat(game)),
        terrain=tuple(feature.drawn() for feature in table.terrain),
        zones=tuple(Zone(side=zone.side, corners=zone.box.corners) for zone in zones),
        focus=focus.name if focus else "",
        reach=tuple(helm_for(focus).outlines()) if focus and mobile else (),
    )


def _piece(game: ActaGame, craft: Craft) -> Piece:
    hostile, host = enemies(game, craft)[:_MOST_NAMED] if craft.in_play else [], host_of(game, craft)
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
