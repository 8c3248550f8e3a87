"""Changes made by hand. Each keeps seats, bays and positions consistent, and rolls nothing."""

from collections.abc import Iterator
from typing import Any, get_args

from bot.rules.battlestations.acting import involve_all, involve_fighter
from bot.rules.battlestations.bay import require_room
from bot.rules.battlestations.harm import destroyed_at
from bot.rules.battlestations.places import (
    berth,
    carried,
    change_bay,
    fighter_of,
    occupants,
    on_foot,
    position,
    seat,
    wreck,
)
from bot.rules.battlestations.units import (
    DEAD_AT,
    MOST_LEVEL,
    RANGES,
    BayGame,
    BayPlay,
    BayState,
    Crew,
    CrewStatus,
    Fighter,
    FighterStatus,
    Mine,
    Piece,
    Profession,
    Ship,
    ShipStatus,
    Skill,
    every,
    status_at,
)
from bot.rules.core import YES_NO, Action, Field, Hex, Option, Refusal, Value, listed, one_of, optional, tidy, whole

HULL_PER_SIZE = 3
HEX = Value(Hex.parse, ("5,5",))
_NUMBERS = {name: whole(*limits) for name, limits in RANGES.items()}


def level(about: str, least: int = 0) -> Option:
    return Option(about, least=least, most=MOST_LEVEL)


def within(name: str, number: int) -> int:
    """A number that a player gave, if it is in range."""
    least, most = RANGES[name]
    if not least <= number <= most:
        raise Refusal(f"{number} will not do for {name}. Give a whole number from {least} to {most}.")
    return number


def given(action: Action, *names: str) -> dict[str, Any]:
    """Those of an action's numbers that were given, if they are all in range."""
    return {name: within(name, number) for name in names if (number := getattr(action, name)) is not None}


def fields(game: BayGame, unit: Piece) -> Iterator[Field]:
    match unit:
        case Ship():
            yield from _ship_fields(unit)
        case Fighter():
            yield Field("at", HEX, _place_fighter)
            yield Field("damage", _NUMBERS["damage"], _set_damage)
            yield Field("status", one_of(*get_args(FighterStatus)), _set_fighter_status)
            yield Field("side", one_of(*game.sides), _capture, gm_only=True)
        case Crew():
            yield from _crew_fields(game)
        case Mine():
            yield Field("at", HEX)
            yield Field("status", one_of("armed", "gone"))


def bay_fields(ship: Ship) -> list[str]:
    """The name of each bay's field: `bay`, then `bay_2` and so on."""
    return [f"bay_{number + 1}" if number else "bay" for number in range(len(ship.bays))]


def forget(play: BayPlay, unit: Piece) -> None:
    """Set free all that a unit holds, and take it out of whatever holds it."""
    match unit:
        case Ship():
            involve_all(play, [*carried(play.game, unit), *on_foot(play.game, unit)])
            for fighter in carried(play.game, unit):
                berth(play, fighter, "flying")
            for crew in on_foot(play.game, unit):
                seat(play, crew, None)
        case Fighter():
            wreck(play, involve_fighter(play, unit))
        case Crew():
            _move_crew(play, unit, None)
            if unit.id == play.game.extra.castaway:
                play.remember(goal=None, castaway=None)


def put_aboard(play: BayPlay, crew: Crew, typed: str | None) -> None:
    """Put a character in the named starship or fighter or, with None, in space."""
    place = None if typed is None else play.game.find(typed)
    if isinstance(place, Fighter) and place.status in {"bay", "flying", "docked"}:
        require_room(play.game, involve_fighter(play, place), crew)
    elif place is not None and (not isinstance(place, Ship) or place.status == "destroyed"):
        raise Refusal(f"Nobody can be aboard {place.name}. Choose a starship, or a fighter that is fit to fly.", "BS4")
    _move_crew(play, crew, place)


def _ship_fields(ship: Ship) -> Iterator[Field]:
    yield Field("at", HEX)
    for name in ("speed", "ooc", "guns", "shields", "helm"):
        yield Field(name, _NUMBERS[name])
    yield Field("hull_damage", _NUMBERS["hull_damage"], set_hull_damage)
    for number, name in enumerate(bay_fields(ship)):
        yield _bay_field(name, number)
    yield Field("status", one_of(*get_args(ShipStatus)), _set_ship_status)
    yield Field("size", _NUMBERS["size"], gm_only=True)


def _bay_field(name: str, number: int) -> Field:
    return Field(name, one_of(*get_args(BayState)), lambda play, ship, to: change_bay(play, ship, number, state=to))


def _set_ship_status(play: BayPlay, ship: Ship, status: ShipStatus) -> None:
    involve_all(play, [*carried(play.game, ship), *on_foot(play.game, ship)])
    if status == "destroyed":
        _destroy(play, ship)
    else:
        play.change(ship, status=status)


