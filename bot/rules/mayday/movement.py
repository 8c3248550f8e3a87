"""The Pilot task, burns, coasting and the interphase."""

from typing import get_args

from bot.rules.core import Action, Refusal, Step, Steps, listed, stated
from bot.rules.mayday.condition import drop_screen, is_screening
from bot.rules.mayday.groups import Group, group_of, groups, title
from bot.rules.mayday.space import advance, drift, jump_barrier, keeps_momentum, read_vector, span, vector, where
from bot.rules.mayday.tasks import attempt, pilot_task
from bot.rules.mayday.units import (
    STILL,
    BodyKind,
    MaydayGame,
    MaydayPlay,
    Mover,
    Ship,
    bodies,
    flying,
    just_launched,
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


def _mover(play: MaydayPlay, typed: str) -> Group:
    ship = own_ship(play, typed, "movement")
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

    group: str
    modifier: int = 0
    reason: str | None = None

    def begin(self, play: MaydayPlay) -> Steps:
        group = _mover(play, self.group)
        for ship in group:
            if not ship.g:
                raise Refusal(f"{ship.name} has no working drive to coax. Let it coast.", "M6")
            if tried := play.game.this_turn(ship.boost):
                raise Refusal(
                    f"{ship.name}'s pilot has tried this turn. Now use /mayday move.", "M6", entry=tried.entry
                )
        return [RollBoost(ship=group[0].id, modifier=self.modifier, reason=self.reason)]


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
        play.say(f"It can burn up to {span(play.game, most_thrust(play.game, group))} this turn.")


class Move(Action, tag="mayday.move"):
    """Burn, and move."""

    group: str
    thrust: str

    def begin(self, play: MaydayPlay) -> None:
        game, group = play.game, _mover(play, self.group)
        thrust = read_vector(game, self.thrust)
        if thrust.length > most_thrust(game, group):
            raise _too_much(game, group, thrust.length)
        play.section(title(group))
        for ship in group:
            advance(play, ship, thrust)
        moved = ship_by_id(play.game, group[0].id)
        deed = "coasts to" if thrust == STILL else f"burns {vector(game, thrust)} to"
        play.headline(f"{title(group)} {'holds at' if moved.at == moved.past else deed} {where(game, moved.at)}")
        if keeps_momentum(game) and moved.velocity != STILL:
            play.say(f"With no more thrust, it reaches {where(game, moved.at.plus(moved.velocity))} next turn.")
        if enemy := nearest_enemy(game, moved):
            play.say(f"Range to {enemy.name}, the nearest enemy: {moved.at.distance(enemy.at)}.")
        if any(ship.prize or ship.stance == "fleeing" for ship in group) and (body := jump_barrier(game, moved.at)):
            short = (body.jump_limit or 0) + 1 - body.at.distance(moved.at)
            play.say(f"To jump, it must get {span(game, short)} further from {body.name}.")


def _too_much(game: MaydayGame, group: Group, wanted: int) -> Refusal:
    if not (most := most_thrust(game, group)):
        stuck = next(ship for ship in group if not ship.g)
        return Refusal(f"{stuck.name} has no working drive, so it can only coast. Use a thrust of 0.", "M43")
    boost = ", or try /mayday boost for one more" if may_boost(game, group) else ""
    return Refusal(f"{title(group)} can burn {span(game, most)}, and that is {wanted}. Burn less{boost}.", "M4")


def nearest_enemy(game: MaydayGame, ship: Ship) -> Ship | None:
    """The nearest enemy ship, passing over derelicts while there is any other."""
    enemies = (other for other in flying(game) if other.side != ship.side)
    return min(enemies, key=lambda other: (other.status == "derelict", ship.at.distance(other.at)), default=None)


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
