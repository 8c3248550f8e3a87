"""Units as players read them: facts, glances, sheets and the chart."""

from collections.abc import Iterator

from bot.rules.core import Chart, Fact, Marker, listed, plural, shown
from bot.rules.core.chart import Shape
from bot.rules.mayday.classes import CONFIGS, ShipClass
from bot.rules.mayday.condition import screened
from bot.rules.mayday.crew import ROLES
from bot.rules.mayday.damage import TABLE
from bot.rules.mayday.groups import group_of, limit
from bot.rules.mayday.space import drift, future, on_hexes, place, position, span, vector, where
from bot.rules.mayday.units import STILL, Body, MaydayGame, Missile, Piece, Ship, ships

# Each printed stat, by the name that players use for it.
STATS = {"tons": "tons", "g": "g", "jump_rating": "jump"} | {s: s for s in ("armour", "beams", "missiles", "escort")}
_BODY_SHAPES: dict[str, Shape] = {"planet": "planet", "asteroid": "asteroid", "derelict": "wreck"}
_HARM = {"decompressed": "decompressed", "maneuver": "no drive", "jump": "no jump", "weapons": "no weapons"}


def facts(game: MaydayGame, unit: Piece) -> dict[str, Fact]:
    spot = position(game, unit)
    common: dict[str, Fact] = {
        "at": place(game, spot.at),
        "velocity": vector(game, drift(game, spot)),
        "status": unit.status,
    }
    if isinstance(unit, Missile):
        return common | {"target": game.unit_name(unit.target), "fuel": unit.fuel}
    if isinstance(unit, Body):
        return common | {"kind": unit.kind, "jump_limit": unit.jump_limit}
    return {
        **common,
        "stance": unit.stance,
        "screens": game.unit_name(unit.screens),
        "group": game.unit_name(unit.leader),
        "carrier": game.unit_name(unit.carrier),
        "config": unit.config,
        "decompressed": unit.decompressed,
        "maneuver": unit.g > 0,
        "jump": unit.can_jump,
        "weapons": unit.armed,
        **{name: getattr(unit.design, stat) for name, stat in STATS.items()},
        **{role: getattr(unit, role).target for role in ROLES},
        "tactics": unit.tactics,
        "prize": unit.prize,
    }


def _course(game: MaydayGame, unit: Piece) -> str:
    moving = drift(game, unit)
    return where(game, unit.at) + ("" if moving == STILL else f", moving {vector(game, moving)}")


def _harm(ship: Ship) -> Iterator[str]:
    for result in TABLE.values():
        if getattr(ship, result.flag) == result.harmed and result.has(ship):
            yield _HARM.get(result.flag, "hull degraded")


def glance(game: MaydayGame, unit: Piece) -> str:
    if not unit.on_map:
        aboard = isinstance(unit, Ship) and unit.status == "carried"
        return f"aboard {position(game, unit).name}" if aboard else unit.status
    return " · ".join(filter(None, [_course(game, unit), *_remarks(game, unit)]))


def _remarks(game: MaydayGame, unit: Piece) -> Iterator[str | None]:
    if isinstance(unit, Missile):
        yield f"chasing {game.unit_name(unit.target)}, {plural(unit.fuel, 'burn')} left"
    elif isinstance(unit, Body):
        yield unit.kind
        yield None if unit.jump_limit is None else f"no jump within {unit.jump_limit}"
    else:
        yield "derelict" if unit.status == "derelict" else f"{unit.g}G" if unit.g else None
        yield "prize" if unit.prize else None
        yield None if unit.leader is None else f"with {game.unit_name(unit.leader)}"
        yield unit.stance if unit.screens is None else f"screening {game.unit_name(unit.screens)}"
        yield ", ".join(_harm(unit))


def specification(design: ShipClass) -> str:
    arms = listed(name for name in ("beams", "missiles") if getattr(design, name)) or "unarmed"
    parts = [
        f"{design.tons:,} tons (Size {design.size})",
        CONFIGS[design.config],
        f"{design.g}G",
        f"jump-{design.jump}" if design.jumps else "no jump drive",
        f"armour {design.armour}",
        arms,
        *(["escort"] if design.escort else []),
    ]
    return ", ".join(parts)


def design_line(ship: Ship) -> str:
    design = ship.design
    code = f" ({design.qsp})" if design.qsp not in {"", design.name} else ""
    return f"{design.name}{code}: {specification(design)}."


def crew_line(ship: Ship) -> str:
    hands = ", ".join(f"{role} {getattr(ship, role).target}" for role in ROLES)
    return f"Crew: {hands}, Fleet Tactics {ship.tactics}."


def sheet(game: MaydayGame, unit: Piece) -> Iterator[str]:
    yield glance(game, unit)
    if unit.on_map and drift(game, unit) != STILL:
        yield f"Next move, with no thrust: {where(game, future(game, unit))}."
    if isinstance(unit, Body) and unit.jump_limit is not None:
        yield f"No ship can jump within {span(game, unit.jump_limit)} of it."
    if isinstance(unit, Ship):
        yield design_line(unit)
        yield from _differences(unit)
        yield crew_line(unit)
        yield from _company(game, unit)
        if unit.degraded:
            yield f"Its hull has degraded to {CONFIGS[unit.config]} ({unit.config})."


def _differences(ship: Ship) -> Iterator[str]:
    for name, stat in (STATS | {"config": "config"}).items():
        if ship.printed and (now := getattr(ship.design, stat)) != (was := getattr(ship.printed, stat)):
            yield f"Differs from its class: {name} {shown(now)}, not {shown(was)}."


def _company(game: MaydayGame, ship: Ship) -> Iterator[str]:
    if ship.on_map and len(group := group_of(game, ship)) > 1:
        yield f"Group: {listed(each.name for each in group)}. It can hold {limit(group)}."
    if ship.id in screened(game):
        yield f"Screened by {listed(each.name for each in ships(game) if each.screens == ship.id)}."
    if aboard := [craft.name for craft in ships(game) if craft.carrier == ship.id and craft.status == "carried"]:
        yield f"Carrying {listed(aboard)}."


def chart(game: MaydayGame) -> Chart:
    markers = tuple(_marker(game, unit) for unit in game.units.values() if unit.on_map)
    return Chart(grid="hexes" if on_hexes(game) else "bands", title=game.when, sides=game.sides, markers=markers)


def _marker(game: MaydayGame, unit: Piece) -> Marker:
    shape: Shape
    if isinstance(unit, Body):
        shape, note = _BODY_SHAPES[unit.kind], "" if unit.jump_limit is None else f"jump limit {unit.jump_limit}"
    elif isinstance(unit, Missile):
        shape, note = "missile", ""
    else:
        shape = "wreck" if unit.status == "derelict" else "craft" if unit.design.small else "ship"
        note = unit.stance or ""
    ahead = future(game, unit)
    return Marker(
        name=unit.name,
        at=unit.at,
        side=unit.side,
        shape=shape,
        past=None if unit.past == unit.at else unit.past,
        future=None if ahead == unit.at else ahead,
        note=note,
        jump_limit=unit.jump_limit if isinstance(unit, Body) else None,
    )
