"""The odds of a skin dance, of an attack and of a dogfight."""

from collections.abc import Iterator
from typing import Annotated

from bot.rules.acta.classes import CraftClass
from bot.rules.acta.dance import SkinDance
from bot.rules.acta.fire import Fire
from bot.rules.acta.flights import Dogfight, dogfight_modifiers
from bot.rules.acta.muster import enlist
from bot.rules.acta.state import ActaPlay
from bot.rules.acta.table.dancing import TableDance
from bot.rules.acta.table.fire import TableFire
from bot.rules.acta.table.space import inches, range_of
from bot.rules.acta.table.volleys import Salvo, mined
from bot.rules.acta.units import Craft
from bot.rules.core import Command, Option, Steps, plural, signed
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

        steps = self.dance.but(dancer=dancer.name, target=target.name).begin(play)
        return _dance_study(dancer, target, steps, list(self._assumed(dancer, target)), self.anti_fighter)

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

        stated = [] if self.fire.range is None else [f"The range is {self.fire.range:g}″."]
        return _fire_study(
            attacker, target, self.fire.but(attacker=attacker.name, target=target.name).begin(play), stated
        )


class TableDanceOdds(Query):
    """A try at skin dancing as things stand on the table, with any asteroids on the way in."""

    command = DanceOdds.command

    dance: TableDance
    cq: Annotated[int | None, Option("The dancer's Crew Quality, instead of its own", least=1, most=7)] = None
    anti_fighter: Annotated[bool, Option("Whether the target fires on a crashing flight (default yes)")] = True

    def study(self, play: ActaPlay) -> Study:
        _as_if_now(play)
        dancer, target = play.game.find(self.dance.dancer), play.game.find(self.dance.target)
        dancer = play.change(dancer, cq=self.cq or dancer.cq)
        return _dance_study(dancer, target, self.dance.begin(play), list(_state(target)), self.anti_fighter)


class TableFireOdds(Query):
    """A craft's fire as things stand on the table. With no target named, they are those of its first."""

    command = FireOdds.command

    fire: TableFire

    def study(self, play: ActaPlay) -> Study:
        _as_if_now(play)
        steps = list(self.fire.begin(play) or ())
        salvo = next(step for step in steps if isinstance(step, Salvo))
        attacker, first = play[salvo.craft], salvo.shots[0]
        target = mined(play, attacker, first.at)[0] if first.at else play[first.target or 0]
        return _fire_study(attacker, target, steps, [f"Measured: {inches(range_of(attacker, target))}."])


def _as_if_now(play: ActaPlay) -> None:
    """Odds are of what is rolled at once, and know nothing of sealed orders."""
    play.update(strict=False)
    play.remember(orders=())


def _dance_study(dancer: Craft, target: Craft, steps: Steps, assumed: list[str], anti_fighter: bool) -> Study:
    def read(ending: Ending) -> Reading:
        ours, theirs = ending.game.units[dancer.id], ending.game.units[target.id]
        if ours.in_play:
            outcome = {"dancing": DANCING, "blocked": BLOCKED}.get(ours.dance, FAILED)
        else:
            outcome = BOTH_LOST if _harm(target, theirs) == LOST else DANCER_LOST
        return Reading(outcome, _losses(target, theirs))

    return Study(
        title=f"{dancer.name} skin dances on {target.name}",
        steps=steps,
        outcomes=(DANCING, FAILED, BLOCKED, DANCER_LOST, BOTH_LOST),
        read=read,
        measures=_measures(target),
        given=Given("if it crashes", (DANCING, FAILED, BLOCKED)),
        assumptions=assumed,
        answers=lambda party, topic: "fire" if anti_fighter else "hold",
    )


def _fire_study(attacker: Craft, target: Craft, steps: Steps, assumed: list[str]) -> Study:
    def read(ending: Ending) -> Reading:
        after = ending.game.units[target.id]
        outcome = _harm(target, after) if ending.game.units[attacker.id].in_play else LOST_WITH_ATTACKER
        return Reading(outcome, _losses(target, after))

    return Study(
        title=f"{attacker.name} fires on {target.name}",
        steps=steps,
        outcomes=(UNHARMED, DAMAGED, CRIPPLED, LOST, LOST_WITH_ATTACKER),
        read=read,
        measures=_measures(target),
        assumptions=[*assumed, *_state(target)],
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
