"""Players' saved fleets."""

from bot.battle.fleet import Fleet
from bot.rules.core import fold
from bot.store.database import Database, statement
from bot.store.errors import reading


class Fleets:
    """A fleet belongs to one player on one server."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, guild: int, owner: int | None = None) -> list[Fleet]:
        """One player's fleets or, with no owner, everyone's."""
        sql = "SELECT state FROM fleets WHERE guild = ?1 AND owner = coalesce(?2, owner) ORDER BY owner, key"
        rows = await self._database.read(sql, guild, owner)
        with reading("a saved fleet"):
            return [Fleet.model_validate_json(state) for (state,) in rows]

    async def put(self, guild: int, fleet: Fleet) -> None:
        row = (guild, fleet.owner.id, fold(fleet.name), fleet.model_dump_json())
        await self._database.write(statement("INSERT OR REPLACE INTO fleets VALUES (?, ?, ?, ?)", *row))

    async def delete(self, guild: int, fleet: Fleet) -> None:
        sql = "DELETE FROM fleets WHERE guild = ? AND owner = ? AND key = ?"
        await self._database.write(statement(sql, guild, fleet.owner.id, fold(fleet.name)))
