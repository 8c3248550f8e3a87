"""The hash chain that fixes a battle's seeds before the first roll."""

import secrets
from hashlib import sha256
from typing import Self

from bot.rules.core import Model

LINKS = 1024
_STRIDE = 32


class Chain(Model):
    """A secret hashed 1,024 times. Every 32nd value is kept, so that any seed is at most 31 hashes away.

    The checkpoints give away every seed to come: they go to the database and nowhere else.
    """

    checkpoints: bytes

    def __repr_args__(self) -> list[tuple[str | None, object]]:
        return []  # keeps the secret out of logs and tracebacks

    @classmethod
    def forge(cls, secret: bytes | None = None) -> Self:
        values = [secret or secrets.token_bytes(32)]
        while len(values) < LINKS // _STRIDE:
            values.append(_hashed(values[-1], _STRIDE))
        return cls(checkpoints=b"".join(values))

    @property
    def seal(self) -> str:
        return sha256(self.seed(0)).hexdigest()

    def seed(self, spent: int) -> bytes:
        """The seed that follows `spent` others."""
        checkpoint, further = divmod(LINKS - 1 - spent, _STRIDE)
        return _hashed(self.checkpoints[checkpoint * 32 : checkpoint * 32 + 32], further)


def _hashed(value: bytes, times: int) -> bytes:
    for _ in range(times):
        value = sha256(value).digest()
    return value
