"""The best path for a ship on each order, and the reason for it."""

from collections.abc import Iterator
from functools import cached_property
from math import inf
from typing import NamedTuple

from bot.rules.bfg.orders import RELOAD
from bot.rules.bfg.table.aiming import is_stationary
from bot.rules.bfg.table.limits import helm_of
from bot.rules.bfg.table.scenarios import is_way_out
from bot.rules.bfg.table.sights import arcs_to
from bot.rules.bfg.tactics.firepower import Blow, Firepower
from bot.rules.bfg.tactics.lookahead import Lookahead
from bot.rules.bfg.tactics.perils import perils
from bot.rules.bfg.tactics.stakes import strength
from bot.rules.bfg.units import Ship
from bot.rules.core import Stamp
from bot.rules.core.table.geometry import Pose, distance
from bot.rules.core.table.helm import Helm
from bot.rules.core.table.paths import Leg, Path, Route, length
from bot.rules.core.table.tabletop import table_of
from bot.rules.core.table.tactics import has_room

_OUTMATCHED = 0.25  # a fleet's strength, as a share of its enemies'
_RELIEF = 0.3  # for a beaten ship, of being spared the turns that are not looked at
_DESERTION, _CORNERED = 6, 2
_STILL_IN_REACH = 3  # a deficit that a last ship might yet make up


class Course(NamedTuple):
    """A path and its worth, for the `ship` as it would be on its order."""

    worth: float
    path: Path
    ship: Ship


class Pilot(Lookahead):
    """Weighs whole routes."""

    def on_order(self, order: str, thrust: int = 0) -> Ship:
        emptied = () if order == RELOAD else self.ship.emptied
        stamp = Stamp(turn=self.game.turn, entry=0)
        return self.ship.but(order=order, ordered=stamp, thrust_rolled=thrust, emptied=emptied)

    def best(self, ship: Ship, *, firing: bool = True) -> Course:
        """Hazards are dear to find and only ever take worth away, so most paths are never asked about them."""
        helm, guns = helm_of(self.game, ship), self._guns(ship) if firing else None
        rough = {path: self._at_end(guns, helm.route(path)) for path in dict.fromkeys(self._paths(helm))}
        best = Course(-inf, (), ship)
        for path in sorted(rough, key=lambda each: -rough[each]):
            if rough[path] <= best.worth:
                break
            route = helm.route(helm.mended(path))
            if (worth := self._at_end(guns, route) - self._on_the_way(ship, route)) > best.worth:
                best = Course(worth, route.path, ship)
        return best

    def reason(self, course: Course) -> str:
        route = Route(self.ship.at, course.path)
        if not table_of(self.game).box.holds(end := route.end):
            return "it gets through, and scores" if is_way_out(self.game, self.ship, end) else "it leaves the battle"
        for _, target, blow in self.shots(self._guns(course.ship), end)[:1]:
            arc = {"front": "prow", "rear": "stern"}.get(arcs_to(end, target.at)[0], "broadside")
            return f"it has its {arc} on {target.name}, for about {blow.hits + blow.damage:.1f} hits"
        if self.goal or not self.targets:
            return "it runs for the far edge" if self.goal else "it keeps room to turn until an enemy comes"
        nearest = self.targets[0]
        closes = distance(end, nearest.at) < distance(route.start, nearest.at)
        return f"it {'closes on' if closes else 'stands off from'} {nearest.name}, to be well placed next turn"

    @cached_property
    def leaving(self) -> float | None:
        """The worth of disengaging, if the ship is beaten. The last ship stays for a battle that it might yet win."""
        game, ship, stakes = self.game, self.ship, self.stakes
        fighting = [each for each in game.units.values() if each.in_play and each.side not in game.conceded]
        ours = [each for each in fighting if each.side == ship.side]
        own, total = (sum(stakes.worth(each) * strength(each) for each in ships) for ships in (ours, fighting))
        if self.goal or not (ship.crippled or own < _OUTMATCHED * (total - own)):
            return None
        if len(ours) == len(self.ships):
            if stakes.lead(ship.side, self.ships) > 0:
                return _DESERTION
            if stakes.lead(ship.side) > -_STILL_IN_REACH:
                return None
        return _RELIEF - sum(map(stakes.cost_of_leaving, self.ships))

    def _guns(self, ship: Ship) -> list[Firepower]:
        return self.guns(ship, ship.order if self.game.this_turn(ship.ordered) else None)

    def _paths(self, helm: Helm) -> Iterator[Path]:
        if helm.least == helm.most and not helm.turns:
            yield helm.straight()
            return
        yield from helm.samples()
        yield from ((Leg(round(helm.least + share * (helm.most - helm.least))),) for share in (0.25, 0.75))
        yield from (helm.towards(each.at) for each in self.targets[:1] if distance(each.at, helm.start) < helm.most)

    def _at_end(self, guns: list[Firepower] | None, route: Route) -> float:
        end, box = route.end, table_of(self.game).box
        if not box.holds(end):
            return self._off_the_table(end)
        worth = self.afterwards(end, stationary=is_stationary(self.ship.but(travelled=length(route.path))))
        return worth + (self.fire(guns, end) if guns else 0)

    def _off_the_table(self, edge: Pose) -> float:
        if is_way_out(self.game, self.ship, edge):
            return sum(map(self.stakes.worth, self.ships))
        return -_DESERTION - self.pull(edge) - self.stakes.worth(self.ship) if self.leaving is None else self.leaving

    def _on_the_way(self, lead: Ship, route: Route) -> float:
        return sum(self._risks(lead.but(id=ship.id, pose=ship.pose), Route(ship.at, route.path)) for ship in self.ships)

    def _risks(self, ship: Ship, route: Route) -> float:
        box, cost = table_of(self.game).box, 0.0
        if (edge := route.leaves(box)) is not None:
            route = route.after(edge)
            cost = 0 if is_way_out(self.game, ship, route.end) or self.leaving is not None else _DESERTION
        elif self.has_next_turn and not has_room(self.helm, route.end, box._replace(north=inf) if self.goal else box):
            cost = _CORNERED
        return cost + self.stakes.harm(self.game.units[ship.id], Blow(damage=perils(self.game, ship, route)))
