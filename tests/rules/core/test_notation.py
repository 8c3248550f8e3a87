import icepool
import pytest

from bot.rules.core import Refusal
from bot.rules.core.dice import LoadedDice
from bot.rules.core.notation import Expression


def roll(text, *faces):
    dice = LoadedDice(faces)
    ruling = Expression.parse(text).roll(dice, None)
    assert not dice.faces
    return ruling


@pytest.mark.parametrize(
    ("text", "faces", "outcome"),
    [
        ("4d6+3", (1, 2, 3, 4), "13"),
        (" 4 D6 − 3", (1, 2, 3, 4), "7"),
        ("d3", (2,), "2"),
        ("8d6>=5", (1, 2, 3, 4, 5, 6, 5, 4), "3 successes"),
        ("3d6>4", (4, 5, 1), "1 success, or total 10, passed"),
        ("3d6<=8", (2, 3, 3), "8, passed"),
        ("3d6<8", (2, 3, 3), "8, failed"),
        ("2d6>=8", (4, 4), "8, passed"),
        ("2d6+2≥11", (4, 4), "10, failed"),
        ("2d6+1<=8", (4, 4), "9, failed"),
        ("4d6kh3", (1, 6, 2, 5), "13"),
        ("2d20kl1", (17, 4), "4"),
        ("2d6-d3+1", (6, 6, 3), "10"),
        ("4d6k3", (1, 6, 2, 5), "13"),
        ("D66", (3, 5), "35"),
        ("2d66+1", (3, 5, 1, 2), "48"),
        ("d666", (3, 5, 1), "351"),
        ("d%", (100,), "100"),
        ("1D6 × 10", (4,), "40"),
        ("2D+2", (3, 5), "10"),
        ("1D-1D", (3, 5), "-2"),
        ("Flux + 1", (2, 6), "-3"),
        ("2D 8+", (3, 5), "8, passed"),
        ("2D6 needs 9 or more", (3, 5), "8, failed"),
        ("3D6, needs 8 or less", (3, 4, 1), "8, passed"),
        ("2D 7-", (3, 5), "8, failed"),
        ("2d6>=8+", (3, 5), "8, passed"),
        ("4D6 4+", (3, 4, 5, 1), "2 successes"),
        ("2D6 each needs 5+", (3, 5), "1 success"),
        ("2d6 total 6+", (3, 5), "8, passed"),
        ("2d6>=6", (3, 5), "0 successes, or total 8, passed"),
        ("6d6+1>=4", (5, 1, 4, 3, 2, 2), "total 18, passed, or 3 successes"),
        ("6d6+1>=7", (6, 1, 4, 3, 2, 2), "total 19, passed, or 1 success"),
        ("3d6<=2", (1, 2, 3), "total 6, failed, or 2 successes"),
        ("3d6 each 2 or less", (1, 2, 3), "2 successes"),
        ("2d6<=6", (3, 5), "8, failed"),
        ("2d6+2>=8", (3, 5), "10, passed"),
        ("d6+1>=4", (3,), "4, passed"),
    ],
)
def test_outcomes(text, faces, outcome):
    assert roll(text, *faces).headline.endswith(f": {outcome}")


@pytest.mark.parametrize(
    ("text", "die"),
    [("3d6<=8", 3 @ icepool.d6 <= 8), ("3d6+2>=14", 3 @ icepool.d6 + 2 >= 14), ("3d8-1<=2", 3 @ icepool.d8 <= 3)],
)
def test_the_chance_of_a_test_is_exact(text, die):
    assert roll(text, 1, 1, 1).rolls[0].chance == float(die.probability(True))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "six",
        "2d6 3",
        "2d6³",
        "7",
        "9999999d6",
        "1001d6",
        "600d6+600d6",
        "0d6",
        "d1",
        "d1001",
        "3d6kh4",
        "3d6kh0",
        "2d6>=",
        "٣d6",
    ],
)
def test_what_cannot_be_rolled_is_refused(text):
    with pytest.raises(Refusal, match=r"cannot read|Roll (from|at least)|can keep"):
        Expression.parse(text)


@pytest.mark.parametrize(
    ("text", "headline"),
    [("2d6+1 boarding action", "boarding action: 8"), ("2d6#+1 to hit", "+1 to hit: 7"), ("2D dodge", "dodge: 7"),
     ("2d6 - Sword 2 on fire", "Sword 2 on fire: 7"), ("2d6 7+ Morale", "Morale: 7, passed"),
     ("2d6: Dart-1", "Dart-1: 7"), ("2d6 Squadron 2, turn 3", "Squadron 2, turn 3: 7"),
     ("2d6 commander re-roll", "commander re-roll: 7")],
)  # fmt: skip
def test_a_comment_follows_the_dice(text, headline):
    assert roll(text, 3, 4).headline == headline


def test_a_comment_and_a_reason_are_both_shown():
    assert Expression.parse("d6 # port").roll(LoadedDice([2]), "Fire").headline == "Fire, port: 2"


@pytest.mark.parametrize(
    "rest",
    ["plus 3", "damage +1", "damage -1", "and 1d6", "drop lowest", "dl1", "!", "to hit 4+", "vs 8", "/ 2", "+ x",
     "best 3", "take highest", "with advantage", "hitting on 4s", "hits on 4", "4+ rerolling misses", "count 6s",
     "under 8", "at least 8", "vs Ld 8", "TN 8", "DM 2", "add 2", "and 2", "halved", "divided by 2", "damage x2"],
)  # fmt: skip
def test_more_of_a_roll_is_never_taken_for_a_comment(rest):
    with pytest.raises(Refusal, match=r"as part of the roll.*after a #"):
        Expression.parse(f"4d6 {rest}")


@pytest.mark.parametrize(("text", "cause"), [("2d6+1x10", "what is multiplied"), ("4d6kh3 each 4+", "plain dice")])
def test_a_roll_with_no_one_meaning_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        Expression.parse(text)
