"""The computer's own shortcuts to a mean or a chance, against the figures that `test_figures.py` holds to the rules."""

import random

import pytest
from icepool import d6

from bot.rules.acta.gunnery import ready
from bot.rules.acta.table.sights import bearing_on
from bot.rules.acta.tactics.harm import Guns, harm_by, stake
from bot.rules.battlestations.gunnery import Shot
from bot.rules.battlestations.tactics.stakes import of_hull_hit
from bot.rules.bfg.table.aiming import expected
from bot.rules.bfg.table.arms import unspent
from bot.rules.bfg.table.nova import nova_damage, nova_range
from bot.rules.bfg.tactics.firepower import Blow, Firepower, Trim
from bot.rules.bfg.tactics.stakes import Stakes
from bot.rules.core import Hex
from bot.rules.mayday.beams import Fire, battery_of
from bot.rules.mayday.tactics.exchanges import hit_chance
from bot.rules.registry import systems
from tests.odds import figures
from tests.rules.acta.table.tables import Tabled
from tests.rules.bfg.table.tables import duel
from tests.support.random_fleets import musters
from tests.support.rules import Rules


def mustered(key, **settings):
    rules = Rules(systems()[key], settings=settings)
    for side in rules.game.sides:
        for action in musters(rules.system, side):
            rules.do(action)
    return rules


def test_gothic_firepower_in_open_space_is_what_the_table_finds():
    rng, classes, bearing = random.Random(1), list(systems()["bfg"].classes), 0
    for _ in range(60):
        place = {"x": rng.uniform(55, 85), "y": rng.uniform(20, 80), "heading": rng.randrange(360)}
        game = duel(*rng.sample(classes, 2), **place).game
        ours, theirs = game.units.values()
        hits = expected(game, ours, unspent(game, ours), theirs) or 0
        assert Firepower(Trim.of(ours), Trim.of(theirs))(ours.at, theirs.at).hits == pytest.approx(hits)
        bearing += hits > 0
    assert bearing > 20


@pytest.mark.parametrize("gap", [40, 55, 70])
def test_gothic_firepower_knows_how_far_a_nova_shell_scatters(gap):
    ours, theirs = duel("Dominator", x=50, y=50 + gap).game.units.values()
    blow = Firepower(Trim.of(ours), Trim.of(theirs))(ours.at, theirs.at)
    assert blow.damage == pytest.approx(nova_damage(theirs, nova_range(ours, theirs.at)))


@pytest.mark.parametrize(("dice", "need"), [(4, 5), (8, 5), (4, 4), (10, 4)])
def test_the_worth_of_gothic_fire_from_its_mean_alone_is_near_that_from_its_dice(dice, need):
    game = duel().game
    stakes, target, hits = Stakes(game), game.find("B"), dice @ (d6 >= need)
    worth = hits.map(lambda n: min(max(n - target.shields, 0), target.hits))
    exactly = sum(stakes.losses(target)[lost] * worth.probability(lost) for lost in worth.outcomes())
    assert stakes.harm(target, Blow(float(hits.mean()))) == pytest.approx(exactly, rel=0.2, abs=0.05)


def test_a_call_to_arms_guns_by_arc_and_band_are_those_that_bear():
    rng, bearing = random.Random(1), 0
    ships = [name for name, kind in systems()["acta"].classes.items() if kind.kind == "ship"]
    for _ in range(60):
        table = Tabled().ours("A", rng.choice(ships), 30, 24)
        table.theirs("B", rng.choice(ships), rng.uniform(32, 42), rng.uniform(18, 36))
        play, (ours, theirs) = figures.copy_of(table.system, table.game), table.game.units.values()
        weapons = ready(table.game, ours, bearing_on(table.game, ours, theirs))
        worth = min(sum(harm_by(play, ours, weapon, theirs) for weapon in weapons), stake(theirs))
        assert Guns(play, ours, theirs).at(ours.at, theirs.at) == pytest.approx(worth)
        bearing += worth > 0
    assert bearing > 20


@pytest.mark.parametrize("apart", [0, 2, 4, 6])
def test_a_mayday_shot_foreseen_at_a_range_is_the_shot_from_there(apart):
    game = mustered("mayday").game
    play, ours, theirs = figures.copy_of(systems()["mayday"], game), game.find("Red Escort"), game.find("Blue Escort")
    play.change(theirs, at=ours.at.plus(Hex(apart, 0)))
    played = figures.first_check(play, Fire(group=ours.name, target=theirs.name).start(play))
    assert hit_chance(battery_of(game, ours), theirs, (), apart) == pytest.approx(played.value)


@pytest.mark.parametrize(("shields", "distance"), [(0, 1), (1, 3), (2, 0)])
def test_a_fighters_hit_on_a_hull_is_worth_its_mean_damage(shields, distance):
    rules = mustered("battlestations")
    rules.set("Blue Ship", shields=shields)
    play = figures.copy_of(rules.system, rules.game)
    ship, fighter = rules.game.find("Blue Ship"), rules.game.find("Red Ace")
    play.change(fighter, at=ship.at.plus(Hex(distance, 0)))
    shot = Shot(fighter=fighter.id, target=ship.id, success=0)
    played = figures.mean(play, [shot], lambda ending: ending.game.find(ship.name).hull_damage)
    assert of_hull_hit(rules.game, ship, distance) == pytest.approx(played.value, abs=played.error + 1e-9)
