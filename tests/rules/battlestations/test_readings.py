"""Limits that go with the fighter, docked targets, and the readings that can be played to the letter."""

import pytest

from bot.rules.battlestations.bay import Disembark, Launch, Stow
from bot.rules.battlestations.dogfight import Dogfight
from bot.rules.battlestations.flight import FighterMove, Fly
from bot.rules.battlestations.gunnery import Attack
from bot.rules.battlestations.muster import AddCraft, AddCrew, AddMine, AddShip
from bot.rules.battlestations.queue import Enqueue
from bot.rules.battlestations.reports import UpdateShip
from bot.rules.core.edits import SetSetting
from bot.rules.core.legal import choices
from bot.rules.core.phases import Done


def rule(rules, name, value):
    rules.do(SetSetting(name=name, value=value))


def test_a_second_bay_buys_a_fighter_no_second_try(bay):
    bay.do(AddShip(name="Carrier", at="1,1", side="Heroes", bays=2, guns=9))
    bay.do(AddCraft(name="Bee", ship="Carrier"))
    for name in ("One", "Two"):
        bay.do(AddCrew(name=name, ship="Carrier", piloting=3, engineering=3))
    bay.do(Stow(crew="One", craft="Bee"), "6 6")
    assert "in any bay" in bay.refused(Stow(crew="Two", craft="Bee")).message
    bay.set("Bee", status="bay")
    bay.set("Two", aboard="Bee")
    bay.do(Launch(crew="Two"), "6 6")
    bay.do(AddCraft(name="Ant", ship="Carrier"))
    bay.set("Bee", status="bay")
    bay.next()
    assert "in any bay" in bay.refused(Launch(crew="Two")).message


def test_a_docked_fighter_is_attacked_where_its_starship_is(sky):
    sky.set("Hornet", status="docked")
    assert "same hex" in sky.refused(Attack(crew="Gunner", target="Hornet")).message
    sky.do(Dogfight(crew="Pilot", target="Hornet"), "1 2 | 6 6 | 1")
    for ship in ("Marauder", "Valiant"):
        sky.do(UpdateShip(ship=ship, at="5,4"))
    assert "Hornet" in [choice.value for choice in choices(sky.chooser().draft(Attack, crew="Gunner"), "target")]
    sky.do(Attack(crew="Gunner", target="Hornet"), "6 5 | 1")
    assert (sky.ruling.rolls[0].need, sky["Hornet"]["damage"]) == (14, 2)


def test_an_older_battle_keeps_a_docked_fighter_safe(sky):
    rule(sky, "docked_targets", "no")
    sky.set("Hornet", status="docked")
    for kind in (Attack, Dogfight):
        assert "docked, out of reach" in sky.refused(kind(crew="Gunner", target="Hornet")).message


def test_a_compulsory_hex_is_flown_as_the_phase_ends(sky):
    rule(sky, "free_hex", "compulsory")
    sky.do(Fly(craft="Wasp", direction="N"))
    sky.next("4")
    assert (sky["Wasp"]["at"], sky["Hornet"]["at"]) == ("5,4", "5,6")
    sky.do(AddMine(name="Mine", at="5,7"))
    sky.next("1 2 | 1")
    assert (sky["Wasp"]["at"], sky["Hornet"]["at"], sky["Hornet"]["damage"]) == ("5,3", "5,7", 1)


@pytest.mark.parametrize(("setting", "dice", "damage"), [("yes", "6 6", 0), ("no", "1", 1)])
def test_fighters_guns_are_dodged_unless_as_written(sky, setting, dice, damage):
    rule(sky, "dodge_fighter_guns", setting)
    sky.set("Hornet", at="5,4")
    sky.do(Attack(crew="Gunner", target="Hornet"), f"6 5 | {dice}")
    assert sky["Hornet"]["damage"] == damage


def test_as_written_only_one_disembarks_in_a_phase(sky):
    rule(sky, "disembark_together", "no")
    sky.set("Wasp", status="bay")
    sky.do(Disembark(crew="Pilot"))
    assert sky.refused(Disembark(crew="Gunner")).rule == "F37"


def test_one_action_pays_for_all_the_mines_of_a_phase(sky):
    rule(sky, "dodge_costs_action", "yes")
    for name, at in (("First", "5,4"), ("Second", "5,3")):
        sky.do(AddMine(name=name, at=at))
    sky.do(FighterMove(crew="Gunner", path="2N"), "6 5")
    sky.answer("Dodge", "6 6 | 6 6")
    assert (sky["Wasp"]["at"], sky["Wasp"]["damage"], sky.game.prompts) == ("5,3", 0, ())


def test_each_phase_that_passes_in_one_ruling_has_its_own_action(sky):
    sky.do(Enqueue(crew="Rival", action="fly", target="S", repeat="every-phase"))
    for player in (1, 2):
        sky.do(Done(to="6"), by=player)
    assert (sky.game.phase, sky["Hornet"]["at"]) == ("6", "5,11")


def test_whoever_paid_for_the_dodge_rolls_against_every_mine(sky):
    rule(sky, "dodge_costs_action", "yes")
    sky.set("Pilot", piloting=6)
    for name, at in (("First", "5,4"), ("Second", "5,3")):
        sky.do(AddMine(name=name, at=at))
    sky.do(FighterMove(crew="Pilot", path="2N"), "6 5")
    sky.answer("Dodge", "6 6 | 6 6")
    assert [roll.label for roll in sky.ruling.rolls] == ["Gunner: Dodge Mine"] * 2
