"""For a long run of kills: what each new bot would otherwise do once for itself. No state of any battle is in it."""

import gc
import pkgutil
from importlib import import_module

import cogs
import tests.loopback.host
import tests.loopback.solo
import tests.support.browser  # noqa: F401 - these three because each child runs the main module again
from bot.display import maps
from bot.rules.core import Actor, Context, Model
from bot.rules.core.engine import deploy, new_game
from bot.rules.registry import systems
from tests.support.arena import SCENARIOS


def _family(model):
    for child in model.__subclasses__():
        yield from (child, *_family(child))


for module in pkgutil.iter_modules(cogs.__path__):
    import_module(f"cogs.{module.name}")
for key, system in systems().items():
    scenario = system.scenarios[SCENARIOS[key]]
    game = new_game(system, scenario.sides, map=scenario.map)
    maps.draw(system.chart(deploy(system, game, scenario, Context(Actor.for_all(0, game.sides)))))
for model in set(_family(Model)):
    model.model_rebuild(raise_errors=False)
gc.freeze()
