import asyncio
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.store import schema
from bot.store.database import Database, statement
from bot.store.errors import Conflict, StoreError


def put(key):
    return statement("INSERT INTO meta VALUES (?, 'x')", key)


@pytest.fixture
async def database(tmp_path):
    await (database := Database(tmp_path / "test.db")).open()
    yield database
    await database.close()


async def keys(database):
    return {key for (key,) in await database.read("SELECT key FROM meta")}


async def test_one_transactions_rollback_leaves_those_that_shared_its_commit(database):
    database.note(put("note"))
    writes = [database.write(put("a")), database.write(put("b"), put("a")), database.write(put("c"))]
    outcomes = await asyncio.gather(*writes, return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [type(None), Conflict, type(None)]
    assert await keys(database) == {"note", "a", "c"}


async def test_a_locked_database_fails_cleanly_and_keeps_its_notes(database):
    with closing(sqlite3.connect(database.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        other.execute("INSERT INTO meta VALUES ('uncommitted', 'x')")
        database.note(put("note"))
        with pytest.raises(StoreError, match="locked"):
            await database.write(put("a"))
        assert await keys(database) == set()
    await database.write(put("b"))
    assert await keys(database) == {"note", "b"}


async def test_it_is_durable_and_private(database):
    await database.write(put("a"))
    assert await database.read("PRAGMA journal_mode") == [("wal",)]
    assert await database._writer.execute_fetchall("PRAGMA fullfsync") == [(1,)]  # noqa: SLF001
    assert {path.stat().st_mode & 0o777 for path in database.path.parent.glob("test.db*")} == {0o600}


@pytest.mark.parametrize(
    ("script", "complaint"),
    [
        (f"PRAGMA application_id = {schema.APPLICATION_ID}; PRAGMA user_version = 999", "newer release"),
        ("CREATE TABLE recipes (name)", "not a Starmarshal database"),
    ],
)
async def test_a_database_that_is_not_ours_to_change_is_left_untouched(tmp_path, script, complaint):
    with closing(sqlite3.connect(path := tmp_path / "other.db")) as connection:
        connection.executescript(script)
    before = path.read_bytes()
    with pytest.raises(StoreError, match=complaint):
        await Database(path).open()
    assert path.read_bytes() == before


@pytest.mark.parametrize(("script", "applied"), [("CREATE TABLE new (x);", 1), ("CREATE TABLE new (x); nonsense;", 0)])
async def test_a_migration_follows_a_backup_and_is_applied_whole_or_not_at_all(database, monkeypatch, script, applied):
    await database.write(put("kept"))
    await database.close()
    released = schema.migrations()
    monkeypatch.setattr(schema, "migrations", lambda: [*released, script])
    (outcome,) = await asyncio.gather(database.open(database.path.parent / "backups"), return_exceptions=True)
    assert isinstance(outcome, StoreError) != bool(applied)
    (backup,) = database.path.parent.glob("backups/*")
    for path, new in ((database.path, applied), (backup, 0)):
        with closing(sqlite3.connect(path)) as connection:
            assert connection.execute("PRAGMA user_version").fetchone() == (len(released) + new,)
            assert connection.execute("SELECT count(*) FROM sqlite_schema WHERE name = 'new'").fetchone() == (new,)
            assert connection.execute("SELECT key FROM meta").fetchall() == [("kept",)]


def test_no_sql_needs_a_later_sqlite_than_the_oldest_we_run_on():
    later = r"ON CONFLICT\s+DO|RETURNING|DROP COLUMN|MATERIALIZED|\bSTRICT\b|->>|unixepoch|(RIGHT|FULL)( OUTER)? JOIN"
    sources = [path for path in Path(schema.__file__).parent.rglob("*") if path.suffix in (".py", ".sql")]
    assert len(sources) > 10
    assert [path.name for path in sources if re.search(later, path.read_text(encoding="utf-8"))] == []


async def test_an_older_sqlite_is_refused_at_the_start(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    with pytest.raises(StoreError, match=r"3\.34 or later"):
        await Database(tmp_path / "test.db").open()
