"""Numbered migrations. A released one is never edited; the database's `user_version` counts those applied."""

import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

from bot.rules.core import fold
from bot.store import backups
from bot.store.errors import StoreError, check_pages
from bot.store.owner import hand_over

APPLICATION_ID = int.from_bytes(b"StMa")
OLDEST_SQLITE = (3, 34)  # Red Hat 9's; no SQL here may need a later one


def migrations() -> list[str]:
    scripts = [script for script in files("bot.store").joinpath("migrations").iterdir() if script.name.endswith(".sql")]
    return [script.read_text(encoding="utf-8") for script in sorted(scripts, key=lambda script: script.name)]


def version_of(connection: sqlite3.Connection, path: Path) -> int:
    """How many migrations a database has had. One that is not ours, or is from a newer release, is refused."""
    version, owner, tables = connection.execute(
        "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema)"
        " FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if owner != APPLICATION_ID and tables:
        raise StoreError(f"{path} is not a Starmarshal database. Set DATABASE_PATH to another file.")
    if version > len(migrations()):
        raise StoreError(f"{path} is from a newer release of Starmarshal, and was left untouched. Upgrade the bot.")
    return int(version)


def migrate(path: Path, backup_folder: Path) -> None:
    """Create the database, or back it up and bring it up to date. Each migration is applied whole or not at all."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise StoreError(f"This Python has SQLite {sqlite3.sqlite_version}. Use one with 3.34 or later.")
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)
        hand_over(path, path)
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        version = version_of(connection, path)
        check_pages(connection)  # writing to a damaged file can spread the damage
        for secret in (path, Path(f"{path}-wal"), Path(f"{path}-shm")):
            if secret.exists() and secret.stat().st_mode & 0o077:
                secret.chmod(0o600)
        if 0 < version < len(migrations()):
            backups.copy(path, backups.new_name(path, backup_folder, f"version{version}"))
        for pragma in (*backups.DURABLE, "journal_mode = WAL"):
            connection.execute(f"PRAGMA {pragma}")
        connection.create_function("fold", 1, fold)
        for number, script in enumerate(migrations()[version:], version + 1):
            stamps = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number};"
            connection.executescript(f"BEGIN IMMEDIATE; {script}\n{stamps} COMMIT;")
