"""One line of what `starmarshal doctor` says."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    """One check, with what to do about it."""

    level: Literal["ok", "warning", "problem"]
    text: str
