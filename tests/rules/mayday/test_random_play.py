"""Whole games: random, the computer's, and meddled with by hand."""

import pytest

from bot.rules.core.edits import Remove, Rename, SetField, SetSetting
from bot.rules.core.phases import ForceNext, JumpToPhase
from bot.rules.mayday import SYSTEM
from bot.rules.mayday.offers import MOST_OFFERS
from tests.rules.mayday.battles import Battle
from tests.rules.mayday.players import (
    CAPTAINS,
    any_action,
    assert_whole,
    is_legal,
    play_out,
    random_battle,
    random_games,
    random_player,
)
from tests.support.rules import Rules


@pytest.mark.parametrize("grid", SYSTEM.maps)
def test_random_players_finish(grid):
    assert all(game.verdict for game in random_games(grid, 8))


@pytest.mark.parametrize("scenario", SYSTEM.scenarios)
def test_either_side_can_win_each_scenario(scenario):
    winners = set()
    for seed in range(20):
        winners.add(SYSTEM.winner(play_out(Rules(SYSTEM, strict=True, scenario=scenario), CAPTAINS, seed)))
        if winners >= {0, 1}:
            break
    assert winners >= {0, 1}


def check_buttons(game):
    assert_whole(game)
    offers = list(SYSTEM.offers(game))
    assert len({offer.key for offer in offers}) == len(offers) <= MOST_OFFERS
    assert [offer.label for offer in offers if not is_legal(game, offer.action)] == []


def meddler(rng, game):
    if (chance := rng.random()) < 0.45 or not game.units:
        return rng.choice([random_player, any_action])(rng, game) if chance > 0.1 else ForceNext()
    unit = rng.choice(list(game.units.values()))
    if chance < 0.93:
        field = rng.choice(list(SYSTEM.fields(game, unit)))
        return SetField(unit=unit.name, field=field.name, value=rng.choice(field.value.examples))
    name, topic = rng.choice(list(SYSTEM.settings.items()))
    return rng.choice(
        [
            Remove(unit=unit.name),
            Rename(unit=unit.name, name=f"{rng.randrange(99)}".rjust(40, "W")),
            JumpToPhase(to=rng.choice(list(SYSTEM.phase_named))),
            SetSetting(name=name, value=rng.choice(topic.values)),
        ]
    )


@pytest.mark.parametrize("seed", range(8))
def test_no_edit_breaks_the_game_or_its_buttons(seed):
    rules = random_battle(seed, SYSTEM.maps[seed % 2], strict=seed % 4 < 2)
    rules.seats = [[], []]
    assert "set-field" in rules.fuzz(meddler, seed, 60 if seed < 2 else 150, check_buttons, deep=seed < 2)


def test_every_group_gets_a_button_before_any_gets_many():
    battle = Battle().red("A", 0, count=10).blue("B", 2, count=3).until(1, phase="beams")
    volley, *shots = SYSTEM.offers(battle.game)
    assert volley.label == "All take their best shot (10)"
    assert len({offer.action.group for offer in shots}) == 10


def test_one_button_keeps_every_screen_once_the_convoy_has_moved():
    rules = Rules(SYSTEM, strict=True, scenario="convoy")
    while rules.game.active != 1:
        rules.next()
    for label in ("Amber: make for jump", "All keep screen"):
        rules.do(next(offer.action for offer in SYSTEM.offers(rules.game) if offer.label.startswith(label)))
    rules.next()
    assert [(rules[name]["at"], rules[name]["screens"]) for name in ("Warden", "Terrier")] == [
        ("6,9", "Amber"),
        ("6,9", "Barley"),
    ]


def test_the_closing_burn_brakes_in_time():
    battle = Battle().red("A", 0).blue("B", 30)
    for turn in range(1, 8):
        battle.until(turn).do(next(offer.action for offer in SYSTEM.offers(battle.game) if "close" in offer.label))
        assert int(battle["A"]["at"]) <= 30
    assert (battle["A"]["at"], battle["A"]["velocity"]) == ("30", "0")


def test_every_ruling_is_explained():
    assert {topic.id for topic in SYSTEM.topics} >= {f"M{number}" for number in range(1, 59)}
