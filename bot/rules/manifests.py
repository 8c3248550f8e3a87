"""Finds each system's manifest."""

import importlib
from functools import cache

from bot.rules.core import AnySystem, Refusal
from bot.rules.core.manifest import AnyManifest


@cache
def find_manifest(key: str) -> AnyManifest | None:
    module = f"bot.rules.{key}.manifest"
    try:
        manifest: AnyManifest = importlib.import_module(module).MANIFEST
    except ModuleNotFoundError as error:
        if not module.startswith(error.name or "?"):
            raise
        return None
    return manifest


def manifest_of(system: AnySystem) -> AnyManifest:
    if (manifest := find_manifest(system.key)) is None:
        raise Refusal(f"{system.title} has no fleet files yet. Add its units with its own commands: see /help.")
    return manifest
