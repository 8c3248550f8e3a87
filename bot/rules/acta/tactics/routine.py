"""What both levels do alike."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence

from bot.rules.acta.crew import Repair
from bot.rules.acta.initiative import ChooseFirst, choosing, side_after
from bot.rules.acta.state import ATTACK, END, MOVEMENT, ActaGame, ActaPlay, Extra
from bot.rules.acta.table.hangars import Launch, hangar
from bot.rules.acta.table.limits import can_move
from bot.rules.acta.table.missions import BRIEFED
from bot.rules.acta.table.scenarios import sits_out
from bot.rules.acta.table.space import enemies, is_afloat
from bot.rules.acta.table.volleys import can_fire
from bot.rules.acta.units import Craft
from bot.rules.core import SETUP, Chooser, Draft, Play
from bot.rules.core.procedure import Prompt
from bot.rules.core.table.tactics import laying_out
from bot.rules.core.tactics import Plan, Tactics


def opponents(game: ActaGame, craft: Craft) -> list[Craft]:
    """Enemy ships and then flights, the nearest first."""
    hostile = (each for each in enemies(game, craft) if each.side in game.playing)
    return sorted(hostile, key=lambda each: each.is_flight)


class Routine(Tactics[Craft, Extra], ABC):
    """It lays the table out, moves last if it may, repairs and launches. A level says how to move and fight."""

    def in_order(self, game: ActaGame, own: Sequence[Craft]) -> Iterable[Craft | None]:
        """The cheapest ships move first, so that the best see most. A ship that has begun to fire finishes."""
        present = (each for each in own if each.in_play and is_afloat(each))
        way = -1 if game.phase == ATTACK else 1
        return None, *sorted(present, key=lambda c: (c.is_flight, not c.turn.dice_fired, way * (c.stats.points or 0)))

    def drafts(self, chooser: Chooser[Craft, Extra], unit: Craft | None) -> Iterable[Draft[Craft, Extra]]:
        return ()

    def plans(self, chooser: Chooser[Craft, Extra], unit: Craft | None) -> Iterable[Plan]:
        if not (game := chooser.game).table:
            return ()
        play = Play(chooser.system, game, chooser.context)
        if unit is None:
            return self.for_the_fleet(play, list(filter(chooser.commands, game.units.values())))
        if game.phase == SETUP:
            return self.deployments(game, unit)
        if game.phase == MOVEMENT and unit.is_flight:
            return () if game.spent(unit, BRIEFED) or unit.foes or sits_out(game, unit) else self.missions(play, unit)
        if game.phase == MOVEMENT and can_move(game, unit):
            return self.moves(play, unit)
        if game.phase == ATTACK and not unit.is_flight and can_fire(game, unit):
            return self.volleys(play, unit)
        return _chores(unit) if game.phase == END else ()

    def obliged(self, game: ActaGame, unit: Craft) -> bool:
        return game.phase == MOVEMENT and not unit.is_flight

    def answer(self, game: ActaGame, prompt: Prompt) -> str:
        return prompt.ask.cautious

    def for_the_fleet(self, play: ActaPlay, own: Sequence[Craft]) -> Iterator[Plan]:
        yield from laying_out(play.game)
        if (winner := choosing(play.game)) is not None:
            yield Plan(1, ChooseFirst(side=side_after(play.game, winner)), "whoever moves last sees where to aim")

    def deployments(self, game: ActaGame, craft: Craft) -> Iterable[Plan]:
        return ()

    @abstractmethod
    def moves(self, play: ActaPlay, ship: Craft) -> Iterable[Plan]: ...

    @abstractmethod
    def missions(self, play: ActaPlay, flight: Craft) -> Iterable[Plan]: ...

    @abstractmethod
    def volleys(self, play: ActaPlay, ship: Craft) -> Iterable[Plan]: ...


def _chores(ship: Craft) -> Iterator[Plan]:
    if ship.criticals:
        yield Plan(2, Repair(ship=ship.name), "damage control costs nothing to try")
    if hangar(ship):
        yield Plan(1, Launch(ship=ship.name), "a flight does no good in its hangar")
