"""What `starmarshal doctor` checks. It changes nothing."""

import asyncio
import os
import re
import shutil
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Literal

from bot.hosting.discord_checkup import ask_discord
from bot.hosting.finding import Finding
from bot.rules.core import plural
from bot.settings import ENV_FILE, Settings
from bot.store import backups
from bot.store.errors import RESTORE, StoreError
from bot.store.examination import examine

LEAST_FREE_MB = 100


def findings(settings: Settings, offline: bool) -> Iterator[Finding]:
    yield _token(settings)
    live = yield from _database(settings.database_path)
    yield _room("database", settings.database_path.parent)
    yield from _backups(settings)
    yield from _exposed(ENV_FILE, "warning")
    for secret in (settings.database_path, *settings.backups.glob("*.db")):
        yield from _exposed(secret, "problem")
    if settings.discord_token and not offline:
        yield from asyncio.run(ask_discord(settings.discord_token.get_secret_value(), live))


def _token(settings: Settings) -> Finding:
    if settings.discord_token is None:
        return Finding("problem", "There is no DISCORD_TOKEN. Put the bot's token in .env.")
    if not re.fullmatch(r"[\w-]+\.[\w-]+\.[\w-]+", settings.discord_token.get_secret_value()):
        return Finding("warning", "DISCORD_TOKEN is not three parts joined by dots. Is it the client secret instead?")
    return Finding("ok", "DISCORD_TOKEN is set.")


def _database(path: Path) -> Generator[Finding, None, dict[int, list[int]]]:
    """Returns the channels of each server's live battles."""
    if not path.exists():
        yield Finding("ok", f"There is no database at {path} yet. The first run makes it.")
        return {}
    try:
        found = examine(path)
    except StoreError as error:
        yield Finding("problem", str(error))
        return {}
    if not os.access(path, os.W_OK):
        yield Finding("problem", f"This user cannot write to {path}. Run as its owner.")
    yield from (Finding("problem", damage) for damage in found.damage)
    if found.damage:
        yield Finding("problem", f"{path} holds damage. A GM can drop a battle with /gm delete battle. Or: {RESTORE}")
    else:
        yield Finding("ok", f"{path} is sound. It holds {plural(found.battles, 'battle')}, and every log verifies.")
    if found.migrations_due:
        yield Finding("ok", "The next run backs it up and upgrades it. Run doctor again then, to check more than logs.")
    return found.live


def _room(what: str, folder: Path) -> Finding:
    existing = next(path for path in (folder.resolve(), *folder.resolve().parents) if path.exists())
    if not existing.is_dir() or not os.access(existing, os.W_OK | os.X_OK):
        return Finding(
            "problem", f"The {what} folder, {folder}, cannot be written to. Choose another, or mend its owner."
        )
    if (free := shutil.disk_usage(existing).free >> 20) < LEAST_FREE_MB:
        return Finding("problem", f"Only {free} MB is free for the {what} folder. Make room.")
    return Finding("ok", f"The {what} folder can be written to, and has {free:,} MB free.")


def _backups(settings: Settings) -> Iterator[Finding]:
    if not settings.backup_hours:
        yield Finding("warning", "Automatic backups are off. Set BACKUP_HOURS to turn them on.")
        return
    yield _room("backup", settings.backups)
    if kept := backups.automatic(settings.database_path, settings.backups):
        yield Finding("ok", f"The newest of {plural(len(kept), 'automatic backup')} is {kept[-1]}.")


def _exposed(path: Path, level: Literal["warning", "problem"]) -> Iterator[Finding]:
    if os.name == "posix" and path.is_file() and path.stat().st_mode & 0o077:
        yield Finding(level, f"Other users can read {path}, which holds secrets. Run: chmod 600 {path}")
