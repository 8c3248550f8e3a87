"""Whatever the rules offer, among edits by hand, leaves a table that is sound and can be stored."""

import random
from itertools import islice

import pytest

from bot.rules.acta import SYSTEM
from bot.rules.acta.state import ATTACK, MOVEMENT
from bot.rules.acta.table.space import afloat, base
from bot.rules.core.edits import Remove, SetField
from bot.rules.core.legal import candidates, playable
from bot.rules.core.options import steps_of
from bot.rules.core.phases import ForceNext
from bot.rules.core.table.geometry import distance
from tests.rules.acta.table.tables import Tabled
from tests.support.rules import RandomDice

OURS = "White Star", "Blue Star", "White Star II", "Nial", "Shial", "G'Quan"
THEIRS = "Omega", "Hyperion", "Orion", "Aurora Starfury", "Sentri", "Vorchan"


def melee(**options):
    table = Tabled(**options).terrain("asteroids", 12, 12, 5).terrain("cloud", 22, 14, 6)
    for number, (ours, theirs) in enumerate(zip(OURS, THEIRS, strict=True)):
        table.ours(f"A{number}", ours, 4 + 4 * number, 4).theirs(f"B{number}", theirs, 4 + 4 * number, 16, 180)
    table.seats = [[], []]
    return table


def check(game):
    for craft in afloat(game):
        assert game.table.box.holds(craft.at)
        if craft.dance == "dancing":
            host = game.units[craft.contact]
            assert distance(craft.at, host.at) <= base(craft) + base(host) + 0.1


def proposer(table):
    def propose(rng, game):
        unit, luck = rng.choice(list(game.units.values())), rng.random()
        if luck < (0.025 if game.phase in (MOVEMENT, ATTACK) or not game.strict else 0.3):
            return ForceNext()
        if luck < 0.03:
            edit = SetField(unit=unit.name, field="status", value=rng.choice(["adrift", "exploding", "active", "hulk"]))
            return rng.choice([edit, edit, edit, Remove(unit=unit.name)])
        kinds = [each for each in playable(SYSTEM, "") if each.suits(game)]
        kind = rng.choice([*kinds, *[each for each in kinds if each.shortcut and game.phase in each.phases] * 8])
        first, *rest = steps_of(kind)
        draft = table.chooser().draft(kind, **{first.field: unit.name})
        for option in rest:
            if not (found := list(islice(candidates(draft, option), 12))):
                return SetField(unit=unit.name, field="nothing", value="1")
            draft = draft.filled(option.field, rng.choice(found).value)
        return kind(**draft.values)

    return propose


@pytest.mark.parametrize("options", [{}, {"strict": True}, {"strict": True, "settings": {"activation": "ships"}}])
def test_random_play(options):
    table = melee(**options)
    table.play(ForceNext(), RandomDice(random.Random(0)))
    assert {"acta.move", "acta.mission"} <= set(table.fuzz(proposer(table), 1, 400, check))
