"""Looking at the table, which is free (and so makes no entry)."""

from typing import Any

from bot.rules.core.refusal import Refusal
from bot.rules.core.ruling import Ruling
from bot.rules.core.state import AnyGame
from bot.rules.core.system import AnySystem
from bot.rules.core.table.deployment import is_secret
from bot.rules.core.table.tabletop import Placed, Tabletop


def measurement(system: AnySystem, game: AnyGame, unit: str, target: str) -> Ruling:
    tabletop, found = _on_table(system, game, unit)
    return Ruling.saying(*tabletop.measure(game, found, target), *caveats(system, game))


def close_up(system: AnySystem, game: AnyGame, unit: str) -> Ruling:
    tabletop, found = _on_table(system, game, unit)
    where = f"At {found.at.at}, heading {found.at.heading}°."
    lines = system.glance(game, found), where, *caveats(system, game)
    return Ruling.saying(found.name, *lines).but(chart=tabletop.chart(game, found))


def caveats(system: AnySystem, game: AnyGame) -> list[str]:
    """What must be said beside any unit's place."""
    if system.tabletop and is_secret(system.tabletop, game):
        return ["This goes by the suggested line. A real place may be sealed until set-up ends."]
    return []


def _on_table(system: AnySystem, game: AnyGame, typed: str) -> tuple[Tabletop[Any, Any], Placed]:
    if game.table is None or system.tabletop is None:
        raise Refusal("That needs a battle whose table I hold, started with map:table. See /battle status.", "T14")
    if not game.named(typed) and (flying := system.tabletop.in_flight(game, typed)):
        raise Refusal(f"{flying} is ordnance. Give a ship as unit; /battle measure takes {flying} as target.", "T14")
    if (unit := game.find(typed)).pose is None or not system.tabletop.is_present(unit):
        raise Refusal(f"{unit.name} is not on the table. Choose a unit that is.", "T14")
    return system.tabletop, unit
