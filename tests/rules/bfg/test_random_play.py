"""Random battles never crash, stick, overflow a message or leave a ship at odds with itself."""

import random
from collections import Counter

import pytest

from bot.rules.bfg import SYSTEM
from bot.rules.bfg.blast import ResolveBlast
from bot.rules.bfg.damage import TakeDamage
from bot.rules.bfg.fire import Fire
from bot.rules.bfg.leadership import SetCommander
from bot.rules.bfg.muster import AddShips
from bot.rules.bfg.orders import GIVEN_ORDERS, GiveOrder
from bot.rules.bfg.ram import Ram
from bot.rules.bfg.stats import FACINGS
from bot.rules.bfg.tables import CLASSES
from bot.rules.bfg.weapons import ARCS
from bot.rules.core.edits import Remove, Rename, SetField
from bot.rules.core.phases import Done, ForceNext, JumpToPhase
from tests.support.rules import Rules, any_settings

STATED = [key for key, scenario in SYSTEM.scenarios.items() if not scenario.map]


def propose(rng, game):
    add = AddShips(
        name=f"Ship {rng.randrange(999)}",
        ship_class=rng.choice(list(CLASSES)),
        side=rng.choice(game.sides),
        leadership=rng.choice([None, 10, 10]),
        squadron=rng.choice([None, None, "Pack"]),
        count=rng.choice([1, 2]),
    )
    ships = list(game.units.values())
    if len(fighting := [ship for ship in ships if ship.in_play]) < 5:
        return add
    ship, other, anyone = rng.choice(fighting), rng.choice(fighting), rng.choice(ships)
    field = rng.choice(list(SYSTEM.fields(game, anyone)))
    aim = {"target": other.name, "distance": rng.choice([0, 9.5, 20, 31]), "facing": rng.choice(FACINGS)}
    source = game.units[rng.choice([*game.extra.blasts] or [anyone.id])]
    weighted = [
        (8, Ram(rammer=ship.name, manoeuvre=rng.choice(["collision", "normal"]), modifier=3, **aim)),
        (
            4,
            Fire(
                ship=ship.name,
                arc=rng.choice(list(ARCS)),
                squadron=rng.random() < 0.5,
                nearest=rng.random() < 0.7,
                **aim,
            ),
        ),
        (2, GiveOrder(ship=ship.name, order=rng.choice(GIVEN_ORDERS))),
        (2, TakeDamage(ship=anyone.name, points=rng.randint(1, 6))),
        (2, ResolveBlast(source=source.name, target=anyone.name)),
        (1, SetCommander(rerolls=2, flagship=ship.name)),
        (3, SetField(unit=anyone.name, field=field.name, value=rng.choice(field.value.examples))),
        (1, rng.choice([add, Remove(unit=anyone.name), Rename(unit=anyone.name, name=add.name)])),
        (5, rng.choice([ForceNext(), Done(), Done(to="movement")])),
        (0.5, JumpToPhase(to=rng.choice(list(SYSTEM.phase_named)))),
    ]
    weights, actions = zip(*weighted, strict=True)
    return rng.choices(actions, weights)[0]


def consistent(game):
    for ship in game.units.values():
        assert 0 <= ship.hits <= ship.stats.hits
        assert (ship.hits > 0) == (ship.fate in {None, "disengaged"})
        assert ship.leadership > 0
        assert ship.in_play or not ship.braced
    assert all(game.units[source].fate == "destroyed" for source in game.extra.blasts)
    assert all(left >= 0 for left in game.extra.rerolls.values())
    assert all(SYSTEM.situation(game))


def play_at_random(seed, steps, deep):
    rng = random.Random(seed)
    settings = any_settings(rng, SYSTEM)
    rules = Rules(SYSTEM, strict=seed % 4 == 3, scenario=rng.choice(STATED), settings=settings)
    return rules.fuzz(propose, seed, steps, consistent, deep=deep)


@pytest.mark.parametrize("seed", range(4))
def test_random_play_survives_storage_and_fits_discord(seed):
    assert "bfg.ram" in play_at_random(seed, 150, deep=True)


def test_random_play_keeps_the_game_consistent():
    accepted = Counter(tag for seed in range(4, 24) for tag in play_at_random(seed, 300, deep=False))
    assert min(accepted[f"bfg.{tag}"] for tag in ("ram", "fire", "order", "damage", "blast", "commander", "add")) >= 10
