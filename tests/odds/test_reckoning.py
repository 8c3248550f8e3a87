"""Each system's odds, against the same rules written afresh for icepool."""

import random
from fractions import Fraction
from typing import get_args

import pytest
from icepool import Die, d6, lowest
from icepool import map as combine

from bot.odds.answer import presented
from bot.odds.explore import Effort
from bot.odds.reckoning import reckon
from bot.rules.acta import odds as acta
from bot.rules.battlestations import odds as bay
from bot.rules.bfg import odds as bfg
from bot.rules.bfg.muster import AddShips
from bot.rules.core import Refusal
from bot.rules.core.engine import new_game
from bot.rules.mayday import odds as mayday
from bot.rules.mayday.muster import AddShip
from bot.rules.registry import systems
from tests.support.rules import RandomDice, Rules

ROUGH = Effort(error=0.06, walks=150)


def odds_of(query, game=None, effort=None, **settings):
    system = systems()[type(query).__module__.split(".")[2]]
    game = game or new_game(system, system.default_sides, settings)
    return reckon(system, game, query, effort or Effort(), random.Random(1))


def at_most(dice, need):
    return (dice @ d6).probability("<=", need)


def ram(rammer="Lunar", target="Murder", distance=30, manoeuvre="collision", **options):
    action = bfg.Ram(rammer=rammer, target=target, distance=distance, facing="side", manoeuvre=manoeuvre)
    return bfg.RamOdds(ram=action, **options)


@pytest.mark.parametrize(
    ("query", "settings", "tests"),
    [
        (ram(), {}, at_most(3, 8)),
        (ram(target="Desolator", leadership=6), {}, at_most(4, 6)),
        (ram(), {"collision_command_check": "yes"}, at_most(2, 8) * at_most(3, 8)),
        (ram(manoeuvre="normal"), {}, at_most(2, 8) ** 2),
    ],
)
def test_the_chance_of_impact(query, settings, tests):
    odds, impact = odds_of(query, effort=ROUGH, **settings), (4 @ d6).probability(">=", 10) * tests
    assert odds.study.checks["Impact"] == impact
    assert 1 - odds.chance(bfg.NO_IMPACT) == pytest.approx(impact, abs=0.002)


def test_a_normal_ram_between_escorts():
    odds = odds_of(ram("Cobra", "Iconoclast", 5, "normal"))
    impact, blow, reply = at_most(2, 8) ** 2, d6.probability(">=", 4), d6.probability(">=", 4)
    assert odds.chance(bfg.BOTH_LOST) == impact * blow * reply
    assert odds.chance(bfg.TARGET_LOST) == impact * blow * (1 - reply)


def test_collisions_agree_with_real_play():
    rules = Rules(systems()["bfg"])
    for name, side in ("Lunar", "Red"), ("Murder", "Blue"):
        rules.do(AddShips(name=name, side=side, leadership=10))
        rules.set(name, hits=7)
    rules.standing = {(side, "brace"): "take" for side in (0, 1)}
    start, query, dice, lost = rules.game, ram(), RandomDice(random.Random(2)), 0
    for _ in range(600):
        rules.game = start
        rules.play(query.ram, dice)
        lost += rules["Murder"]["hits"] == 0
    odds = odds_of(query, start, Effort(error=0.03))
    assert abs(odds.chance(bfg.TARGET_LOST, bfg.BOTH_LOST) - lost / 600) < odds.spread.error() + 0.04
    assert lost > 100


def test_bracing_helps_only_whoever_braces():
    def losses(brace):
        odds = odds_of(ram(brace=brace), effort=ROUGH)
        return [sum(hits * chance for hits, chance in odds.amounts(ship).items()) for ship in (0, 1)]

    nobody, target, both = map(losses, get_args(bfg.Bracing))
    assert target[0] < nobody[0] - 1
    assert both[1] < target[1] - 1


LANCES = bfg.FireOdds(
    fire=bfg.Fire(ship="Gothic", target="Sword", distance=20, arc="left", facing="side", weapons="lances"), brace=True
)


def lances_kill():
    through = (4 @ (d6 >= 4)).map(lambda hits: max(hits - 1, 0))
    braced = through @ (d6 < 4)
    return (2 @ d6 <= 8).if_else(braced, through).probability(">", 0)


