"""What is kept for a server: its defaults, its members' preferences and its own classes."""

from collections.abc import Callable, Iterable, Mapping

from cachetools import LRUCache

from bot.battle import Preferences, Server
from bot.rules.core import AnySystem, UnitClass, fold
from bot.runtime.locks import KeyedLock
from bot.store.database import Database, Statement, statement
from bot.store.errors import reading


class Servers:
    """Every command asks for these, so they are cached. A server's lock keeps a read from caching a stale row."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._locks = KeyedLock()
        self._servers: LRUCache[int, Server] = LRUCache(1024)
        self._classes: LRUCache[tuple[int, str], Mapping[str, UnitClass]] = LRUCache(64)

    async def get(self, guild: int) -> Server:
        if (server := self._servers.get(guild)) is not None:
            return server
        async with self._locks(guild):
            return await self._load(guild)

    async def change(self, guild: int, change: Callable[[Server], Server]) -> Server:
        async with self._locks(guild):
            server = change(await self._load(guild))
            sql = "INSERT OR REPLACE INTO servers VALUES (?, ?)"
            await self._database.write(statement(sql, guild, server.model_dump_json()))
            self._servers[guild] = server
            return server

    async def preferences(self, guild: int, user: int) -> Preferences:
        rows = await self._database.read("SELECT state FROM members WHERE guild = ? AND user = ?", guild, user)
        with reading("the record of your reminder settings"):
            return Preferences.model_validate_json(rows[0][0]) if rows else Preferences()

    async def set_preferences(self, guild: int, user: int, preferences: Preferences) -> None:
        sql = "INSERT OR REPLACE INTO members VALUES (?, ?, ?)"
        await self._database.write(statement(sql, guild, user, preferences.model_dump_json()))

    async def classes(self, guild: int, system: AnySystem) -> Mapping[str, UnitClass]:
        """The server's own classes, by name. One that corrects a built-in class goes by that one's spelling."""
        if (classes := self._classes.get((guild, system.key))) is not None:
            return classes
        async with self._locks(guild):
            sql = "SELECT key, state FROM classes WHERE guild = ? AND system = ? ORDER BY key"
            rows = await self._database.read(sql, guild, system.key)
            spelling = {fold(name): name for name in system.classes}
            with reading("one of this server's classes"):
                own = {key: system.read_class(state) for key, state in rows}
            classes = self._classes[guild, system.key] = {spelling.get(key, c.name): c for key, c in own.items()}
            return classes

    async def change_classes(
        self, guild: int, system: AnySystem, put: Iterable[UnitClass] = (), drop: Iterable[str] = ()
    ) -> None:
        """Add or replace some classes, and remove others by name, all or nothing."""
        async with self._locks(guild):
            await self._database.write(
                Statement(
                    "DELETE FROM classes WHERE guild = ? AND system = ? AND key = ?",
                    [(guild, system.key, fold(name)) for name in drop],
                ),
                Statement(
                    "INSERT OR REPLACE INTO classes VALUES (?, ?, ?, ?)",
                    [(guild, system.key, fold(kind.name), kind.model_dump_json()) for kind in put],
                ),
            )
            self._classes.pop((guild, system.key), None)

    async def erase(self, guild: int) -> None:
        """Delete the server's rows from every table that has a `guild` column, and all that hangs from those."""
        tables = await self._database.read(
            "SELECT t.name FROM sqlite_schema t, pragma_table_info(t.name) c"
            " WHERE t.type = 'table' AND c.name = 'guild'"
        )
        async with self._locks(guild):
            await self._database.write(
                *(statement(f"DELETE FROM {table} WHERE guild = ?", guild) for (table,) in tables)
            )
            self._servers.pop(guild, None)
            self._classes.clear()

    async def recall(self, key: str) -> str | None:
        """Something that the bot noted about itself."""
        rows = await self._database.read("SELECT value FROM meta WHERE key = ?", key)
        return rows[0][0] if rows else None

    async def remember(self, key: str, value: str) -> None:
        await self._database.write(statement("INSERT OR REPLACE INTO meta VALUES (?, ?)", key, value))

    async def _load(self, guild: int) -> Server:
        if (server := self._servers.get(guild)) is None:
            rows = await self._database.read("SELECT state FROM servers WHERE guild = ?", guild)
            with reading("this server's set-up"):
                server = self._servers[guild] = Server.model_validate_json(rows[0][0]) if rows else Server()
        return server
