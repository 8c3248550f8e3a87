from fractions import Fraction
from itertools import product

import pytest

from bot.rules.battlestations import SYSTEM, checks, dogfight
from bot.rules.battlestations.bay import Launch
from bot.rules.battlestations.docking import Land
from bot.rules.battlestations.flight import FighterMove, Fly
from bot.rules.battlestations.gunnery import Attack
from bot.rules.core import legal, percent
from bot.rules.core.dice import LoadedDice
from bot.rules.core.edits import SetSetting
from bot.rules.core.engine import apply
from bot.rules.core.legal import first_legal

MOVE = FighterMove(crew="Pilot", path="N")


def test_chances_with_and_without_a_re_roll():
    def row(free):
        return [round(100 * checks.Trial(label="", need=need, free_reroll=free).chance) for need in range(5, 14)]

    assert row(free=False) == [83, 72, 58, 42, 28, 17, 8, 3, 0]
    assert row(free=True) == [95, 89, 81, 68, 52, 36, 20, 7, 0]


def outcomes(rules, action, dice):
    for faces in product(range(1, 7), repeat=dice):
        yield apply(SYSTEM, rules.game, action, rules.context(LoadedDice([*faces, 1, 1]))).game


def test_the_advertised_chance_is_how_often_the_action_passes(sky):
    sky.set("Pilot", profession="pilot")
    moved = sum(str(game.find("Wasp").at) == "5,4" for game in outcomes(sky, MOVE, 3))
    advertised = first_legal(sky.chooser().draft(FighterMove, crew="Pilot", path="N")).outlook.text
    assert advertised == percent(Fraction(moved, 216))


def test_dogfight_odds_are_how_often_it_is_won(sky):
    sky.set("Pilot", piloting=4)
    games = list(outcomes(sky, dogfight.Dogfight(crew="Pilot", target="Hornet"), 4))
    trials = (checks.dogfight(sky.game, sky.game.find(crew)) for crew in ("Pilot", "Rival"))
    odds = dogfight.odds(sky.game, *trials)
    assert odds.win == Fraction(sum(game.find("Hornet").damage for game in games), 1296)
    assert odds.lose == Fraction(sum(game.find("Wasp").damage for game in games), 1296)


def test_equal_pilots_with_re_rolls_have_equal_odds(sky):
    trial = checks.dogfight(sky.game, sky.game.find("Pilot"))
    pilot = trial.but(free_reroll=True)
    even, uneven = dogfight.odds(sky.game, pilot, pilot), dogfight.odds(sky.game, pilot, trial)
    assert even.win == even.lose < uneven.win
    assert sum(even) == sum(uneven) == 1


@pytest.mark.parametrize(("setting", "status"), [("yes", "flying"), ("no", "bay")])
def test_double_one(sky, setting, status):
    sky.do(SetSetting(name="double_one_fails", value=setting))
    assert sky.do(Land(crew="Pilot", ship="Valiant"), "1 1").settings == {"double_one_fails": setting}
    assert sky["Wasp"]["status"] == status


def test_re_rolling_into_a_double_one_still_fails(sky):
    sky.set("Pilot", profession="pilot")
    sky.do(Land(crew="Pilot", ship="Valiant"), "1 1 | 1")
    assert sky["Wasp"]["damage"] == 1


@pytest.mark.parametrize(("profession", "dice", "at"), [("pilot", "5 2 | 3", "5,4"), ("marine", "5 2", "5,5")])
def test_only_a_matching_profession_re_rolls_the_lower_die(sky, profession, dice, at):
    sky.set("Pilot", profession=profession)
    sky.do(MOVE, dice)
    assert sky["Wasp"]["at"] == at


def test_luck_holds_the_result_back_and_can_be_spent_again(sky):
    sky.set("Pilot", luck=3)
    sky.do(MOVE, "1 1")
    assert sky.refused(Fly(craft="Wasp", direction="S")).rule == "T3"
    sky.answer("Spend Luck", "4")
    assert sky["Wasp"]["at"] == "5,5"
    sky.answer("Spend Luck", "4")
    assert (sky["Wasp"]["at"], sky["Pilot"]["luck"]) == ("5,4", 1)


def test_accepting_a_failure_keeps_the_luck(sky):
    sky.set("Pilot", luck=1)
    sky.do(Land(crew="Pilot", ship="Valiant"), "1 1")
    sky.answer("Accept")
    assert (sky["Wasp"]["damage"], sky["Pilot"]["luck"]) == (1, 1)


@pytest.mark.parametrize(("dice", "prompts"), [("1 1", 0), ("1 2", 1), ("4 4", 0)])
def test_luck_is_offered_only_if_it_could_help(sky, dice, prompts):
    sky.set("Pilot", luck=1)
    sky.do(MOVE, dice)
    assert len(sky.game.prompts) == prompts


def test_only_what_is_legal_for_the_asker_is_offered(sky):
    own, other = sky.chooser(by=1), sky.chooser(by=2)
    targets = legal.choices(own.draft(Attack, crew="Gunner"), "target")
    assert [(found.value, found.example.outlook.text) for found in targets] == [("Marauder", "97.2%")]
    assert first_legal(own.draft(Launch, crew="Gunner")) is None
    assert first_legal(other.draft(Attack, crew="Gunner")) is None
