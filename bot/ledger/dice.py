"""Dice that follow from a seed and a nonce, and from nothing else."""

import hmac
import struct
from collections.abc import Iterator
from itertools import count

from bot.rules.core import Faces

_WORDS = 1 << 32


def words(seed: bytes, nonce: str) -> Iterator[int]:
    """The endless stream of 32-bit words from which one action's dice are read."""
    for block in count():
        yield from struct.unpack(">8I", hmac.digest(seed, f"{nonce}:{block}".encode("ascii"), "sha256"))


class LedgerDice:
    """The dice of one action."""

    def __init__(self, seed: bytes, nonce: str) -> None:
        self._words = words(seed, nonce)

    def roll(self, count: int, sides: int) -> Faces:
        return tuple(self.word(sides) % sides + 1 for _ in range(count))

    def word(self, sides: int) -> int:
        """The next word that is fair for this die: those in the last, incomplete run of `sides` are passed over."""
        limit = _WORDS - _WORDS % sides
        return next(word for word in self._words if word < limit)
