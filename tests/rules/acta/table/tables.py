"""Small positions for the tests of the Call to Arms table."""

import random

from bot.rules.acta import SYSTEM
from bot.rules.acta.muster import Add
from bot.rules.acta.table.move import Move
from bot.rules.core.phases import JumpToPhase
from bot.rules.core.table.geometry import Point, Pose, overlaps
from bot.rules.core.table.helm import Helm
from bot.rules.core.table.placing import PlaceUnit
from bot.rules.core.table.scenery import AddTerrain
from tests.support.rules import Rules

ISA, EARTH = 1, 2  # the players


class Ones:
    """Dice that miss everything."""

    def roll(self, count, sides):
        return (1,) * count


class Tabled(Rules):
    """A battle on an empty table, loose unless told otherwise."""

    def __init__(self, **options):
        super().__init__(SYSTEM, ("ISA", "Earth"), map="table", **options)

    def ours(self, name, ship_class, x, y, heading=0, side="ISA", **options):
        self.do(Add(name=name, ship_class=ship_class, side=side, **options))
        self.do(PlaceUnit(unit=name, at=f"{x},{y}", heading=heading))
        return self

    def theirs(self, name, ship_class, x, y, heading=0, **options):
        return self.ours(name, ship_class, x, y, heading, "Earth", **options)

    def terrain(self, kind, x, y, width):
        self.do(AddTerrain(kind=kind, at=f"{x},{y}", width=width))
        return self

    def move(self, craft, path=None, dice="", **options):
        self.do(Move(craft=craft, path=path, **options), dice)
        return self.pose(craft)

    def finish(self, phase, dice=""):
        self.do(JumpToPhase(to=phase))
        return self.next(dice)

    def pose(self, name):
        return tuple(self.game.find(name).at)

    def rolled(self, label):
        """The number of dice in each roll of the last ruling that has that in its label."""
        return [len(roll.faces) for roll in self.ruling.rolls if label in roll.label]


def approach_puzzle(seed):
    """A dancer's limits, a target somewhere round it, and where up to three other ships leave room."""
    rng = random.Random(seed)
    speed, turns, angle, agile = rng.choice(
        [(15, 2, 90, True), (16, 2, 90, True), (7.5, 1, 45, True), (14, 2, 45, False)]
    )
    start = Pose(30, 24, rng.randrange(360))
    run, later = speed / (4 if agile else 2), 1 if agile else 2
    helm = Helm("A", start, "in", speed / 2, speed, turns, angle, run, later_run=later)
    centre = Point(*start.at.moved(start.heading + rng.gauss(0, 70), rng.uniform(1.6, speed + 2)))
    others = [centre.moved(rng.randrange(360), rng.uniform(1.6, 2.6)) for _ in range(rng.randrange(4))]
    return helm, centre, lambda place: not any(overlaps(place, other, 1.6) for other in others)
