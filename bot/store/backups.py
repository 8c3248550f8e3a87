"""Copies of the database. SQLite's own backup call gives a consistent one even while the bot is writing."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from tempfile import NamedTemporaryFile

from bot.store.errors import StoreError

AUTOMATIC = "auto"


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
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with NamedTemporaryFile(dir=target.parent, suffix=".partial", delete=False) as reserved:
            partial = Path(reserved.name)
        try:
            _copy_into(database, partial)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except (sqlite3.Error, OSError) as error:
        raise StoreError(f"Cannot copy {database} to {target} ({error}).") from error
    return target


def rotate(database: Path, folder: Path, keep: int) -> Path:
    """Make an automatic backup, and only then delete all but the newest `keep` of them."""
    made = copy(database, new_name(database, folder, AUTOMATIC))
    for old in automatic(database, folder)[:-keep]:
        old.unlink(missing_ok=True)
    return made


def _copy_into(database: Path, target: Path) -> None:
    with closing(sqlite3.connect(database)) as source, closing(sqlite3.connect(target)) as destination:
        source.backup(destination)
        destination.execute("PRAGMA journal_mode = DELETE")  # one file, with nothing beside it
        if (verdict := destination.execute("PRAGMA quick_check").fetchone()[0]) != "ok":
            raise sqlite3.DatabaseError(f"it is damaged: {verdict.splitlines()[-1]}")
