import pytest

from bot.rules.mayday import SYSTEM
from bot.rules.mayday.missiles import LaunchMissile
from tests.rules.mayday.battles import Battle


def test_a_side_fights_on_while_it_has_a_missile_in_flight():
    battle = Battle().red("A", 0, missiles=True).blue("B", 20).until(1)
    battle.do(LaunchMissile(ship="A", target="B"))
    battle.set("A", weapons="no")
    assert (battle.game.verdict, SYSTEM.winner(battle.game)) == (None, None)
    battle.set("A M1", status="destroyed")
    assert (battle.game.verdict, SYSTEM.winner(battle.game)) == ("Nothing of Red is left that can fight.", 1)


@pytest.mark.parametrize(
    ("field", "value", "winner"), [("jump", "no", 0), ("maneuver", "no", 0), ("status", "jumped", 1)]
)
def test_two_of_three_prizes_decide_it(field, value, winner):
    battle = Battle().red("A", 0).blue("P", 5, prize=True, beams=False, count=3).until(1)
    battle.set("P 1", **{field: value})
    assert battle.game.verdict is None
    battle.set("P 2", **{field: value})
    assert "2 of the 3 prizes" in battle.game.verdict
    assert SYSTEM.winner(battle.game) == winner


def test_at_the_turn_limit_tonnage_decides_and_a_jump_counts_half():
    battle = Battle(turn_limit=1).red("A", 0, count=2).blue("B", 20, count=2).until(1)
    battle.set("A 1", status="jumped")
    battle.set("B 1", status="derelict")
    assert SYSTEM.winner(battle.game) is None
    assert SYSTEM.winner(battle.until(2).game) == 0
    assert list(SYSTEM.summary(battle.game)) == [
        "Red: A 1 escaped.",
        "Blue: B 1 derelict.",
        "Tons lost: Red 200, Blue 400.",
    ]


@pytest.mark.parametrize(
    ("at", "velocity", "missiles", "parted"),
    [
        (11, "0", False, True),
        (10, "0", False, False),
        (40, "-1", False, False),
        (40, "5", True, False),
        (40, "6", True, True),
    ],
)
def test_drifting_apart_for_ever(at, velocity, missiles, parted):
    battle = Battle().red("A", 0, missiles=missiles).blue("B", at, velocity=velocity).until(1)
    battle.set("A", maneuver="no")
    assert battle.game.verdict is None
    battle.set("B", maneuver="no")
    assert (battle.game.verdict == "The sides can never come in range again.") == parted
