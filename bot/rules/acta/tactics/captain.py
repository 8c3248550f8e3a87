"""The captain weighs what each choice is likely to score and to cost."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from bot.rules.acta.state import ATTACK, ActaGame, ActaPlay
from bot.rules.acta.tactics import deployment, missions, targets
from bot.rules.acta.tactics.manoeuvres import Manoeuvres
from bot.rules.acta.tactics.routine import Routine
from bot.rules.acta.units import Craft
from bot.rules.core.tactics import Plan


@dataclass(frozen=True)
class Captain(Routine):
    """One that never `dances` shows what the house rule changes."""

    dances: bool = True

    def for_the_fleet(self, play: ActaPlay, own: Sequence[Craft]) -> Iterator[Plan]:
        yield from super().for_the_fleet(play, own)
        if play.game.phase == ATTACK:
            yield from targets.fleet_fire(play, own)

    def deployments(self, game: ActaGame, craft: Craft) -> Iterable[Plan]:
        return deployment.deployments(game, craft)

    def moves(self, play: ActaPlay, ship: Craft) -> Iterable[Plan]:
        choices = Manoeuvres(play, ship)
        return *choices.moves(), *choices.special_actions(), *(choices.dances() if self.dances else ())

    def missions(self, play: ActaPlay, flight: Craft) -> Iterable[Plan]:
        return missions.missions(play, flight, dances=self.dances)

    def volleys(self, play: ActaPlay, ship: Craft) -> Iterable[Plan]:
        return targets.volleys(play, ship)
