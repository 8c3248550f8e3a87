"""The hash chain that fixes a battle's seeds before the first roll."""

import hmac
import secrets
from hashlib import sha256
from typing import Self

from bot.rules.core import Model

LINKS = 1024
_STRIDE = 32
_KEPT = LINKS // _STRIDE * 32  # bytes of checkpoints; any more are a salt
_SERIAL_BITS = 22  # the part of a Discord id that is not its time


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

    def fits(self, seal: str) -> bool:
        """Whether every checkpoint leads to this seal."""
        return self.checkpoints[:_KEPT] == self.forge(self.checkpoints[:32]).checkpoints and self.seal == seal

    def salted(self) -> Self:
        """The same seeds with a new secret for `nonce`, for when some of those to come may have been shown."""
        return type(self)(checkpoints=self.checkpoints[:_KEPT] + secrets.token_bytes(32))

    def nonce(self, interaction: int) -> str:
        """The interaction's id or, with a salt, that id with its serial bits scrambled.

        Format 1 lets no seed be skipped and no seal come early, so after a restore the nonce is all that can be kept
        from the players. Ids still map one to one, so a repeated delivery is still known, and they keep their time.
        """
        if not (salt := self.checkpoints[_KEPT:]):
            return str(interaction)
        mask = hmac.digest(salt, str(interaction >> _SERIAL_BITS).encode(), "sha256")
        return str(interaction ^ int.from_bytes(mask) % (1 << _SERIAL_BITS))


def _hashed(value: bytes, times: int) -> bytes:
    for _ in range(times):
        value = sha256(value).digest()
    return value
