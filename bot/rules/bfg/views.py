"""A ship in words: its facts, its line on the board, and its sheet."""

from collections.abc import Iterator

from bot.rules.bfg.stats import STATS, ShipClass
from bot.rules.bfg.tables import CRITICALS, ORDERS
from bot.rules.bfg.units import Ship
from bot.rules.core import Fact, plural


def facts(ship: Ship) -> dict[str, Fact]:
    stats = ship.stats
    return {
        "hits": ship.hits,
        "status": ship.status,
        "leadership": ship.present_leadership,
        "braced": ship.braced,
        "order": ship.order,
        "criticals": ship.criticals_text,
        "blast_markers": ship.blast_markers,
        "shields_down": ship.shields_down,
        "moved": _plainly(ship.moved),
        "pushed": _plainly(ship.pushed),
        "squadron": ship.squadron,
        "flagship": ship.flagship,
        "class": stats.name,
        "size": stats.size,
        "starting_hits": stats.hits,
        "speed": stats.speed,
        "turn": stats.turn,
        "shields": stats.shields,
        "armour": str(stats.armour),
        "turrets": stats.turrets,
        "thrust": stats.thrust,
        "ram_dice": stats.ram_dice,
        "points": stats.points,
        "traits": ", ".join(stats.traits),
    }


def _plainly(distance: float) -> float:
    return int(distance) if distance == int(distance) else distance


def glance(ship: Ship) -> str:
    kind = ship.stats.name + (" (altered)" if ship.original else "")
    kind = "" if kind == ship.name else kind  # a ship named for its class need not say so twice
    if not ship.in_play:
        return " · ".join(filter(None, (kind, ship.status.replace("-", " "))))
    notes = (
        kind,
        f"{ship.hits}/{ship.stats.hits} hits",
        f"Ld {ship.present_leadership}",
        "crippled" if ship.crippled else "",
        "braced" if ship.braced else "",
        ORDERS[ship.order].title if ship.order else "",
        f"criticals: {ship.criticals_text}" if ship.criticals else "",
    )
    return " · ".join(filter(None, notes))


def class_line(stats: ShipClass) -> str:
    return f"{stats.size}, {plural(stats.hits, 'hit')}, speed {stats.speed}, armour {stats.armour}"


def stat_line(ship: Ship) -> str:
    stats = ship.stats
    thrust = f" + {stats.thrust}D6" if stats.can_thrust else ""
    return (
        f"{stats.size.title()}, {plural(stats.hits, 'hit')}, speed {stats.speed} cm{thrust}, turns {stats.turn}°, "
        f"shields {stats.shields}, armour {stats.armour}, turrets {stats.turrets}."
    )


def altered(ship: Ship) -> Iterator[str]:
    """A line for each stat that differs from the ship's class."""
    if printed := ship.original:
        for stat in STATS:
            if (own := ship.stats.text(stat)) != printed.text(stat):
                yield f"Altered: {stat.replace('_', ' ')} {own} (a {printed.name} has {printed.text(stat)})."


def sheet(ship: Ship) -> Iterator[str]:
    yield glance(ship)
    yield stat_line(ship)
    yield from altered(ship)
    labelled = {
        "Weapons": ship.stats.weapons and ship.stats.text("weapons"),
        "Traits": ", ".join(ship.stats.traits),
        "Points": ship.stats.points,
        "Ram dice": ship.stats.ram_dice,
        "Squadron": ship.squadron,
        "Flagship": ship.flagship and "yes",
        "Blast markers on its base": ship.blast_markers,
        "Shields down until it moves": ship.shields_down,
        "Last ram": (ship.moved or ship.pushed) and f"moved {ship.moved:g} cm, pushed {ship.pushed:g} cm",
    }
    yield from (f"{label}: {value}" for label, value in labelled.items() if value)
    if ship.in_play:
        yield from _effects(ship)


def _effects(ship: Ship) -> Iterator[str]:
    if (ship.speed(), ship.shields) != (ship.stats.speed, ship.stats.shields):
        yield f"At present: speed {ship.speed()} cm, shields {ship.shields}."
    if ship.order:
        yield f"{ORDERS[ship.order].title} {ORDERS[ship.order].effect}"
    if ship.braced:
        yield f"Braced until the end of its own turn {ship.braced_until}."
    for key in dict.fromkeys(ship.criticals):
        yield f"{CRITICALS[key].title}: {CRITICALS[key].effect}"
