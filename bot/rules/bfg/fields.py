"""Setting a ship's fields by hand. Whatever is set, its hits and its status stay in step."""

import re
from functools import partial
from typing import Any, get_args

from bot.rules.bfg.brace import brace
from bot.rules.bfg.catastrophe import forget_blast
from bot.rules.bfg.orders import BRACE
from bot.rules.bfg.stats import STATS
from bot.rules.bfg.table.arrivals import require_lawful_squadron
from bot.rules.bfg.tables import CRITICALS, ORDERS, Fate
from bot.rules.bfg.units import MAX_DISTANCE, MAX_LEADERSHIP, GothicGame, GothicPlay, Ship, members
from bot.rules.core import YES_NO, Field, Refusal, Value, fold, items, one_of, optional, spelt, valid_name, whole

MAX_CRITICALS = 60
STATUSES = ("active", "crippled", *get_args(Fate))
STAT_FIELDS = {"starting_hits" if stat == "hits" else stat: stat for stat in STATS}
_LASTING = [key for key, critical in CRITICALS.items() if critical.lasts != "no"]


def parse_criticals(typed: str) -> tuple[str, ...]:
    """Read such as `fire ×2, engine room`."""
    known = {fold(name): key for key in _LASTING for name in (key.replace("-", " "), CRITICALS[key].title)}
    criticals: list[str] = []
    for item in items(typed):
        name, *count = re.split(r"\s*[x×*]\s*([0-9]{1,2})$", item)
        criticals += [known.get(fold(name)) or spelt(name, _LASTING, "critical")] * int(count[0] if count else 1)
    if len(criticals) > MAX_CRITICALS:
        raise Refusal(f"A ship can carry {MAX_CRITICALS} criticals. List fewer.", "BFG6")
    return tuple(criticals)


def squadron_named(game: GothicGame, side: int, typed: str) -> str | None:
    """A squadron's name, spelt as the side already spells it."""
    if (key := fold(typed)) in {"", "none"}:
        return None
    known = (ship.squadron for ship in game.of_side(side) if ship.squadron and fold(ship.squadron) == key)
    return next(known, None) or valid_name(typed)


def _centimetres(typed: str) -> float:
    if not re.fullmatch(r"[0-9]{1,4}(\.[0-9])?", text := fold(typed).removesuffix("cm")) or float(text) > MAX_DISTANCE:
        raise Refusal(f"“{typed[:40]}” will not do. Type a distance in cm, from 0 to {MAX_DISTANCE}.")
    return float(text)


def _settle(play: GothicPlay, ship: Ship, hits: int, fate: Fate | None) -> None:
    play.change(ship, hits=hits, fate=fate, braced_until=None if fate else ship.braced_until)
    if fate != "destroyed":
        forget_blast(play, ship)


def _set_hits(play: GothicPlay, ship: Ship, hits: int) -> None:
    if hits:
        _settle(play, ship, hits, "disengaged" if ship.fate == "disengaged" else None)
    elif ship.hits:
        _settle(play, ship, 0, "destroyed" if ship.stats.size == "escort" else "drifting-hulk")
        play.say("Set its status if it ended otherwise. To have the bot roll for that, use /bfg damage instead.")


def _set_status(play: GothicPlay, ship: Ship, status: Any) -> None:
    """Hits move no further than the new status needs."""
    most_when_crippled = ship.stats.hits // 2
    if status == "active":
        returning = ship.fate == "disengaged"
        _settle(play, ship, ship.hits if returning else max(ship.hits, most_when_crippled + 1), None)
    elif status == "crippled":
        if not most_when_crippled:
            raise Refusal(f"{ship.name} has one hit, so it is never crippled. Choose active or destroyed.", "BFG6")
        _settle(play, ship, min(ship.hits or 1, most_when_crippled), None)
    else:
        _settle(play, ship, (ship.hits or 1) if status == "disengaged" else 0, status)


def _set_leadership(play: GothicPlay, ship: Ship, leadership: int) -> None:
    for mate in members(play.game, ship) if ship.stats.size == "escort" else [ship]:
        play.change(mate, leadership=leadership + mate.bridge_penalty)


def _set_braced(play: GothicPlay, ship: Ship, braced: bool) -> None:
    if not braced:
        play.change(ship, braced_until=None)
    elif not ship.in_play:
        raise Refusal(f"{ship.name} is {ship.condition}, so it cannot be braced. Set its status first.", "BFG5")
    elif not ship.braced:
        brace(play, [ship])


def _set_order(play: GothicPlay, ship: Ship, order: str | None) -> None:
    play.change(ship, order=order, ordered=play.stamp() if order else None, shared_thrust=None)


def _set_blast_markers(play: GothicPlay, ship: Ship, markers: int) -> None:
    """The count is of all that touch the base, so it takes in those from hits on its shields."""
    play.change(ship, blast_markers=markers, shields_down=0)


def _set_squadron(play: GothicPlay, ship: Ship, typed: str) -> None:
    ship = play.change(ship, squadron=squadron_named(play.game, ship.side, typed))
    if play.game.table:
        require_lawful_squadron(play.game, ship)


def _set_stat(stat: str, play: GothicPlay, ship: Ship, value: Any) -> None:
    stats, printed = ship.stats.but(**{stat: value}), ship.original or ship.stats
    hits = ship.hits and max(ship.hits + stats.hits - ship.stats.hits, 1)  # it keeps the damage that it has taken
    play.change(ship, stats=stats, original=None if stats == printed else printed, hits=hits)


_DISTANCE = Value(_centimetres, ("0",))
_FIELDS = (
    Field("status", one_of(*STATUSES), _set_status),
    Field("leadership", whole(1, MAX_LEADERSHIP), _set_leadership),
    Field("braced", YES_NO, _set_braced),
    Field("order", optional(one_of(*(order for order in ORDERS if order != BRACE))), _set_order),
    Field("criticals", Value(parse_criticals, ("none", *_LASTING))),
    Field("blast_markers", whole(0, 20), _set_blast_markers),
    Field("shields_down", whole(0, 20)),
    Field("squadron", Value(str, ("none",)), _set_squadron),
    Field("moved", _DISTANCE),
    Field("pushed", _DISTANCE),
    *(Field(name, STATS[stat], partial(_set_stat, stat), gm_only=True) for name, stat in STAT_FIELDS.items()),
)


def fields(ship: Ship) -> tuple[Field, ...]:
    return (Field("hits", whole(0, ship.stats.hits), _set_hits), *_FIELDS)
