"""The cadet closes on the nearest enemy and fires everything."""

from collections.abc import Iterable, Iterator, Sequence

from bot.rules.bfg.orders import RELOAD, GiveOrder, is_thrusting
from bot.rules.bfg.table.broadsides import FireEverything, LaunchEverything
from bot.rules.bfg.table.flight import is_waiting
from bot.rules.bfg.table.limits import can_move, helm_of
from bot.rules.bfg.table.missions import SetMission
from bot.rules.bfg.table.move import MoveShip
from bot.rules.bfg.table.scenarios import goal_of
from bot.rules.bfg.table.space import enemies
from bot.rules.bfg.units import Fleets, GothicGame, GothicPlay, Ship, squadron_of
from bot.rules.core import SETUP, Action, Chooser, Draft, Step
from bot.rules.core.table.deployment import Deploy
from bot.rules.core.table.reading import write_path
from bot.rules.core.table.tabletop import table_of
from bot.rules.core.table.tactics import closing, laying_out
from bot.rules.core.tactics import Plan, Tactics

GothicChooser = Chooser[Ship, Fleets]


def moving_with(chooser: GothicChooser, ship: Ship) -> list[Ship]:
    """The ship, and the mates that would take its path."""
    ships = [each for each in squadron_of(chooser.game, ship) if can_move(chooser.game, each)]
    return ships if all(map(chooser.commands, ships)) else [ship]


class Cadet(Tactics[Ship, Fleets]):
    """Its only order is to reload, and it brings on its reserves at once."""

    breadth = 1

    def in_order(self, game: GothicGame, own: Sequence[Ship]) -> Iterable[Ship | None]:
        return (*(ship for ship in own if ship.in_play), None) if game.table else ()

    def drafts(self, chooser: GothicChooser, unit: Ship | None) -> Iterator[Draft[Ship, Fleets]]:
        if unit and unit.pose is None and chooser.game.phase == "movement":
            yield chooser.draft(Deploy, unit=unit.name)

    def why(self, action: Action, play: GothicPlay, steps: Sequence[Step]) -> str:
        return "the reserves are needed on the table"

    def plans(self, chooser: GothicChooser, unit: Ship | None) -> Iterable[Plan]:
        game = chooser.game
        if unit is None:
            return self.for_the_side(chooser) if game.phase != SETUP else laying_out(game)
        return self.for_ship(chooser, unit) if unit.pose else ()

    def for_ship(self, chooser: GothicChooser, ship: Ship) -> Iterator[Plan]:
        if chooser.game.phase == "movement":
            if ship.emptied:
                yield Plan(2, GiveOrder(ship=ship.name, order=RELOAD), "it has nothing loaded to launch")
            if can_move(chooser.game, ship):
                yield from _advance(chooser, ship)

    def for_the_side(self, chooser: GothicChooser) -> Iterator[Plan]:
        game = chooser.game
        if game.phase == "shooting":
            yield Plan(2, FireEverything(), "there is an enemy under the guns")
            yield Plan(1, LaunchEverything(), "there is a target for what is loaded")
        for wave in game.extra.ordnance.values() if game.phase == "ordnance" else ():
            for enemy in enemies(game, wave.side, wave.at)[:1] if is_waiting(game, wave) else ():
                yield Plan(1, SetMission(wave=wave.name, mission="strike", target=enemy.name), "it is the nearest")


def _advance(chooser: GothicChooser, ship: Ship) -> Iterator[Plan]:
    game, helm = chooser.game, helm_of(chooser.game, ship)
    box, nearest = table_of(game).box, enemies(game, ship.side, ship.at)[:1]
    if is_thrusting(game, ship):
        return
    if goal := goal_of(game, ship):
        path, why = helm.towards(goal), "it scores by leaving at the far edge"
    elif nearest:
        path, why = closing(helm, nearest[0].at, box), f"{nearest[0].name} is the nearest enemy"
    else:
        path, why = closing(helm, box.centre, box), "no enemy is on the table, so it makes for the middle"
    yield Plan(1, MoveShip(ship=ship.name, path=write_path(path), squadron=len(moving_with(chooser, ship)) > 1), why)