def test_lances_against_shields_and_brace():
    assert odds_of(LANCES).chance(bfg.LOST) == lances_kill()


def test_a_simulation_agrees_with_an_exact_case_within_its_stated_error():
    odds = odds_of(LANCES, effort=Effort(error=0.02, walks=0))
    assert 0 < abs(odds.chance(bfg.LOST) - lances_kill()) <= odds.spread.error() <= 0.02
    assert "±2 percentage points" in presented(odds).ruling.model_dump_json()


def test_a_flight_that_skin_dances():
    dance = acta.SkinDance(dancer="Nial", target="Omega")
    held, fired = (odds_of(acta.DanceOdds(dance=dance, anti_fighter=fires), effort=ROUGH) for fires in (False, True))
    for odds in held, fired:
        assert odds.chance(acta.DANCING) == pytest.approx((d6 + 1).probability(">=", 5))
        assert odds.chance(acta.DANCER_LOST) == pytest.approx(d6.probability(1))
    assert held.amounts(0)[0] < fired.amounts(0)[0]
    blocked = odds_of(acta.DanceOdds(dance=dance.but(escorts=1)))
    assert "blocked by an escort: 100%" in presented(blocked).ruling.model_dump_json()


def test_a_dogfight_between_flights():
    odds = odds_of(acta.DogfightOdds(dogfight=acta.Dogfight(flight="Nial", enemy="Aurora Starfury", support=1)))
    lead = (d6 + 3 + 1) - (d6 + 2)
    assert [odds.chance(outcome) for outcome in odds.study.outcomes] == [
        lead.probability(way, 0) for way in (">", "==", "<")
    ]


def test_fire_on_a_flight_that_dodges():
    hull = systems()["acta"].classes["Aurora Starfury"].hull
    odds = odds_of(acta.FireOdds(fire=acta.Fire(attacker="Omega", target="Aurora Starfury", dice=6)))
    assert odds.chance(acta.LOST) == ((6 @ (d6 >= hull)) @ (d6 < 2)).probability(">", 0)


def test_a_beam_and_a_missile():
    beam = odds_of(mayday.BeamOdds(fire=mayday.Fire(group="Corvette", target="Scout"), range=4, gunner="12"))
    missile = odds_of(mayday.MissileOdds(target="Scout", engineer="14"))
    assert beam.chance("Weapons disabled") == at_most(4, 12) * (1 - at_most(4, 10)) / 6
    assert missile.chance(mayday.PREVENTED) == at_most(2, 7) * at_most(4, 14)


@pytest.mark.parametrize(("setting", "faces"), [("none", 0), ("destroys", 1)])
def test_the_battle_and_its_settings_count_and_it_is_left_as_it_was(setting, faces):
    rules = Rules(systems()["mayday"], strict=True, settings={"repeat_damage": setting})
    rules.do(AddShip(name="Kite", class_name="Corvette", side="Red", at="0"))
    rules.do(AddShip(name="Wren", class_name="Scout", side="Blue", at="2"))
    rules.set("Wren", weapons="no")
    before = rules.game.model_dump_json()
    odds = odds_of(mayday.BeamOdds(fire=mayday.Fire(group="Kite", target="Wren")), rules.game)
    assert odds.chance(mayday.DESTROYED) == at_most(2, 10) * (1 - at_most(4, 10)) * Fraction(faces, 6)
    assert presented(odds).ruling.settings == ({"repeat_damage": setting} if faces else {})
    assert rules.game.model_dump_json() == before


def passes_with_rerolls(need, rerolls):
    def again(low, high):
        return (low, high) if low + high >= need else d6.map(lambda face: tuple(sorted((face, high))))

    hand = combine(lambda a, b: tuple(sorted((a, b))), d6, d6)
    for _ in range(rerolls):
        hand = hand.map(again, star=True)
    return hand.map(sum, star=False).probability(">=", need)


def test_a_launch_with_a_profession_and_luck():
    odds = odds_of(bay.FighterOdds(check="launch", skill=1, luck=2, profession="pilot"))
    assert odds.chance(bay.PASSES) == passes_with_rerolls(10, 3) == odds.study.checks["With up to 2 Luck"]