def set_hull_damage(play: BayPlay, ship: Ship, damage: int) -> None:
    """Where the bot stands in for the hull check, enough damage destroys a starship."""
    play.change(ship, hull_damage=damage)
    if ship.status == "active" and (limit := falls_at(play.game, ship)) and damage >= limit:
        play.setting("starship_falls_at")
        _destroy(play, ship)


def falls_at(game: BayGame, ship: Ship) -> int | None:
    """The hull damage that destroys a starship, or None where the table makes hull checks."""
    return None if game.settings["starship_falls_at"] == "table" else HULL_PER_SIZE * ship.size


def _destroy(play: BayPlay, ship: Ship) -> None:
    play.change(ship, status="destroyed")
    for fighter in carried(play.game, ship):
        wreck(play, fighter)
    survivors = on_foot(play.game, ship)
    for crew in survivors:
        seat(play, crew, None)
    if survivors:
        play.say(f"Now in space: {listed(crew.name for crew in survivors)}. Record their wounds with /unit set.")


def _place_fighter(play: BayPlay, fighter: Fighter, at: Hex) -> None:
    involve_fighter(play, fighter)
    if fighter.ship is not None:
        berth(play, fighter, "flying")
    play.change(fighter, at=at)


def _set_damage(play: BayPlay, fighter: Fighter, damage: int) -> None:
    play.change(involve_fighter(play, fighter), damage=damage)
    if (limit := destroyed_at(play.game)) and damage >= limit:
        play.setting("fighter_destroyed_at")
        wreck(play, fighter)


def _set_fighter_status(play: BayPlay, fighter: Fighter, status: FighterStatus) -> None:
    involve_fighter(play, fighter)
    if status == fighter.status:
        return
    if status == "destroyed":
        wreck(play, fighter)
        return
    if limit := destroyed_at(play.game):
        play.change(fighter, damage=min(fighter.damage, limit - 1))
    if status == "flying":
        berth(play, fighter, status)
        return
    ship = play.involve(_host(play.game, fighter, status))
    if status == "cargo":
        for crew in occupants(play.game, fighter):
            seat(play, crew, ship)
    berth(play, fighter, status, ship, ship.free_bays()[0] if status == "bay" else 0)


def _host(game: BayGame, fighter: Fighter, status: FighterStatus) -> Ship:
    """The starship meant when a fighter is put in or on one by hand: its present one, or else the nearest."""
    at = position(game, fighter)
    ships = [
        ship
        for ship in every(game, Ship)
        if ship.status == "active"
        and (status == "docked" or ship.side == fighter.side)
        and (status != "bay" or ship.free_bays())
    ]
    if not ships:
        raise Refusal(f"No starship has a place for {fighter.name}. Add one, or empty a bay.", "F11")
    return min(ships, key=lambda ship: (ship.id != fighter.ship, at.distance(ship.at), ship.side != fighter.side))


def _capture(play: BayPlay, fighter: Fighter, side: str) -> None:
    play.change(involve_fighter(play, fighter), side=play.game.find_side(side))


def _crew_fields(game: BayGame) -> Iterator[Field]:
    places = tuple(unit.name for unit in game.units.values() if isinstance(unit, Ship | Fighter))
    yield Field("hp", _NUMBERS["hp"], _set_hp)
    yield Field("luck", _NUMBERS["luck"], _set_luck)
    yield Field("aboard", optional(Value(tidy, places)), put_aboard)
    yield Field("status", one_of(*get_args(CrewStatus)), _set_crew_status)
    yield Field("at", HEX, _set_adrift)
    yield Field("power_armour", YES_NO, _set_armour)
    for name in (*get_args(Skill), "max_hp"):
        yield Field(name, _NUMBERS[name], gm_only=True)
    yield Field("profession", optional(one_of(*get_args(Profession))), gm_only=True)


def _move_crew(play: BayPlay, crew: Crew, place: Piece | None) -> None:
    if fighter := fighter_of(play.game, crew):
        involve_fighter(play, fighter)
    seat(play, crew, place)


def _set_adrift(play: BayPlay, crew: Crew, at: Hex) -> None:
    _move_crew(play, crew, None)
    play.change(crew, at=at)


def _set_hp(play: BayPlay, crew: Crew, hp: int) -> None:
    play.change(crew, hp=hp, status=status_at(hp))


def _set_luck(play: BayPlay, crew: Crew, luck: int) -> None:
    play.change(crew, luck=luck, max_luck=max(crew.max_luck, crew.luck, luck))


def _set_crew_status(play: BayPlay, crew: Crew, status: CrewStatus) -> None:
    """Someone can be stunned or killed with hit points to spare, but cannot be better off than their hit points."""
    least = {"active": 1, "unconscious": DEAD_AT + 1, "dead": crew.hp}[status]
    play.change(crew, status=status, hp=max(crew.hp, least))


def _set_armour(play: BayPlay, crew: Crew, worn: bool) -> None:
    crew = play.change(crew, power_armour=worn)
    if fighter := fighter_of(play.game, crew):
        require_room(play.game, involve_fighter(play, fighter), crew)
