import pytest

from bot.rules import acta, bfg
from bot.rules.acta.muster import Add
from bot.rules.bfg.muster import AddShips
from bot.rules.core import Verdict
from bot.rules.core.edits import SetField
from tests.support.rules import Rules

WIPED_OUT = "At most one side has anything left in the fight."


def gothic(*classes, **options):
    """One ship a side, called A, B and C."""
    rules = Rules(bfg.SYSTEM, ("Red", "Blue", "Green")[: len(classes)], **options)
    for name, side, kind in zip("ABC", rules.game.sides, classes, strict=False):
        rules.do(AddShips(name=name, side=side, ship_class=kind, leadership=8))
    return rules


def set_by(rules, player, unit, field, value):
    rules.do(SetField(unit=unit, field=field, value=str(value)), by=player)


def test_a_result_is_kept_whatever_the_players_do_next():
    rules = gothic("Lunar", "Murder")
    assert rules.game.result is None
    set_by(rules, 2, "B", "status", "destroyed")
    won = Verdict(reason=WIPED_OUT, winner=0, score=(170, 0))
    assert rules.game.result == won
    set_by(rules, 2, "B", "hits", 8)
    set_by(rules, 1, "A", "status", "destroyed")
    assert bfg.SYSTEM.result_if_ended(rules.game, "Agreed.") == won
    rules.set("B", hits=7)
    assert rules.game.result == won


def test_a_gm_who_mends_the_deciding_slip_lifts_the_result_in_public():
    rules = gothic("Lunar", "Murder")
    set_by(rules, 2, "B", "status", "destroyed")
    rules.set("B", hits=8)
    assert (rules.game.verdict, rules.game.result) == (None, None)
    assert "A GM changed the result" in rules.text


def test_points_decide_at_the_turn_limit_and_later_losses_do_not_count():
    rules = gothic("Lunar", "Murder", strict=True, turn_limit=1)
    rules.set("A", hits=4)
    while not rules.game.verdict:
        rules.next()
    set_by(rules, 2, "B", "status", "destroyed")
    assert rules.game.result == Verdict(reason="Turn 1 was the last.", winner=1, score=(0, 45))


def test_a_battle_stored_with_only_a_reason_keeps_its_result_from_then_on():
    rules = gothic("Lunar", "Murder")
    rules.set("B", status="destroyed")
    rules.game = rules.game.but(result=None)
    set_by(rules, 1, "A", "status", "destroyed")
    assert (rules.game.result.winner, rules.game.result.score) == (0, (170, 0))


@pytest.mark.parametrize(
    ("fields", "score"),
    [
        ({"hits": 5}, [0, 0]),
        ({"hits": 4}, [43, 0]),
        ({"status": "disengaged"}, [17, 0]),
        ({"hits": 4, "status": "disengaged"}, [43, 0]),
        ({"status": "destroyed"}, [170, 0]),
        ({"status": "drifting-hulk"}, [255, 0]),
        ({"points": "none"}, []),
    ],
)
def test_gothics_standard_points(fields, score):
    rules = gothic("Lunar", "Murder")
    rules.set("B", **fields)
    assert bfg.SYSTEM.score(rules.game) == score


@pytest.mark.parametrize("system", [acta.SYSTEM, bfg.SYSTEM], ids=lambda system: system.key)
def test_every_built_in_class_has_points(system):
    assert system.classes
    assert [each.name for each in system.classes.values() if each.points is None] == []


def test_escorts_score_only_as_a_whole_squadron():
    rules = gothic("Lunar", "Murder")
    rules.do(AddShips(name="E", side="Blue", ship_class="Infidel", leadership=8, count=2, squadron="Pack"))
    rules.set("E 1", status="destroyed")
    assert bfg.SYSTEM.score(rules.game) == [0, 0]
    rules.set("E 2", status="destroyed")
    assert bfg.SYSTEM.score(rules.game) == [80, 0]


def test_of_three_sides_each_scores_the_losses_of_both_others():
    rules = gothic("Lunar", "Murder", "Slaughter")
    rules.set("B", status="destroyed")
    rules.set("C", hits=1)
    assert (bfg.SYSTEM.score(rules.game), bfg.SYSTEM.winner(rules.game)) == ([212, 42, 170], 0)


@pytest.mark.parametrize(
    ("kind", "fields", "points"),
    [
        ("Omega", {"damage": 11}, 0),
        ("Omega", {"damage": 10}, 5),
        ("Hyperion", {"damage": 1, "crew": 1}, 3),
        ("Orion", {"damage": 20}, 5),
        ("Sharlin", {"crew": 0}, 35),
        ("Nial", {"status": "destroyed"}, 6),
    ],
)
def test_a_call_to_arms_scores_the_best_case_and_five_for_the_table(kind, fields, points):
    rules = Rules(acta.SYSTEM)
    rules.do(Add(name="A", side="Red", ship_class="White Star"))
    rules.do(Add(name="B", side="Blue", ship_class=kind))
    rules.set("B", **fields)
    assert acta.SYSTEM.score(rules.game) == [points, 0]
