"""What is too long for a component's id: half-made choices in the panel, and moves that a GM has yet to confirm."""

from base64 import urlsafe_b64encode
from hashlib import sha256

from bot.store.database import Database, statement

_KEPT_FOR = 30 * 24 * 60 * 60


class Drafts:
    """One that a crash loses only has to be chosen again, so no write waits for the disk."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def keep(self, guild: int, text: str, now: float) -> str:
        """Store some text, and give its key."""
        key = urlsafe_b64encode(sha256(f"{guild}:{text}".encode()).digest()[:15]).decode()
        self._database.note(statement("DELETE FROM drafts WHERE kept < ?", now - _KEPT_FOR))
        self._database.note(statement("INSERT OR REPLACE INTO drafts VALUES (?, ?, ?, ?)", key, guild, now, text))
        return key

    async def get(self, guild: int, key: str) -> str | None:
        await self._database.flush()
        rows = await self._database.read("SELECT text FROM drafts WHERE key = ? AND guild = ?", key, guild)
        return str(rows[0][0]) if rows else None
