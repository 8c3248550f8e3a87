"""Who and what is where. Seats and bays are recorded at both ends, so only these functions change them."""

from typing import Any

from bot.rules.battlestations.units import (
    SEATS,
    BayGame,
    BayPlay,
    Crew,
    Fighter,
    FighterStatus,
    Piece,
    Ship,
    every,
    get,
    moment,
)
from bot.rules.core import Hex


def holder(game: BayGame, unit: Piece) -> Piece | None:
    """What a unit is in, or docked with."""
    held_by = unit.aboard if unit.kind == "crew" else unit.ship if unit.kind == "fighter" else None
    return None if held_by is None else game.units[held_by]


def outermost(game: BayGame, unit: Piece) -> Piece:
    """The thing on the map that carries this unit, or else the unit itself."""
    return outermost(game, outer) if (outer := holder(game, unit)) else unit


def position(game: BayGame, unit: Piece) -> Hex:
    return outermost(game, unit).at


def fighter_of(game: BayGame, crew: Crew) -> Fighter | None:
    return place if (place := holder(game, crew)) and place.kind == "fighter" else None


def ship_around(game: BayGame, crew: Crew) -> Ship | None:
    """The starship that a character is inside, on foot or seated in its bay."""
    place = holder(game, crew)
    if place and place.status == "bay":
        place = holder(game, place)
    return place if place and place.kind == "ship" else None


def occupants(game: BayGame, fighter: Fighter) -> list[Crew]:
    return [get(game, crew, Crew) for crew in fighter.seats]


def pilots(game: BayGame, fighter: Fighter) -> list[Crew]:
    """Those who could fly it, best first. A captive is not among them."""
    able = (crew for crew in occupants(game, fighter) if crew.status == "active" and crew.side == fighter.side)
    return sorted(able, key=lambda crew: (crew.piloting, crew.rerolls("piloting"), crew.luck), reverse=True)


def has_room(game: BayGame, fighter: Fighter, crew: Crew) -> bool:
    others = sum(other.seats_needed for other in occupants(game, fighter) if other.id != crew.id)
    return others + crew.seats_needed <= SEATS


def carried(game: BayGame, ship: Ship) -> list[Fighter]:
    """The fighters in a starship's bays and cargo, and those docked with it."""
    return [fighter for fighter in every(game, Fighter) if fighter.ship == ship.id]


def on_foot(game: BayGame, ship: Ship) -> list[Crew]:
    return [crew for crew in every(game, Crew) if crew.aboard == ship.id]


def seat(play: BayPlay, crew: Crew, place: Piece | None) -> None:
    """Move a character into a starship or a fighter or, with None, out into space where they are."""
    crew = get(play.game, crew.id, Crew)
    at = position(play.game, crew)
    if old := fighter_of(play.game, crew):
        play.change(old, seats=tuple(other for other in old.seats if other != crew.id))
        stand_down(play, crew)
    if isinstance(place, Fighter):
        play.change(place, seats=(*get(play.game, place.id, Fighter).seats, crew.id))
    play.change(crew, at=at, aboard=place.id if place else None)


def stand_down(play: BayPlay, crew: Crew) -> None:
    """Note that a character's sortie ends now, so that their player can still finish the phase."""
    if crew.player and crew.status == "active":
        play.change(crew, stood_down=moment(play.game))


def berth(play: BayPlay, fighter: Fighter, status: FighterStatus, ship: Ship | None = None, bay: int = 0) -> None:
    """Put a fighter in or on a starship or, with none, leave it in space where it is."""
    fighter = get(play.game, fighter.id, Fighter)
    at = position(play.game, fighter)
    if fighter.status == "bay":
        old = get(play.game, fighter.ship, Ship)
        change_bay(play, old, old.bay_of(fighter), holds=None)
    if ship and status == "bay":
        change_bay(play, ship, bay, holds=fighter.id)
    play.change(fighter, at=at, status=status, ship=ship.id if ship else None)


def change_bay(play: BayPlay, ship: Ship, number: int, **changes: Any) -> None:
    bays = get(play.game, ship.id, Ship).bays
    play.change(ship, bays=(*bays[:number], bays[number].but(**changes), *bays[number + 1 :]))


def wreck(play: BayPlay, fighter: Fighter, into: Ship | None = None) -> None:
    """Destroy a fighter, with no dice. Its occupants end in the starship `into`, the one around them, or space."""
    for crew in occupants(play.game, get(play.game, fighter.id, Fighter)):
        seat(play, crew, into or ship_around(play.game, crew))
    berth(play, fighter, "destroyed")


def is_exposed(game: BayGame, fighter: Fighter) -> bool:
    """Whether other fighters can get at it."""
    return fighter.status == "flying" or (fighter.status == "docked" and game.settings["docked_targets"] == "yes")
