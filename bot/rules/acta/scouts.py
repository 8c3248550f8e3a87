"""A Scout's check, to help its fleet against one enemy."""

from collections.abc import Sequence
from typing import Annotated

from bot.rules.acta.contact import require_enemy, require_in_play
from bot.rules.acta.crew import require_special_action
from bot.rules.acta.records import Aid, Sighting
from bot.rules.acta.state import ATTACK, SCOUTING, ActaGame, ActaPlay, note, sighting_of
from bot.rules.acta.table.filing import file, is_filing
from bot.rules.acta.table.orders import Order
from bot.rules.acta.table.space import require_within
from bot.rules.acta.traits import Trait
from bot.rules.acta.units import Craft, Ease, is_fighting, is_flying
from bot.rules.core import (
    Action,
    Check,
    Command,
    Modifier,
    Option,
    Outlook,
    Reason,
    Refusal,
    Step,
    Steps,
    Units,
    stated,
)

SCOUT_NEEDS, SCOUT_RANGE = 8, 36
_GAINS = {"lock": "+1 to lock on to", "re-roll": "one weapon's misses re-rolled against"}


def scout_check(scout: Craft, extra: tuple[Modifier, ...] = ()) -> Check:
    return Check(1, SCOUT_NEEDS, (*scout.crew_modifiers, *extra))


class Scout(Action, tag="acta.scout"):
    """Scout an enemy, in place of a Special Action."""

    command = Command("acta scout", "Have a Scout help against one enemy, in place of its Special Action.")
    phases, sealable = (ATTACK,), True

    ship: Annotated[str, Option("Your Scout", Units("own", lambda craft: craft.in_play and craft.has(Trait.SCOUT)))]
    target: Annotated[str, Option(f"An enemy within {SCOUT_RANGE}″", Units("enemy", is_fighting))]
    aid: Annotated[Aid, Option("lock is +1 against its Stealth; re-roll is for one weapon's misses")]
    modifier: Ease = 0
    reason: Reason = None

    def begin(self, play: ActaPlay) -> Steps:
        scout = require_in_play(play.own(self.ship))
        play.require_phase(scout.side, *self.phases)
        if not scout.has(Trait.SCOUT):
            raise Refusal(f"{scout.name} has no working Scout trait. Choose a ship that has.", "ACTA19")
        require_special_action(play.game, scout)
        require_enemy(scout, target := require_in_play(play.other(self.target)), "ACTA19")
        if self.aid == "lock" and not target.stealth:
            raise Refusal(f"{target.name} has no Stealth to get past. Choose re-roll instead.", "ACTA19")
        if sighting_of(scout, target, self.aid):
            raise Refusal(f"A Scout has given that help against {target.name} this turn. Choose another.", "ACTA19")
        if play.game.table:
            require_within(scout, target, SCOUT_RANGE, "ACTA19")
        else:
            play.tell(f"Stated: {target.name} is within {SCOUT_RANGE}″.")
        if is_filing(play.game):
            text = f"{scout.name} scouts {target.name} ({self.aid})"
            order = Order(kind="scout", craft=scout.id, text=text, target=target.id, choice=self.aid)
            file(play, order, unstated=self.modifier)
            return None
        return [Sight(scout=scout.id, target=target.id, aid=self.aid, extra=stated(self.modifier, self.reason))]

    def outlook(self, play: ActaPlay, steps: Sequence[Step]) -> Outlook:
        return Outlook.of(scout_check(play.game.find(self.ship), stated(self.modifier, self.reason)).chance)

    def belongs(self, game: ActaGame) -> bool:
        """It only helps an attack, so a fleet with none left to file is done, unless its flights have yet to strike."""
        if not is_filing(game):
            return False
        target, flights = game.find(self.target), filter(is_flying, game.of_side(game.find(self.ship).side))
        return any(flight.mission and flight.mission.target == target.id for flight in flights)


class Sight(Step, tag="acta.sight"):
    """Roll a Scout's check."""

    scout: int
    target: int
    aid: Aid
    extra: tuple[Modifier, ...] = ()

    def run(self, play: ActaPlay) -> None:
        scout, target = play.spend(play[self.scout], SCOUTING), play[self.target]
        if play.check("Scout", scout_check(scout, self.extra)).passed:
            note(play, target, sightings=(*target.turn.sightings, Sighting(side=scout.side, aid=self.aid)))
            play.headline(f"{scout.name} gains its fleet {_GAINS[self.aid]} {target.name}", "success")
        else:
            play.headline(f"{scout.name} fails to scout {target.name}", "failure")
