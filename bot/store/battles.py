"""Battles: their state, their units and their timers."""

import logging
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from weakref import WeakValueDictionary

from bot.battle import Battle, BattleInfo
from bot.battle.model import game_json
from bot.ledger.chain import Chain
from bot.rules.core import AnyGame, AnySystem, Model, Unit, UnitClass
from bot.rules.core.state import Origin
from bot.store.database import Database, Row, Statement, statement
from bot.store.errors import Damaged

log = logging.getLogger(__name__)
_SHARED: WeakValueDictionary[tuple[type, str], Model] = WeakValueDictionary()

# One statement, so that it sees one moment.
WHOLE = """
    SELECT id, card, game, checkpoints, (
        SELECT group_concat('"' || id || '":' || state) FROM (SELECT * FROM units WHERE battle = battles.id ORDER BY id)
    ) FROM battles LEFT JOIN chains ON chains.battle = battles.id
"""


class Stub(NamedTuple):
    """What can be known of a battle even if its state is damaged."""

    id: int
    channel: int
    name: str
    live: bool
    entries: int


def read_game(system: AnySystem, stored: str) -> AnyGame:
    """A stored game. A setting that was added since takes the value by which it was being played."""
    game = system.game_model.model_validate_json(stored)
    units = {unit_id: _sharing(unit) for unit_id, unit in game.units.items()}
    return game.but(settings={**system.former_settings, **game.settings}, units=units)


def _sharing(unit: Unit) -> Unit:
    """Every unit stores its class and origin, which are most of its bulk. In memory, equal copies are one object."""
    parts = {name: value for name, value in vars(unit).items() if isinstance(value, UnitClass | Origin)}
    return unit.but(**{name: _SHARED.setdefault((type(p), p.model_dump_json()), p) for name, p in parts.items()})


def read_battle(row: Row) -> Battle:
    """A battle from a row of `WHOLE`."""
    battle, stored, header, checkpoints, units = row
    try:
        info = BattleInfo.model_validate_json(stored)
        game = read_game(info.system, f'{header[:-1]},"units":{{{units or ""}}}}}')
        return Battle(**dict(info), game=game, chain=Chain(checkpoints=checkpoints))
    except (ValueError, KeyError, TypeError) as error:
        raise Damaged(battle) from error


def saving(before: Battle | None, battle: Battle, touched: Iterable[int] = ()) -> Iterator[Statement]:
    """The statements that take a stored battle from one state to the next, writing only the units `touched`."""
    state = (battle.head.seq, battle.remind_at, battle.info_json(), game_json(battle.game))
    place = (battle.channel, battle.name, battle.live)
    if before is None:
        yield statement(
            "INSERT INTO battles VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", battle.id, battle.guild, *place, *state
        )
    else:
        yield statement("UPDATE battles SET seq = ?, remind_at = ?, card = ?, game = ? WHERE id = ?", *state, battle.id)
        if place != (before.channel, before.name, before.live):
            yield statement("UPDATE battles SET channel = ?, name = ?, live = ? WHERE id = ?", *place, battle.id)
    if before is None or battle.chain is not before.chain:
        yield statement("INSERT OR REPLACE INTO chains VALUES (?, ?)", battle.id, battle.chain.checkpoints)
    units = battle.game.units
    ids = list(units if before is None else touched)
    yield Statement(
        "INSERT INTO units VALUES (?, ?, ?) ON CONFLICT (battle, id) DO UPDATE SET state = excluded.state",
        [(battle.id, unit, units[unit].model_dump_json()) for unit in ids if unit in units],
    )
    yield Statement("DELETE FROM units WHERE battle = ? AND id = ?", [(battle.id, u) for u in ids if u not in units])


class Battles:
    """Reads battles. The referee writes them, through `saving`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def live(self, channel: int) -> Battle | None:
        return await self._whole("channel = ? AND live", channel)

    async def get(self, battle: int) -> Battle | None:
        return await self._whole("id = ?", battle)

    async def latest(self, guild: int, channel: int, *, live_first: bool = True) -> Stub | None:
        """The channel's live battle, or the ended one that was last played: whichever is asked for first and exists."""
        played = "SELECT max(CAST(nonce AS INTEGER)) FROM entries WHERE battle = id AND NOT by_computer"
        order = f"live = ? DESC, ({played}) DESC"
        stubs = await self._stubs(f"guild = ? AND channel = ? ORDER BY {order} LIMIT 1", guild, channel, live_first)
        return stubs[0] if stubs else None

    async def stub(self, battle: int) -> Stub | None:
        return next(iter(await self._stubs("id = ?", battle)), None)

    async def stubs(self, guild: int) -> list[Stub]:
        """All the server's battles, newest first."""
        return await self._stubs("guild = ? ORDER BY id DESC", guild)

    async def infos(self, guild: int, *, live: bool, after: int = 0) -> list[BattleInfo]:
        """The server's live or ended battles with ids above `after`, newest first. Damaged ones are left out."""
        rows = await self._database.read(
            "SELECT id, card FROM battles WHERE guild = ? AND live = ? AND id > ? ORDER BY id DESC", guild, live, after
        )
        infos = []
        for battle, stored in rows:
            try:
                infos.append(BattleInfo.model_validate_json(stored))
            except ValueError:
                log.error("%s", Damaged(battle))
        return infos

    async def timers(self, most: int) -> list[tuple[float, int, int]]:
        """The earliest reminder timers, as (time, battle, channel)."""
        rows = await self._database.read(
            "SELECT remind_at, id, channel FROM battles WHERE remind_at IS NOT NULL ORDER BY remind_at LIMIT ?", most
        )
        return [(at, battle, channel) for at, battle, channel in rows]

    async def with_computer(self) -> list[int]:
        """The channels of the live battles in which the computer may be due."""
        sql = "SELECT channel FROM battles WHERE live AND json_valid(card) AND json_extract(card, '$.computer_until')"
        return [channel for (channel,) in await self._database.read(sql)]

    async def drop_timer(self, battle: int) -> None:
        await self._database.write(statement("UPDATE battles SET remind_at = NULL WHERE id = ?", battle))

    async def delete(self, battle: int) -> None:
        await self._database.write(statement("DELETE FROM battles WHERE id = ?", battle))

    async def _stubs(self, where: str, *values: int) -> list[Stub]:
        rows = await self._database.read(f"SELECT id, channel, name, live, seq FROM battles WHERE {where}", *values)
        return [Stub(battle, channel, name, bool(live), seq) for battle, channel, name, live, seq in rows]

    async def _whole(self, where: str, value: int) -> Battle | None:
        rows = await self._database.read(f"{WHOLE} WHERE {where}", value)
        return read_battle(rows[0]) if rows else None
