"""Finds the rule systems: every package beside `core` offers one as `SYSTEM`."""

import importlib
import pkgutil
from collections.abc import Mapping
from functools import cache
from importlib.util import find_spec
from typing import Any

import bot.rules
from bot.rules.core import AnySystem


@cache
def systems() -> Mapping[str, AnySystem]:
    """Every system, by key."""
    packages = sorted(module.name for module in pkgutil.iter_modules(bot.rules.__path__) if module.ispkg)
    found = (importlib.import_module(f"bot.rules.{name}").SYSTEM for name in packages if name != "core")
    return {system.key: system for system in found}


@cache
def optional_part(key: str, name: str) -> Any:
    """`NAME` from a system's module `name`, or None if it has no such module. It is loaded only when asked for."""
    package = f"bot.rules.{key}"
    module = f"{package}.{name}"
    return getattr(importlib.import_module(module), name.upper()) if find_spec(package) and find_spec(module) else None
