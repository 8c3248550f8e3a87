"""Moves by intent, and what a move would come to."""

from collections import defaultdict
from collections.abc import Iterator

from bot.rules.bfg.orders import is_thrusting
from bot.rules.bfg.table.aiming import expected
from bot.rules.bfg.table.arms import guns_of, unspent
from bot.rules.bfg.table.limits import can_move, helm_of
from bot.rules.bfg.table.scenarios import goal_of
from bot.rules.bfg.table.sights import Lookout, arcs_to
from bot.rules.bfg.table.space import enemies
from bot.rules.bfg.units import Fleets, GothicGame, Ship
from bot.rules.core import Candidate, Draft
from bot.rules.core.table.geometry import Pose, distance, off_the_bow
from bot.rules.core.table.helm import Helm
from bot.rules.core.table.moves import MOST_NAMED, MOST_STEERED_BY, Prospect
from bot.rules.core.table.paths import Leg, Path, Route, fitted
from bot.rules.core.table.reading import write_path
from bot.rules.core.table.tabletop import table_of

_RAMMING_REACH = 60  # cm; an enemy further off than this after the move is not worth lining up on


def prospect(game: GothicGame, ship: Ship, route: Route) -> Prospect:
    """Its figures are the hits to expect, shields aside."""
    there, look = ship.but(pose=route.end, blast_markers=0), Lookout(game)
    hostile, guns = enemies(game, ship.side, route.end)[:MOST_NAMED], unspent(game, there)
    targets = {each.name: hits for each in hostile if (hits := expected(game, there, guns, each)) is not None}
    threats = [each.name for each in hostile if look.bears(each, guns_of(each), there)]
    return Prospect(route, targets, threats, next(iter(hostile), None))


def intents(draft: Draft[Ship, Fleets]) -> Iterator[Candidate]:
    """The least move comes first, since it costs nothing to find."""
    game, ship = draft.game, draft.subject
    thrusting = ship and is_thrusting(game, ship)
    yield Candidate(None, label="All Ahead Full" if thrusting else "Least move")
    if ship and can_move(game, ship) and not thrusting:
        names: dict[str, list[str]] = defaultdict(list)
        helm = helm_of(game, ship)
        for name, path in _towards_something(game, ship, helm):  # of those that come to the same path, the first
            names.setdefault(write_path(path), [name])
        for name, path in _by_the_helm(ship, helm):
            names[write_path(path)].append(name)
        yield from (Candidate(path, label=" · ".join(alike)) for path, alike in names.items())


def _towards_something(game: GothicGame, ship: Ship, helm: Helm) -> Iterator[tuple[str, Path]]:
    hostile, box = enemies(game, ship.side, ship.at)[:MOST_STEERED_BY], table_of(game).box
    if goal := goal_of(game, ship):
        yield "Run for the far edge", helm.towards(goal)
    for enemy in hostile:
        yield from _against(game, ship, helm, enemy)
    for enemy in hostile[:1]:
        yield f"Get away from {enemy.name}", helm.best(lambda end: distance(end, enemy.at) * box.holds(end))  # noqa: B023


def _by_the_helm(ship: Ship, helm: Helm) -> Iterator[tuple[str, Path]]:
    yield "Full ahead", helm.mended((Leg(helm.most),))
    if helm.turns:
        yield "Hard to port", helm.hard_over(-1)
        yield "Hard to starboard", helm.hard_over(1)
    if helm.may_stand:
        yield "Hold in high orbit", ()
    if helm.free_turn and (free := helm.free_turn(ship.at)):
        yield "Swing round the planet", helm.mended(fitted((Leg(0, free),), helm.most))


def _against(game: GothicGame, ship: Ship, helm: Helm, enemy: Ship) -> Iterator[tuple[str, Path]]:
    def abeam(end: Pose) -> bool:
        return bool({"left", "right"} & set(arcs_to(end, enemy.at)))

    def broadside(end: Pose) -> float:
        if not abeam(end) or not table_of(game).box.holds(end):
            return -1e6
        there = ship.but(pose=end, blast_markers=0)
        return 100 * (expected(game, there, unspent(game, there), enemy) or 0) - distance(end, enemy.at)

    def dead_ahead(end: Pose) -> float:
        return -abs(off_the_bow(end, enemy.at))

    if any("L" in gun.arcs or "R" in gun.arcs for gun in guns_of(ship)):
        path = helm.best(broadside)
        if abeam(helm.route(path).end):
            yield f"Broadside to {enemy.name}", path
    yield f"Close on {enemy.name}", helm.towards(enemy.at)
    if helm.turns and ship.stats.can_thrust:
        corner = helm.route((Leg(run := max(helm.least, helm.run)),)).end
        path = helm.mended((Leg(run, off_the_bow(corner, enemy.at)),))
        if not dead_ahead(end := helm.route(path).end) and distance(end, enemy.at) <= _RAMMING_REACH:
            yield f"Line up to ram {enemy.name}", path
