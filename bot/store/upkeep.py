"""What a host does to the database from outside the bot: claiming it and restoring it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.store import backups
from bot.store.errors import StoreError, unusable
from bot.store.examination import examine
from bot.store.owner import hand_over
from bot.store.schema import migrations

_SIDE_FILES = ("", "-wal", "-shm")


@contextmanager
def claimed(database: Path) -> Iterator[None]:
    """Hold the database against any other copy of the bot. The system lets go of it if this process dies."""
    lock = FileLock(f"{database.resolve()}.lock", blocking=False, mode=0o600)
    try:
        lock.acquire()
    except Timeout:
        raise StoreError(f"Another copy of Starmarshal is using {database}. Stop that one first.") from None
    except OSError as error:
        raise unusable(database, error) from None
    try:
        hand_over(Path(lock.lock_file), database)
        yield
    finally:
        lock.release()


def restore(backup: Path, database: Path) -> tuple[Path | None, list[str]]:
    """Put a backup in the database's place. Gives where the one before has been kept, and any damage in the backup."""
    try:
        found = examine(backup)
    except StoreError as error:
        raise StoreError(f"{str(error).partition('. ')[0].rstrip('.')}. Choose another backup.") from error
    if found.migrations_due == len(migrations()):
        raise StoreError(f"{backup} is empty. Choose another backup.")
    with claimed(database):
        fresh = backups.copy(backup, database.with_name(f"{database.name}.restoring"))
        hand_over(fresh, database)
        # Renamed, not copied, because it may be too damaged to read; and beside itself, to stay on one file system.
        kept = backups.new_name(database, database.parent, "replaced") if database.exists() else None
        for ending in _SIDE_FILES:
            if (old := Path(f"{database}{ending}")).exists():
                old.replace(f"{kept}{ending}") if kept else old.unlink()
        fresh.replace(database)
    return kept, found.damage
