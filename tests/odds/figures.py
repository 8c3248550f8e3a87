"""What each figure in an outlook or a prompt stands for, found by playing the rules out as /odds does.

Each function here is given a copy of the game on which the action has begun. It gives None where the figure makes no
claim that can be played out now, such as for torpedoes that arrive next turn.
"""

import sys
from contextlib import ExitStack, contextmanager
from math import sqrt
from random import Random
from typing import NamedTuple
from unittest.mock import patch

from bot.odds.explore import Effort, explore
from bot.odds.rehearsal import Rehearsals
from bot.rules.acta.crash import Crash
from bot.rules.acta.table.fire import TableFire as ActaFire
from bot.rules.acta.table.move import planned
from bot.rules.battlestations import attempts, dogfight
from bot.rules.bfg import damage, impact
from bot.rules.bfg.brace import OfferBrace
from bot.rules.bfg.table import travel
from bot.rules.bfg.table.barrage import Barrage
from bot.rules.bfg.table.disengage import Disengage
from bot.rules.bfg.table.fire import FireAtWill, Priority
from bot.rules.bfg.table.fire import TableFire as GothicFire
from bot.rules.bfg.table.travel import Travel
from bot.rules.core import Actor, Context, Play, Refusal
from bot.rules.core.odds import Reading, Study
from bot.rules.mayday.odds import MissileOdds

EFFORT = Effort(error=0, walks=150, samples=100)


class Mean(NamedTuple):
    """`error` is three standard errors, and 0 if every way was weighed."""

    value: float
    error: float


class _Known(Exception):
    """Ends a rehearsal as soon as its amount is known, which spares it all the dice that follow."""


def copy_of(system, game):
    return Play(system, game.but(prompts=()), Context(Actor.for_all(0, game.sides)))


def mean(play, steps, read=lambda ending: 0, watch=lambda result: None, effort=EFFORT):
    """Nobody braces, re-rolls or spends Luck."""
    study = Study("", steps, (), read, answers=lambda party, topic: "take" if topic == "brace" else None)
    rehearsals = Rehearsals(play, study)

    def amount(steer):
        def watched(fork):
            watch(result := steer(fork))
            return result

        try:
            return Reading("", (int(rehearsals(watched)),))
        except _Known as known:
            return Reading("", (int(*known.args),))

    spread = explore(amount, effort, Random(0))
    value = sum(each.amounts[0] * spread.chance(each.__eq__) for each in spread.readings)
    if not (samples := [each.amounts[0] for each in spread.sampled.elements()]):
        return Mean(float(value), 0)
    middle = sum(samples) / len(samples)
    variance = (1 + sum((each - middle) ** 2 for each in samples)) / len(samples)  # the 1 allows for what is rare
    return Mean(value, 3 * spread.rest * sqrt(variance / len(samples)))


def _know(amount):
    raise _Known(amount)


@contextmanager
def replaced(function, stand_in):
    """In every module of the rules that has imported it."""
    with ExitStack() as stack:
        for name, module in list(sys.modules.items()):
            if name.startswith("bot.rules.") and getattr(module, function.__name__, None) is function:
                stack.enter_context(patch.object(module, function.__name__, stand_in))
        yield


def first_check(play, steps, *_):
    return mean(play, steps, watch=lambda result: isinstance(result, bool) and _know(result))


def lost(field):
    """The chance that the unit which the action names in that field is lost."""

    def chance(play, steps, action, _):
        name = getattr(action, field)
        return mean(play, steps, lambda ending: not ending.game.find(name).in_play)

    return chance


# A Call to Arms


def _attempts(steps):
    """A dance from the moment that the dancer has got there."""
    return [step.attempt for step in steps if hasattr(step, "attempt")] or steps


def dance(play, steps, *_):
    return first_check(play, _attempts(steps))


def dance_crash(play, steps, *_):
    with patch.object(Crash, "ask", lambda *_: _know(1)):
        return mean(play, _attempts(steps))


def _enemy_loss(play, steps, side, loss):
    def total(game):
        return sum(loss(craft) for craft in game.units.values() if craft.side != side)

    before = total(play.game)
    # A ship that blows up harms others, but that is no part of the shot.
    with patch.object(type(play.system), "interrupts", lambda *_: None):
        return mean(
            play, steps, lambda ending: before - total(ending.game), effort=EFFORT._replace(walks=0, samples=60)
        )


def salvo_damage(play, steps, action, _):
    return _enemy_loss(play, steps, play.game.find(action.attacker).side, lambda craft: craft.damage or 0)


def salvo_flights(play, steps, action, _):
    return _enemy_loss(play, steps, play.game.find(action.attacker).side, lambda craft: craft.is_flight * craft.in_play)


def _best_shot(play, unit, pose, shots, weigh):
    """The most that any of these shots would do, were the unit there."""
    play.change(unit, pose=pose)
    found = []
    for shot in shots:
        there = copy_of(play.system, play.game)
        try:
            steps = shot.start(there)
        except Refusal:
            continue
        found.append(weigh(there, steps, shot))
    return max(found, default=None)


