"""What `starmarshal doctor` checks. It changes nothing, and does not contact Discord."""

import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from bot.rules.core import plural
from bot.settings import ENV_FILE, Settings
from bot.store import backups
from bot.store.errors import StoreError
from bot.store.upkeep import examine

LEAST_FREE_MB = 100


class Finding(NamedTuple):
    """One check, with what to do about it."""

    level: Literal["ok", "warning", "problem"]
    text: str


def findings(settings: Settings) -> Iterator[Finding]:
    yield _token(settings)
    yield from _database(settings.database_path)
    yield _room("database", settings.database_path.parent)
    yield from _backups(settings)
    yield from _exposed(ENV_FILE, "warning")
    for secret in (settings.database_path, *settings.backups.glob("*.db")):
        yield from _exposed(secret, "problem")


def _token(settings: Settings) -> Finding:
    if settings.discord_token is None:
        return Finding("problem", "There is no DISCORD_TOKEN. Put the bot's token in .env.")
    if not re.fullmatch(r"[\w-]+\.[\w-]+\.[\w-]+", settings.discord_token.get_secret_value()):
        return Finding("warning", "DISCORD_TOKEN is not three parts joined by dots. Is it the client secret instead?")
    return Finding("ok", "DISCORD_TOKEN is set. Use /gm setup in a channel to check the bot's permissions there.")


def _database(path: Path) -> Iterator[Finding]:
    if not path.exists():
        yield Finding("ok", f"There is no database at {path} yet. The first run makes it.")
        return
    try:
        found = examine(path)
    except StoreError as error:
        yield Finding("problem", str(error))
        return
    if not os.access(path, os.W_OK):
        yield Finding("problem", f"This user cannot write to {path}. Run as its owner.")
    holds = (
        "the next run backs it up and upgrades it"
        if found.migrations_due
        else f"it holds {plural(found.battles, 'battle')}"
    )
    yield Finding("ok", f"The file {path} is sound; {holds}.")
    for battle in found.damaged:
        yield Finding("problem", f"Battle {battle} is damaged. Restore a backup, or have a GM use /gm delete battle.")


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
