"""What has reached Discord and what has not: log entries, what follows them, and boards."""

import logging
from collections.abc import Iterable
from typing import Literal, NamedTuple

from bot.ledger.entry import StoredEntry
from bot.store.database import Database, statement
from bot.store.errors import Damaged
from bot.store.log import stored_entry

log = logging.getLogger(__name__)
FollowUpKind = Literal["mark", "report"]


class Unposted(NamedTuple):
    """An entry that is saved, but not known to have been posted."""

    battle: int
    guild: int
    channel: int
    name: str
    stored: StoredEntry


class Lane(NamedTuple):
    """One channel's follow-ups of one kind. Discord may bar one kind, and take the other."""

    channel: int
    kind: FollowUpKind


class Board(NamedTuple):
    """Where a battle's board is, and whether it was last meant to be pinned."""

    channel: int
    message: int
    pinned: bool


class Outbox:
    """Losing one of these writes to a crash costs at most a repeated post, so none waits for the disk."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def unposted(self) -> list[Unposted]:
        rows = await self._database.read(
            "SELECT battle, guild, battles.channel, name, line, voided_by"
            " FROM entries JOIN battles ON battles.id = battle"
            " WHERE NOT posted ORDER BY battle, entries.seq"
        )
        found = []
        for battle, guild, channel, name, line, voided_by in rows:
            try:
                found.append(Unposted(battle, guild, channel, name, stored_entry((line, voided_by, None, None))))
            except ValueError:
                log.error("%s", Damaged(battle))
        return found

    def posted(self, battle: int, seq: int, channel: int, message: int | None) -> None:
        sql = "UPDATE entries SET posted = 1, channel = ?, message = ? WHERE battle = ? AND seq = ?"
        self._database.note(statement(sql, channel, message, battle, seq))

    def follow_up(self, battle: int, entries: Iterable[int], kind: FollowUpKind) -> None:
        """Queue something for these entries where they were posted, once for each message."""
        sql = (
            "INSERT INTO follow_ups (battle, seq, kind, channel) SELECT battle, min(seq), ?, channel FROM entries"
            " WHERE battle = ? AND seq IN (SELECT value FROM json_each(?)) AND message IS NOT NULL"
            " GROUP BY message ORDER BY min(seq)"
        )
        self._database.note(statement(sql, kind, battle, str(list(entries))))

    def followed_up(self, key: int) -> None:
        self._database.note(statement("DELETE FROM follow_ups WHERE id = ?", key))

    async def lanes(self, battle: int | None) -> list[Lane]:
        """Where a battle, or else any battle, has follow-ups waiting."""
        await self._database.flush()
        sql = "SELECT DISTINCT channel, kind FROM follow_ups WHERE ?1 IS NULL OR battle = ?1"
        return [Lane(*row) for row in await self._database.read(sql, battle)]

    async def follow_ups(self, lane: Lane) -> list[tuple[int, int, int]]:
        """Oldest first, as (key, battle, entry)."""
        await self._database.flush()
        sql = "SELECT id, battle, seq FROM follow_ups WHERE channel = ? AND kind = ? ORDER BY id"
        return [(key, battle, seq) for key, battle, seq in await self._database.read(sql, *lane)]

    async def board(self, battle: int) -> Board | None:
        await self._database.flush()
        rows = await self._database.read("SELECT channel, message, pinned FROM boards WHERE battle = ?", battle)
        return Board(*rows[0]) if rows else None

    def board_shown(self, battle: int, board: Board, entries: int) -> None:
        sql = "INSERT OR REPLACE INTO boards SELECT id, ?, ?, ?, ? FROM battles WHERE id = ?"
        self._database.note(statement(sql, *board, entries, battle))

    async def stale_boards(self) -> list[tuple[int, int]]:
        """The battles, as (battle, channel), whose boards do not show their last entry."""
        rows = await self._database.read(
            "SELECT id, battles.channel FROM battles LEFT JOIN boards ON battle = id"
            " WHERE boards.seq < battles.seq OR (live AND boards.seq IS NULL)"
        )
        return [(battle, channel) for battle, channel in rows]
