"""What can go wrong with the database. Each message is one line for the host."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

RESTORE = "Stop the bot, and put back the newest backup with: starmarshal restore FILE"
SQLITE_ERRORS = (sqlite3.Error, OSError, UnicodeDecodeError)  # the last, when its complaint quotes a garbled schema


class StoreError(Exception):
    """The database could not be opened, read or written. Nothing was changed."""


class Conflict(StoreError):
    """A write clashed with what is stored, as when one interaction is delivered twice."""


class Damaged(StoreError):
    """One battle's stored state cannot be read."""

    def __init__(self, battle: int) -> None:
        super().__init__(f"The stored state of battle {battle} is damaged.")
        self.battle = battle


class _BadPage(sqlite3.DatabaseError):
    sqlite_errorcode = sqlite3.SQLITE_CORRUPT


def check_pages(connection: sqlite3.Connection, pragma: str = "quick_check") -> None:
    """Raise what SQLite would on meeting a corrupt page, if the file has one."""
    verdict = connection.execute(f"SELECT CAST({pragma} AS BLOB) FROM pragma_{pragma} LIMIT 1").fetchone()[0]
    if verdict != b"ok":
        raise _BadPage(verdict.decode(errors="replace").splitlines()[-1])


def unusable(path: Path, error: Exception) -> StoreError:
    """SQLite's or the system's complaint, with the file that it is about and what to do."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code == sqlite3.SQLITE_CORRUPT or isinstance(error, UnicodeDecodeError):
        return StoreError(f"The database {path} is damaged ({' '.join(str(error).split())}). {RESTORE}")
    if code == sqlite3.SQLITE_NOTADB:
        return StoreError(f"{path} is damaged, or is no database. Check DATABASE_PATH. If it is right: {RESTORE}")
    advice = "Check DATABASE_PATH, its owner and the free space, or restore a backup."
    return StoreError(f"Cannot use the database {path} ({error}). {advice}")


@contextmanager
def reading(what: str) -> Iterator[None]:
    """Around the parsing of stored rows, which fails only if they are damaged."""
    try:
        yield
    except ValueError as error:
        raise StoreError(f"{what} is damaged; starmarshal doctor says more") from error
