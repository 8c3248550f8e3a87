"""The cadet closes with the nearest enemy, and fires at the nearest that it can."""

from collections.abc import Iterator

from bot.rules.acta.state import ActaPlay
from bot.rules.acta.table.fire import TableFire, as_filed
from bot.rules.acta.table.limits import aimed, cleared, helm_for, steered
from bot.rules.acta.table.missions import SetMission
from bot.rules.acta.table.move import Move
from bot.rules.acta.table.scenarios import goal_of
from bot.rules.acta.table.sorties import quarry
from bot.rules.acta.table.volleys import at_will, best_target
from bot.rules.acta.tactics.routine import Routine, opponents
from bot.rules.acta.units import Craft
from bot.rules.core.table.reading import write_path
from bot.rules.core.table.tabletop import table_of
from bot.rules.core.table.tactics import closing, has_room
from bot.rules.core.tactics import Plan


class Cadet(Routine):
    """It takes no Special Action, and never dances or withdraws."""

    def moves(self, play: ActaPlay, ship: Craft) -> Iterator[Plan]:
        game, helm, box = play.game, helm_for(ship), table_of(play.game).box
        if goal := goal_of(game, ship):
            path, why = steered(helm, goal), "it scores only by reaching the far edge"
        elif enemy := next(iter(opponents(game, ship)), None):
            path, why = steered(helm, enemy.at), f"it closes on {enemy.name}, the nearest"
            path = aimed(helm, path, enemy.at, 0) or path
            path = path if has_room(helm, helm.route(path).end, box) else closing(helm, enemy.at, box)
        else:
            path, why = closing(helm, box.centre, box), "no enemy is left, so it keeps to the table"
        yield Plan(1, Move(craft=ship.name, path=write_path(cleared(game, ship, helm, path))), why)
        yield Plan(0, Move(craft=ship.name), "it has no room for a better move")

    def missions(self, play: ActaPlay, flight: Craft) -> Iterator[Plan]:
        target = quarry(play.game, flight)
        for enemy in () if target and target.in_play else opponents(play.game, flight)[:1]:
            task = "dogfight" if enemy.is_flight else "strike"
            yield Plan(1, SetMission(flight=flight.name, mission=task, target=enemy.name), f"{enemy.name} is nearest")

    def volleys(self, play: ActaPlay, ship: Craft) -> Iterator[Plan]:
        ship = as_filed(play.game, ship)
        able = {shot.weapon for shot in at_will(play, ship, ship.stats.weapons)}
        for enemy in opponents(play.game, ship) if able else ():
            bearing = [w.label for w in ship.stats.weapons if w.label in able and best_target(play, ship, w, [enemy])]
            if bearing:
                fire = TableFire(attacker=ship.name, target=enemy.name, weapon=", ".join(bearing))
                yield Plan(1, fire, f"{enemy.name} is the nearest that it can fire on")
                return
