import json
import random
from collections import Counter

import icepool
import pytest

from bot.audit.luck import FACES, UNUSUAL, Tally, at_most, judge, overall, tallies
from bot.ledger.entry import Entry
from tests.ledger.logs import ANN, BOB, battle


def ann(*counts):
    return Tally(ANN, counts)


def fair(rng, dice):
    faces = Counter(rng.choices(FACES, k=dice))
    return ann(*(faces[face] for face in FACES))


@pytest.mark.parametrize("dice", [1, 2, 7, 30])
def test_the_chance_of_a_total_equals_icepools(dice):
    sums = dice @ icepool.d6
    for total in range(dice, 6 * dice + 1):
        assert at_most(dice, total) == pytest.approx(float(sums.probability("<=", total)), rel=1e-12)


def test_the_normal_curve_takes_over_smoothly(monkeypatch):
    totals = (960, 1000, 1053)
    curve = [at_most(301, total) for total in totals]
    monkeypatch.setattr("bot.audit.luck._EXACT_UP_TO", 301)
    assert curve == pytest.approx([at_most(301, total) for total in totals], rel=0.02)


def test_unevenness_matches_the_chi_squared_table():
    # Chi-squared is 11.4 here, a little past 11.07, the 5% point for five degrees of freedom.
    assert ann(17, 3, 12, 8, 12, 8).uneven_chance == pytest.approx(0.044, abs=0.001)


def test_dice_are_tallied_by_whose_command_rolled_them():
    first, second = tallies(map(Entry.model_validate_json, battle()))
    assert (first.player, first.rolled, first.others) == (ANN, 13, 3)
    assert (second.player, second.rolled, second.others) == (BOB, 3, 4)
    faces = [face for at in (2, 7) for sides, face in json.loads(battle()[at])["dice"] if sides == 6]
    assert first.counts == tuple(map(faces.count, FACES))


@pytest.mark.parametrize(
    ("tally", "players", "verdict"),
    [
        (ann(0, 0, 0, 0, 0, 2), 1, "Too few to judge: 2 dice"),
        (ann(0, 0, 0, 0, 0, 4), 1, "Unusually high. Fair dice give a player a run this odd in about 1 in 320 battles"),
        (ann(12, 0, 0, 0, 0, 0), 2, "Unusually low. Fair dice give one of 2 players a run this odd in fewer than 1 in"),
        (ann(10, 10, 10, 10, 10, 10), 2, "Ordinary luck"),
        (ann(25, 3, 2, 2, 3, 25), 2, "Unusually uneven"),
        (ann(16, 13, 10, 8, 7, 6), 1, "Unusually low"),
        (ann(16, 13, 10, 8, 7, 6), 8, "On the low side, but within ordinary luck"),
    ],
)
def test_verdicts(tally, players, verdict):
    assert judge(tally, players).startswith(verdict)


@pytest.mark.parametrize(("players", "dice"), [(1, 10), (2, 30), (8, 40), (2, 400)])
def test_fair_battles_are_seldom_called_unusual(players, dice):
    rng, battles = random.Random(7), 1500
    alarms = sum("unusual" in overall([fair(rng, dice) for _ in range(players)]) for _ in range(battles))
    assert 0 < alarms / battles < UNUSUAL + 0.01


def test_a_loaded_die_is_found_out():
    faces = Counter(random.Random(7).choices(FACES, weights=(1, 1, 1, 1, 1, 2), k=400))
    assert overall([ann(*(faces[face] for face in FACES)), ann(5, 5, 5, 5, 5, 5)]) == "Some dice have run unusually"
