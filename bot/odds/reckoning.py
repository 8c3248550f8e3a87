"""From a query to its odds."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from bot.odds.explore import Effort, Spread, explore
from bot.odds.rehearsal import Rehearsals, SeenRolls
from bot.rules.core import Actor, AnyGame, AnySystem, Context, Play, UnitClass
from bot.rules.core.odds import Query, Reading, Study


@dataclass(frozen=True, slots=True)
class Odds:
    """A study, and what playing it showed. `house_rules` are the settings that had a say and are not the defaults."""

    study: Study
    spread: Spread
    seen: SeenRolls
    house_rules: dict[str, str]

    def chance(self, *outcomes: str) -> Fraction | float:
        """The chance of any of these outcomes."""
        if self.study.outcomes and (strangers := set(outcomes).difference(self.study.outcomes)):
            raise KeyError(*strangers)
        return self.spread.chance(lambda reading: reading.outcome in outcomes)

    def counts(self, reading: Reading) -> bool:
        """Whether a reading meets the study's condition, if it has one."""
        return self.study.given is None or reading.outcome not in self.study.given.unless

    def amounts(self, measure: int) -> dict[int, Fraction | float]:
        """The chance of each amount of one measure, least first, given the study's condition."""
        having: dict[int, set[Reading]] = defaultdict(set)
        for reading in filter(self.counts, self.spread.readings):
            having[reading.amounts[measure]].add(reading)
        whole = self.spread.chance(self.counts)
        return {amount: self.spread.chance(having[amount].__contains__) / whole for amount in sorted(having)}


def reckon(
    system: AnySystem,
    game: AnyGame,
    query: Query,
    effort: Effort,
    rng: Random,
    classes: Mapping[str, UnitClass] | None = None,
) -> Odds:
    """Work out odds on a copy of the game in which any side may act, whatever the phase or the prompts."""
    anyone = Context(Actor.for_all(0, game.sides), classes=classes or {})
    play = Play(system, game.but(strict=False, prompts=()), anyone)
    study = query.study(play)
    rehearsals, unless = Rehearsals(play, study), study.given.unless if study.given else ()
    spread = explore(rehearsals, effort, rng, lambda reading: reading.outcome not in unless)
    changed = {name: value for name, value in rehearsals.seen.settings.items() if value != system.defaults[name]}
    return Odds(study, spread, rehearsals.seen, changed)
