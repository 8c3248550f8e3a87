"""Finds the rule systems: every package beside `core` offers one as `SYSTEM`."""

import importlib
import pkgutil
from collections.abc import Mapping
from functools import cache

import bot.rules
from bot.rules.core import AnySystem


@cache
def systems() -> Mapping[str, AnySystem]:
    """Every system, by key."""
    packages = sorted(module.name for module in pkgutil.iter_modules(bot.rules.__path__) if module.ispkg)
    found = (importlib.import_module(f"bot.rules.{name}").SYSTEM for name in packages if name != "core")
    return {system.key: system for system in found}
