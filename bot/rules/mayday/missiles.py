"""Missiles: launch, homing and attack."""

from collections.abc import Sequence
from itertools import count
from typing import Annotated

from bot.rules.core import Action, Command, Draft, Hex, Option, Outlook, Refusal, Step, Units, percent, plural
from bot.rules.core.names import MAX_NAME
from bot.rules.core.state import MAX_UNITS
from bot.rules.mayday.damage import inflict, wrecked
from bot.rules.mayday.space import advance, burns, drift, future, where
from bot.rules.mayday.tasks import attempt, missile_task
from bot.rules.mayday.units import (
    Extra,
    MaydayGame,
    MaydayPlay,
    Missile,
    Piece,
    Ship,
    as_ship,
    flying,
    in_flight,
    is_flying,
    just_launched,
    own_ship,
    own_ships,
    require_enemy,
    require_ready,
    ship_by_id,
)

MISSILE_G = 6


def may_launch_missile(game: MaydayGame, ship: Ship) -> bool:
    return ship.design.missiles and ship.weapons and ship.missile_turn != game.turn and not just_launched(game, ship)


def has_room(game: MaydayGame, missiles: int = 1) -> bool:
    """A full battle makes room by forgetting missiles that are spent."""
    return len(game.units) + missiles <= MAX_UNITS + len(_spent(game))


def _spent(game: MaydayGame) -> list[Missile]:
    return [unit for unit in game.units.values() if isinstance(unit, Missile) and not unit.on_map]


def _nearest_first(draft: Draft[Piece, Extra], ship: Piece) -> list[Ship]:
    return sorted(flying(draft.game), key=lambda other: ship.at.distance(other.at))


class LaunchMissile(Action, tag="mayday.missile"):
    """Launch one missile, on the ship's own vector."""

    command = Command("mayday missile", "Launch a homing missile, which can attack from your next turn")
    phases = ("launch",)

    ship: Annotated[str, Option("The ship that launches it", own_ships())]
    target: Annotated[str, Option("An enemy ship or craft", Units("enemy", is_flying, near=_nearest_first))]

    def begin(self, play: MaydayPlay) -> None:
        ship = own_ship(play, self.ship, *self.phases)
        _judge_launcher(play.game, ship)
        if not isinstance(target := require_enemy(ship, play.other(self.target)), Ship):
            raise Refusal("A missile cannot home on another. Shoot that one down with /mayday fire.", "M34")
        missile = _launch(play, ship, target)
        play.headline(f"{ship.name} launches {missile.name} at {target.name}")
        odds = percent(missile_task(target).check.chance)
        play.say(
            f"{missile.name} homes on {target.name} from your next turn: range {missile.gap}, "
            f"{plural(missile.fuel, 'burn')}, {odds} to hit if it gets through."
        )

    def outlook(self, play: MaydayPlay, steps: Sequence[Step]) -> Outlook:
        ship, target = play.game.find(self.ship), as_ship(play.game.find(self.target))
        apart, chance = ship.at.distance(target.at), missile_task(target).check.chance
        return Outlook(f"range {apart} · {percent(chance)} if it arrives", 1 / (1 + apart))


def _judge_launcher(game: MaydayGame, ship: Ship) -> None:
    require_ready(game, ship)
    if not ship.design.missiles:
        raise Refusal(f"{ship.name} carries no missiles. Name a ship that does.", "M37")
    if not ship.weapons:
        raise Refusal(f"{ship.name} has had its weapons disabled. Name another ship.", "M45")
    if ship.missile_turn == game.turn:
        raise Refusal(f"{ship.name} has launched a missile this turn. It can launch another next turn.", "M37")
    if not has_room(game):
        raise Refusal(f"A battle holds {MAX_UNITS} units, and this one is full. Wait for a missile to be spent.", "T8")


