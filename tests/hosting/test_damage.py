"""Each kind of damage to a real database is named, with where it is and what to do."""

import gzip
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.rules.registry import systems
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.store.examination import examine
from bot.store.fleets import Fleets
from bot.store.schema import migrate
from bot.store.servers import Servers
from tests.released.keep import KEPT

PAGE = 4096
FIRST = "battle = (SELECT min(id) FROM battles)"
LAST = f"{FIRST} AND seq = (SELECT max(seq) FROM entries WHERE {FIRST})"


@pytest.fixture
def released(tmp_path, monkeypatch):
    """Four battles, as the first release stored them."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DISCORD_TOKEN", "a.b.c")
    monkeypatch.setenv("DATABASE_PATH", str(path := tmp_path / "game.db"))
    path.touch(mode=0o600)
    path.write_bytes(gzip.decompress((KEPT / "format-1" / "starmarshal.db.gz").read_bytes()))
    return path


@pytest.fixture
def database(released):
    migrate(released, released.parent)
    return released


def run(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    return result.exit_code, result.output


def execute(database, sql):
    with closing(sqlite3.connect(database)) as connection, connection:
        assert connection.execute(sql).rowcount


@pytest.mark.parametrize(
    ("sql", "words"),
    [
        (
            f"UPDATE entries SET line = '{{' WHERE {FIRST} AND seq = 2",
            "Entry 2 is not a whole JSON object on one line.",
        ),
        (f"UPDATE entries SET line = CAST(x'ff' AS TEXT) WHERE {FIRST} AND seq = 2", "Entry 2 is not UTF-8"),
        (f"UPDATE entries SET line = line || ' ' WHERE {FIRST} AND seq = 2", "Entry 2 is not the line"),
        (f"DELETE FROM entries WHERE {FIRST} AND seq = 2", "Entry 2 is missing"),
        (f"DELETE FROM entries WHERE {FIRST}", "the log is empty"),
        (f"UPDATE entries SET line = line || ' ' WHERE {LAST}", "the last of its log, was changed"),
        (f"DELETE FROM entries WHERE {LAST}", "entries, and should have"),
        (f"UPDATE chains SET checkpoints = zeroblob(1024) WHERE {FIRST}", "do not fit its seal"),
        (f"UPDATE units SET state = '[]' WHERE {FIRST}", "Its state cannot be read"),
        (f"UPDATE entries SET undo = x'00' WHERE {LAST}", "cannot be undone"),
        ("UPDATE servers SET state = '{'", "The set-up of server"),
        ("UPDATE members SET state = '{'", "reminder settings of server"),
        ("UPDATE fleets SET state = '{' WHERE key = 'bfg'", "A saved fleet of server"),
        ("INSERT INTO classes VALUES (1, 'bfg', 'x', '{')", "A class of server 1"),
    ],
)
def test_doctor_names_damage_and_only_that(database, sql, words):
    assert examine(database).damage == []
    execute(database, sql)
    code, output = run("doctor", "--offline")
    assert (code, words in output, "starmarshal restore" in output, "is sound" in output) == (1, True, True, False)
    assert len(examine(database).damage) == 1


def test_logs_are_verified_before_an_upgrade_too_and_a_restore_names_what_it_brings(released, monkeypatch):
    execute(released, f"UPDATE entries SET line = '{{' WHERE {FIRST} AND seq = 2")
    monkeypatch.setattr("bot.store.examination.migrations", lambda: [""] * 99)
    assert "Its log does not verify" in run("doctor", "--offline")[1]
    assert "In this backup: Battle" in run("restore", run("backup")[1].strip())[1]


@pytest.mark.parametrize(
    ("start", "filling"), [(0, b"\xff" * PAGE), (0, bytes(PAGE)), (8, b"\xfe" * 40)], ids=["ones", "zeros", "part"]
)
async def test_any_corrupt_page_stops_the_start_with_the_path_and_what_to_do(database, start, filling):
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("VACUUM")  # so that no page is spare
    sound, named = database.read_bytes(), 0
    for at in range(start, len(sound), PAGE):
        database.write_bytes(sound[:at] + filling + sound[at + len(filling) :])
        try:
            await (opened := Database(database)).open()
        except StoreError as error:
            assert (str(database) in str(error), "starmarshal restore" in str(error)) == (True, True)  # noqa: PT017
            named += 1
        else:  # the end of a long row has no structure for SQLite to check
            await opened.close()
            assert examine(database).damage or not any(sound[at : at + len(filling)])  # or it held nothing
    assert named > 20


def test_a_garbled_schema_is_damage_too(database):
    database.write_bytes(database.read_bytes().replace(b"CREATE TABLE chains", b"CREATE \xff\xfeBLE chains"))
    code, output = run("doctor", "--offline")
    assert (code, f"{database} is damaged" in output) == (1, True)


def test_a_corrupt_backup_is_not_restored(database):
    (bad := database.with_name("bad.db")).write_bytes(database.read_bytes()[: 5 * PAGE])
    code, output = run("restore", bad)
    assert (code, f"{bad} is damaged" in output, output.endswith("Choose another backup.\n")) == (1, True, True)


async def test_a_command_that_meets_a_damaged_row_is_told_which(database):
    for table in ("servers", "members", "fleets"):
        execute(database, f"UPDATE {table} SET state = '{{'")
    execute(database, "INSERT INTO classes SELECT guild, 'bfg', 'x', '{' FROM servers")
    await (opened := Database(database)).open()
    servers, ((guild, user),) = Servers(opened), await opened.read("SELECT guild, user FROM members")
    for reading, words in (
        (servers.get(guild), "set-up"),
        (servers.preferences(guild, user), "reminder settings"),
        (servers.classes(guild, systems()["bfg"]), "classes"),
        (Fleets(opened).of(guild), "saved fleet"),
    ):
        with pytest.raises(StoreError, match=f"{words} is damaged"):
            await reading
    await opened.close()
