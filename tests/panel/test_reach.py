"""Whatever the rules accept, the panel can reach.

Actions are made up here without the candidates that the panel relies on, in states that random taps have led to.
"""

from collections import Counter

import pytest

from bot.panel.place import Place
from bot.panel.screen import Screen
from bot.panel.steps import key_of
from bot.rules.acta.table.fire import TableFire
from bot.rules.acta.table.space import enemies, range_of
from bot.rules.bfg.units import squadron_of
from bot.rules.core import Context, Units
from bot.rules.core.engine import judge
from bot.rules.core.legal import playable, subject_of
from bot.rules.core.options import options_of
from bot.rules.core.table.deployment import Deploy
from bot.rules.registry import systems
from tests.support.panel import PLAYERS, Sitting, panel_of, referee_in, taps_on

WAYS = ("N", "NE", "SE", "S", "SW", "NW")
ORDERS = ("all-ahead-full", "come-to-new-heading", "burn-retros", "lock-on", "reload-ordnance", "brace-for-impact")
# What the table states can turn a refusal into an acceptance. The panel offers an action only if it needs none of it.
STATED = {"modifier": 0, "reason": None, "traits": None}


def any_text(rng, game, field):
    unit = rng.choice(list(game.units.values()))
    weapons = [
        weapon.label for weapon in getattr(getattr(unit, "stats", None), "weapons", ()) if hasattr(weapon, "label")
    ]
    path = " ".join(rng.choices(WAYS, k=rng.randint(1, 3)))
    return rng.choice(
        {
            "order": ORDERS,
            "weapon": [*weapons, ", ".join(weapons[:2]) or "all"],
            "critical": [each.name for each in getattr(unit, "criticals", ()) if hasattr(each, "name")] or ["none"],
            "thrust": [path if game.map == "hexes" else f"{rng.randint(-5, 5):+}"],
            "path": ["10 R30 5", "15", "L45 20"] if game.table else [path],
            "wave": [each.name for each in getattr(game.extra, "ordnance", {}).values()] or ["none"],
            "at": [str(at) for at in getattr(game.extra, "markers", ())] or [unit.name],
            "ordnance": ["torpedoes", "bombers", "1 fighter"],
            "direction": WAYS,
            "side": game.sides,
            "brace": ["always", "4.5"],
            "traits": ["AP", "Precise, Beam"],
            "reason": ["the table said so"],
            "terrain": ["dust"],
        }.get(field, [unit.name])
    )


def any_value(rng, game, option):
    if not option.required and rng.random() < (0.4 if option.step else 0.8):
        return option.default
    if option.choices or option.kind is bool:
        return rng.choice(option.choices or (True, False))
    if option.kind is str:
        return any_text(rng, game, "" if isinstance(option.candidates, Units) else option.field)
    return rng.randint(int(max(option.least, -3)), int(min(option.most, rng.choice((4, 50)))))


def is_alone(game, action):
    return isinstance(action, Deploy) or len(squadron_of(game, game.find(action.ship))) == 1


def is_mine_at_a_friend(game, action):
    """With no enemy in reach."""
    if not (isinstance(action, TableFire) and action.target and game.table):
        return False
    if not (craft := game.find(action.attacker)).pose:
        return False
    reach = max((weapon.range for weapon in craft.stats.weapons), default=0)
    alone = all(range_of(craft, enemy) > reach for enemy in enemies(game, craft))
    return game.find(action.target).side == craft.side and alone


def choose(panel, screen, title, value):
    """Pick a value from a menu, on whichever page it is, or else type it into the form."""
    while True:
        taps = list(taps_on(screen))
        menu = next((key for key in screen.keys if key.label == title and key.choices), None)
        if menu and key_of(value) in [choice.value for choice in menu.choices]:
            return panel.tap(menu.verb, menu.place, key_of(value))
        if (turn := next((tap for label, *tap in taps if label == "Next"), None)) is None:
            form = next((key for key in screen.keys if key.verb == "form"), None)
            assert form, f"{title} does not offer {value!r}: {[label for label, *_ in taps]}"
            return panel.tap("form", form.place, "" if value is None else str(value))
        screen = panel.tap(*turn)


def reached(panel, wanted):
    """The action that the panel confirms when each menu is answered as `wanted` would have it."""
    kind, options = type(wanted), options_of(type(wanted))
    subject, screen = subject_of(kind), panel.show(Place())
    answers = {option.title: getattr(wanted, field) for field, option in options.items()}
    if subject is None:
        screen = panel.tap("side", [], key_of(kind))
    for _ in range(30):
        assert isinstance(screen, Screen)
        assert screen.refusal is None, screen.refusal.message
        asked = next(key for key in screen.keys if key.verb in ("pick", "form") or key.label == "Confirm")
        place = Place.unpack(panel.chooser.system, asked.place)
        if asked.label == "Confirm":
            action = panel.tap("confirm", asked.place).move.action
            if (differing := next((f for f in options if getattr(action, f) != getattr(wanted, f)), None)) is None:
                return action
            screen = choose(panel, screen, "Options", differing)
        elif place.kind is None:
            screen = choose(panel, screen, asked.label, kind if place.unit else getattr(wanted, subject.field))
        else:
            option = options[place.editing] if place.editing else panel.chooser.draft(kind, **place.values).next_step
            value = answers[option.title]
            listed = [choice.value for choice in asked.choices or ()]
            if not place.editing and value == option.default and key_of(value) not in listed:
                screen = panel.tap("pick", asked.place, listed[0])  # "the usual" is left for Options to restore
            else:
                screen = choose(panel, screen, option.title, value)
    raise AssertionError(f"never reached {wanted!r}")


@pytest.mark.parametrize("key", systems())
async def test_whatever_the_rules_accept_the_panel_can_reach(tmp_path, key):
    system, accepted = systems()[key], Counter()
    async with referee_in(tmp_path) as referee:
        for seed, scenario in enumerate([*system.scenarios] * 2):
            sitting = Sitting(referee, seed)
            await sitting.start(system, scenario, strict=seed < len(system.scenarios))
            for _ in range(40 if key == "battlestations" else 25):
                if sitting.battle.game.verdict:
                    break
                await sitting.tap_at_random(shun=("Disembark", "Queue", "Done with my turn"))
                rng, game = sitting.rng, sitting.battle.game
                panel = panel_of(sitting.battle, rng.choice(PLAYERS))
                context = Context(panel.chooser.context.actor, standing=sitting.battle.standing)
                for kind in (kind for kind in playable(system, "") * 16 if accepted[kind] < 8 * (seed + 1)):
                    action = kind(**{field: any_value(rng, game, each) for field, each in options_of(kind).items()})
                    if getattr(action, "squadron", False) and is_alone(game, action):
                        continue  # a lone ship's squadron is itself
                    if is_mine_at_a_friend(game, action):
                        continue  # legal, but the panel lists Fire only if there is an enemy to fire at
                    plain = action.but(**{field: value for field, value in STATED.items() if field in options_of(kind)})
                    if judge(system, game, action, context) is None and judge(system, game, plain, context) is None:
                        assert reached(panel, action) == action
                        accepted[kind] += 1

    assert len(accepted) >= 0.6 * len(playable(system, "")), accepted
