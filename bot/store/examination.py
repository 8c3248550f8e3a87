"""Reads all of a database from outside the bot, and names whatever in it is damaged."""

import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from bot.battle import Battle, Preferences, Server
from bot.battle.fleet import Fleet
from bot.ledger.verify import verify_file
from bot.rules.registry import systems
from bot.store.battles import WHOLE, read_battle
from bot.store.errors import SQLITE_ERRORS, Damaged, StoreError, check_pages, unusable
from bot.store.schema import migrations, version_of

# What to call each kind of row that a server keeps; its server and what to read; and how to read that.
_KEPT: tuple[tuple[str, str, Callable[..., object]], ...] = (
    ("The set-up", "guild, state FROM servers", Server.model_validate_json),
    ("A member's reminder settings", "guild, state FROM members", Preferences.model_validate_json),
    ("A saved fleet", "guild, state FROM fleets", Fleet.model_validate_json),
    ("A class", "guild, system, state FROM classes", lambda system, state: systems()[system].read_class(state)),
)


class Examination(NamedTuple):
    """What is in a database whose pages are sound. `damage` is a sentence for each thing; `live` has channels."""

    battles: int
    damage: list[str]
    migrations_due: int
    live: dict[int, list[int]]


def examine(database: Path) -> Examination:
    """Check the file, verify every log and, unless a migration is due, read every state. Nothing is changed."""
    if not database.is_file():
        raise StoreError(f"There is no database at {database}. Check the path.")
    try:
        with closing(sqlite3.connect(database)) as connection:
            connection.text_factory = lambda data: data.decode(errors="surrogateescape")  # no model takes those
            connection.execute("BEGIN")  # one moment, even while the bot plays
            due = len(migrations()) - version_of(connection, database)
            check_pages(connection, "integrity_check")
            return _contents(connection, due) if due < len(migrations()) else Examination(0, [], due, {})
    except SQLITE_ERRORS as error:
        raise unusable(database, error) from error


def _contents(connection: sqlite3.Connection, due: int) -> Examination:
    rows = connection.execute("SELECT id, name, guild, channel, live FROM battles").fetchall()
    damage: list[str] = []
    live: dict[int, list[int]] = {}
    for battle, name, guild, channel, is_live in rows:
        if fault := _battle_fault(connection, battle, read_state=not due):
            damage.append(f"Battle {battle}, {name!r} in channel {channel}, is damaged. {fault}")
        if is_live:
            live.setdefault(guild, []).append(channel)
    damage += () if due else _kept_damage(connection)
    return Examination(len(rows), damage, due, live)


def _battle_fault(connection: sqlite3.Connection, battle: int, read_state: bool) -> str | None:
    query = "SELECT CAST(line AS BLOB) FROM entries WHERE battle = ? ORDER BY seq"
    lines = [line for (line,) in connection.execute(query, [battle])]
    verdict = verify_file(b"\n".join(lines))
    if verdict.fault:
        return f"Its log does not verify: {verdict.fault.text.partition('. ')[0].rstrip('.')}."
    undos = connection.execute("SELECT seq, undo FROM entries WHERE battle = ? AND undo IS NOT NULL", [battle])
    if lost := [seq for seq, undo in undos if not _readable(zlib.decompress, [undo])]:
        return f"It can be played, but entry {max(lost)} cannot be undone."
    if not read_state:
        return None
    try:
        state = read_battle(connection.execute(f"{WHOLE} WHERE id = ?", [battle]).fetchone())
    except Damaged:
        return "Its state cannot be read."
    return _disagreement(state, lines, verdict.seals[-1])


def _disagreement(battle: Battle, lines: list[bytes], seal: str) -> str | None:
    """A log's last line, and its length, are pinned only by the state."""
    if len(lines) != battle.head.seq:
        return f"Its log has {len(lines)} entries, and should have {battle.head.seq}."
    if sha256(lines[-1]).hexdigest() != battle.head.prev:
        return f"Entry {len(lines) - 1}, the last of its log, was changed."
    if not battle.chain.fits(seal):
        return "Its seeds to come do not fit its seal, so its next rolls would not verify."
    return None


def _kept_damage(connection: sqlite3.Connection) -> Iterator[str]:
    for what, query, read in _KEPT:
        for guild, *stored in connection.execute(f"SELECT {query}"):
            if not _readable(read, stored):
                yield f"{what} of server {guild} cannot be read."


def _readable(read: Callable[..., object], stored: list[Any]) -> bool:
    try:
        read(*stored)
    except (ValueError, KeyError, TypeError, zlib.error):
        return False
    return True
