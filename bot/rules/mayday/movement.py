"""The Pilot task, coasting and the interphase."""

from collections.abc import Sequence
from typing import get_args

from bot.rules.core import Action, Command, Outlook, Reason, Refusal, Step, Steps, listed, percent, stated
from bot.rules.mayday.condition import drop_screen, is_screening
from bot.rules.mayday.groups import Group, group_of, groups, title
from bot.rules.mayday.space import advance, drift, span, where
from bot.rules.mayday.tasks import attempt, pilot_task
from bot.rules.mayday.units import (
    STILL,
    BodyKind,
    Ease,
    MaydayGame,
    MaydayPlay,
    Mover,
    OwnGroup,
    Ship,
    as_ship,
    bodies,
    flying,
    just_launched,
    other_side,
    own_ship,
    record,
    require_ready,
    ship_by_id,
)


def has_moved(game: MaydayGame, group: Group) -> bool:
    """A craft launched this turn has had its move, aboard its carrier."""
    return any(ship.moved == game.turn or just_launched(game, ship) for ship in group)


def yet_to_move(game: MaydayGame, side: int) -> list[list[Ship]]:
    return [group for group in groups(game, side) if group[0].status == "active" and not has_moved(game, group)]


def most_thrust(game: MaydayGame, group: Group) -> int:
    """The group's lowest G, and one more if its pilots have earned it."""
    g = min(ship.g for ship in group)
    return g + 1 if g and all((tried := game.this_turn(ship.boost)) and tried.passed for ship in group) else g


def may_boost(game: MaydayGame, group: Group) -> bool:
    return all(ship.g and not game.this_turn(ship.boost) for ship in group)


def free_to_move(play: MaydayPlay, typed: str) -> Group:
    ship = own_ship(play, typed, *Boost.phases)
    if ship.status == "derelict":
        raise Refusal(f"{ship.name} is a derelict. It drifts by itself, after both sides' turns.", "M53")
    group = group_of(play.game, ship)
    for each in group:
        require_ready(play.game, each)
    if has_moved(play.game, group):
        raise Refusal(f"{title(group)} has moved this turn. To take that back, use /battle undo.", "M4")
    return group


class Boost(Action, tag="mayday.boost"):
    """Try for one more band or hex of thrust this turn."""

    command = Command("mayday boost", "Before moving, roll Pilot for one more band or hex of thrust", odds="boost")
    phases = ("movement",)

    group: OwnGroup
    modifier: Ease = 0
    reason: Reason = None

    def begin(self, play: MaydayPlay) -> Steps:
        group = free_to_move(play, self.group)
        for ship in group:
            if not ship.g:
                raise Refusal(f"{ship.name} has no working drive to coax. Let it coast.", "M6")
            if tried := play.game.this_turn(ship.boost):
                raise Refusal(
                    f"{ship.name}'s pilot has tried this turn. Now use /mayday move.", "M6", entry=tried.entry
                )
        return [RollBoost(ship=group[0].id, modifier=self.modifier, reason=self.reason)]

    def outlook(self, play: MaydayPlay, steps: Sequence[Step]) -> Outlook:
        group = group_of(play.game, as_ship(play.game.find(self.group)))
        chance = pilot_task(play.game.settings, group, stated(self.modifier, self.reason)).check.chance
        return Outlook(f"{percent(chance)} for +1 thrust", 1)  # it costs nothing, and must come first


class RollBoost(Step, tag="mayday.roll-boost"):
    """The Pilot task."""

    ship: int
    modifier: int = 0
    reason: str | None = None

    def run(self, play: MaydayPlay) -> None:
        group = group_of(play.game, ship_by_id(play.game, self.ship))
        task = pilot_task(play.game.settings, group, stated(self.modifier, self.reason))
        passed = attempt(play, task, "+1 thrust", "no extra thrust")
        group = [play.change(ship, boost=record(play, passed)) for ship in group]
        outcome = "gains extra thrust" if passed else "gains no extra thrust"
        play.headline(f"{title(group)} {outcome}", "success" if passed else "failure")
        play.tell(f"It can burn up to {span(play.game, most_thrust(play.game, group))} this turn.")


def nearest_enemy(game: MaydayGame, ship: Ship) -> Ship | None:
    """The nearest enemy ship, passing over derelicts while there is any other."""
    enemies, distance = flying(game, other_side(ship.side)), ship.at.distance
    return min(enemies, key=lambda other: (other.status == "derelict", distance(other.at)), default=None)


def coast(play: MaydayPlay, side: int) -> None:
    """As movement ends, groups that have not moved coast, and escorts that have left their ships stop screening."""
    waiting = yet_to_move(play.game, side)
    if under_way := [title(group) for group in waiting if drift(play.game, group[0]) != STILL]:
        play.say(f"Coasting: {listed(under_way)}.")
    for group in waiting:
        for ship in group:
            advance(play, ship)
    for escort in list(flying(play.game, side)):
        if escort.screens is not None and not is_screening(play.game, escort):
            drop_screen(play, escort)


def interphase(play: MaydayPlay) -> None:
    """Asteroids move, then planets, then the derelicts that have not moved this turn."""
    game = play.game
    drifting: list[Mover] = [body for kind in get_args(BodyKind) for body in bodies(game) if body.kind == kind]
    drifting += [ship for ship in flying(game) if ship.status == "derelict" and not has_moved(game, [ship])]
    for unit in drifting:
        if drift(game, unit) != STILL:
            advance(play, unit)
            play.say(f"{unit.name} drifts to {where(game, play[unit.id].at)}.")
