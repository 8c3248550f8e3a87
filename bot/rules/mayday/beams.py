"""Beam attacks and return fire."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from typing import Annotated

from bot.rules.core import (
    Action,
    Command,
    Draft,
    Modifier,
    Option,
    Outlook,
    Reason,
    Refusal,
    Step,
    Steps,
    Units,
    plural,
    stated,
)
from bot.rules.core.indexes import per_state
from bot.rules.mayday.condition import screened
from bot.rules.mayday.damage import inflict, wrecked
from bot.rules.mayday.groups import group_of
from bot.rules.mayday.gunnery import RETURN_FIRE, Battery, Scope, may_fire
from bot.rules.mayday.tasks import attempt
from bot.rules.mayday.units import (
    Body,
    Ease,
    Extra,
    MaydayGame,
    MaydayPlay,
    Missile,
    OwnGroup,
    Piece,
    Ship,
    Target,
    other_side,
    own_ship,
    record,
    require_enemy,
    require_ready,
    ship_by_id,
)


def battery_of(game: MaydayGame, ship: Ship) -> Battery:
    return Battery.of(game, ship, group_of(game, ship))


@per_state
def _scopes(game: MaydayGame) -> Callable[[int], Scope]:
    return cache(partial(Scope, game))


def _in_reach(draft: Draft[Piece, Extra], ship: Piece) -> list[Target]:
    if not (isinstance(ship, Ship) and ship.on_map) or not (battery := battery_of(draft.game, ship)).ships:
        return []
    return battery.targets(_scopes(draft.game)(ship.side))


_TARGETS = Units("enemy", lambda unit: unit.on_map, near=_in_reach, classes=lambda design: True)


class Fire(Action, tag="mayday.fire"):
    """A group's beam attack, or its return fire."""

    command = Command("mayday fire", "Attack with beams, or return fire")
    phases = ("beams", RETURN_FIRE)

    group: OwnGroup
    target: Annotated[str, Option("An enemy ship, craft or missile", _TARGETS)]
    modifier: Ease = 0
    reason: Reason = None

    def begin(self, play: MaydayPlay) -> Steps:
        ship = own_ship(play, self.group, *self.phases)
        if not (battery := battery_of(play.game, ship)).ships:
            require_ready(play.game, ship)
            why = "has had its weapons disabled" if ship.design.beams else "has no beams"
            raise Refusal(f"{ship.name} {why}. Fire with another ship, or end the phase with /battle next.", "M45")
        if refusal := battery.fired():
            raise refusal
        if refusal := battery.objection(target := require_enemy(ship, play.other(self.target))):
            raise refusal
        return [Shoot(ship=ship.id, target=target.id, modifier=self.modifier, reason=self.reason)]

    def outlook(self, play: MaydayPlay, steps: Sequence[Step]) -> Outlook:
        shot = next(step for step in steps if isinstance(step, Shoot))
        battery = battery_of(play.game, ship := ship_by_id(play.game, shot.ship))
        target = require_enemy(ship, play[shot.target])
        check = battery.task(target, screened(play.game), stated(self.modifier, self.reason)).check
        text, chance, _ = Outlook.of(check.chance, f"to hit ({check.count}D ≤ {check.on_dice})")
        return Outlook(text, 0 if target.status == "derelict" else chance)


class Shoot(Step, tag="mayday.shoot"):
    """One shot. In a volley an earlier one may have spoiled it, and then it is kept for another target."""

    ship: int
    target: int
    modifier: int = 0
    reason: str | None = None

    def run(self, play: MaydayPlay) -> None:
        battery, target = battery_of(play.game, ship_by_id(play.game, self.ship)), play[self.target]
        if isinstance(target, Body) or not target.on_map or battery.objection(target):
            play.say(f"{battery.name} holds its fire: there is no longer a shot at {target.name}.")
        else:
            shoot(play, battery, target, stated(self.modifier, self.reason))


class Volley(Action, tag="mayday.volley"):
    """Several groups' shots at once."""

    shots: tuple[Fire, ...]

    def begin(self, play: MaydayPlay) -> Steps:
        steps = [step for shot in self.shots for step in shot.begin(play) or ()]
        return [*steps, Tally(ships=tuple(play.game.find(shot.group).id for shot in self.shots))]


class Tally(Step, tag="mayday.tally"):
    """Heads a volley with how it went."""

    ships: tuple[int, ...]

    def run(self, play: MaydayPlay) -> None:
        batteries = [battery_of(play.game, ship_by_id(play.game, ship)) for ship in self.ships]
        hits = [shot.passed for battery in batteries if (shot := battery.spent)]
        play.headline(
            f"Volley: {plural(sum(hits), 'hit')} from {plural(len(hits), 'shot')}",
            "success" if any(hits) else "failure",
        )


def shoot(play: MaydayPlay, battery: Battery, target: Target, modifiers: Iterable[Modifier] = ()) -> None:
    play.section(f"{battery.name} {'returns fire' if battery.returning else 'fires'} on {target.name}")
    task = battery.task(target, screened(play.game), modifiers)
    if not task.check.chance:
        play.say("No roll can make this shot hit.")
    hit = attempt(play, task, "hit", "miss")
    _note_shot(play, battery, target, hit)
    if not hit:
        play.headline(f"{battery.name} misses {target.name}", "failure")
    elif isinstance(target, Missile):
        play.change(target, status="destroyed")
        play.headline(f"{battery.name} shoots down {target.name}", "success")
    else:
        outcome = inflict(play, target)
        play.headline(f"{battery.name} hits {target.name}: {outcome}", "success", tells=wrecked(play, target))


def _note_shot(play: MaydayPlay, battery: Battery, target: Target, hit: bool) -> None:
    """Use up the shot, and remember whom the target's group may fire back at."""
    turn = play.game.turn
    for ship in battery.ships:
        play.change(ship, **{"return_shot" if battery.returning else "shot": record(play, hit)})
    if len(battery.ships) < battery.strength:
        play.setting("shots_per")
    if battery.returning and play.game.settings["return_fire"] == "all":
        play.setting("return_fire")
    if isinstance(target, Ship) and not battery.returning:
        for ship in group_of(play.game, target):
            earlier = ship.shot_by if ship.shot_in == turn else ()
            play.change(ship, shot_in=turn, shot_by=(*earlier, *(each.id for each in battery.ships)))


def nobody_may_return_fire(game: MaydayGame) -> bool:
    return not may_fire(game, other_side(game.active or 0))
