"""Why the computer does a thing, in a line."""

from collections.abc import Sequence
from dataclasses import replace

from bot.rules.core import Action, percent
from bot.rules.mayday.beams import Fire, battery_of
from bot.rules.mayday.burn import Burn
from bot.rules.mayday.condition import is_screening
from bot.rules.mayday.craft import LaunchCraft, Recover
from bot.rules.mayday.groups import Join, Split, group_of
from bot.rules.mayday.helm import quarry
from bot.rules.mayday.missiles import LaunchMissile
from bot.rules.mayday.movement import Boost
from bot.rules.mayday.orders import Jump, OrderStance
from bot.rules.mayday.space import jump_barrier, short_of_jump, span
from bot.rules.mayday.tactics.appraisal import Appraisal
from bot.rules.mayday.tactics.shots import chance_of
from bot.rules.mayday.tasks import astrogation_task
from bot.rules.mayday.units import Ship, as_ship, require_enemy
from bot.rules.mayday.victory import is_crippled

_TOLD = 2  # of the actions in one entry
_FAIR_SHOT = 0.05
_PLAIN: dict[type[Action], str] = {
    Boost: "the best course needs one more of thrust, and a failed roll costs nothing",
    Split: "ships that are apart each get their own shot and their own course",
    Join: "ships in a group help each other to hit",
    LaunchCraft: "armed craft can fight only once they are launched",
    Recover: "craft cannot be shot at while they are aboard, and jump with their carrier",
}
_STANCES = {
    "aggressive": "{} will hit more often",
    "evading": "{} will be harder to hit",
    "screening": "{} can make a ship that has more to lose harder to hit",
    "fleeing": "{} must be fleeing before it can jump away",
    "none": "{} is easier to hit while it flees, and cannot jump yet",
}


def reason(appraisal: Appraisal, actions: Sequence[Action]) -> str:
    if isinstance(actions[0], Burn):  # a move is explained by where it ends
        play = appraisal.trial()
        for action in actions:
            action.start(play)
        appraisal = type(appraisal)(replace(appraisal.chooser, game=play.game), appraisal.side)
    return _PLAIN.get(type(actions[0])) or "; ".join(_reason(appraisal, action) for action in actions[:_TOLD])


def _reason(appraisal: Appraisal, action: Action) -> str:
    game = appraisal.game
    match action:
        case Burn():
            return _course(appraisal, as_ship(game.find(action.group)))
        case Fire():
            return _shot(appraisal, as_ship(game.find(action.group)), action.target)
        case LaunchMissile():
            return f"{action.ship}'s missile may reach {action.target}, and it takes a shot to stop one"
        case OrderStance():
            return _STANCES[action.stance].format(action.group)
        case Jump():
            ship = as_ship(game.find(action.ship))
            aim = "gets a prize away" if ship.prize else "saves it from being lost"
            chance = astrogation_task(game.settings, ship).check.chance
            return f"{ship.name} is {percent(chance)} to jump, which {aim}"
    return ""


def _shot(appraisal: Appraisal, ship: Ship, name: str) -> str:
    target = require_enemy(ship, appraisal.game.find(name))
    odds = f"{ship.name} is {percent(chance_of(appraisal, battery_of(appraisal.game, ship), target))} to hit {name}"
    if not isinstance(target, Ship):
        return f"{odds}, which is homing on {appraisal.game.unit_name(target.target)}"
    return f"{odds}, whose drives are the prize" if target.prize and not is_crippled(target) else odds


def _course(appraisal: Appraisal, ship: Ship) -> str:
    game = appraisal.game
    if is_screening(game, ship):
        return f"{ship.name} keeps its screen on {game.unit_name(ship.screens)}"
    if appraisal.is_leaving(ship) and ship.past is not None and (body := jump_barrier(game, ship.past)):
        if not (short := short_of_jump(body, ship.at)):
            return f"{ship.name} clears the jump limit of {body.name}"
        if short < short_of_jump(body, ship.past):
            return f"{ship.name} runs for the jump limit, with {span(game, short)} to go"
    if (enemy := quarry(game, ship)) is None:
        return f"{ship.name} has no enemy to steer by"
    battery, others = battery_of(game, ship), (each for group in appraisal.enemies for each in group)
    shots = [
        (chance_of(appraisal, battery, each), each) for each in others if battery.ships and not battery.objection(each)
    ]
    chance, target = max(shots, key=lambda shot: shot[0] * appraisal.stake(shot[1]), default=(0, enemy))
    if chance >= _FAIR_SHOT:
        return f"{ship.name} gets a {percent(chance)} shot at {target.name}, from range {ship.at.distance(target.at)}"
    apart = ship.at.distance(enemy.at)
    closing = apart < (ship.past or ship.at).distance(enemy.at) and any(each.armed for each in group_of(game, ship))
    return f"{ship.name} {'closes on' if closing else 'stands off from'} {enemy.name}, at range {apart}"
