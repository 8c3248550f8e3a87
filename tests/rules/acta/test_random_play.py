"""Random battles never crash, stick, overflow a message or leave the craft at odds with each other."""

import random

import pytest

from bot.rules.acta import SYSTEM
from bot.rules.acta.crew import CloseBlastDoors, Repair
from bot.rules.acta.dance import SkinDance
from bot.rules.acta.explosions import Blast
from bot.rules.acta.fire import Fire
from bot.rules.acta.flights import AntiFighter, Dogfight, Engage, Escort
from bot.rules.acta.gunnery import batteries
from bot.rules.acta.muster import Add
from bot.rules.acta.reports import Damage, Moved
from bot.rules.acta.scouts import Scout
from bot.rules.acta.traits import WeaponTrait
from bot.rules.core.dice import LoadedDice
from bot.rules.core.edits import Remove, Rename, SetField
from bot.rules.core.phases import Done, ForceNext, JumpToPhase
from tests.support.limits import assert_fits
from tests.support.rules import Rules, any_settings


def propose(rng, game):
    def some(fits=lambda craft: True):
        crafts = list(game.units.values())
        return rng.choice([craft for craft in crafts if fits(craft) and rng.random() < 0.9] or crafts)

    add = Add(
        name=f"Craft {game.last_id}",
        ship_class=rng.choice(list(SYSTEM.classes)),
        side=rng.choice(game.sides),
        traits=rng.choice([None, None, "Shields 4/2, GEG 1", "Self-Repairing D6, Command 1, Fleet Carrier"]),
    )
    if sum(craft.in_play for craft in game.units.values()) < 6:
        return add
    one = some(lambda craft: craft.in_play)
    enemy = some(lambda craft: craft.side != one.side and craft.fate != "destroyed").name
    flight, other = (some(lambda craft: craft.is_flight and craft.in_play).name for _ in range(2))
    dancers = ", ".join(
        some(lambda craft: craft.stats.skin_dancer and craft.in_play).name for _ in range(rng.randint(1, 2))
    )
    field = rng.choice(list(SYSTEM.fields(game, edited := some())))
    weapon = rng.choice([*batteries(one), *(weapon.label for weapon in one.stats.weapons)])
    traits = ",".join(rng.sample(list(WeaponTrait), 2))
    weighted = {
        SkinDance(dancer=dancers, target=enemy, escorts=rng.choice([0, 0, 0, 2])): 12,
        Fire(attacker=one.name, target=enemy, weapon=weapon, range=rng.choice([None, 5, 25])): 4,
        Fire(attacker=one.name, target=enemy, dice=rng.randint(1, 12), traits=traits): 4,
        Engage(flight=flight, dancer=some(lambda craft: craft.dance == "dancing").name): 5,
        Dogfight(flight=flight, enemy=other): 2,
        AntiFighter(ship=one.name, flight=flight): 1,
        Escort(flight=flight, ship=rng.choice([None, one.name, enemy])): 3,
        Moved(ship=one.name, terrain="dust", away=rng.random() < 0.2): 1,
        Damage(ship=one.name, damage=rng.choice([1, 9, 25, 70]), crew=rng.choice([0, 9])): 1,
        Blast(source=some(lambda craft: craft.is_stricken).name, target=one.name): 1,
        Repair(ship=some(lambda craft: craft.criticals).name): 1,
        CloseBlastDoors(ship=one.name): 1,
        Scout(ship=one.name, target=enemy, aid=rng.choice(["lock", "re-roll"])): 2,
        SetField(unit=edited.name, field=field.name, value=rng.choice(field.value.examples)): 8,
        Rename(unit=one.name, name=f"{rng.random()}".ljust(40, "W")): 0.3,
        Remove(unit=some().name): 1,
        JumpToPhase(to=rng.choice(list(SYSTEM.phase_named))): 0.5,
        rng.choice([ForceNext(), Done(), Done(to="attack")]): 4,
        rng.choice([offer.action for offer in SYSTEM.offers(game)] or [add]): 4,
    }
    return rng.choices(list(weighted), list(weighted.values()))[0]


def consistent(game):
    for craft in game.units.values():
        ties = [game.units[tie] for tie in (craft.contact, craft.escorting, *craft.foes) if tie is not None]
        assert not any(other.is_gone or other.id == craft.id for other in ties)
        assert all(craft.id in game.units[foe].foes for foe in craft.foes)
        assert not craft.is_gone or (not ties and craft.dance == "none")
        assert min(craft.damage or 0, craft.crew or 0, craft.shields) >= 0
        assert craft.damage != 0 or craft.status != "active"
        if craft.dance == "dancing":
            assert game.units[craft.contact].side != craft.side
            assert (craft.barred, craft.foes, craft.escorting) == (None, (), None)


@pytest.mark.parametrize("seed", range(12))
def test_random_battles(seed):
    rng = random.Random(seed)
    settings = any_settings(rng, SYSTEM)
    if seed % 4 == 3:
        game = Rules(SYSTEM, ("A", "B", "C"), settings=settings)
    else:
        game = Rules(SYSTEM, scenario=rng.choice(list(SYSTEM.scenarios)), strict=seed % 4 == 2, settings=settings)
    accepted = game.fuzz(propose, seed, 250, consistent, deep=seed < 4)
    assert len(set(accepted)) >= 10


def test_the_largest_attack_with_a_critical_on_every_hit_fits(game):
    game.do(Add(name="Vast", side="Earth", hull=6, damage="2000", crew="2000"))
    game.play(Fire(attacker="Alpha", target="Vast", dice=100, traits="Beam"), LoadedDice([6] * 400 + [4, 1] * 200))
    assert len(game.game.find("Vast").criticals) == 200
    assert_fits(SYSTEM, game.game, game.ruling)