def _launch(play: MaydayPlay, ship: Ship, target: Ship) -> Missile:
    game = play.game
    names = ((n, f"{ship.name[: MAX_NAME - len(f' M{n}')].rstrip()} M{n}") for n in count(ship.missiles_fired + 1))
    number, name = next((number, name) for number, name in names if not game.named(name))
    if len(game.units) >= MAX_UNITS:
        play.remove(_spent(game)[0])
    play.change(ship, missile_turn=game.turn, missiles_fired=number)
    missile = Missile(
        id=play.new_id(),
        name=name,
        side=ship.side,
        at=ship.at,
        velocity=drift(game, ship),
        target=target.id,
        fuel=int(play.setting("missile_burns")),
        launched=game.turn,
        gap=ship.at.distance(target.at),
    )
    return play.put(missile)


def passes_through(start: Hex, end: Hex, goal: Hex) -> bool:
    """Whether a straight move ends at the goal, or enters it on the way."""
    move, gap = end.minus(start), goal.minus(start)
    steps, reached = move.length, gap.length
    if not 0 < reached < steps:
        return end == goal
    # Tracing a line is slow, so first see whether it even comes within a hex of the goal.
    near = abs(move.q * reached - gap.q * steps) <= steps and abs(move.r * reached - gap.r * steps) <= steps
    return near and start.line_to(end)[reached - 1] == goal


def steer(game: MaydayGame, start: Hex, coasting: Hex, fuel: int, goal: Hex) -> tuple[Hex, bool]:
    """The least thrust that reaches the goal or, failing that, ends nearest to it; and whether it reaches it."""
    choices = burns(game, min(fuel, MISSILE_G))
    for thrust in choices:
        if passes_through(start, coasting.plus(thrust), goal):
            return thrust, True
    return min(choices, key=lambda thrust: coasting.plus(thrust).distance(goal)), False


def _chasing(play: MaydayPlay, side: int) -> list[tuple[int, int]]:
    """The ids of the side's missiles that are past their turn of launch, each with its target's."""
    missiles = (missile for missile in in_flight(play.game, side) if not just_launched(play.game, missile))
    return [(missile.id, missile.target) for missile in missiles if missile.target is not None]


def home(play: MaydayPlay, side: int) -> None:
    """Move the side's missiles, after its ships."""
    for missile_id, target_id in _chasing(play, side):
        if isinstance(missile := play[missile_id], Missile) and missile.moved != play.game.turn:
            _fly(play, missile, ship_by_id(play.game, target_id))


def _fly(play: MaydayPlay, missile: Missile, target: Ship) -> None:
    thrust, arrives = steer(play.game, missile.at, future(play.game, missile), missile.fuel, target.at)
    advance(play, missile, thrust, stop=target.at if arrives else None)
    flown = play.change(missile, fuel=missile.fuel - thrust.length, gap=play[missile.id].at.distance(target.at))
    if arrives:
        play.tell(f"{missile.name} reaches {target.name}, and attacks as the launch phase ends.")
    elif not flown.fuel and flown.gap >= missile.gap:
        play.change(missile, status="destroyed")
        play.say(f"{missile.name} is out of fuel and no longer gaining on {target.name}. It is lost.")
    else:
        play.say(f"{missile.name} homes to {where(play.game, flown.at)}, {flown.gap} from {target.name}.")


def attack(play: MaydayPlay, side: int) -> None:
    """The side's missiles that are with their targets attack, and are spent."""
    for missile_id, target_id in _chasing(play, side):
        missile, target = play[missile_id], ship_by_id(play.game, target_id)
        if missile.on_map and missile.at == target.at:
            play.section(f"{missile.name} attacks {target.name}")
            play.change(missile, status="destroyed")
            if not play.upkeep:
                play.tell(f"Roll 2D against Size {target.design.size} yourselves; record any damage with /unit set.")
            elif attempt(play, missile_task(target), "hit", "miss"):
                outcome = inflict(play, target)
                play.headline(f"{missile.name} hits {target.name}: {outcome}", "success", tells=wrecked(play, target))
            else:
                play.headline(f"{missile.name} misses {target.name}", "failure")
