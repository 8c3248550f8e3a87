"""What follows an action on the table: its headline, and the steps that wait behind a prompt."""

import random

from bot.rules.bfg.table.boarding import Board
from bot.rules.bfg.table.launch import Launch
from tests.rules.bfg.table.tables import Tabled
from tests.support.rules import RandomDice


def closing(y):
    """Strict play, in which A has made its move, to 50,30."""
    rules = Tabled(strict=True).ours("A", "Lunar", 50, 20).theirs("B", "Murder", 50, y)
    rules.next()
    rules.move("A")
    return rules


def test_a_launch_that_ends_the_phase_is_told_once():
    ruling = closing(55).play(Launch(ship="A", ordnance="torpedoes", target="B"), RandomDice(random.Random(0)))
    assert ruling.headline.startswith("A launches Torpedoes 1 (strength 6) at B; then ordnance strikes: B ")


def test_a_boarding_that_ends_the_phase_is_told_once():
    ruling = closing(33).play(Board(ship="A", target="B"), RandomDice(random.Random(0)))
    assert ruling.headline.startswith("A boards B; then boarding: ")
