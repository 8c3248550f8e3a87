"""The battle log, and what is needed to undo its entries."""

import json
import zlib
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple, Self

from bot.battle import Battle
from bot.battle.model import game_json
from bot.ledger.entry import Entry, StoredEntry
from bot.rules.core import AnyGame, Model, Party
from bot.rules.core.standing import Standing
from bot.store.battles import read_game
from bot.store.database import Database, Row, Statement, statement
from bot.store.errors import Damaged

COLUMNS = "line, voided_by, channel, message"
_RECENT = 16  # entries searched for news. Only a few are told, and a handover must not read a whole log.


class Beside(Model):
    """What an entry changed beside the game: the standing answers that it `replaced`, and whom it `seated`."""

    replaced: tuple[Standing, ...] = ()
    seated: tuple[Party, ...] = ()

    @classmethod
    def between(cls, before: Battle, after: Battle) -> Self:
        seats = (Party(side=side, player=player) for side, players in enumerate(after.seats) for player in players)
        return cls(
            replaced=tuple(left for left in before.standing if left not in after.standing),
            seated=tuple(seat for seat in seats if seat.player not in before.seats[seat.side]),
        )


class Before(NamedTuple):
    """The game before an entry, holding only the units that the entry changed, and the ids of those that it added."""

    game: AnyGame
    added: tuple[int, ...]
    beside: Beside


class Summary(NamedTuple):
    """An entry at a glance."""

    seq: int
    headline: str
    by: str
    voided: bool
    channel: int | None
    message: int | None


def stored_entry(row: Row) -> StoredEntry:
    line, voided_by, channel, message = row
    entry = Entry.model_validate_json(line)
    return StoredEntry(entry=entry, line=line, voided_by=voided_by, channel=channel, message=message)


def undo_data(old: Battle, new: Battle, touched: Iterable[int]) -> bytes:
    """The parts of `Before`, a line of JSON each: `added`, `game` and, if there is anything to say, `beside`."""
    ids, before = list(touched), old.game
    units = ",".join(f'"{unit}":{before.units[unit].model_dump_json()}' for unit in ids if unit in before.units)
    added = [unit for unit in ids if unit not in before.units]
    lines = [str(added), f'{game_json(before)[:-1]},"units":{{{units}}}}}']
    if (old.standing, old.seats) != (new.standing, new.seats):
        lines.append(Beside.between(old, new).model_dump_json())
    # A small window and table: setting up zlib's default ones takes longer than compressing this does.
    packer = zlib.compressobj(1, wbits=12, memLevel=4)
    return packer.compress("\n".join(lines).encode()) + packer.flush()


def appending(battle: int, stored: StoredEntry, undo: bytes | None) -> Iterator[Statement]:
    entry = stored.entry
    yield statement(
        "INSERT INTO entries (battle, seq, nonce, kind, by_computer, line, undo) VALUES (?, ?, ?, ?, ?, ?, ?)",
        *(battle, entry.seq, entry.nonce, entry.kind, bool(entry.computer), stored.line, undo),
    )
    yield Statement(
        "UPDATE entries SET voided_by = ?, undo = NULL WHERE battle = ? AND seq = ?",
        [(entry.seq, battle, seq) for seq in entry.voids],
    )


class Log:
    """Reads the log. The referee appends to it, through `appending`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def lines(self, battle: int) -> list[str]:
        """Every line, exactly as it was written."""
        rows = await self._database.read("SELECT line FROM entries WHERE battle = ? ORDER BY seq", battle)
        return [line for (line,) in rows]

    async def entry(self, battle: int, seq: int) -> StoredEntry | None:
        rows = await self._database.read(f"SELECT {COLUMNS} FROM entries WHERE battle = ? AND seq = ?", battle, seq)
        return stored_entry(rows[0]) if rows else None

    async def posted_with(self, battle: int, stored: StoredEntry) -> list[StoredEntry]:
        """The entries that share an entry's message, in order."""
        sql = f"SELECT {COLUMNS} FROM entries WHERE battle = ? AND message = ? ORDER BY seq"
        rows = await self._database.read(sql, battle, stored.message) if stored.entry.computer else []
        return [stored_entry(row) for row in rows] or [stored]

    async def between(self, battle: int, first: int, last: int) -> list[StoredEntry]:
        sql = f"SELECT {COLUMNS} FROM entries WHERE battle = ? AND seq BETWEEN ? AND ? ORDER BY seq"
        return [stored_entry(row) for row in await self._database.read(sql, battle, first, last)]

    async def summaries(self, battle: int, first: int, last: int) -> list[Summary]:
        """The entries from `first` to `last`, newest first."""
        rows = await self._database.read(
            "SELECT seq, json_extract(line, '$.ruling.headline'), json_extract(line, '$.by.name'),"
            " voided_by IS NOT NULL, channel, message"
            " FROM entries WHERE battle = ? AND seq BETWEEN ? AND ? ORDER BY seq DESC",
            *(battle, first, last),
        )
        return [Summary(*row) for row in rows]

    async def missed(self, battle: Battle, players: Collection[int], *, by_computer: bool) -> list[str]:
        """The headlines of recent play, oldest first, since the move of whichever of these players is most behind.

        An entry that rolled nothing and changed no unit, such as the end of a phase, is no news. Nor is the
        computer's present run of entries, which is posted with this one.
        """
        last = battle.head.seq - (battle.head.following if by_computer else 0) - 1
        rows = await self._database.read(
            "SELECT json_extract(line, '$.by.id', '$.ruling.headline', '$.seed', '$.ruling.changes[0]', '$.voids')"
            " FROM entries WHERE battle = ? AND seq BETWEEN ? AND ? AND kind IN ('command', 'answer', 'undo')"
            " AND voided_by IS NULL ORDER BY seq DESC",
            *(battle.id, last + 1 - _RECENT, last),
        )
        behind, headlines = set(players), []
        for by, headline, *effects in (json.loads(values) for (values,) in rows):
            behind.discard(by)
            if not behind:
                break
            if any(effects):
                headlines.append(headline)
        return headlines[::-1]

    async def undoable(self, battle: Battle, commands: int) -> list[tuple[Entry, Before]]:
        """People's latest commands that stand, up to that many, with all that was played since: newest first."""
        rows = await self._database.read(
            "SELECT line, undo FROM entries WHERE battle = ?1 AND undo IS NOT NULL AND seq >= (SELECT min(seq) FROM ("
            " SELECT seq FROM entries WHERE battle = ?1 AND kind = 'command' AND voided_by IS NULL AND NOT by_computer"
            " ORDER BY seq DESC LIMIT ?2)) ORDER BY seq DESC",
            *(battle.id, commands),
        )
        try:
            return [(Entry.model_validate_json(line), _before(battle, undo)) for line, undo in rows]
        except (ValueError, zlib.error) as error:
            raise Damaged(battle.id) from error


def _before(battle: Battle, undo: bytes) -> Before:
    added, game, beside, *_ = [*zlib.decompress(undo).decode().split("\n"), "{}"]
    return Before(read_game(battle.system, game), tuple(json.loads(added)), Beside.model_validate_json(beside))
