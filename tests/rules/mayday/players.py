"""Players for Mayday, and a command that has them play seeded games to the end.

    python -m tests.rules.mayday.players               200 random games on each map
    python -m tests.rules.mayday.players --scenarios   200 games of each scenario, between captains

A player is `propose(rng, game)`, and gives a legal action for whichever side is due.
"""

import argparse
import random
from collections import Counter
from statistics import median

from bot.computer.search import think
from bot.rules.core import Actor, Context, Hex
from bot.rules.core.engine import judge
from bot.rules.core.phases import Done
from bot.rules.mayday import SYSTEM
from bot.rules.mayday.beams import Fire
from bot.rules.mayday.burn import Burn
from bot.rules.mayday.craft import LaunchCraft, Recover
from bot.rules.mayday.groups import Join, Split, groups
from bot.rules.mayday.missiles import LaunchMissile
from bot.rules.mayday.movement import Boost
from bot.rules.mayday.muster import AddBody, AddShip
from bot.rules.mayday.orders import STANCES, Jump, OrderStance, Surrender
from bot.rules.mayday.space import burns, place, vector
from bot.rules.mayday.units import in_flight, ships
from tests.support.rules import GM, RandomDice, Rules, any_settings

MOST_ACTIONS = 5000
_REFEREE = Context(Actor(GM, gm=True, seats=((), ())))


def is_legal(game, action):
    return judge(SYSTEM, game, action, _REFEREE) is None


def any_action(rng, game, side=None, phase=None):
    """A well-formed action for a side and phase, by default any. It is often illegal."""
    names = [unit.name for unit in game.units.values()] or ["nobody"]
    own = [ship.name for ship in ships(game, side)] or names
    ship, friend, other = rng.choice(own), rng.choice(own), rng.choice(names)
    stance = rng.choice(list(STANCES))
    shots = [Fire(group=ship, target=other)]
    by_phase = {
        "movement": [
            Boost(group=ship),
            Burn(group=ship, thrust=vector(game, rng.choice(burns(game, rng.randint(1, 4))))),
        ],
        "beams": shots,
        "return-fire": shots,
        "launch": [
            Join(ship=ship, group=friend),
            Split(ship=ship),
            LaunchCraft(craft=ship),
            Recover(craft=ship, carrier=friend),
            LaunchMissile(ship=ship, target=other),
        ],
        "orders": [
            OrderStance(group=ship, stance=stance, screen=friend if stance == "screening" else None),
            Surrender(ship=ship) if rng.random() < 0.02 else Jump(ship=ship),
        ],
    }
    return rng.choice(by_phase.get(phase) or rng.choice(list(by_phase.values())))


def random_player(rng, game):
    """Presses a button, types any legal command or ends the phase."""
    if rng.random() < 0.4 and (offers := list(SYSTEM.offers(game))):
        return rng.choice(offers).action
    if game.active is not None and rng.random() < 0.7:
        tries = (any_action(rng, game, SYSTEM.acting(game), game.phase) for _ in range(6))
        return next((action for action in tries if is_legal(game, action)), Done())
    return Done()


def computer(*levels):
    """The computer, with a level for each side."""

    def propose(rng, game):
        party = SYSTEM.due(game)[0]
        return think(SYSTEM, game, Context(Actor.for_all(GM, game.sides)), party, levels[party.side]).action

    return propose


CAPTAINS = computer("captain", "captain")


def random_battle(seed, grid, strict=True, turns=10):
    """Two random squadrons and some scenery, under random settings."""
    rng = random.Random(f"{grid} {seed}")
    settings = any_settings(rng, SYSTEM)
    rules = Rules(SYSTEM, strict=strict, settings=settings, map=grid, turn_limit=turns)

    def somewhere(column):
        return place(rules.game, Hex(column, 0).plus(rng.choice(burns(rules.game, 2))))

    for kind in rng.sample(["asteroid", "planet", "derelict"], rng.randint(0, 3)):
        drifting = vector(rules.game, rng.choice(burns(rules.game, 1)))
        rules.do(AddBody(name=kind.title(), kind=kind, at=somewhere(3), velocity=drifting))
    starships = [name for name, design in SYSTEM.classes.items() if not design.small]
    for column, side in zip((0, 6), rules.game.sides, strict=True):
        at = somewhere(column)
        for number in range(rng.randint(1, 3)):
            name, kind = f"{side} {number + 1}", rng.choice(starships) if number else "Corvette"
            crew = str(rng.randint(7, 13))
            rules.do(AddShip(name=name, side=side, class_name=kind, at=at, crew=crew, tactics=rng.randint(0, 3)))
        if rng.random() < 0.5:
            rules.do(AddShip(name=f"{side} fighter", side=side, class_name="Fighter", carrier=f"{side} 1"))
    return rules


def assert_whole(game):
    """What must hold after any action at all."""
    for side in (0, 1):
        for leader, *rest in groups(game, side):
            assert leader.leader is None
            for ship in rest:
                assert (ship.leader, ship.at, ship.stance) == (leader.id, leader.at, leader.stance)
                assert ship.maneuver
    for ship in ships(game):
        assert ship.status == ship.afloat if ship.on_map else (ship.leader, ship.stance) == (None, None)
        assert ship.g or ship.stance not in {"evading", "screening"}
        assert ship.carrier is None or (ship.design.small and not ship.on_map and ship.carrier in game.units)
        assert ship.status != "carried" or game.units[ship.carrier].on_map
        if ship.screens is not None:
            assert (ship.stance, ship.design.escort, game.units[ship.screens].on_map) == ("screening", True, True)
            assert ship.id not in (ship.screens, game.units[ship.screens].screens)
    for missile in in_flight(game):
        assert game.units[missile.target].on_map
        assert missile.fuel >= 0


def play_out(rules, player, seed, check=lambda game: None):
    """Play until the bot offers to end the battle. A refusal, or a game that will not end, is an error."""
    rng = random.Random(seed)
    dice = RandomDice(rng)
    rules.seats = [[], []]  # so that the GM's "done" is always for whoever is due
    for _ in range(MOST_ACTIONS):
        if rules.game.verdict:
            return rules.game
        rules.play(player(rng, rules.game), dice)
        check(rules.game)
    raise AssertionError(f"game {seed} is stuck at {rules.game.when}")


def scenario_games(scenario, games):
    return [play_out(Rules(SYSTEM, strict=True, scenario=scenario), CAPTAINS, seed) for seed in range(games)]


def random_games(grid, games):
    return [play_out(random_battle(seed, grid), random_player, seed, assert_whole) for seed in range(games)]


def _report(name, ended):
    wins = Counter("draw" if (side := SYSTEM.winner(game)) is None else game.sides[side] for game in ended)
    turns = median(min(game.turn, game.turn_limit) for game in ended)
    tally = ", ".join(f"{side} {wins[side]}" for side in (*ended[0].sides, "draw"))
    return f"{name}: {len(ended)} games finished, median {turns:g} turns; {tally}"


def main():
    parser = argparse.ArgumentParser(description="Play seeded games of Mayday to the end.")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--scenarios", action="store_true", help="the computer's captains, on each scenario")
    options = parser.parse_args()
    names, play = (SYSTEM.scenarios, scenario_games) if options.scenarios else (SYSTEM.maps, random_games)
    for name in names:
        print(_report(name, play(name, options.games)), flush=True)  # noqa: T201


if __name__ == "__main__":
    main()
