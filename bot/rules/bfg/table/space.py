"""What is on the table, and which blast markers each ship is in contact with."""

from collections.abc import Iterable, Iterator
from itertools import count
from math import hypot, inf

from bot.rules.bfg.ordnance import Ordnance
from bot.rules.bfg.units import GothicGame, GothicPlay, Ship
from bot.rules.core import Refusal, fold
from bot.rules.core.names import unknown
from bot.rules.core.table.geometry import Place, Point, Pose, distance, overlaps, tenths, touches
from bot.rules.core.table.tabletop import table_of
from bot.rules.core.table.terrain import Feature
from bot.rules.core.table_chart import TerrainKind

AS_ONE = ", and add squadron:True for its mates to join in"
MARKER = 1.25  # its radius
_NEAR = 11  # the furthest from its stem that a marker or another stem can matter to a ship's count

Target = Ship | Ordnance


def cm(length: float) -> str:
    return f"{tenths(length):g} cm"


def afloat(game: GothicGame) -> list[Ship]:
    """The ships and hulks that stand on the table, oldest first."""
    return [ship for ship in game.units.values() if ship.pose and (ship.fate is None or ship.is_hulk)]


def enemies(game: GothicGame, side: int, of: Place, within: float = inf) -> list[Ship]:
    """The other sides' ships that are still fighting, nearest first. A side that has conceded is not."""
    x, y, at_peace = of[0], of[1], (side, *game.conceded)
    found = [ship for ship in game.units.values() if ship.side not in at_peace and ship.fate is None]
    return nearest_first([ship for ship in found if (at := ship.pose) and hypot(at[0] - x, at[1] - y) <= within], of)


def nearest_first(ships: Iterable[Ship], to: Place) -> list[Ship]:
    """Ties go to the older (G7)."""
    return sorted(ships, key=lambda ship: (round(distance(ship.at, to), 2), ship.id))


def in_contact(one: Ship, other: Ship) -> bool:
    return touches(one.at, other.at, one.base + other.base)


def terrain(game: GothicGame, *kinds: TerrainKind) -> list[Feature]:
    return [feature for feature in table_of(game).terrain if feature.kind in kinds]


def _in_reserve(ship: Ship) -> Refusal:
    return Refusal(f"{ship.name} is in reserve. Its side brings it on with /unit place.", "G48")


def require_afloat(ship: Ship) -> Ship:
    if ship.pose is None:
        raise _in_reserve(ship)
    return ship


def held_fast(game: GothicGame, ship: Ship) -> Refusal | None:
    """Why a ship that is in the fight cannot move now, if it cannot."""
    if ship.pose is None:
        return _in_reserve(ship)
    if moved := game.this_turn(ship.last_move):
        return Refusal(f"{ship.name} has moved this turn. Choose another ship.", "G10", entry=moved.entry)
    if ship.grappled:
        return Refusal(f"{ship.name} is locked in a boarding action, and cannot move. Choose another ship.", "G35")
    if ship.stats.is_fixed:
        return Refusal(f"{ship.name} is a fixed defence, and never moves. Choose another ship.", "BFG11")
    return None


def ordnance_named(game: GothicGame, typed: str) -> Ordnance | None:
    return next((each for each in game.extra.ordnance.values() if fold(each.name) == fold(typed)), None)


def free_name(game: GothicGame, stem: str) -> str:
    names = (f"{stem.capitalize()} {number}" for number in count(1))
    return next(name for name in names if not game.named(name) and not ordnance_named(game, name))


def ships_of_squadron(game: GothicGame, typed: str) -> list[Ship]:
    """The ships of the squadrons that have that name, unless a ship has it."""
    if not (key := fold(typed)) or game.named(key):
        return []
    return [ship for ship in game.units.values() if fold(ship.squadron or "") == key]


def own_squadron(play: GothicPlay, typed: str) -> list[Ship]:
    """The ships of the squadrons that have that name: first the actor's own, and those that are there to fight."""
    ships = ships_of_squadron(play.game, typed)
    return sorted(ships, key=lambda each: (not play.actor.speaks_for(each.party), not each.in_play, not each.pose))


