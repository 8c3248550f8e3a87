"""Autocomplete for /ram and /bfg: who may act now, and against whom."""

from collections.abc import Iterator

from bot.rules.bfg import SYSTEM
from bot.rules.bfg.blast import is_bystander
from bot.rules.bfg.gunnery import ready_guns
from bot.rules.bfg.orders import BRACE, GIVEN_ORDERS, open_orders
from bot.rules.bfg.ram import ram_refusal, target_refusal
from bot.rules.bfg.tables import ORDERS
from bot.rules.bfg.units import Fleets, Ship
from bot.rules.bfg.views import class_line
from bot.slash import Asking, Suggestion, classes, completer, units

Typing = Asking[Ship, Fleets]


def _is_own(asking: Typing, ship: Ship, *phases: str) -> bool:
    return ship.in_play and asking.may_use(ship, *phases)


def _is_enemy(asking: Typing, ship: Ship, of: str) -> bool:
    """Whether the ship is an enemy of the one named in another option or, failing that, of the player."""
    attacker = asking.unit(of)
    return asking.free(ship) and ship.side not in ([attacker.side] if attacker else asking.actor.sides)


def _can_ram(asking: Typing, ship: Ship) -> bool:
    chosen = asking.options.get("manoeuvre")
    return _is_own(asking, ship, "movement") and any(
        not ram_refusal(asking.game, ship, how) for how in ("collision", "normal") if chosen in (None, how)
    )


def _can_fire(asking: Typing, ship: Ship) -> bool:
    return _is_own(asking, ship, "shooting") and bool(ready_guns(asking.game, ship))


def _orders_for(asking: Typing, ship: Ship) -> list[str]:
    moving = asking.may_act(ship.side, "movement")
    return [order for order in open_orders(asking.game, ship) if moving or order == BRACE]


def _orders(asking: Typing) -> Iterator[Suggestion]:
    ship = asking.unit("ship")
    for order in _orders_for(asking, ship) if ship else GIVEN_ORDERS:
        yield Suggestion(order, ORDERS[order].effect)


def _squadrons(asking: Typing) -> Iterator[Suggestion]:
    names = (ship.squadron for ship in asking.game.units.values() if ship.squadron and asking.commands(ship))
    return map(Suggestion, dict.fromkeys(names))


def _explosions(asking: Typing) -> Iterator[Suggestion]:
    for blast in reversed(asking.game.extra.blasts.values()):
        yield Suggestion(asking.game.units[blast.source].name, f"strength {blast.strength}, radius {blast.radius} cm")


def _is_bystander(asking: Typing, ship: Ship) -> bool:
    source = asking.unit("source")
    blast = asking.game.extra.blasts.get(source.id) if source else None
    return is_bystander(asking.game, blast, ship) if blast else ship.on_table and asking.free(ship)


ship_classes = classes(SYSTEM, class_line)
rammers = units(SYSTEM, _can_ram, otherwise=classes(SYSTEM, lambda kind: class_line(kind) if kind.can_thrust else None))
ram_targets = units(
    SYSTEM, lambda asking, ship: _is_enemy(asking, ship, "rammer") and not target_refusal(ship), otherwise=ship_classes
)
firers = units(SYSTEM, _can_fire)
fire_targets = units(SYSTEM, lambda asking, ship: ship.on_table and _is_enemy(asking, ship, "ship"))
own_ships = units(SYSTEM, _is_own)
own_hulls = units(SYSTEM, lambda asking, ship: ship.on_table and asking.commands(ship))
awaiting_orders = units(SYSTEM, lambda asking, ship: _is_own(asking, ship) and bool(_orders_for(asking, ship)))
orders = completer(SYSTEM, _orders)
squadrons = completer(SYSTEM, _squadrons)
explosions = completer(SYSTEM, _explosions)
bystanders = units(SYSTEM, _is_bystander)
