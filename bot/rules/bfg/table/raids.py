"""Hit-and-run attacks, however the raiders arrive."""

from bot.rules.bfg.damage import lose_hits, suffer_critical
from bot.rules.bfg.units import GothicPlay, Ship
from bot.rules.core import Check, Modifier

_KILLS_AN_ESCORT = 4


def raid(play: GothicPlay, ship_id: int, marines: bool) -> None:
    """One D6, read as a row of the critical table. A ship left with no hits has yet to roll its fate."""
    if not (ship := play[ship_id]).hits:
        return
    check = raid_check(ship, marines)
    if (roll := play.total("Hit-and-run", 1, check.modifiers)) < check.need:
        play.result("beaten off")
    elif not ship.braced or not play.pool("Brace save", 1, 4, "save"):
        if ship.stats.size == "escort":
            lose_hits(play, ship.id, ship.hits)
        else:
            suffer_critical(play, ship, roll)


def raid_check(ship: Ship, marines: bool) -> Check:
    """The roll not to be beaten off."""
    return Check(1, _KILLS_AN_ESCORT if ship.stats.size == "escort" else 2, tuple(_modifiers(ship, marines)))


def _modifiers(ship: Ship, marines: bool) -> list[Modifier]:
    both = (marines, Modifier(+1, "Space Marines")), (ship.has("marines"), Modifier(-1, "against Space Marines"))
    return [modifier for applies, modifier in both if applies]
