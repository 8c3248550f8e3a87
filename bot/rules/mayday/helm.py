"""Works out the burns that a player usually wants, so that nobody need add vectors on a phone."""

from collections.abc import Iterator

from bot.rules.core import Hex
from bot.rules.core.hexes import spread
from bot.rules.mayday.groups import Group
from bot.rules.mayday.movement import has_moved, most_thrust, nearest_enemy
from bot.rules.mayday.space import burns, drift, future, jump_barrier, keeps_momentum
from bot.rules.mayday.units import STILL, MaydayGame, Mover, Ship, flying, other_side, ship_by_id
from bot.rules.mayday.victory import is_crippled

CLOSE, KEEP_SCREEN = "close", "keep screen"


def quarry(game: MaydayGame, ship: Ship) -> Ship | None:
    """The enemy to make for: the nearest prize that is still running, or else the nearest ship."""
    prizes = (each for each in flying(game, other_side(ship.side)) if each.prize and not is_crippled(each))
    return min(prizes, key=lambda each: ship.at.distance(each.at), default=None) or nearest_enemy(game, ship)


def closing_burn(game: MaydayGame, group: Group, goal: Mover) -> Hex:
    """The burn that closes fastest while leaving room to brake, so as to stay with the goal and not flash past."""
    ship, most = group[0], most_thrust(game, group)
    gap, closing = goal.at.minus(future(game, ship)), drift(game, ship).minus(drift(game, goal))
    momentum, (gap_q, gap_r), (own_q, own_r) = keeps_momentum(game), gap, closing

    def miss(thrust: Hex) -> float:
        q, r = own_q + thrust.q, own_r + thrust.r  # not as a Hex: there are hundreds of burns to try
        turns = max(max(abs(q), abs(r), abs(q + r)) / (most or 1) - 1, 0) / 2 if momentum else 0
        return spread(gap_q - thrust.q - q * turns, gap_r - thrust.r - r * turns)

    return min(burns(game, most), key=miss)


def running_burn(game: MaydayGame, group: Group, threat: Mover) -> Hex:
    away, most = future(game, group[0]).minus(threat.at), most_thrust(game, group)
    hardest = burns(game, most)[len(burns(game, most - 1)) :]  # a lesser burn never gets as far
    return max(hardest, key=lambda thrust: ((end := away.plus(thrust)).length, spread(*end)))


def _nearest_burn(game: MaydayGame, group: Group, wanted: Hex) -> Hex:
    if wanted.length <= (most := most_thrust(game, group)):
        return wanted
    return min(burns(game, most), key=lambda thrust: spread(*wanted.minus(thrust)))


def suggestions(game: MaydayGame, group: Group) -> dict[Hex, str]:
    """The usual burns, each with its purpose, the likeliest first."""
    found: dict[Hex, str] = {}
    for purpose, thrust in _purposes(game, group):
        found.setdefault(thrust, purpose)
    return found


def _purposes(game: MaydayGame, group: Group) -> Iterator[tuple[str, Hex]]:
    ship = group[0]
    if (ward_id := next((each.screens for each in group if each.screens is not None), None)) is not None:
        ward = ship_by_id(game, ward_id)
        needed = (ward.at if has_moved(game, [ward]) else future(game, ward)).minus(future(game, ship))
        if ward.group != ship.group and needed.length <= most_thrust(game, group):
            yield KEEP_SCREEN, needed
    hunted = any(each.prize for each in group)
    if (hunted or ship.stance == "fleeing") and (body := jump_barrier(game, ship.at)):
        yield "make for jump", running_burn(game, group, body)
    if (goal := quarry(game, ship)) and (threat := nearest_enemy(game, ship)):
        both = [(CLOSE, closing_burn(game, group, goal)), ("run", running_burn(game, group, threat))]
        yield from reversed(both) if hunted or not any(each.armed for each in group) else both
    if (moving := drift(game, ship)) != STILL:
        yield "brake", _nearest_burn(game, group, STILL.minus(moving))
