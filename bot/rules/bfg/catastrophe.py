"""What becomes of a ship that has no hits left."""

from collections.abc import Iterable

from bot.rules.bfg.table.markers import mark_wreck
from bot.rules.bfg.table.space import recount
from bot.rules.bfg.tables import TABLES, Fate
from bot.rules.bfg.units import Blast, GothicPlay, Ship, clear_base, half
from bot.rules.core import Modifier, plural


def knock_out(play: GothicPlay, ship: Ship) -> Blast | None:
    """Outside a collision, capital ships and large defences roll for catastrophe, and the rest are simply gone."""
    if ship.stats.size == "escort" or (ship.is_defence and ship.stats.hits == 1):
        wreck(play, ship, "destroyed")
        play.tell(f"{ship.name} is destroyed{'' if ship.pose else ': replace it with a blast marker'}.")
        return None
    return roll_catastrophe(play, ship)


def wreck(play: GothicPlay, ship: Ship, fate: Fate, marked: bool = True) -> None:
    """On a table, a ship that is newly lost gets a marker on its stem, unless it explodes (G26)."""
    fresh = play[ship.id].in_play
    ship = play.change(clear_base(play, ship), fate=fate, braced_until=None)
    if ship.pose and fresh and marked:
        mark_wreck(play, ship.at)
    elif ship.pose:
        recount(play, [ship.at])
    if not ship.on_table:
        play.change(ship, blast_markers=0)


def roll_catastrophe(play: GothicPlay, ship: Ship, modifiers: Iterable[Modifier] = ()) -> Blast | None:
    """Roll on the catastrophic damage table, and give the explosion if there is one."""
    play.section(f"Catastrophe: {ship.name}", ship.name)
    total, top = play.total("Catastrophic damage", 2, modifiers), TABLES.catastrophe[-1].up_to
    row = next(row for row in TABLES.catastrophe if min(total, top) <= row.up_to)
    play.result(row.title)
    if total > top:
        play.say(f"The table ends at {top}, so {total} counts as that.")
    wreck(play, ship, row.fate, marked=row.blast is None)
    if row.blast is None:
        effect = "A defence never drifts." if ship.is_defence else row.effect
        play.say(effect if ship.pose else f"Put a blast marker on it. {effect}")
        return None
    strength = ship.stats.hits if row.blast == "all" else half(ship.stats.hits)
    blast = Blast(source=ship.id, strength=strength, radius=play.total("Radius, cm", 3), turn=play.game.turn)
    play.result(f"leaves {plural(strength, 'marker')}")
    play.say(f"Blast strength {strength}: {row.blast} of its {plural(ship.stats.hits, 'starting hit')}.")
    play.say(f"Replace it with {plural(strength, 'blast marker')}.")
    return record(play, blast)


def record(play: GothicPlay, blast: Blast) -> Blast:
    play.remember(blasts=play.game.extra.blasts | {blast.source: blast})
    return blast


def catch(play: GothicPlay, blast: Blast, ship_id: int) -> None:
    """Note that a ship has had its share of an explosion, so that it cannot be hit twice."""
    record(play, blast.but(caught=blast.caught | {ship_id: play.context.serial}))


def forget_blast(play: GothicPlay, ship: Ship) -> None:
    if ship.id in (blasts := play.game.extra.blasts):
        play.remember(blasts={source: blast for source, blast in blasts.items() if source != ship.id})


def warn_bystanders(play: GothicPlay, blast: Blast | None) -> None:
    """On a table nobody need be told: the blast finds its own victims as soon as the present step is over."""
    if blast and play[blast.source].pose:
        play.remember(exploding=(*play.game.extra.exploding, blast.source))
    elif blast and not play.game.table:
        name = play[blast.source].name
        play.section(f"Around {name}")
        shots = plural(blast.strength, "lance shot")
        play.tell(f"{shots} within {blast.radius} cm: /bfg blast source:{name}")
