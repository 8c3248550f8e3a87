"""The odds of a ram, and of a ship's fire."""

from collections.abc import Iterator
from fractions import Fraction
from math import prod
from typing import Annotated, Literal

from bot.rules.bfg.brace import BRACE_TOPIC
from bot.rules.bfg.fire import Fire
from bot.rules.bfg.impact import IMPACT
from bot.rules.bfg.muster import launch
from bot.rules.bfg.ram import PICKUP_LEADERSHIP, Ram, Ramming
from bot.rules.bfg.stats import ShipClass
from bot.rules.bfg.table.fire import TableFire, whereabouts
from bot.rules.bfg.table.ramming import TableRam
from bot.rules.bfg.table.space import cm
from bot.rules.bfg.units import MAX_LEADERSHIP, GothicPlay, Ship
from bot.rules.core import Command, Option, Party, Steps
from bot.rules.core.odds import ActionOdds, Ending, Given, Query, Reading, Study, opponents
from bot.rules.core.procedure import Answers

Bracing = Literal["nobody", "target", "both"]
NO_IMPACT, NEITHER = "No impact", "Both fight on"
TARGET_LOST, RAMMER_LOST, BOTH_LOST = "Only the target is lost", "Only the rammer is lost", "Both are lost"
UNHARMED, DAMAGED, CRIPPLED, LOST = "No hits lost", "Target damaged", "Target newly crippled", "Target lost"
_BRACING = {"nobody": "Nobody tries to brace", "target": "The target tries to brace", "both": "Both try to brace"}


class _RamOdds(Query):
    """A ram or a collision. `leadership` replaces the rammer's own."""

    command = Command("ram", "Battlefleet Gothic: the odds of a collision or a ram.")

    ram: Ramming
    brace: Annotated[Bracing, Option("Who tries to brace (default nobody)")] = "nobody"
    leadership: Annotated[
        int | None, Option("The rammer's, instead of its own (8 for a class)", least=1, most=MAX_LEADERSHIP)
    ] = None

    def ships(self, play: GothicPlay) -> tuple[Ship, Ship]:
        return _ships(play, self.ram.rammer, self.ram.target)

    def study(self, play: GothicPlay) -> Study:
        rammer, target = self.ships(play)
        if self.leadership is not None:
            rammer = play.change(rammer, leadership=self.leadership)
        ram = self.ram.but(rammer=rammer.name, target=target.name)
        before = GothicPlay(play.system, play.game, play.context)
        steps = ram.begin(play)
        chances = ram.chances(before, run := ram.approach(before.game, rammer, target))

        def read(ending: Ending) -> Reading:
            ours, theirs = ending.game.units[rammer.id], ending.game.units[target.id]
            outcome = ((BOTH_LOST, RAMMER_LOST), (TARGET_LOST, NEITHER))[ours.in_play][theirs.in_play]
            lost = target.hits - theirs.hits, rammer.hits - ours.hits
            return Reading(outcome if IMPACT in ending.events else NO_IMPACT, lost)

        verb = "collides with" if ram.manoeuvre == "collision" else "rams"
        return Study(
            title=f"{rammer.name} {verb} {target.name}",
            steps=steps,
            outcomes=(NO_IMPACT, NEITHER, TARGET_LOST, RAMMER_LOST, BOTH_LOST),
            read=read,
            measures=(f"Hits lost by {target.name}", f"Hits lost by {rammer.name}"),
            given=Given("on impact", (NO_IMPACT,)),
            checks=chances | {"Impact": prod(chances.values(), start=Fraction(1))},
            lists=(BRACE_TOPIC,),
            assumptions=[f"{cm(run.distance)} to the target's {run.facing}.", *_assumed(self.brace, rammer, target)],
            answers=_answers(self.brace, target),
        )


class RamOdds(_RamOdds):
    """As the players measured it."""

    ram: Ram


class TableRamOdds(_RamOdds):
    """As the ships stand on the table."""

    ram: TableRam

    def ships(self, play: GothicPlay) -> tuple[Ship, Ship]:
        return play.game.find(self.ram.rammer), play.game.find(self.ram.target)


class _FireOdds(Query):
    command = Command("fire bfg", "Battlefleet Gothic: the odds of a volley.")

    brace: Annotated[bool, Option("Whether the target tries to brace")] = False

    def harm_to(self, target: Ship, ship: Ship, steps: Steps, *assumed: str) -> Study:
        bracing: Bracing = "target" if self.brace else "nobody"

        def read(ending: Ending) -> Reading:
            after = ending.game.units[target.id]
            return Reading(_harm(target, after), (target.hits - after.hits,))

        return Study(
            title=f"{ship.name} fires on {target.name}",
            steps=steps,
            outcomes=(UNHARMED, DAMAGED, CRIPPLED, LOST),
            read=read,
            measures=(f"Hits lost by {target.name}",),
            assumptions=[*assumed, *_assumed(bracing, ship, target)],
            answers=_answers(bracing, target),
        )


class FireOdds(_FireOdds):
    """One volley."""

    fire: Fire

    def study(self, play: GothicPlay) -> Study:
        ship, target = _ships(play, self.fire.ship, self.fire.target)
        fire = self.fire.but(ship=ship.name, target=target.name)
        guns = "all that bears" if fire.weapons == "all" else fire.weapons
        where = f"{fire.distance:g} cm, {fire.arc} arc, at the target's {fire.facing}, firing {guns}."
        return self.harm_to(target, ship, fire.begin(play), where)


class TableFireOdds(_FireOdds):
    """A ship's fire, as things stand on the table. With no target named, they are those of its first."""

    fire: TableFire

    def study(self, play: GothicPlay) -> Study:
        if self.fire.target is not None and not play.game.named(self.fire.target):
            return ActionOdds(action=self.fire).study(play)
        steps = list(self.fire.begin(play) or ())
        ship, target = play.game.find(self.fire.ship), self.fire.first_target(play, steps)
        return self.harm_to(target, ship, steps, f"Measured: {whereabouts(ship, target)}.")


def _ships(play: GothicPlay, first: str, second: str) -> tuple[Ship, Ship]:
    return opponents(
        play, (first, second), ShipClass, lambda name, side, stats: launch(play, name, side, stats, PICKUP_LEADERSHIP)
    )


def _harm(before: Ship, after: Ship) -> str:
    if after.fate != before.fate:
        return LOST
    if after.crippled and not before.crippled:
        return CRIPPLED
    return DAMAGED if after.hits < before.hits else UNHARMED


def _answers(bracing: Bracing, target: Ship) -> Answers:
    def answer(party: Party, topic: str) -> str:
        braces = bracing == "both" or (bracing == "target" and party.side == target.side)
        return "accept" if topic != BRACE_TOPIC else "brace" if braces else "take"

    return answer


def _assumed(bracing: Bracing, *ships: Ship) -> Iterator[str]:
    for ship in ships:
        braced = ", braced already" if ship.braced else ""
        yield f"{ship.name}: {ship.hits}/{ship.stats.hits} hits, Leadership {ship.present_leadership}{braced}."
    yield f"{_BRACING[bracing]}, and no commander re-roll is spent. A hulk counts as lost."
