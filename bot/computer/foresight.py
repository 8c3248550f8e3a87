"""The states that an action may lead to, by the same means as /odds but with far less effort."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from bot.odds.explore import Effort, explore
from bot.odds.rehearsal import Rehearsals
from bot.rules.core import Actor, AnyGame, AnyPlay, Step
from bot.rules.core.odds import Ending, Reading, Study
from bot.rules.core.tactics import AnyTactics


def endings(play: AnyPlay, steps: Sequence[Step], tactics: AnyTactics) -> list[tuple[AnyGame, float]]:
    """Each state and its chance. The samples are seeded alike, so luck seldom decides between two actions."""
    games: list[AnyGame] = []

    def read(ending: Ending) -> Reading:
        if ending.game not in games:
            games.append(ending.game)
        return Reading("", (games.index(ending.game),))

    # Prompts on the way are answered cautiously, whoever they are put to.
    play.context = replace(play.context, actor=Actor.for_all(0, play.game.sides))
    effort = Effort(walks=tactics.walks, samples=tactics.samples)
    spread = explore(Rehearsals(play, Study("", steps, (), read)), effort, Random(0))
    return [(game, float(spread.chance(Reading("", (number,)).__eq__))) for number, game in enumerate(games)]
