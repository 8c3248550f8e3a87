"""What follows from a change in a ship's condition, whether dice or a hand made it."""

from bot.rules.mayday.groups import group_of, leave
from bot.rules.mayday.units import MaydayGame, MaydayPlay, Ship, Status, in_flight, ship_by_id, ships


def is_screening(game: MaydayGame, escort: Ship) -> bool:
    """Whether the escort is with the ship that it was told to screen."""
    if escort.screens is None:
        return False
    ward = game.units[escort.screens]
    return ward.on_map and ward.at == escort.at


def screened(game: MaydayGame) -> frozenset[int | None]:
    """The ids of the ships that are screened."""
    escorts = [unit for unit in game.units.values() if unit.kind == "ship" and unit.screens is not None]
    return frozenset(escort.screens for escort in escorts if escort.on_map and is_screening(game, escort))


def drop_screen(play: MaydayPlay, escort: Ship) -> None:
    """End one escort's screen, and its group's stance with the last of them."""
    if escort.screens is not None:
        play.say(f"{escort.name} no longer screens {play[escort.screens].name}.")
    play.change(escort, screens=None)
    group = group_of(play.game, escort)
    if all(ship.screens is None for ship in group):
        for ship in group:
            play.change(ship, stance=None)


def settle(play: MaydayPlay, changed: Ship) -> None:
    """Bring a ship's status, group and stance into line with what works aboard it."""
    ship = ship_by_id(play.game, changed.id)
    if not ship.on_map:
        return
    stance_lost = (ship.stance in {"evading", "screening"} and not ship.g) or (
        ship.stance == "screening" and not ship.design.escort
    )
    if (stance_lost or not ship.maneuver or ship.afloat == "derelict") and leave(play, ship):
        play.say(f"{ship.name} drops out of its group.")
    if stance_lost:
        drop_screen(play, ship)
    if ship.status != ship.afloat:
        play.change(ship, status=ship.afloat)
        if ship.afloat == "derelict":
            play.say(f"With no drive and no weapons, {ship.name} is a derelict.")


def take_off_map(play: MaydayPlay, ship: Ship, status: Status) -> None:
    """Take a ship out of its group and off the map. Its craft share its fate, and missiles lose it."""
    leave(play, ship)
    play.change(ship, status=status, stance=None, screens=None)
    for other in list(ships(play.game, ship.side)):
        if other.screens == ship.id:
            drop_screen(play, other)
        if other.carrier == ship.id and other.status in {"carried", ship.status}:
            play.change(other, status=status)
    for missile in list(in_flight(play.game)):
        if missile.target == ship.id:
            play.change(missile, status="destroyed")
            play.say(f"{missile.name} has lost its target.")


def put_on_map(play: MaydayPlay, ship: Ship) -> None:
    """Launch a craft on its carrier's vector, or bring back a lost ship with the craft that went with it."""
    source = ship if ship.carrier is None else play[ship.carrier]
    play.change(ship, status=ship.afloat, carrier=None, at=source.at, velocity=source.velocity, past=source.past)
    for craft in list(ships(play.game, ship.side)):
        if craft.carrier == ship.id and craft.status == ship.status:
            play.change(craft, status="carried")
