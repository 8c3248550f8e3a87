"""What follows an action on the table: its headline, and the steps that wait behind a prompt."""

import random

from bot.rules.bfg import SYSTEM
from bot.rules.bfg.leadership import SetCommander
from bot.rules.bfg.table.boarding import Board
from bot.rules.bfg.table.explosions import Explode
from bot.rules.bfg.table.fire import TableFire
from bot.rules.bfg.table.launch import Launch
from bot.rules.bfg.units import Blast
from bot.rules.core import Play
from bot.rules.core.edits import Remove
from bot.rules.core.engine import run_steps
from tests.rules.bfg.battles import CHAOS, ones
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


def two_hulks():
    """H and J are far apart, and B, which is asked whether it braces, lies 10 cm north of H."""
    rules = Tabled().ours("A", "Lunar", 10, 10).theirs("B", "Murder", 50, 60)
    for name, x in ("H", 50), ("J", 120):
        rules.ours(name, "Lunar", x, 50).set(name, status="blazing-hulk")
    rules.standing[CHAOS, "brace"] = "ask"
    return rules


def test_a_hulk_that_is_removed_during_another_s_blast_does_not_drift():
    rules = two_hulks()
    rules.next(ones(4) + "| 5 5 | 3 3 3")
    rules.do(Remove(unit="J"))
    rules.answer("Take it", ones(4))
    assert (rules.game.prompts, rules.game.phase) == ((), "movement")


def test_a_wreck_that_is_removed_during_another_s_blast_does_not_explode():
    rules = two_hulks()
    for name in "HJ":
        rules.set(name, status="destroyed")
    play = Play(SYSTEM, rules.game, rules.context())
    wrecks = map(rules.game.find, "HJ")
    run_steps(
        play, [Explode(blast=Blast(source=each.id, strength=4, radius=12, turn=1), at=each.at) for each in wrecks]
    )
    rules.game = play.game
    rules.do(Remove(unit="J"))
    rules.answer("Take it", ones(4))
    assert "reaches B" in rules.text
    assert rules.game.prompts == ()


def test_a_priority_test_s_re_roll_holds_the_target_s_whole_squadron():
    rules = Tabled().ours("A", "Lunar", 50, 50).theirs("Near", "Murder", 60, 50)
    rules.theirs("B", "Iconoclast", 70, 50, squadron="Pack").theirs("C", "Iconoclast", 74, 50, squadron="Pack")
    rules.do(SetCommander(rerolls=1, side="Navy"))
    rules.do(TableFire(ship="A", target="B"), "6 6")
    assert "C is waiting for Navy" in rules.refused(Remove(unit="C"), by=2).message
    rules.do(Remove(unit="C"))
    assert rules.game.prompts == ()
