"""Players' saved fleets, and their points for repairs."""

from bot.battle.fleet import Fleet
from bot.runtime.locks import KeyedLock
from bot.store.database import Database, Statement, statement
from bot.store.errors import reading


def putting(guild: int, fleet: Fleet) -> Statement:
    return statement("INSERT OR REPLACE INTO fleets VALUES (?, ?, ?, ?)", guild, *fleet.key, fleet.model_dump_json())


def _leaving(guild: int, owner: int, points: int) -> Statement:
    return statement("INSERT OR REPLACE INTO purses VALUES (?, ?, ?)", guild, owner, points)


class Fleets:
    """A fleet belongs to one player on one server.

    A change reads and writes back, so it holds its server's `lock`. That is taken after any channel's, never before.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self.lock = KeyedLock()

    async def of(self, guild: int, owner: int | None = None) -> list[Fleet]:
        """One player's fleets or, with no owner, everyone's."""
        sql = "SELECT state FROM fleets WHERE guild = ?1 AND owner = coalesce(?2, owner) ORDER BY owner, key"
        rows = await self._database.read(sql, guild, owner)
        with reading("a saved fleet"):
            return [Fleet.model_validate_json(state) for (state,) in rows]

    async def put(self, guild: int, *fleets: Fleet) -> None:
        await self._database.write(*(putting(guild, fleet) for fleet in fleets))

    async def points(self, guild: int, owner: int) -> int:
        rows = await self._database.read("SELECT points FROM purses WHERE guild = ? AND owner = ?", guild, owner)
        return int(rows[0][0]) if rows else 0

    async def set_points(self, guild: int, owner: int, points: int, *bought: Fleet) -> None:
        """Write a player's points together with whatever they have `bought`."""
        await self._database.write(_leaving(guild, owner, points), *(putting(guild, fleet) for fleet in bought))

    async def delete(self, guild: int, fleet: Fleet) -> None:
        sql = "DELETE FROM fleets WHERE guild = ? AND owner = ? AND key = ?"
        await self._database.write(statement(sql, guild, *fleet.key))
