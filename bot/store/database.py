"""One writer that runs each transaction whole, and a reader that sees only what is committed."""

import asyncio
import logging
import sqlite3
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import aiosqlite

from bot.store.backups import DURABLE
from bot.store.errors import SQLITE_ERRORS, Conflict, StoreError, unusable
from bot.store.schema import migrate

log = logging.getLogger(__name__)
Row = Sequence[Any]
BUSY_SECONDS = 1.0  # short enough to say "locked" within Discord's three seconds
_CACHE_KB = 512  # for each connection. The system caches the file too, and every commit empties the reader's.


class Statement(NamedTuple):
    """SQL to run once for each row."""

    sql: str
    rows: Sequence[Row]


def statement(sql: str, *values: Any) -> Statement:
    return Statement(sql, [values])


class _Transaction(NamedTuple):
    statements: Sequence[Statement]
    committed: asyncio.Future[None]

    def settle(self, error: StoreError | None = None) -> None:
        """Tell whoever is waiting, unless they have been cancelled."""
        if self.committed.done():
            return
        if error:
            self.committed.set_exception(error)
        else:
            self.committed.set_result(None)


class _Staging(sqlite3.Connection):
    """A connection whose `commit` first runs the statements staged for it, or else rolls them back.

    That makes a whole transaction one trip to aiosqlite's thread, not one turn of a busy event loop for each statement.
    """

    def __init__(self, staged: list[Statement], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._staged = staged

    def commit(self) -> None:
        try:
            for sql, rows in self._staged:
                self.executemany(sql, rows)
            super().commit()
        except BaseException:
            self.rollback()
            raise


class Database:
    """An open database. Transactions that arrive during a commit share the next one, and so share its disk flush."""

    _writer: aiosqlite.Connection
    _reader: aiosqlite.Connection

    def __init__(self, path: Path, linger: float = 0.02) -> None:
        self.path, self._linger = path, linger
        self._connections: list[aiosqlite.Connection] = []
        self._waiting: list[_Transaction] = []
        self._staged: list[Statement] = []
        self._notes: list[Statement] = []
        self._timer: asyncio.TimerHandle | None = None
        self._writing: asyncio.Task[None] | None = None

    async def open(self, backup_folder: Path | None = None) -> None:
        if self._connections:
            return
        try:
            await asyncio.to_thread(migrate, self.path, backup_folder or self.path.parent)
            writing = (*DURABLE, "foreign_keys = ON", "secure_delete = FAST")
            self._writer = await self._connect(writing, factory=partial(_Staging, self._staged))
            self._reader = await self._connect(["query_only = ON"])
        except SQLITE_ERRORS as error:
            await self.close()
            raise unusable(self.path, error) from error

    async def close(self) -> None:
        await self.flush()
        while self._connections:
            await self._connections.pop().close()

    async def read(self, sql: str, *values: Any) -> list[Row]:
        try:
            return list(await self._reader.execute_fetchall(sql, values))
        except sqlite3.Error as error:
            raise self._failure(error) from error

    async def write(self, *statements: Statement) -> None:
        """Run these as one transaction, and return once it is on disk."""
        committed = asyncio.get_running_loop().create_future()
        self._waiting.append(_Transaction(statements, committed))
        self._wake()
        await committed

    def note(self, note: Statement) -> None:
        """Write something that a crash may lose without harm. It waits a moment for a commit to share."""
        self._notes.append(note)
        if not self._linger:
            self._wake()
        elif self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(self._linger, self._wake)

    async def flush(self) -> None:
        """Wait until all that has been handed in is written."""
        if self._notes:
            self._wake()
        if self._writing is not None:
            await asyncio.shield(self._writing)

    async def _connect(self, pragmas: Sequence[str], **options: Any) -> aiosqlite.Connection:
        connection = await aiosqlite.connect(self.path, timeout=BUSY_SECONDS, isolation_level="IMMEDIATE", **options)
        self._connections.append(connection)
        for pragma in (*pragmas, f"cache_size = -{_CACHE_KB}"):
            await connection.execute_fetchall(f"PRAGMA {pragma}")
        return connection

    def _wake(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None
        if self._writing is None:
            self._writing = asyncio.create_task(self._write_all(), name="database writer")

    async def _write_all(self) -> None:
        try:
            while True:
                batch, notes, self._waiting, self._notes = self._waiting, self._notes, [], []
                if not await self._commit(batch, notes):
                    self._notes[:0] = notes  # they go with the next commit
                elif self._notes and self._timer is None:
                    continue
                if not self._waiting:
                    return
        finally:
            self._writing = None

    async def _commit(self, batch: list[_Transaction], notes: list[Statement]) -> bool:
        """Commit a batch and tell each transaction how it went. False means that the notes were not written."""
        try:
            await self._run([*notes, *(part for transaction in batch for part in transaction.statements)])
        except (sqlite3.OperationalError, sqlite3.InternalError) as error:  # the disk or a lock: all fail alike
            failure = self._failure(error)
            for transaction in batch:
                transaction.settle(failure)
            return False
        except Exception as error:  # noqa: BLE001 - handed to whoever caused it; the writer must outlive any of them
            await self._isolate(batch, notes, error)
        else:
            for transaction in batch:
                transaction.settle()
        return True

    async def _isolate(self, batch: list[_Transaction], notes: list[Statement], error: Exception) -> None:
        """One transaction is at fault: run them apart, so that it fails alone."""
        if len(batch) + len(notes) > 1:
            for note in notes:
                await self._commit([], [note])
            for transaction in batch:
                await self._commit([transaction], [])
        elif batch:
            batch[0].settle(Conflict(str(error)) if isinstance(error, sqlite3.IntegrityError) else self._failure(error))
        else:
            log.warning("Dropped a note that could not be written: %s", error)

    def _failure(self, error: Exception) -> StoreError:
        """The host's log gets the path and the advice; a player, only SQLite's own words."""
        log.error("%s", unusable(self.path, error))
        return StoreError(str(error))

    async def _run(self, statements: list[Statement]) -> None:
        self._staged[:] = [part for part in statements if part.rows]
        if self._staged:
            await self._writer.commit()
