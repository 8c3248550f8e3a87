"""Small Mayday battles, and dice with known results."""

from bot.rules.core.phases import JumpToPhase
from bot.rules.mayday import SYSTEM
from bot.rules.mayday.muster import AddShip
from tests.support.rules import Rules

UNSAVED = "6 6 5 5"


class Battle(Rules):
    """Red against Blue. Ships are bare corsairs (4G, jump-2, beams) unless told otherwise."""

    def __init__(self, grid="bands", strict=False, turn_limit=None, scenario=None, **settings):
        super().__init__(SYSTEM, strict=strict, scenario=scenario, settings=settings, map=grid, turn_limit=turn_limit)

    def red(self, name, at, **options):
        return self._add("Red", name, at, options)

    def blue(self, name, at, **options):
        return self._add("Blue", name, at, options)

    def _add(self, side, name, at, options):
        hull = {} if "class_name" in options else {"qsp": "P-DA42"}
        self.do(AddShip(name=name, side=side, at=str(at), **hull | options))
        return self

    def phase(self, name):
        self.do(JumpToPhase(to=name))
        return self

    def until(self, turn, side="Red", phase="movement"):
        """Pass phases, none of which may roll dice."""
        while self.game.when != f"Turn {turn} · {side} · {phase}":
            assert self.game.turn <= turn
            self.next()
        return self

    @property
    def task(self):
        """The dice and target number of the last ruling's first roll."""
        return len(self.ruling.rolls[0].faces), self.ruling.rolls[0].need
