"""One headline for a procedure that may harm several ships."""

from collections.abc import Iterable

from bot.rules.bfg.damage import outcome
from bot.rules.bfg.units import GothicPlay
from bot.rules.core import Step, plural
from bot.rules.core.ruling import Tone

_MOST_NAMED = 3


class Tally(Step, tag="bfg.tally"):
    """Add to the `lead` what each ship has lost since it had these `hits`. `told` are the fates in the lead.

    `cause` names what did it, where that is not what the lead speaks of. `otherwise` is said if nothing was harmed.
    """

    lead: str
    tone: Tone = "plain"
    hits: dict[int, int]
    told: dict[int, str] = {}
    aimed_at: tuple[int, ...] = ()
    cause: str = ""
    otherwise: str = ""

    @classmethod
    def from_now(cls, play: GothicPlay, aimed_at: Iterable[int] = (), cause: str = "", otherwise: str = "") -> "Tally":
        """It follows on from the headline so far. Ships that are `aimed_at` are named even if unharmed."""
        hits = {ship.id: ship.hits for ship in play.game.units.values()}
        return cls.model_construct(
            lead=play.title,
            tone=play.tone,
            hits=hits,
            told=dict(play.fates_told),
            aimed_at=tuple(aimed_at),
            cause=cause,
            otherwise=otherwise,
        )

    def run(self, play: GothicPlay) -> None:
        units = play.game.units
        harmed = [ship for ship in units.values() if ship.hits < self.hits.get(ship.id, 0) or ship.id in self.aimed_at]
        named, more = harmed[:_MOST_NAMED], len(harmed) - _MOST_NAMED
        parts = [outcome(ship, self.hits[ship.id] - ship.hits) for ship in named]
        harm = "; ".join([*parts, *([f"{plural(more, 'more ship')} hit"] if more > 0 else [])])
        cause = self.cause if self.lead or play.kept_title else self.cause.capitalize()
        harm = f"{cause}: {harm}" if harm and cause else harm
        joint = "; " if ": " in self.lead or self.cause else ": "
        title = joint.join(filter(None, (self.lead, harm or self.otherwise)))
        tone = self.tone if all(ship.in_play for ship in harmed) else "disaster"
        told = (
            ship for ship in units.values() if ship.id in self.told and self.told[ship.id] == play.system.fate(ship)
        )
        play.headline(title, tone, tells=[*named, *told])
