"""What has reached Discord and what has not: log entries, and boards."""

import logging
from typing import NamedTuple

from bot.ledger.entry import StoredEntry
from bot.store.database import Database, statement
from bot.store.errors import Damaged
from bot.store.log import stored_entry

log = logging.getLogger(__name__)


class Unposted(NamedTuple):
    """An entry that is saved, but not known to have been posted."""

    battle: int
    guild: int
    channel: int
    name: str
    stored: StoredEntry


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