def own_ship(play: GothicPlay, typed: str, advice: str = "") -> Ship:
    """The actor's ship of that name, where a squadron's will not do."""
    for ship in own_squadron(play, typed)[:1]:
        raise Refusal(f"{ship.squadron} is a squadron. Name one of its ships, such as {ship.name}{advice}.", "BFG10")
    return play.own(typed)


def nearest_member(game: GothicGame, typed: str, to: Ship) -> Ship | None:
    """Of the squadron that has that name; an enemy's, if two have."""
    ships = nearest_first((ship for ship in ships_of_squadron(game, typed) if ship.in_play and ship.pose), to.at)
    return min(ships, key=lambda ship: ship.side == to.side, default=None)


def target_named(game: GothicGame, typed: str, seen_by: Ship | None = None) -> Target:
    """The ship, hulk, salvo or wave on the table that has that name. To a ship, a squadron is its nearest (G39)."""
    found = game.named(typed) or ordnance_named(game, typed)
    if (found := found or (nearest_member(game, typed, seen_by) if seen_by else None)) is None:
        known: list[Target] = [*game.units.values(), *game.extra.ordnance.values()]
        raise unknown(typed, (each.name for each in known), "unit")
    if isinstance(found, Ship) and not require_afloat(found).on_table:
        raise Refusal(f"{found.name} is {found.condition}. Choose a ship that is still on the table.", "BFG7")
    return found


def put_ordnance(play: GothicPlay, ordnance: Ordnance) -> Ordnance:
    """Write a salvo or wave; one with nothing left is removed."""
    others = {key: each for key, each in play.game.extra.ordnance.items() if key != ordnance.id}
    play.remember(ordnance=dict(sorted((others | {ordnance.id: ordnance}).items())) if ordnance.strength else others)
    return ordnance


def remove_ordnance(play: GothicPlay, ordnance: Ordnance) -> None:
    put_ordnance(play, ordnance.less(ordnance.strength))


def put_at(play: GothicPlay, ship: Ship, pose: Pose | None, *, moving: bool = False) -> Ship:
    """Set a ship down, with its patrols. One that is `moving` shares nobody's markers."""
    was = play[ship.id].pose
    ship = play.change(ship, pose=pose and pose.kept())
    for wave in play.game.extra.ordnance.values():
        if wave.host == ship.id:
            put_ordnance(play, wave.but(at=ship.pose) if ship.pose else wave.but(host=None))
    recount(play, [place for place in (was, pose) if place], moving=ship.id if moving else None)
    return play[ship.id]


def recount(play: GothicPlay, around: Iterable[Place] | None = None, moving: int | None = None) -> None:
    """Bring `blast_markers` up to date, for every ship or for those near some places. Every rule reads that."""
    ships, clouds = afloat(play.game), terrain(play.game, "cloud")
    for ship in ships if around is None else _near(ships, list(around)):
        others = () if ship.id == moving else _near(ships, [ship.at])
        bases = [ship, *(each for each in others if overlaps(ship.at, each.at, ship.base + each.base))]
        touching = len({number for base in bases for number in markers_touching(play.game, base)})
        touching += sum(cloud.within(ship.at, ship.base) for cloud in clouds)
        if touching != ship.blast_markers:
            play.change(ship, blast_markers=touching)


def markers_touching(game: GothicGame, ship: Ship) -> Iterator[int]:
    """Their places in the list of markers."""
    at, radii = ship.at, ship.base + MARKER
    return (number for number, marker in markers_near(game, at, radii + 1) if touches(at, marker, radii))


def markers_near(game: GothicGame, place: Place, reach: float) -> list[tuple[int, Point]]:
    """Those in a square, which is quick to find among hundreds."""
    west, east, south, north = place[0] - reach, place[0] + reach, place[1] - reach, place[1] + reach
    return [(n, at) for n, at in enumerate(game.extra.markers) if west <= at[0] <= east and south <= at[1] <= north]


def _near(ships: list[Ship], places: list[Place]) -> list[Ship]:
    found: dict[int, Ship] = {}
    for place in places:
        x, y = place[0], place[1]
        found |= {
            s.id: s for s in ships if (at := s.pose) and -_NEAR < at[0] - x < _NEAR and -_NEAR < at[1] - y < _NEAR
        }
    return list(found.values())
