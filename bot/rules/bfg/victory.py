"""Standard victory points."""

from math import ceil

from bot.rules.bfg.units import GothicGame, Ship


def given_away(game: GothicGame, ship: Ship) -> int:
    """What the enemy scores for the state that this ship is in."""
    points, escort = ship.stats.points or 0, ship.stats.size == "escort"
    if not ship.hits:
        return 0 if escort and _squadron_survives(game, ship) else points
    if ship.crippled and not escort:
        return ceil(points / 4)
    return ceil(points / 10) if ship.fate == "disengaged" else 0


def salvage(game: GothicGame) -> int:
    """What a side scores for being left alone on the table: half of every hulk, its own included."""
    return sum(ceil((ship.stats.points or 0) / 2) for ship in game.units.values() if ship.is_hulk)


def _squadron_survives(game: GothicGame, ship: Ship) -> bool:
    return ship.squadron is not None and any(m.hits for m in game.of_side(ship.side) if m.squadron == ship.squadron)
