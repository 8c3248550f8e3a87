"""When a battle can end, and who has won it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.rules.core import Hex, Verdict, listed, plural
from bot.rules.mayday.gunnery import BEST_STANCES, MOST_DICE
from bot.rules.mayday.space import drift, feels_gravity, keeps_momentum, position
from bot.rules.mayday.units import MaydayGame, Ship, in_flight, other_side, ships

SIDES = (0, 1)
_LOST = frozenset({"derelict", "surrendered", "destroyed"})


class Hunt(NamedTuple):
    """How things stand with one side's prizes. The other side must cripple more than half of them."""

    side: int
    prizes: int
    crippled: int
    escaped: int

    @property
    def needed(self) -> int:
        return self.prizes // 2 + 1


def is_crippled(ship: Ship) -> bool:
    return ship.status in _LOST or (ship.status != "jumped" and not (ship.maneuver and ship.jump))


def hunts(game: MaydayGame) -> Iterator[Hunt]:
    for side in SIDES:
        if prizes := [ship for ship in ships(game, side) if ship.prize]:
            escaped = sum(ship.status == "jumped" for ship in prizes)
            yield Hunt(side, len(prizes), sum(map(is_crippled, prizes)), escaped)


def _present(game: MaydayGame, side: int) -> list[Ship]:
    return [ship for ship in ships(game, side) if ship.on_map or ship.status == "carried"]


def can_fight(game: MaydayGame, side: int) -> bool:
    return any(ship.armed for ship in _present(game, side)) or any(in_flight(game, side))


def tons_lost(game: MaydayGame, side: int) -> int:
    """Ships that are out of the fight, by tonnage. One that has left by jump counts half."""
    lost = sum(ship.design.tons for ship in ships(game, side) if ship.status in _LOST)
    return lost + sum(ship.design.tons for ship in ships(game, side) if ship.status == "jumped") // 2


def verdict(game: MaydayGame) -> Verdict | None:
    chases = list(hunts(game))
    for hunt in chases:
        hunter = other_side(hunt.side)
        if hunt.crippled >= hunt.needed:
            return Verdict(reason=f"{game.sides[hunter]} crippled {_share(hunt.crippled, hunt)}.", winner=hunter)
        if hunt.prizes - hunt.escaped < hunt.needed:
            return Verdict(reason=f"{game.sides[hunt.side]} got {_share(hunt.escaped, hunt)} away.", winner=hunt.side)
    beaten = [side for side in SIDES if not can_fight(game, side)]
    if len(beaten) == len(SIDES):
        return Verdict(reason="Neither side has anything left that can fight.")
    # A side with prizes need not fight: it is still in the game for as long as they can run.
    if beaten and beaten[0] not in {hunt.side for hunt in chases}:
        return Verdict(
            reason=f"Nothing of {game.sides[beaten[0]]} is left that can fight.", winner=other_side(beaten[0])
        )
    return Verdict(reason="The sides can never come in range again.") if parted_for_ever(game) else None


def _share(count: int, hunt: Hunt) -> str:
    return "the prize" if hunt.prizes == 1 else f"{count} of the {hunt.prizes} prizes"


def winner(game: MaydayGame) -> int | None:
    """A battle that is stopped early is a draw. One that runs out goes to the hunted side, or else on tonnage."""
    if (found := verdict(game)) and found.winner is not None:
        return found.winner
    if not found and not game.out_of_time:
        return None
    if len(chases := list(hunts(game))) == 1:
        return chases[0].side
    first, second = (tons_lost(game, side) for side in SIDES)
    return None if first == second else int(second < first)


def parted_for_ever(game: MaydayGame) -> bool:
    """Whether no drive works, and the sides are drifting apart beyond the reach of beams and missiles."""
    first, second = (_present(game, side) for side in SIDES)
    if not first or not second or feels_gravity(game) or any(s.g for s in (*first, *second)) or any(in_flight(game)):
        return False
    reach, chase = (MOST_DICE + BEST_STANCES) * int(game.settings["range_per_die"]), 0
    if any(ship.weapons and ship.design.missiles for ship in (*first, *second)):
        burns = int(game.settings["missile_burns"])
        reach, chase = max(reach, burns), burns if keeps_momentum(game) else 0
    axes = (Hex(1, 0), Hex(0, 1), Hex(1, 1))  # the distance between two hexes is their greatest gap along these
    pairs = ((first, second), (second, first))
    return any(_outruns(game, ahead, behind, axis, reach, chase) for ahead, behind in pairs for axis in axes)


def _outruns(game: MaydayGame, ahead: Sequence[Ship], behind: Sequence[Ship], axis: Hex, reach: int, by: int) -> bool:
    def along(fleet: Sequence[Ship]) -> tuple[list[int], list[int]]:
        spots = [position(game, ship) for ship in fleet]
        return [_dot(spot.at, axis) for spot in spots], [_dot(drift(game, spot), axis) for spot in spots]

    (front, fast), (rear, slow) = along(ahead), along(behind)
    stride = max(0, *slow, *(-speed for speed in fast))  # the sides move in turn, so the gap narrows by up to a move
    return min(front) - max(rear) - stride > reach and min(fast) - max(slow) >= by


def _dot(vector: Hex, axis: Hex) -> int:
    return vector.q * axis.q + vector.r * axis.r


def _tonnage(game: MaydayGame) -> str:
    return f"Tons lost: {', '.join(f'{game.sides[side]} {tons_lost(game, side):,}' for side in SIDES)}."


def situation(game: MaydayGame) -> Iterator[str]:
    """How the sides stand, for the board."""
    chases = list(hunts(game))
    for hunt in chases:
        aim = "the prize" if hunt.prizes == 1 else f"{hunt.needed} of the {hunt.prizes} prizes"
        tally = f" So far: {hunt.crippled} crippled, {hunt.escaped} away." if hunt.prizes > 1 else ""
        yield f"To win, {game.sides[other_side(hunt.side)]} must knock out a drive of {aim}.{tally}"
    if not chases and any(tons_lost(game, side) for side in SIDES):
        yield _tonnage(game)


def summary(game: MaydayGame) -> Iterator[str]:
    for side in SIDES:
        fates = {
            fate: [ship.name for ship in ships(game, side) if ship.status == status]
            for status, fate in {"jumped": "escaped", **{status: status for status in sorted(_LOST)}}.items()
        }
        told = "; ".join(f"{listed(names)} {fate}" for fate, names in fates.items() if names)
        yield f"{game.sides[side]}: {told}." if told else f"{game.sides[side]}: no ships lost."
    for hunt in hunts(game):
        yield f"Of {plural(hunt.prizes, 'prize')}: {hunt.crippled} crippled, {hunt.escaped} away."
    yield _tonnage(game)
