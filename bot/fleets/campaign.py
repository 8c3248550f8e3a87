"""Standings, from a server's ended battles."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass

from bot.battle import BattleInfo
from bot.rules.core import fold

POINTS_FOR_A_WIN, POINTS_FOR_A_DRAW = 3, 1


@dataclass(slots=True)
class Record:
    """How a player or a side has fared."""

    name: str
    won: int = 0
    drawn: int = 0
    lost: int = 0

    @property
    def points(self) -> int:
        return POINTS_FOR_A_WIN * self.won + POINTS_FOR_A_DRAW * self.drawn


def by_player(infos: Iterable[BattleInfo]) -> list[tuple[int, Record]]:
    """Each player's place and record. They go by their name in the first info that has them."""
    seats = ((info, side, player) for info in infos for side, seated in enumerate(info.seats) for player in seated)
    return list(_ranked((player.id, player.name, info, side) for info, side, player in seats))


def by_side(infos: Iterable[BattleInfo]) -> list[tuple[int, Record]]:
    """Sides of one name are one side, from battle to battle."""
    return list(_ranked((fold(name), name, info, side) for info in infos for side, name in enumerate(info.sides)))


def _ranked(appearances: Iterable[tuple[Hashable, str, BattleInfo, int]]) -> Iterator[tuple[int, Record]]:
    """Best first. Equal points share a place."""
    records: dict[Hashable, Record] = {}
    for key, name, info, side in appearances:
        record, winner = records.setdefault(key, Record(name)), info.result.winner if info.result else None
        record.won += winner == side
        record.drawn += winner is None
        record.lost += winner not in (side, None)
    places: dict[int, int] = {}
    for place, record in enumerate(sorted(records.values(), key=lambda r: (-r.points, r.lost, fold(r.name))), 1):
        yield places.setdefault(record.points, place), record
