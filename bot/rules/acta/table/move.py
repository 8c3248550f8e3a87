"""A craft's move, and the moves that the panel offers by what they are for."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from typing import Annotated, Any

from bot.rules.acta.contact import require_in_play, require_unlocked
from bot.rules.acta.initiative import end_activation
from bot.rules.acta.reports import require_mobile
from bot.rules.acta.state import MOVE, MOVEMENT, ActaGame, ActaPlay, Extra
from bot.rules.acta.table.chart import preview, prospect
from bot.rules.acta.table.limits import (
    aimed,
    bores,
    can_move,
    can_steer,
    cleared,
    helm_for,
    helms_of,
    in_the_way,
    least_move,
    steered,
)
from bot.rules.acta.table.scenarios import goal_of, is_way_out
from bot.rules.acta.table.sights import bearing_on, expected
from bot.rules.acta.table.sorties import Arrive
from bot.rules.acta.table.space import enemies, inches, is_afloat, require_afloat
from bot.rules.acta.table.travel import Travel, fields_on
from bot.rules.acta.units import Craft, is_fighting
from bot.rules.core import (
    Action,
    Candidate,
    Command,
    Draft,
    Option,
    Outlook,
    Refusal,
    Step,
    Steps,
    TableChart,
    Units,
    listed,
)
from bot.rules.core.table.geometry import Pose, distance
from bot.rules.core.table.helm import Helm
from bot.rules.core.table.moves import MOST_STEERED_BY, as_nudges, leaving, way_given
from bot.rules.core.table.paths import Leg, Path, Route, length, tidied
from bot.rules.core.table.reading import LONGEST_TYPED, read_point, spoken, write_path
from bot.rules.core.table.tabletop import table_of


def require_able(play: ActaPlay, craft: Craft) -> None:
    """Refuse unless it still has its move."""
    game = play.game
    require_mobile(game, require_afloat(require_in_play(craft)))
    require_unlocked(game, craft)
    play.require_unspent(craft, MOVE, f"{craft.name} has moved this turn. It can move again next turn.", "AT8")
    if craft.is_adrift:
        raise Refusal(f"{craft.name} is adrift, and drifts by itself in the End phase.", "AT5")
    if not can_move(game, craft):
        raise Refusal(f"{craft.name} cannot move this turn. Choose another craft.", "AT5")


def typed_path(game: ActaGame, craft: Craft, typed: str) -> Path:
    """The path that was typed; or a refusal, with the rule and the nearest legal path."""
    *others, helm = helms_of(craft)
    try:
        path = helm.read(typed)
    except Refusal:
        if not others:
            raise
        path = (helm := others[0]).read(typed)
    if ship := in_the_way(game, craft, helm, path):
        nearest = cleared(game, craft, helm, path)
        advice = "Leave path out." if helm.fault(nearest) else f"The nearest legal path is: {write_path(nearest)}"
        raise Refusal(f"{craft.name} would stop on the base of {ship.name}. {advice}", "AT9")
    return path


def intents(draft: Draft[Craft, Extra]) -> Iterator[Candidate]:
    """The least move comes first, since it costs nothing to find."""
    game, craft = draft.game, draft.subject
    yield Candidate(None, label="Least move")
    if craft and can_steer(game, craft):
        yield from draft.chooser.remembered((intents, craft.id), partial(_named_paths, game, craft))


def _named_paths(game: ActaGame, craft: Craft) -> list[Candidate]:
    """Of the intents that come to the same path, the first."""
    names: dict[str, str] = {}
    for helm in helms_of(craft):
        for name, path in _intended(game, craft, helm):
            names.setdefault(write_path(cleared(game, craft, helm, path)), name)
    return [Candidate(path, label=name) for path, name in names.items()]


def _intended(game: ActaGame, craft: Craft, helm: Helm) -> Iterator[tuple[str, Path]]:
    hostile, box = sorted(enemies(game, craft), key=lambda each: each.is_flight)[:MOST_STEERED_BY], table_of(game).box
    if goal := goal_of(game, craft):
        yield "Run for the far edge", steered(helm, goal)
    for enemy in hostile:
        yield from _against(game, craft, helm, enemy)
    for enemy in hostile[:1]:
        yield f"Get away from {enemy.name}", helm.best(lambda end: distance(end, enemy.at) * box.holds(end))  # noqa: B023
    yield "Full ahead", helm.mended(tidied((Leg(helm.most),)))
    if helm.turns:
        yield "Hard to port", helm.hard_over(-1)
        yield "Hard to starboard", helm.hard_over(1)


def _against(game: ActaGame, craft: Craft, helm: Helm, enemy: Craft) -> Iterator[tuple[str, Path]]:
    def guns(end: Pose) -> float:
        weapons = bearing_on(game, craft.but(pose=end), enemy) if table_of(game).box.holds(end) else []
        return sum(expected(weapon, enemy, weapon.dice) for weapon in weapons)

    closing = steered(helm, enemy.at)
    if any("boresight" in weapon.arc for weapon in craft.stats.weapons):
        lined_up = (aimed(helm, path, enemy.at, bore) for bore in bores(craft) for path in (least_move(helm), closing))
        yield from ((f"Boresight on {enemy.name}", path) for path in [next(filter(None, lined_up), None)] if path)
    if distance(craft.at, enemy.at) <= helm.most + max((each.range for each in craft.stats.weapons), default=0) + 1:
        path = helm.best(lambda end: 100 * guns(end) - distance(end, enemy.at), [closing, *helm.samples()])
        if guns(helm.route(path).end):
            yield f"Guns on {enemy.name}", path
    yield f"Close on {enemy.name}", closing


class Move(Action, tag="acta.move"):
    """Move a craft by a path, or towards something."""

    command = Command("acta move", "On a table: move a ship, after any Special Action.")
    phases, where, shortcut = (MOVEMENT,), "table", True

    craft: Annotated[str, Option("Your craft", Units("own", is_fighting, ready=can_steer))]
    path: Annotated[
        str | None,
        Option(
            "Runs in inches and turns in degrees, such as 4 R90 5", intents, most=LONGEST_TYPED, step=True, open=True
        ),
    ] = None
    to: Annotated[str | None, Option("A point to get as near as it can to, such as 50,20")] = None
    toward: Annotated[str | None, Option("A craft to go towards", Units("any", is_afloat), open=True)] = None
    aim: Annotated[str | None, Option("A craft to line the boresight up on", Units("enemy", is_afloat), open=True)] = (
        None
    )

    def begin(self, play: ActaPlay) -> Steps:
        craft = play.own(self.craft)
        play.require_phase(craft.side, *self.phases)
        require_able(play, craft)
        if not can_steer(play.game, craft):
            raise Refusal(
                f"{craft.name} flies once the ships have moved. Give it a mission with /acta mission.", "AT12"
            )
        path = self._aimed(play.game, craft, self._path(play.game, craft))
        verb = "moves" if length(path) else "pivots"
        play.headline(f"{craft.name} {verb} {spoken(path, 'in')}" if path else f"{craft.name} stays where it is")
        if not craft.is_flight:
            end_activation(play, craft.party.side)
        travel = Travel(craft=craft.id, route=Route(craft.at, path))
        return [travel, *([Arrive(flight=craft.id)] if craft.is_flight else [])]

    def outlook(self, play: ActaPlay, steps: Sequence[Step]) -> Outlook:
        game, (craft, route) = play.game, planned(play, steps)
        if (edge := route.leaves(table_of(game).box)) is not None:
            return leaving(escapes=is_way_out(game, craft, route.after(edge).end))
        found, met = prospect(game, craft, route), [field.name for field, _ in fields_on(game, route)]
        words = found.words([f"crosses {listed(met)}"] if met else [], f"roughly {found.best:.1f} damage", inches)
        to_go = distance(route.end, goal) if (goal := goal_of(game, craft)) else found.gap / 10
        return Outlook(words, 80 + found.best - 3 * len(met) - 0.5 * len(found.threats) - to_go)

    def picture(self, play: ActaPlay, steps: Sequence[Step]) -> TableChart:
        return preview(play.game, *planned(play, steps))

    def nudges(self, play: ActaPlay, steps: Sequence[Step]) -> Iterator[tuple[str, dict[str, Any]]]:
        craft, route = planned(play, steps)
        paths = (helm := helm_for(craft, route.path)).nudges(route.path, 1)
        return as_nudges(self, (each for each in paths if not in_the_way(play.game, craft, helm, each[1])))

    def _path(self, game: ActaGame, craft: Craft) -> Path:
        given = way_given(self, "craft")
        if self.path is not None:
            return typed_path(game, craft, self.path)
        helm = helm_for(craft)
        if not given:
            return cleared(game, craft, helm, least_move(helm))
        place = read_point(self.to) if self.to is not None else _mark(game, craft, self.toward or "").at
        return cleared(game, craft, helm, steered(helm, place))

    def _aimed(self, game: ActaGame, craft: Craft, path: Path) -> Path:
        if self.aim is None:
            return path
        target = _mark(game, craft, self.aim)
        for bore, helm in product(bores(craft), helms_of(craft)):
            if (found := aimed(helm, path, target.at, bore)) is not None and not in_the_way(game, craft, helm, found):
                return found
        message = f"No legal last pivot lines {craft.name} up on {target.name} after {write_path(path)}."
        raise Refusal(f"{message} Try another path, or leave aim out.", "AT18")


def _mark(game: ActaGame, craft: Craft, name: str) -> Craft:
    if (other := game.find(name)).id == craft.id:
        raise Refusal(f"{craft.name} cannot steer by itself. Name another craft.", "AT8")
    return require_afloat(other)


def planned(play: ActaPlay, steps: Sequence[Step]) -> tuple[Craft, Route]:
    travel = next(step for step in steps if isinstance(step, Travel))
    return play[travel.craft], travel.route


def coasts_off(game: ActaGame, ship: Craft) -> bool:
    """Whether its least move would take it off the table, other than by its way out."""
    if ship.is_flight or not can_move(game, ship):
        return False
    route = (helm := helm_for(ship)).route(least_move(helm))
    edge = route.leaves(table_of(game).box)
    return edge is not None and not is_way_out(game, ship, route.after(edge).end)


class Coast(Step, tag="acta.coast"):
    """AT5: a ship that was given no move makes its least."""

    ship: int

    def run(self, play: ActaPlay) -> Steps:
        if (ship := play.game.units.get(self.ship)) is None or not can_move(play.game, ship):
            return None
        path = cleared(play.game, ship, helm := helm_for(ship), least_move(helm))
        play.tell(f"{ship.name} was given no move, and makes its least: {spoken(path, 'in')}.")
        return [Travel(craft=ship.id, route=helm.route(path))]
