import asyncio
import logging
import os

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.hosting import logs
from bot.hosting.rotation import keep_backing_up
from bot.settings import Settings
from bot.store import backups
from bot.store.errors import StoreError
from bot.store.schema import migrate


@pytest.fixture
def database(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DISCORD_TOKEN", "a.b.c")
    monkeypatch.setenv("DATABASE_PATH", str(path := tmp_path / "game.db"))
    migrate(path, tmp_path)
    return path


def run(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    return result.exit_code, result.output


def test_rotation_keeps_the_newest_and_touches_no_other_backup(database):
    folder = database.parent / "backups"
    assert run("backup")[0] == 0
    others = {*folder.iterdir(), backups.copy(database, folder / "game-2-20200101-000000-000000-auto.db")}
    made = [backups.rotate(database, folder, keep=2) for _ in range(4)]
    assert set(folder.iterdir()) == {*others, *made[-2:]}


def test_a_failed_backup_rotates_nothing_away(database):
    folder = database.parent / "backups"
    good = backups.rotate(database, folder, keep=1)
    database.write_bytes(b"ruined" * 1000)
    with pytest.raises(StoreError):
        backups.rotate(database, folder, keep=1)
    assert list(folder.iterdir()) == [good]
    assert run("restore", good)[0] == run("doctor", "--offline")[0] == 0


async def test_backups_go_on_by_themselves(database):
    settings, seen = Settings(database_path=database, backup_hours=1e-6, backups_kept=2), set()
    task = asyncio.create_task(keep_backing_up(settings))
    while len(seen) < 4 and not task.done():
        await asyncio.sleep(0.005)
        seen.update(backups.automatic(database, settings.backups))
    task.cancel()
    assert len(seen) >= 4
    assert not min(seen).exists()


@pytest.mark.parametrize("content", [None, b"", b"not a database" * 100])
def test_a_bad_backup_is_not_restored(database, content):
    before, file = database.read_bytes(), database.with_name("bad.db")
    if content is not None:
        file.write_bytes(content)
    assert run("restore", file)[0] == 1
    assert database.read_bytes() == before


def test_a_backup_never_overwrites(database):
    assert run("backup", database) == (1, f"Error: {database} already exists. Choose another name.\n")


def test_doctor_finds_each_problem(database, monkeypatch):
    assert run("doctor", "--offline")[0] == 0
    database.chmod(0o644)
    code, output = run("doctor", "--offline")
    assert (code, "chmod 600" in output, "a.b.c" in output) == (1, True, False)
    migrate(database, database.parent)
    assert run("doctor", "--offline")[0] == 0
    monkeypatch.setenv("BACKUP_PATH", str(database / "inside"))
    assert "cannot be written to" in run("doctor", "--offline")[1]
    monkeypatch.delenv("DISCORD_TOKEN")
    assert "no DISCORD_TOKEN" in run("doctor", "--offline")[1]


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="only root can give a file away")
@pytest.mark.parametrize("lost", [False, True])
def test_what_root_makes_belongs_to_the_service(database, lost):
    for path in (database.parent, database):
        os.chown(path, 4321, 8765)
    backup = run("backup")[1].strip()
    if lost:
        database.unlink()
    assert run("restore", backup)[0] == 0
    made = {path.name: (path.stat().st_uid, path.stat().st_gid) for path in database.parent.rglob("*")}
    assert made.keys() >= {"game.db", "backups"}
    assert set(made.values()) == {(4321, 8765)}


def test_the_token_is_kept_out_of_tracebacks():
    error = ValueError("bad header: Bot a.b.c")
    record = logging.makeLogRecord({"msg": "sent %s", "args": ("a.b.c",), "exc_info": (ValueError, error, None)})
    assert logs.Redacting("a.b.c").format(record).count("[token]") == 2
