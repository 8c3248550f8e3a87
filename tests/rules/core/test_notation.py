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
        ("3d6>4", (4, 5, 1), "1 success"),
        ("3d6<=8", (2, 3, 3), "8, passed"),
        ("3d6<8", (2, 3, 3), "8, failed"),
        ("2d6>=8", (4, 4), "8, passed"),
        ("2d6+2≥11", (4, 4), "10, failed"),
        ("2d6+1<=8", (4, 4), "9, failed"),
        ("4d6kh3", (1, 6, 2, 5), "13"),
        ("2d20kl1", (17, 4), "4"),
        ("2d6-d3+1", (6, 6, 3), "10"),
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
    with pytest.raises(Refusal):
        Expression.parse(text)
