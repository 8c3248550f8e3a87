"""The odds of a skin dance, of an attack and of a dogfight."""

from collections.abc import Iterator
from typing import Annotated

from bot.rules.acta.classes import CraftClass
from bot.rules.acta.dance import SkinDance
from bot.rules.acta.fire import Fire
from bot.rules.acta.flights import Dogfight, dogfight_modifiers
from bot.rules.acta.muster import enlist
from bot.rules.acta.units import ActaPlay, Craft
from bot.rules.core import Command, Option, plural, signed
from bot.rules.core.odds import Ending, Given, Query, Reading, Study, opponents

DANCING, FAILED, BLOCKED = "It dances", "It fails, and survives", "It is blocked by an escort"
DANCER_LOST, BOTH_LOST = "Only the dancer is lost", "Both are lost"
UNHARMED, DAMAGED, CRIPPLED, LOST = "Target unharmed", "Target damaged", "Target newly crippled", "Target lost"
LOST_WITH_ATTACKER = "Both are lost, in the explosion"
WINS, LOCKED, LOSES = "The enemy is destroyed", "They stay locked", "The attacker is destroyed"


class DanceOdds(Query):
    """One craft's try at skin dancing. `cq` replaces its own."""

    command = Command("skindance", "A Call to Arms: the odds of a skin dance, and of a crash.")

    dance: SkinDance
    cq: Annotated[int | None, Option("The dancer's Crew Quality, instead of its own", least=1, most=7)] = None
    anti_fighter: Annotated[bool, Option("Whether the target fires on a crashing flight (default yes)")] = True

    def study(self, play: ActaPlay) -> Study:
        dancer, target = _craft(play, self.dance.dancer, self.dance.target)
        if self.cq is not None:
            dancer = play.change(dancer, cq=self.cq)

        def read(ending: Ending) -> Reading:
            ours, theirs = ending.game.units[dancer.id], ending.game.units[target.id]
            if ours.in_play:
                outcome = {"dancing": DANCING, "blocked": BLOCKED}.get(ours.dance, FAILED)
            else:
                outcome = BOTH_LOST if _harm(target, theirs) == LOST else DANCER_LOST
            return Reading(outcome, _losses(target, theirs))

        return Study(
            title=f"{dancer.name} skin dances on {target.name}",
            steps=self.dance.but(dancer=dancer.name, target=target.name).begin(play),
            outcomes=(DANCING, FAILED, BLOCKED, DANCER_LOST, BOTH_LOST),
            read=read,
            measures=_measures(target),
            given=Given("if it crashes", (DANCING, FAILED, BLOCKED)),
            assumptions=list(self._assumed(dancer, target)),
            answers=lambda party, topic: "fire" if self.anti_fighter else "hold",
        )

    def _assumed(self, dancer: Craft, target: Craft) -> Iterator[str]:
        if not dancer.is_flight:
            yield f"{dancer.name} has Crew Quality {dancer.cq}."
        elif target.anti_fighter_dice:
            yield f"{target.name} {'uses' if self.anti_fighter else 'holds'} its Anti-Fighter against a crash."
        if self.dance.escorts:
            yield f"{plural(self.dance.escorts, 'flight')} on close escort, besides any that the battle tracks."
        yield from _state(target)


class FireOdds(Query):
    """One craft's attack on one target."""

    command = Command("fire acta", "A Call to Arms: the odds of an attack.")

    fire: Fire

    def study(self, play: ActaPlay) -> Study:
        attacker, target = _craft(play, self.fire.attacker, self.fire.target)

        def read(ending: Ending) -> Reading:
            after = ending.game.units[target.id]
            outcome = _harm(target, after) if ending.game.units[attacker.id].in_play else LOST_WITH_ATTACKER
            return Reading(outcome, _losses(target, after))

        stated = [] if self.fire.range is None else [f"The range is {self.fire.range:g}″."]
        return Study(
            title=f"{attacker.name} fires on {target.name}",
            steps=self.fire.but(attacker=attacker.name, target=target.name).begin(play),
            outcomes=(UNHARMED, DAMAGED, CRIPPLED, LOST, LOST_WITH_ATTACKER),
            read=read,
            measures=_measures(target),
            assumptions=[*stated, *_state(target)],
        )


class DogfightOdds(Query):
    """One round of a dogfight."""

    command = Command("dogfight acta", "A Call to Arms: the odds of a dogfight.")

    dogfight: Dogfight

    def study(self, play: ActaPlay) -> Study:
        fight = self.dogfight
        flight, enemy = _craft(play, fight.flight, fight.enemy)

        def read(ending: Ending) -> Reading:
            units = ending.game.units
            return Reading(LOSES if not units[flight.id].in_play else LOCKED if units[enemy.id].in_play else WINS)

        def roll(craft: Craft, support: int, stated: int = 0) -> str:
            bonus = sum(modifier.amount for modifier in dogfight_modifiers(play.game, craft, support)) + stated
            return f"{craft.name} rolls D6 {signed(bonus)}."

        return Study(
            title=f"{flight.name} dogfights {enemy.name}",
            steps=fight.but(flight=flight.name, enemy=enemy.name).begin(play),
            outcomes=(WINS, LOCKED, LOSES),
            read=read,
            assumptions=[roll(flight, fight.support, fight.modifier), roll(enemy, fight.enemy_support)],
        )


def _craft(play: ActaPlay, first: str, second: str) -> tuple[Craft, Craft]:
    return opponents(play, (first, second), CraftClass, lambda name, side, stats: enlist(play, name, side, stats))


def _harm(before: Craft, after: Craft) -> str:
    if (before.in_play and not after.in_play) or after.is_stricken != before.is_stricken:
        return LOST
    if after.crippled and not before.crippled:
        return CRIPPLED
    return DAMAGED if any(_losses(before, after)) or after.criticals != before.criticals else UNHARMED


def _measures(target: Craft) -> tuple[str, ...]:
    return f"Damage lost by {target.name}", f"Crew lost by {target.name}"


def _losses(before: Craft, after: Craft) -> tuple[int, int]:
    return (before.damage or 0) - (after.damage or 0), (before.crew or 0) - (after.crew or 0)


def _state(target: Craft) -> Iterator[str]:
    if target.stats.damage:
        yield f"{target.name} has {target.damage}/{target.stats.damage.start} Damage left."
        yield "A ship that is stricken, or has no crew left, counts as lost."
