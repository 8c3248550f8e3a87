"""A ram on a table: G41 and G42 measure what the players would otherwise state."""

from collections.abc import Sequence
from math import sqrt
from typing import Annotated

from bot.rules.bfg.impact import Approach
from bot.rules.bfg.ram import RAM_TEST_BONUS, Ramming
from bot.rules.bfg.table.chart import chart
from bot.rules.bfg.table.limits import can_move
from bot.rules.bfg.table.markers import first_marker
from bot.rules.bfg.table.sights import weakest_facing
from bot.rules.bfg.table.space import cm, held_fast, require_afloat
from bot.rules.bfg.table.travel import hazards, straight
from bot.rules.bfg.units import GothicGame, GothicPlay, Ship, is_fighting
from bot.rules.core import Option, Outlook, Reason, Refusal, Step, Units, listed, stated
from bot.rules.core.table.geometry import HAIR, offset
from bot.rules.core.table_chart import Preview, TableChart

_FURTHEST = 220  # cm; further than any table is from corner to corner


def run_to_ram(rammer: Ship, target: Ship) -> float | None:
    """G41: how far the rammer goes before the bases touch, if the target is dead ahead."""
    (ahead, aside), radii = offset(rammer.at, target.at), rammer.base + target.base
    if ahead <= HAIR or abs(aside) > radii + HAIR:
        return None
    return round(max(ahead - sqrt(max(radii**2 - aside**2, 0)), 0), 6)


class TableRam(Ramming, tag="bfg.table-ram"):
    """Ram an enemy that is dead ahead. It is the ship's move."""

    where = "table"

    rammer: Annotated[str, Option("Your ship", Units("own", is_fighting, ready=can_move))]
    modifier: Annotated[int, RAM_TEST_BONUS] = 0
    reason: Reason = None

    def approach(self, game: GothicGame, rammer: Ship, target: Ship) -> Approach:
        if (run := run_to_ram(rammer, require_afloat(target))) is None:
            ahead, aside = offset(rammer.at, target.at)
            lies = f"{cm(abs(aside))} to {'starboard' if aside > 0 else 'port'} of" if ahead > HAIR else "not ahead on"
            raise Refusal(
                f"{target.name} is {lies} the course of {rammer.name}, and a ram needs it dead ahead, within "
                f"{cm(rammer.base + target.base)}. Line up on it this turn, and ram in the next.",
                "G41",
            )
        marker = first_marker(game, straight(rammer.at, _FURTHEST), rammer.base)
        return Approach(
            rammer=rammer.id,
            target=target.id,
            distance=run,
            facing=weakest_facing(target, rammer.at.ahead(run)),
            blast_markers=marker is not None and marker <= run + HAIR,
            modifiers=stated(self.modifier, self.reason),
            start=rammer.at,
            marker=marker,
        )

    def _able(self, play: GothicPlay, rammer: Ship) -> Ship:
        if rammer.in_play and (refusal := held_fast(play.game, rammer)):
            raise refusal
        return super()._able(play, rammer)

    def outlook(self, play: GothicPlay, steps: Sequence[Step]) -> Outlook:
        text, chance, _ = super().outlook(play, steps)
        rammer, target = play.game.find(self.rammer), play.game.find(self.target)
        met = hazards(play.game, rammer, straight(rammer.at, run_to_ram(rammer, target) or 0))
        return Outlook(f"{text}, if it gets past {listed(each.name for each in met)}" if met else text, chance)

    def picture(self, play: GothicPlay, steps: Sequence[Step]) -> TableChart:
        rammer, target = play.game.find(self.rammer), play.game.find(self.target)
        end = rammer.at.ahead(run_to_ram(rammer, target) or 0)
        return chart(play.game, rammer).but(preview=Preview(path=(end.at,), heading=end.heading), reach=())
