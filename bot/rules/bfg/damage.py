"""Shields, saves, hull damage and critical hits: the steps that all damage goes through."""

from typing import Annotated

from bot.rules.bfg.catastrophe import knock_out, roll_catastrophe, warn_bystanders
from bot.rules.bfg.table.markers import mark_base
from bot.rules.bfg.table.space import own_ship
from bot.rules.bfg.tables import CRITICALS, TABLES
from bot.rules.bfg.units import GothicPlay, Ship, is_on_table, require_on_table
from bot.rules.core import Action, Command, Option, Refusal, Step, Steps, Units, plural, tidy
from bot.rules.core.table.geometry import Place

MAX_POINTS = 100


def through_shields(play: GothicPlay, ship: Ship, hits: int, source: Place | None = None) -> int:
    """The hits that a ship's shields do not stop. Each one stopped takes a shield down."""
    if (stopped := min(ship.shields_up, hits)) and ship.pose:
        mark_base(play, ship, stopped, source)
        play.tell(f"Shields stop {stopped} of {plural(hits, 'hit')}.")
    elif stopped:
        play.change(ship, shields_down=ship.shields_down + stopped)
        markers = plural(stopped, "blast marker")
        play.tell(f"Shields stop {stopped} of {plural(hits, 'hit')}: put {markers} on its base.")
    elif hits and ship.shields:
        play.say("Its shields are already down.")
    return hits - stopped


def wound(play: GothicPlay, ship_id: int, points: int, saves: bool = True, keen: int = 0) -> int:
    """Damage a ship's hull, and give the damage done, with overkill and the extra from criticals.

    The last `keen` of the points cause criticals on 4+.
    """
    ship = play[ship_id]
    plain = points - keen
    if saves and ship.braced and ship.hits:
        plain -= play.pool("Brace saves", plain, 4, "save")
        keen -= play.pool("Brace saves, bombardment", keen, 4, "save")
    if not (damage := plain + keen):
        play.say("No damage gets through.")
        return 0
    lose_hits(play, ship_id, damage)
    if play[ship_id].hits:
        criticals = play.pool("Critical checks", plain, 6, "critical")
        criticals += play.pool("Critical checks, bombardment", keen, 4, "critical")
        damage += sum(suffer_critical(play, play[ship_id]) for _ in range(criticals) if play[ship_id].hits)
    return damage


def lose_hits(play: GothicPlay, ship_id: int, points: int, what: str = "damage") -> None:
    before = play[ship_id]
    ship = play.change(before, hits=max(before.hits - points, 0))
    if not before.hits:
        play.say(f"{points} more {what}, and it is already at 0 hits.")
        return
    note = ""
    if points > before.hits:
        note = f", with {points - before.hits} overkill"
    elif ship.hits and ship.crippled and not before.crippled:
        note = ". Crippled: half guns and shields, −5 cm speed"
    play.say(f"{points} {what}: hits {before.hits} → {ship.hits}{note}.")


def strike(play: GothicPlay, ship_id: int, points: int, saves: bool = True, keen: int = 0) -> int:
    """Damage a ship or a hulk outside a collision, with all that follows. Gives the damage done."""
    if (ship := play[ship_id]).is_hulk:
        if points:
            play.say("A hulk that is hit rolls once more for catastrophic damage.")
            warn_bystanders(play, roll_catastrophe(play, ship))
        return 0
    damage = wound(play, ship_id, points, saves, keen)
    if not play[ship_id].hits:
        warn_bystanders(play, knock_out(play, play[ship_id]))
    return damage


def outcome(ship: Ship, damage: int) -> str:
    """What became of a ship, for a headline."""
    if not ship.in_play:
        return f"{ship.name} is {ship.condition}"
    if not damage:
        return f"{ship.name} is unharmed"
    return f"{ship.name} takes {damage} damage" + (" and is crippled" if ship.crippled else "")


def report(play: GothicPlay, lead: str, ship: Ship, damage: int) -> None:
    """Head a ruling with what an attack did to one ship."""
    play.headline(f"{lead}{outcome(ship, damage)}", "disaster" if not ship.in_play else "plain", tells=[ship])


def critical_for(ship: Ship, roll: int) -> str:
    """The result of a roll on the ship's critical table: that row, or the next higher that can apply."""
    return next(key for key in _critical_table(ship)[roll - 2 :] if _can_suffer(ship, key))


def _critical_table(ship: Ship) -> tuple[str, ...]:
    return TABLES.defence_criticals if ship.is_defence else TABLES.ship_criticals


def _can_suffer(ship: Ship, key: str) -> bool:
    critical = CRITICALS[key]
    if critical.mounts or critical.kinds:
        return any(map(critical.silences, ship.stats.weapons))
    return critical.lasts != "for-good" or key not in ship.criticals


def suffer_critical(play: GothicPlay, ship: Ship, row: int | None = None) -> int:
    """Resolve one critical hit, rolled unless its `row` is known, and give its extra damage."""
    if ship.stats.size == "escort":
        play.say("Any critical finishes an escort.")
        lose_hits(play, ship.id, ship.hits, "extra damage")
        return ship.hits
    roll = row or play.total("Critical table", 2)
    critical = CRITICALS[key := critical_for(ship, roll)]
    rolled = CRITICALS[_critical_table(ship)[roll - 2]]
    play.result(critical.title if critical is rolled else f"{critical.title}, as “{rolled.title}” cannot apply")
    if critical.lasts != "no":
        play.change(ship, criticals=(*ship.criticals, key))
        play.say(critical.effect)
    if key == "bridge" and ship.flagship:
        play.say("It is the flagship, so the fleet's commander re-rolls are lost.")
    extra = play.total("Extra damage", 1, sides=critical.extra_die) if critical.extra_die else critical.extra
    if extra:
        lose_hits(play, ship.id, extra, "extra damage")
    return extra


class TakeDamage(Action, tag="bfg.damage"):
    """Hull damage from something settled at the table. Without `saves`, as in boarding, Brace does not help."""

    command = Command("bfg damage", "Record hull damage from the table, and roll for criticals and catastrophe.")
    edit = "record"

    ship: Annotated[str, Option("Your ship or hulk", Units("own", is_on_table))]
    points: Annotated[int, Option("Points of hull damage, before any Brace saves", least=1, most=MAX_POINTS)]
    reason: Annotated[str | None, Option("What caused it", most=200)] = None
    saves: Annotated[bool, Option("False if Brace is no help, as in boarding")] = True

    def begin(self, play: GothicPlay) -> Steps:
        ship = require_on_table(own_ship(play, self.ship))
        if not 1 <= self.points <= MAX_POINTS:
            raise Refusal(f"Give from 1 to {MAX_POINTS} points. To mend a ship, set its hits with /unit set.", "BFG6")
        cause = f", from {reason}" if (reason := tidy(self.reason or "")) else ""
        unsaved = "" if self.saves else ", with no Brace saves"
        play.tell(f"Stated: {plural(self.points, 'point')} of hull damage to {ship.name}{cause}{unsaved}.")
        return [Strike(ship=ship.id, points=self.points, saves=self.saves)]


class Strike(Step, tag="bfg.strike"):
    """Apply stated damage."""

    ship: int
    points: int
    saves: bool

    def run(self, play: GothicPlay) -> None:
        damage = strike(play, self.ship, self.points, self.saves)
        report(play, "", play[self.ship], damage)
