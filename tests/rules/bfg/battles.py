"""Small battles for the Gothic rule tests."""

from bot.rules.bfg import SYSTEM
from bot.rules.bfg.muster import AddShips
from bot.rules.bfg.ram import Ram
from tests.support.rules import Rules

NAVY, CHAOS = 0, 1


def battle(ours="Lunar", theirs="Murder", *, asked=False, strict=False, **settings):
    """A ship called A, with Leadership 8, against one called B, with 7. Unless `asked`, neither ever braces."""
    rules = Rules(SYSTEM, ("Navy", "Chaos"), strict=strict, settings=settings)
    add(rules, "A", ours)
    add(rules, "B", theirs, "Chaos", leadership=7)
    if not asked:
        rules.standing = {(NAVY, "brace"): "take", (CHAOS, "brace"): "take"}
    return rules


def add(rules, name, ship_class, side="Navy", leadership=8, dice="", **options):
    return rules.do(AddShips(name=name, ship_class=ship_class, side=side, leadership=leadership, **options), dice)


def ram(distance=20, facing="side", rammer="A", target="B", **options):
    return Ram(rammer=rammer, target=target, distance=distance, facing=facing, **options)


def ones(count):
    return " 1" * count + " "


def advance(rules, turn, side, phase):
    """Pass phases in which nothing is rolled."""
    while (rules.game.turn, rules.game.active, rules.game.phase) != (turn, side, phase):
        assert rules.game.turn <= turn
        rules.next()


def roll(rules, label):
    return next(roll for roll in rules.ruling.rolls if label in roll.label)
