"""Who is touching, dancing on or escorting whom."""

from collections.abc import Iterator

from bot.rules.acta.state import ActaGame
from bot.rules.acta.units import Craft


def touching(game: ActaGame, ship: Craft) -> list[Craft]:
    """The craft that went in against this ship and are still there, in the order that they made contact."""
    return sorted((craft for craft in game.units.values() if craft.contact == ship.id), key=lambda c: c.contact_order)


def dancers_on(game: ActaGame, ship: Craft) -> list[Craft]:
    return [craft for craft in touching(game, ship) if craft.dance == "dancing"]


def escorts_of(game: ActaGame, ship: Craft) -> Iterator[Craft]:
    return (craft for craft in game.units.values() if craft.escorting == ship.id)


def free_escorts(game: ActaGame, ship: Craft) -> list[Craft]:
    """The close escorts that are not used up, in a dogfight, or left against a hull."""
    escorts = escorts_of(game, ship)
    return [flight for flight in escorts if not (flight.foes or flight.turn.escort_spent) and flight.dance == "none"]


def escorts_against(game: ActaGame, dancer: Craft, ship: Craft) -> list[Craft]:
    """Those that meet a dancer. Ships move before flights, so no escort can hinder ships at two places in a turn."""
    free = free_escorts(game, ship)
    return free if dancer.is_flight else [flight for flight in free if flight.turn.hindered_for in (None, ship.id)]


def host_of(game: ActaGame, craft: Craft) -> Craft | None:
    """The ship on which this craft is skin dancing."""
    return game.units[craft.contact] if craft.dance == "dancing" and craft.contact is not None else None
