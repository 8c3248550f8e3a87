"""The fields that can be set by hand, and what must follow so that the game stays whole."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, get_args

from bot.rules.core import YES_NO, Field, Refusal, Value, one_of, optional, whole
from bot.rules.mayday.classes import CONFIGS, MAX_ARMOUR, MAX_G, MAX_JUMP, MAX_TONS, Config
from bot.rules.mayday.condition import put_on_map, settle, take_off_map
from bot.rules.mayday.craft import carrier_for, stow
from bot.rules.mayday.crew import MAX_SKILL, ROLES, read_hand
from bot.rules.mayday.damage import TABLE
from bot.rules.mayday.groups import leave
from bot.rules.mayday.muster import MAX_JUMP_LIMIT
from bot.rules.mayday.orders import order_stance
from bot.rules.mayday.space import on_hexes, place, read_place, read_vector
from bot.rules.mayday.units import (
    Body,
    MaydayGame,
    MaydayPlay,
    Missile,
    Piece,
    Ship,
    Stance,
    Status,
    flying,
    require_on_map,
    ship_by_id,
    ships,
)
from bot.rules.mayday.views import STATS

Write = Callable[[MaydayPlay, Any, Any], None]
MAX_FUEL = 12
_STAT_VALUES = {
    "tons": whole(1, MAX_TONS),
    "g": whole(0, MAX_G),
    "jump": whole(0, MAX_JUMP),
    "armour": whole(1, MAX_ARMOUR),
}
_PARTS = {"maneuver": ("maneuver drive", "g"), "jump": ("jump drive", "jump_rating"), "weapons": ("weapons", "beams")}


def fields(game: MaydayGame, unit: Piece) -> Iterator[Field]:
    vectors = ("0", "N", "2NE N") if on_hexes(game) else ("0", "+1", "-1")
    yield Field("at", Value(partial(read_place, game), (place(game, unit.at),)), _course("at"))
    yield Field("velocity", Value(partial(read_vector, game), vectors), _course("velocity"))
    if isinstance(unit, Missile):
        yield Field("status", one_of("active", "destroyed"), _missile_status)
        yield Field("fuel", whole(0, MAX_FUEL))
    elif isinstance(unit, Body):
        yield Field("jump_limit", optional(whole(0, MAX_JUMP_LIMIT)), gm_only=True)
    else:
        yield from _ship_fields(game, unit)


def _ship_fields(game: MaydayGame, ship: Ship) -> Iterator[Field]:
    yield Field("status", one_of(*get_args(Status)), _status)
    yield Field("stance", optional(one_of(*get_args(Stance))), _stance)
    yield Field("config", one_of(*CONFIGS), _config)
    yield Field("decompressed", YES_NO)
    for part in _PARTS:
        yield Field(part, YES_NO, _working(part))
    if ship.design.small:
        carriers = tuple(each.name for each in flying(game, ship.side) if not each.design.small)
        yield Field("carrier", optional(Value(game.find, carriers)), _carrier)
    for name, stat in STATS.items():
        yield Field(name, _STAT_VALUES.get(stat, YES_NO), _refit(stat), gm_only=True)
    for role in ROLES:
        yield Field(role, Value(partial(read_hand, role=role), ("8", "10", "12", "998C7B-2")), gm_only=True)
    yield Field("tactics", whole(0, MAX_SKILL), gm_only=True)
    yield Field("prize", YES_NO, gm_only=True)


def _course(name: str) -> Write:
    def write(play: MaydayPlay, unit: Piece, value: Any) -> None:
        if isinstance(unit, Ship) and unit.carrier is not None:
            raise Refusal(f"{unit.name} goes wherever its carrier does. Set that ship's {name} instead.", "M39")
        if getattr(unit, name) != value:
            if isinstance(unit, Ship) and leave(play, unit):
                play.say(f"{unit.name} leaves its group.")
            play.change(unit, past=None, **{name: value})

    return write


def _missile_status(play: MaydayPlay, missile: Missile, status: Status) -> None:
    if status == "active" and (missile.target is None or not play[missile.target].on_map):
        raise Refusal(f"The target of {missile.name} is gone, so it cannot fly again. Launch another.", "M34")
    play.change(missile, status=status)


def _status(play: MaydayPlay, ship: Ship, status: Status) -> None:
    if status == "carried":
        _carrier(play, ship, _likely_carrier(play.game, ship))
    elif status in {"active", "derelict"}:
        if status == "derelict":
            ship = play.change(ship, maneuver=False, weapons=False)
        elif ship.afloat == "derelict":
            raise Refusal(f"{ship.name} has no drive and no weapons. Set maneuver or weapons to yes instead.", "M47")
        if not ship.on_map:
            put_on_map(play, ship)
        settle(play, ship)
    else:
        take_off_map(play, ship, status)


def _likely_carrier(game: MaydayGame, craft: Ship) -> Piece:
    if craft.carrier is not None:
        return game.units[craft.carrier]
    near = [ship for ship in flying(game, craft.side) if ship.at == craft.at and not ship.design.small]
    if len(near) != 1 and craft.design.small:
        raise Refusal(f"Say which ship carries {craft.name}: set its carrier field instead.", "M39")
    return near[0] if near else craft


def _carrier(play: MaydayPlay, craft: Ship, carrier: Piece | None) -> None:
    if carrier is not None:
        stow(play, craft, carrier_for(craft, carrier))
    elif craft.status == "carried":
        put_on_map(play, craft)


def _stance(play: MaydayPlay, ship: Ship, stance: Stance | None) -> None:
    if stance != ship.stance:
        require_on_map(ship)
        order_stance(play, ship, stance)


def _config(play: MaydayPlay, ship: Ship, config: Config) -> None:
    play.change(ship, config=config, degraded=config != ship.design.config)


def _working(part: str) -> Write:
    def write(play: MaydayPlay, ship: Ship, works: bool) -> None:
        if works and not next(result for result in TABLE.values() if result.flag == part).has(ship):
            words, stat = _PARTS[part]
            raise Refusal(f"{ship.name} was built with no {words}. To fit it out, set {stat} first.", "M48")
        settle(play, play.change(ship, **{part: works}))

    return write


def _refit(stat: str) -> Write:
    def write(play: MaydayPlay, ship: Ship, value: Any) -> None:
        design, printed = ship.design.but(**{stat: value}), ship.printed or ship.design
        carrying = ship.carrier is not None or any(craft.carrier == ship.id for craft in ships(play.game))
        if design.small != ship.design.small and carrying:
            raise Refusal(
                "Only ships of 100 tons or more carry, and only smaller craft are carried. Launch first.", "M39"
            )
        settle(play, play.change(ship, design=design, printed=None if design == printed else printed))

    return write


def forget(play: MaydayPlay, unit: Piece) -> None:
    """Drop every reference to a unit that is being removed. Craft aboard it are left where it was."""
    if not isinstance(unit, Ship):
        return
    for craft in [craft for craft in ships(play.game) if craft.carrier == unit.id]:
        if craft.status == "carried":
            put_on_map(play, craft)
        else:
            play.change(craft, carrier=None, at=unit.at)
    take_off_map(play, ship_by_id(play.game, unit.id), "destroyed")
    for missile in [each for each in play.game.units.values() if isinstance(each, Missile) and each.target == unit.id]:
        play.change(missile, target=None)
