"""Standings, from a server's ended battles."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from bot.battle import BattleInfo
from bot.rules.core import Player, fold

POINTS_FOR_A_WIN, POINTS_FOR_A_DRAW = 3, 1
_Fared = Literal["won", "drawn", "lost"]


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


def counts(info: BattleInfo, *, computer: bool) -> bool:
    """A battle against nobody, or against oneself, is no part of the standings; nor, unless asked, the `computer`.

    One between people still counts if the computer took a side over, or that would be a way out of any defeat.
    """
    seats = [(side, player) for side, seated in enumerate(info.seats) for player in seated]
    seats += [(party.side, party.player) for party in info.left if party.player]
    people = [(side, player) for side, player in seats if not player.is_computer]
    seats = seats if computer and people else people
    return len({side for side, _ in seats}) > 1 and len({player.id for _, player in seats}) > 1


def by_player(infos: Iterable[BattleInfo], *, computer: bool = False) -> list[tuple[int, Record]]:
    """Each player's place and record. They go by their name in the first info that has them.

    The `computer` has a place only if asked for, even where it finished a battle between people.
    """
    players = ((player, fared) for info in infos for player, fared in _players(info))
    players = ((player, fared) for player, fared in players if computer or not player.is_computer)
    return list(_ranked((each.name if each.is_computer else each.id, each.name, fared) for each, fared in players))


def by_side(infos: Iterable[BattleInfo]) -> list[tuple[int, Record]]:
    """Sides of one name are one side, from battle to battle."""
    sides = ((name, _fared(info, side)) for info in infos for side, name in enumerate(info.sides))
    return list(_ranked((fold(name), name, fared) for name, fared in sides))


def _fared(info: BattleInfo, side: int) -> _Fared:
    winner, conceded = (info.result.winner, info.result.conceded) if info.result else (None, ())
    return "won" if winner == side else "drawn" if winner is None and side not in conceded else "lost"


def _players(info: BattleInfo) -> Iterator[tuple[Player, _Fared]]:
    """One who leaves a side shares its defeat, wherever they sit afterwards, and nothing else."""
    beaten = {p.player.id: p.player for p in info.left if p.player and _fared(info, p.side) == "lost"}
    yield from ((player, "lost") for player in beaten.values())
    for side, seated in enumerate(info.seats):
        yield from ((player, _fared(info, side)) for player in seated if player.id not in beaten)


def _ranked(appearances: Iterable[tuple[Hashable, str, _Fared]]) -> Iterator[tuple[int, Record]]:
    """Best first. Equal points share a place."""
    records: dict[Hashable, Record] = {}
    for key, name, fared in appearances:
        record = records.setdefault(key, Record(name))
        record.won += fared == "won"
        record.drawn += fared == "drawn"
        record.lost += fared == "lost"
    places: dict[int, int] = {}
    for place, record in enumerate(sorted(records.values(), key=lambda r: (-r.points, r.lost, fold(r.name))), 1):
        yield places.setdefault(record.points, place), record
