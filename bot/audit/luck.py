"""Each player's dice against expectation, judged so that fair dice are seldom called unusual."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import comb, erfc, exp, pi, sqrt
from statistics import NormalDist

from bot.ledger.entry import Entry
from bot.rules.core import Player, plural

FACES = range(1, 7)
ENOUGH = 30  # five of each face, the usual least for a chi-squared test
UNUSUAL = 0.05  # at most this share of fair battles has anyone's dice called unusual
_EXACT_UP_TO = 300


@dataclass(frozen=True, slots=True)
class Tally:
    """The dice of one player's commands: how often each face of a D6 came up, and how many were not D6s."""

    player: Player
    counts: tuple[int, ...]
    others: int = 0

    @property
    def rolled(self) -> int:
        return sum(self.counts)

    @property
    def total(self) -> int:
        return sum(face * count for face, count in zip(FACES, self.counts, strict=True))

    @property
    def mean(self) -> float:
        return self.total / self.rolled

    @property
    def lean_chance(self) -> float:
        """The chance that as many fair dice average at least this far from 3.5, either way."""
        nearer_end = min(self.total, 7 * self.rolled - self.total)
        return min(1.0, 2 * at_most(self.rolled, nearer_end))

    @property
    def uneven_chance(self) -> float:
        """The chance that fair faces are at least this uneven: chi-squared, with five degrees of freedom."""
        if self.rolled < ENOUGH:
            return 1.0
        expected = self.rolled / 6
        x = sum((count - expected) ** 2 for count in self.counts) / expected
        return erfc(sqrt(x / 2)) + sqrt(2 * x / pi) * exp(-x / 2) * (1 + x / 3)

    def surprise(self, players: int) -> float:
        """At most the chance that fair dice give any of these players something as odd, on either test (Bonferroni)."""
        return min(1.0, 2 * players * min(self.lean_chance, self.uneven_chance))


def at_most(dice: int, total: int) -> float:
    """The chance that this many D6 total no more than `total`: exact, or by the normal curve for hundreds."""
    if dice > _EXACT_UP_TO:
        return NormalDist(3.5 * dice, sqrt(dice * 35 / 12)).cdf(total + 0.5)
    ways: int = sum((-1) ** k * comb(dice, k) * comb(total - 6 * k, dice) for k in range((total - dice) // 6 + 1))
    return float(ways / 6**dice)


def tallies(entries: Iterable[Entry]) -> list[Tally]:
    """A tally for everyone who has rolled a D6, most dice first. Undone rolls count: they were rolled."""
    players: dict[int, Player] = {}
    drawn: dict[int, Counter[tuple[int, int]]] = {}
    for entry in entries:
        players[entry.by.id] = entry.by
        drawn.setdefault(entry.by.id, Counter()).update(entry.dice)
    found = [_tally(players[key], dice) for key, dice in drawn.items()]
    return sorted((tally for tally in found if tally.rolled), key=lambda tally: -tally.rolled)


def _tally(player: Player, dice: Counter[tuple[int, int]]) -> Tally:
    counts = tuple(dice[6, face] for face in FACES)
    return Tally(player, counts, dice.total() - sum(counts))


def judge(tally: Tally, players: int) -> str:
    """A verdict on one of `players` tallies, in plain words."""
    lean = "high" if tally.mean > 3.5 else "low"
    if (surprise := tally.surprise(players)) < UNUSUAL:
        what = lean if tally.lean_chance <= tally.uneven_chance else "uneven"
        whom = "a player" if players == 1 else f"one of {players} players"
        return f"Unusually {what}. Fair dice give {whom} a run this odd in {_one_in(surprise)} battles."
    if tally.rolled < ENOUGH:
        return f"Too few to judge: {plural(tally.rolled, 'die', 'dice')} can easily run high or low."
    if tally.lean_chance < 0.2:
        how_often = f"Fair dice stray this far for {_one_in(tally.lean_chance)} players."
        return f"On the {lean} side, but within ordinary luck. {how_often}"
    return "Ordinary luck: nothing here that fair dice do not often do."


def overall(found: Sequence[Tally]) -> str:
    """The verdict on the whole table."""
    if any(tally.surprise(len(found)) < UNUSUAL for tally in found):
        return "Some dice have run unusually"
    return "Too few dice to judge yet" if all(tally.rolled < ENOUGH for tally in found) else "The dice look ordinary"


def _one_in(chance: float) -> str:
    if chance < 1e-4:  # the approximations are not to be trusted further out
        return "fewer than 1 in 10,000"
    return f"about 1 in {float(f'{1 / chance:.2g}'):,.0f}"
