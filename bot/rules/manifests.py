"""Finds each system's manifest."""

from bot.rules.core import AnySystem, Refusal
from bot.rules.core.manifest import AnyManifest
from bot.rules.registry import optional_part


def find_manifest(key: str) -> AnyManifest | None:
    manifest: AnyManifest | None = optional_part(key, "manifest")
    return manifest


def manifest_of(system: AnySystem) -> AnyManifest:
    if (manifest := find_manifest(system.key)) is None:
        raise Refusal(f"{system.title} has no fleet files yet. Add its units with its own commands: see /help.")
    return manifest
