"""What a host does to the database from outside the bot: claiming it, restoring it and examining it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from bot.store import backups
from bot.store.battles import WHOLE, read_battle
from bot.store.errors import Damaged, StoreError
from bot.store.schema import migrations, version_of

_SIDE_FILES = ("", "-wal", "-shm")


class Examination(NamedTuple):
    """What is in a sound database file."""

    battles: int
    damaged: list[int]
    migrations_due: int


@contextmanager
def claimed(database: Path) -> Iterator[None]:
    """Hold the database against any other copy of the bot. The system lets go of it if this process dies."""
    lock = FileLock(f"{database.resolve()}.lock", blocking=False, mode=0o600)
    try:
        lock.acquire()
    except Timeout:
        raise StoreError(f"Another copy of Starmarshal is using {database}. Stop that one first.") from None
    except OSError as error:
        raise StoreError(f"Cannot open the database {database} ({error}). Check DATABASE_PATH.") from None
    try:
        yield
    finally:
        lock.release()


def examine(database: Path) -> Examination:
    """Check the file, and read every battle in it. Nothing is changed."""
    if not database.is_file():
        raise StoreError(f"There is no database at {database}. Check the path.")
    try:
        with closing(sqlite3.connect(database)) as connection:
            version = version_of(connection, database)
            if (verdict := connection.execute("PRAGMA quick_check").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(verdict.splitlines()[-1])
            due = len(migrations()) - version
            readable = {row[0]: _readable(row) for row in connection.execute(WHOLE)} if not due else {}
    except sqlite3.Error as error:
        raise StoreError(f"{database} cannot be read as a database ({error}).") from error
    return Examination(len(readable), [battle for battle, sound in readable.items() if not sound], due)


def restore(backup: Path, database: Path) -> Path | None:
    """Put a backup in the database's place. Gives where the database that was there has been kept."""
    if examine(backup).migrations_due == len(migrations()):
        raise StoreError(f"{backup} is empty. Choose another backup.")
    with claimed(database):
        fresh = backups.copy(backup, database.with_name(f"{database.name}.restoring"))
        # Renamed, not copied, because it may be too damaged to read; and beside itself, to stay on one file system.
        kept = backups.new_name(database, database.parent, "replaced") if database.exists() else None
        for ending in _SIDE_FILES:
            if (old := Path(f"{database}{ending}")).exists():
                old.replace(f"{kept}{ending}") if kept else old.unlink()
        fresh.replace(database)
    return kept


def _readable(row: tuple[object, ...]) -> bool:
    try:
        read_battle(row)
    except Damaged:
        return False
    return True
