"""Beam attacks and return fire."""

from collections.abc import Iterable

from bot.rules.core import Action, Modifier, Party, Refusal, Step, Steps, plural, stated
from bot.rules.mayday.condition import screened
from bot.rules.mayday.damage import inflict
from bot.rules.mayday.groups import group_of
from bot.rules.mayday.gunnery import RETURN_FIRE, Battery, Scope, loaded_batteries, may_fire
from bot.rules.mayday.tasks import attempt
from bot.rules.mayday.units import (
    Body,
    MaydayGame,
    MaydayPlay,
    Missile,
    Ship,
    Target,
    other_side,
    own_ship,
    record,
    require_enemy,
    require_ready,
    ship_by_id,
)

ALWAYS_FIRE, HOLD_FIRE = "fire", "hold"


def battery_of(game: MaydayGame, ship: Ship) -> Battery:
    return Battery.of(game, ship, group_of(game, ship))


class Fire(Action, tag="mayday.fire"):
    """A group's beam attack, or its return fire."""

    group: str
    target: str
    modifier: int = 0
    reason: str | None = None

    def begin(self, play: MaydayPlay) -> Steps:
        ship = own_ship(play, self.group, "beams", RETURN_FIRE)
        target, battery = require_enemy(ship, play.other(self.target)), battery_of(play.game, ship)
        if not battery.ships:
            require_ready(play.game, ship)
            why = "has had its weapons disabled" if ship.design.beams else "has no beams"
            raise Refusal(f"{ship.name} {why}. Fire with another ship, or end the phase with /battle next.", "M45")
        if refusal := battery.objection(target):
            raise refusal
        return [Shoot(ship=ship.id, target=target.id, modifier=self.modifier, reason=self.reason)]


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
        play.headline(f"{battery.name} hits {target.name}: {outcome}", "success")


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


def follow_standing_order(play: MaydayPlay) -> None:
    """Play the return-fire phase for a side that has left an order, so that nobody waits for it."""
    party = Party(side=other_side(play.game.active or 0))
    if (order := play.context.answers(party, RETURN_FIRE)) not in {ALWAYS_FIRE, HOLD_FIRE}:
        return
    play.say(f"{play.game.name_of(party)} left an order to {'return' if order == ALWAYS_FIRE else 'hold'} fire.")
    if order == ALWAYS_FIRE:
        for gunner in [battery.gunner for battery in loaded_batteries(play.game, party.side)]:
            battery = battery_of(play.game, gunner)
            if targets := battery.targets(Scope(play.game, party.side)):
                shoot(play, battery, targets[0])
    play.finish_for(party)