def damage_after_moving(play, steps, *_):
    craft, route = planned(play, steps)
    ships = [each for each in play.game.units.values() if each.side != craft.side and not each.is_flight]

    def weigh(there, steps, shot):
        return _enemy_loss(there, steps, craft.side, lambda each: each.damage if each.name == shot.target else 0)

    return _best_shot(play, craft, route.end, (ActaFire(attacker=craft.name, target=s.name) for s in ships), weigh)


# Battlestations


def attempt(play, steps, *_):
    with patch.object(attempts.Result, "run", lambda result, _: _know(result.success is not None)):
        return mean(play, steps)


def duel(play, steps, *_):
    with patch.object(dogfight.Tussle, "_end", lambda *args: _know(args[-1] == dogfight.DEFENDER)):
        return attempt(play, steps)


def lucky(play, prompt):
    question = prompt.question
    if isinstance(question, attempts.OfferLuck):
        return attempt(play, [_Answering(question=question, choice=attempts.SPEND)])
    ties = play.game.settings["dogfight_tie"] == "attacker"
    behind = dogfight.loser(question.hands, ties)
    with patch.object(dogfight.Tussle, "ask", lambda after, _: _know(dogfight.loser(after.hands, ties) != behind)):
        return mean(play, [_Answering(question=question, choice=attempts.SPEND)])


class _Answering:
    def __init__(self, question, choice):
        self.run = lambda play: question.answered(play, choice)


# Mayday


def missile(play, _steps, action, _):
    return first_check(play, MissileOdds(target=action.target).study(play).steps)


# Battlefleet Gothic


def strike(play, steps, _action, text):
    hazards = (lambda *_: []) if "if it gets past" in text else travel.hazards
    with replaced(impact.trade_blows, lambda *_, **__: _know(True)), replaced(travel.hazards, hazards):
        return mean(play, steps)


def disengage(play, steps, *_):
    """If nothing befalls anyone on the way."""
    for move in (step for step in steps if isinstance(step, Travel)):
        play.change(play[move.ship], pose=move.route.end)
    return first_check(play, [step for step in steps if isinstance(step, Disengage)])


def _hull_lost(play, steps, side):
    """Explosions are left out, with the rest of a lost ship's fate."""

    def left(game):
        return sum(ship.hits for ship in game.units.values() if ship.side == side)

    before = left(play.game)
    with replaced(damage.knock_out, lambda *_: None), replaced(damage.warn_bystanders, lambda *_: None):
        return mean(play, steps, lambda ending: before - left(ending.game), effort=EFFORT._replace(walks=0))


def _first_shot(play, steps):
    """Past any priority test, and short of any second target."""
    if isinstance(first := steps[0], FireAtWill):
        return list(first.run(play))[:-1]
    return first.shot.steps(play) if isinstance(first, Priority) else steps


def gunfire(play, steps, action, _):
    return _hull_lost(play, _first_shot(play, steps), 1 - play.game.find(action.ship).side)


def hits_after_moving(play, steps, action, _):
    move = next(step for step in steps if isinstance(step, Travel))
    ship = play.change(play[move.ship], blast_markers=0)
    enemies = [play.change(each, squadron=None) for each in list(play.game.units.values()) if each.side != ship.side]

    def weigh(there, steps, _):
        shots = [step for step in _first_shot(there, steps) if isinstance(step, Barrage)]
        with replaced(damage.through_shields, lambda _play, _ship, hits, *_: _know(hits)):
            return mean(there, shots)

    shots = (GothicFire(ship=ship.name, target=enemy.name) for enemy in enemies)
    return _best_shot(play, ship, move.route.end, shots, weigh)


def ordnance(play, _steps, action, text):
    if "this turn" not in text:
        return None
    target = next((ship for ship in play.game.units.values() if f"{ship.name}, this" in text), None)
    target = target or play.game.find(action.target)
    others = [ship for ship in play.game.units.values() if ship.id != target.id and ship.name != action.ship]
    for ship in others:  # the figure is for one ship, and leaves out whatever else is met or lends its turrets
        play.remove(ship)
    play.update(table=play.game.table.but(terrain=()))
    play.remember(ordnance={play.game.last_id: play.game.extra.ordnance[play.game.last_id]})
    with replaced(damage.suffer_critical, lambda play, ship, row=None: _critical(play, ship) if row else 0):
        return _hull_lost(play, action.foreseen(play)[:1], target.side)


def _critical(play, ship):
    damage.lose_hits(play, ship.id, 1)
    return 0


def threat(play, prompt):
    """The points that the next attack deals a ship which does not brace, with one for each raid that succeeds."""
    ship, dealt = play[prompt.question.ship], []
    attack = next(step for step in prompt.rest if not isinstance(step, OfferBrace))

    def wound(_play, ship_id, points, *_, **__):
        dealt.append(points * (ship_id == ship.id))
        return 0

    def read(_):
        total = sum(dealt)
        dealt.clear()
        return total

    with (
        replaced(damage.wound, wound),
        replaced(damage.suffer_critical, lambda play, ship, _: wound(play, ship.id, 1)),
        replaced(damage.lose_hits, lambda play, ship_id, _: wound(play, ship_id, 1)),
    ):
        return mean(play, [attack], read)


def reroll(play, prompt):
    return first_check(play, [_Answering(question=prompt.question, choice="reroll")])
