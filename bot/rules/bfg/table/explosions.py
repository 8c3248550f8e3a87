"""An explosion finds its own victims."""

from collections.abc import Iterator

from bot.rules.bfg.blast import blast_steps
from bot.rules.bfg.catastrophe import knock_out, warn_bystanders
from bot.rules.bfg.table.markers import mark_wreck
from bot.rules.bfg.table.space import afloat, nearest_first, remove_ordnance
from bot.rules.bfg.table.tally import Tally
from bot.rules.bfg.units import Blast, GothicPlay, fighting
from bot.rules.core import Step, listed
from bot.rules.core.table.geometry import Pose, touches


def explosions(play: GothicPlay) -> list[Step]:
    """The explosions that have just been rolled."""
    extra = play.game.extra
    play.remember(exploding=())
    return [Explode(blast=extra.blasts[source], at=play[source].at) for source in extra.exploding]


class Explode(Step, tag="bfg.explode"):
    """G24 to G26: shots at every base within the radius, then the markers, and only then any new catastrophes."""

    blast: Blast
    at: Pose

    def run(self, play: GothicPlay) -> Iterator[Step]:
        if (blast := self.blast).source not in play.game.units:  # removed while an earlier blast waited on a prompt
            return
        within = (ship for ship in afloat(play.game) if touches(self.at, ship.at, blast.radius + ship.base))
        victims = nearest_first((ship for ship in within if ship.id not in blast.caught), self.at)
        play.section(f"Around {play[blast.source].name}")
        caught = listed(ship.name for ship in victims) or "no other ship"
        play.tell(f"The blast of {play[blast.source].name} reaches {blast.radius} cm: {caught}.")
        play.involved.update([blast.source, *(ship.id for ship in victims)])
        for ship in victims:
            yield from blast_steps(play, blast, ship.id)
        yield Debris(blast=blast, at=self.at)
        yield from (KnockOut(ship=ship.id) for ship in victims)
        yield Tally.from_now(play, cause="in the blast")


class Debris(Step, tag="bfg.debris"):
    """The blast's shots at ordnance, and its markers."""

    blast: Blast
    at: Pose

    def run(self, play: GothicPlay) -> None:
        for ordnance in play.game.extra.ordnance.values():
            caught = any(touches(self.at, point, self.blast.radius + ordnance.radius) for point in ordnance.outline)
            if caught and play.pool(f"The blast reaches {ordnance.name}", self.blast.strength, 6):
                play.result("destroyed")
                remove_ordnance(play, ordnance)
        mark_wreck(play, self.at, self.blast.strength)


class KnockOut(Step, tag="bfg.knock-out"):
    """The fate of a ship that was left with no hits while the rest of an attack was rolled."""

    ship: int

    def run(self, play: GothicPlay) -> None:
        if fighting(play, self.ship) and not play[self.ship].hits:
            warn_bystanders(play, knock_out(play, play[self.ship]))