def test_a_fighter_shoots_through_shields():
    odds = odds_of(bay.FighterOdds(check="attack", skill=2, speed=4, distance=3, shields=1))
    damage = (2 @ d6 + 2 >= 10).if_else(lowest(d6, d6), Die([0]))
    assert odds.amounts(0) == {amount: damage.probability(amount) for amount in damage.outcomes()}


def test_a_dogfight_between_fighters():
    odds = odds_of(bay.DogfightOdds(skill=3, enemy_skill=1), effort=Effort(error=0.03), double_one_fails="no")
    wins = (2 @ d6 + 3 > 2 @ d6 + 1).probability(True)
    assert odds.study.checks["To win, without Luck"] == wins
    assert abs(odds.chance(bay.TARGET_DAMAGED) - wins) <= odds.spread.error()


@pytest.mark.parametrize("check", get_args(bay.Deed))
def test_every_check_played_out_matches_its_own_chance(check):
    odds = odds_of(bay.FighterOdds(check=check, skill=2, speed=6))
    assert [odds.chance(bay.PASSES)] == list(odds.study.checks.values())


def test_an_illegal_action_is_refused_as_in_play():
    with pytest.raises(Refusal, match="44 cm at best"):
        odds_of(ram(distance=60))


def any_query(key, rng, first, second):
    deed = rng.choice(get_args(bay.Deed))
    queries = {
        "bfg": [
            ram(first, second, 20, rng.choice(["normal", "collision"]), brace="both"),
            LANCES.but(fire=LANCES.fire.but(ship=first, target=second, weapons="all", squadron=True)),
        ],
        "acta": [
            acta.DanceOdds(dance=acta.SkinDance(dancer=first, target=second)),
            acta.FireOdds(fire=acta.Fire(attacker=first, target=second, dice=4, traits="beam")),
            acta.DogfightOdds(dogfight=acta.Dogfight(flight=first, enemy=second)),
        ],
        "mayday": [
            mayday.BeamOdds(fire=mayday.Fire(group=first, target=second), range=rng.choice([None, 2]), engineer="8"),
            mayday.MissileOdds(target=second, ship=rng.choice([None, first])),
        ],
        "battlestations": [
            bay.FighterOdds(check=deed, crew=first, target=second),
            bay.FighterOdds(check="attack", crew=first, target=second, modifier=5),
            bay.DogfightOdds(crew=first, target=second),
        ],
    }
    return rng.choice(queries[key])


@pytest.mark.parametrize("key", ["acta", "battlestations", "bfg", "mayday"])
def test_any_names_in_any_scenario_get_whole_odds_or_a_refusal(key):
    system, rng, answered = systems()[key], random.Random(key), 0
    for scenario in system.scenarios:
        settings = {name: rng.choice(topic.values) for name, topic in system.settings.items()}
        game = Rules(system, strict=True, scenario=scenario, settings=settings).game
        names = [*(unit.name for unit in game.units.values()), *list(system.classes)[:2]]
        actors = [unit.name for unit in game.units.values() if isinstance(unit, bay.Crew)] or names
        for _ in range(60):
            query = any_query(key, rng, rng.choice(actors), rng.choice(names))
            try:
                odds = odds_of(query, game, Effort(error=1, walks=10))
            except Refusal:
                continue
            assert odds.chance(*odds.study.outcomes) == pytest.approx(1)
            answered += 1
    assert answered > 3


def test_a_sampled_answer_says_how_much_of_it_is_exact():
    query = bfg.RamOdds(ram={"rammer": "Lunar", "target": "Murder", "distance": 25, "facing": "side"})
    (accuracy,) = presented(odds_of(query, effort=ROUGH)).ruling.sections[-1].lines
    assert accuracy.startswith("75% of the chance is weighed exactly, and the rest by 240")  # misses alone are 74%


def test_damage_that_is_nearly_always_nothing_is_neither_charted_nor_averaged():
    answer = presented(odds_of(acta.DanceOdds(dance={"dancer": "Nial", "target": "Omega"}), effort=ROUGH))
    lines = [line for section in answer.ruling.sections for line in section.lines]
    assert any("nearly always 0" in line for line in lines)
    assert f"{acta.DANCING}: " in answer.alt_text
