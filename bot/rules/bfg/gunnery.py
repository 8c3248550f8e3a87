"""The gunnery table, and which of a ship's weapons can fire."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.rules.bfg.stats import Facing
from bot.rules.bfg.tables import CRITICALS, ORDERS, TABLES, Order
from bot.rules.bfg.units import GothicGame, Ship
from bot.rules.bfg.weapons import GUNS, Kind, Weapon
from bot.rules.core import Modifier

SHORT_RANGE, LONG_RANGE = 15, 30
COLUMNS = tuple(TABLES.gunnery)
ASPECTS: dict[Facing, str] = {"front": "closing", "side": "abeam", "rear": "moving away"}


class Gun(NamedTuple):
    """A weapon, with its ship and its place in that ship's list. What is left of split fire is `halved` already."""

    ship: Ship
    slot: int
    weapon: Weapon
    halved: bool = False


def gunnery_dice(firepower: int, column: str) -> int:
    """Firepower beyond the table is looked up twenty at a time."""
    dice = (0, *TABLES.gunnery[column])
    twenties, rest = divmod(firepower, len(dice) - 1)
    return twenties * dice[-1] + dice[rest]


def base_column(target: Ship, facing: Facing, stationary: bool = False) -> tuple[str, str]:
    """The column before any shifts, and why."""
    if stationary or target.is_defence:
        return COLUMNS[0], "defence" if target.is_defence else "moved under 5 cm"
    kind = "escort" if target.stats.size == "escort" else "capital ship"
    return TABLES.column[target.stats.size][facing], f"{kind} {ASPECTS[facing]}"


def shifted(column: str, left: int) -> str:
    return COLUMNS[min(max(COLUMNS.index(column) - left, 0), len(COLUMNS) - 1)]


def range_shifts(distance: float) -> Iterator[Modifier]:
    if distance <= SHORT_RANGE:
        yield Modifier(+1, f"within {SHORT_RANGE} cm")
    elif distance > LONG_RANGE:
        yield Modifier(-1, f"over {LONG_RANGE} cm")


def present_order(game: GothicGame, ship: Ship) -> Order | None:
    return ORDERS[ship.order] if ship.order and game.this_turn(ship.ordered) else None


def halvings(game: GothicGame, ship: Ship) -> tuple[str, ...]:
    """Each reason for which a ship's guns are halved. Brace replaces an order, so those two count once."""
    order = present_order(game, ship)
    by_order = "braced" if ship.braced else order.title if order and order.guns == "half" else ""
    return tuple(filter(None, (by_order, "crippled" if ship.crippled else "")))


def is_locked_on(game: GothicGame, ship: Ship) -> bool:
    return present_order(game, ship) is ORDERS["lock-on"] and not ship.braced


def working(ship: Ship, *kinds: Kind) -> list[Gun]:
    """Its weapons of these kinds, by default its guns, that no critical has silenced."""
    guns = [Gun(ship, slot, weapon) for slot, weapon in enumerate(ship.stats.weapons) if weapon.kind in (kinds or GUNS)]
    for key in ship.criticals:
        guns = [gun for gun in guns if not CRITICALS[key].silences(gun.weapon)]
    return guns


def ready_guns(game: GothicGame, ship: Ship) -> list[Gun]:
    """The batteries and lances that are in working order and have not fired this turn."""
    if (order := present_order(game, ship)) and order.guns == "none":
        return []
    fired = ship.fired if game.this_turn(ship.last_fired) else ()
    return [gun for gun in working(ship) if gun.slot not in fired]
