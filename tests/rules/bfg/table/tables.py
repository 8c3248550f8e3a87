"""Small positions for the tests of the Gothic table."""

from bot.rules.bfg import SYSTEM
from bot.rules.bfg.orders import GiveOrder
from bot.rules.bfg.ordnance import Ordnance
from bot.rules.bfg.table.markers import add_markers
from bot.rules.bfg.table.move import MoveShip
from bot.rules.bfg.table.space import put_ordnance
from bot.rules.core import Play
from bot.rules.core.phases import JumpToPhase
from bot.rules.core.table.geometry import Point, Pose
from bot.rules.core.table.placing import PlaceUnit
from bot.rules.core.table.scenery import AddTerrain
from tests.rules.bfg.battles import CHAOS, NAVY, add
from tests.support.rules import Rules


class Tabled(Rules):
    """A loose battle on an empty table, in which nobody braces. Every ship has Leadership 8 unless told otherwise."""

    def __init__(self, sides=("Navy", "Chaos"), **options):
        super().__init__(SYSTEM, sides, map="table", **options)
        self.standing = {(NAVY, "brace"): "take", (CHAOS, "brace"): "take"}

    def ours(self, name, ship_class, x, y, heading=0, side="Navy", **options):
        add(self, name, ship_class, side, **options)
        return self.place(name, x, y, heading)

    def theirs(self, name, ship_class, x, y, heading=0, **options):
        return self.ours(name, ship_class, x, y, heading, "Chaos", **options)

    def place(self, name, x, y, heading=None):
        self.do(PlaceUnit(unit=name, at=f"{x},{y}", heading=heading))
        return self

    def terrain(self, kind, x, y, width, depth=None):
        self.do(AddTerrain(kind=kind, at=f"{x},{y}", width=width, depth=depth))
        return self

    def mark(self, *points):
        add_markers(play := Play(SYSTEM, self.game, self.context()), [Point(*point) for point in points])
        self.game = play.game
        return self

    def flying(self, name, side, x, y, heading=0, target=None, **contents):
        """Put a salvo or wave in flight."""
        play = Play(SYSTEM, self.game, self.context())
        quarry = target and (self.game.named(target) or self.ordnance(target)).id
        put_ordnance(
            play, Ordnance(id=play.new_id(), name=name, side=side, at=Pose(x, y, heading), target=quarry, **contents)
        )
        self.game = play.game
        return self

    def ordnance(self, name):
        return next((each for each in self.game.extra.ordnance.values() if each.name == name), None)

    def order(self, ship, order, dice=""):
        self.do(GiveOrder(ship=ship, order=order), f"1 1 {dice}")
        return self

    def move(self, ship, path=None, dice="", **options):
        self.do(MoveShip(ship=ship, path=path, **options), dice)
        return self.pose(ship)

    def finish(self, phase, dice=""):
        """End a phase of the side whose turn it is, with all that is then rolled."""
        self.do(JumpToPhase(to=phase))
        return self.next(dice)

    def pose(self, name):
        return tuple(self.game.find(name).at)

    def hits(self, *names):
        return [self[name]["hits"] for name in names]

    def rolled(self, label):
        """The number of dice in each roll of the last ruling that has that in its label."""
        return [len(roll.faces) for roll in self.ruling.rolls if label in roll.label]

    @property
    def markers(self):
        return self.game.extra.markers


def duel(ours="Lunar", theirs="Murder", x=70, y=50, heading=270, **options):
    """A at 50,50 heading north, and B: by default 20 cm to its starboard, and closing."""
    return Tabled().ours("A", ours, 50, 50).theirs("B", theirs, x, y, heading, **options)
