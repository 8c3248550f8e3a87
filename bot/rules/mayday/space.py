"""Places and vectors on either map: how they are typed and shown, and how things move."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache, reduce
from typing import NamedTuple

from bot.rules.core import Hex, Refusal, fold, plural, signed
from bot.rules.core.hexes import MAX_COORDINATE, MAX_PATH, as_path, parse_path
from bot.rules.mayday.units import STILL, Body, MaydayGame, MaydayPlay, Mover, Ship, bodies

BANDS, HEXES = "bands", "hexes"
_as_path = lru_cache(maxsize=1024)(as_path)  # autocomplete spells out every burn at each keystroke


def on_hexes(game: MaydayGame) -> bool:
    return game.map == HEXES


def read_place(game: MaydayGame, typed: str) -> Hex:
    if on_hexes(game):
        return Hex.parse(typed)
    if not re.fullmatch(r"[-+]?[0-9]{1,4}", text := fold(typed)):
        raise Refusal(f"“{typed[:40]}” is not a band. Type a whole number within {MAX_COORDINATE}, such as 3.", "M3")
    return Hex(int(text), 0)


def read_vector(game: MaydayGame, typed: str) -> Hex:
    """Read a thrust or a velocity."""
    if (text := fold(typed)) in {"0", "+0", "-0", "coast", "none"}:
        return STILL
    if on_hexes(game):
        return reduce(Hex.plus, parse_path(typed), STILL)
    if not re.fullmatch(r"[-+]?[0-9]{1,4}", text) or abs(int(text)) > MAX_PATH:
        raise Refusal(f"“{typed[:40]}” will not do. Type up to {MAX_PATH} bands, such as +2, -1 or 0.", "M3")
    return Hex(int(text), 0)


def place(game: MaydayGame, at: Hex) -> str:
    """A place as it is typed."""
    return str(at) if on_hexes(game) else str(at.q)


def where(game: MaydayGame, at: Hex) -> str:
    """A place as it is spoken of: `band 3`, or `5,3`."""
    return str(at) if on_hexes(game) else f"band {at.q}"


def vector(game: MaydayGame, change: Hex) -> str:
    return _as_path(change) if on_hexes(game) or change == STILL else signed(change.q)


def span(game: MaydayGame, count: int) -> str:
    return plural(count, "hex", "hexes") if on_hexes(game) else plural(count, "band")


def burns(game: MaydayGame, most: int) -> tuple[Hex, ...]:
    """Every thrust up to `most`, the least first, and always in the same order."""
    return _burns(on_hexes(game), most)


@cache
def _burns(hexes: bool, most: int) -> tuple[Hex, ...]:
    every = STILL.within(most) if hexes else (Hex(q, 0) for q in range(-most, most + 1))
    return tuple(sorted(every, key=lambda burn: burn.length))


def keeps_momentum(game: MaydayGame) -> bool:
    return on_hexes(game) or game.settings["band_momentum"] == "yes"


def drift(game: MaydayGame, unit: Mover) -> Hex:
    """The move that a unit makes with no thrust."""
    return unit.velocity if isinstance(unit, Body) or keeps_momentum(game) else STILL


def future(game: MaydayGame, unit: Mover) -> Hex:
    return unit.at.plus(drift(game, unit))


def position(game: MaydayGame, unit: Mover) -> Mover:
    """Whatever says where this unit is: a craft aboard a carrier is wherever that is."""
    return game.units[unit.carrier] if isinstance(unit, Ship) and unit.carrier is not None else unit


class Course(NamedTuple):
    """Where a move ends, the velocity that it leaves, and each planet that pulls on the way, with where."""

    at: Hex
    velocity: Hex
    pulls: tuple[tuple[Body, Hex], ...] = ()


def course(game: MaydayGame, unit: Mover, thrust: Hex = STILL, stop: Hex | None = None) -> Course:
    """Add the thrust to the velocity, then the velocity to the position. A missile may `stop` short."""
    velocity = drift(game, unit).plus(thrust)
    end = unit.at.plus(velocity) if stop is None else stop
    if not keeps_momentum(game) and not isinstance(unit, Body):
        return Course(end, STILL)
    if not feels_gravity(game) or (isinstance(unit, Body) and unit.kind != "derelict"):
        return Course(end, velocity)
    pulls = tuple(_pulls(game, unit.at, end))
    return Course(end, reduce(Hex.plus, (planet.at.minus(entered) for planet, entered in pulls), velocity), pulls)


def advance(play: MaydayPlay, unit: Mover, thrust: Hex = STILL, stop: Hex | None = None) -> None:
    end, velocity, pulls = course(play.game, unit, thrust, stop)
    if not isinstance(unit, Body) and not keeps_momentum(play.game):
        play.setting("band_momentum")
    for planet, entered in pulls:
        play.setting("gravity")
        play.say(f"{planet.name} pulls {unit.name} {as_path(planet.at.minus(entered))} at {entered}.")
    play.change(unit, past=unit.at, at=end, velocity=velocity, moved=play.game.turn)


def feels_gravity(game: MaydayGame) -> bool:
    return on_hexes(game) and game.settings["gravity"] == "yes"


def _pulls(game: MaydayGame, start: Hex, end: Hex) -> Iterator[tuple[Body, Hex]]:
    """A planet pulls one hex towards itself for each hex next to it that the move enters."""
    reach = start.distance(end) + 1
    for planet in bodies(game):
        if planet.kind == "planet" and planet.at.distance(start) <= reach:
            yield from ((planet, entered) for entered in start.line_to(end) if entered.distance(planet.at) == 1)


def short_of_jump(body: Body, at: Hex) -> int:
    """How much further from the body a ship must get before it can jump."""
    return 0 if body.jump_limit is None else max(body.jump_limit + 1 - body.at.distance(at), 0)


def jump_barrier(game: MaydayGame, at: Hex) -> Body | None:
    """The body, if any, that is too near this place for a jump."""
    return next((body for body in bodies(game) if short_of_jump(body, at)), None)
