"""Copies of the database. SQLite's own backup call gives a consistent one even while the bot is writing."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from tempfile import NamedTemporaryFile

from bot.ledger.chain import Chain
from bot.store.errors import SQLITE_ERRORS, StoreError, check_pages
from bot.store.owner import hand_over

AUTOMATIC = "auto"
DURABLE = ("synchronous = FULL", "fullfsync = ON")  # on macOS a plain fsync stops at the drive's cache


def new_name(database: Path, folder: Path, why: str) -> Path:
    return folder / f"{database.stem}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{why}.db"


def automatic(database: Path, folder: Path) -> list[Path]:
    """This database's automatic backups, oldest first."""
    mine = (path for path in folder.glob(f"*-{AUTOMATIC}.db") if path.name.rsplit("-", 4)[0] == database.stem)
    return sorted(mine)


def copy(database: Path, target: Path) -> Path:
    """Write a checked copy that only its owner can read. It appears under its name whole, or not at all."""
    if not database.is_file():
        raise StoreError(f"There is no database at {database}. Check the path.")
    try:
        for folder in reversed([folder for folder in target.parents if not folder.exists()]):
            folder.mkdir(mode=0o700, exist_ok=True)
            hand_over(folder, database)
        with NamedTemporaryFile(dir=target.parent, suffix=".partial", delete=False) as reserved:
            partial = Path(reserved.name)
        try:
            _copy_into(database, partial)
            hand_over(partial, database)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except SQLITE_ERRORS as error:
        raise StoreError(f"Cannot copy {database} to {target} ({error}). Try starmarshal doctor.") from error
    return target


def rotate(database: Path, folder: Path, keep: int) -> Path:
    """Make an automatic backup, and only then delete all but the newest `keep` of them."""
    made = copy(database, new_name(database, folder, AUTOMATIC))
    for old in automatic(database, folder)[:-keep]:
        old.unlink(missing_ok=True)
    return made


def _copy_into(database: Path, target: Path) -> None:
    with closing(sqlite3.connect(database)) as source, closing(sqlite3.connect(target)) as destination:
        for pragma in DURABLE:
            destination.execute(f"PRAGMA {pragma}")
        source.backup(destination)
        destination.execute("PRAGMA journal_mode = DELETE")  # one file, with nothing beside it
        check_pages(destination)
        if destination.execute("SELECT 1 FROM sqlite_schema WHERE name = 'chains'").fetchone():
            _salt(destination)


def _salt(backup: sqlite3.Connection) -> None:
    """Play goes on after a backup, and shows its next seeds. Salted here, it is safe however it is put back."""
    with backup:
        for battle, checkpoints in backup.execute("SELECT battle, CAST(checkpoints AS BLOB) FROM chains").fetchall():
            salted = Chain(checkpoints=checkpoints).salted().checkpoints
            backup.execute("UPDATE chains SET checkpoints = ? WHERE battle = ?", (salted, battle))
