import pytest

from bot.rules.core import Action, Refusal, Step
from bot.rules.registry import systems
from tests.support.rules import Rules


class RollsTooSoon(Action):
    def begin(self, play):
        play.total("Peek", 1)


class RefusesTooLate(Action, tag="test.refuses-too-late"):
    def begin(self, play):
        return [_Refuse()]


class _Refuse(Step):
    def run(self, play):
        raise Refusal("No.")


@pytest.mark.parametrize("action", [RollsTooSoon(), RefusesTooLate()])
def test_judging_and_rolling_cannot_be_mixed(action):
    with pytest.raises(RuntimeError):
        Rules(systems()["bfg"]).do(action, "1")


@pytest.mark.parametrize(("key", "scenario"), [(k, s) for k, system in systems().items() for s in system.scenarios])
def test_every_scenario_deploys_both_sides_without_dice(key, scenario):
    game = Rules(systems()[key], scenario=scenario).game
    assert {unit.side for unit in game.units.values()} >= set(range(len(game.sides)))
    assert game.settings.keys() >= systems()[key].scenarios[scenario].settings.keys()
